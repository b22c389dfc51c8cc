//! Rims and contexts as bytes, for processes that run the same build. It is no storage format.
//!
//! Each list goes to postcard as one string of bytes. For a block of 2,048 a side, writing and reading a rim
//! and a context then takes 20 to 50 µs, under 1% of reducing the block. Number by number it takes 120 to
//! 480 µs, up to 6%, for 10 to 60% fewer bytes.

use serde::{Deserialize, Serialize};

use super::{Context, Exit, LoopEntry, Rim, Spot, Wants};
use crate::arrows::Summary;
use crate::wire::{damaged, decode, encode};
use crate::{Rect, Result, Shape};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rim")]
struct RimForm {
    grid: Shape,
    area: Rect,
    wants: Wants,
    settled: Summary,
    #[serde(with = "raw")]
    entries: Vec<u32>,
    #[serde(with = "raw")]
    exits: Vec<Exit>,
    #[serde(with = "raw")]
    next: Vec<u32>,
    #[serde(with = "raw")]
    distances: Vec<u64>,
    #[serde(with = "raw")]
    spots: Vec<Spot>,
    #[serde(with = "raw")]
    ends_per_row: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Context")]
struct ContextForm {
    area: Rect,
    #[serde(with = "raw")]
    fates: Vec<u8>,
    #[serde(with = "raw")]
    basins: Vec<u64>,
    #[serde(with = "raw")]
    steps: Vec<u64>,
    #[serde(with = "raw")]
    inflows: Vec<f64>,
    #[serde(with = "raw")]
    loop_entries: Vec<LoopEntry>,
    #[serde(with = "raw")]
    ends_before: Vec<u64>,
    #[serde(with = "raw")]
    late_ends: Vec<u64>,
}

impl Rim {
    /// The rim as bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Sent<'a>(#[serde(with = "RimForm")] &'a Rim);
        encode(&Sent(self))
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Received(#[serde(with = "RimForm")] Rim);
        let Received(rim) = decode(bytes)?;
        if lies_within(rim.area, rim.grid) && rim.is_consistent() { Ok(rim) } else { Err(damaged()) }
    }
}

impl Context {
    /// The context as bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Sent<'a>(#[serde(with = "ContextForm")] &'a Context);
        encode(&Sent(self))
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Received(#[serde(with = "ContextForm")] Context);
        decode(bytes).map(|Received(context)| context)
    }
}

/// Whether an area has cells, and all are in a grid that can exist. No number is trusted not to overflow.
fn lies_within(area: Rect, grid: Shape) -> bool {
    let fits = |first: usize, len: usize, side: usize| first < side && (1..=side - first).contains(&len);
    Shape::new(grid.rows, grid.cols).is_ok()
        && fits(area.top, area.rows, grid.rows)
        && fits(area.left, area.cols, grid.cols)
}

/// A list as the bytes that it has in memory.
mod raw {
    use bytemuck::Pod;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(values))
    }

    pub fn deserialize<'a, T: Pod, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        let bytes = <&[u8]>::deserialize(deserializer)?;
        if !bytes.len().is_multiple_of(size_of::<T>()) {
            return Err(D::Error::custom("a list ends within an item"));
        }
        Ok(bytemuck::allocation::pod_collect_to_vec(bytes))
    }
}

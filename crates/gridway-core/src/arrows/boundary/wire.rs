//! Rims and contexts as bytes, for processes that run the same build. It is no storage format.

use bytemuck::Pod;

use super::{Context, Rim, Wants};
use crate::arrows::Summary;
use crate::{Error, Rect, Result, Shape};

impl Rim {
    /// The rim as bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Wants { summary, basins, steps, accumulation } = self.wants;
        let Summary { escaping, stopping, trapped, void, basins: ends, loops } = self.settled;
        let writer = Writer::new(self.area)
            .put(&[self.grid.rows as u64, self.grid.cols as u64])
            .put(&[summary, basins, steps, accumulation].map(u8::from))
            .put(&[escaping, stopping, trapped, void, ends, loops]);
        let writer = writer.put(&self.entries).put(&self.exits).put(&self.next);
        writer.put(&self.moves).put(&self.spots).put(&self.ends_per_row).0
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mut reader, area) = Reader::new(bytes)?;
        let [rows, cols] = reader.array::<u64, 2>()?.map(|side| side as usize);
        let [summary, basins, steps, accumulation] = reader.array::<u8, 4>()?.map(|flag| flag != 0);
        let [escaping, stopping, trapped, void, ends, loops] = reader.array()?;
        Ok(Self {
            grid: Shape { rows, cols },
            area,
            wants: Wants { summary, basins, steps, accumulation },
            settled: Summary { escaping, stopping, trapped, void, basins: ends, loops },
            entries: reader.take()?,
            exits: reader.take()?,
            next: reader.take()?,
            moves: reader.take()?,
            spots: reader.take()?,
            ends_per_row: reader.take()?,
        })
    }
}

impl Context {
    /// The context as bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let writer =
            Writer::new(self.area).put(&self.fates).put(&self.basins).put(&self.steps).put(&self.inflows);
        writer.put(&self.loop_entries).put(&self.ends_before).put(&self.late_ends).0
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mut reader, area) = Reader::new(bytes)?;
        Ok(Self {
            area,
            fates: reader.take()?,
            basins: reader.take()?,
            steps: reader.take()?,
            inflows: reader.take()?,
            loop_entries: reader.take()?,
            ends_before: reader.take()?,
            late_ends: reader.take()?,
        })
    }
}

/// Writes lists, each after its length in bytes.
struct Writer(Vec<u8>);

impl Writer {
    fn new(area: Rect) -> Self {
        Self(Vec::new()).put(&[area.top, area.left, area.rows, area.cols].map(|side| side as u64))
    }

    fn put<T: Pod>(mut self, values: &[T]) -> Self {
        self.0.extend((size_of_val(values) as u64).to_ne_bytes());
        self.0.extend_from_slice(bytemuck::cast_slice(values));
        self
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8]) -> Result<(Self, Rect)> {
        let mut reader = Self(bytes);
        let [top, left, rows, cols] = reader.array::<u64, 4>()?.map(|side| side as usize);
        Ok((reader, Rect { top, left, rows, cols }))
    }

    fn take<T: Pod>(&mut self) -> Result<Vec<T>> {
        let (len, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        let (bytes, rest) = rest.split_at_checked(u64::from_ne_bytes(*len) as usize).ok_or_else(damaged)?;
        self.0 = rest;
        Ok(bytemuck::allocation::pod_collect_to_vec(bytes))
    }

    fn array<T: Pod, const N: usize>(&mut self) -> Result<[T; N]> {
        self.take()?.try_into().map_err(|_| damaged())
    }
}

fn damaged() -> Error {
    Error::input("a block's rim or context is damaged; all workers must run the same build of gridway")
}

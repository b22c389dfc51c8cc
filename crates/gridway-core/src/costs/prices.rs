//! The prices of a cost grid's cells, in the least memory that holds them exactly.

use fearless_simd::{f64x8, prelude::*};

use crate::numbers::Number;
use crate::simd::vectorize;
use crate::walls::WallGrid;
use crate::window::{Source, range_len, read_range};
use crate::{Machine, Result, memory, progress};

/// The cells that are converted at a time: few enough to stay in the cache.
const BATCH: usize = 1 << 12;
/// The cells that a thread takes at a time: a huge page of them.
const TASK_CELLS: usize = 1 << 19;

/// A price for each cell in row order, infinite where it cannot be entered.
#[derive(Clone, Debug)]
pub(super) enum Prices {
    /// Every cell that can be entered has the same price, so none is stored.
    Even,
    Single(Vec<f32>),
    Double(Vec<f64>),
}

/// What is known of all the finite prices of a grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Census {
    /// No price is lower. It is infinite if there is none.
    pub least: f64,
    /// No price is higher. It is 0 if there is none.
    pub greatest: f64,
}

impl Census {
    pub const NONE: Self = Self { least: f64::INFINITY, greatest: 0.0 };

    pub fn of<T: Number>(prices: &[T]) -> Self {
        let finite = prices.iter().map(|price| price.widen_to_f64()).filter(|price| price.is_finite());
        finite.map(|price| Self { least: price, greatest: price }).fold(Self::NONE, Self::and)
    }

    pub fn and(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), greatest: self.greatest.max(other.greatest) }
    }

    /// Whether all prices are the same.
    pub fn is_even(self) -> bool {
        self.least >= self.greatest
    }
}

/// Whether an `f32` holds a price exactly.
pub(super) fn is_single(price: f64) -> bool {
    f64::from(price as f32) == price
}

/// What reading a source of prices gives.
pub(super) struct Loaded<T> {
    pub prices: Vec<T>,
    pub census: Census,
    /// A wall wherever a price is infinite.
    pub walls: WallGrid,
    pub has_walls: bool,
}

/// Reads a whole source of prices, on all cores.
pub(super) fn load<T: Number>(source: &dyn Source<f64>, machine: Machine) -> Result<Loaded<T>> {
    let shape = source.shape();
    let mut prices: Vec<T> = memory::zeroed(shape.cells())?;
    let batch_len = range_len(source, BATCH);
    let task_len = TASK_CELLS.next_multiple_of(batch_len);
    progress::begin("reading", prices.len())?;
    let (walls, parts) = WallGrid::from_closed_bits(shape, |closed| {
        let tasks = prices.chunks_mut(task_len).zip(closed.chunks_mut(task_len / 8)).enumerate();
        machine.each_with(tasks, Vec::new, |buffer, (task, (prices, closed))| {
            let mut census = Census::NONE;
            let batches = prices.chunks_mut(batch_len).zip(closed.chunks_mut(batch_len / 8));
            for (first, (prices, closed)) in (task * task_len..).step_by(batch_len).zip(batches) {
                let read = memory::reuse(buffer, prices.len())?;
                read_range(source, first, read)?;
                census = census.and(vectorize!(machine.simd, simd => store(simd, read, prices, closed)));
                progress::advance(read.len())?;
            }
            Ok((census, closed.iter().any(|&bits| bits != 0)))
        })
    })?;
    let census = parts.iter().map(|part| part.0).fold(Census::NONE, Census::and);
    Ok(Loaded { prices, census, walls, has_walls: parts.iter().any(|part| part.1) })
}

/// Copies some prices, sets a bit for each that is infinite, and takes their census.
#[inline(always)]
fn store<S: Simd, T: Number>(simd: S, read: &[f64], prices: &mut [T], closed: &mut [u8]) -> Census {
    for (price, &read) in prices.iter_mut().zip(read) {
        *price = T::cast_from_f64(read);
    }
    let mut least = f64x8::splat(simd, f64::INFINITY);
    let mut greatest = f64x8::splat(simd, 0.0);
    let (whole, rest) = read.as_chunks();
    for (read, closed) in whole.iter().zip(&mut *closed) {
        let read = f64x8::load_array_ref(simd, read);
        let is_closed = read.simd_eq(f64::INFINITY);
        *closed = is_closed.to_bitmask() as u8;
        least = least.min(read);
        greatest = greatest.max(is_closed.select(f64x8::splat(simd, 0.0), read));
    }
    for (bit, &price) in rest.iter().enumerate() {
        closed[whole.len()] |= u8::from(price == f64::INFINITY) << bit;
    }
    Census::of(rest).and(Census { least: least.reduce_min(), greatest: greatest.reduce_max() })
}

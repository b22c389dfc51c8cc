//! The prices of a cost grid's cells, in the least memory that holds them exactly.

use crate::numbers::Number;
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

    #[inline(always)]
    pub fn of<T: Number>(prices: &[T]) -> Self {
        const LANES: usize = 16;
        let mut lanes = [[f64::INFINITY; LANES], [0.0; LANES]];
        let mut add = |lane: usize, price: &T| {
            let price = price.widen_to_f64();
            let finite = if price < f64::INFINITY { price } else { 0.0 };
            // Unlike `min` and `max`, which mind NaN, these are one vector instruction each.
            lanes[0][lane] = if price < lanes[0][lane] { price } else { lanes[0][lane] };
            lanes[1][lane] = if finite > lanes[1][lane] { finite } else { lanes[1][lane] };
        };
        let (whole, rest) = prices.as_chunks::<LANES>();
        whole.iter().for_each(|prices| (0..LANES).for_each(|lane| add(lane, &prices[lane])));
        rest.iter().for_each(|price| add(0, price));
        (0..LANES)
            .map(|lane| Self { least: lanes[0][lane], greatest: lanes[1][lane] })
            .fold(Self::NONE, Self::and)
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

/// Reads a whole source of prices, on all cores.
pub(super) fn load<T: Number>(source: &dyn Source<f64>, machine: Machine) -> Result<(Vec<T>, Census)> {
    let mut prices: Vec<T> = memory::zeroed(source.shape().cells())?;
    let batch_len = range_len(source, BATCH);
    let task_len = TASK_CELLS.next_multiple_of(batch_len);
    progress::begin("reading", prices.len())?;
    let parts =
        machine.each_with(prices.chunks_mut(task_len).enumerate(), Vec::new, |buffer, (task, prices)| {
            let mut census = Census::NONE;
            for (first, prices) in (task * task_len..).step_by(batch_len).zip(prices.chunks_mut(batch_len)) {
                let read = memory::reuse(buffer, prices.len())?;
                read_range(source, first, read)?;
                crate::simd::vectorize!(machine.simd, _ => {
                    census = census.and(Census::of(read));
                    prices.iter_mut().zip(&*read).for_each(|(price, &read)| *price = T::cast_from_f64(read));
                });
                progress::advance(read.len())?;
            }
            Ok(census)
        })?;
    Ok((prices, parts.into_iter().fold(Census::NONE, Census::and)))
}

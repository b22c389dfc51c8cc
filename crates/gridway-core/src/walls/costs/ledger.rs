//! The levels of a square's cells, as bit planes.

use bytemuck::Zeroable;
use fearless_simd::{mask8x32, prelude::*, u8x32};

use crate::walls::bits::{Bits, SIDE};
use crate::walls::wavefront::Board;

/// The bits of a number in a ledger: enough for the 63 levels that cross a square of walls.
const PLANES: usize = 6;

/// The levels of a square's cells that are yet to be written out. A cell's number is `level - base + 1`, or 0 if it has
/// none.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Ledger {
    /// Plane `k` holds bit `k` of each cell's number.
    planes: [Bits; PLANES],
    /// The first level in the ledger.
    base: u64,
    /// The highest number in the planes; 0 if the ledger is empty.
    highest: u64,
}

impl Ledger {
    pub fn is_empty(&self) -> bool {
        self.highest == 0
    }

    /// Whether the number for a level fits.
    #[inline(always)]
    pub fn has_room_for(&self, level: u64) -> bool {
        (level - self.base + 1) >> PLANES == 0
    }

    /// Adds some cells to each plane whose bit is set in their number.
    #[inline(always)]
    pub fn note<S: Simd>(&mut self, simd: S, cells: Board<S>, level: u64) {
        if self.is_empty() {
            self.base = level;
        }
        self.highest = level - self.base + 1;
        debug_assert!(self.highest < 1 << PLANES);
        let mut bits = self.highest;
        while bits != 0 {
            let plane = &mut self.planes[bits.trailing_zeros() as usize];
            (Board::load(simd, plane) | cells).store(plane);
            bits &= bits - 1;
        }
    }

    /// Writes the costs of one row. A cell that has no number gets what `otherwise` makes of its present cost.
    ///
    /// ```text
    /// with a byte for each cell, for each plane from the highest: number = 2 * number + the cell's bit
    /// where the number is not 0: cost = base - 1 + number
    /// ```
    #[inline(always)]
    pub fn write_row<S: Simd>(&self, simd: S, row: usize, costs: &mut [u32], otherwise: impl Fn(u32) -> u32) {
        let mut numbers = u8x32::splat(simd, 0);
        for plane in self.planes[..=self.highest.ilog2() as usize].iter().rev() {
            // A set bit becomes a byte of all ones, which is -1, so subtracting it adds 1.
            numbers = numbers + numbers
                - mask8x32::from_bitmask(simd, plane[row].into()).to_vector().cast_unsigned();
        }
        let before_base = (self.base as u32).wrapping_sub(1);
        let write = |(cost, number): (&mut u32, u8)| {
            let noted = before_base.wrapping_add(number.into());
            *cost = std::hint::select_unpredictable(number == 0, otherwise(*cost), noted);
        };
        // The first arm has a fixed length, and so becomes vector code.
        match costs.first_chunk_mut::<SIDE>() {
            Some(costs) => costs.iter_mut().zip(numbers.to_array()).for_each(write),
            None => costs.iter_mut().zip(numbers.to_array()).for_each(write),
        }
    }
}

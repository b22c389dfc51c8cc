//! A set of the cells of one square of a wall grid, in memory.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

/// The rows, and the columns, of a square.
pub(super) const SIDE: usize = 32;

/// A bit for each cell of a square. Indexing it by a row gives a bit for each column.
///
/// The rows are stored as the wavefront loads them: array `k` holds the rows `k`, `k + 4`, `k + 8` and so on.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Bits(pub [[u32; 8]; 4]);

impl Index<usize> for Bits {
    type Output = u32;

    #[inline(always)]
    fn index(&self, row: usize) -> &u32 {
        &self.0[row % 4][row / 4 % 8]
    }
}

impl IndexMut<usize> for Bits {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut u32 {
        &mut self.0[row % 4][row / 4 % 8]
    }
}

impl Bits {
    /// Swaps rows and columns, by swapping the two off-diagonal quarters of ever smaller squares.
    pub fn transpose(&mut self) {
        let mut rows: [u32; SIDE] = std::array::from_fn(|row| self[row]);
        for (half, left) in
            [(16, 0xffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
        {
            for square in rows.chunks_exact_mut(2 * half) {
                let (upper, lower) = square.split_at_mut(half);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let differing = (*upper >> half ^ *lower) & left;
                    *upper ^= differing << half;
                    *lower ^= differing;
                }
            }
        }
        (0..SIDE).for_each(|row| self[row] = rows[row]);
    }
}

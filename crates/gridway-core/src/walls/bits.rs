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

//! How the cells of a tile and of its ring lie in a list.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x64};

use crate::arrows::{SIDE, STEPS};
use crate::heights::ring::Ring;
use crate::{Cell, Rect};

/// The most cells in a frame.
pub(in crate::heights) const CAPACITY: usize = (SIDE + 2) * (SIDE + 2);

/// The codes of the arrows in the order in which they win ties: E, S, W, N, SE, SW, NW, NE.
pub(super) const STRAIGHT_FIRST: [usize; 8] = [0, 2, 4, 6, 1, 3, 5, 7];

/// A tile with the cells round it, in row order. Every list of a [`Tile`](super::Tile) is laid out so.
#[derive(Clone, Copy, Default)]
pub(in crate::heights) struct Frame {
    /// The cells of the tile itself.
    pub area: Rect,
}

impl Frame {
    #[inline(always)]
    pub fn stride(self) -> usize {
        self.area.cols + 2
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.area.rows + 2) * self.stride()
    }

    /// The index of a cell of the tile or of its ring.
    #[inline(always)]
    pub fn index(self, cell: Cell) -> usize {
        (cell.row.wrapping_add(1) - self.area.top) * self.stride() + cell.col.wrapping_add(1) - self.area.left
    }

    /// The cell of the tile at an index.
    #[inline(always)]
    pub fn cell(self, index: usize) -> Cell {
        Cell {
            row: self.area.top + index / self.stride() - 1,
            col: self.area.left + index % self.stride() - 1,
        }
    }

    /// What each arrow adds to an index, with wrapping.
    #[inline(always)]
    pub fn deltas(self) -> [usize; 8] {
        STEPS.map(|(down, right)| (down * self.stride() as isize + right) as usize)
    }

    /// The indices from the tile's first cell to its last. A kernel takes them as one run, and what it makes of the
    /// ring's cells between the rows means nothing.
    #[inline(always)]
    pub fn run(self) -> Range<usize> {
        self.stride() + 1..self.len() - self.stride() - 1
    }

    /// The indices of each row of the tile.
    #[inline(always)]
    pub fn rows(self) -> impl Iterator<Item = Range<usize>> {
        (1..=self.area.rows).map(move |row| row * self.stride() + 1..(row + 1) * self.stride() - 1)
    }

    /// The cells of the ring, with their indices.
    pub fn ring(self) -> impl Iterator<Item = (Cell, usize)> {
        Ring(self.area).cells().map(move |cell| (cell, self.index(cell)))
    }

    pub fn fill_ring<T: Copy>(self, values: &mut [T], value: T) {
        values[..self.run().start].fill(value);
        self.rows().for_each(|row| values[row.end..row.end + 2].fill(value));
        values[self.run().end..self.len()].fill(value);
    }

    /// For each arrow: the values of the neighbours to which it leads from some cells.
    #[inline(always)]
    pub fn neighbours<T>(self, values: &[T], cells: Range<usize>) -> [&[T]; 8] {
        let mut neighbours = [values; 8];
        for (neighbours, delta) in neighbours.iter_mut().zip(self.deltas()) {
            *neighbours = &values[cells.start.wrapping_add(delta)..][..cells.len()];
        }
        neighbours
    }
}

/// The flags that a vector holds. A list of flags has room for as many past its frame.
pub(super) const FLAGS: usize = 64;

/// Appends the index of each flag within `run` that is not 0.
///
/// A loop over the set bits of a word would end at a branch that cannot be predicted. So eight indices are always
/// stored, and the list grows by as many as count.
#[inline(always)]
pub(super) fn list_flagged<S: Simd>(simd: S, flags: &mut [u8], run: Range<usize>, list: &mut Indices) {
    flags[run.end..run.end + FLAGS].fill(0);
    for first in run.step_by(FLAGS) {
        let mut bits = !u8x64::from_slice(simd, &flags[first..][..FLAGS]).simd_eq(0).to_bitmask();
        while bits != 0 {
            let count = bits.count_ones().min(8) as usize;
            for index in &mut list.indices[list.len..][..8] {
                *index = first as u32 + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            list.len += count;
        }
    }
}

/// Indices in a frame, each at most once.
pub(super) struct Indices {
    /// The list, and room for eight more.
    pub indices: Vec<u32>,
    pub len: usize,
}

impl Indices {
    pub fn new() -> Self {
        Self { indices: vec![0; CAPACITY + 8], len: 0 }
    }

    pub fn as_slice(&self) -> &[u32] {
        &self.indices[..self.len]
    }
}

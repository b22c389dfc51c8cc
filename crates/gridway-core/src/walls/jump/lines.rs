//! The open cells of a grid as bits, in four **bearings**: one for each straight direction, which runs along its bits.
//! So one scan serves them all, and looks at 56 cells at a time.
//!
//! A closed bit parts each line of a bearing from the next, and closed lines lie round it, so that no scan needs to
//! know where the grid ends.

use crate::walls::WallGrid;
use crate::walls::bits::{Bits, SIDE};
use crate::{Cell, Result, Shape, memory, progress};

/// The cells that one load is sure to hold, less one for looking ahead.
const WORD: usize = 56;
/// The closed bits at either end of a bearing, so that a word can be loaded at any of its cells.
const MARGIN: usize = 128;

/// Where the cells lie in one bearing.
#[derive(Clone, Copy, Debug)]
struct Bearing {
    /// The position of the top left cell.
    origin: usize,
    /// What a step down adds to a position. It wraps where it is negative.
    down: usize,
    /// The same for a step to the right.
    right: usize,
    /// How far apart two lines begin.
    stride: usize,
}

/// Half a byte for each cell.
#[derive(Clone, Debug)]
pub(in crate::walls) struct Lines {
    /// East, south, west and north.
    bearings: [Bearing; 4],
    /// The bearings east and south, and then all their bits in reverse, which are those north and west.
    bytes: Vec<u8>,
}

/// Where a scan has stopped.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    /// How many moves it made, all to open cells.
    pub moves: usize,
    /// Whether it ran into a closed cell, and met no jump point.
    pub is_dead_end: bool,
}

impl Lines {
    pub fn new(grid: &WallGrid) -> Result<Self> {
        let Shape { rows, cols } = grid.shape();
        let east = Bearing { origin: MARGIN + cols + 1, down: cols + 1, right: 1, stride: cols + 1 };
        let south_begins = MARGIN + (rows + 2) * east.stride;
        let south = Bearing { origin: south_begins + rows + 1, down: 1, right: rows + 1, stride: rows + 1 };
        let half = (south_begins + (cols + 2) * south.stride + MARGIN).div_ceil(64) * 8;
        let reversed = |bearing: Bearing| Bearing {
            origin: 16 * half - 1 - bearing.origin,
            down: bearing.down.wrapping_neg(),
            right: bearing.right.wrapping_neg(),
            ..bearing
        };
        let bearings = [east, south, reversed(east), reversed(south)];
        let mut lines = Self { bearings, bytes: memory::zeroed(2 * half)? };
        for area in grid.shape().rect().split(Shape { rows: SIDE, cols: SIDE }) {
            let mut open = Bits::default();
            grid.gather(area, &mut open, &mut Bits::default());
            for row in 0..area.rows {
                lines.merge(lines.position(0, Cell { row: area.top + row, col: area.left }), open[row]);
            }
            open.transpose();
            for col in 0..area.cols {
                lines.merge(lines.position(1, Cell { row: area.top, col: area.left + col }), open[col]);
            }
            progress::advance(area.cells())?;
        }
        let (forward, backward) = lines.bytes.split_at_mut(half);
        for (from, to) in forward.as_chunks().0.iter().zip(backward.as_chunks_mut().0.iter_mut().rev()) {
            *to = u64::from_le_bytes(*from).reverse_bits().to_le_bytes();
        }
        Ok(lines)
    }

    /// Opens some of the 32 cells from a position on.
    fn merge(&mut self, position: usize, open: u32) {
        let word = self.word(position / 8 * 8) | u64::from(open) << (position % 8);
        self.bytes[position / 8..][..8].copy_from_slice(&word.to_le_bytes());
    }

    /// Opens or closes a cell.
    pub fn set(&mut self, cell: Cell, is_open: bool) {
        for bearing in 0..4 {
            let position = self.position(bearing, cell);
            let byte = &mut self.bytes[position / 8];
            *byte = *byte & !(1 << (position % 8)) | u8::from(is_open) << (position % 8);
        }
    }

    /// The number of a cell's bit in a bearing.
    #[inline(always)]
    pub(super) fn position(&self, bearing: usize, cell: Cell) -> usize {
        let Bearing { origin, down, right, .. } = self.bearings[bearing % 4];
        origin.wrapping_add(cell.row.wrapping_mul(down)).wrapping_add(cell.col.wrapping_mul(right))
    }

    /// At least 57 bits, from a position on.
    #[inline(always)]
    fn word(&self, position: usize) -> u64 {
        let bytes = self.bytes[position / 8..position / 8 + 8].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) >> (position % 8)
    }

    /// A cell's neighbourhood, as [`exits`](crate::walls::exits) defines it.
    #[inline(always)]
    pub(super) fn around(&self, cell: Cell) -> usize {
        let left = self.position(0, cell) - 1;
        let stride = self.bearings[0].stride;
        (self.word(left - stride) & 7 | (self.word(left) & 7) << 3 | (self.word(left + stride) & 7) << 6)
            as usize
    }

    /// Goes straight on from a position to the first jump point, or as far as it can within some `words`.
    ///
    /// ```text
    ///     # # . . .     A path must be able to turn where a wall beside it ends. Without `squeeze` that is
    ///     . s J . .     at J, the first cell with an open side. With it, it is a cell earlier, at s.
    /// ```
    #[inline(always)]
    pub(super) fn scan(&self, bearing: usize, from: usize, squeeze: bool, words: usize) -> Scan {
        let stride = self.bearings[bearing % 4].stride;
        let mut moves = 0;
        while moves < words * WORD {
            // Bit `k` of each mask is about the cell that `k + 1` further moves lead to.
            let closed = !self.word(from + moves + 1);
            let beside = from + moves + usize::from(squeeze);
            let wall_ends = |side: u64| !side & side >> 1;
            let turns = wall_ends(self.word(beside - stride)) | wall_ends(self.word(beside + stride));
            let first = (closed | turns).trailing_zeros() as usize;
            if first < WORD {
                let is_dead_end = closed >> first & 1 != 0;
                return Scan { moves: moves + first + usize::from(!is_dead_end), is_dead_end };
            }
            moves += WORD;
        }
        Scan { moves, is_dead_end: false }
    }
}

//! A front's state in one square. It is made when the front first gets there, so a short search costs little.

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::board::{Board, Sides};
use crate::Rect;
use crate::walls::WallGrid;
use crate::walls::bits::Bits;

/// What one front knows of one square.
///
/// A front deals with two levels at a time, its own and the next, so they are told apart by parity.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub(in crate::walls) struct Patch {
    /// The open cells and walls that the front has not reached.
    pub fresh: Bits,
    /// The open cells, reached or not.
    pub open: Bits,
    /// The walls that the next level breaks, as far as this square's own cells touch them. At first,
    /// the seeds.
    pub(super) touched: Bits,
    /// For even and for odd levels: the cells along the sides that the neighbouring squares have touched.
    pub(super) inbox: [Sides; 2],
    /// The cells of `fresh` along the sides, so that a neighbour need not load the whole square.
    pub(super) fresh_sides: Sides,
    /// The cells of `open` along the sides, so that a neighbour can tell which level a cell joins.
    pub(super) open_sides: Sides,
    /// The number of the square.
    pub square: usize,
    /// Bit 0 for even levels and bit 1 for odd ones: whether the patch waits in a queue of that level.
    pub(super) queued: u32,
}

impl Patch {
    /// Makes this the patch of a square that the front has not reached: all that is not solid is fresh.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, grid: &WallGrid, square: usize, area: Rect) {
        *self = Self { square, ..Self::zeroed() };
        grid.gather(area, &mut self.open, &mut self.fresh);
        self.fresh_sides = Board::load(simd, &self.fresh).sides();
        self.open_sides = Board::load(simd, &self.open).sides();
    }
}

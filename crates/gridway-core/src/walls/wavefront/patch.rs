//! A front's state in one tile. It is made when the front first gets there, so a short search costs little.

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::board::{Bits, Board, Edges, SIDE};
use crate::walls::WallGrid;
use crate::{Cell, Rect, Shape};

/// Numbers the tiles of a grid in row order, with a ring of empty ones around them.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::walls) struct Tiling {
    pub shape: Shape,
    /// From a tile to the one below. One column of the ring serves both sides.
    pub stride: usize,
}

impl Tiling {
    pub fn new(shape: Shape) -> Self {
        Self { shape, stride: shape.cols.div_ceil(SIDE) + 1 }
    }

    /// How many numbers there are.
    pub fn len(self) -> usize {
        (self.shape.rows.div_ceil(SIDE) + 2) * self.stride + 1
    }

    #[inline]
    pub fn tile(self, cell: Cell) -> usize {
        (cell.row / SIDE + 1) * self.stride + cell.col / SIDE + 1
    }

    /// The cells of a tile; `None` in the ring.
    #[inline]
    pub fn area(self, tile: usize) -> Option<Rect> {
        let (top, left) =
            ((tile / self.stride).checked_sub(1)? * SIDE, (tile % self.stride).checked_sub(1)? * SIDE);
        let rows = self.shape.rows.checked_sub(top).filter(|&rows| rows > 0)?;
        Some(Rect { top, left, rows: rows.min(SIDE), cols: (self.shape.cols - left).min(SIDE) })
    }

    /// The cells of a tile that lie on the grid's edge, if any do.
    pub fn edge_cells(self, tile: usize) -> Option<Bits> {
        let area = self.area(tile)?;
        let [top, bottom] = [area.top == 0, area.bottom() == self.shape.rows];
        let sides = u32::from(area.left == 0) | u32::from(area.right() == self.shape.cols) << (area.cols - 1);
        (top || bottom || sides != 0).then(|| {
            let mut cells = Bits::default();
            for row in 0..area.rows {
                let is_whole = (top && row == 0) || (bottom && row + 1 == area.rows);
                cells[row] = if is_whole { u32::MAX >> (SIDE - area.cols) } else { sides };
            }
            cells
        })
    }
}

#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub(in crate::walls) struct Patch {
    /// The open cells and walls that the front has not reached.
    pub fresh: Bits,
    pub open: Bits,
    /// The walls that the next level breaks, as far as this tile's own cells touch them.
    pub(super) touched: Bits,
    /// The cells that the neighbours have touched, for even and for odd levels.
    pub(super) inbox: [Edges; 2],
    pub(super) fresh_edges: Edges,
    pub(super) open_edges: Edges,
    pub tile: usize,
    /// A bit for even and one for odd levels: whether the patch waits in that level's queue.
    pub(super) queued: u32,
}

impl Patch {
    /// Makes this the patch of a tile that the front has not reached.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, grid: &WallGrid, tile: usize, area: Rect) {
        *self = Self { tile, ..Self::zeroed() };
        grid.gather(area, &mut self.open, &mut self.fresh);
        self.fresh_edges = Board::load(simd, &self.fresh).edges();
        self.open_edges = Board::load(simd, &self.open).edges();
    }
}

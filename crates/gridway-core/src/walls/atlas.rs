//! How a wall grid is cut into squares of 32 by 32 cells.

use super::bits::{Bits, SIDE};
use crate::{Cell, Rect, Shape};

/// Numbers the squares of a grid in row order, with a ring of empty ones around them. Every square of the
/// grid thus has eight neighbours, at fixed differences in number.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Atlas {
    /// The size of the grid, in cells.
    pub shape: Shape,
    /// The difference between a square's number and that of the one below. One column of the ring serves
    /// both sides.
    pub stride: usize,
}

impl Atlas {
    pub fn new(shape: Shape) -> Self {
        Self { shape, stride: shape.cols.div_ceil(SIDE) + 1 }
    }

    /// How many numbers there are.
    pub fn len(self) -> usize {
        (self.shape.rows.div_ceil(SIDE) + 2) * self.stride + 1
    }

    /// The number of the square that holds a cell.
    #[inline]
    pub fn square(self, cell: Cell) -> usize {
        (cell.row / SIDE + 1) * self.stride + cell.col / SIDE + 1
    }

    /// The cells of a square; `None` in the ring.
    #[inline]
    pub fn area(self, square: usize) -> Option<Rect> {
        let top = (square / self.stride).checked_sub(1)? * SIDE;
        let left = (square % self.stride).checked_sub(1)? * SIDE;
        let rows = self.shape.rows.checked_sub(top).filter(|&rows| rows > 0)?;
        Some(Rect { top, left, rows: rows.min(SIDE), cols: (self.shape.cols - left).min(SIDE) })
    }

    /// The cells of a square that lie on the grid's edge, if any do.
    pub fn edge_cells(self, square: usize) -> Option<Bits> {
        let area = self.area(square)?;
        let top = area.top == 0;
        let bottom = area.bottom() == self.shape.rows;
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

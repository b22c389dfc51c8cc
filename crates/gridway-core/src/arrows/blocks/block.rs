//! What the four operations work on.

use crate::window::Source;
use crate::{Cell, Error, Rect, Result, Shape};

/// The cells of one rectangle of a grid.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// The size of the whole grid.
    pub grid: Shape,
    /// The block's first cell in the grid.
    pub origin: Cell,
    /// The block's [`Arrow`](crate::arrows::Arrow) codes. Its shape is the block's.
    pub cells: &'a dyn Source<u8>,
    /// The block's weights, if the accumulation is of weights.
    pub weights: Option<&'a dyn Source<f64>>,
}

impl<'a> Block<'a> {
    /// A whole grid, without weights.
    pub fn whole(cells: &'a dyn Source<u8>) -> Self {
        Self { grid: cells.shape(), origin: Cell::default(), cells, weights: None }
    }

    /// The block's cells, as rows and columns of the grid.
    pub(super) fn area(&self) -> Rect {
        Rect { top: self.origin.row, left: self.origin.col, ..self.cells.shape().rect() }
    }

    /// Refuses a block that reaches past the grid, and weights of another shape.
    pub(in crate::arrows) fn check(&self) -> Result<()> {
        self.grid.check(Cell { row: self.area().bottom() - 1, col: self.area().right() - 1 })?;
        match (self.weights.map(Source::shape), self.cells.shape()) {
            (Some(weights), cells) if weights != cells => {
                let swapped = (weights.rows, weights.cols) == (cells.cols, cells.rows);
                let fix = if swapped { "they look transposed" } else { "give one weight for each cell" };
                Err(Error::argument(format!("the weights have {weights}, but the grid has {cells}; {fix}")))
            }
            _ => Ok(()),
        }
    }
}

//! How large the cells of a grid are on the ground.

use crate::Cell;
use crate::arrows::STEPS;

/// The size of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellSize {
    /// The metres from its centre to that of each neighbour, by the code of the arrow.
    pub steps: [f64; 8],
    /// Its square metres.
    pub area: f64,
}

/// The sizes of the cells of a grid, or of a part of one. In a grid of degrees they change with the latitude.
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing {
    /// One for all cells, or one for each row or column.
    pub sizes: Vec<CellSize>,
    /// The row or the column of the first.
    pub first: usize,
    /// Whether they are those of columns.
    pub by_columns: bool,
    /// No cell of the whole grid has more square metres.
    pub greatest_area: f64,
}

impl Spacing {
    /// Square cells with sides of so many metres.
    pub fn square(side: f64) -> Self {
        let steps = STEPS.map(|(down, right)| side * ((down * down + right * right) as f64).sqrt());
        Self::even(CellSize { steps, area: side * side })
    }

    /// Cells of one size.
    pub fn even(size: CellSize) -> Self {
        Self { sizes: vec![size], first: 0, by_columns: false, greatest_area: size.area }
    }

    /// The size of a cell.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> &CellSize {
        let line = if self.by_columns { cell.col } else { cell.row };
        &self.sizes[(line - self.first).min(self.sizes.len() - 1)]
    }

    /// The square metres of every cell, if all are alike.
    pub fn even_area(&self) -> Option<f64> {
        (self.sizes.len() == 1).then(|| self.sizes[0].area)
    }
}

//! How large the cells of a grid are on the ground.

use crate::arrows::STEPS;
use crate::{Cell, Result, memory};

/// The size of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellSize {
    /// The metres from its centre to that of each neighbour, by the code of the arrow.
    pub steps: [f64; 8],
    /// Its square metres.
    pub area: f64,
}

/// The size of every cell. In a grid of degrees it changes from one latitude to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing {
    /// One for all cells, or one for each row or column.
    sizes: Vec<CellSize>,
    by_columns: bool,
}

impl Spacing {
    /// Square cells with sides of so many metres.
    pub fn square(side: f64) -> Self {
        let steps = STEPS.map(|(down, right)| side * ((down * down + right * right) as f64).sqrt());
        Self::even(CellSize { steps, area: side * side })
    }

    /// Cells of one size.
    pub fn even(size: CellSize) -> Self {
        Self { sizes: vec![size], by_columns: false }
    }

    /// Cells with a size for each row or, `by_columns`, for each column.
    pub fn by_line(sizes: impl ExactSizeIterator<Item = CellSize>, by_columns: bool) -> Result<Self> {
        Ok(Self { sizes: memory::collect(sizes)?, by_columns })
    }

    /// The size of a cell.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> &CellSize {
        let line = if self.by_columns { cell.col } else { cell.row };
        &self.sizes[line.min(self.sizes.len() - 1)]
    }

    /// Whether the cells of one row differ.
    pub(crate) fn varies_along_rows(&self) -> bool {
        self.by_columns
    }
}

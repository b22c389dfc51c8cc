//! Cells, the shapes of grids, and rectangles within them.

use std::fmt;

use crate::{Error, ErrorKind, Result, counted};

/// A row and a column of a grid, counted from 0 at the top left. Cells sort in row order.
///
/// ```
/// use gridway::Cell;
///
/// assert_eq!(Cell::from((2, 5)), Cell { row: 2, col: 5 });
/// assert_eq!(Cell { row: 2, col: 5 }.to_string(), "(2, 5)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

impl Cell {
    /// The cell so many rows down and columns to the right, whether or not a grid has it.
    #[inline(always)]
    pub(crate) fn moved(self, (down, right): (isize, isize)) -> Self {
        Self { row: self.row.wrapping_add_signed(down), col: self.col.wrapping_add_signed(right) }
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.row, self.col)
    }
}

/// The size of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Shape {
    /// How many rows.
    pub rows: usize,
    /// How many columns.
    pub cols: usize,
}

impl Shape {
    /// A shape with at least one cell, and few enough to index.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        let shape = Self { rows, cols };
        match rows.checked_mul(cols) {
            Some(0) => Err(Error::input(format!("the grid is empty ({shape}); it needs at least one cell"))),
            Some(cells) if cells <= isize::MAX as usize => Ok(shape),
            _ => Err(Error::new(ErrorKind::Limit, format!("{shape} are more cells than can be addressed"))),
        }
    }

    /// How many cells.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// The rectangle that covers the grid.
    #[inline]
    pub fn rect(self) -> Rect {
        Rect { top: 0, left: 0, rows: self.rows, cols: self.cols }
    }

    /// Whether the cell is in the grid.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The index of a cell in row order.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cell at an index in row order.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.cols, col: index % self.cols }
    }

    /// The cell that a step of `(rows, cols)` leads to, or `None` off the grid.
    #[inline]
    pub fn step(self, cell: Cell, step: (isize, isize)) -> Option<Cell> {
        let next = cell.moved(step);
        self.contains(next).then_some(next)
    }

    /// Refuses a cell outside the grid.
    #[inline]
    pub fn check(self, cell: Cell) -> Result<()> {
        if self.contains(cell) { Ok(()) } else { Err(self.outside(cell)) }
    }

    #[cold]
    fn outside(self, cell: Cell) -> Error {
        let swapped = Cell { row: cell.col, col: cell.row };
        let fix = if self.contains(swapped) {
            format!("row and column look swapped: the row comes first, so try {swapped}")
        } else {
            format!("cells run from (0, 0) to {}", self.cell(self.cells() - 1))
        };
        Error::argument(format!("cell {cell} is outside the grid of {self}; {fix}"))
    }

    /// Refuses a result of another shape.
    pub fn check_result(self, result: Self) -> Result<()> {
        if result == self {
            return Ok(());
        }
        Err(Error::argument(format!(
            "the result has {result}, but the grid has {self}; give one value for each cell"
        )))
    }

    /// Refuses a list of values that does not fill the grid exactly.
    pub fn check_len(self, len: usize) -> Result<()> {
        if len == self.cells() {
            return Ok(());
        }
        Err(Error::argument(format!("{self} need {} values, but {len} were given", self.cells())))
    }
}

impl From<(usize, usize)> for Shape {
    fn from((rows, cols): (usize, usize)) -> Self {
        Self { rows, cols }
    }
}

impl From<Rect> for Shape {
    fn from(Rect { rows, cols, .. }: Rect) -> Self {
        Self { rows, cols }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} of {}", counted(self.rows, "row"), counted(self.cols, "column"))
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The first row.
    pub top: usize,
    /// The first column.
    pub left: usize,
    /// How many rows.
    pub rows: usize,
    /// How many columns.
    pub cols: usize,
}

impl Rect {
    /// The row after the last.
    #[inline]
    pub fn bottom(self) -> usize {
        self.top + self.rows
    }

    /// The column after the last.
    #[inline]
    pub fn right(self) -> usize {
        self.left + self.cols
    }

    /// How many cells.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Whether the cell is inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row.wrapping_sub(self.top) < self.rows && cell.col.wrapping_sub(self.left) < self.cols
    }

    /// The index of a cell among the rectangle's own, in row order.
    #[inline]
    pub fn index(self, row: usize, col: usize) -> usize {
        (row - self.top) * self.cols + (col - self.left)
    }

    /// The same rectangle, with rows and columns counted from `origin`.
    #[must_use]
    pub fn relative_to(self, origin: Cell) -> Self {
        Self { top: self.top - origin.row, left: self.left - origin.col, ..self }
    }

    /// The cells, in row order.
    pub fn each_cell(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom())
            .flat_map(move |row| (self.left..self.right()).map(move |col| Cell { row, col }))
    }

    /// The first cell.
    pub fn origin(self) -> Cell {
        Cell { row: self.top, col: self.left }
    }

    /// The rectangle with the cells round it, as far as the grid has them.
    #[must_use]
    pub fn with_ring(self, grid: Shape) -> Self {
        let (top, left) = (self.top.saturating_sub(1), self.left.saturating_sub(1));
        let (bottom, right) = (grid.rows.min(self.bottom() + 1), grid.cols.min(self.right() + 1));
        Self { top, left, rows: bottom - top, cols: right - left }
    }

    /// The cells that both rectangles hold, if any.
    pub fn intersect(self, other: Self) -> Option<Self> {
        let top = self.top.max(other.top);
        let left = self.left.max(other.left);
        let bottom = self.bottom().min(other.bottom());
        let right = self.right().min(other.right());
        (top < bottom && left < right).then(|| Self { top, left, rows: bottom - top, cols: right - left })
    }

    /// Cuts the rectangle into pieces of one shape, in row order. Those at the far sides may be smaller.
    pub fn split(self, piece: Shape) -> impl Iterator<Item = Self> + Clone + Send {
        (self.top..self.bottom()).step_by(piece.rows).flat_map(move |top| {
            (self.left..self.right()).step_by(piece.cols).map(move |left| Self {
                top,
                left,
                rows: piece.rows.min(self.bottom() - top),
                cols: piece.cols.min(self.right() - left),
            })
        })
    }
}

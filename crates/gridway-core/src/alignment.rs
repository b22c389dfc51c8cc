//! Lines two grids up by their places.

use crate::arrows::Orientation;
use crate::{Cell, Rect, Shape, Transform};

/// How far, in cells, two centres may lie apart and still be the same. Coordinates often pass through `f32`.
const TOLERANCE: f64 = 0.1;

/// Where each cell of a grid is stored in another that covers the same ground with the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alignment {
    /// The size of the first grid.
    pub shape: Shape,
    /// Where its first cell is in the other.
    pub first: Cell,
    /// The rows and columns to go in the other, for a row down in the first.
    pub down: (isize, isize),
    /// The same, for a column to the right.
    pub right: (isize, isize),
}

impl Alignment {
    /// `None` unless every cell of `grid` is a cell of `other`.
    pub fn between(
        (place, shape): (Transform, Shape),
        (other, other_shape): (Transform, Shape),
    ) -> Option<Self> {
        let locate = |row, col| {
            let (x, y) = place.xy(Cell { row, col });
            let (row, col) = other.locate(x, y);
            (row - 0.5, col - 0.5)
        };
        let start = locate(0, 0);
        let step = |to: (f64, f64)| ((to.0 - start.0).round() as isize, (to.1 - start.1).round() as isize);
        let (down, right) = (step(locate(1, 0)), step(locate(0, 1)));
        let is_unit = |step: (isize, isize)| matches!(step, (0, 1 | -1) | (1 | -1, 0));
        let first = Cell { row: start.0.round() as usize, col: start.1.round() as usize };
        let found = Self { shape, first, down, right };
        let is_right = |(row, col)| {
            let (cell, exact) = (found.cell(row, col), locate(row, col));
            other_shape.contains(cell)
                && ((exact.0 - cell.row as f64).powi(2) + (exact.1 - cell.col as f64).powi(2)).sqrt()
                    < TOLERANCE
        };
        let corners = [(0, 0), (0, shape.cols - 1), (shape.rows - 1, 0), (shape.rows - 1, shape.cols - 1)];
        let is_square = is_unit(down) && is_unit(right) && (down.0 == 0) != (right.0 == 0);
        (is_square && corners.into_iter().all(is_right)).then_some(found)
    }

    /// For two grids that are taken to cover the same ground, wherever they say that they lie.
    pub fn of_same_ground(grid: (Transform, Shape), other: (Transform, Shape)) -> Option<Self> {
        let at_origin = |(place, shape): (Transform, Shape)| {
            let Orientation { by_columns, reverses_rows, reverses_cols } = Orientation::of(place);
            let axis = |is_reversed, len: usize| if is_reversed { (-1.0, len as f64) } else { (1.0, 0.0) };
            let ((down, top), (right, left)) =
                (axis(reverses_rows, shape.rows), axis(reverses_cols, shape.cols));
            let numbers = if by_columns {
                [0.0, down, top, right, 0.0, left]
            } else {
                [right, 0.0, left, 0.0, down, top]
            };
            Some((Transform::new(numbers).ok()?, shape))
        };
        Self::between(at_origin(grid)?, at_origin(other)?).filter(|_| grid.1.cells() == other.1.cells())
    }

    /// Whether the other grid, of this shape, stores each cell at the same row and column.
    pub fn is_plain(self, other: Shape) -> bool {
        self == Self { shape: other, first: Cell::default(), down: (1, 0), right: (0, 1) }
    }

    /// Whether the rows of one are the columns of the other.
    pub fn is_transposed(self) -> bool {
        self.down.0 == 0
    }

    /// Where a cell is in the other grid.
    #[inline]
    pub fn cell(self, row: usize, col: usize) -> Cell {
        let along = |first: usize, down: isize, right: isize| {
            first.wrapping_add_signed(down * row as isize + right * col as isize)
        };
        Cell {
            row: along(self.first.row, self.down.0, self.right.0),
            col: along(self.first.col, self.down.1, self.right.1),
        }
    }

    /// Where an area is in the other grid.
    pub fn stored(self, area: Rect) -> Rect {
        let (one, other) = (self.cell(area.top, area.left), self.cell(area.bottom() - 1, area.right() - 1));
        Rect {
            top: one.row.min(other.row),
            left: one.col.min(other.col),
            rows: one.row.abs_diff(other.row) + 1,
            cols: one.col.abs_diff(other.col) + 1,
        }
    }
}

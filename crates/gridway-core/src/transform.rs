//! From cells to coordinates, and back.

use crate::length::tidy;
use crate::{Cell, Error, Result, Shape};

/// An affine map from a grid to the plane, as six numbers `a` to `f` in rasterio's order.
///
/// With `col` and `row` counted from the outer corner of cell (0, 0), so that its centre is at 0.5 and 0.5:
/// `x = a * col + b * row + c`, and `y = d * col + e * row + f`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform([f64; 6]);

impl Transform {
    /// What GDAL reports for a grid that has no place.
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);

    /// Refuses numbers that are not finite, or that give cells no area.
    pub fn new(numbers: [f64; 6]) -> Result<Self> {
        let transform = Self(numbers);
        if numbers.iter().all(|number| number.is_finite()) && transform.determinant().is_normal() {
            return Ok(transform);
        }
        Err(Error::argument(format!(
            "the transform {numbers:?} gives cells no size; for a grid with north at the top, \
             give (cell width, 0, left edge, 0, -cell height, top edge)"
        )))
    }

    /// The six numbers.
    pub fn numbers(self) -> [f64; 6] {
        self.0
    }

    /// The centre of a cell.
    pub fn xy(self, cell: Cell) -> (f64, f64) {
        self.apply(cell.row as f64 + 0.5, cell.col as f64 + 0.5)
    }

    /// The cell that holds a point. One on the line between two cells belongs to the later, as in GDAL.
    pub fn cell(self, x: f64, y: f64, shape: Shape) -> Result<Cell> {
        self.find(x, y, shape).ok_or_else(|| {
            let fix = if self.find(y, x, shape).is_some() {
                format!("x and y look swapped: x (or longitude) comes first, so try ({y}, {x})")
            } else {
                format!("in the grid's own coordinates, {}", self.extent(shape))
            };
            Error::argument(format!("the point ({x}, {y}) is outside the grid; {fix}"))
        })
    }

    fn find(self, x: f64, y: f64, shape: Shape) -> Option<Cell> {
        let (row, col) = self.locate(x, y);
        let is_inside = (0.0..shape.rows as f64).contains(&row) && (0.0..shape.cols as f64).contains(&col);
        is_inside.then_some(Cell { row: row as usize, col: col as usize })
    }

    /// A point's row and column, counted from the outer corner of cell (0, 0).
    pub fn locate(self, x: f64, y: f64) -> (f64, f64) {
        let [a, b, c, d, e, f] = self.0;
        let (across, up) = (x - c, y - f);
        // One division each is exact for a point on a cell's edge, where the general form may round.
        if b == 0.0 && d == 0.0 {
            (up / e, across / a)
        } else {
            ((a * up - d * across) / self.determinant(), (e * across - b * up) / self.determinant())
        }
    }

    /// The ground that a grid covers, in words.
    pub fn extent(self, shape: Shape) -> String {
        let [(left, right), (bottom, top)] = self.bounds(shape).map(|(low, high)| (tidy(low), tidy(high)));
        format!("x runs from {left} to {right} and y from {bottom} to {top}")
    }

    /// The least and the greatest x, and then y.
    fn bounds(self, shape: Shape) -> [(f64, f64); 2] {
        let (rows, cols) = (shape.rows as f64, shape.cols as f64);
        let corners =
            [(0.0, 0.0), (0.0, cols), (rows, 0.0), (rows, cols)].map(|(row, col)| self.apply(row, col));
        let span = |values: [f64; 4]| {
            values.into_iter().fold((f64::MAX, f64::MIN), |(least, most), it| (least.min(it), most.max(it)))
        };
        [span(corners.map(|corner| corner.0)), span(corners.map(|corner| corner.1))]
    }

    /// The inverse of [`locate`](Self::locate).
    pub fn apply(self, row: f64, col: f64) -> (f64, f64) {
        let [a, b, c, d, e, f] = self.0;
        (a * col + b * row + c, d * col + e * row + f)
    }

    /// The area of a cell. It is negative where north is at the top, since rows then run against y.
    pub fn determinant(self) -> f64 {
        let [a, b, _, d, e, _] = self.0;
        a * e - b * d
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPE: Shape = Shape { rows: 4, cols: 7 };

    #[test]
    fn every_centre_lies_in_its_own_cell() {
        let north_up = [30.0, 0.0, 5e5, 0.0, -30.0, 5.2e6];
        let south_up = [0.1, 0.0, -3.0, 0.0, 0.1, 40.0];
        let turned = [3.0, 4.0, 10.0, 4.0, -3.0, -20.0];
        let by_columns = [0.0, 2.0, 1.0, -5.0, 0.0, 1.0];
        for numbers in [north_up, south_up, turned, by_columns] {
            let transform = Transform::new(numbers).unwrap();
            for cell in (0..SHAPE.cells()).map(|index| SHAPE.cell(index)) {
                let (x, y) = transform.xy(cell);
                assert_eq!(transform.cell(x, y, SHAPE).unwrap(), cell, "{numbers:?}");
            }
        }
    }

    #[test]
    fn a_cell_holds_its_first_edges_and_not_its_last() {
        let transform = Transform::new([30.0, 0.0, 0.0, 0.0, -30.0, 120.0]).unwrap();
        let find = |x, y| transform.cell(x, y, SHAPE).ok().map(|cell| (cell.row, cell.col));
        assert_eq!([find(0.0, 120.0), find(90.0, 90.0)], [Some((0, 0)), Some((1, 3))]);
        assert_eq!([find(210.0, 60.0), find(60.0, 0.0), find(-0.1, 60.0), find(f64::NAN, 60.0)], [None; 4]);
    }

    #[test]
    fn a_point_outside_is_told_where_the_grid_lies() {
        let transform = Transform::new([1.0, 0.0, 5.0, 0.0, -1.0, 50.0]).unwrap();
        let error = |x, y| transform.cell(x, y, SHAPE).unwrap_err().to_string();
        assert!(error(47.5, 8.0).ends_with("try (8, 47.5)"));
        assert!(error(0.0, 0.0).ends_with("x runs from 5 to 12 and y from 46 to 50"));
    }

    #[test]
    fn cells_must_have_a_size() {
        for numbers in [[0.0; 6], [1.0, 2.0, 0.0, 2.0, 4.0, 0.0], [1.0, 0.0, f64::NAN, 0.0, -1.0, 0.0]] {
            assert!(Transform::new(numbers).is_err());
        }
    }
}

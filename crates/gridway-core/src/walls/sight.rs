//! Straight lines between the centres of cells.

use super::WallGrid;
use crate::{Cell, Result};

/// The cells whose insides a line crosses, in order, each with the share of the line that lies in it.
#[inline(always)]
pub(crate) fn cross(from: Cell, to: Cell) -> impl Iterator<Item = (Cell, f64)> {
    let rows = from.row.abs_diff(to.row) as u64;
    let cols = from.col.abs_diff(to.col) as u64;
    // Time runs from 0 to `end` along the line, in units in which it meets every cell's edge at a whole time.
    let end = 2 * rows.max(1) * cols.max(1);
    let mut next_row = if rows == 0 { u64::MAX } else { cols.max(1) };
    let mut next_col = if cols == 0 { u64::MAX } else { rows.max(1) };
    let step = (if from.row < to.row { 1 } else { -1 }, if from.col < to.col { 1 } else { -1 });
    let unit = 1.0 / end as f64;
    let mut time = 0;
    let mut cell = from;
    std::iter::from_fn(move || {
        let leaves = next_row.min(next_col).min(end);
        let crossed = (time < end).then_some((cell, (leaves - time) as i64 as f64 * unit));
        let (is_down, is_across) = (next_row == leaves, next_col == leaves);
        cell = cell.moved((step.0 * isize::from(is_down), step.1 * isize::from(is_across)));
        next_row += 2 * cols.max(1) * u64::from(is_down);
        next_col += 2 * rows.max(1) * u64::from(is_across);
        time = leaves;
        crossed
    })
}

impl WallGrid {
    /// Whether the line between two centres is free. A closed cell blocks it if the line crosses its inside or,
    /// without `squeeze`, touches its corner.
    pub fn visible(&self, from: Cell, to: Cell, squeeze: bool) -> Result<bool> {
        self.shape().check(from)?;
        self.shape().check(to)?;
        Ok(self.sees(from, to, squeeze))
    }

    /// The same, for cells that are in the grid.
    #[inline]
    pub(crate) fn sees(&self, from: Cell, to: Cell, squeeze: bool) -> bool {
        let mut last = from;
        cross(from, to).all(|(cell, _)| {
            let before = std::mem::replace(&mut last, cell);
            let passes_corner = (before.row != cell.row) & (before.col != cell.col) & !squeeze;
            let is_clear = || {
                self.is_open(Cell { row: before.row, ..cell })
                    & self.is_open(Cell { col: before.col, ..cell })
            };
            self.is_open(cell) && (!passes_corner || is_clear())
        })
    }

    /// Whether every point of the line between two centres is at least `radius` from the square of every closed cell.
    pub fn keeps_away(&self, from: Cell, to: Cell, radius: f64) -> bool {
        let point = |cell: Cell| [cell.row as f64, cell.col as f64];
        let (a, b) = (point(from.min(to)), point(from.max(to)));
        // No square is that near unless its centre is this near in both rows and columns.
        let reach = radius + 0.5;
        let near = |low: f64, high: f64, len: usize| {
            (low - reach) as usize..len.min(((high + reach) as usize).saturating_add(1))
        };
        near(a[0], b[0], self.shape().rows).all(|row| {
            let col_at = |row: f64, otherwise: f64| {
                if a[0] == b[0] {
                    otherwise
                } else {
                    a[1] + (b[1] - a[1]) * ((row - a[0]) / (b[0] - a[0])).clamp(0.0, 1.0)
                }
            };
            let ends = [col_at(row as f64 - reach, a[1]), col_at(row as f64 + reach, b[1])];
            let mut cols = near(ends[0].min(ends[1]), ends[0].max(ends[1]), self.shape().cols);
            cols.all(|col| {
                self.is_open(Cell { row, col })
                    || squared_gap(a, b, point(Cell { row, col })) >= radius * radius
            })
        })
    }
}

/// The square of the distance from the line `a` to `b` to the cell with this centre, which it does not cross. The
/// nearest two points then include an end of the line or a corner of the cell.
fn squared_gap(a: [f64; 2], b: [f64; 2], centre: [f64; 2]) -> f64 {
    let along = [b[0] - a[0], b[1] - a[1]];
    let squared = |[rows, cols]: [f64; 2]| rows * rows + cols * cols;
    let from_end =
        |end: [f64; 2]| squared([0, 1].map(|axis| ((end[axis] - centre[axis]).abs() - 0.5).max(0.0)));
    let from_corner = |corner: [f64; 2]| {
        let offset = [0, 1].map(|axis| centre[axis] + corner[axis] - a[axis]);
        let ahead = offset[0] * along[0] + offset[1] * along[1];
        let aside = offset[0] * along[1] - offset[1] * along[0];
        if ahead > 0.0 && ahead < squared(along) { aside * aside / squared(along) } else { f64::INFINITY }
    };
    let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]];
    corners.map(from_corner).into_iter().fold(from_end(a).min(from_end(b)), f64::min)
}

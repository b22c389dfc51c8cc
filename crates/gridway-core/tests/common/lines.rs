//! Plain geometry of the lines between centres.

use gridway_core::Cell;

/// The shares of the line from `a` to `b` at which it enters and leaves a cell's square. They are equal where it
/// only touches a corner.
pub fn clip(a: Cell, b: Cell, cell: Cell) -> Option<(f64, f64)> {
    let mut span = (0.0f64, 1.0f64);
    for (from, to, centre) in [(a.row, b.row, cell.row), (a.col, b.col, cell.col)] {
        let at = |edge: f64| (centre as f64 + edge - from as f64) / (to as f64 - from as f64);
        span = (span.0.max(at(-0.5).min(at(0.5))), span.1.min(at(-0.5).max(at(0.5))));
    }
    (span.0 <= span.1).then_some(span)
}

/// The cells of the rectangle that two cells span.
pub fn between(a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
    let cols = a.col.min(b.col)..=a.col.max(b.col);
    (a.row.min(b.row)..=a.row.max(b.row)).flat_map(move |row| cols.clone().map(move |col| Cell { row, col }))
}

pub fn is_visible(a: Cell, b: Cell, squeeze: bool, is_open: impl Fn(Cell) -> bool) -> bool {
    between(a, b).all(|cell| is_open(cell) || clip(a, b, cell).is_none_or(|(from, to)| squeeze && from == to))
}

/// The distance from a line to a cell's square. Along the line it falls and then rises, so thirds can be cut off.
pub fn gap(a: Cell, b: Cell, cell: Cell) -> f64 {
    let at = |share: f64| {
        let side = |from: usize, to: usize, centre: usize| {
            ((from as f64 + share * (to as f64 - from as f64) - centre as f64).abs() - 0.5).max(0.0)
        };
        side(a.row, b.row, cell.row).hypot(side(a.col, b.col, cell.col))
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..70 {
        let third = (high - low) / 3.0;
        if at(low + third) < at(high - third) { high -= third } else { low += third }
    }
    at(low)
}

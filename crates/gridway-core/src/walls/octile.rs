//! Lengths of paths as whole numbers, which add and compare exactly.

use std::f64::consts::SQRT_2;

use super::Moves;
use crate::Cell;

/// The length of a straight move.
pub(crate) const STRAIGHT: u64 = 543_339_720;
/// The length of a diagonal move. No fraction with a smaller denominator is nearer to √2 than this over
/// [`STRAIGHT`], so two paths of fewer moves than that compare as their true lengths do.
pub(crate) const DIAGONAL: u64 = 768_398_401;

/// The length of the shortest path across some rows and columns, if nothing is in its way.
#[inline(always)]
pub(crate) fn across(rows: usize, cols: usize, moves: Moves) -> u64 {
    let saved = if moves == Moves::Straight { 0 } else { 2 * STRAIGHT - DIAGONAL };
    (rows + cols) as u64 * STRAIGHT - rows.min(cols) as u64 * saved
}

/// The same, between two cells.
#[inline(always)]
pub(crate) fn between(a: Cell, b: Cell, moves: Moves) -> u64 {
    across(a.row.abs_diff(b.row), a.col.abs_diff(b.col), moves)
}

/// The length of a path of neighbouring cells: 1 for a straight move and √2 for a diagonal one.
pub fn length_of(cells: &[Cell]) -> f64 {
    let diagonals =
        cells.windows(2).filter(|pair| (pair[0].row != pair[1].row) & (pair[0].col != pair[1].col)).count();
    (cells.len().saturating_sub(1 + diagonals)) as f64 + diagonals as f64 * SQRT_2
}

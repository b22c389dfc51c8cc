//! Decides whether an array is worth the full check for Whitebox codes read as ESRI's.
//!
//! That check costs as much as a result does, and nearly every array passes it.

use gridway_core::arrows::{ArrowGrid, STOP};
use gridway_core::window::Source;
use gridway_core::{Grid, Machine, Rect, Result};

/// A grid with no more cells than this always gets the full check.
const SMALL: usize = 1 << 20;
const SAMPLES_ACROSS: usize = 6;
const SAMPLE_SIDE: usize = 64;

/// Whether no sample holds a loop as Whitebox's codes, and either one does as ESRI's or they hold too few
/// arrows to tell.
pub fn is_suspect(grid: &ArrowGrid, machine: Machine) -> Result<bool> {
    let shape = grid.shape();
    if shape.cells() <= SMALL {
        return Ok(true);
    }
    let (rows, cols) = (shape.rows.min(SAMPLE_SIDE), shape.cols.min(SAMPLE_SIDE));
    let has_loop = |codes| -> Result<bool> {
        Ok(ArrowGrid::from_codes(Grid::from_vec(rows, cols, codes)?)?.summary(machine)?.loops > 0)
    };
    let places = |room: usize| (1..=SAMPLES_ACROSS).map(move |at| room * at / (SAMPLES_ACROSS + 1));
    let (mut suspect, mut arrows) = (false, 0);
    for (top, left) in
        places(shape.rows - rows).flat_map(|top| places(shape.cols - cols).map(move |left| (top, left)))
    {
        let mut codes = vec![0; rows * cols];
        grid.read(Rect { top, left, rows, cols }, &mut codes)?;
        // Whitebox means by each value the arrow that is an eighth of a turn anticlockwise.
        if has_loop(codes.iter().map(|&code| if code < STOP { (code + 7) % 8 } else { code }).collect())? {
            return Ok(false);
        }
        arrows += codes.iter().filter(|&&code| code < STOP).count();
        suspect = suspect || has_loop(codes)?;
    }
    Ok(suspect || 2 * arrows < SAMPLES_ACROSS.pow(2) * rows * cols)
}

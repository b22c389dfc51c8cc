//! Writes lists of cells and of loops.

use std::borrow::Cow;

use gridway_core::{Cell, Result, Transform};

use super::output::Output;
use crate::save::Finished;

/// Writes a route or a trace.
pub fn write_cells(output: &Output, cells: &[Cell]) -> Result<Finished> {
    let write = output.list_method()?.cells;
    output.destination.write_with(|out| write(out, cells))
}

/// Writes a route. On a placed grid, a format with named columns also gets the centre of each cell.
pub fn write_route(output: &Output, cells: &[Cell], transform: Option<Transform>) -> Result<Finished> {
    match output.list_method()?.placed_cells.zip(transform) {
        Some((write, transform)) => output.destination.write_with(|out| write(out, cells, transform)),
        None => write_cells(output, cells),
    }
}

/// Writes loops, each given as its cells and the size of its basin.
pub fn write_loops<'a>(
    output: &Output,
    loops: impl IntoIterator<Item = (Cow<'a, [Cell]>, u64)>,
) -> Result<Finished> {
    let write = output.list_method()?.loops;
    output.destination.write_with(|out| write(out, &mut loops.into_iter()))
}

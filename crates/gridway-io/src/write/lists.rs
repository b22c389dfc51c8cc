//! Writes lists of cells and of loops, as JSON, CSV or text.

use std::io::{self, Write};

use gridway_core::{Cell, Result};

use super::output::Output;
use super::staged::Finished;

/// Writes a cell between other text.
fn write_cell(out: &mut dyn Write, cell: Cell, [before, between, after]: [&str; 3]) -> io::Result<()> {
    let (mut row, mut col) = (itoa::Buffer::new(), itoa::Buffer::new());
    let parts = [before, row.format(cell.row), between, col.format(cell.col), after];
    parts.iter().try_for_each(|part| out.write_all(part.as_bytes()))
}

fn write_json_cells(out: &mut dyn Write, cells: &[Cell]) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, &cell) in cells.iter().enumerate() {
        write_cell(out, cell, [if index == 0 { "[" } else { ", [" }, ", ", "]"])?;
    }
    out.write_all(b"]")
}

/// Writes a route or a trace: `[[row, col], ...]`, CSV under `row,col`, or a line `row,col` for each cell.
pub fn write_cells(output: &Output, cells: &[Cell]) -> Result<Finished> {
    output.write_with(|out| {
        match output.extension() {
            "json" => return write_json_cells(out, cells).and_then(|()| writeln!(out)),
            "csv" => writeln!(out, "row,col")?,
            _ => {}
        }
        cells.iter().try_for_each(|&cell| write_cell(out, cell, ["", ",", "\n"]))
    })
}

/// Writes loops, each given as its cells and the size of its basin.
///
/// JSON is `[{"cells": [[row, col], ...], "basin_cells": n}, ...]`. CSV has a line for each cell, under
/// `loop,row,col,basin_cells`, with loops counted from 1. Text has a line for each loop.
pub fn write_loops<'a>(
    output: &Output,
    loops: impl IntoIterator<Item = (&'a [Cell], u64)>,
) -> Result<Finished> {
    let mut loops = (1u64..).zip(loops);
    output.write_with(|out| match output.extension() {
        "json" => {
            out.write_all(b"[")?;
            for (number, (cells, basin_cells)) in loops {
                write!(out, "{}{{\"cells\": ", if number == 1 { "" } else { ",\n " })?;
                write_json_cells(out, cells)?;
                write!(out, ", \"basin_cells\": {basin_cells}}}")?;
            }
            writeln!(out, "]")
        }
        "csv" => {
            writeln!(out, "loop,row,col,basin_cells")?;
            loops.try_for_each(|(number, (cells, basin_cells))| {
                let (before, after) = (format!("{number},"), format!(",{basin_cells}\n"));
                cells.iter().try_for_each(|&cell| write_cell(out, cell, [&before, ",", &after]))
            })
        }
        _ => loops.try_for_each(|(_, (cells, basin_cells))| {
            cells.iter().try_for_each(|&cell| write_cell(out, cell, ["", ",", " "]))?;
            writeln!(out, "(basin of {basin_cells})")
        }),
    })
}

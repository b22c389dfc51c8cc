//! Writes plain text: a line for each row, cell or loop. The module `text` reads it.

use std::io::{self, Write};

use gridway_core::numbers::Values;
use gridway_core::{Cell, Result, Shape};

use super::writer::{GridHeader, GridMethod, ListMethod, Loops, Writer};
use crate::alphabet::Style;
use crate::save::{Destination, Finished, Stream};
use crate::store::PIECE;

pub(super) const WRITER: Writer = Writer {
    extensions: &["txt"],
    grid: Some(GridMethod::Gathered {
        check: |_| Ok(()),
        write: |destination, header, values| write_table(destination, header, values, b' '),
    }),
    symbols: Some(Style::clone),
    lists: Some(ListMethod { cells: write_cells, placed_cells: None, loops: write_loops }),
    ..Writer::NONE
};

/// Appends each value and a separator. Floats get the fewest digits that read back exactly.
fn append(values: Values<'_>, separator: u8, text: &mut Vec<u8>) {
    macro_rules! append {
        (integers $($integer:ident)*; floats $($float:ident)*) => {
            match values {
                $(Values::$integer(values) => for &value in values {
                    text.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
                    text.push(separator);
                },)*
                $(Values::$float(values) => for value in values {
                    // Writing to memory cannot fail.
                    let _ = if value.is_nan() { write!(text, "nan") } else { write!(text, "{value:?}") };
                    text.push(separator);
                },)*
            }
        };
    }
    append!(integers U8 I8 U16 I16 U32 I32 U64 I64; floats F32 F64);
}

/// One value as text.
pub(crate) fn number_text(value: Values<'_>) -> String {
    let mut text = Vec::new();
    append(value, b' ', &mut text);
    String::from_utf8_lossy(&text).trim_end().to_owned()
}

pub(super) fn write_rows(
    out: &mut Stream<'_>,
    cols: usize,
    values: Values<'_>,
    separator: u8,
) -> io::Result<()> {
    let shape = Shape { rows: values.bytes().len() / values.number_type().size() / cols, cols };
    let mut text = Vec::new();
    for piece in shape.rect().split(Shape { rows: 1, cols: PIECE }) {
        text.clear();
        append(values.slice(shape.rect().index(piece.top, piece.left), piece.cols), separator, &mut text);
        if piece.right() == cols {
            text.pop();
            text.push(b'\n');
        }
        out.write_all(&text)?;
    }
    Ok(())
}

/// Writes a line for each row. With `reads_back`, a first row that would pass for a size line,
/// with the rest as its grid or with no rest, gets decimal points.
pub(super) fn write_table(
    destination: &Destination,
    header: &GridHeader,
    values: Values<'_>,
    separator: u8,
) -> Result<Finished> {
    let GridHeader { shape, reads_back, .. } = *header;
    let rest = (shape.rows - 1) as f64;
    destination.write_with(|out| {
        if reads_back
            && shape.cols == 2
            && !matches!(values, Values::F32(_) | Values::F64(_))
            && (shape.rows == 1 || [[2.0, rest], [rest, 2.0]].contains(&[values.get(0), values.get(1)]))
        {
            write_rows(out, 2, Values::F64(&[values.get(0), values.get(1)]), separator)?;
            return write_rows(out, 2, values.slice(2, shape.cells() - 2), separator);
        }
        write_rows(out, shape.cols, values, separator)
    })
}

/// Writes `row,col` and then `end`.
fn write_cell(out: &mut Stream<'_>, cell: Cell, end: u8) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    out.write_all(digits.format(cell.row).as_bytes())?;
    out.write_all(b",")?;
    out.write_all(digits.format(cell.col).as_bytes())?;
    out.write_all(&[end])
}

pub(super) fn write_cells(out: &mut Stream<'_>, cells: &[Cell]) -> io::Result<()> {
    cells.iter().try_for_each(|&cell| write_cell(out, cell, b'\n'))
}

fn write_loops(out: &mut Stream<'_>, loops: Loops<'_, '_>) -> io::Result<()> {
    for (cells, basin_cells) in loops {
        cells.iter().try_for_each(|&cell| write_cell(out, cell, b' '))?;
        writeln!(out, "(basin of {basin_cells})")?;
    }
    Ok(())
}

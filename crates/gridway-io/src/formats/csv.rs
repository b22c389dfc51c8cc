//! Writes CSV. The module `text` reads it.
//!
//! Grids and lists of cells are plain text with commas, and share its code. The `csv` crate took 2.5 times as
//! long for a grid (87 against 35 ms for 4 million cells), and at least a quarter longer for a list.

use std::io::{self, Write};

use csv::{ByteRecord, ErrorKind, QuoteStyle, WriterBuilder};
use gridway_core::{Cell, Transform};

use super::plain;
use super::writer::{GridMethod, ListMethod, Loops, Writer};
use crate::alphabet::Style;
use crate::save::Stream;
#[cfg(feature = "vectors")]
use {
    crate::features::{Features, Field},
    crate::place::Place,
    crate::save::{Destination, Finished},
};

pub(super) const WRITER: Writer = Writer {
    extensions: &["csv"],
    grid: Some(GridMethod::Gathered {
        check: |_| Ok(()),
        write: |destination, header, values| plain::write_table(destination, header, values, b','),
    }),
    declares_nodata: false,
    holds_place: false,
    symbols: Some(restyle),
    lists: Some(ListMethod {
        cells: write_cells,
        placed_cells: Some(write_placed_cells),
        loops: write_loops,
    }),
    #[cfg(feature = "vectors")]
    features: Some(super::writer::FeatureMethod { check: |_| Ok(()), write: write_fields }),
};

fn restyle(style: &Style) -> Style {
    match style.separator {
        Some(b',' | b';') => style.clone(),
        _ => Style { separator: Some(b','), size_line: None, ..style.clone() },
    }
}

fn write_cells(out: &mut Stream<'_>, cells: &[Cell]) -> io::Result<()> {
    writeln!(out, "row,col")?;
    plain::write_cells(out, cells)
}

fn write_placed_cells(out: &mut Stream<'_>, cells: &[Cell], transform: Transform) -> io::Result<()> {
    let [a, b, left, d, e, top] = transform.numbers();
    let side = libm::hypot(a, d).min(libm::hypot(b, e));
    writeln!(out, "row,col,x,y")?;
    cells.iter().try_for_each(|&cell| {
        let (x, y) = transform.xy(cell);
        writeln!(out, "{},{},{},{}", cell.row, cell.col, rounded(x, left, side), rounded(y, top, side))
    })
}

/// A coordinate without the noise of the sum that gave it. It keeps 14 digits of the larger of itself and its
/// origin, and none past the tenth of a cell's side.
fn rounded(value: f64, origin: f64, side: f64) -> f64 {
    let exponent = |size: f64| libm::floor(libm::log10(size));
    let decimals = (13.0 - exponent(value.abs().max(origin.abs()))).min(9.0 - exponent(side)) as usize;
    // Adding 0 takes the sign from -0.
    format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0
}

/// A line for each cell. Loops are counted from 1.
fn write_loops(out: &mut Stream<'_>, loops: Loops<'_, '_>) -> io::Result<()> {
    let mut table = WriterBuilder::new().quote_style(QuoteStyle::Never).from_writer(out);
    let mut record = ByteRecord::from(vec!["loop", "row", "col", "basin_cells"]);
    table.write_byte_record(&record).map_err(cause)?;
    for (number, (cells, basin_cells)) in (1..).zip(loops) {
        for cell in &*cells {
            record.clear();
            for field in [number, cell.row as u64, cell.col as u64, basin_cells] {
                record.push_field(itoa::Buffer::new().format(field).as_bytes());
            }
            table.write_byte_record(&record).map_err(cause)?;
        }
    }
    table.flush()
}

/// The fields of features, without their shapes.
#[cfg(feature = "vectors")]
fn write_fields(
    destination: &Destination,
    features: &dyn Features,
    _: &Place,
) -> gridway_core::Result<Finished> {
    let text = |field| match field {
        Field::Missing => String::new(),
        // A spreadsheet would run such a text as a formula. After an apostrophe it shows it.
        Field::Text(text)
            if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<i64>().is_err() =>
        {
            format!("'{text}")
        }
        Field::Text(text) => text.to_owned(),
        other => other.to_json().to_string(),
    };
    destination.write_with(|out| {
        let mut table = WriterBuilder::new().from_writer(out);
        table.write_record(features.columns().iter().map(|column| column.0)).map_err(cause)?;
        for nth in 0..features.count() {
            table.write_record(features.fields(nth).into_iter().map(text)).map_err(cause)?;
        }
        table.flush()
    })
}

/// The crate's own conversion would hide a closed pipe, or that the call was cancelled.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

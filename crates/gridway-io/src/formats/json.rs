//! Writes lists as JSON. A grid in JSON is one of the forms that the module `text` reads.

use std::borrow::Cow;
use std::io::{self, Write};

use gridway_core::Cell;
use serde::{Serialize, Serializer as _};
use serde_json::Serializer;

use super::writer::{ListMethod, Loops, Writer};
use crate::save::Stream;

pub(super) const WRITER: Writer = Writer {
    extensions: &["json"],
    lists: Some(ListMethod { cells: write_cells, placed_cells: None, loops: write_loops }),
    ..Writer::NONE
};

/// `[[row, col], ...]`
struct Pairs<'a>(Cow<'a, [Cell]>);

impl Serialize for Pairs<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| [cell.row, cell.col]))
    }
}

#[derive(Serialize)]
struct Loop<'a> {
    cells: Pairs<'a>,
    basin_cells: u64,
}

fn write_cells(out: &mut Stream<'_>, cells: &[Cell]) -> io::Result<()> {
    Pairs(cells.into()).serialize(&mut Serializer::with_formatter(&mut *out, Spacing::default()))?;
    writeln!(out)
}

fn write_loops(out: &mut Stream<'_>, loops: Loops<'_, '_>) -> io::Result<()> {
    let loops = loops.map(|(cells, basin_cells)| Loop { cells: Pairs(cells), basin_cells });
    Serializer::with_formatter(&mut *out, Spacing::default()).collect_seq(loops)?;
    writeln!(out)
}

/// A space after each comma and colon, and a line for each object.
#[derive(Default)]
struct Spacing {
    follows_object: bool,
}

impl serde_json::ser::Formatter for Spacing {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        match (is_first, std::mem::take(&mut self.follows_object)) {
            (true, _) => Ok(()),
            (false, true) => out.write_all(b",\n "),
            (false, false) => out.write_all(b", "),
        }
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        if is_first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.follows_object = true;
        out.write_all(b"}")
    }
}

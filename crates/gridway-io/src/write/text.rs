//! Writes grids of numbers as text, CSV and ESRI ASCII.

use std::io::{self, Write};

use gridway_core::numbers::Values;
use gridway_core::{Message, Result, Shape};

use super::output::{Output, OutputKind, Target};
use super::staged::Finished;
use crate::Place;
use crate::place::Corner;
use crate::store::PIECE;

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
pub(super) fn number(value: Values<'_>) -> String {
    let mut text = Vec::new();
    append(value, b' ', &mut text);
    String::from_utf8_lossy(&text).trim_end().to_owned()
}

fn write_rows(out: &mut dyn Write, cols: usize, values: Values<'_>, separator: u8) -> io::Result<()> {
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
    output: &Output,
    shape: Shape,
    values: Values<'_>,
    reads_back: bool,
) -> Result<Finished> {
    let separator = if output.extension() == "csv" { b',' } else { b' ' };
    let rest = (shape.rows - 1) as f64;
    output.write_with(|out| {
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

pub(super) fn write_esri_ascii(
    output: &Output,
    shape: Shape,
    values: Values<'_>,
    nodata: Option<&str>,
    place: &Place,
) -> Result<Finished> {
    let corner = place.to_corner(shape.rows);
    let Corner { left, bottom, width, height } =
        corner.unwrap_or(Corner { left: 0.0, bottom: 0.0, width: 1.0, height: 1.0 });
    let mut finished = output.write_with(|out| {
        writeln!(out, "ncols {}\nnrows {}\nxllcorner {left}\nyllcorner {bottom}", shape.cols, shape.rows)?;
        // ArcGIS reads square cells only, so sides that differ by a rounding error count as equal.
        if (width / height - 1.0).abs() < 1e-12 {
            writeln!(out, "cellsize {width}")?;
        } else {
            writeln!(out, "dx {width}\ndy {height}")?;
        }
        nodata.map_or(Ok(()), |nodata| writeln!(out, "NODATA_value {nodata}"))?;
        write_rows(out, shape.cols, values, b' ')
    })?;
    if matches!(output.target, Target::File(_)) {
        write_prj(output, place, &mut finished)?;
    }
    Ok(finished)
}

fn write_prj(grid: &Output, place: &Place, finished: &mut Finished) -> Result<()> {
    let path = grid.path.with_extension("prj");
    let wkt = place.to_prj();
    finished.notes.extend((wkt.is_none() && place.has_system()).then(|| lost_system(grid)));
    let earlier =
        path.is_file().then(|| std::fs::read_to_string(&path).unwrap_or_default().trim().to_owned());
    if earlier == wkt {
        return Ok(());
    }
    // With no earlier grid of this name, the file belongs to something else, such as a shapefile.
    if let Some(wkt) = wkt.filter(|_| earlier.is_none() || grid.path.exists()) {
        finished.attach(Output::check(path, OutputKind::Other(&["prj"]))?.write_bytes(wkt.as_bytes())?);
    } else {
        finished.notes.push(
            format!("{} was there already and is left as it was; it may not fit {grid}", path.display())
                .into(),
        );
    }
    Ok(())
}

pub(super) fn lost_system(output: &Output) -> Message {
    let fix = "to keep it, write the result in the format of the input";
    format!("{output} is placed, but the coordinate system could not be translated; {fix}").into()
}

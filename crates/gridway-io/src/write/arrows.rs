//! Writes arrow grids: in an encoding, or as the input had them with some arrows turned.

use std::io::Write;

use gridway_core::arrows::{ARROWS, Arrow, Encoding, encode, encodes_in_bytes};
use gridway_core::numbers::{NumberType, Raster, Values};
use gridway_core::window::{Source, read_range};
use gridway_core::{Cell, Error, Machine, Message, Rect, Result, Shape, memory, progress};

use super::grid::AnyGridWriter;
use super::output::Output;
use crate::alphabet::Style;
use crate::formats::{GridHeader, number_text};
use crate::place::Place;
use crate::read::{ArrowFile, StoredAs};
use crate::save::Finished;
use crate::store::{PIECE, aligned, convert, holds};

/// Fills a window with the bytes of its numbers.
type Fill<'a> = dyn Fn(Rect, &mut [u8]) -> Result<()> + Sync + 'a;

/// What a grid of codes is written as.
struct Codes<'a> {
    shape: Shape,
    grain: Shape,
    number_type: NumberType,
    nodata: Option<f64>,
    place: &'a Place,
}

impl Codes<'_> {
    fn write(&self, output: &Output, fill: &Fill<'_>, machine: Machine) -> Result<Finished> {
        let Self { shape, number_type, .. } = *self;
        let nodata = self.nodata.map(|nodata| match nodata as i64 {
            whole if whole as f64 == nodata && whole != i64::MAX => whole.to_string(),
            _ if number_type == NumberType::U64 => (nodata as u64).to_string(),
            _ => number_text(Values::F64(&[nodata])),
        });
        let header = GridHeader { shape, number_type, nodata, place: self.place.clone(), reads_back: true };
        let writer = AnyGridWriter::new(output, header)?;
        let cols = shape.cols.min(self.grain.cols.next_multiple_of(256).max(4096));
        let window = Shape { rows: self.grain.rows.next_multiple_of(256) * (256 / cols).max(1), cols };
        progress::begin("writing", shape.cells())?;
        machine.each_with(shape.rect().split(window), Vec::new, |buffer, area| {
            let bytes = aligned(buffer, area.cells() * number_type.size())?;
            fill(area, bytes)?;
            progress::advance(area.cells())?;
            writer.write(area, number_type.view(bytes))
        })?;
        writer.finish()
    }
}

/// Writes a source of `Arrow` codes as the numbers of an encoding, with its code for void as nodata.
pub fn write_arrows(
    output: &Output,
    arrows: &dyn Source<u8>,
    encoding: Encoding,
    place: &Place,
    machine: Machine,
) -> Result<Finished> {
    let number_type = if encodes_in_bytes(encoding) { NumberType::U8 } else { NumberType::I16 };
    let values = ARROWS.map(|arrow| encode(encoding, arrow).ok());
    let nodata = values[Arrow::Void as usize].map(f64::from);
    let fill = |area: Rect, out: &mut [u8]| {
        let mut codes = memory::zeroed(area.cells())?;
        arrows.read(area, &mut codes)?;
        let value = |code: u8| {
            values[usize::from(code)].map_or_else(|| encode(encoding, ARROWS[usize::from(code)]), Ok)
        };
        if number_type == NumberType::U8 {
            out.iter_mut().zip(codes).try_for_each(|(to, code)| value(code).map(|value| *to = value as u8))
        } else {
            let mut pairs = out.as_chunks_mut().0.iter_mut().zip(codes);
            pairs.try_for_each(|(to, code)| value(code).map(|value| *to = (value as i16).to_ne_bytes()))
        }
    };
    Codes { shape: arrows.shape(), grain: arrows.grain(), number_type, nodata, place }
        .write(output, &fill, machine)
}

/// Writes the input again with some cells turned. Its other values, their type, its nodata, its
/// symbols and its place stay as they were, as far as the output's format can hold them.
pub fn write_repaired(
    output: &Output,
    input: &ArrowFile,
    turns: &[(Cell, Arrow)],
    machine: Machine,
) -> Result<Finished> {
    let mut sorted;
    let mut turns = turns;
    if !turns.is_sorted_by_key(|turn| turn.0) {
        sorted = memory::with_capacity(turns.len())?;
        sorted.extend_from_slice(turns);
        sorted.sort_by_key(|turn| turn.0);
        turns = &sorted;
    }
    let turned = Turned { input, turns };
    match (&input.stored_as, output.writer().symbols) {
        (StoredAs::Numbers(raster), _) => write_numbers(output, &**raster, &turned, machine),
        (StoredAs::Symbols(style), Some(restyle)) => write_symbols(output, &restyle(style), &turned),
        (StoredAs::Symbols(_), None) => write_arrows(output, &turned, Encoding::Esri, &input.place, machine),
    }
}

/// The input with some cells, which are in row order, turned.
struct Turned<'a> {
    input: &'a ArrowFile,
    turns: &'a [(Cell, Arrow)],
}

impl Turned<'_> {
    /// The turns within an area, each with its index there.
    fn within(&self, area: Rect) -> impl Iterator<Item = (usize, Arrow)> {
        let first_from = move |row, col| self.turns.partition_point(|turn| turn.0 < Cell { row, col });
        let turns = &self.turns[first_from(area.top, area.left)..first_from(area.bottom() - 1, area.right())];
        turns
            .iter()
            .filter(move |turn| area.contains(turn.0))
            .map(move |(cell, arrow)| (area.index(cell.row, cell.col), *arrow))
    }
}

impl Source<u8> for Turned<'_> {
    fn shape(&self) -> Shape {
        self.input.shape()
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        self.input.read(area, out)?;
        self.within(area).for_each(|(index, arrow)| out[index] = arrow as u8);
        Ok(())
    }
}

fn write_numbers(
    output: &Output,
    raster: &dyn Raster,
    turned: &Turned<'_>,
    machine: Machine,
) -> Result<Finished> {
    let options = turned.input.options;
    let encoding = options.encoding.unwrap_or_default();
    let nodata = options.nodata.or(raster.nodata());
    let mut number_type = raster.number_type();
    let mut notes = Vec::new();
    let mut values = [0.0; ARROWS.len()];
    for arrow in ARROWS.into_iter().filter(|&arrow| turned.turns.iter().any(|turn| turn.1 == arrow)) {
        let value = f64::from(encode(encoding, arrow)?);
        values[arrow as usize] = value;
        if nodata == Some(value) {
            return Err(Error::argument(format!(
                "an arrow must be turned to {value}, but that is the nodata value"
            ))
            .in_file(output));
        } else if !holds(number_type, value) {
            number_type = NumberType::I16;
            notes.push(
                format!(
                    "{output} holds 16-bit integers, since the code {value} does not fit in the input's type"
                )
                .into(),
            );
        }
    }
    let size = number_type.size();
    let fill = |area: Rect, out: &mut [u8]| {
        raster.scan(area, &mut |piece, found| {
            let Some(part) = piece.intersect(area) else { return Ok(()) };
            for row in part.top..part.bottom() {
                let to = &mut out[area.index(row, part.left) * size..][..part.cols * size];
                convert(found.slice(piece.index(row, part.left), part.cols), number_type, to);
            }
            Ok(())
        })?;
        for (index, arrow) in turned.within(area) {
            convert(Values::F64(&[values[arrow as usize]]), number_type, &mut out[index * size..][..size]);
        }
        Ok(())
    };
    // A value that the type cannot hold marks no cell, and other readers refuse it.
    let nodata = nodata.filter(|&nodata| holds(number_type, number_type.round(nodata)));
    let codes = Codes {
        shape: raster.shape(),
        grain: raster.grain(),
        number_type,
        nodata,
        place: &turned.input.place,
    };
    let mut finished = codes.write(output, &fill, machine)?;
    if let Some(nodata) = raster.nodata().filter(|it| nodata == Some(*it) && !output.writer().declares_nodata)
    {
        notes.push(
            Message::new(format!("{output} cannot declare a nodata value; read it with "))
                .setting("nodata", raster.number_type().show(nodata)),
        );
    }
    finished.notes.extend(notes);
    Ok(finished)
}

fn write_symbols(output: &Output, style: &Style, turned: &Turned<'_>) -> Result<Finished> {
    let shape = turned.shape();
    let symbols = ARROWS.map(|arrow| style.symbol(arrow));
    let ending = if style.crlf { "\r\n" } else { "\n" };
    output.destination.write_with(|out| {
        style.size_line.map_or(Ok(()), |[first, second]| write!(out, "{first} {second}{ending}"))?;
        let mut codes = Vec::new();
        let mut text = Vec::new();
        let mut col = 0;
        for first in (0..shape.cells()).step_by(PIECE) {
            codes.resize(PIECE.min(shape.cells() - first), 0);
            read_range(turned, first, &mut codes).map_err(std::io::Error::other)?;
            text.clear();
            for &code in &codes {
                text.extend(symbols[usize::from(code)].bytes());
                col = if col + 1 == shape.cols { 0 } else { col + 1 };
                if col == 0 { text.extend(ending.bytes()) } else { text.extend(style.separator) }
            }
            out.write_all(&text)?;
        }
        Ok(())
    })
}

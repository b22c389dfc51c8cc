//! PNG, a row at a time.

use std::io::BufReader;

use gridway_core::window::View;
use gridway_core::{Error, Message, Note, Result, Shape, memory, progress};
use png::{ColorType, Decoder, DecodingError, Info, Limits, Transformations};

use super::greys::{Greys, Shades, Unpacker, scale};
use super::reader::{Holds, ReadMethod, Reader};
use crate::opened::{DEFLATE_RATIO, Opened};
use crate::reading::Reading;
use crate::store::{PIECE, read_failed};
use crate::wall_codes::{WallCodes, WallCodesBuilder};
use crate::watched::Watched;

pub(super) const READER: Reader = Reader {
    begins: |sample| sample.starts_with(b"\x89PNG"),
    holds: Holds::Greys,
    method: ReadMethod::Image(read),
};

/// The first row and column of each pass of an interlaced image, and its steps down and across.
const PASSES: [[usize; 4]; 7] =
    [[0, 0, 8, 8], [0, 4, 8, 8], [4, 0, 8, 4], [0, 2, 4, 4], [2, 0, 4, 2], [0, 1, 2, 2], [1, 0, 2, 1]];

fn damaged(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) => read_failed(error),
        DecodingError::LimitsExceeded => Error::input("a row or a chunk of the PNG is too large to decode"),
        error => Error::input(format!("the PNG is corrupt or cut short: {error}")),
    }
}

/// For a palette or a grey of up to 8 bits, where a table does the work of expanding the pixels.
fn unpacker(info: &Info<'_>, greys: Greys<'_>, shades: &Shades) -> Option<Unpacker> {
    let bits = info.bit_depth as usize;
    let clear = info.trns.as_deref().unwrap_or_default();
    match info.color_type {
        ColorType::Indexed => Some(Unpacker::new(bits, |index| {
            let &[red, green, blue] = info.palette.as_deref()?.as_chunks().0.get(usize::from(index))?;
            Some(shades.code(&[red, green, blue, *clear.get(usize::from(index)).unwrap_or(&255)]))
        })),
        ColorType::Grayscale => Some(Unpacker::new(bits, |sample| {
            let grey = scale(sample.into(), (1 << bits) - 1);
            let is_clear = clear.last() == Some(&sample) && !greys.names(grey);
            Some(shades.code(&[grey, if is_clear { 0 } else { 255 }]))
        })),
        _ => None,
    }
}

/// GDAL saves a nodata as the one grey that is transparent.
fn clear_grey_note(info: &Info<'_>, greys: Greys<'_>, shades: &Shades) -> Option<Note> {
    let is_meant =
        info.color_type == ColorType::Grayscale && info.bit_depth as u8 == 8 && greys.occupancy.is_none();
    let &grey = info.trns.as_deref()?.last().filter(|&&grey| is_meant && !greys.names(grey))?;
    let cause =
        format!("grey {grey} is transparent in this PNG, and was read as white; if it is no data, use ");
    (shades.code(&[grey]) != shades.code(&[grey, 0]))
        .then(|| Note::new(Message::new(cause).setting("solid", grey)))
}

fn read(opened: Opened, greys: Greys<'_>, reading: &mut Reading<'_>) -> Result<WallCodes> {
    let shades = &greys.shades(false, reading)?;
    let bytes = opened.into_bytes(None, reading)?;
    let stream = BufReader::with_capacity(PIECE, Watched(bytes.reader(0)));
    let mut decoder = Decoder::new_with_limits(stream, Limits { bytes: 128 << 20 });
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let info = decoder.read_header_info().map_err(damaged)?;
    let shape = reading.declared(info.height.into(), info.width.into())?;
    if shape.cells() as u128 * info.bits_per_pixel() as u128 / 8
        > u128::from(bytes.len()) * u128::from(DEFLATE_RATIO)
    {
        let len = bytes.len();
        return Err(Error::input(format!(
            "the header declares {shape}, more than a PNG of {len} bytes can hold: it is cut short"
        )));
    }
    let is_packed = info.color_type.samples() == 1 && info.bit_depth as u8 <= 8;
    if !is_packed {
        decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let unpacker = is_packed.then(|| unpacker(reader.info(), greys, shades)).flatten();
    reading.notes.extend(clear_grey_note(reader.info(), greys, shades));
    let parts = reader.output_color_type().0.samples();
    let is_interlaced = reader.info().interlaced;

    let mut next_row = |len: usize, codes: &mut Vec<u8>| {
        let row = reader.next_row().map_err(damaged)?;
        let row = row.ok_or_else(|| Error::input("the PNG lacks some of its rows"))?;
        codes.clear();
        memory::reserve(codes, len + 16)?;
        match &unpacker {
            Some(unpacker) if unpacker.unpack(row.data(), len, codes) => {}
            Some(_) => return Err(Error::input("the PNG is corrupt: a pixel is not in its palette")),
            None => codes.extend(row.data().chunks_exact(parts).map(|pixel| shades.code(pixel))),
        }
        shades.settle(codes);
        progress::advance(len)
    };
    let mut codes = Vec::new();
    let grid = if is_interlaced {
        let values = weave(shape, &mut next_row)?;
        WallCodes::from_source(&View { shape, values: &values }, greys.options, reading.machine)?
    } else {
        let mut builder = WallCodesBuilder::new(greys.options, reading.machine);
        for _ in 0..shape.rows {
            next_row(shape.cols, &mut codes)?;
            builder.push(&codes)?;
        }
        builder.finish(shape)?
    };
    // The last checksum comes after the last row.
    reader.finish().map_err(damaged)?;
    reading.notes.extend(shades.note());
    Ok(grid)
}

/// Puts the rows of the seven passes together.
fn weave(shape: Shape, next_row: &mut dyn FnMut(usize, &mut Vec<u8>) -> Result<()>) -> Result<Vec<u8>> {
    let mut values = memory::zeroed(shape.cells())?;
    let mut codes = Vec::new();
    for [top, left, down, across] in PASSES.into_iter().filter(|pass| pass[1] < shape.cols) {
        for row in values.chunks_exact_mut(shape.cols).skip(top).step_by(down) {
            next_row((shape.cols - left).div_ceil(across), &mut codes)?;
            row[left..].iter_mut().step_by(across).zip(&codes).for_each(|(to, &code)| *to = code);
        }
    }
    Ok(values)
}

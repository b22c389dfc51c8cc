//! GeoTIFF with one band.
//!
//! The container is read and written here, and the decoders come from libraries. The `tiff` crate (0.11) decodes
//! a strip whole: for 16,000 x 16,000 bytes in one strip it took 246 MB, where a whole `escape --memory 64M`
//! takes 18 MB. It also writes no tiles, which a grid that comes a window at a time needs.

mod chunks;
mod codec;
mod deflate;
mod directory;
mod numbers;
mod queue;
mod samples;
mod writer;

use gridway_core::numbers::{Masked, Raster};
use gridway_core::{Error, ErrorKind, Message, Result, Shape};

use chunks::Chunks;
use directory::Directory;
use numbers::tag;
use writer::Tiles;

use super::reader::{Holds, ReadMethod, Reader};
use super::writer::{GridMethod, Writer};
use crate::content::{Content, SideFiles};
use crate::input::Input;
use crate::opened::Opened;
use crate::place::{GeoTags, Place};
use crate::reading::{Reading, Want};
use crate::store::Bytes;

pub(super) const READER: Reader = Reader {
    begins: |sample| matches!(sample, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]),
    holds: Holds::Numbers,
    method: ReadMethod::Bytes(open),
};

pub(super) const WRITER: Writer = Writer {
    extensions: &["tif", "tiff"],
    grid: Some(GridMethod::Streamed(|header| Ok(Box::new(Tiles::new(header)?)))),
    declares_nodata: true,
    holds_place: true,
    ..Writer::NONE
};

fn open(opened: Opened, reading: &mut Reading<'_>) -> Result<Content> {
    // A stream's size is judged before the stream is gathered, if its first bytes tell it.
    let early = opened
        .stored()
        .is_none()
        .then(|| Directory::first(Bytes::Memory(opened.sample.clone().into()))?.shape(reading));
    let declared = match early {
        Some(Err(error)) if error.kind() == ErrorKind::Limit => return Err(error),
        early => early.and_then(Result::ok),
    };
    let directory = Directory::first(opened.into_bytes(declared, reading)?)?;
    let chunks = Chunks::new(&directory, reading)?;
    let tags = GeoTags {
        scale: directory.doubles(tag::SCALE)?,
        tie_points: directory.doubles(tag::TIE_POINTS)?,
        matrix: directory.doubles(tag::MATRIX)?,
        keys: directory.integers(tag::GEO_KEYS)?.into_iter().map(|key| key as u16).collect(),
        doubles: directory.doubles(tag::GEO_DOUBLES)?,
        text: directory.text(tag::GEO_TEXT)?,
    };
    note_the_unusual(&directory, &tags, reading)?;
    let place = Place::from_tags(tags);
    let content = match mask(&directory, reading)? {
        Some(mask) => {
            let mask = fitting(mask, chunks.shape())?;
            Content::numbers(Masked { raster: chunks, mask, zero_hides: true }, place)
        }
        None => Content::numbers(chunks, place),
    };
    Ok(Content { side_files: SideFiles::Override, ..content })
}

/// Says where a file is read as GDAL reads it, though it may mean something else.
fn note_the_unusual(directory: &Directory, tags: &GeoTags, reading: &mut Reading<'_>) -> Result<()> {
    const BLACK_IS_ZERO: u64 = 1;
    if tags.scale.get(1).is_some_and(|&height| height < 0.0) {
        let cause =
            "the pixel scale is negative, which is read as north at the top, as in GDAL; if south is, use ";
        reading.note(Message::new(cause).setting("first_row", "south"));
    }
    if directory.get(tag::ORIENTATION)?.is_some_and(|orientation| orientation > 1) {
        reading.note("the TIFF asks to be shown flipped or turned, which was passed over: cells are as they are stored");
    }
    if tags.tie_points.len() > 6 && tags.transform().is_none() {
        reading.note(
            "the grid is placed by control points, which neither orient it nor line it up with another",
        );
    }
    if matches!(reading.want, Want::Walls(options) if !options.gives_any())
        && !reading.keeps_numbers
        && directory.get(tag::BITS)?.unwrap_or(1) == 1
        && (directory.get(tag::PHOTOMETRIC)? == Some(BLACK_IS_ZERO)
            || matches!(*directory.integers(tag::PALETTE)?, [zero, one, ..] if one > zero))
    {
        let cause = "1 was read as a wall, and is white in this TIFF; if the walls are black, use ";
        reading.note(Message::new(cause).setting("wall", 0));
    }
    Ok(())
}

/// The mask that follows the first image.
fn mask(first: &Directory, reading: &mut Reading<'_>) -> Result<Option<Chunks>> {
    const IS_OVERVIEW: u64 = 1;
    const IS_MASK: u64 = 4;
    /// More than any grid has overviews. The list could lead in a circle.
    const MOST_IMAGES: usize = 64;
    let later =
        std::iter::successors(first.next().transpose(), |last| last.as_ref().ok()?.next().transpose());
    for image in later.take(MOST_IMAGES) {
        match image
            .and_then(|image| Ok((image.get(tag::SUBFILE)?.unwrap_or(0) & (IS_OVERVIEW | IS_MASK), image)))
        {
            Ok((IS_MASK, image)) => return Chunks::new(&image, reading).map(Some),
            Ok((0, _)) => {
                reading.note("the TIFF holds several images; only the first was read");
                break;
            }
            Ok(_) => {}
            Err(error) => reading.warn(format!(
                "any mask was passed over, since what follows the image cannot be read: {error}"
            )),
        }
    }
    Ok(None)
}

/// A mask that is a file of its own.
pub(super) fn open_mask(
    file: &Input,
    shape: Shape,
    reading: &mut Reading<'_>,
) -> Result<impl Raster + use<>> {
    let bytes = Opened::new(file, reading)?.into_bytes(None, reading)?;
    fitting(Chunks::new(&Directory::first(bytes)?, reading)?, shape)
}

fn fitting(mask: Chunks, shape: Shape) -> Result<Chunks> {
    if mask.shape() != shape {
        return Err(Error::input(format!("the mask has {}, but the grid {shape}", mask.shape())));
    }
    Ok(mask)
}

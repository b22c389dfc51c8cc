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
mod writer;

use gridway_core::{ErrorKind, Result};

use chunks::Chunks;
use directory::Directory;
use numbers::tag;
use writer::Tiles;

use super::reader::{Holds, ReadMethod, Reader};
use super::writer::{GridMethod, Writer};
use crate::content::Content;
use crate::opened::Opened;
use crate::place::{GeoTags, Place};
use crate::reading::Reading;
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
    let place = Place::from_tags(GeoTags {
        scale: directory.doubles(tag::SCALE)?,
        tie_points: directory.doubles(tag::TIE_POINTS)?,
        matrix: directory.doubles(tag::MATRIX)?,
        keys: directory.integers(tag::GEO_KEYS)?.into_iter().map(|key| key as u16).collect(),
        doubles: directory.doubles(tag::GEO_DOUBLES)?,
        text: directory.text(tag::GEO_TEXT)?,
    });
    Ok(Content::numbers(chunks, place))
}

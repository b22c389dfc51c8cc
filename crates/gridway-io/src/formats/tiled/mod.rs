//! The maps of the level editor Tiled, as XML (`.tmx`) and as JSON (`.tmj`).
//!
//! The `tiled` crate reads no JSON, and loads every tileset that a map names, needed or not.
//!
//! | Module | Does |
//! | --- | --- |
//! | `xml`, `json` | parse a map or a tileset into the terms of `level` |
//! | `level` | knows a map's extent, and which of its layers are meant |
//! | `data` | unpacks a layer's tiles |
//! | `tilesets` | finds the tiles that have a property |
//! | `meaning` | makes cells of tiles |

mod data;
mod json;
mod level;
mod meaning;
mod tilesets;
mod xml;

use gridway_core::walls::Terrain;
use gridway_core::window::View;
use gridway_core::{Error, Result, memory};

use super::reader::{Holds, ReadMethod, Reader};
use crate::content::{Cells, Content};
use crate::decode::decode_text;
use crate::opened::Opened;
use crate::reading::Reading;
use crate::text::quote;
use crate::wall_codes::WallCodes;
use level::{Document, Extent, Layer};
use meaning::{EMPTY, Meaning};

pub(super) const READER: Reader = Reader { begins, holds: Holds::Tiles, method: ReadMethod::Bytes(read) };

fn begins(sample: &[u8]) -> bool {
    // Most grids are ruled out by their first byte, past any byte-order mark.
    let first = sample.iter().find(|byte| byte.is_ascii_graphic());
    matches!(first, Some(b'<' | b'{'))
        && decode_text(sample)
            .is_ok_and(|text| xml::begins(text.trim_start()) || json::begins(text.trim_start()))
}

fn parse(opened: Opened, reading: &Reading<'_>) -> Result<Document> {
    let text = opened.into_text(reading)?;
    if text.trim_start().starts_with('{') { json::parse(&text) } else { xml::parse(text.trim_start()) }
}

fn read(opened: Opened, reading: &mut Reading<'_>) -> Result<Content> {
    let options = reading.wall_options("a Tiled map")?;
    let Document::Map(level) = parse(opened, reading)? else {
        return Err(Error::input(
            "this is a Tiled tileset, which has no cells; give the map (.tmx or .tmj) that uses it",
        ));
    };
    let layers = level.pick(options)?;
    let extent = level.extent(reading)?;
    let property = options.wall_property.as_deref();
    let walls =
        property.map(|name| tilesets::tiles_with(name, &level.tilesets, parse, reading)).transpose()?;
    let mut meaning = Meaning::new(options, walls)?;

    let mut codes = stack(&layers, extent, &mut meaning)?;
    meaning.finish(&mut codes, reading);
    if let Some(layer) = layers.iter().find(|layer| layer.is_shifted) {
        reading
            .note(format!("the layer {} is drawn at an offset, which was not applied", quote(&layer.path)));
    }
    let codes =
        WallCodes::from_source(&View { shape: extent.shape, values: &codes }, options, reading.machine)?;
    Ok(Content { named_files: tilesets::paths(&level.tilesets, reading), ..Cells::Walls(codes).into() })
}

/// The codes of the layers, laid one over another.
fn stack(layers: &[&Layer], extent: Extent, meaning: &mut Meaning<'_>) -> Result<Vec<u8>> {
    let Extent { shape, top, left } = extent;
    let mut all = Vec::new();
    for layer in layers {
        for chunk in &layer.chunks {
            let codes = data::unpack(layer, chunk, |tile| meaning.code(tile))?;
            // Memory is taken only once some data has borne the declared size out.
            if all.is_empty() && codes.len() == shape.cells() {
                all = codes;
                continue;
            }
            fill_up(&mut all, shape.cells())?;
            let first =
                (i64::from(chunk.y) - top) as usize * shape.cols + (i64::from(chunk.x) - left) as usize;
            for (row, codes) in all[first..].chunks_mut(shape.cols).zip(codes.chunks(chunk.width as usize)) {
                row.iter_mut().zip(codes).for_each(|(lower, &upper)| *lower = cover(*lower, upper));
            }
        }
    }
    fill_up(&mut all, shape.cells()).map(|()| all)
}

fn fill_up(codes: &mut Vec<u8>, len: usize) -> Result<()> {
    memory::reserve(codes, len - codes.len()).map(|()| codes.resize(len, EMPTY))
}

/// What a cell is that holds two tiles: the more closed of them, or else the upper of those that are priced.
fn cover(lower: u8, upper: u8) -> u8 {
    let rank = |code| match code {
        EMPTY => 0,
        _ if code == Terrain::Open as u8 => 1,
        _ if code == Terrain::Wall as u8 => 3,
        _ if code == Terrain::Solid as u8 => 4,
        _ => 2,
    };
    if rank(upper) >= rank(lower) { upper } else { lower }
}

//! Unpacks the tiles of a layer. Memory grows with what the data holds, and never past what it declares.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use gridway_core::{Error, Result, memory, progress};

use super::level::{Chunk, Layer};
use crate::formats::zstd::Zstd;
use crate::store::PIECE;
use crate::text::quote;

/// A code for each cell of a chunk, which has at least one. `code` gets each tile with its flags.
pub(super) fn unpack(layer: &Layer, chunk: &Chunk, mut code: impl FnMut(u32) -> u8) -> Result<Vec<u8>> {
    let cells = u64::from(chunk.width) * u64::from(chunk.height);
    let misfit = |found: &str| {
        let Chunk { x, y, width, height, .. } = chunk;
        layer
            .damaged(format!("declares {height} x {width} cells from x = {x}, y = {y} on, but holds {found}"))
    };
    let mut codes = Vec::new();
    let mut take = |tiles: &[u32]| {
        if (codes.len() + tiles.len()) as u64 > cells {
            return Err(misfit("more"));
        }
        memory::reserve(&mut codes, tiles.len())?;
        codes.extend(tiles.iter().map(|&tile| code(tile)));
        progress::advance(tiles.len())
    };
    if layer.is_base64 {
        read_base64(layer, &chunk.data, &mut take)
    } else {
        read_numbers(layer, &chunk.data, &mut take)
    }?;
    match codes.len() {
        0 => Err(misfit("none")),
        len if len as u64 == cells => Ok(codes),
        len => Err(misfit(&len.to_string())),
    }
}

type Take<'a> = &'a mut dyn FnMut(&[u32]) -> Result<()>;

fn read_numbers(layer: &Layer, text: &str, take: Take<'_>) -> Result<()> {
    let mut tiles = Vec::new();
    for field in text.trim().split_terminator(',').map(str::trim) {
        // Some programs write a flipped tile as a signed number. A small negative one is no tile, but a mark.
        let signed = || field.parse::<i32>().ok().filter(|&it| it < -(1 << 20)).map(|it| it as u32);
        let tile = field.parse().ok().or_else(signed);
        tiles.push(
            tile.ok_or_else(|| layer.damaged(format!("holds {}, which is no tile's number", quote(field))))?,
        );
        if tiles.len() == PIECE {
            take(&tiles)?;
            tiles.clear();
        }
    }
    take(&tiles)
}

fn read_base64(layer: &Layer, text: &str, take: Take<'_>) -> Result<()> {
    let text: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = STANDARD.decode(text).map_err(|_| layer.damaged("is not valid base64"))?;
    let corrupt = |error: io::Error| -> Error { layer.damaged(format!("is corrupt or cut short ({error})")) };
    let mut stream: Box<dyn Read> = match &*layer.compression {
        "" => Box::new(&*packed),
        "zlib" => Box::new(ZlibDecoder::new(&*packed)),
        "gzip" => Box::new(GzDecoder::new(&*packed)),
        "zstd" => Box::new(Zstd::new(&*packed).map_err(corrupt)?),
        other => return Err(layer.damaged(format!("has the unknown compression {}", quote(other)))),
    };
    let mut bytes = Vec::new();
    while stream.by_ref().take(4 * PIECE as u64).read_to_end(&mut bytes).map_err(corrupt)? > 0 {
        let (tiles, []) = bytes.as_chunks() else { return Err(layer.damaged("ends within a tile")) };
        take(&Vec::from_iter(tiles.iter().copied().map(u32::from_le_bytes)))?;
        bytes.clear();
    }
    Ok(())
}

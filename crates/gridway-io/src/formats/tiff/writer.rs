//! Writes a tiled, deflated GeoTIFF, in this machine's byte order.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use flate2::{Compress, Compression, FlushCompress, Status};
use gridway_core::numbers::NumberType;
use gridway_core::{Error, ErrorKind, Rect, Result, Shape};

use super::{FORMATS, field, tag};
use crate::georef::GeoTags;
use crate::store::{Spool, with_scratch};

const SIDE: usize = 256;

/// Tiles that are compressed as they come, and laid out in order at the end.
pub(crate) struct Tiles {
    shape: Shape,
    tile: Shape,
    number_type: NumberType,
    /// The compressed tiles, and the offset and the length of each there.
    packed: Mutex<(Spool, Vec<(u64, u64)>)>,
}

impl Tiles {
    pub fn new(shape: Shape, number_type: NumberType) -> Result<Self> {
        if u32::try_from(shape.rows.max(shape.cols)).is_err() {
            return Err(Error::new(ErrorKind::Limit, format!("a TIFF cannot hold {shape}; write .npy")));
        }
        // A thin grid gets thin tiles, or most of the work would go into padding.
        let side = |whole: usize| whole.next_multiple_of(16).min(SIDE);
        let places = gridway_core::memory::zeroed(shape.rows.div_ceil(SIDE) * shape.cols.div_ceil(SIDE))?;
        let packed = Mutex::new((Spool::for_output(), places));
        Ok(Self {
            shape,
            tile: Shape { rows: side(shape.rows), cols: side(shape.cols) },
            number_type,
            packed,
        })
    }

    /// Compresses a window that is made of whole tiles.
    pub fn write(&self, area: Rect, bytes: &[u8]) -> Result<()> {
        let size = self.number_type.size();
        let len = self.tile.cells() * size;
        let mut deflate = Compress::new(Compression::fast(), true);
        with_scratch(len * 2 + len / 4 + 256, |buffer| {
            let (plain, packed) = buffer.split_at_mut(len);
            for part in area.split(self.tile) {
                if part.cells() < self.tile.cells() {
                    plain.fill(0);
                }
                for (row, to) in (part.top..part.bottom()).zip(plain.chunks_exact_mut(self.tile.cols * size))
                {
                    to[..part.cols * size]
                        .copy_from_slice(&bytes[area.offset(row, part.left) * size..][..part.cols * size]);
                }
                deflate.reset();
                if !matches!(deflate.compress(plain, packed, FlushCompress::Finish), Ok(Status::StreamEnd)) {
                    return Err(Error::io("a tile could not be compressed", io::ErrorKind::Other.into()));
                }
                let index = part.top / SIDE * self.shape.cols.div_ceil(SIDE) + part.left / SIDE;
                let (spool, places) = &mut *self.packed.lock().unwrap_or_else(PoisonError::into_inner);
                places[index] = (spool.len(), deflate.total_out());
                spool.push(&packed[..deflate.total_out() as usize])?;
            }
            Ok(())
        })
    }

    /// Writes the file: its header, then the tiles in order. Our own errors pass through `io::Error::other`.
    pub fn finish(self, geo: &GeoTags, nodata: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
        self.finish_within(u32::MAX.into(), geo, nodata, out)
    }

    /// The same, as BigTIFF if it would be longer than `classic_len`.
    pub(super) fn finish_within(
        self,
        classic_len: u64,
        geo: &GeoTags,
        nodata: Option<&str>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut entries = self.entries(geo, nodata);
        let (spool, places) = self.packed.into_inner().unwrap_or_else(PoisonError::into_inner);
        let packed = spool.finish().map_err(io::Error::other)?;
        let mut header_for = |word: usize, start: u64| {
            let offsets =
                places.iter().scan(start, |next, (_, len)| Some(std::mem::replace(next, *next + len)));
            entries.retain(|entry| ![tag::TILE_OFFSETS, tag::TILE_LENGTHS].contains(&entry.tag));
            entries.push(Entry::integers(tag::TILE_OFFSETS, word, offsets));
            entries.push(Entry::integers(tag::TILE_LENGTHS, 4, places.iter().map(|place| place.1)));
            entries.sort_by_key(|entry| entry.tag);
            header(&entries, word)
        };
        let word = if header_for(4, 0).len() as u64 + packed.len() > classic_len { 8 } else { 4 };
        let start = header_for(word, 0).len() as u64;
        out.write_all(&header_for(word, start))?;
        let mut tile = Vec::new();
        for &(offset, len) in &places {
            tile.resize(len as usize, 0);
            packed.read_at(offset, &mut tile).map_err(io::Error::other)?;
            out.write_all(&tile)?;
        }
        Ok(())
    }

    fn entries(&self, geo: &GeoTags, nodata: Option<&str>) -> Vec<Entry> {
        let format =
            FORMATS.iter().find(|(known, _)| *known == self.number_type).map_or(1, |(_, code)| *code);
        let long = |tag, value: usize| Entry::integers(tag, 4, [value as u64]);
        let short = |tag, value: u64| Entry::integers(tag, 2, [value]);
        let doubles = |tag, values: &[f64]| Entry {
            tag,
            field: field::DOUBLE,
            count: values.len(),
            bytes: bytemuck::cast_slice(values).to_vec(),
        };
        let text = |tag, text: &[u8]| {
            let bytes = if text.is_empty() { Vec::new() } else { [text, b"\0"].concat() };
            Entry { tag, field: field::ASCII, count: bytes.len(), bytes }
        };
        let entries = [
            long(tag::WIDTH, self.shape.cols),
            long(tag::HEIGHT, self.shape.rows),
            short(tag::BITS, self.number_type.size() as u64 * 8),
            short(tag::COMPRESSION, 8),
            short(tag::PHOTOMETRIC, 1),
            short(tag::BANDS, 1),
            short(tag::PLANAR, 1),
            long(tag::TILE_WIDTH, self.tile.cols),
            long(tag::TILE_HEIGHT, self.tile.rows),
            short(tag::SAMPLE_FORMAT, format),
            doubles(tag::SCALE, &geo.scale),
            doubles(tag::TIE_POINTS, &geo.tie_points),
            doubles(tag::MATRIX, &geo.matrix),
            Entry::integers(tag::GEO_KEYS, 2, geo.keys.iter().map(|&key| key.into())),
            doubles(tag::GEO_DOUBLES, &geo.doubles),
            text(tag::GEO_TEXT, &geo.text),
            text(tag::NODATA, nodata.unwrap_or_default().as_bytes()),
        ];
        entries.into_iter().filter(|entry| entry.count > 0).collect()
    }
}

struct Entry {
    tag: u16,
    field: u16,
    count: usize,
    bytes: Vec<u8>,
}

impl Entry {
    fn integers(tag: u16, size: usize, values: impl IntoIterator<Item = u64>) -> Self {
        let mut bytes = Vec::new();
        values.into_iter().for_each(|value| put(&mut bytes, value, size));
        Self {
            tag,
            field: [field::SHORT, field::LONG, field::LONG8][size / 4],
            count: bytes.len() / size,
            bytes,
        }
    }
}

fn put(out: &mut Vec<u8>, value: u64, size: usize) {
    let skipped = if cfg!(target_endian = "big") { 8 - size } else { 0 };
    out.extend(&value.to_ne_bytes()[skipped..][..size]);
}

/// The start of a file whose offsets have `word` bytes: the directory, then the values too long for it.
fn header(entries: &[Entry], word: usize) -> Vec<u8> {
    let mut out = if cfg!(target_endian = "big") { b"MM" } else { b"II" }.to_vec();
    let (version, count_len): (&[u64], _) = if word == 8 { (&[43, 8, 0], 8) } else { (&[42], 2) };
    version.iter().for_each(|&value| put(&mut out, value, 2));
    put(&mut out, 2 * word as u64, word);
    put(&mut out, entries.len() as u64, count_len);
    let (end, mut long_values) = (out.len() + entries.len() * (4 + 2 * word) + word, Vec::new());
    for Entry { tag, field, count, bytes } in entries {
        put(&mut out, (*tag).into(), 2);
        put(&mut out, (*field).into(), 2);
        put(&mut out, *count as u64, word);
        if bytes.len() <= word {
            out.extend(bytes.iter().chain(&[0; 8]).take(word));
        } else {
            put(&mut out, (end + long_values.len()) as u64, word);
            long_values.extend(bytes);
            long_values.resize(long_values.len().next_multiple_of(2), 0);
        }
    }
    put(&mut out, 0, word);
    [out, long_values].concat()
}

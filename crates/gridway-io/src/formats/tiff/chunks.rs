//! The chunks of a TIFF, which are strips or tiles, read by window. Messages call them blocks, as GDAL does.

use std::io::{self, BufReader, Read};

use gridway_core::numbers::{NumberType, Raster, Values, Visit};
use gridway_core::{Error, Rect, Result, Shape, progress};

use super::codec::{Compression, Predictor};
use super::directory::{Directory, damaged};
use super::numbers::{SAMPLE_FORMATS, tag};
use crate::formats::refused::unsupported;
use crate::reading::Reading;
use crate::store::{Bytes, PIECE, Spool, Stored, convert, holds, with_scratch};
use crate::text::quote;

/// A packed chunk of more cells than this is too dear to unpack for each window that touches it.
const LARGE_CHUNK: usize = 8 << 20;

/// A chunk is unpacked by whole rows, so they must fit in memory.
const LONGEST_ROW: usize = 128 << 20;

pub(super) struct Chunks {
    bytes: Bytes,
    shape: Shape,
    /// The size of a chunk. Tiles reach past the grid's edge.
    chunk: Shape,
    /// The offset and the length of each chunk. A length of 0 is a chunk that was left out.
    spans: Vec<(u64, u64)>,
    number_type: NumberType,
    nodata: Option<f64>,
    compression: Compression,
    predictor: Predictor,
    swapped: bool,
}

fn number_type(directory: &Directory) -> Result<NumberType> {
    let bands = directory.get(tag::BANDS)?.unwrap_or(1);
    if bands != 1 {
        let fix = "take one band with `gdal_translate -b 1 FILE grid.tif`";
        return Err(unsupported(&format!("a TIFF with several bands ({bands})"), fix));
    }
    let bits = directory.get(tag::BITS)?.unwrap_or(1);
    let format = directory.get(tag::SAMPLE_FORMAT)?.unwrap_or(1);
    let found =
        SAMPLE_FORMATS.iter().find(|(known, code)| known.size() as u64 * 8 == bits && *code == format);
    found.map(|(number_type, _)| *number_type).ok_or_else(|| {
        let (kind, to) = match format {
            1 | 2 => ("integers", "Int32 -co NBITS=32"),
            3 => ("floats", "Float32 -co NBITS=32"),
            _ => ("complex or untyped numbers", "Float64"),
        };
        unsupported(
            &format!("a TIFF of {bits}-bit {kind}"),
            &format!("convert it with `gdal_translate -ot {to} FILE grid.tif`"),
        )
    })
}

fn nodata(directory: &Directory) -> Result<Option<f64>> {
    let text = directory.text(tag::NODATA)?;
    match String::from_utf8_lossy(&text).trim() {
        "" => Ok(None),
        // As Microsoft's C library prints NaN.
        text if text.contains("#QNAN") || text.contains("#IND") || text.contains("nan(") => {
            Ok(Some(f64::NAN))
        }
        text => match text.replace(',', ".").parse() {
            Ok(nodata) => Ok(Some(nodata)),
            Err(_) => Err(damaged(format!("its nodata value, {}, is no number", quote(text)))),
        },
    }
}

/// The size of a chunk, and the tags that list the chunks.
fn layout(directory: &Directory, shape: Shape) -> Result<(Shape, u16, u16)> {
    let side = |tag| Ok(directory.get(tag)?.map(|side| usize::try_from(side).unwrap_or(usize::MAX)));
    let (Some(rows), Some(cols)) = (side(tag::TILE_HEIGHT)?, side(tag::TILE_WIDTH)?) else {
        let rows =
            side(tag::STRIP_ROWS)?.filter(|&rows| rows > 0).map_or(shape.rows, |rows| rows.min(shape.rows));
        return Ok((Shape { rows, cols: shape.cols }, tag::STRIP_OFFSETS, tag::STRIP_LENGTHS));
    };
    let is_sane = |side: usize, whole: usize| side > 0 && side <= whole.saturating_mul(2).max(4096);
    if !is_sane(rows, shape.rows) || !is_sane(cols, shape.cols) {
        return Err(damaged(format!("it claims tiles of {rows} x {cols} cells for {shape}")));
    }
    Ok((Shape::new(rows, cols)?, tag::TILE_OFFSETS, tag::TILE_LENGTHS))
}

impl Chunks {
    pub fn new(directory: &Directory, reading: &mut Reading<'_>) -> Result<Self> {
        let compression = Compression::from_code(directory.get(tag::COMPRESSION)?.unwrap_or(1))?;
        let number_type = number_type(directory)?;
        let shape = directory.shape(reading)?;
        let predictor = match directory.get(tag::PREDICTOR)?.unwrap_or(1) {
            // These two ignore the tag, as they do in libtiff.
            _ if matches!(compression, Compression::None | Compression::PackBits) => Predictor::None,
            1 => Predictor::None,
            2 => Predictor::Horizontal,
            3 => Predictor::Float,
            other => return Err(damaged(format!("it names the predictor {other}"))),
        };
        let (chunk, offsets, lengths) = layout(directory, shape)?;
        let spans = directory.integers(offsets)?.into_iter().zip(directory.integers(lengths)?).collect();
        let bytes = directory.bytes.clone();
        let nodata = nodata(directory)?;
        let swapped = directory.big_endian != cfg!(target_endian = "big");
        let chunks =
            Self { bytes, shape, chunk, spans, number_type, nodata, compression, predictor, swapped };
        chunks.check(reading)?;
        if compression != Compression::None && chunk.cells() > LARGE_CHUNK {
            chunks.unpacked(reading)
        } else {
            Ok(chunks)
        }
    }

    fn across(&self) -> usize {
        self.shape.cols.div_ceil(self.chunk.cols)
    }

    /// The cells of a chunk, with the padding at its right but not that below.
    fn rect(&self, index: usize) -> Rect {
        let (top, left) = (index / self.across() * self.chunk.rows, index % self.across() * self.chunk.cols);
        Rect { top, left, rows: self.chunk.rows.min(self.shape.rows - top), cols: self.chunk.cols }
    }

    fn name(&self, index: usize) -> String {
        let Rect { top, left, .. } = self.rect(index);
        format!("the block at cell ({top}, {left})")
    }

    /// Holds every claim of the header against the bytes that are there.
    fn check(&self, reading: &mut Reading<'_>) -> Result<()> {
        let shape = self.shape;
        let needed = self.shape.rows.div_ceil(self.chunk.rows) * self.across();
        if self.spans.len() != needed {
            return Err(damaged(format!("{shape} take {needed} blocks, but it lists {}", self.spans.len())));
        }
        let size = self.number_type.size();
        for (index, &(offset, len)) in self.spans.iter().enumerate() {
            let unpacked = (self.rect(index).cells() as u64).saturating_mul(size as u64);
            let fault = if (offset, len) == (0, 0) {
                continue;
            } else if !self.bytes.has(offset, len) {
                "lies past the end of the file: it is cut short"
            } else if offset < 8 || len.saturating_mul(self.compression.ratio()) < unpacked {
                "has too few bytes for its cells"
            } else {
                continue;
            };
            return Err(damaged(format!("the header declares {shape}, but {} {fault}", self.name(index))));
        }
        if self.compression != Compression::None && self.chunk.cols > LONGEST_ROW / size {
            let fix = "convert it with `gdal_translate -co TILED=YES FILE grid.tif`";
            return Err(unsupported("a compressed TIFF with rows of more than 128 MB", fix));
        }
        if self.filler().is_none() && self.spans.contains(&(0, 0)) {
            reading.note(
                "the TIFF leaves some blocks out and has no nodata value for them; they were read as 0",
            );
        }
        Ok(())
    }

    /// The value of the chunks that were left out.
    fn filler(&self) -> Option<f64> {
        self.nodata.filter(|&nodata| holds(self.number_type, self.number_type.round(nodata)))
    }

    /// Unpacks a chunk and visits it, some rows at a time.
    fn unpack(&self, index: usize, visit: &mut dyn FnMut(Rect, &[u8]) -> Result<()>) -> Result<()> {
        let corrupt = |error: io::Error| {
            error.downcast::<Error>().unwrap_or_else(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => {
                    damaged(format!("{} is corrupt: it ends early", self.name(index)))
                }
                _ => damaged(format!("{} is corrupt ({error})", self.name(index))),
            })
        };
        let (offset, len) = self.spans[index];
        let rect = self.rect(index);
        let size = self.number_type.size();
        let packed =
            BufReader::with_capacity(len.min(PIECE as u64) as usize, self.bytes.reader(offset).take(len));
        let mut stream = self.compression.unpack(packed).map_err(corrupt)?;
        let row_len = rect.cols * size;
        let rows = (4 * PIECE / row_len).clamp(1, rect.rows);
        with_scratch(rows * row_len, |buffer| {
            for piece in rect.split(Shape { rows, cols: rect.cols }) {
                let buffer = &mut buffer[..piece.rows * row_len];
                stream.read_exact(buffer).map_err(corrupt)?;
                self.predictor.undo(buffer, row_len, size, self.swapped);
                // A corrupt chunk is better named as such than by the first wrong value in it.
                if piece.bottom() == rect.bottom() && self.compression.has_end() {
                    let padding = ((self.chunk.rows - rect.rows) * row_len) as u64;
                    if io::copy(&mut stream.by_ref().take(padding + 1), &mut io::sink()).map_err(corrupt)?
                        > padding
                    {
                        return Err(corrupt(io::Error::other("it holds more than its cells")));
                    }
                }
                visit(piece, buffer)?;
            }
            Ok(())
        })
    }

    /// The same grid with every chunk unpacked, in a temporary file if it is large.
    fn unpacked(self, reading: &Reading<'_>) -> Result<Self> {
        let mut spool = Spool::for_bytes(reading.options);
        let mut spans = Vec::new();
        for (index, &(_, len)) in self.spans.iter().enumerate() {
            let start = spool.len();
            if len > 0 {
                self.unpack(index, &mut |piece, rows| {
                    spool.push(rows).and_then(|()| progress::advance(piece.cells()))
                })?;
            }
            spans.push((start, spool.len() - start));
        }
        let compression = Compression::None;
        let predictor = Predictor::None;
        Ok(Self { bytes: spool.finish()?, spans, compression, predictor, swapped: false, ..self })
    }

    fn fill(&self, area: Rect, visit: &mut dyn FnMut(Rect, &[u8]) -> Result<()>) -> Result<()> {
        const CELLS: usize = 4096;
        let size = self.number_type.size();
        let cols = area.cols.min(CELLS);
        with_scratch(CELLS * size, |buffer| {
            convert(Values::F64(&[self.filler().unwrap_or(0.0); CELLS]), self.number_type, buffer);
            area.split(Shape { rows: CELLS / cols, cols })
                .try_for_each(|piece| visit(piece, &buffer[..piece.cells() * size]))
        })
    }
}

impl Raster for Chunks {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn number_type(&self) -> NumberType {
        self.number_type
    }

    fn nodata(&self) -> Option<f64> {
        self.nodata
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        let mut visit = |piece, bytes: &[u8]| visit(piece, self.number_type.view(bytes));
        for down in area.top / self.chunk.rows..area.bottom().div_ceil(self.chunk.rows) {
            for right in area.left / self.chunk.cols..area.right().div_ceil(self.chunk.cols) {
                let index = down * self.across() + right;
                let rect = self.rect(index);
                let (offset, len) = self.spans[index];
                let Some(part) = rect.intersect(area) else { continue };
                if len == 0 {
                    self.fill(part, &mut visit)?;
                } else if self.compression == Compression::None {
                    let stored =
                        Stored { offset, rect, size: self.number_type.size(), swapped: self.swapped };
                    stored.scan(&self.bytes, part, &mut visit)?;
                } else {
                    self.unpack(index, &mut visit)?;
                }
            }
        }
        Ok(())
    }

    fn grain(&self) -> Shape {
        match self.compression {
            Compression::None => Shape { rows: 1, cols: 1 },
            _ => Shape {
                rows: self.chunk.rows.min(self.shape.rows),
                cols: self.chunk.cols.min(self.shape.cols),
            },
        }
    }
}

//! A grid in a temporary file, laid out so that a tile and the cells round it take three reads.
//!
//! The file holds strips of 256 columns, each in row order. The first and the last column of each are stored once more,
//! alone, for the tiles beside it.

use std::fs::File;
use std::sync::Arc;

use gridway_core::numbers::{AsStored, Declared, NumberType, Raster, Values, Visit};
use gridway_core::window::{Sink, Source};
use gridway_core::{Machine, Rect, Result, Shape, progress, with_number_type};

use super::bytes::{Bytes, write_at};
use super::scratch::{aligned, with_scratch};
use super::spool::{temporary_failed, temporary_file};

const STRIP: usize = 256;
/// The cells that are read or written at a time, unless a grain has more.
const WINDOW: usize = 1 << 18;

/// A grid of numbers under `TMPDIR`, which is gone when it is dropped. It is written and read by window.
pub struct TemporaryGrid {
    file: Arc<File>,
    shape: Shape,
    number_type: NumberType,
    declared: Declared,
}

impl TemporaryGrid {
    /// A grid of bytes, to be written as a [`Sink`].
    pub fn of_codes(shape: Shape) -> Result<Self> {
        Ok(Self {
            file: temporary_file()?.into(),
            shape,
            number_type: NumberType::U8,
            declared: Declared::default(),
        })
    }

    /// Reads a raster once, on all cores.
    pub fn copy_of(raster: &dyn Raster, machine: Machine) -> Result<Self> {
        let (shape, number_type) = (raster.shape(), raster.number_type());
        let copy = Self { number_type, declared: raster.declared(), ..Self::of_codes(shape)? };
        progress::begin("reading", shape.cells())?;
        machine.each_with(shape.rect().split(Self::window(raster)), Vec::new, |buffer, area| {
            let bytes = aligned(buffer, area.cells() * number_type.size())?;
            with_number_type!(number_type, T => Source::<T>::read(&AsStored(raster), area, bytemuck::cast_slice_mut(bytes)))?;
            progress::advance(area.cells())?;
            copy.write_values(area, number_type.view(bytes))
        })?;
        Ok(copy)
    }

    /// What a thread of [`copy_of`](Self::copy_of) reads at once: whole grains, and whole strips.
    pub fn window(raster: &dyn Raster) -> Shape {
        let (shape, grain) = (raster.shape(), raster.grain());
        let cols = shape.cols.min((4 * STRIP).next_multiple_of(grain.cols).next_multiple_of(STRIP));
        // With few rows, each write would be short.
        Shape { rows: shape.rows.min((WINDOW / cols).max(32).next_multiple_of(grain.rows)), cols }
    }

    /// The three stored rectangles of the strip that holds a column: its first column, its last, and all of it. Each
    /// comes with its offset in cells.
    fn stored(&self, col: usize) -> [(Rect, usize); 3] {
        let Shape { rows, cols } = self.shape;
        let strip = col / STRIP;
        let whole = Rect { top: 0, left: strip * STRIP, rows, cols: STRIP.min(cols - strip * STRIP) };
        let column = |left| Rect { left, cols: 1, ..whole };
        let offset = strip * (STRIP + 2) * rows;
        [(column(whole.left), offset), (column(whole.right() - 1), offset + rows), (whole, offset + 2 * rows)]
    }

    /// The window must be of whole strips.
    fn write_values(&self, area: Rect, values: Values<'_>) -> Result<()> {
        let size = self.number_type.size();
        let mut stored = (area.left..area.right()).step_by(STRIP).flat_map(|col| self.stored(col));
        stored.try_for_each(|(rect, offset)| {
            with_scratch(area.rows * rect.cols * size, |bytes| {
                for (row, run) in (area.top..).zip(bytes.chunks_exact_mut(rect.cols * size)) {
                    run.copy_from_slice(values.slice(area.index(row, rect.left), rect.cols).bytes());
                }
                let offset = (offset + area.top * rect.cols) * size;
                write_at(&self.file, offset as u64, bytes).map_err(temporary_failed)
            })
        })
    }
}

impl Raster for TemporaryGrid {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn number_type(&self) -> NumberType {
        self.number_type
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        let size = self.number_type.size();
        let bytes = Bytes::File { file: self.file.clone(), start: 0, len: u64::MAX };
        for strip in area.left / STRIP..area.right().div_ceil(STRIP) {
            let [first, last, whole] = self.stored(strip * STRIP);
            let serves = |(column, _): &(Rect, usize)| column.intersect(area) == whole.0.intersect(area);
            let (rect, offset) = [first, last].into_iter().find(serves).unwrap_or(whole);
            let rows = Rect { top: area.top, rows: area.rows, ..rect };
            for piece in rows.split(Shape { rows: WINDOW / STRIP, cols: STRIP }) {
                with_scratch(piece.cells() * size, |buffer| {
                    bytes.read_at(((offset + piece.top * piece.cols) * size) as u64, buffer)?;
                    visit(piece, self.number_type.view(buffer))
                })?;
            }
        }
        Ok(())
    }

    fn declared(&self) -> Declared {
        self.declared
    }
}

impl Sink<u8> for TemporaryGrid {
    fn write(&self, area: Rect, codes: &[u8]) -> Result<()> {
        self.write_values(area, Values::U8(codes))
    }
}

impl Source<u8> for TemporaryGrid {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        AsStored(self).read(area, out)
    }
}

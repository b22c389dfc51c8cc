//! Takes a grid a window at a time, and writes it in the format of an output.

use std::fs::File;
use std::io::{self, Seek};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use gridway_core::numbers::{Number, NumberType, Values};
use gridway_core::window::{Sink, Source, copy_to_sink};
use gridway_core::{Error, Machine, Rect, Result, Shape, memory};

use super::output::{Output, Target};
use super::staged::{Finished, Staged, failed};
use super::text;
use crate::Place;
use crate::formats::{npy, tiff::Tiles};
use crate::store::{temporary_failed, temporary_file, write_at};

/// A [`Sink`] that writes a file. Only `.npy` and GeoTIFF do so in bounded memory.
pub struct GridWriter<T>(Writer, PhantomData<fn(T)>);

impl<T: Number> GridWriter<T> {
    /// Starts a grid. `nodata` is the value that the file declares to mean "no data", where it can.
    pub fn new(output: &Output, shape: Shape, nodata: Option<T>, place: &Place) -> Result<Self> {
        let nodata = nodata.map(|nodata| text::number(T::wrap(&[nodata])));
        Ok(Self(Writer::new(output, shape, T::TYPE, nodata, place)?, PhantomData))
    }

    /// Completes the file, once every cell has been written.
    pub fn finish(self) -> Result<Finished> {
        self.0.finish()
    }
}

impl<T: Number> Sink<T> for GridWriter<T> {
    fn write(&self, area: Rect, values: &[T]) -> Result<()> {
        self.0.write(area, T::wrap(values))
    }

    fn prefers_wide(&self) -> bool {
        self.0.prefers_wide()
    }
}

/// Writes a whole grid, on all cores. For one in memory, pass a `View`.
pub fn write_grid<T: Number + bytemuck::Pod>(
    output: &Output,
    source: &dyn Source<T>,
    nodata: Option<T>,
    place: &Place,
    machine: Machine,
) -> Result<Finished> {
    let writer = GridWriter::new(output, source.shape(), nodata, place)?;
    copy_to_sink(source, &writer, machine)?;
    writer.finish()
}

/// A file that is written by position.
enum Canvas {
    Staged(Staged),
    /// A pipe cannot be written so, and gets a copy of this at the end.
    Temporary(File),
}

impl Canvas {
    fn new(output: &Output) -> Result<Self> {
        match &output.target {
            Target::File(path) => Staged::new(path).map(Self::Staged).map_err(failed),
            _ => temporary_file().map(Self::Temporary),
        }
    }

    fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Staged(staged) => write_at(&staged.file, offset, bytes).map_err(failed),
            Self::Temporary(file) => write_at(file, offset, bytes).map_err(temporary_failed),
        }
    }

    fn finish(self, header: &[u8], output: &Output) -> Result<Finished> {
        self.write_at(0, header)?;
        match self {
            Self::Staged(staged) => Ok(Finished::of(staged, output)),
            Self::Temporary(mut file) => output.write_with(|out| {
                file.rewind()?;
                io::copy(&mut file, out).map(drop)
            }),
        }
    }
}

enum Body {
    Npy(Canvas),
    Tiff(Canvas, Box<Tiles>),
    Text(Mutex<Vec<u64>>),
}

/// A [`GridWriter`] for a type of number that is known only at run time.
pub(super) struct Writer {
    output: Output,
    shape: Shape,
    number_type: NumberType,
    nodata: Option<String>,
    place: Place,
    body: Body,
    written: AtomicUsize,
    /// Whether gridway is meant to read the file again.
    pub reads_back: bool,
}

impl Writer {
    pub fn new(
        output: &Output,
        shape: Shape,
        number_type: NumberType,
        nodata: Option<String>,
        place: &Place,
    ) -> Result<Self> {
        let start = || match output.extension() {
            "npy" => Canvas::new(output).map(Body::Npy),
            "tif" | "tiff" => {
                let geo = place.to_tags().unwrap_or_else(|| place.to_bare_tags());
                let tiles = Tiles::new(shape, number_type, &geo, nodata.as_deref())?;
                Ok(Body::Tiff(Canvas::new(output)?, Box::new(tiles)))
            }
            "asc" if place.has_coordinates() && place.to_corner(shape.rows).is_none() => {
                Err(Error::argument(
                    "ESRI ASCII cannot place a grid that is turned or has south at the top, as the input is; \
                 write .tif",
                ))
            }
            _ => {
                let words = shape.cells().saturating_mul(number_type.size()).div_ceil(8);
                Ok(Body::Text(Mutex::new(memory::zeroed(words)?)))
            }
        };
        let body = start().map_err(|error| error.in_file(output))?;
        let (output, place) = (output.clone(), place.clone());
        Ok(Self { output, shape, number_type, nodata, place, body, written: 0.into(), reads_back: false })
    }

    pub fn prefers_wide(&self) -> bool {
        matches!(self.body, Body::Npy(_))
    }

    pub fn write(&self, area: Rect, values: Values<'_>) -> Result<()> {
        let (bytes, size) = (values.bytes(), self.number_type.size());
        let run = if area.cols == self.shape.cols { area.cells() } else { area.cols };
        let places = (area.top..).map(|row| self.shape.rect().index(row, area.left) * size);
        let mut runs = places.zip(bytes.chunks_exact(run * size));
        let result = match &self.body {
            Body::Npy(canvas) => {
                runs.try_for_each(|(place, run)| canvas.write_at((npy::HEADER_LEN + place) as u64, run))
            }
            Body::Tiff(canvas, tiles) => {
                tiles.write(area, bytes, &|offset, tile| canvas.write_at(offset, tile))
            }
            Body::Text(values) => {
                let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
                let all: &mut [u8] = bytemuck::cast_slice_mut(&mut values);
                runs.for_each(|(place, run)| all[place..][..run.len()].copy_from_slice(run));
                Ok(())
            }
        };
        result.map_err(|error| error.in_file(&self.output))?;
        self.written.fetch_add(area.cells(), Relaxed);
        Ok(())
    }

    pub fn finish(self) -> Result<Finished> {
        let Self { ref output, shape, number_type, ref nodata, ref place, .. } = self;
        shape.check_len(self.written.load(Relaxed)).map_err(|error| error.in_file(output))?;
        let finished = match self.body {
            Body::Npy(canvas) => canvas.finish(&npy::header(shape, number_type), output),
            Body::Tiff(canvas, tiles) => {
                canvas.finish(&tiles.header(u32::MAX.into()), output).map(|mut finished| {
                    finished.notes.extend(place.to_tags().is_none().then(|| text::lost_system(output)));
                    finished
                })
            }
            Body::Text(values) => {
                let values = values.into_inner().unwrap_or_else(PoisonError::into_inner);
                let values = number_type.view(bytemuck::cast_slice(&values)).slice(0, shape.cells());
                match output.extension() {
                    "asc" => text::write_esri_ascii(output, shape, values, nodata.as_deref(), place),
                    _ => text::write_table(output, shape, values, self.reads_back),
                }
            }
        };
        finished.map_err(|error| error.in_file(output))
    }
}

//! Takes a grid a window at a time, and writes it in the format of an output.

use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use gridway_core::numbers::{Number, NumberType, Values};
use gridway_core::window::{Sink, Source, copy_to_sink};
use gridway_core::{Error, Machine, Rect, Result, Shape};

use super::output::{Output, Target};
use super::staged::{Finished, Staged, failed};
use super::text;
use crate::Georef;
use crate::formats::{npy, prj, tiff::Tiles};
use crate::store::{aligned, temporary_failed, temporary_file, write_at};

/// A [`Sink`] that writes a file. Only `.npy` and GeoTIFF do so in bounded memory.
pub struct GridWriter<T>(Writer, PhantomData<fn(T)>);

impl<T: Number> GridWriter<T> {
    /// Starts a grid. `nodata` is the value that the file declares to mean "no data", where it can.
    pub fn new(output: &Output, shape: Shape, nodata: Option<T>, georef: &Georef) -> Result<Self> {
        let nodata = nodata.map(|nodata| text::number(T::wrap(&[nodata])));
        Ok(Self(Writer::new(output, shape, T::TYPE, nodata, georef)?, PhantomData))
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
    georef: &Georef,
    machine: Machine,
) -> Result<Finished> {
    let writer = GridWriter::new(output, source.shape(), nodata, georef)?;
    copy_to_sink(source, &writer, machine)?;
    writer.finish()
}

enum Body {
    Npy(Staged),
    /// A pipe cannot be written by position, so a temporary file is.
    NpyForStream(File),
    Tiff(Tiles),
    Text(Mutex<Vec<u64>>),
}

/// The same for a type of number that is known only at run time.
pub(super) struct Writer {
    output: Output,
    shape: Shape,
    number_type: NumberType,
    nodata: Option<String>,
    georef: Georef,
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
        georef: &Georef,
    ) -> Result<Self> {
        let body = match (output.extension(), &output.target) {
            ("npy", Target::File(path)) => Staged::new(path).map(Body::Npy).map_err(failed),
            ("npy", _) => temporary_file().map(Body::NpyForStream),
            ("tif" | "tiff", _) => Tiles::new(shape, number_type).map(Body::Tiff),
            ("asc", _) if georef.is_placed() && georef.corner(shape.rows).is_none() => Err(Error::argument(
                "ESRI ASCII cannot place a grid that is turned or has south at the top, as the input is; write .tif",
            )),
            _ => {
                let mut values = Vec::new();
                let room = aligned(&mut values, shape.cells().saturating_mul(number_type.size())).map(drop);
                room.map(|()| Body::Text(Mutex::new(values)))
            }
        };
        let (body, output) = (body.map_err(|error| error.in_file(output))?, output.clone());
        Ok(Self {
            output,
            shape,
            number_type,
            nodata,
            georef: georef.clone(),
            body,
            written: 0.into(),
            reads_back: false,
        })
    }

    pub fn prefers_wide(&self) -> bool {
        matches!(self.body, Body::Npy(_) | Body::NpyForStream(_))
    }

    pub fn write(&self, area: Rect, values: Values<'_>) -> Result<()> {
        let (bytes, size) = (values.bytes(), self.number_type.size());
        let run = if area.cols == self.shape.cols { area.cells() } else { area.cols };
        let places = (area.top..).map(|row| self.shape.rect().offset(row, area.left) * size);
        let runs = places.zip(bytes.chunks_exact(run * size));
        let write_runs = |file| {
            runs.clone().try_for_each(|(place, run)| write_at(file, (npy::HEADER_LEN + place) as u64, run))
        };
        let result = match &self.body {
            Body::Npy(staged) => write_runs(&staged.file).map_err(failed),
            Body::NpyForStream(file) => write_runs(file).map_err(temporary_failed),
            Body::Tiff(tiles) => tiles.write(area, bytes),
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
        let Self { ref output, shape, number_type, ref nodata, ref georef, .. } = self;
        shape.check_len(self.written.load(Relaxed)).map_err(|error| error.in_file(output))?;
        let write_header = |file| write_at(file, 0, &npy::header(shape, number_type));
        match self.body {
            Body::Npy(staged) => {
                write_header(&staged.file).map_err(|error| failed(error).in_file(output))?;
                Ok(Finished::of(staged, output))
            }
            Body::NpyForStream(ref file) => output.write_with(|out| {
                write_header(file)?;
                io::Seek::rewind(&mut &*file)?;
                io::copy(&mut &*file, out).map(drop)
            }),
            Body::Tiff(tiles) => {
                let tags = prj::to_tags(georef);
                let geo = tags.as_ref().unwrap_or(&georef.tags);
                let mut finished = output.write_with(|out| tiles.finish(geo, nodata.as_deref(), out))?;
                finished.notes.extend(tags.is_none().then(|| text::lost_system(output)));
                Ok(finished)
            }
            Body::Text(values) => {
                let values = values.into_inner().unwrap_or_else(PoisonError::into_inner);
                let values = number_type.view(bytemuck::cast_slice(&values)).slice(0, shape.cells());
                match output.extension() {
                    "asc" => text::write_esri_ascii(output, shape, values, nodata.as_deref(), georef),
                    _ => text::write_table(output, shape, values, self.reads_back),
                }
            }
        }
    }
}

//! Where the engine puts its rows.

use std::sync::{Mutex, PoisonError};

use crate::window::Source;
use crate::{Machine, Rect, Result, Shape, memory, progress};

/// A result is cut at multiples of this many rows and columns.
const SIDE: usize = 256;

/// Takes a result a window at a time: each cell once, in any order, from any thread.
///
/// Windows start at multiples of 256 rows and columns, and end at such multiples or at the grid's edge.
pub trait Sink<T>: Sync {
    /// Takes the cells of `area`, row after row with no gaps.
    fn write(&self, area: Rect, values: &[T]) -> Result<()>;

    /// Whether each row of a window has a cost of its own, such as a system call. The engine then
    /// gathers wide windows.
    fn prefers_wide(&self) -> bool {
        false
    }
}

/// A closure as a sink.
pub struct FnSink<F>(pub F);

impl<T, F: Fn(Rect, &[T]) -> Result<()> + Sync> Sink<T> for FnSink<F> {
    fn write(&self, area: Rect, values: &[T]) -> Result<()> {
        self.0(area, values)
    }
}

/// A sink over memory.
pub struct SliceSink<'a, T> {
    /// The columns of the grid.
    cols: usize,
    /// The rows of each band.
    band_rows: usize,
    /// The memory, cut into bands of whole rows so that threads seldom wait for each other.
    bands: Vec<Mutex<&'a mut [T]>>,
}

impl<'a, T> SliceSink<'a, T> {
    /// Writes into `values`, which holds a grid of this shape in row order.
    pub fn new(shape: Shape, values: &'a mut [T]) -> Self {
        let band_rows = SIDE * (SIDE / shape.cols).max(1);
        let bands = values.chunks_mut(band_rows.min(shape.rows) * shape.cols).map(Mutex::new).collect();
        Self { cols: shape.cols, band_rows, bands }
    }
}

impl<T: Copy + Send> Sink<T> for SliceSink<'_, T> {
    fn write(&self, area: Rect, values: &[T]) -> Result<()> {
        for index in area.top / self.band_rows..area.bottom().div_ceil(self.band_rows) {
            let band = Rect { top: index * self.band_rows, left: 0, rows: self.band_rows, cols: self.cols };
            let Some(overlap) = band.intersect(area) else { continue };
            let mut to = self.bands[index].lock().unwrap_or_else(PoisonError::into_inner);
            let (runs, len) =
                if overlap.cols == self.cols { (1, overlap.cells()) } else { (overlap.rows, overlap.cols) };
            for row in overlap.top..overlap.top + runs {
                to[band.index(row, overlap.left)..][..len]
                    .copy_from_slice(&values[area.index(row, overlap.left)..][..len]);
            }
        }
        Ok(())
    }
}

/// Writes a whole source to a sink, on all cores.
pub fn copy_to_sink<T: bytemuck::Pod>(
    source: &dyn Source<T>,
    sink: &dyn Sink<T>,
    machine: Machine,
) -> Result<()> {
    let shape = source.shape();
    let cols = shape.cols.min(if sink.prefers_wide() { SIDE * 64 } else { SIDE * 4 });
    let window = Shape { rows: SIDE * (SIDE / cols).max(1), cols };
    progress::begin("writing", shape.cells())?;
    machine.each_with(shape.rect().split(window), Vec::new, |buffer, area| {
        let values = memory::reuse(buffer, area.cells())?;
        source.read(area, values)?;
        progress::advance(area.cells())?;
        sink.write(area, values)
    })?;
    Ok(())
}

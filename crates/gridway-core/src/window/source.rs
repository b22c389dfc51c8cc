//! Where the engine gets its rows.

use crate::{Cell, Grid, Machine, Rect, Result, Shape, memory, progress};

/// A grid that can be read a window at a time: in any order, any number of times, from any thread.
pub trait Source<T>: Sync {
    /// The size of the whole grid.
    fn shape(&self) -> Shape;

    /// Fills `out` with the cells of `area`, row after row with no gaps.
    fn read(&self, area: Rect, out: &mut [T]) -> Result<()>;

    /// All cells in row order, if they are in memory. The engine then reads them in place.
    fn in_memory(&self) -> Option<&[T]> {
        None
    }

    /// The unit in which the cells are stored, such as a compressed piece of a TIFF. Reading some of
    /// one costs as much as reading it whole.
    fn grain(&self) -> Shape {
        Shape { rows: 1, cols: 1 }
    }
}

/// Borrowed values in row order.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, T> {
    /// The size of the grid.
    pub shape: Shape,
    /// One value for each cell.
    pub values: &'a [T],
}

impl<'a, T> From<&'a Grid<T>> for View<'a, T> {
    fn from(grid: &'a Grid<T>) -> Self {
        Self { shape: grid.shape().into(), values: grid.as_slice() }
    }
}

impl<T: Copy + Sync> Source<T> for View<'_, T> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&self, area: Rect, out: &mut [T]) -> Result<()> {
        let first = self.shape.rect().index(area.top, area.left);
        if area.cols == self.shape.cols {
            out.copy_from_slice(&self.values[first..][..area.cells()]);
        } else {
            for (to, from) in
                out.chunks_exact_mut(area.cols).zip(self.values[first..].chunks(self.shape.cols))
            {
                to.copy_from_slice(&from[..area.cols]);
            }
        }
        Ok(())
    }

    fn in_memory(&self) -> Option<&[T]> {
        Some(self.values)
    }
}

/// Borrowed values, each converted as it is read.
pub(crate) struct Mapped<'a, T, F>(pub View<'a, T>, pub F);

impl<T: Copy + Sync, U, F: Fn(T) -> U + Sync> Source<U> for Mapped<'_, T, F> {
    fn shape(&self) -> Shape {
        self.0.shape
    }

    fn read(&self, area: Rect, out: &mut [U]) -> Result<()> {
        for (row, out) in (area.top..).zip(out.chunks_exact_mut(area.cols)) {
            let values = &self.0.values[self.0.shape.index(Cell { row, col: area.left })..];
            out.iter_mut().zip(values).for_each(|(out, &value)| *out = self.1(value));
        }
        Ok(())
    }
}

/// The values of one rectangle of a grid, wherever they lie.
pub(crate) struct Window<'a, T> {
    /// The window's cells, as rows and columns of the grid.
    pub area: Rect,
    /// How far apart in `values` two rows begin.
    pub stride: usize,
    /// The values, from the window's first cell on.
    pub values: &'a [T],
}

impl<'a, T: bytemuck::Zeroable> Window<'a, T> {
    /// Borrows `area` from a source whose first cell is `origin`, or else reads it into a buffer.
    pub fn read(source: &'a dyn Source<T>, origin: Cell, area: Rect, buffer: &'a mut Vec<T>) -> Result<Self> {
        let own = area.relative_to(origin);
        let whole = source.shape().rect();
        if let Some(values) = source.in_memory() {
            return Ok(Self { area, stride: whole.cols, values: &values[whole.index(own.top, own.left)..] });
        }
        let values = memory::scratch(buffer, area.cells())?;
        source.read(own, values)?;
        Ok(Self { area, stride: area.cols, values })
    }

    /// The rows of `inner`, to be copied `stride` apart. Where neither side has gaps, all come as one.
    #[inline(always)]
    pub fn runs(&self, inner: Rect, stride: usize) -> impl Iterator<Item = &'a [T]> + use<'a, T> {
        let first = (inner.top - self.area.top) * self.stride + inner.left - self.area.left;
        let gapless = inner.cols == self.stride && inner.cols == stride;
        let (runs, len) = if gapless { (1, inner.cells()) } else { (inner.rows, inner.cols) };
        let values = self.values;
        let own_stride = self.stride;
        (0..runs).map(move |run| &values[first + run * own_stride..][..len])
    }
}

/// Fills `out` with the cells from index `first` on, in row order.
pub fn read_range<T>(source: &dyn Source<T>, mut first: usize, mut out: &mut [T]) -> Result<()> {
    let shape = source.shape();
    while !out.is_empty() {
        let cell = shape.cell(first);
        let (rows, cols) = if cell.col == 0 && out.len() >= shape.cols {
            (out.len() / shape.cols, shape.cols)
        } else {
            (1, out.len().min(shape.cols - cell.col))
        };
        let (now, later) = out.split_at_mut(rows * cols);
        source.read(Rect { top: cell.row, left: cell.col, rows, cols }, now)?;
        first += rows * cols;
        out = later;
    }
    Ok(())
}

/// How many cells to read at a time in row order: about `wanted`, a multiple of 8, and whole grains.
pub(crate) fn range_len<T>(source: &dyn Source<T>, wanted: usize) -> usize {
    let shape = source.shape();
    let grain = source.grain();
    if grain.cols == 1 && grain.rows == 1 {
        return wanted.next_multiple_of(8);
    }
    let band = grain.rows.min(shape.rows) * shape.cols;
    wanted.next_multiple_of(band << 3u32.saturating_sub(band.trailing_zeros()))
}

/// Reads a whole source into memory, on all cores.
pub fn load<T: bytemuck::Zeroable + Copy + Send>(
    source: &dyn Source<T>,
    machine: Machine,
) -> Result<Grid<T>> {
    /// Few enough cells to stay in the cache between being cleared and being read.
    const PART: usize = 1 << 16;
    let shape = source.shape();
    progress::begin("reading", shape.cells())?;
    let values = memory::in_parts(shape.cells(), range_len(source, PART), machine, |first, out| {
        progress::advance(out.len())?;
        read_range(source, first, out)
    })?;
    Grid::from_vec(shape.rows, shape.cols, values)
}

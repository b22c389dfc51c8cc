//! A grid of numbers that can be read a window at a time, whatever stores it.

use super::{Declared, NumberType, Values};
use crate::{Rect, Result, Shape};

/// Takes one piece of a raster: its rectangle, and its values row after row with no gaps.
pub type Visit<'a> = dyn FnMut(Rect, Values<'_>) -> Result<()> + 'a;

/// A grid of numbers of one type. Each numeric file format implements this.
pub trait Raster: Send + Sync {
    /// The size of the whole grid.
    fn shape(&self) -> Shape;

    /// The type of every value.
    fn number_type(&self) -> NumberType;

    /// Visits pieces that together cover `area` once, in any order. A piece may reach past `area`,
    /// as a whole grain does.
    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()>;

    /// What the file itself says of its numbers.
    fn declared(&self) -> Declared {
        Declared::default()
    }

    /// See [`Source::grain`](crate::window::Source::grain).
    fn grain(&self) -> Shape {
        Shape { rows: 1, cols: 1 }
    }
}

/// Lets the adapters own their raster or borrow it.
macro_rules! forward_raster {
    ($($pointer:ty),*) => {$(
        impl<R: Raster + ?Sized> Raster for $pointer {
            fn shape(&self) -> Shape {
                (**self).shape()
            }

            fn number_type(&self) -> NumberType {
                (**self).number_type()
            }

            fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
                (**self).scan(area, visit)
            }

            fn declared(&self) -> Declared {
                (**self).declared()
            }

            fn grain(&self) -> Shape {
                (**self).grain()
            }
        }
    )*};
}
forward_raster!(&R, Box<R>, std::sync::Arc<R>);

/// Scans `area`, and pairs each run of values with its index and its slice in `out`.
pub(crate) fn scan_runs<T>(
    raster: &dyn Raster,
    area: Rect,
    out: &mut [T],
    mut convert: impl FnMut(usize, Values<'_>, &mut [T]),
) -> Result<()> {
    raster.scan(area, &mut |piece, values| {
        let Some(overlap) = piece.intersect(area) else { return Ok(()) };
        let gapless = overlap.cols == piece.cols && overlap.cols == area.cols;
        let (runs, len) = if gapless { (1, overlap.cells()) } else { (overlap.rows, overlap.cols) };
        for row in overlap.top..overlap.top + runs {
            let first = area.index(row, overlap.left);
            convert(first, values.slice(piece.index(row, overlap.left), len), &mut out[first..][..len]);
        }
        Ok(())
    })
}

/// Borrowed numbers in row order.
#[derive(Clone, Copy, Debug)]
pub struct MemoryRaster<'a> {
    /// The size of the grid.
    shape: Shape,
    /// One number for each cell.
    values: Values<'a>,
}

impl<'a> MemoryRaster<'a> {
    /// Checks that the values fill the grid.
    pub fn new(rows: usize, cols: usize, values: Values<'a>) -> Result<Self> {
        let shape = Shape::new(rows, cols)?;
        shape.check_len(values.len())?;
        Ok(Self { shape, values })
    }
}

impl Raster for MemoryRaster<'_> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn number_type(&self) -> NumberType {
        self.values.number_type()
    }

    fn scan(&self, _: Rect, visit: &mut Visit<'_>) -> Result<()> {
        visit(self.shape.rect(), self.values)
    }
}

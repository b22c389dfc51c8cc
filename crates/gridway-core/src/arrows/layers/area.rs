//! The layer of areas: an accumulation whose weights are the sizes of the cells.

use crate::window::{Sink, Source};
use crate::{Cell, Rect, Result, Shape, Spacing, memory};

/// The cells' areas as weights. Each is a whole number, and all together are under 2^53. So no sum is rounded, and
/// none depends on the order of its terms.
#[derive(Clone, Copy)]
pub struct CellAreas<'a> {
    spacing: &'a Spacing,
    /// The cells that the source gives.
    area: Rect,
    /// The weight that no cell passes: a power of two.
    greatest: f64,
}

impl<'a> CellAreas<'a> {
    /// The weights of an area of a grid.
    pub fn new(spacing: &'a Spacing, grid: Shape, area: Rect) -> Self {
        let bits = (f64::MANTISSA_DIGITS - 1).saturating_sub(grid.cells().ilog2());
        Self { spacing, area, greatest: (1u64 << bits) as f64 }
    }

    /// The weight of so many cells of a row.
    #[inline]
    pub fn of_run(&self, first: Cell, len: usize) -> f64 {
        match self.spacing.by_columns {
            true => (first.col..first.col + len).map(|col| self.of(Cell { col, ..first })).sum(),
            false => self.of(first) * len as f64,
        }
    }

    #[inline]
    fn of(&self, cell: Cell) -> f64 {
        (self.spacing.at(cell).area / self.spacing.greatest_area * self.greatest + 0.5) as u64 as f64
    }

    /// The km² of a sum of weights.
    #[inline]
    pub fn km2(&self, weight: f64) -> f64 {
        weight * (self.spacing.greatest_area / self.greatest) / 1e6
    }

    /// Takes sums of weights, and passes them on as km².
    pub fn in_km2(self, sink: &'a dyn Sink<f64>) -> impl Sink<f64> + 'a {
        InKm2(self, sink)
    }
}

impl Source<f64> for CellAreas<'_> {
    fn shape(&self) -> Shape {
        self.area.into()
    }

    fn read(&self, area: Rect, out: &mut [f64]) -> Result<()> {
        let left = self.area.left + area.left;
        for (row, out) in (self.area.top + area.top..).zip(out.chunks_exact_mut(area.cols)) {
            if self.spacing.by_columns {
                (left..).zip(out).for_each(|(col, weight)| *weight = self.of(Cell { row, col }));
            } else {
                out.fill(self.of(Cell { row, col: left }));
            }
        }
        Ok(())
    }
}

struct InKm2<'a>(CellAreas<'a>, &'a dyn Sink<f64>);

impl Sink<f64> for InKm2<'_> {
    fn write(&self, area: Rect, sums: &[f64]) -> Result<()> {
        self.1.write(area, &memory::collect(sums.iter().map(|&sum| self.0.km2(sum)))?)
    }

    fn prefers_wide(&self) -> bool {
        self.1.prefers_wide()
    }
}

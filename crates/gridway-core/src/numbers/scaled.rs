//! A raster whose scale and offset are applied.

use super::{Declared, Number, NumberType, Raster, Visit, nodata_span};
use crate::{Rect, Result, Shape, with_values};

/// The quantities that a raster's numbers stand for, as `f64`, with NaN for no data.
pub struct Scaled<R> {
    /// The numbers as they are stored.
    pub raster: R,
    /// Those of them that mean no data.
    pub nodata: Vec<f64>,
}

impl<R: Raster> Raster for Scaled<R> {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    fn number_type(&self) -> NumberType {
        NumberType::F64
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        let (scale, offset) = self.raster.declared().scale_and_offset.unwrap_or((1.0, 0.0));
        let spans: Vec<_> =
            self.nodata.iter().map(|&it| nodata_span(it, self.raster.number_type())).collect();
        let quantity = |number: f64| match spans.iter().any(|span| span.contains(&number)) {
            true => f64::NAN,
            false => number * scale + offset,
        };
        let mut quantities = Vec::new();
        self.raster.scan(area, &mut |piece, values| {
            let Some(overlap) = piece.intersect(area) else { return Ok(()) };
            overlap.split(Shape { rows: 1, cols: overlap.cols }).try_for_each(|run| {
                quantities.clear();
                with_values!(values.slice(piece.index(run.top, run.left), run.cols), numbers => {
                    quantities.extend(numbers.iter().map(|number| quantity(number.widen_to_f64())));
                });
                visit(run, f64::wrap(&quantities))
            })
        })
    }

    fn declared(&self) -> Declared {
        Declared { has_gaps: true, ..Declared::default() }
    }

    fn grain(&self) -> Shape {
        self.raster.grain()
    }
}

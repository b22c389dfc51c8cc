//! A raster with a mask.

use super::{Declared, Number, NumberType, Raster, Visit, scan_runs};
use crate::{Rect, Result, Shape, memory, with_values};

/// The cells that are read at a time, unless a grain has more.
const BAND: usize = 1 << 18;

/// A raster as floats, in which masked cells hold NaN.
pub struct Masked<R, M> {
    /// The numbers.
    pub raster: R,
    /// A number for each cell.
    pub mask: M,
    /// Whether a 0 in the mask hides its cell, as in GDAL. If not, all else does, as in NumPy.
    pub zero_hides: bool,
}

impl<R: Raster, M: Raster> Masked<R, M> {
    fn scan_as<T: Number>(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        let most = if self.raster.declared().is_boolean { 1.0 } else { f64::NAN };
        let grain = self.grain();
        let cols = area.cols.min((BAND / grain.rows).max(1).next_multiple_of(grain.cols));
        let mut buffer = Vec::new();
        for band in area.split(Shape { rows: (BAND / cols).max(1).next_multiple_of(grain.rows), cols }) {
            let floats: &mut [T] = memory::reuse(&mut buffer, band.cells())?;
            scan_runs(&self.raster, band, floats, |_, values, floats| {
                with_values!(values, values => for (float, value) in floats.iter_mut().zip(values) {
                    let value = value.widen_to_f64();
                    *float = T::cast_from_f64(if value > most { most } else { value });
                });
            })?;
            scan_runs(&self.mask, band, floats, |_, marks, floats| {
                with_values!(marks, marks => for (float, mark) in floats.iter_mut().zip(marks) {
                    let is_hidden = (mark.widen_to_f64() == 0.0) == self.zero_hides;
                    *float = if is_hidden { T::cast_from_f64(f64::NAN) } else { *float };
                });
            })?;
            visit(band, T::wrap(floats))?;
        }
        Ok(())
    }
}

impl<R: Raster, M: Raster> Raster for Masked<R, M> {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    /// The narrowest float that holds every value.
    fn number_type(&self) -> NumberType {
        if self.raster.number_type().fits_f32() { NumberType::F32 } else { NumberType::F64 }
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        match self.number_type() {
            NumberType::F32 => self.scan_as::<f32>(area, visit),
            _ => self.scan_as::<f64>(area, visit),
        }
    }

    fn declared(&self) -> Declared {
        Declared { has_gaps: true, is_boolean: false, ..self.raster.declared() }
    }

    fn grain(&self) -> Shape {
        let (own, mask) = (self.raster.grain(), self.mask.grain());
        if own.cells() > 1 { own } else { mask }
    }
}

//! What a file or an array says of its own numbers.

use std::ops::RangeInclusive;

use super::{NumberType, Raster, Visit};
use crate::{Note, Rect, Result, Shape};

/// What a raster says of its own numbers. The default says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Declared {
    /// The value that means "no data".
    pub nodata: Option<f64>,
    /// Whether the reader has put that value where the file has no cell, so that the user's cannot replace it.
    pub is_in_gaps: bool,
    /// Whether NaN means that too, as it does for an empty or a masked cell.
    pub has_gaps: bool,
    /// Whether they are bytes that stand for true and false. Any but 0 is then 1.
    pub is_boolean: bool,
    /// What to multiply a number by, and then to add, to get the quantity that it stands for.
    pub scale_and_offset: Option<(f64, f64)>,
}

impl Declared {
    /// The values that mean "no data", given any that the user names in place of the raster's own.
    pub fn nodata_given(self, named: &[f64]) -> Vec<f64> {
        named.iter().copied().chain(self.nodata.filter(|_| named.is_empty() || self.is_in_gaps)).collect()
    }

    /// The note for numbers that are read as codes, which no scale applies to.
    pub fn unscaled_note(self) -> Option<Note> {
        self.scale_and_offset.map(|(scale, offset)| {
            Note::new(format!(
                "the scale of {scale} and the offset of {offset} were not applied: codes are read as stored"
            ))
        })
    }
}

/// A raster with other declarations than its own.
pub struct Redeclared<R>(pub R, pub Declared);

impl<R: Raster> Raster for Redeclared<R> {
    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn number_type(&self) -> NumberType {
        self.0.number_type()
    }

    fn scan(&self, area: Rect, visit: &mut Visit<'_>) -> Result<()> {
        self.0.scan(area, visit)
    }

    fn declared(&self) -> Declared {
        self.1
    }

    fn grain(&self) -> Shape {
        self.0.grain()
    }
}

/// The values that a nodata stands for in a grid of this type. A float loses digits as it goes through
/// text or through 32 bits, and so is matched loosely. No real value comes near the largest floats.
pub fn nodata_span(nodata: f64, of: NumberType) -> RangeInclusive<f64> {
    let size = nodata.abs();
    let (least, most) = match of {
        NumberType::F32 | NumberType::F64 if size >= 1e30 => {
            (0.99 * size.min(f32::MAX.into()), f64::INFINITY)
        }
        NumberType::F64 if size.fract() != 0.0 || size >= 1e20 => {
            let ratio = 1.0 + f64::from(f32::EPSILON);
            (size / ratio, size * ratio)
        }
        _ => (of.round(size), of.round(size)),
    };
    if nodata < 0.0 { -most..=-least } else { least..=most }
}

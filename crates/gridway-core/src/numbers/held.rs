//! A raster that has been brought into memory.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::raster::scan_runs;
use super::{Declared, Number, NumberType, Raster, Values, Visit};
use crate::window::{Source, load};
use crate::{Grid, Machine, Rect, Result, Shape, with_number_type};

/// The numbers of a raster, in their own type and in row order.
pub struct HeldRaster {
    values: Box<dyn AnyGrid>,
    shape: Shape,
    declared: Declared,
}

trait AnyGrid: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn values(&self) -> Values<'_>;
}

impl<T: Number + UnwindSafe + RefUnwindSafe> AnyGrid for Grid<T> {
    fn values(&self) -> Values<'_> {
        T::wrap(self.as_slice())
    }
}

impl HeldRaster {
    /// Reads a whole raster, on all cores.
    pub fn load(raster: &dyn Raster, machine: Machine) -> Result<Self> {
        let values: Box<dyn AnyGrid> =
            with_number_type!(raster.number_type(), T => Box::new(load::<T>(&AsStored(raster), machine)?));
        Ok(Self { values, shape: raster.shape(), declared: raster.declared() })
    }

    /// All numbers.
    pub fn values(&self) -> Values<'_> {
        self.values.values()
    }
}

impl Raster for HeldRaster {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn number_type(&self) -> NumberType {
        self.values().number_type()
    }

    fn scan(&self, _: Rect, visit: &mut Visit<'_>) -> Result<()> {
        visit(self.shape.rect(), self.values())
    }

    fn declared(&self) -> Declared {
        self.declared
    }
}

/// A raster as a source of its own type of number.
pub struct AsStored<'a>(pub &'a dyn Raster);

impl<T: Number> Source<T> for AsStored<'_> {
    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn read(&self, area: Rect, out: &mut [T]) -> Result<()> {
        assert_eq!(self.0.number_type(), T::TYPE, "a raster is read in its own type");
        scan_runs(self.0, area, out, |_, values, out| {
            out.copy_from_slice(bytemuck::cast_slice(values.bytes()))
        })
    }

    fn grain(&self) -> Shape {
        self.0.grain()
    }
}

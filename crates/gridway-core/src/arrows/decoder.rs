//! Reads a grid of numbers as arrows, and explains what is wrong when they do not fit the encoding.

use super::Encoding;
use super::encoding::meanings;
use crate::numbers::{CodeTable, INVALID, Raster};
use crate::window::Source;
use crate::{Cell, Error, Machine, Rect, Result, Shape};

/// A raster read as [`Arrow`](super::Arrow) codes.
pub struct ArrowDecoder<R> {
    raster: R,
    encoding: Encoding,
    table: CodeTable,
}

impl<R: Raster> ArrowDecoder<R> {
    /// Reads a raster in an encoding. `nodata` takes the place of the raster's own.
    pub fn new(raster: R, encoding: Encoding, nodata: Option<f64>, machine: Machine) -> Self {
        let named = meanings(encoding, nodata.or(raster.nodata()));
        Self { table: CodeTable::new(named, INVALID, raster.number_type(), machine.simd), raster, encoding }
    }

    /// The numbers beneath the arrows.
    pub fn raster(&self) -> &R {
        &self.raster
    }

    fn misfit(&self, cell: Cell, value: f64) -> Error {
        Error::input(format!("cell {cell} holds {value}, which is no code of the {} encoding", self.encoding))
    }
}

impl<R: Raster> Source<u8> for ArrowDecoder<R> {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        self.table
            .read(&self.raster, area, out)?
            .map_or(Ok(()), |(cell, value)| Err(self.misfit(cell, value)))
    }

    fn grain(&self) -> Shape {
        self.raster.grain()
    }
}

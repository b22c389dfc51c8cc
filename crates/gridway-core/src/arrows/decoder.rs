//! Reads a grid of numbers as arrows.

use std::sync::OnceLock;

use super::Encoding;
use super::diagnosis::{Suggestion, misfit, suggest};
use super::encoding::code_table;
use crate::numbers::{CodeTable, Raster};
use crate::window::Source;
use crate::{Cell, Machine, Rect, Result, Shape};

/// A raster read as [`Arrow`](super::Arrow) codes.
pub struct ArrowDecoder<R> {
    /// The numbers.
    raster: R,
    /// How they write directions.
    encoding: Encoding,
    /// The nodata value that the caller named, if any.
    nodata: Option<f64>,
    /// The code of each number.
    table: CodeTable,
    /// If the raster is a block of a larger grid, its first cell there.
    origin: Cell,
    /// What the search for other encodings runs on.
    machine: Machine,
    /// The encodings that would fit. Worked out once, however many threads meet a value that does not.
    suggestions: OnceLock<Vec<Suggestion>>,
}

impl<R: Raster> ArrowDecoder<R> {
    /// Reads a raster in an encoding. `nodata` overrides the raster's own.
    pub fn new(raster: R, encoding: Encoding, nodata: Option<f64>, machine: Machine) -> Self {
        let table = code_table(&raster, encoding, nodata, machine.simd);
        Self {
            raster,
            encoding,
            nodata,
            table,
            origin: Cell::default(),
            machine,
            suggestions: OnceLock::new(),
        }
    }

    /// Says that the raster is the block of a larger grid from this cell on, for errors to name cells by.
    #[must_use]
    pub fn at(self, origin: Cell) -> Self {
        Self { origin, ..self }
    }

    /// The numbers beneath the arrows.
    pub fn raster(&self) -> &R {
        &self.raster
    }
}

impl<R: Raster> Source<u8> for ArrowDecoder<R> {
    fn shape(&self) -> Shape {
        self.raster.shape()
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        let Some((cell, value)) = self.table.read(&self.raster, area, out)? else { return Ok(()) };
        let suggest = || suggest(&self.raster, self.encoding, self.nodata, cell, self.machine);
        let cell = Cell { row: self.origin.row + cell.row, col: self.origin.col + cell.col };
        Err(misfit(
            cell,
            value,
            self.raster.number_type(),
            self.encoding,
            self.suggestions.get_or_init(suggest),
        ))
    }

    fn grain(&self) -> Shape {
        self.raster.grain()
    }
}

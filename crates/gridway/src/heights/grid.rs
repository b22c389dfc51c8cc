//! An elevation model in memory.

use std::fmt;
use std::sync::Arc;

use gridway_core::arrows::ArrowGrid;
use gridway_core::arrows::layers::{AnySink, NumberSink};
use gridway_core::heights::{Census, Drain, Relief};
use gridway_core::numbers::{HeldRaster, Number, NumberType, Raster, nodata_span};
use gridway_core::window::{Sink, SliceSink};
use gridway_core::{Cell, Error, Machine, Note, Result, memory, with_number_type};

use super::drainage::{Drainage, declared_nodata, in_row_order};
use crate::arrows::Arrows;
use crate::grid::Grid;
use crate::metadata::{Metadata, metadata_methods};

/// An elevation model: a height for each cell, in any type of number, or void. Clones share the heights.
///
/// Water leaves it at the *outlets*: the cells on its edge, those beside void, and any [sinks](Self::sinks).
///
/// ```
/// let heights = gridway::Heights::from_slice(3, 4, &[9, 9, 9, 9, 9, 1, 2, 5, 9, 9, 9, 9])?;
/// assert_eq!(heights.filled::<i32>()?[(1, 1)], 5);
/// assert_eq!(heights.arrows()?.trace((1, 1))?.len(), 3);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Heights {
    pub(crate) numbers: Arc<HeldRaster>,
    pub(crate) nodata: Vec<f64>,
    pub(crate) sinks: Vec<Cell>,
    pub(crate) metadata: Metadata,
}

impl Heights {
    metadata_methods!();

    /// The height of a cell, or `None` at void and outside the grid.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<f64> {
        let cell = Some(cell.into()).filter(|&cell| self.numbers.shape().contains(cell))?;
        let height = self.numbers.values().get(self.numbers.shape().index(cell));
        let is_nodata = |&nodata: &f64| nodata_span(nodata, self.numbers.number_type()).contains(&height);
        (height.is_finite() && !self.nodata.iter().any(is_nodata)).then_some(height)
    }

    /// The same heights, with cells at which water leaves the grid, such as a sinkhole or a lake with no outflow.
    ///
    /// ```
    /// let heights = gridway::Heights::from_slice(3, 3, &[9, 9, 9, 9, 1, 9, 9, 9, 9])?;
    /// assert_eq!(heights.sinks([(1, 1)]).arrows()?.summary()?.stopping, 9);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[must_use]
    pub fn sinks(&self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { sinks: in_row_order(cells), ..self.clone() }
    }

    /// For each cell: the least height to which water must rise there to reach an outlet. Nothing is added to make it
    /// slope, and void cells keep their values.
    ///
    /// # Errors
    /// If `T` is neither the type of the heights nor a float that holds it, or if a sink is void or outside the grid.
    pub fn filled<T: Number>(&self) -> Result<Grid<T>> {
        let own = self.numbers.number_type();
        if T::TYPE == own {
            let mut values = memory::zeroed(self.numbers.shape().cells())?;
            let (nodata, notes) = self.fill(&mut values)?;
            return Grid::result(values, nodata, self.metadata.with_notes(notes));
        }
        if !(T::TYPE == NumberType::F64 || (T::TYPE == NumberType::F32 && own.fits_f32())) {
            let name = format!("{own:?}").to_lowercase();
            return Err(Error::argument(format!(
                "the heights are of the type {name}; ask for that, or for f64"
            )));
        }
        with_number_type!(own, Own => {
            let filled = self.filled::<Own>()?;
            let nodata = declared_nodata(&*self.numbers, &self.nodata);
            Ok(Grid { nodata, ..filled.map(|height| T::cast_from_f64(height.widen_to_f64())) })
        })
    }

    /// Directions under which every cell reaches an outlet: the steepest descent on the [filled](Self::filled)
    /// surface, by true distances. Under a lake a river keeps to its bed, and on level ground paths draw together.
    ///
    /// # Errors
    /// If a sink is void or outside the grid.
    pub fn arrows(&self) -> Result<Arrows> {
        self.drained(None).map(|(arrows, _)| arrows)
    }

    /// The type in which the heights are held.
    #[doc(hidden)]
    pub fn number_type(&self) -> NumberType {
        self.numbers.number_type()
    }

    /// Writes the filled heights into memory of their own type that the caller owns. Returns their nodata.
    #[doc(hidden)]
    pub fn fill<T: Number>(&self, values: &mut [T]) -> Result<(Option<T>, Vec<Note>)> {
        let sink = AnySink::new(SliceSink::new(self.numbers.shape(), values));
        let (_, notes) = self.run(Some(&sink), None)?;
        Ok((declared_nodata(&*self.numbers, &self.nodata), notes))
    }

    /// The arrows, and in the same pass the filled heights.
    pub(crate) fn drained(&self, filled: Option<&dyn NumberSink>) -> Result<(Arrows, Census)> {
        let shape = self.numbers.shape();
        let mut codes = memory::zeroed(shape.cells())?;
        let (census, notes) = self.run(filled, Some(&SliceSink::new(shape, &mut codes)))?;
        let grid = ArrowGrid::from_codes(gridway_core::Grid::from_vec(shape.rows, shape.cols, codes)?)?;
        Ok((Arrows::new(grid, self.metadata.with_notes(notes)), census))
    }

    fn run(
        &self,
        filled: Option<&dyn NumberSink>,
        arrows: Option<&dyn Sink<u8>>,
    ) -> Result<(Census, Vec<Note>)> {
        /// A grid of fewer cells is drained as one block, whatever its type.
        const LARGE: usize = 1 << 22;
        let relief = Relief { stops: &self.sinks, ..Relief::whole(&*self.numbers, &self.nodata) };
        let drainage = Drainage::new(relief, &self.metadata, arrows.is_some())?;
        let mut drain = drainage.drain(filled, arrows);
        // The copy of the heights and the engine's state together stay under 10 bytes a cell.
        if self.numbers.number_type().size() == 8 && relief.grid.cells() > LARGE {
            let longer = relief.grid.rows.max(relief.grid.cols);
            drain = Drain { block_tiles: longer.div_ceil(3 * drain.tile_side), ..drain };
        }
        drainage.run(drain, Machine::current()?)
    }
}

impl fmt::Debug for Heights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Heights").field("shape", &self.shape()).finish_non_exhaustive()
    }
}

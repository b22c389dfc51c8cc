//! Heights beside an arrow grid of the same ground, whose cells may lie in another order.

use gridway_core::heights::Relief;
use gridway_core::numbers::Raster;
use gridway_core::window::Source;
use gridway_core::{Alignment, Cell, Error, Machine, Note, Rect, Result, Shape};

use super::doubts::{directions_warning, nodata_warning_beside_arrows};
use super::grid::Heights;
use crate::metadata::Metadata;

/// Heights at the cells of another grid, with NaN at void.
pub(crate) struct LinedUp {
    heights: Heights,
    alignment: Option<Alignment>,
    /// What the user should hear of.
    pub notes: Vec<Note>,
}

impl Heights {
    /// These heights at the cells of a grid, by their places.
    pub(crate) fn lined_up_with(&self, grid: &Metadata) -> Result<LinedUp> {
        let (alignment, note) = grid.line_up(&self.metadata, "heights")?;
        let (own, theirs) = (self.numbers.shape(), grid.shape());
        if alignment.is_none() && own != theirs {
            let cause =
                format!("the heights have {own}, but the grid has {theirs}; give one height for each cell");
            return Err(Error::argument(cause));
        }
        let relief = Relief::whole(&*self.numbers, &self.nodata);
        let notes = [note, nodata_warning_beside_arrows(relief)?, directions_warning(relief)?];
        let notes = notes.into_iter().flatten().collect();
        Ok(LinedUp { heights: self.clone(), alignment, notes })
    }

    /// The same beside the arrows that were worked out from them, which has brought up all that there is to say.
    #[cfg(feature = "io")]
    pub(crate) fn beside_own_arrows(&self) -> LinedUp {
        LinedUp { heights: self.clone(), alignment: None, notes: Vec::new() }
    }
}

impl LinedUp {
    pub fn at(&self, cell: Cell) -> f64 {
        self.heights.get(self.alignment.map_or(cell, |it| it.cell(cell.row, cell.col))).unwrap_or(f64::NAN)
    }
}

impl Source<f64> for LinedUp {
    fn shape(&self) -> Shape {
        self.alignment.map_or(self.heights.numbers.shape(), |alignment| alignment.shape)
    }

    fn read(&self, area: Rect, out: &mut [f64]) -> Result<()> {
        if self.alignment.is_some() {
            out.iter_mut().zip(area.each_cell()).for_each(|(height, cell)| *height = self.at(cell));
            return Ok(());
        }
        let relief = Relief::whole(&*self.heights.numbers, &self.heights.nodata);
        relief.heights(area, out, Machine::current()?.simd)?;
        out.iter_mut().for_each(|height| *height = if height.is_finite() { *height } else { f64::NAN });
        Ok(())
    }
}

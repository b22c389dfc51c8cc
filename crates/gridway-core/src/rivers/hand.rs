//! The height above the nearest river.

use super::flow::{Flow, flagged};
use crate::arrows::{ArrowGrid, Count, STOP, counts_fit};
use crate::window::{Source, load};
use crate::{Area, Grid, Result, memory};

impl Flow<'_> {
    /// For each cell in row order: its height above the first river cell on its path, or NaN if it meets none.
    /// `heights` has NaN at void.
    pub fn hand(&self, heights: &dyn Source<f64>, min_area: Area) -> Result<Vec<f32>> {
        if counts_fit::<u32>(self.grid.shape()) {
            self.hand_by::<u32>(heights, min_area)
        } else {
            self.hand_by::<u64>(heights, min_area)
        }
    }

    /// With a stop on every river cell, each basin is the ground that drains to one of them first.
    fn hand_by<T: Count>(&self, heights: &dyn Source<f64>, min_area: Area) -> Result<Vec<f32>> {
        let shape = self.grid.shape();
        let rivers = self.river_cells(min_area)?;
        let codes =
            self.grid.codes().iter().zip(&rivers).map(|(&code, &river)| if river != 0 { STOP } else { code });
        let dammed = ArrowGrid::from_codes(Grid::from_vec(shape.rows, shape.cols, memory::collect(codes)?)?)?;
        let basins = dammed.basins::<T>(None, self.machine)?.into_vec();
        drop(dammed);

        let basin = |index: usize| basins[index].into() as usize;
        let heights = load(heights, self.machine)?.into_vec();
        let count = basins.iter().map(|&basin| basin.into()).max().unwrap_or(0);
        let mut of_rivers = memory::collect(std::iter::repeat_n(f64::NAN, 1 + count as usize))?;
        flagged(&rivers).for_each(|index| of_rivers[basin(index)] = heights[index]);
        memory::collect(
            heights.iter().enumerate().map(|(index, height)| (height - of_rivers[basin(index)]) as f32),
        )
    }
}

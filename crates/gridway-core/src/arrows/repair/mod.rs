//! The fewest arrows to turn.

mod all;
mod heaps;
mod path;
mod price;
mod uncross;

use price::Climbing;
pub use price::HeightOf;

use super::{Arrow, ArrowGrid, STOP};
use crate::{Cell, Machine, Result};

impl ArrowGrid {
    /// The fewest turns after which no cell is trapped: each cell with its new arrow, in row order.
    /// A new arrow is diagonal only if `diagonal`, or if some arrow of the grid is.
    /// Of such repairs it finds one that makes the fewest new outlets, then crosses the fewest diagonals, and then
    /// climbs the least.
    pub fn repair(
        &self,
        diagonal: bool,
        heights: Option<HeightOf<'_>>,
        machine: Machine,
    ) -> Result<Vec<(Cell, Arrow)>> {
        // Groups of cells are numbered after the cells, and there are fewer of them.
        let search = match (self.shape().cells() < u32::MAX as usize / 2, heights) {
            (true, None) => all::repair::<u32, i64>,
            (true, Some(_)) => all::repair::<u32, Climbing>,
            (false, None) => all::repair::<u64, i64>,
            (false, Some(_)) => all::repair::<u64, Climbing>,
        };
        let mut turns = search(self, heights, self.fates(machine)?.into_vec(), self.ways(diagonal))?;
        uncross::uncross(self, &mut turns, heights, machine)?;
        Ok(turns)
    }

    /// The fewest turns after which the path from one cell visits another, in row order. `None` if stops
    /// and void cells bar every way.
    pub fn repair_path(&self, from: Cell, to: Cell, diagonal: bool) -> Result<Option<Vec<(Cell, Arrow)>>> {
        self.shape().check(from)?;
        self.shape().check(to)?;
        path::repair(self, from, to, self.ways(diagonal))
    }

    /// A copy of the grid with some arrows turned.
    pub fn turned(&self, turns: &[(Cell, Arrow)], machine: Machine) -> Result<Self> {
        let mut grid = Self::from_source(self, machine)?;
        turns.iter().for_each(|&(cell, arrow)| grid.set(cell, arrow));
        Ok(grid)
    }

    /// The arrows that a cell may be turned to. Up and left come first: cells there are freed earlier.
    fn ways(&self, diagonal: bool) -> &'static [Arrow] {
        use Arrow::*;
        let has_diagonal =
            |codes: &[u8]| codes.iter().fold(false, |any, &code| any | (code < STOP) & (code % 2 == 1));
        let ways = &[North, West, East, South, NorthWest, NorthEast, SouthWest, SouthEast];
        if diagonal || self.codes().chunks(4096).any(has_diagonal) { ways } else { &ways[..4] }
    }
}

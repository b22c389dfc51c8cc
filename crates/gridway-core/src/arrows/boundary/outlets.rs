//! Cells that the user names as the mouths of basins.

use crate::{Cell, Rect};

/// Outlets in row order, each with its number from 1. The engine treats them as stops.
#[derive(Debug)]
pub(in crate::arrows) struct Outlets(Vec<(Cell, u64)>);

impl Outlets {
    /// The cells must be in the grid. Of two outlets on one cell the earlier counts.
    pub fn new(cells: &[Cell]) -> Self {
        let mut outlets: Vec<_> = cells.iter().copied().zip(1..).collect();
        outlets.sort_unstable();
        outlets.dedup_by_key(|outlet| outlet.0);
        Self(outlets)
    }

    /// The number of the outlet on a cell, or 0.
    pub fn number(&self, cell: Cell) -> u64 {
        self.0.binary_search_by_key(&cell, |outlet| outlet.0).map_or(0, |index| self.0[index].1)
    }

    /// The outlets in an area, each with its number.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Cell, u64)> {
        let above = |row| self.0.partition_point(|outlet| outlet.0.row < row);
        self.0[above(area.top)..above(area.bottom())]
            .iter()
            .copied()
            .filter(move |outlet| area.contains(outlet.0))
    }
}

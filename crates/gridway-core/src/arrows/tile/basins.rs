//! Finishes a tile's basins.

use super::{Table, Tile};
use crate::arrows::boundary::{Context, Outlets};
use crate::arrows::{Count, Fate, STOP};

impl Tile {
    /// Lists the ends of paths in this tile, those that only the merging of rims has found included.
    /// The tile must be linked.
    pub fn find_ends(&mut self, context: &Context) {
        let index = |&in_grid: &u64| self.index(self.grid.cell(in_grid as usize));
        let late: Vec<u16> = context.late_ends.iter().map(index).collect();
        self.list_ends(&late);
    }

    /// The first cell of each loop that begins in this tile, in row order. The ends must have been found.
    pub fn loop_ends(&self, context: &Context) -> Vec<u16> {
        let trapped_exits =
            self.exit_indices().zip(&context.fates).filter(|exit| *exit.1 == Fate::Trapped as u8);
        let mut trapped_exits: Vec<u16> = trapped_exits.map(|exit| exit.0).collect();
        trapped_exits.sort_unstable();
        let is_on_loop =
            |end: &u16| self.tables.codes[*end] < STOP || trapped_exits.binary_search(end).is_ok();
        self.list.as_slice().iter().copied().filter(is_on_loop).collect()
    }

    /// Numbers the roots, and gives each cell its root's number. The ends must have been found.
    pub fn basins<T: Count>(&self, context: &Context, outlets: Option<&Outlets>, basins: &mut Table<T>) {
        debug_assert_eq!(context.basins.len(), self.exits.len());
        debug_assert_eq!(context.ends_before.len(), self.area.rows);
        if self.has_void || outlets.is_some() {
            basins.0[..self.len].fill(T::default());
        }
        if let Some(outlets) = outlets {
            for (cell, number) in outlets.within(self.area) {
                basins[self.index(cell)] = T::narrow(number);
            }
        } else {
            // Ends are numbered in row order over the whole grid, so each row goes on from the
            // context's count.
            let mut last_row = usize::MAX;
            let mut number = 0;
            for &end in self.list.as_slice() {
                let row = usize::from(end) >> self.shift;
                number = 1 + if row == last_row { number } else { context.ends_before[row] };
                basins[end] = T::narrow(number);
                last_row = row;
            }
        }
        for (index, &number) in self.exit_indices().zip(&context.basins) {
            basins[index] = T::narrow(number);
        }
        self.spread(basins, |basin, _| basin);
    }
}

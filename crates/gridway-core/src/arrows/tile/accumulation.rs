//! Finishes a tile's accumulation.

use std::ops::Add;

use super::{Table, Tile};
use crate::arrows::VOID;
use crate::arrows::boundary::Context;
use crate::numbers::Number;
use crate::simd::vectorize;
use crate::window::Window;

impl Tile {
    /// Copies the loaded area's weights into a table.
    pub fn load_weights(&self, window: &Window<'_, f64>, weights: &mut Table<f64>) {
        for (index, run) in window.runs(self.area, self.stride()).enumerate() {
            weights.0[index * self.stride()..][..run.len()].copy_from_slice(run);
        }
    }

    /// Sets every cell of a table to one value.
    pub fn fill<T: Copy>(&self, values: &mut Table<T>, value: T) {
        vectorize!(self.set, _ => values.0[..self.len].fill(value));
    }

    /// Turns each cell's own weight into its sum, and a void cell's into `at_void`. The tile must be
    /// sorted, with `crossing` the cells of the loops that were cut.
    pub fn accumulate<T>(
        &mut self,
        context: &Context,
        crossing: &[(u16, f64)],
        at_void: T,
        sums: &mut Table<T>,
    ) where
        T: Number + Add<Output = T>,
    {
        for (&(place, _), &inflow) in self.slots.iter().zip(&context.inflows) {
            sums[place] = sums[place] + T::cast_from_f64(inflow);
        }
        self.for_each_move(|place, next| sums[next] = sums[next] + sums[place]);
        self.level_loops(sums);
        for &(place, total) in crossing {
            sums[place] = T::cast_from_f64(total);
        }
        if self.has_ends {
            vectorize!(self.set, _ => {
                for (sum, &code) in sums.0[..self.len].iter_mut().zip(&self.tables.codes.0) {
                    *sum = if code == VOID { at_void } else { *sum };
                }
            });
        }
    }

    /// Gives every cell of a loop within the tile the sum over the whole loop.
    fn level_loops<T: Number + Add<Output = T>>(&mut self, sums: &mut Table<T>) {
        self.list_loop_cells();
        let (links, waiting) = (&self.tables.links, &mut self.tables.bytes);
        // Most loops are two cells that face each other, and these are done without a branch.
        let (cells, mut longer) = (&mut self.relays.places[..self.relays.len], 0);
        for index in 0..cells.len() {
            let (place, next) = (cells[index], links[cells[index]]);
            let (own, other, is_pair) = (sums[place], sums[next], links[next] == place);
            let total = std::hint::select_unpredictable(place < next, own + other, own);
            sums[place] = std::hint::select_unpredictable(is_pair, total, own);
            sums[next] = std::hint::select_unpredictable(is_pair, total, other);
            cells[longer] = place;
            longer += usize::from(!is_pair);
        }
        for &first in &cells[..longer] {
            if waiting[first] == 0 {
                continue;
            }
            let (mut total, mut place) = (sums[first], links[first]);
            while place != first {
                (total, place) = (total + sums[place], links[place]);
            }
            while waiting[place] != 0 {
                (sums[place], waiting[place]) = (total, 0);
                place = links[place];
            }
        }
    }
}

//! Finishes a tile's accumulation.
//!
//! ```text
//! add to each slot what flows in from other tiles
//! for each cell, upstream first: sum[next cell] += sum[cell]
//! give each cell of a loop the total of the loop's basin
//! ```

use std::ops::Add;

use super::{Table, Tile};
use crate::arrows::boundary::Context;
use crate::arrows::{Count, VOID};
use crate::numbers::Number;
use crate::simd::vectorize;
use crate::window::Window;

impl Tile {
    /// Copies the loaded area's weights into a table.
    pub fn load_weights(&self, window: &Window<'_, f64>, weights: &mut Table<f64>) {
        for (nth, run) in window.runs(self.area, self.stride()).enumerate() {
            weights.0[nth * self.stride()..][..run.len()].copy_from_slice(run);
        }
    }

    /// Counts the cells behind each cell; a void one gets 0. `crossing` holds the cells of the loops that were cut.
    pub fn accumulate_cells<T: Count>(
        &mut self,
        context: &Context,
        crossing: &[(u16, f64)],
        sums: &mut Table<T>,
    ) {
        if self.is_swept() {
            self.count_twigs(context, sums);
        } else {
            sums.0[..self.len].fill(T::from(true));
            vectorize!(self.set, _ => self.count_inflows());
        }
        self.accumulate(context, crossing, T::default(), sums);
    }

    /// The same for weights, which it adds up in place. A void cell gets NaN.
    pub fn accumulate_weights(&mut self, context: &Context, crossing: &[(u16, f64)], sums: &mut Table<f64>) {
        vectorize!(self.set, _ => self.count_inflows());
        self.accumulate(context, crossing, f64::NAN, sums);
    }

    /// What each cell waits for must be set, and all that it does not wait for must be in its sum.
    fn accumulate<T>(&mut self, context: &Context, crossing: &[(u16, f64)], at_void: T, sums: &mut Table<T>)
    where
        T: Number + Add<Output = T>,
    {
        debug_assert_eq!(context.inflows.len(), self.slots.len());
        for (&(index, _), &inflow) in self.slots.iter().zip(&context.inflows) {
            sums[index] = sums[index] + T::cast_from_f64(inflow);
        }
        self.sum_downstream(sums);
        self.share_loop_totals(sums);
        for &(index, total) in crossing {
            sums[index] = T::cast_from_f64(total);
        }
        if self.has_void {
            vectorize!(self.set, _ => {
                for (sum, &code) in sums.0[..self.len].iter_mut().zip(&self.tables.codes.0) {
                    *sum = if code == VOID { at_void } else { *sum };
                }
            });
        }
    }

    /// Gives every cell of a loop within the tile the sum over the whole loop.
    fn share_loop_totals<T: Number + Add<Output = T>>(&mut self, sums: &mut Table<T>) {
        self.list_loop_cells();
        let links = &self.tables.links;
        let waiting = &mut self.tables.bytes;
        // Most loops are two cells that face each other, and these are done without a branch: the first of
        // the two adds them up. The cells of longer loops are packed to the front of the list.
        let cells = &mut self.relays.indices[..self.relays.len];
        let mut longer = 0;
        for nth in 0..cells.len() {
            let index = cells[nth];
            let next = links[cells[nth]];
            let own = sums[index];
            let other = sums[next];
            let is_pair = links[next] == index;
            let total = std::hint::select_unpredictable(index < next, own + other, own);
            sums[index] = std::hint::select_unpredictable(is_pair, total, own);
            sums[next] = std::hint::select_unpredictable(is_pair, total, other);
            cells[longer] = index;
            longer += usize::from(!is_pair);
        }
        // Go round each longer loop once to add, and once to write. A `waiting` of 0 marks a cell as done.
        for &first in &cells[..longer] {
            if waiting[first] == 0 {
                continue;
            }
            let mut total = sums[first];
            let mut index = links[first];
            while index != first {
                total = total + sums[index];
                index = links[index];
            }
            while waiting[index] != 0 {
                sums[index] = total;
                waiting[index] = 0;
                index = links[index];
            }
        }
    }
}

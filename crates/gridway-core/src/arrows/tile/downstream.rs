//! Passes sums down a tile's paths, each cell's before that of the next (Kahn's algorithm).
//!
//! ```text
//! count the arrows that point at each cell, but for those of twigs
//! queue the springs: the cells that wait for none
//! for each cell of the queue, which grows meanwhile:
//!     add its sum to its next cell's
//!     count down that cell, and queue it if it waits for no other
//! ```
//!
//! The queue is kept in `list`. The cells of a loop wait for each other, and are left out.

use std::ops::Add;

use fearless_simd::{prelude::*, u8x64};

use super::load::shifted;
use super::{BATCH, EXIT, LOOPED, SPAN, Table, Tile};
use crate::arrows::STOP;
use crate::arrows::boundary::Context;
use crate::simd::vectorize;

// `bytes` holds what each cell waits for: one of these, or `READY` plus the number of cells that it
// waits for.
/// The cell waits for nothing from the start.
const SPRING: u8 = 0;
/// All the cells that point at it have been taken off the queue. This is not [`SPRING`], or the scan for
/// springs would queue the cell a second time.
pub(super) const READY: u8 = 1;
/// The cell is a twig or holds no arrow, and is never queued: eight arrows cannot count this down to [`READY`].
pub(super) const NEVER: u8 = u8::MAX;

/// Springs are queued this many indices at a time, so that the work stays in the nearest cache.
const BAND: usize = 8192;

impl Tile {
    /// Marks the cells of loops that cross the tile as [`LOOPED`], so that paths end there. Returns each
    /// with its basin's total.
    pub fn cut_crossing_loops(&mut self, context: &Context) -> Vec<(u16, f64)> {
        let codes = &mut self.tables.codes;
        let deltas = self.deltas;
        let mut cells = Vec::new();
        for entry in &context.loop_entries {
            let mut index = self.slots[entry.slot as usize].0;
            loop {
                let code = std::mem::replace(&mut codes[index], LOOPED);
                cells.push((index, entry.total));
                if code >= STOP {
                    debug_assert_eq!(code, EXIT, "a loop that comes in goes out");
                    break;
                }
                index = index.wrapping_add(deltas[usize::from(code)]);
            }
        }
        cells
    }

    /// Links each cell to the next, and adds the sum of each arrow that is on no loop to its next, upstream first.
    /// What each cell waits for must be set.
    pub(super) fn sum_downstream<T: Copy + Add<Output = T>>(&mut self, sums: &mut Table<T>) {
        vectorize!(self.set, simd => {
            self.link_to_next();
            self.list.len = 0;
            for band in (0..self.len).step_by(BAND) {
                let head = self.list.len;
                for first in (band..self.len.min(band + BAND)).step_by(SPAN) {
                    let waiting = u8x64::from_slice(simd, &self.tables.bytes.0[first..][..SPAN]);
                    self.list.push_bits(simd, first, waiting.simd_eq(SPRING).to_bitmask());
                }
                self.drain(head, sums);
            }
        });
    }

    /// Sets what each cell waits for.
    ///
    /// ```text
    /// for each of the eight arrows:
    ///     lay the codes over the counts, shifted by that arrow's step
    ///     add 1 wherever that arrow lies on top
    /// ```
    #[inline(always)]
    pub(super) fn count_inflows(&mut self) {
        self.tables.bytes.0[..self.len].fill(0);
        for arrow in 0..STOP {
            let delta = -self.signed_delta(arrow);
            for (count, &code) in shifted(&mut self.tables.bytes, &self.tables.codes, self.len, delta) {
                *count += u8::from(code == arrow);
            }
        }
        for (count, &code) in self.tables.bytes.0[..self.len].iter_mut().zip(&self.tables.codes.0) {
            // Adds `READY` to all but the springs.
            *count = if code >= STOP { NEVER } else { *count + READY.min(*count) };
        }
    }

    /// Works through the queue from `head` on, in batches while it is long enough.
    #[inline(always)]
    fn drain<T: Copy + Add<Output = T>>(&mut self, mut head: usize, sums: &mut Table<T>) {
        while head < self.list.len {
            head += if self.list.len - head >= BATCH {
                self.pass_on::<T, BATCH>(head, sums)
            } else {
                self.pass_on::<T, 1>(head, sums)
            };
        }
    }

    /// Takes `N` cells off the queue, passes their sums on, and queues those of their next cells that wait for no other.
    #[inline(always)]
    fn pass_on<T: Copy + Add<Output = T>, const N: usize>(
        &mut self,
        head: usize,
        sums: &mut Table<T>,
    ) -> usize {
        let order = &mut *self.list.indices;
        let links = &self.tables.links;
        let waiting = &mut self.tables.bytes;
        let mut nexts = [0; N];
        let mut left = [0; N];
        let mut tail = self.list.len;
        let mut flows = [sums[0]; N];
        for ((next, flow), &index) in nexts.iter_mut().zip(&mut flows).zip(&order[head..head + N]) {
            (*next, *flow) = (links[index], sums[index]);
        }
        for ((&next, left), flow) in nexts.iter().zip(&mut left).zip(flows) {
            sums[next] = sums[next] + flow;
            debug_assert!(waiting[next] > READY, "a cell waits for each that points at it");
            *left = waiting[next] - 1;
            waiting[next] = *left;
        }
        for (next, left) in nexts.into_iter().zip(left) {
            // At least one cell is never queued, so the queue's indices fit in a `u16`.
            order[usize::from(tail as u16)] = next;
            tail += usize::from(left == READY);
        }
        self.list.len = tail;
        N
    }

    /// Lists, as relays, the arrows that were never queued: those on loops within the tile.
    pub(super) fn list_loop_cells(&mut self) {
        vectorize!(self.set, simd => {
            self.relays.len = 0;
            for first in (0..self.len).step_by(SPAN) {
                let waiting = u8x64::from_slice(simd, &self.tables.bytes.0[first..][..SPAN]);
                // These still wait. What was counted down from `NEVER` is negative as a signed byte.
                let on_loop = waiting.cast_signed().simd_gt(READY as i8).to_bitmask();
                if on_loop != 0 {
                    self.relays.push_bits(simd, first, on_loop);
                }
            }
        });
    }
}

//! Orders a tile's cells so that each comes before the next on its path (Kahn's algorithm).

use fearless_simd::{prelude::*, u8x64};

use super::load::shifted;
use super::{BATCH, EXIT, LOOPED, Tile};
use crate::arrows::STOP;
use crate::arrows::boundary::Context;
use crate::simd::vectorize;

/// What a cell's entry in `bytes` falls to once all cells that point at it are in order.
const READY: u8 = 1;
/// Starts to draw on this many places at a time, so that the work stays in the nearest cache.
const BAND: usize = 8192;

impl Tile {
    /// Makes the cells of loops that cross the tile into ends. Returns each with its basin's total.
    pub fn cut_crossing_loops(&mut self, context: &Context) -> Vec<(u16, f64)> {
        let mut cells = Vec::new();
        for entry in &context.loop_entries {
            let mut place = self.slots[entry.slot as usize].0;
            loop {
                let (code, next) = (self.tables.codes[place], self.next(place));
                self.tables.codes[place] = LOOPED;
                cells.push((place, entry.total));
                if code >= STOP {
                    debug_assert_eq!(code, EXIT);
                    break;
                }
                place = next;
            }
        }
        cells
    }

    /// Links each cell to the next, and lists the arrows that are on no loop, upstream first.
    pub fn sort(&mut self) {
        vectorize!(self.set, simd => {
            self.link_to_next();
            self.count_inflows();
            self.list.len = 0;
            for band in (0..self.len).step_by(BAND) {
                let head = self.list.len;
                for first in (band..self.len.min(band + BAND)).step_by(64) {
                    let springs = u8x64::from_slice(simd, &self.tables.bytes.0[first..][..64]).simd_eq(0);
                    self.list.push_bits(simd, first, springs.to_bitmask());
                }
                self.drain(head);
            }
        });
    }

    /// Leaves 0 where nothing flows in, and elsewhere [`READY`] plus the cells that do.
    #[inline(always)]
    fn count_inflows(&mut self) {
        self.tables.bytes.0[..self.len].fill(0);
        for arrow in 0..STOP {
            let offset = -self.signed_offset(arrow);
            for (count, &code) in shifted(&mut self.tables.bytes, &self.tables.codes, self.len, offset) {
                *count += u8::from(code == arrow);
            }
        }
        for (count, &code) in self.tables.bytes.0[..self.len].iter_mut().zip(&self.tables.codes.0) {
            // An end is never ready.
            *count = if code >= STOP { u8::MAX } else { *count + READY.min(*count) };
        }
    }

    #[inline(always)]
    fn drain(&mut self, mut head: usize) {
        while head < self.list.len {
            head += if self.list.len - head >= BATCH {
                self.pass_on::<BATCH>(head)
            } else {
                self.pass_on::<1>(head)
            };
        }
    }

    /// Takes `N` cells off the queue, and queues those of their next cells that wait for no other.
    #[inline(always)]
    fn pass_on<const N: usize>(&mut self, head: usize) -> usize {
        let (order, links, waiting) = (&mut *self.list.places, &self.tables.links, &mut self.tables.bytes);
        let (mut nexts, mut left, mut tail) = ([0; N], [0; N], self.list.len);
        for (next, &place) in nexts.iter_mut().zip(&order[head..head + N]) {
            *next = links[place];
        }
        for (&next, left) in nexts.iter().zip(&mut left) {
            *left = waiting[next] - 1;
            waiting[next] = *left;
        }
        for (next, left) in nexts.into_iter().zip(left) {
            // At least one cell is an end or on a loop, so the queue's indices fit in a `u16`.
            order[usize::from(tail as u16)] = next;
            tail += usize::from(left == READY);
        }
        self.list.len = tail;
        N
    }

    /// Visits each sorted cell with its next, upstream first.
    #[inline(always)]
    pub(super) fn for_each_move(&self, mut visit: impl FnMut(u16, u16)) {
        let (links, (batches, rest)) = (&self.tables.links, self.list.as_slice().as_chunks::<BATCH>());
        for &places in batches {
            let mut nexts = [0; BATCH];
            nexts.iter_mut().zip(places).for_each(|(next, place)| *next = links[place]);
            places.into_iter().zip(nexts).for_each(|(place, next)| visit(place, next));
        }
        rest.iter().for_each(|&place| visit(place, links[place]));
    }

    /// Lists, as relays, the arrows that the sort left out: those on loops within the tile.
    pub(super) fn list_loop_cells(&mut self) {
        vectorize!(self.set, simd => {
            self.relays.len = 0;
            for first in (0..self.len).step_by(64) {
                let waiting = u8x64::from_slice(simd, &self.tables.bytes.0[first..][..64]);
                let on_loop = waiting.cast_signed().simd_gt(READY as i8).to_bitmask();
                if on_loop != 0 {
                    self.relays.push_bits(simd, first, on_loop);
                }
            }
        });
    }
}

//! Finds each path's root: the cell where it ends or leaves the tile, or one cell of its loop.

use fearless_simd::{prelude::*, u8x64, u16x32};

use super::{BATCH, EXIT, Table, Tile};
use crate::arrows::{STOP, VOID};
use crate::simd::vectorize;

impl Tile {
    /// Links every relay to its root, and every other cell to a relay or a root. A root links to itself.
    pub fn link(&mut self) {
        self.link_with::<false>();
    }

    /// Returns how many loops the sweep has found; the others are relays that link to themselves.
    pub(super) fn link_with<const RUNS: bool>(&mut self) -> u32 {
        let mut loops = 0;
        self.relays.len = 0;
        if self.is_swept() {
            loops = vectorize!(self.set, simd => self.sweep::<_, RUNS>(simd));
            let (codes, offsets, links) = (&*self.codes, self.offsets, &mut *self.links);
            for &relay in self.relays.as_slice() {
                links[relay] = links[relay.wrapping_add(offsets[usize::from(codes[relay] & 15)])];
            }
        } else {
            vectorize!(self.set, simd => {
                self.link_to_next();
                for (index, codes) in self.codes.0[..self.len].as_chunks().0.iter().enumerate() {
                    let arrows = u8x64::load_array_ref(simd, codes).simd_lt(STOP).to_bitmask();
                    self.relays.push_bits(simd, index * 64, arrows);
                }
            });
        }
        jump(&mut self.links, self.relays.as_slice(), &mut self.words);
        loops
    }

    #[inline(always)]
    pub(super) fn root(&self, place: u16) -> u16 {
        self.links[self.links[place]]
    }

    /// Links each cell to the next on its path. Written with comparisons so that it vectorises.
    #[inline(always)]
    pub(super) fn link_to_next(&mut self) {
        let stride = self.stride() as u16;
        let mut place = 0u16;
        for (link, &code) in self.links.0[..self.len].iter_mut().zip(&self.codes.0) {
            let three_from = |first: u16| u16::from(u16::from(code).wrapping_sub(first) < 3);
            let down = three_from(1).wrapping_sub(three_from(5));
            let right = u16::from((code < 2) | (code == 7)).wrapping_sub(three_from(3));
            *link = place.wrapping_add(down.wrapping_mul(stride)).wrapping_add(right);
            place = place.wrapping_add(1);
        }
    }

    /// Makes each loop's first cell its root, and lists the ends of the paths that stay in the tile.
    /// The cells in `late` are listed too.
    pub(super) fn list_ends(&mut self, late: &[u16]) {
        let mut moved = false;
        for &relay in self.relays.as_slice() {
            if self.links[relay] == relay {
                let (mut first, mut place) = (relay, self.next(relay));
                while place != relay {
                    (first, place) = (first.min(place), self.next(place));
                }
                (self.links[relay], self.links[first], moved) = (first, first, true);
            }
        }
        if moved {
            for &relay in self.relays.as_slice() {
                self.links[relay] = self.root(relay);
            }
        }
        vectorize!(self.set, simd => {
            let mut late = late.iter().peekable();
            self.list.len = 0;
            for first in (0..self.len).step_by(64) {
                let codes = u8x64::from_slice(simd, &self.codes.0[first..][..64]);
                let mut ends = self.roots(simd, first) & !(codes.simd_eq(EXIT) | codes.simd_eq(VOID)).to_bitmask();
                while let Some(place) = late.next_if(|&&place| usize::from(place) < first + 64) {
                    ends |= 1 << (place % 64);
                }
                if ends != 0 {
                    self.list.push_bits(simd, first, ends);
                }
            }
        });
    }

    /// A bit for each root among the 64 places from `first` on.
    #[inline(always)]
    fn roots<S: Simd>(&self, simd: S, first: usize) -> u64 {
        let links = &self.links.0[first..][..64];
        let own = u16x32::from_fn(simd, |lane| lane as u16) + first as u16;
        let low = u16x32::from_slice(simd, &links[..32]).simd_eq(own);
        let high = u16x32::from_slice(simd, &links[32..]).simd_eq(own + 32);
        low.to_bitmask() | high.to_bitmask() << 32
    }

    /// Given a value at every root, gives each cell the value of its root.
    pub(super) fn spread<T: Copy>(&self, values: &mut Table<T>) {
        for &relay in self.relays.as_slice() {
            values[relay] = values[self.links[relay]];
        }
        // Only roots and relays are read, and those keep their values, so this can work in place.
        for (index, links) in self.links.0[..self.len].as_chunks::<8>().0.iter().enumerate() {
            let batch = links.map(|link| values[link]);
            values.0[index * 8..][..8].copy_from_slice(&batch);
        }
    }
}

/// Pointer jumping in place, without a branch for each relay. Each jump on a loop drops a cell from it,
/// so a loop shrinks to one cell that links to itself, like any other root.
fn jump(links: &mut Table<u16>, relays: &[u16], pending: &mut Table<u16>) {
    let mut pending = &mut pending.0[..relays.len()];
    pending.copy_from_slice(relays);
    while !pending.is_empty() {
        let mut kept = 0;
        for first in (0..pending.len()).step_by(BATCH) {
            let mut batch = [pending[first]; BATCH];
            let len = BATCH.min(pending.len() - first);
            match pending[first..].first_chunk() {
                Some(whole) => batch = *whole,
                None => batch[..len].copy_from_slice(&pending[first..]),
            }
            let mut moved = [false; BATCH];
            for (&relay, moved) in batch.iter().zip(&mut moved) {
                let near = links[links[relay]];
                // Stored at once: two jumps in one would lead round a loop of three for ever.
                links[relay] = near;
                let far = links[near];
                (links[relay], *moved) = (far, far != near);
            }
            for index in 0..len {
                pending[kept] = batch[index];
                kept += usize::from(moved[index]);
            }
        }
        pending = &mut pending[..kept];
        // A path that runs against the order of one round is settled by the next.
        pending.reverse();
    }
}

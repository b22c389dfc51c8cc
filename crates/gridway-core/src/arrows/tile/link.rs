//! Finds each path's root: the cell where it ends or leaves the tile, or one cell of its loop.

use fearless_simd::{prelude::*, u8x64, u16x32};

use super::{BATCH, CAPACITY, EXIT, LOOPED, Table, Tile};
use crate::arrows::{STOP, VOID};
use crate::simd::vectorize;

// What linking can find besides the links.
/// Nothing.
pub(super) const LINKS: u8 = 0;
/// In `run_ends`, if the tile is swept: a bit for the last of each run of cells in a strip's row that share
/// a link or are all trapped.
pub(super) const RUNS: u8 = 1;
/// In `distances`: the moves from each cell to its link. They hold only where there is no loop.
pub(super) const MOVES: u8 = 2;

impl Tile {
    /// Links every relay to its root, and every other cell to a relay or a root. A root links to itself.
    pub fn link(&mut self) {
        self.link_with::<LINKS>();
    }

    /// Returns how many loops the sweep has found; the others are relays that link to themselves.
    pub(super) fn link_with<const EXTRA: u8>(&mut self) -> u32 {
        let mut loops = 0;
        self.relays.len = 0;
        if self.is_swept() {
            loops = vectorize!(self.set, simd => self.sweep::<_, EXTRA>(simd));
            let (codes, offsets, links, moves) =
                (&self.tables.codes, self.offsets, &mut self.tables.links, &mut self.tables.distances);
            for &relay in self.relays.as_slice() {
                let next = relay.wrapping_add(offsets[usize::from(codes[relay] & 15)]);
                // The second hop settles at once the paths that run against the list's order.
                let (near, far) = (links[next], links[links[next]]);
                links[relay] = far;
                if EXTRA == MOVES {
                    moves[relay] = moves[next].wrapping_add(moves[near]).wrapping_add(1);
                }
            }
        } else {
            vectorize!(self.set, simd => {
                self.link_to_next();
                if EXTRA == MOVES {
                    let cells = self.tables.distances.0[..self.len].iter_mut().zip(&self.tables.codes.0);
                    cells.for_each(|(moves, &code)| *moves = u16::from(code < STOP));
                }
                for (index, codes) in self.tables.codes.0[..self.len].as_chunks().0.iter().enumerate() {
                    let arrows = u8x64::load_array_ref(simd, codes).simd_lt(STOP).to_bitmask();
                    self.relays.push_bits(simd, index * 64, arrows);
                }
            });
        }
        jump::<EXTRA>(
            &mut self.tables.links,
            &mut self.tables.distances,
            self.relays.as_slice(),
            &mut self.tables.words,
        );
        loops
    }

    #[inline(always)]
    pub(super) fn root(&self, place: u16) -> u16 {
        self.tables.links[self.tables.links[place]]
    }

    /// Links each cell to the next on its path. Written with comparisons so that it vectorises.
    #[inline(always)]
    pub(super) fn link_to_next(&mut self) {
        let stride = self.stride() as u16;
        let mut place = 0u16;
        for (link, &code) in self.tables.links.0[..self.len].iter_mut().zip(&self.tables.codes.0) {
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
            if self.tables.links[relay] == relay {
                let (mut first, mut place) = (relay, self.next(relay));
                while place != relay {
                    (first, place) = (first.min(place), self.next(place));
                }
                (self.tables.links[relay], self.tables.links[first], moved) = (first, first, true);
            }
        }
        if moved {
            for &relay in self.relays.as_slice() {
                self.tables.links[relay] = self.root(relay);
            }
        }
        vectorize!(self.set, simd => {
            let mut late = late.iter().peekable();
            self.list.len = 0;
            for first in (0..self.len).step_by(64) {
                let codes = u8x64::from_slice(simd, &self.tables.codes.0[first..][..64]);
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
        let links = &self.tables.links.0[first..][..64];
        let own = u16x32::from_fn(simd, |lane| lane as u16) + first as u16;
        let low = u16x32::from_slice(simd, &links[..32]).simd_eq(own);
        let high = u16x32::from_slice(simd, &links[32..]).simd_eq(own + 32);
        low.to_bitmask() | high.to_bitmask() << 32
    }

    /// Given a value at every root, gives each cell one. `extend` makes it from the value at its link and
    /// its entry in `distances`.
    #[inline(always)]
    pub(super) fn spread<T: Copy>(&self, values: &mut Table<T>, extend: impl Fn(T, u16) -> T) {
        let (links, moves) = (&self.tables.links, &self.tables.distances);
        for &relay in self.relays.as_slice() {
            values[relay] = extend(values[links[relay]], moves[relay]);
        }
        // Only roots and relays are read, and those keep their values, so this can work in place.
        for first in (0..self.len.min(CAPACITY) / BATCH).map(|batch| batch * BATCH) {
            let mut batch = [values[0]; BATCH];
            for (index, value) in batch.iter_mut().enumerate() {
                *value = extend(values[links.0[first + index]], moves.0[first + index]);
            }
            values.0[first..first + BATCH].copy_from_slice(&batch);
        }
    }

    /// Turns the cells of a loop into ends.
    #[inline(always)]
    pub(super) fn mark_loop(&mut self, mut place: u16) {
        while self.tables.codes[place] != LOOPED {
            let next = self.next(place);
            self.tables.codes[place] = LOOPED;
            place = next;
        }
    }
}

/// Pointer jumping in place, without a branch for each relay. Each jump on a loop drops a cell from it,
/// so a loop shrinks to one cell that links to itself, like any other root.
fn jump<const EXTRA: u8>(
    links: &mut Table<u16>,
    moves: &mut Table<u16>,
    relays: &[u16],
    pending: &mut Table<u16>,
) {
    let mut pending = &mut pending.0[..relays.len()];
    pending.copy_from_slice(relays);
    while !pending.is_empty() {
        // A path that runs against the order of one round is settled by the next.
        pending.reverse();
        let mut kept = 0;
        for first in (0..pending.len()).step_by(64) {
            let len = (pending.len() - first).min(64);
            let (batch, mut moved) = (&pending[first..first + len], [false; 64]);
            for (&relay, moved) in batch.iter().zip(&mut moved) {
                let (next, near) = (links[relay], links[links[relay]]);
                // On a loop of two, a second jump would undo the first.
                let far = std::hint::select_unpredictable(near == relay, near, links[near]);
                (links[relay], *moved) = (far, far != near);
                if EXTRA == MOVES {
                    moves[relay] = moves[relay].wrapping_add(moves[next]).wrapping_add(moves[near]);
                }
            }
            if moved != [false; 64] {
                for (index, &moved) in moved[..len].iter().enumerate() {
                    pending[kept] = pending[first + index];
                    kept += usize::from(moved);
                }
            }
        }
        pending = &mut pending[..kept];
    }
}

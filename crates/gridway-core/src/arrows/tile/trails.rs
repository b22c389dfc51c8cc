//! The nodes of a rim for basins and steps: the paths from the border, cut wherever they meet.
//!
//! A loop that crosses tiles may have its first cell anywhere in one, and a path may join it anywhere.
//! With a node at each junction, both can be worked out from the rims alone.
//!
//! ```text
//! for each slot: walk until the path ends or meets an earlier walk, and append its cells to the trail
//! cut the trail where each walk begins, and at each cell where one stopped
//! each piece is a node, numbered in the order of the trail
//! ```
//!
//! Where a path need not be walked, its root alone is appended.
//!
//! The trail is kept in `words`, and `distances` holds how far along it each cell is.

use super::list::Ranks;
use super::{CODE_BITS, ESCAPE, EXIT, Table, Tile, fate_at};
use crate::arrows::boundary::{Rim, Spot, node};
use crate::arrows::{STOP, VOID};
use crate::simd::vectorize;

/// Marks the code of a cell that a walk has passed.
const SEEN: u8 = 0x10;

/// Which paths from the border are walked. The root stands for each of the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Walks {
    /// Enough for basins, if no loop crosses the tile.
    None,
    /// Those that leave the tile, which is enough for basins.
    Leaving,
    /// What steps need.
    All,
}

impl Tile {
    /// Fills in the entries and nodes of a rim. The tile must be linked, with its ends listed if basins are wanted.
    /// Its codes are spent.
    pub(super) fn trace_trails(&mut self, rim: &mut Rim, walks: Walks) {
        let mut ends = Ranks::default();
        vectorize!(self.set, simd => {
            if rim.wants.basins {
                ends = Ranks::new(self.list.as_slice(), self.len);
                let before = |row: usize| ends.rank(row << self.shift);
                let in_row = |row: usize| u64::from(before(row + 1) - before(row));
                rim.ends_per_row = (0..self.area.rows).map(in_row).collect();
            }
            let (trail_len, cuts) = self.walk_from_border(walks, &mut rim.entries);
            let cuts = Ranks::new(&cuts, trail_len);
            cuts.list(simd, &mut self.list);
            self.cut_into_nodes(rim, trail_len, &cuts, &ends);
        });
    }

    /// Lays the trail, and notes how far along it each slot's path begins. Returns its length, and the same for each node.
    #[inline(always)]
    fn walk_from_border(&mut self, walks: Walks, entries: &mut Vec<u32>) -> (usize, Vec<u16>) {
        let mut len = 0;
        let mut cuts = Vec::with_capacity(2 * self.slots.len());
        *entries = vec![node::VOID; self.slots.len()];
        for (slot, entry) in entries.iter_mut().enumerate() {
            let mut start = self.slots[slot].0;
            let root = self.root(start);
            if self.code(start) == VOID {
                continue;
            }
            if walks == Walks::All && self.tables.codes[root] < STOP {
                self.mark_loop(root);
            }
            if walks == Walks::All || (walks == Walks::Leaving && self.code(root) == EXIT) {
                let last;
                (last, len) = self.walk(start, len);
                cuts.push(self.tables.distances[last]);
            } else {
                // The root is appended in any case, and kept unless it has been before.
                start = root;
                let is_new = self.tables.codes[root] < SEEN;
                self.tables.codes[root] |= SEEN;
                if let Some(spare) = self.tables.words.0.get_mut(len) {
                    *spare = root;
                }
                let along = &mut self.tables.distances[root];
                *along = std::hint::select_unpredictable(is_new, len as u16, *along);
                len += usize::from(is_new);
            }
            cuts.push(self.tables.distances[start]);
            *entry = self.tables.distances[start].into();
        }
        (len, cuts)
    }

    /// Appends a path to a trail of some length. Returns the seen cell that it meets, and the new length.
    /// A cell where paths end is its own next, so the walk then meets itself.
    #[inline(always)]
    fn walk(&mut self, mut index: u16, mut len: usize) -> (u16, usize) {
        /// The steps after which the walk looks whether it is going straight.
        const LOOK_AGAIN: u16 = 8;
        let codes = &mut self.tables.codes;
        let deltas = self.deltas;
        let distances = &mut self.tables.distances;
        let trail = &mut self.tables.words;
        let mut pass = |index: u16, code: u8, codes: &mut Table<u8>| {
            codes[index] = code | SEEN;
            distances[index] = len as u16;
            trail[len as u16] = index;
            len += 1;
        };
        loop {
            let from = index;
            let mut code = 0;
            for _ in 0..LOOK_AGAIN {
                code = codes[index];
                if code >= SEEN {
                    return (index, len);
                }
                pass(index, code, codes);
                index = index.wrapping_add(deltas[usize::from(code)]);
            }
            // On a straight stretch the next step need not wait for its arrow to load.
            let delta = deltas[usize::from(code & CODE_BITS)];
            if index == from.wrapping_add(delta.wrapping_mul(LOOK_AGAIN)) {
                while codes[index] == code {
                    pass(index, code, codes);
                    index = index.wrapping_add(delta);
                }
            }
        }
    }

    /// A cell's code, whether or not a walk has passed it.
    #[inline(always)]
    fn code(&self, index: u16) -> u8 {
        self.tables.codes[index] & !SEEN
    }

    /// Makes a node of each piece of the trail. `list` holds the cuts in order, and `ends` the ends of paths.
    #[inline(always)]
    fn cut_into_nodes(&mut self, rim: &mut Rim, trail_len: usize, cuts: &Ranks, ends: &Ranks) {
        let node_at = |index: u16| cuts.rank(self.tables.distances[index].into());
        for entry in rim.entries.iter_mut().filter(|entry| **entry != node::VOID) {
            *entry = cuts.rank(*entry as usize);
        }

        let starts = self.list.as_slice();
        rim.reserve_nodes(starts.len());
        for (node, &start) in starts.iter().enumerate() {
            let after = starts.get(node + 1).map_or(trail_len, |&next| next.into());
            let cells = &self.tables.words.0[start.into()..after];
            let last = cells[cells.len() - 1];
            let code = self.code(last);
            let root = self.root(last);
            let leaves = self.code(root) == EXIT;
            rim.next.push(match code {
                ..STOP if leaves || rim.wants.steps => node_at(self.next(last)),
                EXIT => node::EXIT,
                _ => node::end(fate_at(self.code(root))),
            });
            // Each cell of the piece takes a step, but for a last one that is a stop or on a loop.
            if rim.wants.steps {
                let steps_on = code < STOP || code == EXIT || code == ESCAPE;
                rim.distances.push(cells.len() as u64 - u64::from(!steps_on));
            }
            // A path that leaves may be part of a loop, whose end is the first of all its cells.
            if rim.wants.basins {
                let index =
                    if leaves { cells.iter().fold(last, |first, &index| first.min(index)) } else { root };
                let row_start = usize::from(index) >> self.shift << self.shift;
                let rank = ends.rank(index.into()) - ends.rank(row_start);
                rim.spots.push(Spot { index: self.grid.index(self.cell(index)) as u64, rank: rank.into() });
            }
        }
    }
}

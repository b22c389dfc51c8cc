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
//! The trail is kept in `words`, and `distances` holds how far along it each cell is.

use super::list::Ranks;
use super::{CODE_BITS, ESCAPE, EXIT, Table, Tile, fate_at};
use crate::arrows::boundary::{Rim, Spot, node};
use crate::arrows::{STOP, VOID};
use crate::simd::vectorize;

/// Marks the code of a cell that a walk has passed.
const SEEN: u8 = 0x10;

impl Tile {
    /// Fills in the entries and nodes of a rim. The tile must be linked, and its codes are spent.
    pub(super) fn trace_trails(&mut self, rim: &mut Rim) {
        let mut ends = Ranks::default();
        if rim.wants.basins {
            self.list_ends(&[]);
        }
        vectorize!(self.set, simd => {
            if rim.wants.basins {
                ends = Ranks::new(self.list.as_slice(), self.len);
                let before = |row: usize| ends.rank(row << self.shift);
                let in_row = |row: usize| u64::from(before(row + 1) - before(row));
                rim.ends_per_row = (0..self.area.rows).map(in_row).collect();
            }
            let (trail_len, cuts) = self.walk_from_border(rim.wants.steps);
            let cuts = Ranks::new(&cuts, trail_len);
            cuts.list(simd, &mut self.list);
            self.cut_into_nodes(rim, trail_len, &cuts, &ends);
        });
    }

    /// Lays the trail. Returns its length, and how far along it each node begins.
    ///
    /// A path that ends within the tile is walked only if `to_every_end`, which steps need. For basins its
    /// root says all, and its first cell stands for it.
    #[inline(always)]
    fn walk_from_border(&mut self, to_every_end: bool) -> (usize, Vec<u16>) {
        let mut len = 0;
        let mut cuts = Vec::with_capacity(2 * self.slots.len());
        for slot in 0..self.slots.len() {
            let start = self.slots[slot].0;
            let root = self.root(start);
            if self.code(start) == VOID {
                continue;
            }
            let mut last = start;
            if to_every_end && self.tables.codes[root] < STOP {
                self.mark_loop(root);
            }
            if to_every_end || self.code(root) == EXIT {
                (last, len) = self.walk(start, len);
            } else if self.tables.codes[start] < SEEN {
                self.tables.words[len as u16] = start;
                self.tables.distances[start] = len as u16;
                len += 1;
                self.tables.codes[start] |= SEEN;
            }
            cuts.extend([self.tables.distances[start], self.tables.distances[last]]);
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
        let entry =
            |&(index, _): &(u16, u8)| if self.code(index) == VOID { node::VOID } else { node_at(index) };
        rim.entries = self.slots.iter().map(entry).collect();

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

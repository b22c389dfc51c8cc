//! The nodes of a rim for basins and steps: the paths from the border, cut wherever they meet.
//!
//! A loop that crosses tiles may have its first cell anywhere in one, and a path may join it anywhere.
//! With a node at each junction, both can be worked out from the rims alone.

use super::list::Ranks;
use super::{ESCAPE, EXIT, Table, Tile, fate_at};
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
                        rim.ends_per_row = (0..self.area.rows).map(|row| (before(row + 1) - before(row)).into()).collect();
                    }
                    let (trail_len, cuts) = self.walk_from_border(rim.wants.steps);
                    let cuts = Ranks::new(&cuts, trail_len);
                    cuts.list(simd, &mut self.list);
        self.cut_into_nodes(rim, trail_len, &cuts, &ends);
                });
    }

    /// Walks from each cell of the border until the path ends or meets an earlier one. The walks lie end
    /// to end in `words`, and `distances` holds how far along each cell is. Returns their length, and the
    /// distances at which a node begins.
    #[inline(always)]
    fn walk_from_border(&mut self, to_every_end: bool) -> (usize, Vec<u16>) {
        let (mut len, mut cuts) = (0, Vec::with_capacity(2 * self.slots.len()));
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
                (self.tables.words[len as u16], self.tables.distances[start], len) =
                    (start, len as u16, len + 1);
                self.tables.codes[start] |= SEEN;
            }
            cuts.extend([self.tables.distances[start], self.tables.distances[last]]);
        }
        (len, cuts)
    }

    /// Appends a path to a trail of some length. Returns the seen cell that it meets, and the new length.
    /// A cell where paths end is its own next, so the walk then meets itself.
    #[inline(always)]
    fn walk(&mut self, mut place: u16, mut len: usize) -> (u16, usize) {
        const LOOK_AGAIN: u16 = 8;
        let (codes, offsets, distances, trail) =
            (&mut self.tables.codes, self.offsets, &mut self.tables.distances, &mut self.tables.words);
        let mut pass = |place: u16, code: u8, codes: &mut Table<u8>| {
            (codes[place], distances[place], trail[len as u16]) = (code | SEEN, len as u16, place);
            len += 1;
        };
        loop {
            let (from, mut code) = (place, 0);
            for _ in 0..LOOK_AGAIN {
                code = codes[place];
                if code >= SEEN {
                    return (place, len);
                }
                pass(place, code, codes);
                place = place.wrapping_add(offsets[usize::from(code)]);
            }
            // On a straight stretch the next step need not wait for its arrow to load.
            let offset = offsets[usize::from(code & 15)];
            if place == from.wrapping_add(offset.wrapping_mul(LOOK_AGAIN)) {
                while codes[place] == code {
                    pass(place, code, codes);
                    place = place.wrapping_add(offset);
                }
            }
        }
    }

    #[inline(always)]
    fn code(&self, place: u16) -> u8 {
        self.tables.codes[place] & !SEEN
    }

    #[inline(always)]
    fn cut_into_nodes(&mut self, rim: &mut Rim, trail_len: usize, cuts: &Ranks, ends: &Ranks) {
        let node_at = |place: u16| cuts.rank(self.tables.distances[place].into());
        let entry =
            |&(place, _): &(u16, u8)| if self.code(place) == VOID { node::VOID } else { node_at(place) };
        rim.entries = self.slots.iter().map(entry).collect();

        let starts = self.list.as_slice();
        rim.reserve_nodes(starts.len());
        for (index, &start) in starts.iter().enumerate() {
            let end = starts.get(index + 1).map_or(trail_len, |&next| next.into());
            let cells = &self.tables.words.0[start.into()..end];
            let last = cells[cells.len() - 1];
            let (code, root) = (self.code(last), self.root(last));
            let leaves = self.code(root) == EXIT;
            rim.next.push(match code {
                ..STOP if leaves || rim.wants.steps => node_at(self.next(last)),
                EXIT => node::EXIT,
                _ => node::end(fate_at(self.code(root))),
            });
            if rim.wants.steps {
                let moves_on = code < STOP || code == EXIT || code == ESCAPE;
                rim.moves.push(cells.len() as u64 - u64::from(!moves_on));
            }
            if rim.wants.basins {
                let place =
                    if leaves { cells.iter().fold(last, |first, &place| first.min(place)) } else { root };
                let row_start = usize::from(place) >> self.shift << self.shift;
                let rank = ends.rank(place.into()) - ends.rank(row_start);
                rim.spots.push(Spot { index: self.grid.index(self.cell(place)) as u64, rank: rank.into() });
            }
        }
    }
}

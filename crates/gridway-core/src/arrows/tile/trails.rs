//! The nodes of a rim for basins and steps: the paths from the border, cut wherever they meet.
//!
//! A loop that crosses tiles may have its first cell anywhere in one, and a path may join it anywhere.
//! With a node at each junction, both can be worked out from the rims alone.

use super::list::Ranks;
use super::{ESCAPE, EXIT, LOOPED, Tile, fate_at};
use crate::arrows::blocks::{Rim, Spot, node};
use crate::arrows::{STOP, VOID};
use crate::simd::vectorize;

impl Tile {
    /// Fills in the entries and nodes of a rim. The tile must be linked, and its codes are spent.
    pub(super) fn trace_trails(&mut self, rim: &mut Rim) {
        let mut ends = Ranks::default();
        if rim.wants.basins {
            self.list_ends(&[]);
        }
        vectorize!(self.set, _ => {
            if rim.wants.basins {
                ends = Ranks::new(self.list.as_slice(), self.len);
                let before = |row: usize| ends.rank(row << self.shift);
                rim.ends_per_row = (0..self.area.rows).map(|row| (before(row + 1) - before(row)).into()).collect();
            }
            let (trail_len, cuts) = self.walk_from_border(rim.wants.steps);
            let cuts = Ranks::new(&cuts, trail_len);
            self.cut_into_nodes(rim, trail_len, &cuts, &ends);
            for &place in &self.words.0[..trail_len] {
                self.seen[place] = 0;
            }
        });
    }

    /// Walks from each cell of the border until the path ends or meets an earlier one. The walks lie end
    /// to end in `words`, and `seen` is 1 more than a cell's index there. Returns their length, and the
    /// indices at which a node begins.
    #[inline(always)]
    fn walk_from_border(&mut self, to_every_end: bool) -> (usize, Vec<u16>) {
        let (mut len, mut cuts) = (0, Vec::with_capacity(2 * self.slots.len()));
        for slot in 0..self.slots.len() {
            let start = self.slots[slot].0;
            let root = self.root(start);
            if self.codes[start] == VOID {
                continue;
            }
            let goes_on = to_every_end || self.codes[root] == EXIT;
            if goes_on && self.codes[root] < STOP {
                self.mark_loop(root);
            }
            let (codes, offsets, seen, trail) =
                (&*self.codes, self.offsets, &mut *self.seen, &mut *self.words);
            let mut place = start;
            // A cell where paths end is its own next, so the walk then meets itself.
            while seen[place] == 0 {
                trail[len as u16] = place;
                len += 1;
                seen[place] = len;
                if goes_on {
                    place = place.wrapping_add(offsets[usize::from(codes[place] & 15)]);
                }
            }
            cuts.extend([(seen[start] - 1) as u16, (seen[place] - 1) as u16]);
        }
        (len as usize, cuts)
    }

    fn mark_loop(&mut self, mut place: u16) {
        while self.codes[place] != LOOPED {
            let next = self.next(place);
            self.codes[place] = LOOPED;
            place = next;
        }
    }

    #[inline(always)]
    fn cut_into_nodes(&mut self, rim: &mut Rim, trail_len: usize, cuts: &Ranks, ends: &Ranks) {
        cuts.list(&mut self.list);
        let node_at = |place: u16| cuts.rank(self.seen[place] as usize - 1);
        let entry =
            |&(place, _): &(u16, u8)| if self.codes[place] == VOID { node::VOID } else { node_at(place) };
        rim.entries = self.slots.iter().map(entry).collect();

        let starts = self.list.as_slice();
        rim.reserve_nodes(starts.len());
        for (index, &start) in starts.iter().enumerate() {
            let end = starts.get(index + 1).map_or(trail_len, |&next| next.into());
            let cells = &self.words.0[start.into()..end];
            let last = cells[cells.len() - 1];
            let (code, root) = (self.codes[last], self.root(last));
            let leaves = self.codes[root] == EXIT;
            rim.next.push(match code {
                ..STOP if leaves || rim.wants.steps => node_at(self.next(last)),
                EXIT => node::EXIT,
                _ => node::end(fate_at(self.codes[root])),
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

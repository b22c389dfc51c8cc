//! Counts, or weighs, the cells behind each root.

use fearless_simd::{prelude::*, u8x64, u16x32};

use super::{ESCAPE, Table, Tile};
use crate::arrows::{STOP, Summary, VOID};
use crate::simd::vectorize;

impl Tile {
    /// Gives each exit its number of cells, and sums up the cells that stay. The tile must be linked.
    pub(super) fn tally(&mut self) -> Summary {
        vectorize!(self.set, simd => {
            self.count_by_root(simd);
            let mut leaving = 0;
            for exit in &mut self.exits {
                let cells = cells_behind(self.words[self.slots[exit.slot as usize].0]);
                exit.mass = f64::from(cells);
                leaving += u64::from(cells);
            }
            let mut summary = self.count_ends(simd);
            let others = leaving + summary.escaping + summary.stopping + summary.void;
            summary.trapped = self.area.cells() as u64 - others;
            summary
        })
    }

    /// Neighbours mostly share a link, so this adds whole runs.
    #[inline(always)]
    fn count_by_root<S: Simd>(&mut self, simd: S) {
        let (links, len) = (&*self.links, self.len);
        self.list.len = 0;
        for first in (0..len).step_by(64) {
            let here = &links.0[first..][..64];
            let (low, high) = (u16x32::from_slice(simd, &here[..32]), u16x32::from_slice(simd, &here[32..]));
            let after = if first + 64 < len {
                u16x32::from_slice(simd, &links.0[first + 33..][..32])
            } else {
                high.shift_elements_left::<1>(!here[63])
            };
            let same = low.simd_eq(u16x32::from_slice(simd, &here[1..33])).to_bitmask()
                | high.simd_eq(after).to_bitmask() << 32;
            self.list.push_bits(first, !same);
        }
        let counts = &mut *self.words;
        counts.0[..len].fill(0);
        let mut before = u16::MAX;
        for &last in self.list.as_slice() {
            let root = links[links[last]];
            counts[root] = counts[root].wrapping_add(last.wrapping_sub(before));
            before = last;
        }
    }

    #[inline(always)]
    fn count_ends<S: Simd>(&mut self, simd: S) -> Summary {
        let mut summary = Summary::default();
        self.list.len = 0;
        for first in (0..self.len).step_by(64) {
            let codes = u8x64::from_slice(simd, &self.codes.0[first..][..64]);
            let arrows = codes.cast_signed().simd_lt(STOP as i8).to_bitmask();
            summary.loops += u64::from((self.roots(simd, first) & arrows).count_ones());
            if self.has_ends {
                summary.void += u64::from(codes.simd_eq(VOID).to_bitmask().count_ones());
                let ends = (codes.simd_eq(STOP) | codes.simd_eq(ESCAPE)).to_bitmask();
                if ends != 0 {
                    self.list.push_bits(first, ends);
                }
            }
        }
        if self.has_ends {
            summary.void -= (self.len - self.area.cells()) as u64;
        }
        for &end in self.list.as_slice() {
            let (cells, stops) = (u64::from(cells_behind(self.words[end])), self.codes[end] == STOP);
            summary.stopping += cells * u64::from(stops);
            summary.escaping += cells * u64::from(!stops);
        }
        summary.basins = summary.loops + self.list.len as u64;
        summary
    }

    /// Gives each exit the sum of its cells' weights, which it adds up in place. The tile must be linked.
    pub(super) fn weigh(&mut self, weights: &mut Table<f64>) {
        for place in (0..self.len).map(|place| place as u16) {
            let root = self.root(place);
            weights[root] += std::hint::select_unpredictable(root == place, 0.0, weights[place]);
        }
        for exit in &mut self.exits {
            exit.mass = weights[self.slots[exit.slot as usize].0];
        }
    }
}

/// A root counts itself, so a count of 0 has wrapped: the whole tile is behind it.
#[inline(always)]
fn cells_behind(count: u16) -> u32 {
    u32::from(count.wrapping_sub(1)) + 1
}

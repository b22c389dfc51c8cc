//! Counts, or weighs, the cells behind each root.

use fearless_simd::{prelude::*, u8x64};

use super::link::RUNS;
use super::{BATCH, ESCAPE, Table, Tile};
use crate::arrows::{STOP, Summary, VOID};
use crate::simd::vectorize;

impl Tile {
    /// Links the tile, gives each exit its number of cells, and sums up the cells that stay.
    pub(super) fn link_and_tally(&mut self) -> Summary {
        let mut summary = Summary { loops: self.link_with::<RUNS>().into(), ..Summary::default() };
        self.tables.words.0[..self.len].fill(0);
        if self.is_swept() {
            vectorize!(self.set, _ => self.count_runs());
        } else {
            self.tables.links.0[..self.len].iter().for_each(|&link| add(&mut self.tables.words, link, 1));
        }
        let (links, counts) = (&self.tables.links, &mut self.tables.words);
        for relays in self.relays.as_slice().chunks(BATCH) {
            let mut batch = [(0, 0); BATCH];
            for (&relay, (root, count)) in relays.iter().zip(&mut batch) {
                (*root, *count) = (links[relay], counts[relay]);
                summary.loops += u64::from(*root == relay);
            }
            batch.into_iter().for_each(|(root, count)| add(counts, root, count));
        }

        let mut leaving = 0;
        for exit in &mut self.exits {
            let cells = cells_behind(self.tables.words[self.slots[exit.slot as usize].0]);
            exit.mass = f64::from(cells);
            leaving += u64::from(cells);
        }
        summary.basins = summary.loops;
        if self.has_ends {
            vectorize!(self.set, simd => self.count_ends(simd, &mut summary));
        }
        // The counts behind loops are not kept apart, so the trapped cells are the rest.
        summary.trapped =
            self.area.cells() as u64 - (leaving + summary.escaping + summary.stopping + summary.void);
        summary
    }

    /// Neighbours mostly share a link, so this adds the sweep's runs whole.
    #[inline(always)]
    fn count_runs(&mut self) {
        let counts = &mut self.tables.words;
        for (links, &run_ends) in
            self.tables.links.0[..self.len].as_chunks::<64>().0.iter().zip(&*self.run_ends)
        {
            let (mut rest, mut start) = (run_ends, 0);
            // Four at a time. Past the last run the length is 0, so those add nothing.
            while rest != 0 {
                let mut batch = [(0, 0); 4];
                for run in &mut batch {
                    let last = (rest | 1 << 63).trailing_zeros() as u16;
                    *run = (links[usize::from(last)], last + 1 - start);
                    (rest, start) = (rest & rest.wrapping_sub(1), last + 1);
                }
                batch.into_iter().for_each(|(link, len)| add(counts, link, len));
            }
        }
    }

    #[inline(always)]
    fn count_ends<S: Simd>(&mut self, simd: S, summary: &mut Summary) {
        self.list.len = 0;
        for (index, codes) in self.tables.codes.0[..self.len].as_chunks().0.iter().enumerate() {
            let codes = u8x64::load_array_ref(simd, codes);
            summary.void += u64::from(codes.simd_eq(VOID).to_bitmask().count_ones());
            let ends = (codes.simd_eq(STOP) | codes.simd_eq(ESCAPE)).to_bitmask();
            if ends != 0 {
                self.list.push_bits(simd, index * 64, ends);
            }
        }
        summary.void -= (self.len - self.area.cells()) as u64;
        summary.basins += self.list.len as u64;
        for &end in self.list.as_slice() {
            let (cells, stops) =
                (u64::from(cells_behind(self.tables.words[end])), self.tables.codes[end] == STOP);
            summary.stopping += cells * u64::from(stops);
            summary.escaping += cells * u64::from(!stops);
        }
    }

    /// Gives each exit the sum of its cells' weights, which it adds up in place.
    pub(super) fn link_and_weigh(&mut self, weights: &mut Table<f64>) {
        self.link();
        for place in (0..self.len).map(|place| place as u16) {
            let root = self.root(place);
            weights[root] += std::hint::select_unpredictable(root == place, 0.0, weights[place]);
        }
        for exit in &mut self.exits {
            exit.mass = weights[self.slots[exit.slot as usize].0];
        }
    }
}

#[inline(always)]
fn add(counts: &mut Table<u16>, place: u16, more: u16) {
    counts[place] = counts[place].wrapping_add(more);
}

/// A root counts itself, so a count of 0 has wrapped: the whole tile is behind it.
#[inline(always)]
fn cells_behind(count: u16) -> u32 {
    u32::from(count.wrapping_sub(1)) + 1
}

//! Counts, or weighs, the cells behind each root.
//!
//! ```text
//! for each cell:  count[link[cell]] += 1
//! for each relay: count[link[relay]] += count[relay]
//! ```
//!
//! The counts are kept in `words`.

use fearless_simd::{prelude::*, u8x64};

use super::{BATCH, ESCAPE, LINKS, RUNS, SPAN, Table, Tile};
use crate::arrows::{Fate, FateSet, STOP, Summary, VOID};
use crate::simd::vectorize;

impl Tile {
    /// Links the tile, gives each exit its number of cells, and sums up the cells that stay.
    pub(super) fn link_and_tally(&mut self) -> Summary {
        let loops = self.link_with::<RUNS>();
        let [.., void] = self.count_codes();
        self.tally(loops, void)
    }

    /// Links the tile, and puts all its cells behind one root: an end if it has any, and else its first exit. Returns the
    /// fates of its ends too. If those differ, it tallies the tile after all, and returns none.
    pub(super) fn link_and_presume(&mut self) -> (Summary, Option<FateSet>) {
        let is_near_edge = self.is_near_edge();
        let in_strips =
            if self.has_ends || is_near_edge { self.link_with::<RUNS>() } else { self.link_with::<LINKS>() };
        let across_strips = self.relays.as_slice().iter().filter(|&&relay| self.tables.links[relay] == relay);
        let loops = u64::from(in_strips) + across_strips.count() as u64;
        let [escapes, stops, void] = self.count_codes();
        let mut fates = FateSet::default();
        for (fate, ends) in [(Fate::Escapes, escapes), (Fate::Stops, stops), (Fate::Trapped, loops)] {
            fates.insert_if(fate as u8, ends > 0);
        }
        // Even among loops, some paths get as far as an edge that is near.
        if fates.is_mixed() || (is_near_edge && loops > 0) {
            return (self.tally(in_strips, void), None);
        }
        let (cells, basins) = (self.area.cells() as u64 - void, escapes + stops + loops);
        if let (0, Some(exit)) = (basins, self.exits.first_mut()) {
            exit.mass = cells as f64;
        }
        let [escaping, stopping, trapped] = [escapes, stops, loops].map(|ends| cells * u64::from(ends > 0));
        (Summary { escaping, stopping, trapped, void, basins, loops }, Some(fates))
    }

    /// Whether only a narrow tile lies between this one and the grid's edge, or none.
    fn is_near_edge(&self) -> bool {
        const NEAR: usize = 32;
        (self.grid.rows - self.area.bottom()).min(self.grid.cols - self.area.right()) < NEAR
    }

    /// How many cells escape, are stops, and are void.
    fn count_codes(&self) -> [u64; 3] {
        let mut counts = [0; 3];
        if self.has_ends {
            vectorize!(self.set, simd => {
                for codes in self.tables.codes.0[..self.len].as_chunks().0 {
                    let codes = u8x64::load_array_ref(simd, codes);
                    if codes.cast_signed().simd_gt(STOP as i8 - 1).any_true() {
                        for (count, code) in counts.iter_mut().zip([ESCAPE, STOP, VOID]) {
                            *count += u64::from(codes.simd_eq(code).to_bitmask().count_ones());
                        }
                    }
                }
            });
            // The indices that belong to no cell hold void too.
            counts[2] -= (self.len - self.area.cells()) as u64;
        }
        counts
    }

    /// The tile must be linked with its runs, and hold so many loops within its strips and so many void cells.
    fn tally(&mut self, loops: u32, void: u64) -> Summary {
        let mut summary = Summary { loops: loops.into(), void, ..Summary::default() };
        self.tables.words.0[..self.len].fill(0);
        if self.is_swept() {
            vectorize!(self.set, _ => self.count_runs());
        } else {
            self.tables.links.0[..self.len].iter().for_each(|&link| add(&mut self.tables.words, link, 1));
        }
        // Each relay hands its count on to its root. One that is its own root stands for a loop.
        let links = &self.tables.links;
        let counts = &mut self.tables.words;
        for relays in self.relays.as_slice().chunks(BATCH) {
            let mut batch = [(0, 0); BATCH];
            for (&relay, (root, count)) in relays.iter().zip(&mut batch) {
                *root = links[relay];
                *count = counts[relay];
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
        debug_assert!(
            leaving + summary.escaping + summary.stopping + summary.void <= self.area.cells() as u64
        );
        // The counts behind loops are not kept apart, so the trapped cells are the rest.
        summary.trapped =
            self.area.cells() as u64 - (leaving + summary.escaping + summary.stopping + summary.void);
        summary
    }

    /// Counts the cells that link to each cell. Neighbours mostly share a link, so it adds whole runs.
    ///
    /// ```text
    /// for each set bit of a span's `run_lasts`, from the lowest:
    ///     count[link[that cell]] += the cells since the bit before
    /// ```
    #[inline(always)]
    fn count_runs(&mut self) {
        let counts = &mut self.tables.words;
        for (links, &run_lasts) in
            self.tables.links.0[..self.len].as_chunks::<SPAN>().0.iter().zip(&*self.run_lasts)
        {
            debug_assert!(run_lasts >> 63 == 1, "a span's last cell is the last of a run");
            let mut rest = run_lasts;
            let mut start = 0;
            // Four at a time. Past the last run the length is 0, so those add nothing.
            while rest != 0 {
                let mut batch = [(0, 0); 4];
                for run in &mut batch {
                    let last = (rest | 1 << 63).trailing_zeros() as u16;
                    *run = (links[usize::from(last)], last + 1 - start);
                    rest &= rest.wrapping_sub(1); // Clears the lowest bit.
                    start = last + 1;
                }
                batch.into_iter().for_each(|(link, len)| add(counts, link, len));
            }
        }
    }

    /// Adds the cells behind stops and escapes to a summary.
    ///
    /// ```text
    /// for each span: list its stops and escapes
    /// for each cell listed: add its count to "stopping" or to "escaping"
    /// ```
    #[inline(always)]
    fn count_ends<S: Simd>(&mut self, simd: S, summary: &mut Summary) {
        self.list.len = 0;
        for (span, codes) in self.tables.codes.0[..self.len].as_chunks().0.iter().enumerate() {
            let codes = u8x64::load_array_ref(simd, codes);
            let ends = (codes.simd_eq(STOP) | codes.simd_eq(ESCAPE)).to_bitmask();
            if ends != 0 {
                self.list.push_bits(simd, span * SPAN, ends);
            }
        }
        summary.basins += self.list.len as u64;
        for &end in self.list.as_slice() {
            let cells = u64::from(cells_behind(self.tables.words[end]));
            let stops = self.tables.codes[end] == STOP;
            summary.stopping += cells * u64::from(stops);
            summary.escaping += cells * u64::from(!stops);
        }
    }

    /// Gives each exit the sum of its cells' weights, which it adds up in place.
    pub(super) fn link_and_weigh(&mut self, weights: &mut Table<f64>) {
        self.link();
        for index in (0..self.len).map(|index| index as u16) {
            let root = self.root(index);
            weights[root] += std::hint::select_unpredictable(root == index, 0.0, weights[index]);
        }
        for exit in &mut self.exits {
            exit.mass = weights[self.slots[exit.slot as usize].0];
        }
    }
}

/// Adds to a count. It wraps if the whole tile is behind one root, which [`cells_behind`] undoes.
#[inline(always)]
fn add(counts: &mut Table<u16>, index: u16, more: u16) {
    counts[index] = counts[index].wrapping_add(more);
}

/// A root counts itself, so a count of 0 has wrapped: the whole tile is behind it.
#[inline(always)]
fn cells_behind(count: u16) -> u32 {
    u32::from(count.wrapping_sub(1)) + 1
}

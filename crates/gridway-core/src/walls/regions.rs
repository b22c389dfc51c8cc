//! Numbers the connected sets of open cells.
//!
//! The unit is the **run**: open cells side by side in one row. Runs are numbered in row order, and a cell's run is
//! found by counting the first cells of runs up to it, 32 at a time.
//!
//! ```text
//! each band of rows, on some thread: unite the runs that touch those of the row above
//! unite those that touch across two bands, and number the sets in order
//! each band again: give every cell the number of its run's set
//! ```

use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::WallGrid;
use crate::simd::vectorize;
use crate::{Cell, Error, ErrorKind, Machine, Rect, Result, Shape, memory, progress};

/// The cells that a thread takes at a time: a huge page of numbers.
const BAND_CELLS: usize = 1 << 19;
/// The cells that are looked at at once.
const WORD: usize = 32;

/// The open cells of a word, and those of them that begin a run.
#[derive(Clone, Copy, Default)]
struct Word {
    open: u32,
    firsts: u32,
    /// The number of the first run that begins in this word or after it.
    next_run: u32,
}

impl Word {
    /// The run of the open cell at a bit, or else the last run before it.
    #[inline(always)]
    fn run_at(self, bit: u32) -> u32 {
        (self.next_run + (self.firsts << (31 - bit)).count_ones()).wrapping_sub(1)
    }

    /// The word after this one, from its open cells. `carry` is 1 if a run goes on into it.
    #[inline(always)]
    fn then(self, open: u32, carry: u32) -> Self {
        Self { open, firsts: open & !(open << 1 | carry), next_run: self.next_run + self.firsts.count_ones() }
    }
}

/// Union-find over the runs from `first` on. A run's parent is never a later one.
struct Sets<'a> {
    first: u32,
    parents: &'a mut [u32],
}

impl Sets<'_> {
    /// Rem's algorithm: climbs from whichever run has the later parent, and hangs it under the other's.
    #[inline(always)]
    fn unite(&mut self, mut a: u32, mut b: u32) {
        loop {
            let (above_a, above_b) =
                (self.parents[(a - self.first) as usize], self.parents[(b - self.first) as usize]);
            let later = std::hint::select_unpredictable(above_a > above_b, a, b);
            self.parents[(later - self.first) as usize] = above_a.min(above_b);
            if (above_a == above_b) | (above_a.max(above_b) == later) {
                return;
            }
            (a, b) = (above_a.max(above_b), above_a.min(above_b));
        }
    }
}

impl WallGrid {
    /// Writes 1, 2, ... for the connected sets of open cells, in row order, and 0 elsewhere. Returns how many there
    /// are. With `squeeze`, cells that touch at a corner are connected.
    pub fn regions_into(&self, squeeze: bool, numbers: &mut [u32], machine: Machine) -> Result<u32> {
        let shape = self.shape();
        shape.check_len(numbers.len())?;
        progress::begin("finding regions", 2 * shape.cells())?;
        let band_shape = Shape { rows: BAND_CELLS.div_ceil(shape.cols), cols: shape.cols };
        let bands: Vec<Rect> = shape.rect().split(band_shape).collect();
        let counts =
            machine.each(&bands, |&band| Ok(vectorize!(machine.simd, _ => self.count_runs(band))))?;
        let runs: usize = counts.iter().sum();
        if runs >= u32::MAX as usize {
            return Err(Error::new(
                ErrorKind::Limit,
                "the grid has too many stretches of open cells to number; split it",
            ));
        }
        let mut parents: Vec<u32> = memory::zeroed(runs)?;
        let mut rest = &mut parents[..];
        let mut firsts = vec![0];
        let mut parts = Vec::new();
        for &count in &counts {
            let first = firsts[parts.len()];
            parts.push(Sets { first, parents: rest.split_off_mut(..count).unwrap_or_default() });
            firsts.push(first + count as u32);
        }
        machine.each(bands.iter().zip(parts), |(&band, mut sets)| {
            sets.parents.iter_mut().zip(sets.first..).for_each(|(parent, run)| *parent = run);
            vectorize!(machine.simd, _ => self.unite_rows(band, sets.first, squeeze, &mut sets));
            progress::advance(band.cells())
        })?;
        for (band, &first) in bands.iter().zip(&firsts).skip(1) {
            let seam = Rect { top: band.top - 1, rows: 2, ..*band };
            let first = first - self.count_runs(Rect { rows: 1, ..seam }) as u32;
            self.unite_rows(seam, first, squeeze, &mut Sets { first: 0, parents: &mut parents });
        }
        let regions = number_sets(&mut parents);
        let tasks = bands.iter().zip(&firsts).zip(numbers.chunks_mut(band_shape.cells()));
        machine.each(tasks, |((&band, &first), numbers)| {
            vectorize!(machine.simd, simd => self.paint(simd, band, &parents[first as usize..], numbers));
            progress::advance(band.cells())
        })?;
        Ok(regions)
    }

    /// The words of a row, whose first run has this number.
    #[inline(always)]
    fn words(&self, row: usize, first_run: u32) -> impl Iterator<Item = Word> {
        let mut word = Word { next_run: first_run, ..Word::default() };
        (0..self.shape().cols).step_by(WORD).map(move |col| {
            word = word.then(self.open_bits(Cell { row, col }), word.open >> 31);
            word
        })
    }

    #[inline(always)]
    fn count_runs(&self, band: Rect) -> usize {
        let mut runs = 0;
        for row in band.top..band.bottom() {
            self.words(row, 0).for_each(|word| runs += word.firsts.count_ones() as usize);
        }
        runs
    }

    /// Unites the runs of each row but the first with those above that they touch.
    #[inline(always)]
    fn unite_rows(&self, band: Rect, mut first_above: u32, squeeze: bool, sets: &mut Sets<'_>) {
        let mut first_below = first_above + self.count_runs(Rect { rows: 1, ..band }) as u32;
        for row in band.top + 1..band.bottom() {
            let mut before = [Word::default(); 2];
            for (above, below) in self.words(row - 1, first_above).zip(self.words(row, first_below)) {
                // Two runs overlap if one begins where the other is open. At a corner, one begins just after the other.
                let reach = |word: Word, before: Word| {
                    word.open | if squeeze { word.open << 1 | before.open >> 31 } else { 0 }
                };
                let mut contacts =
                    above.firsts & reach(below, before[1]) | below.firsts & reach(above, before[0]);
                while contacts != 0 {
                    let bit = contacts.trailing_zeros();
                    sets.unite(above.run_at(bit), below.run_at(bit));
                    contacts &= contacts - 1;
                }
                before = [above, below];
            }
            first_above = first_below;
            first_below = before[1].then(0, 0).next_run;
        }
    }

    /// Gives the cells of a band the regions of their runs.
    ///
    /// ```text
    /// for 8 cells at a time, which meet at most 5 runs:
    ///     load the regions of the 8 runs from the one that is going on, and let each cell pick its own
    /// ```
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, band: Rect, regions: &[u32], numbers: &mut [u32]) {
        /// For the first cells of runs among 8: the bytes of the region of each cell.
        static PICKS: [[u8; 32]; 256] = {
            let mut picks = [[0; 32]; 256];
            let mut index = 0;
            while index < 256 * 32 {
                let (firsts, byte) = (index / 32, index % 32);
                let runs = ((firsts as u8 & !1) << (7 - byte / 4)).count_ones() as usize;
                picks[firsts][byte] = (4 * runs + byte % 4) as u8;
                index += 1;
            }
            picks
        };
        let mut first_run = 0;
        for (row, numbers) in (band.top..).zip(numbers.chunks_mut(band.cols)) {
            for (word, numbers) in self.words(row, first_run).zip(numbers.chunks_mut(WORD)) {
                for (bit, numbers) in (0..).step_by(8).zip(numbers.chunks_mut(8)) {
                    let run = word.run_at(bit) as usize;
                    let open = word.open >> bit;
                    match (
                        regions.get(run..).and_then(<[u32]>::first_chunk::<8>),
                        numbers.first_chunk_mut::<8>(),
                    ) {
                        (Some(regions), Some(numbers)) => {
                            let picks = fearless_simd::u8x32::load_array_ref(
                                simd,
                                &PICKS[(word.firsts >> bit) as usize % 256],
                            );
                            let picked = u32x8::load_array_ref(simd, regions).swizzle_dyn(picks);
                            mask32x8::from_bitmask(simd, open.into())
                                .select(picked, u32x8::splat(simd, 0))
                                .store_array(numbers);
                        }
                        _ => {
                            for (offset, number) in (0..).zip(numbers) {
                                *number = if open >> offset & 1 == 0 {
                                    0
                                } else {
                                    regions[word.run_at(bit + offset) as usize]
                                };
                            }
                        }
                    }
                }
                first_run = word.then(0, 0).next_run;
            }
        }
    }
}

/// Replaces each run's parent with the number of its set, and returns the last number.
fn number_sets(parents: &mut [u32]) -> u32 {
    let mut count = 0;
    for run in 0..parents.len() {
        let parent = parents[run] as usize;
        count += u32::from(parent == run);
        parents[run] = std::hint::select_unpredictable(parent == run, count, parents[parent]);
    }
    count
}

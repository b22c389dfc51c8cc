//! The search by detours over chips.
//!
//! Two **axes** cross at the first cell of one chip. With an aim, that is the aim's chip, and a move away from an axis is a
//! **detour**. Without one, it is the first seed's, and a move towards an axis is. Any other move is free. Counting 2 for
//! each detour gives a cell's **level**, which differs from the length of its path by an amount that depends on the cell
//! alone. So the least level gives the shortest path (Hadlock, 1977), but a level holds far more cells than a length.
//!
//! ```text
//! for each level, and each batch of the floods of the level 2 before:
//!     take the detours from those floods
//!     until no chip waits:
//!         flood a waiting chip by its two free moves, and enter the two chips beyond
//! ```

use super::cutter::Cutter;
use super::round::{Axes, Flood, Round, Site};
use super::{CHIP, Cells, Chip, Chips};
use crate::simd::vectorize;
use crate::{Cell, Machine, Result, memory, progress};

/// The floods whose detours are taken together: few enough that their chips stay in the nearest cache.
const BATCH: usize = 64;
/// How many floods ahead of the one at hand the cache is asked for the chips around.
const LOOK_AHEAD: usize = 8;
/// With an aim, a round floods only this many chips, the newest. It then crosses open ground without filling it.
const SPEARHEAD: usize = 8;

impl Chips {
    /// Enters the fresh cells from the nearest seed: all, or until the aim is entered.
    pub(super) fn search(&mut self, aim: Option<Cell>, cutter: &Cutter<'_>, machine: Machine) -> Result<()> {
        let seeds = &self.seeds;
        debug_assert!(aim.is_none() || seeds.len() == 1);
        let Some(centre) = aim.or(seeds.first().copied()) else { return Ok(()) };
        let axes = Axes {
            first: centre.row / CHIP * self.stride,
            col: centre.col / CHIP,
            is_outward: aim.is_none(),
        };
        // The nearer to the axes a seed lies, the higher is its level.
        let off_axes = |cell: Cell| {
            cell.row.abs_diff(centre.row / CHIP * CHIP) + cell.col.abs_diff(centre.col / CHIP * CHIP)
        };
        let as_flood = |seed: Cell| {
            let (index, cells) = self.locate(seed);
            Flood { site: Site { index, col: seed.col / CHIP }, cells }
        };
        let mut seeds = memory::collect(seeds.iter().map(|&seed| (off_axes(seed), as_flood(seed))))?;
        seeds.sort_unstable_by_key(|seed| seed.0);
        let aim = aim.map(|aim| self.locate(aim));
        let mut search =
            Search { chips: &mut self.chips, cutter, axes, aim, queue: Vec::new(), unreported: 0 };
        vectorize!(machine.simd, _ => search.run(seeds))
    }
}

struct Search<'a> {
    chips: &'a mut [Chip],
    cutter: &'a Cutter<'a>,
    axes: Axes,
    /// The index of the aim's chip, and the aim as a set.
    aim: Option<(usize, Cells)>,
    /// Room for the chips that have waiting cells.
    queue: Vec<Site>,
    /// The cells that were entered since progress was last reported.
    unreported: usize,
}

impl Search<'_> {
    /// The seeds are in order of their distances from the axes.
    #[inline(always)]
    fn run(&mut self, mut seeds: Vec<(usize, Flood)>) -> Result<()> {
        let farthest = seeds.last().map_or(0, |seed| seed.0);
        let [mut floods, mut last, mut before_last] = <[Vec<Flood>; 3]>::default();
        let mut level = 0;
        while !(seeds.is_empty() && last.is_empty() && before_last.is_empty() || self.has_arrived()) {
            while let Some((_, seed)) = seeds.pop_if(|seed| farthest - seed.0 == level) {
                let mut round = self.round(0, 1)?;
                round.wake(seed.site, seed.cells);
                let waiting = round.tail;
                self.flood_all(waiting, &mut floods)?;
            }
            for first in (0..before_last.len()).step_by(BATCH) {
                let mut round = self.round(0, BATCH)?;
                for nth in first..before_last.len().min(first + BATCH) {
                    if let Some(later) = before_last.get(nth + LOOK_AHEAD) {
                        round.fetch_around(later.site.index);
                    }
                    round.take_detours(before_last[nth]);
                }
                let waiting = round.tail;
                self.flood_all(waiting, &mut floods)?;
            }
            before_last.clear();
            (floods, last, before_last) = (before_last, floods, last);
            level += 1;
        }
        Ok(())
    }

    /// Floods the first chips of the queue, and all that they wake.
    #[inline(always)]
    fn flood_all(&mut self, mut waiting: usize, floods: &mut Vec<Flood>) -> Result<()> {
        while waiting > 0 && !self.has_arrived() {
            let rest = if self.aim.is_some() { waiting.saturating_sub(SPEARHEAD) } else { 0 };
            let first = floods.len();
            memory::reserve(floods, waiting - rest)?;
            floods.extend(self.queue[rest..waiting].iter().map(|&site| Flood { site, cells: 0 }));
            let mut round = self.round(rest, waiting - rest)?;
            let mut reached = 0;
            for flood in &mut floods[first..] {
                flood.cells = round.flood(flood.site);
                reached += flood.cells.count_ones() as usize;
            }
            waiting = round.tail;
            self.unreported += reached;
            if self.unreported > progress::BATCH {
                progress::advance(std::mem::take(&mut self.unreported))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn has_arrived(&self) -> bool {
        self.aim.is_some_and(|(index, cell)| self.chips[index].fresh & cell == 0)
    }

    /// Goes on after so many chips of the queue, with room for all that some visits can wake.
    #[inline(always)]
    fn round(&mut self, tail: usize, visits: usize) -> Result<Round<'_>> {
        let room = tail + 5 * visits + 1;
        if room > self.queue.len() {
            memory::extend_zeroed(&mut self.queue, room + room / 2, 0)?;
        }
        Ok(Round {
            chips: self.chips,
            cutter: self.cutter,
            stride: self.cutter.stride,
            axes: self.axes,
            queue: &mut self.queue,
            tail,
        })
    }
}

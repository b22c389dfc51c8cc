//! One wavefront: the cells within some number of walls of its seeds.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::board::{BOTTOM, Board, LEFT, RIGHT, SIDE, TOP, dilate_edges};
use super::heading::Heading;
use super::patch::{Patch, Tiling};
use super::queue::Queue;
use super::recorder::Recorder;
use crate::simd::vectorize;
use crate::walls::WallGrid;
use crate::{Cell, Machine, Result, memory, progress};

// The first two patches belong to no tile. Nothing is fresh in them, so spilling into them does nothing.
const UNTOUCHED: u32 = 0;
const SPENT: u32 = 1;

/// The rounds after which a level counts as open country.
const WIDE_OPEN: usize = 8;

/// What a front runs on and against.
#[derive(Clone, Copy)]
pub(in crate::walls) struct Course<'a> {
    pub grid: &'a WallGrid,
    pub squeeze: bool,
    pub machine: Machine,
    pub target: Target<'a>,
}

#[derive(Clone, Copy)]
pub(in crate::walls) enum Target<'a> {
    Nothing,
    /// The cells that another front has reached.
    Front(&'a Front),
    /// The grid's edge.
    Edge,
    /// A front on another thread. Each claims a tile before it enters, and they stop at the first clash.
    Unseen {
        claims: &'a [AtomicBool],
        stop: &'a AtomicBool,
    },
}

/// The best kind of target cell that a round has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::walls) enum Hit {
    Nothing,
    Open,
    Wall,
}

/// Aligned so that two fronts on two threads share no cache line.
#[derive(Default)]
#[repr(align(128))]
pub(in crate::walls) struct Front {
    tiling: Tiling,
    /// For each tile, its patch. Between searches all are `UNTOUCHED`.
    slots: Vec<u32>,
    /// The tiles that are not.
    pub(super) tiles: Vec<usize>,
    patches: Vec<Patch>,
    spare: Vec<u32>,
    /// This round, the next round of this level, and the first round of the next level.
    now: Queue,
    again: Queue,
    later: Queue,
    /// The rounds of this level so far. Only the first breaks walls.
    rounds: usize,
    heading: Option<Heading>,
    /// The walls behind the cells that are being reached.
    pub level: u64,
    pub visits: usize,
}

impl Front {
    /// Forgets the last search, in time proportional to it, and begins one at a level.
    pub fn reset(&mut self, tiling: Tiling, level: u64) -> Result<()> {
        self.tiles.drain(..).for_each(|tile| self.slots[tile] = UNTOUCHED);
        if self.slots.len() < tiling.len() {
            self.slots = memory::zeroed(tiling.len())?;
        }
        self.patches.truncate(2);
        self.patches.resize(2, Patch::zeroed());
        self.spare.clear();
        (self.now.len, self.again.len, self.later.len) = (0, 0, 0);
        (self.tiling, self.level, self.rounds, self.visits, self.heading) = (tiling, level, 0, 0, None);
        Ok(())
    }

    /// Whether the memory is worth keeping for the next search.
    pub fn is_small(&self) -> bool {
        self.patches.capacity() <= SMALL && self.tiles.capacity() <= 8 * SMALL
    }

    /// Starts the front from a cell, whatever it holds, unless it is solid.
    pub fn seed(&mut self, cell: Cell, course: &Course<'_>, recorder: &mut impl Recorder) -> Result<()> {
        let slot = self.slot_for(cell, course, recorder)?;
        let (patch, this_level) = (&mut self.patches[slot as usize], 1 << (self.level % 2));
        patch.touched[cell.row % SIDE] |= 1 << (cell.col % SIDE);
        self.now.push_if(slot, patch.queued == 0);
        patch.queued = this_level;
        Ok(())
    }

    /// Makes the front cross open country towards a cell before it spreads sideways.
    pub fn head_for(&mut self, cell: Cell) {
        self.heading = Some(Heading::new(self.tiling, cell));
    }

    /// Counts a cell as reached, for a front that only serves as a target.
    pub fn mark(&mut self, cell: Cell, course: &Course<'_>) -> Result<()> {
        let slot = self.slot_for(cell, course, &mut ())?;
        self.patches[slot as usize].fresh[cell.row % SIDE] &= !(1 << (cell.col % SIDE));
        Ok(())
    }

    fn slot_for(&mut self, cell: Cell, course: &Course<'_>, recorder: &mut impl Recorder) -> Result<u32> {
        let tile = self.tiling.tile(cell);
        if self.slots[tile] == UNTOUCHED { self.enter(tile, course, recorder) } else { Ok(self.slots[tile]) }
    }

    /// The patch of a tile that the front has touched, with its number.
    #[inline(always)]
    pub fn patch(&self, tile: usize) -> Option<(usize, &Patch)> {
        let slot = self.slots[tile];
        (slot != UNTOUCHED).then(|| (slot as usize, &self.patches[slot as usize]))
    }

    /// The number and the tile of each patch that has not been retired.
    pub fn live_patches(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tiles
            .iter()
            .filter(|&&tile| self.slots[tile] != SPENT)
            .map(|&tile| (self.slots[tile] as usize, tile))
    }

    /// Whether all that costs no more than the present level has been reached.
    pub fn is_between_levels(&self) -> bool {
        self.now.len == 0
    }

    pub fn is_exhausted(&self) -> bool {
        self.now.len == 0 && self.later.len == 0
    }

    /// Visits the patches that wait, moving on to the next level if none does.
    pub fn round(&mut self, course: &Course<'_>, recorder: &mut impl Recorder) -> Result<Hit> {
        if self.is_between_levels() {
            std::mem::swap(&mut self.now, &mut self.later);
            (self.level, self.rounds) = (self.level + 1, 0);
        }
        if let Some(heading) = self.heading.as_mut().filter(|_| self.rounds >= WIDE_OPEN) {
            let waiting = &mut self.now.patches[..self.now.len];
            let nearest = heading.pick(waiting, |patch| self.patches[patch as usize].tile);
            waiting[nearest..].iter().for_each(|&patch| self.again.push_if(patch, true));
            self.now.len = nearest;
        }
        let hit = if course.squeeze {
            vectorize!(course.machine.simd, simd => self.visit_all::<_, _, true>(simd, course, recorder))
        } else {
            vectorize!(course.machine.simd, simd => self.visit_all::<_, _, false>(simd, course, recorder))
        };
        self.visits += std::mem::take(&mut self.now.len);
        std::mem::swap(&mut self.now, &mut self.again);
        self.rounds += 1;
        hit
    }

    #[inline(always)]
    fn visit_all<S: Simd, R: Recorder, const SQUEEZE: bool>(
        &mut self,
        simd: S,
        course: &Course<'_>,
        recorder: &mut R,
    ) -> Result<Hit> {
        let (mut hit, stride, parity) = (Hit::Nothing, self.tiling.stride, (self.level % 2) as usize);
        for index in 0..self.now.len {
            let slot = self.now.patches[index];
            let patch = &mut self.patches[slot as usize];
            let (tile, fresh, open) =
                (patch.tile, Board::load(simd, &patch.fresh), Board::load(simd, &patch.open));
            let mut seeds = Board::from_edges(simd, std::mem::take(&mut patch.inbox[parity]));
            let mut touched = Board::load(simd, &patch.touched);
            if self.rounds == 0 {
                (seeds, touched) = (seeds | touched, Board::splat(simd, false));
            }
            let (reached, around) = (seeds & fresh).flood::<SQUEEZE>(fresh & open);
            let fresh = fresh.without(reached);
            let touched = (touched | around) & fresh;
            fresh.store(&mut patch.fresh);
            touched.store(&mut patch.touched);

            let edges = reached.edges();
            for (fresh, reached) in patch.fresh_edges.iter_mut().zip(edges) {
                *fresh &= !reached;
            }
            let (has_walls, next_level) = (touched.any(), 2 >> parity);
            self.later.push_if(slot, has_walls & (patch.queued & next_level == 0));
            patch.queued = (patch.queued & next_level) | if has_walls { next_level } else { 0 };
            let is_spent = R::REUSES_PATCHES && patch.queued == 0 && !fresh.any();

            recorder.record(simd, slot as usize, tile, reached, self.level);
            hit = hit.max(self.hit(simd, course.target, tile, reached, open));
            if is_spent {
                recorder.retire(simd, slot as usize, tile);
                self.slots[tile] = SPENT;
                self.spare.push(slot);
            }

            let spills = if SQUEEZE { dilate_edges(edges) } else { edges };
            let sides = [(tile - stride, BOTTOM), (tile + stride, TOP), (tile - 1, RIGHT), (tile + 1, LEFT)];
            self.spill(sides, spills, course, recorder)?;
            if SQUEEZE {
                let (above, below) = (tile - stride, tile + stride);
                let corners = [(above - 1, BOTTOM), (above + 1, BOTTOM), (below - 1, TOP), (below + 1, TOP)];
                let spills = [edges[TOP] << 31, edges[TOP] >> 31, edges[BOTTOM] << 31, edges[BOTTOM] >> 31];
                self.spill(corners, spills, course, recorder)?;
            }
        }
        Ok(hit)
    }

    #[inline(always)]
    fn hit<S: Simd>(
        &self,
        simd: S,
        target: Target<'_>,
        tile: usize,
        reached: Board<S>,
        open: Board<S>,
    ) -> Hit {
        let cells = match target {
            Target::Front(other) => match other.patch(tile) {
                Some((_, patch)) => reached.without(Board::load(simd, &patch.fresh)),
                None => return Hit::Nothing,
            },
            Target::Edge => match self.tiling.edge_cells(tile) {
                Some(edge) => reached & Board::load(simd, &edge),
                None => return Hit::Nothing,
            },
            Target::Nothing | Target::Unseen { .. } => return Hit::Nothing,
        };
        match (cells.without(open).any(), cells.any()) {
            (true, _) => Hit::Wall,
            (false, true) => Hit::Open,
            (false, false) => Hit::Nothing,
        }
    }

    /// Touches cells on a side of each of four tiles: the open ones join this level, and the walls the next.
    /// It loads all that it needs before it stores to a queue, whose end is known late.
    #[inline(always)]
    fn spill(
        &mut self,
        sides: [(usize, usize); 4],
        cells: [u32; 4],
        course: &Course<'_>,
        recorder: &mut impl Recorder,
    ) -> Result<()> {
        let (mut slots, mut newly_queued) = ([UNTOUCHED; 4], [0; 4]);
        for (index, (tile, _)) in sides.into_iter().enumerate() {
            slots[index] = self.slots[tile];
            if slots[index] | u32::from(cells[index] == 0) == UNTOUCHED {
                slots[index] = self.enter(tile, course, recorder)?;
            }
        }
        let (patches, parity) = (self.patches.as_mut_slice(), (self.level % 2) as usize);
        for (index, (_, side)) in sides.into_iter().enumerate() {
            let patch = &mut patches[slots[index] as usize];
            let cells = cells[index] & patch.fresh_edges[side];
            let (open, walls) = (cells & patch.open_edges[side], cells & !patch.open_edges[side]);
            patch.inbox[parity][side] |= open;
            patch.inbox[parity ^ 1][side] |= walls;
            let levels = u32::from(open != 0) << parity | u32::from(walls != 0) << (parity ^ 1);
            newly_queued[index] = levels & !patch.queued;
            patch.queued |= levels;
        }
        self.again.push_each(slots, newly_queued, 1 << parity);
        self.later.push_each(slots, newly_queued, 2 >> parity);
        Ok(())
    }

    /// Gives a tile its patch.
    #[inline(never)]
    fn enter(&mut self, tile: usize, course: &Course<'_>, recorder: &mut impl Recorder) -> Result<u32> {
        memory::reserve(&mut self.tiles, 1)?;
        self.tiles.push(tile);
        let Some(area) = self.tiling.area(tile) else {
            self.slots[tile] = SPENT;
            return Ok(SPENT);
        };
        if let Target::Unseen { claims, stop } = course.target
            && claims[tile].swap(true, Relaxed)
        {
            stop.store(true, Relaxed);
        }
        let slot = match self.spare.pop() {
            Some(slot) => slot,
            None => self.grow(recorder)?,
        };
        let patch = &mut self.patches[slot as usize];
        vectorize!(course.machine.simd, simd => patch.load(simd, course.grid, tile, area));
        progress::advance(area.cells())?;
        self.slots[tile] = slot;
        Ok(slot)
    }

    fn grow(&mut self, recorder: &mut impl Recorder) -> Result<u32> {
        let len = self.patches.len();
        if len == self.patches.capacity() && len >= SMALL {
            // Room that is never touched costs nothing, and a long step gets huge pages.
            memory::reserve(&mut self.patches, (64 * len).min(self.tiling.len()))?;
        }
        self.patches.push(Patch::zeroed());
        recorder.reserve(len + 1, self.patches.capacity())?;
        for queue in [&mut self.now, &mut self.again, &mut self.later] {
            if queue.patches.len() < len + 4 {
                queue.patches.resize(2 * len + 4, 0);
            }
        }
        Ok(len as u32)
    }
}

/// The patches of a search that is short enough for its set-up to matter.
const SMALL: usize = 512;

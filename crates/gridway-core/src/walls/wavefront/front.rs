//! One wavefront: the cells within some number of walls of its seeds.
//!
//! ```text
//! for each level:                         (the walls broken so far)
//!     while patches wait in this level:   (a round)
//!         visit each: flood its square from the cells that were touched,
//!                     and touch the cells next to what was reached
//! ```
//!
//! A touched cell that is open joins this level, and a wall joins the next. So the first round of a level
//! breaks all its walls, and the later ones only carry the flood from square to square.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::board::{BOTTOM, Board, LAST_COLUMN, LEFT, RIGHT, TOP, dilate_sides};
use super::heading::Heading;
use super::patch::Patch;
use super::queue::Queue;
use super::recorder::Recorder;
use crate::simd::vectorize;
use crate::walls::WallGrid;
use crate::walls::atlas::Atlas;
use crate::walls::bits::SIDE;
use crate::{Cell, Machine, Result, memory, progress};

// The first two patches belong to no square. Nothing is fresh in them, so spilling into them does nothing.
/// The patch number of a square that the front has not come to.
const UNTOUCHED: u32 = 0;
/// The patch number of a square with nothing left to reach, or of one in the ring around the grid.
const SPENT: u32 = 1;
/// How many patches belong to no square.
const BLANK_PATCHES: usize = 2;

/// The patches of a search that is short enough for its set-up to matter.
const SMALL: usize = 512;
/// The visits between two chances to cancel: a few milliseconds.
const VISITS_PER_CHECK: usize = 1 << 14;

/// The rounds after which a level counts as open country.
const WIDE_OPEN: usize = 8;
/// The visits after which a level is likely to last as long as it takes to start a thread.
const DEEP: usize = 1000;

/// What a front runs on and against.
#[derive(Clone, Copy)]
pub(in crate::walls) struct Course<'a> {
    /// The walls.
    pub grid: &'a WallGrid,
    /// Whether paths move to all eight neighbours.
    pub squeeze: bool,
    /// The instruction set and the threads.
    pub machine: Machine,
    /// The cells that count as a hit.
    pub target: Target<'a>,
}

/// What a front looks out for.
#[derive(Clone, Copy)]
pub(in crate::walls) enum Target<'a> {
    /// Nothing: the front just spreads.
    Nothing,
    /// The cells that another front has reached.
    Front(&'a Front),
    /// The grid's edge.
    Edge,
    /// A front on another thread. Each claims a square before it enters, and they stop at the first clash.
    Unseen {
        /// For each square: whether either front has entered it.
        claims: &'a [AtomicBool],
        /// Set when both fronts should stop.
        stop: &'a AtomicBool,
    },
}

/// The best kind of target cell that a round has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::walls) enum Hit {
    /// None.
    Nothing,
    /// Open ones only.
    Open,
    /// A wall. If two fronts meet there, both have paid for it.
    Wall,
}

/// A front's state. It is aligned so that two fronts on two threads share no cache line.
#[derive(Default)]
#[repr(align(128))]
pub(in crate::walls) struct Front {
    /// How the grid's squares are numbered.
    atlas: Atlas,
    /// For each square: the number of its patch, or [`UNTOUCHED`] or [`SPENT`].
    patch_numbers: Vec<u32>,
    /// The squares that the front has entered. Only their patch numbers need resetting for the next search.
    pub(super) squares: Vec<usize>,
    /// The patches, by number.
    patches: Vec<Patch>,
    /// The numbers of the patches whose squares are spent, and which can serve another.
    spare: Vec<u32>,
    /// The patches that this round visits.
    now: Queue,
    /// The patches for the next round of this level.
    again: Queue,
    /// The patches for the first round of the next level.
    later: Queue,
    /// The rounds of this level so far. Only the first breaks walls.
    rounds: usize,
    /// Where to go first in open country, if anywhere.
    heading: Option<Heading>,
    /// The cost of the cells that are being reached: the walls broken on the way to them.
    pub level: u64,
    /// The visits of this search so far, as a measure of its work.
    pub visits: usize,
    /// Those of them that were made at earlier levels.
    visits_before_level: usize,
}

impl Front {
    /// Forgets the last search, in time proportional to it, and begins one at a level.
    pub fn reset(&mut self, atlas: Atlas, level: u64) -> Result<()> {
        self.squares.drain(..).for_each(|square| self.patch_numbers[square] = UNTOUCHED);
        if self.patch_numbers.len() < atlas.len() {
            self.patch_numbers = memory::zeroed(atlas.len())?;
        }
        self.patches.truncate(BLANK_PATCHES);
        self.patches.resize(BLANK_PATCHES, Patch::zeroed());
        self.spare.clear();
        self.now.len = 0;
        self.again.len = 0;
        self.later.len = 0;
        self.atlas = atlas;
        self.level = level;
        self.rounds = 0;
        self.visits = 0;
        self.visits_before_level = 0;
        self.heading = None;
        Ok(())
    }

    /// How many squares the front has entered.
    pub fn square_count(&self) -> usize {
        self.squares.len()
    }

    /// The visits beyond one for each square.
    pub fn revisits(&self) -> usize {
        self.visits.saturating_sub(self.square_count())
    }

    /// Whether the memory is worth keeping for the next search.
    pub fn is_small(&self) -> bool {
        self.patches.capacity() <= SMALL && self.squares.capacity() <= 8 * SMALL
    }

    /// Starts the front from a cell, whatever it holds, unless it is solid.
    pub fn seed(&mut self, cell: Cell, course: &Course<'_>, recorder: &mut impl Recorder) -> Result<()> {
        let number = self.patch_number_at(cell, course, recorder)?;
        let patch = &mut self.patches[number as usize];
        let this_level = 1 << (self.level % 2);
        patch.touched[cell.row % SIDE] |= 1 << (cell.col % SIDE);
        self.now.push_if(number, patch.queued == 0);
        patch.queued = this_level;
        Ok(())
    }

    /// Makes the front cross open country towards a cell before it spreads sideways.
    pub fn head_for(&mut self, cell: Cell) {
        self.heading = Some(Heading::new(self.atlas, cell));
    }

    /// Counts a cell as reached, for a front that only serves as a target.
    pub fn mark(&mut self, cell: Cell, course: &Course<'_>) -> Result<()> {
        let number = self.patch_number_at(cell, course, &mut ())?;
        self.patches[number as usize].fresh[cell.row % SIDE] &= !(1 << (cell.col % SIDE));
        Ok(())
    }

    /// The number of the patch that holds a cell. It is made if need be.
    fn patch_number_at(
        &mut self,
        cell: Cell,
        course: &Course<'_>,
        recorder: &mut impl Recorder,
    ) -> Result<u32> {
        let square = self.atlas.square(cell);
        if self.patch_numbers[square] == UNTOUCHED {
            self.enter(square, course, recorder)
        } else {
            Ok(self.patch_numbers[square])
        }
    }

    /// The patch of a square that the front has touched, with its number.
    #[inline(always)]
    pub fn patch(&self, square: usize) -> Option<(usize, &Patch)> {
        let number = self.patch_numbers[square];
        (number != UNTOUCHED).then(|| (number as usize, &self.patches[number as usize]))
    }

    /// The number and the square of each patch that has not been retired.
    pub fn live_patches(&self) -> impl Iterator<Item = (usize, usize)> {
        self.squares
            .iter()
            .filter(|&&square| self.patch_numbers[square] != SPENT)
            .map(|&square| (self.patch_numbers[square] as usize, square))
    }

    /// Whether all that costs no more than the present level has been reached.
    pub fn is_between_levels(&self) -> bool {
        self.now.len == 0
    }

    /// Whether the level has gone on for so long that it is likely to go on, and a look at every square costs little
    /// beside it.
    pub fn is_deep_in_level(&self) -> bool {
        self.visits - self.visits_before_level >= DEEP.max(self.squares.len() / 4)
            && !self.is_between_levels()
    }

    /// Whether two fronts have both reached some open cell.
    pub fn shares_open_cell(&self, other: &Self, grid: &WallGrid) -> bool {
        self.squares.iter().any(|&square| match [self, other].map(|front| front.patch_numbers[square]) {
            [_, UNTOUCHED] => false,
            [SPENT, SPENT] => {
                self.atlas.area(square).is_some_and(|area| area.each_cell().any(|cell| grid.is_open(cell)))
            }
            [own, others] => {
                // The patch of a spent square is blank, so the open cells may have to come from the other.
                let (own, others) = (&self.patches[own as usize], &other.patches[others as usize]);
                let shared = |row| (own.open[row] | others.open[row]) & !(own.fresh[row] | others.fresh[row]);
                (0..SIDE).fold(0, |all, row| all | shared(row)) != 0
            }
        })
    }

    /// Whether all that can be reached has been.
    pub fn is_exhausted(&self) -> bool {
        self.now.len == 0 && self.later.len == 0
    }

    /// Visits the patches that wait, moving on to the next level if none does.
    pub fn round(&mut self, course: &Course<'_>, recorder: &mut impl Recorder) -> Result<Hit> {
        debug_assert!(!self.is_exhausted() && self.again.len == 0);
        if self.is_between_levels() {
            std::mem::swap(&mut self.now, &mut self.later);
            self.level += 1;
            self.visits_before_level = self.visits;
            self.rounds = 0;
        }
        if let Some(heading) = self.heading.as_mut().filter(|_| self.rounds >= WIDE_OPEN) {
            let waiting = &mut self.now.patches[..self.now.len];
            let nearest = heading.pick(waiting, |patch| self.patches[patch as usize].square);
            waiting[nearest..].iter().for_each(|&patch| self.again.push_if(patch, true));
            self.now.len = nearest;
        }
        let hit = if course.squeeze {
            vectorize!(course.machine.simd, simd => self.visit_all::<_, _, true>(simd, course, recorder))
        } else {
            vectorize!(course.machine.simd, simd => self.visit_all::<_, _, false>(simd, course, recorder))
        };
        let visited = std::mem::take(&mut self.now.len);
        self.visits += visited;
        std::mem::swap(&mut self.now, &mut self.again);
        self.rounds += 1;
        // Progress is counted as squares are entered, but in a maze a front may go on long without a new one.
        if self.visits % VISITS_PER_CHECK < visited {
            progress::check()?;
        }
        hit
    }

    /// Visits each patch of this round.
    ///
    /// ```text
    /// seeds   = the patch's inbox for this level, and in the first round its touched walls too
    /// reached = the fresh seeds, flooded through the fresh open cells
    /// fresh   = fresh without reached
    /// touched = the fresh cells next to reached: all walls, or the flood would have taken them
    /// queue the patch for the next level if it has any of those
    /// spill what was reached along the sides into the neighbours' inboxes
    /// ```
    #[inline(always)]
    fn visit_all<S: Simd, R: Recorder, const SQUEEZE: bool>(
        &mut self,
        simd: S,
        course: &Course<'_>,
        recorder: &mut R,
    ) -> Result<Hit> {
        let mut hit = Hit::Nothing;
        let stride = self.atlas.stride;
        let parity = (self.level % 2) as usize;
        for index in 0..self.now.len {
            let number = self.now.patches[index];
            let patch = &mut self.patches[number as usize];
            debug_assert_eq!(self.patch_numbers[patch.square], number, "no spent patch waits");
            debug_assert!(patch.queued & (1 << parity) != 0);
            let square = patch.square;
            let fresh = Board::load(simd, &patch.fresh);
            let open = Board::load(simd, &patch.open);
            let mut seeds = Board::from_sides(simd, std::mem::take(&mut patch.inbox[parity]));
            let mut touched = Board::load(simd, &patch.touched);
            if self.rounds == 0 {
                seeds = seeds | touched;
                touched = Board::splat(simd, false);
            }
            let (reached, around) = (seeds & fresh).flood::<SQUEEZE>(fresh & open);
            let fresh = fresh.without(reached);
            let touched = (touched | around) & fresh;
            debug_assert!(!(touched & open).any(), "the flood leaves only walls touched");
            fresh.store(&mut patch.fresh);
            touched.store(&mut patch.touched);

            let reached_sides = reached.sides();
            for (fresh, reached) in patch.fresh_sides.iter_mut().zip(reached_sides) {
                *fresh &= !reached;
            }
            // The patch leaves this level's queue, and joins the next level's unless it is in it already.
            let has_walls = touched.any();
            let next_level = 2 >> parity;
            self.later.push_if(number, has_walls & (patch.queued & next_level == 0));
            patch.queued = (patch.queued & next_level) | if has_walls { next_level } else { 0 };
            let is_spent = R::REUSES_PATCHES && patch.queued == 0 && !fresh.any();

            recorder.record(simd, number as usize, square, reached, self.level);
            hit = hit.max(self.hit(simd, course.target, square, reached, open));
            if is_spent {
                recorder.retire(number as usize, square);
                self.patch_numbers[square] = SPENT;
                self.spare.push(number);
            }

            // What lies along the top of this square touches the bottom of the one above, and so on round.
            let spills = if SQUEEZE { dilate_sides(reached_sides) } else { reached_sides };
            let neighbours =
                [(square - stride, BOTTOM), (square + stride, TOP), (square - 1, RIGHT), (square + 1, LEFT)];
            self.spill(neighbours, spills, course, recorder)?;
            if SQUEEZE {
                // A corner cell also touches the opposite corner of the square that lies diagonally.
                let above = square - stride;
                let below = square + stride;
                let corners = [(above - 1, BOTTOM), (above + 1, BOTTOM), (below - 1, TOP), (below + 1, TOP)];
                let spills = [
                    reached_sides[TOP] << LAST_COLUMN,
                    reached_sides[TOP] >> LAST_COLUMN,
                    reached_sides[BOTTOM] << LAST_COLUMN,
                    reached_sides[BOTTOM] >> LAST_COLUMN,
                ];
                self.spill(corners, spills, course, recorder)?;
            }
        }
        Ok(hit)
    }

    /// Whether any of the cells just reached in a square is a target, and of which kind.
    #[inline(always)]
    fn hit<S: Simd>(
        &self,
        simd: S,
        target: Target<'_>,
        square: usize,
        reached: Board<S>,
        open: Board<S>,
    ) -> Hit {
        let cells = match target {
            Target::Front(other) => match other.patch(square) {
                Some((_, patch)) => reached.without(Board::load(simd, &patch.fresh)),
                None => return Hit::Nothing,
            },
            Target::Edge => match self.atlas.edge_cells(square) {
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

    /// Touches cells on a side of each of four squares: the open ones join this level, and the walls
    /// the next.
    ///
    /// `neighbours` names each square and its side. There is no branch on whether a square gets any cell,
    /// unless it has no patch yet. All loads come before the stores to a queue, whose end is known late.
    #[inline(always)]
    fn spill(
        &mut self,
        neighbours: [(usize, usize); 4],
        cells: [u32; 4],
        course: &Course<'_>,
        recorder: &mut impl Recorder,
    ) -> Result<()> {
        let mut numbers = [UNTOUCHED; 4];
        let mut newly_queued = [0; 4];
        for (index, (square, _)) in neighbours.into_iter().enumerate() {
            numbers[index] = self.patch_numbers[square];
            // Untouched, and about to get some cells: two tests in one branch, since `UNTOUCHED` is 0.
            if numbers[index] | u32::from(cells[index] == 0) == UNTOUCHED {
                numbers[index] = self.enter(square, course, recorder)?;
            }
        }
        let patches = self.patches.as_mut_slice();
        let parity = (self.level % 2) as usize;
        for (index, (_, side)) in neighbours.into_iter().enumerate() {
            let patch = &mut patches[numbers[index] as usize];
            let cells = cells[index] & patch.fresh_sides[side];
            let open = cells & patch.open_sides[side];
            let walls = cells & !patch.open_sides[side];
            patch.inbox[parity][side] |= open;
            patch.inbox[parity ^ 1][side] |= walls;
            let levels = u32::from(open != 0) << parity | u32::from(walls != 0) << (parity ^ 1);
            newly_queued[index] = levels & !patch.queued;
            patch.queued |= levels;
        }
        self.again.push_each(numbers, newly_queued, 1 << parity);
        self.later.push_each(numbers, newly_queued, 2 >> parity);
        Ok(())
    }

    /// Gives a square its patch.
    #[inline(never)]
    fn enter(&mut self, square: usize, course: &Course<'_>, recorder: &mut impl Recorder) -> Result<u32> {
        debug_assert_eq!(self.patch_numbers[square], UNTOUCHED);
        memory::reserve(&mut self.squares, 1)?;
        self.squares.push(square);
        let Some(area) = self.atlas.area(square) else {
            self.patch_numbers[square] = SPENT;
            return Ok(SPENT);
        };
        if let Target::Unseen { claims, stop } = course.target
            && claims[square].swap(true, Relaxed)
        {
            stop.store(true, Relaxed);
        }
        let number = match self.spare.pop() {
            Some(number) => number,
            None => self.grow(recorder)?,
        };
        let patch = &mut self.patches[number as usize];
        vectorize!(course.machine.simd, simd => patch.load(simd, course.grid, square, area));
        progress::advance(area.cells())?;
        self.patch_numbers[square] = number;
        Ok(number)
    }

    /// Adds a patch, and room for it in the recorder and in each queue. Returns its number.
    fn grow(&mut self, recorder: &mut impl Recorder) -> Result<u32> {
        let len = self.patches.len();
        if len == self.patches.capacity() && len >= SMALL {
            // Room that is never touched costs nothing, and a large jump gets huge pages.
            memory::reserve(&mut self.patches, (64 * len).min(self.atlas.len()))?;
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

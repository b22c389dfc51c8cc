//! Runs a front from the starts and one from the goals, until they meet.
//!
//! Let the fronts be at levels `a` and `b`, each having broken its level's walls. While they share no
//! cell, every path costs at least `a + b`. So the first shared cell settles the answer: `a + b`, or one
//! less if it is a wall, which both have paid for.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::front::{Course, Front, Hit, Target};
use super::recorder::Recorder;
use crate::walls::atlas::Atlas;
use crate::walls::{Moves, Places, Query, Terrain, WallGrid, cells_of};
use crate::{Machine, Result, memory, progress};

/// The index of the front from the starts, and of its recorder.
pub(in crate::walls) const FORWARD: usize = 0;
/// The index of the front from the goals, and of its recorder.
pub(in crate::walls) const BACKWARD: usize = 1;

/// The visits after which a search is worth a second thread.
const LONG: usize = 2000;
/// With [`Pace::MostlyForward`], the front from the goals keeps up for this many visits, and then makes twice the square
/// root of the other's. That soon gets a goal out of a pocket, and leaves little for the search by length to cover.
const BACKWARD_ALLOWANCE: usize = 64;

thread_local! {
    /// The memory of this thread's last search, if that was short.
    static IDLE: Cell<Option<Box<[Front; 2]>>> = const { Cell::new(None) };
}

/// How the work is shared between the two fronts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::walls) enum Pace {
    /// Evenly, on two threads if there are. Where they meet then varies from run to run.
    Even,
    /// The front from the goals stays small, and the course of the search is always the same.
    MostlyForward,
}

/// How a search ended.
#[derive(Clone, Copy)]
pub(in crate::walls) struct Meeting {
    /// The fewest walls between the starts and the goals.
    pub walls: u64,
    /// Whether a front ran from the goals.
    pub has_backward_front: bool,
}

/// One search of a wall grid.
pub(in crate::walls) struct Search<'a> {
    /// The grid and the moves, as the fronts take them.
    course: Course<'a>,
    /// What is asked.
    query: &'a Query,
    /// The visits after which two fronts give up on meeting.
    pub max_visits: usize,
    /// The [`FORWARD`] and the [`BACKWARD`] front.
    pub fronts: Box<[Front; 2]>,
}

impl<'a> Search<'a> {
    /// Refuses starts outside the grid. The goals are checked when they are used.
    pub fn new(grid: &'a WallGrid, query: &'a Query, machine: Machine) -> Result<Self> {
        grid.check_places(&query.starts)?;
        progress::begin("searching", grid.shape().cells())?;
        let course =
            Course { grid, squeeze: query.moves == Moves::Squeeze, machine, target: Target::Nothing };
        Ok(Self { course, query, max_visits: usize::MAX, fronts: IDLE.take().unwrap_or_default() })
    }

    /// Leaves the memory for the next search. One that fails or is cancelled just drops it.
    pub fn recycle(self) {
        if self.fronts.iter().all(Front::is_small) {
            IDLE.set(Some(self.fronts));
        }
    }

    /// Starts one of the fronts afresh, from some cells and at a level.
    fn seed(
        &mut self,
        which: usize,
        places: &Places,
        level: u64,
        recorder: &mut impl Recorder,
    ) -> Result<()> {
        let shape = self.course.grid.shape();
        let front = &mut self.fronts[which];
        front.reset(Atlas::new(shape), level)?;
        cells_of(places, shape).try_for_each(|cell| front.seed(cell, &self.course, recorder))
    }

    /// Reaches every cell that costs at most `limit`. Returns whether that cut the search short.
    pub fn spread(&mut self, limit: u64, recorder: &mut impl Recorder) -> Result<bool> {
        self.seed(FORWARD, &self.query.starts, 0, recorder)?;
        let front = &mut self.fronts[FORWARD];
        while !(front.is_exhausted() || front.is_between_levels() && front.level >= limit) {
            front.round(&self.course, recorder)?;
        }
        Ok(!front.is_exhausted())
    }

    /// Finds the fewest walls between the starts and the goals.
    pub fn meet<R: Recorder>(&mut self, pace: Pace, recorders: &mut [R; 2]) -> Result<Option<Meeting>> {
        let grid = self.course.grid;
        let goals = &self.query.goals;
        grid.check_places(goals)?;
        self.seed(FORWARD, &self.query.starts, 0, &mut recorders[FORWARD])?;
        let walls = if let Places::Cells(cells) = goals {
            let has = |terrain| cells.iter().any(|&cell| grid.get(cell) == terrain);
            match (has(Terrain::Open), has(Terrain::Wall)) {
                (false, false) => None,
                (true, true) => self.run_forward(&mut recorders[FORWARD])?,
                // A front starts at one level, so its seeds must be charged alike.
                (_, charged) => {
                    self.seed(BACKWARD, goals, charged.into(), &mut recorders[BACKWARD])?;
                    for (front, places) in self.fronts.iter_mut().zip([goals, &self.query.starts]) {
                        cells_of(places, grid.shape()).take(1).for_each(|cell| front.head_for(cell));
                    }
                    let walls = self.run_both(pace, recorders)?;
                    return Ok(walls.map(|walls| Meeting { walls, has_backward_front: true }));
                }
            }
        } else {
            self.run_forward(&mut recorders[FORWARD])?
        };
        Ok(walls.map(|walls| Meeting { walls, has_backward_front: false }))
    }

    fn limit(&self) -> u64 {
        self.query.max_walls.unwrap_or(u64::MAX)
    }

    /// Runs the front from the starts alone, until it reaches a goal.
    fn run_forward(&mut self, recorder: &mut impl Recorder) -> Result<Option<u64>> {
        let limit = self.limit();
        let [front, goals] = &mut *self.fronts;
        let mut target = Target::Edge;
        if let Places::Cells(cells) = &self.query.goals {
            goals.reset(Atlas::new(self.course.grid.shape()), 0)?;
            cells.iter().try_for_each(|&cell| goals.mark(cell, &self.course))?;
            target = Target::Front(goals);
        }
        while !(front.is_exhausted() || front.is_between_levels() && front.level >= limit) {
            if front.round(&Course { target, ..self.course }, recorder)? != Hit::Nothing {
                return Ok(Some(front.level));
            }
        }
        Ok(None)
    }

    /// Gives a round to whichever front is behind its share, until they meet or cannot.
    fn run_both<R: Recorder>(&mut self, pace: Pace, recorders: &mut [R; 2]) -> Result<Option<u64>> {
        let limit = self.limit();
        let (mut is_long, mut has_threads) = (false, false);
        loop {
            let [forward, backward] = &mut *self.fronts;
            let share = if pace == Pace::Even {
                forward.visits
            } else {
                forward.visits.min(BACKWARD_ALLOWANCE + 2 * forward.visits.isqrt())
            };
            let which = if backward.visits < share { BACKWARD } else { FORWARD };
            let (front, other) = if which == FORWARD { (forward, backward) } else { (backward, forward) };
            if front.is_exhausted() || front.visits + other.visits >= self.max_visits {
                return Ok(None);
            }
            let hit = front
                .round(&Course { target: Target::Front(other), ..self.course }, &mut recorders[which])?;
            let levels = front.level + other.level;
            if hit != Hit::Nothing {
                return Ok(Some(levels - u64::from(hit == Hit::Wall)).filter(|&walls| walls <= limit));
            }
            if other.visits > 0 && (levels > limit || front.is_exhausted()) {
                return Ok(None);
            }
            if !is_long {
                is_long = pace == Pace::Even && front.visits.min(other.visits) > LONG / 2;
                has_threads = is_long && self.course.machine.thread_count() > 1;
                if has_threads {
                    self.run_apart(recorders)?;
                }
            } else if has_threads
                && front.is_deep_in_level()
                && other.is_deep_in_level()
                && self.run_abreast(recorders)?
            {
                return Ok(Some(levels));
            }
        }
    }

    /// Gives each front a thread for a while, within its level, and says whether they then share a cell. Neither
    /// changes its level meanwhile, so a meeting that is noticed late gives the same answer. In a maze,
    /// fronts come to the same squares long before they meet.
    fn run_abreast<R: Recorder>(&mut self, recorders: &mut [R; 2]) -> Result<bool> {
        let course = self.course;
        let stop = AtomicBool::new(false);
        let run = |(front, recorder): (&mut Front, &mut R)| {
            let enough = front.visits + LONG.max(front.visits / 8);
            let mut outcome = Ok(());
            while outcome.is_ok()
                && !stop.load(Relaxed)
                && !front.is_between_levels()
                && front.visits < enough
            {
                outcome = front.round(&course, recorder).map(drop);
            }
            stop.store(true, Relaxed);
            outcome
        };
        course.machine.each(self.fronts.iter_mut().zip(recorders), run)?;
        Ok(self.fronts[FORWARD].shares_open_cell(&self.fronts[BACKWARD], course.grid))
    }

    /// Gives each front a thread for as long as they keep to different squares.
    fn run_apart<R: Recorder>(&mut self, recorders: &mut [R; 2]) -> Result<()> {
        let atlas = Atlas::new(self.course.grid.shape());
        let limit = self.limit();
        let mut claims: Vec<AtomicBool> = memory::with_capacity(atlas.len())?;
        claims.resize_with(atlas.len(), AtomicBool::default);
        let mut entered = self
            .fronts
            .iter()
            .flat_map(|front| &front.squares)
            .filter(|&&square| atlas.area(square).is_some());
        if entered.any(|&square| claims[square].swap(true, Relaxed)) {
            return Ok(());
        }
        let levels = AtomicU64::new(self.fronts[FORWARD].level + self.fronts[BACKWARD].level);
        let stop = AtomicBool::new(false);
        let course = Course { target: Target::Unseen { claims: &claims, stop: &stop }, ..self.course };
        let run = |(front, recorder): (&mut Front, &mut R)| {
            let mut outcome = Ok(());
            while outcome.is_ok() && !stop.load(Relaxed) && !front.is_exhausted() {
                // Without a limit the threads need not share a count.
                if limit < u64::MAX && front.is_between_levels() && levels.fetch_add(1, Relaxed) > limit {
                    break;
                }
                outcome = front.round(&course, recorder).map(drop);
            }
            stop.store(true, Relaxed);
            outcome
        };
        course.machine.each(self.fronts.iter_mut().zip(recorders), run).map(drop)
    }
}

//! The least cost from some starts to the cells round them.
//!
//! The grid is cut into **plots** of 16 x 16 cells. A plot is visited whenever a neighbour has lowered the costs
//! beside it, the most promising plot first, until no cost can fall. That is Dijkstra's algorithm with plots for
//! cells, except that a plot may need a few visits. The order decides only the time taken, so threads share the
//! plots freely.
//!
//! ```text
//! visit, sweep, frame:  settle a broad plot with vectors
//! walker:               follows the corridors of narrow plots a cell at a time, on one thread
//! schedule:             the plots that wait
//! horizon, pages:       how far to spread, and the costs so far
//! arrows:               turns the costs into a flow field
//! ```

mod arrows;
mod frame;
mod horizon;
mod pages;
mod schedule;
mod sweep;
mod visit;
mod walker;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(super) use self::arrows::LOST;
pub(super) use self::horizon::Horizon;
pub(super) use self::pages::SIDE;
use self::pages::{Page, Pages};
use self::schedule::{Call, Schedule};
use self::visit::Visitor;
use self::walker::Walker;
use super::CostGrid;
use super::rules::Rules;
use crate::simd::vectorize;
use crate::{Cell, InstructionSet, Machine, Result, progress};

/// The most plots that a thread takes at a time, so that the lock is seldom wanted.
const BATCH: usize = 8;
/// It takes no more than one in this many of those that wait, so that the order is nearly kept.
const SHARE: usize = 16;
/// More threads than this would mostly wait for the lock.
const MAX_THREADS: usize = 8;

/// What a field is spread over, and into.
#[derive(Clone, Copy)]
struct Ground<'a> {
    grid: &'a CostGrid,
    rules: Rules,
    horizon: &'a Horizon<'a>,
    pages: &'a Pages,
    /// Whether every plot counts as narrow.
    walks_everywhere: bool,
}

impl Ground<'_> {
    /// How much more than the other the walker or the sweeps may promise, and still go on.
    fn lead(self) -> f64 {
        2.0 * SIDE as f64 * self.grid.least()
    }
}

/// What the threads share.
struct Shared<'a> {
    ground: Ground<'a>,
    schedule: &'a Mutex<Schedule>,
}

/// What a field is asked to do.
pub(super) struct Spread<'a> {
    /// They must be in the grid, and enterable.
    pub starts: &'a [Cell],
    pub rules: Rules,
    pub horizon: Horizon<'a>,
    /// Whether each move must raise the cost, even where its price is lost in rounding. It is many times slower.
    pub is_strict: bool,
}

/// The costs of all cells within a horizon. Those of other cells may be too high.
pub(super) struct Field {
    pub pages: Pages,
    schedule: Schedule,
}

impl Field {
    pub fn new(grid: &CostGrid, spread: &Spread<'_>, machine: Machine) -> Result<Self> {
        // A plot takes two visits or so.
        progress::begin("searching", 2 * grid.shape().cells())?;
        let mut pages = Pages::new(grid.shape())?;
        if spread.horizon.is_everywhere() {
            pages.grow(true)?;
        }
        let mut schedule = Mutex::new(Schedule::default());
        let mut walker = Walker::new(grid, spread.rules.moves);
        let mut starts = spread.starts;
        loop {
            let ground = Ground {
                grid,
                rules: spread.rules,
                horizon: &spread.horizon,
                pages: &pages,
                walks_everywhere: spread.is_strict,
            };
            let shared = Shared { ground, schedule: &schedule };
            starts = shared.begin(starts, &mut walker)?;
            if starts.is_empty() && pages.is_small() {
                shared.work(Some(&mut walker), 1, machine)?;
            } else if starts.is_empty() {
                let threads = machine.thread_count().min(MAX_THREADS);
                let workers = std::iter::once(Some(&mut walker)).chain((1..threads).map(|_| None));
                machine.each(workers, |walker| shared.work(walker, threads, machine))?;
            }
            let schedule = schedule.get_mut().unwrap_or_else(PoisonError::into_inner);
            if starts.is_empty() && !schedule.needs_room {
                return Ok(Self { pages, schedule: std::mem::take(schedule) });
            }
            pages.grow(false)?;
        }
    }

    /// The first cell of each plot that the field has come to.
    pub fn plots(&self) -> impl Iterator<Item = Cell> {
        self.schedule.plots()
    }

    /// Leaves the memory for the next field.
    pub fn recycle(self) {
        self.pages.recycle(self.schedule.plots());
    }
}

impl Shared<'_> {
    fn lock(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The page of a cell's plot, which gets one now if it has none.
    #[inline(never)]
    fn page(&self, cell: Cell) -> Result<Page> {
        match self.ground.pages.page(cell) {
            page if page.number() == 0 => self.lock().page(self.ground, cell),
            page => Ok(page),
        }
    }

    /// Readies the schedule, and gives the starts their cost. Returns those that there is no room for.
    fn begin<'s>(&self, starts: &'s [Cell], walker: &mut Walker) -> Result<&'s [Cell]> {
        let ground = self.ground;
        let mut schedule = self.lock();
        schedule.limit = ground.horizon.first_limit();
        schedule.is_stopped = false;
        schedule.needs_room = false;
        for (done, &start) in starts.iter().enumerate() {
            let page = schedule.page(ground, start)?;
            let Some(slot) = walker.slot(ground, page, start)? else { return Ok(&starts[done..]) };
            slot.set(0.0);
            if page.is_narrow() {
                walker.add(ground, start, 0.0)?;
            } else {
                schedule.call(ground, Call { cell: start, promise: ground.horizon.promise(0.0, start) })?;
            }
        }
        Ok(&[])
    }

    /// One thread's part. The one with the walker decides when all is done.
    fn work(&self, walker: Option<&mut Walker>, threads: usize, machine: Machine) -> Result<()> {
        /// Stops the other threads when this one leaves, even by a panic.
        struct Leaving<'a>(&'a Shared<'a>);
        impl Drop for Leaving<'_> {
            fn drop(&mut self) {
                self.0.lock().is_stopped = true;
            }
        }
        let _leaving = Leaving(self);
        self.work_shifts(walker, threads, machine.simd)
    }

    /// In each **shift** a thread reports on its last and takes new work under the lock, and then does that work.
    fn work_shifts(
        &self,
        mut walker: Option<&mut Walker>,
        threads: usize,
        set: InstructionSet,
    ) -> Result<()> {
        let ground = self.ground;
        let mut visitor = None;
        let mut taken = Vec::new();
        let mut calls = Vec::new();
        let mut needs_room = false;
        let mut idle_shifts = 0;
        for shift in 0usize.. {
            let limit = shift
                .is_multiple_of(ground.horizon.shifts_between_looks())
                .then(|| ground.horizon.limit(ground.pages));
            let mut schedule = self.lock();
            schedule.limit = limit.unwrap_or(f64::INFINITY).min(schedule.limit);
            calls.drain(..).try_for_each(|call| schedule.call(ground, call))?;
            taken.drain(..).for_each(|(page, _)| schedule.give_back(page));
            schedule.needs_room |= needs_room;
            if schedule.is_stopped || schedule.needs_room {
                break;
            }
            if let Some(walker) = &mut walker {
                if let Some(plot) = schedule.take_narrow(ground) {
                    drop(schedule);
                    walker.admit(ground, plot)?;
                    continue;
                }
                let floor = schedule.floor();
                schedule.walker_floor = walker.floor(schedule.limit);
                if schedule.walker_floor < f64::INFINITY && schedule.walker_floor <= floor + ground.lead() {
                    let most = schedule.limit.min(floor + ground.lead());
                    drop(schedule);
                    let walked = vectorize!(set, _ => walker.walk(self, most, SIDE * (1 + shift.min(4 * SIDE)), &mut calls))?;
                    needs_room = walked.is_none();
                    progress::advance(2 * walked.unwrap_or(0))?;
                    continue;
                } else if floor == f64::INFINITY && schedule.visiting == 0 {
                    break;
                }
            }
            let most = schedule.walker_floor + ground.lead();
            let batch = (schedule.waiting() / SHARE).clamp(1, BATCH);
            taken.extend(std::iter::from_fn(|| schedule.take(ground, most)).take(batch));
            drop(schedule);

            for (index, &(page, plot)) in taken.iter().enumerate() {
                if let Some(&(_, next)) = taken.get(index + 1) {
                    ground.grid.prefetch(next);
                }
                visitor.get_or_insert_with(Visitor::new).visit(ground, page, plot, &mut calls, set);
            }
            progress::advance(taken.len() * SIDE * SIDE)?;
            idle_shifts = if taken.is_empty() && threads > 1 { idle_shifts + 1 } else { 0 };
            match idle_shifts {
                0 => {}
                1..64 => std::thread::yield_now(),
                _ => {
                    std::thread::sleep(Duration::from_micros(100));
                    progress::check()?;
                }
            }
        }
        Ok(())
    }
}

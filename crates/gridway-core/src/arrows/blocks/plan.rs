//! Cuts a block into sections and windows, for speed and within a memory budget.

use super::Block;
use super::budget::{Budget, bytes_of_thread, bytes_to_join, bytes_to_keep};
use crate::arrows::boundary::Wants;
use crate::arrows::tile::{CAPACITY, SIDE, tile_shape};
use crate::{Error, ErrorKind, Machine, Rect, Result, Shape, memory};

/// The fewest [`Budget::bytes`] with which a block can be solved.
pub fn least_memory(block: &Block<'_>, wants: Wants, budget: Budget) -> u64 {
    let planner = Planner { block, wants, budget };
    planner.plans(1).map(|plan| planner.bytes(plan)).min().unwrap_or(0)
}

/// The [`Budget::bytes`] of the fastest way to solve a block.
pub fn most_memory(block: &Block<'_>, wants: Wants, budget: Budget, machine: Machine) -> u64 {
    let planner = Planner { block, wants, budget };
    planner.plans(planner.threads(machine)).next().map_or(0, |plan| planner.bytes(plan))
}

/// A pass that takes less fits anywhere, and is over before the system could say how much memory it has.
pub const MODEST_MEMORY: u64 = 24 << 20;

/// How a block is cut up, and on how many threads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// The size of a section: only one has its windows' rims in memory at a time.
    pub section: Shape,
    /// The size of a window: what a thread reads at once.
    pub window: Shape,
    /// Whether the tiles' rims are kept from reducing to finishing, or made again.
    pub keep_tiles: bool,
    /// How many threads take windows.
    pub threads: usize,
    /// Whether the last windows are halved, so that the threads end together.
    tapers: bool,
}

impl Plan {
    /// The fastest plan within the budget, and within the process's own limits.
    pub fn new(block: &Block<'_>, wants: Wants, budget: Budget, machine: Machine) -> Result<Self> {
        let planner = Planner { block, wants, budget };
        let fewer = std::iter::successors(Some(planner.threads(machine)), |&it| (it > 1).then_some(it / 2));
        let mut plans = fewer.flat_map(|threads| planner.plans(threads));
        let wanted = most_memory(block, wants, budget, machine).min(budget.bytes);
        let room = if wanted < MODEST_MEMORY { memory::room(0) } else { memory::room(wanted) };
        let fits = |plan: &Plan| planner.bytes(*plan) <= budget.bytes.min(room.unwrap_or(u64::MAX));
        plans.find(fits).ok_or_else(|| {
            let least = memory::describe(least_memory(block, wants, budget));
            let cause =
                format!("not enough memory: this grid takes {least} more; free some, or use a smaller grid");
            Error::new(ErrorKind::Memory, cause)
        })
    }

    /// The windows of a section, in row order.
    pub fn windows(&self, section: Rect) -> impl Iterator<Item = Rect> + use<> {
        let last_rows = if self.tapers { self.threads * self.window.rows } else { 0 };
        let rows =
            section.rows.saturating_sub(last_rows).next_multiple_of(self.window.rows).min(section.rows);
        let head = Rect { rows, ..section };
        let tail = Rect { top: section.top + rows, rows: section.rows - rows, ..section };
        head.split(self.window).chain(tail.split(Shape { rows: SIDE, ..self.window }))
    }
}

/// Fewer cells than this are not worth a thread.
const LEAST_SHARE: usize = 4 * CAPACITY;

/// The sizes of window to try when the fastest does not fit, as tiles down and across. Larger ones have less
/// border between them, and smaller ones take less memory on each thread.
const WINDOWS: [(usize, usize); 11] =
    [(2, 16), (4, 16), (8, 16), (16, 16), (4, 8), (8, 8), (2, 8), (4, 4), (2, 4), (2, 2), (1, 1)];
/// The side of a section is that of its windows, doubled from once up to this many times.
const MOST_DOUBLINGS: u32 = 10;
/// The tiles across the fastest window, unless the source's grain is wider.
const FAST_TILES_ACROSS: usize = 16;
/// The fastest window may be this many tiles wider, if it then spans the block.
const SPARE_TILES_ACROSS: usize = 4;
/// With this many windows for each thread, the threads end at about the same time.
const WINDOWS_PER_THREAD: u64 = 4;
/// A window of a thinner block is no longer than it would be with this many rows or columns.
const THINNEST: usize = 4;

/// Lists the plans for a block, and bounds the memory of each.
struct Planner<'a> {
    /// The cells to solve.
    block: &'a Block<'a>,
    /// The results that the rims must serve.
    wants: Wants,
    /// What the sources and sinks need besides.
    budget: Budget,
}

impl Planner<'_> {
    fn threads(&self, machine: Machine) -> usize {
        if self.block.area().cells() <= LEAST_SHARE { 1 } else { machine.thread_count() }
    }

    /// Plans for some threads, the fastest first.
    fn plans(&self, threads: usize) -> impl Iterator<Item = Plan> {
        let whole = self.block.cells.shape();
        let window = self.fastest_window(threads);
        let tapers = threads > 1
            && window.rows == 2 * SIDE
            && window.cols >= whole.cols
            && self.block.cells.grain().rows <= SIDE;
        let fastest = Plan { section: whole, window, keep_tiles: true, threads, tapers };
        let windows = WINDOWS.into_iter().map(|(down, across)| self.fit(down, across));
        let one_section =
            windows.clone().map(move |window| Plan { window, keep_tiles: false, tapers: false, ..fastest });
        let sections = one_section.clone().flat_map(move |plan| {
            (1..=MOST_DOUBLINGS).rev().map(move |doublings| {
                let side = plan.window.rows.max(plan.window.cols) << doublings;
                let round = |unit: usize| side.next_multiple_of(unit);
                Plan {
                    section: Shape { rows: round(plan.window.rows), cols: round(plan.window.cols) },
                    ..plan
                }
            })
        });
        [fastest].into_iter().chain(one_section).chain(sections)
    }

    /// Wide, so that a file is read in long runs and threads write to different pages.
    fn fastest_window(&self, threads: usize) -> Shape {
        let whole = self.block.cells.shape();
        let grain = self.block.cells.grain();
        if whole.cells() <= LEAST_SHARE && whole.cols >= SIDE && grain.rows <= SIDE {
            // Mapping the memory of a larger window would take as long as solving it.
            return Shape { rows: SIDE, cols: whole.cols.next_multiple_of(SIDE) };
        }
        // A strip of a file is decoded whole, however little of it is wanted.
        let across = grain.cols.div_ceil(SIDE).max(FAST_TILES_ACROSS);
        let whole_across = whole.cols.div_ceil(SIDE);
        let mut window = self.fit(
            2,
            if whole_across <= across + SPARE_TILES_ACROSS { across.max(whole_across) } else { across },
        );
        // Whole rows are read many at a time, and parts of rows one by one. So a window gets shorter before it gets
        // narrower, and gives up whole rows only if a thread would be idle.
        while threads > 1 && window.cells() > LEAST_SHARE {
            let shorter = self.rounded(Shape { rows: window.rows / 2, ..window });
            let narrower = self.rounded(Shape { cols: window.cols / 2, ..window });
            let per_thread = count(whole, window) / threads as u64;
            window = match per_thread {
                WINDOWS_PER_THREAD.. => break,
                _ if shorter != window => shorter,
                _ if narrower != window && (per_thread == 0 || window.cols < whole.cols) => narrower,
                _ => break,
            };
        }
        window
    }

    /// A window of about `down * across` tiles. Where the block is too thin one way, it grows the other.
    fn fit(&self, down: usize, across: usize) -> Shape {
        let whole = self.block.cells.shape();
        let cells = down * across * CAPACITY;
        let cols = whole.cols.min((across * SIDE).max(cells / whole.rows.max(THINNEST)));
        let rows = whole.rows.min(cells / cols.max(THINNEST));
        self.rounded(Shape { rows: rows.max(1), cols })
    }

    /// Whole tiles, and whole grains where a grain is two tiles, as in many GeoTIFFs.
    fn rounded(&self, window: Shape) -> Shape {
        let grain = self.block.cells.grain();
        let round =
            |side: usize, grain: usize| side.next_multiple_of(if grain == 2 * SIDE { grain } else { SIDE });
        Shape { rows: round(window.rows, grain.rows), cols: round(window.cols, grain.cols) }
    }

    /// Bounds a plan's memory from above, for the worst grid. docs/large-grids.md gives it as a formula.
    fn bytes(&self, plan: Plan) -> u64 {
        let Self { block, wants, budget } = *self;
        let whole = block.cells.shape();
        let clip =
            |shape: Shape| Shape { rows: shape.rows.min(whole.rows), cols: shape.cols.min(whole.cols) };
        let section = clip(plan.section);
        let window = clip(plan.window);
        let tile = tile_shape(window.rect());
        let to_join = |area, part| bytes_to_join(block.grid, area, part, wants);

        let sections = if section == whole { 0 } else { to_join(whole, section) };
        let windows = to_join(section, window);
        let kept_tiles = if plan.keep_tiles { bytes_to_keep(block.grid, section, tile, wants) } else { 0 };
        let thread = bytes_of_thread(window, tile, block.weights.is_some(), budget) + to_join(window, tile);
        let threads = (plan.threads as u64).min(count(section, window));
        sections + windows + kept_tiles + threads * thread
    }
}

/// How many pieces cover an area.
fn count(area: Shape, piece: Shape) -> u64 {
    (area.rows.div_ceil(piece.rows) * area.cols.div_ceil(piece.cols)) as u64
}

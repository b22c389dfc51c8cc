//! Cuts a block into sections and windows, for speed and within a memory budget.

use super::Block;
use crate::arrows::boundary::Wants;
use crate::arrows::tile::{CAPACITY, SIDE, tile_shape};
use crate::{Error, ErrorKind, Machine, Rect, Result, Shape};

/// The memory that a run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Bytes for the engine's own buffers, rims and contexts.
    pub bytes: u64,
    /// Bytes that each thread needs for each column of a band of 256 rows, to gather the results.
    pub band_bytes_per_cell: u64,
    /// Bytes that the sources and sinks need for each thread.
    pub bytes_per_thread: u64,
}

impl Budget {
    /// As much as is fastest.
    pub const UNLIMITED: Self = Self { bytes: u64::MAX, band_bytes_per_cell: 0, bytes_per_thread: 0 };
}

/// The fewest [`Budget::bytes`] with which a block can be solved.
pub fn least_memory(block: &Block<'_>, wants: Wants, budget: Budget) -> u64 {
    let model = Model { block, wants, budget };
    model.plans(1).map(|plan| model.bytes(plan)).min().unwrap_or(0)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub section: Shape,
    pub window: Shape,
    /// Whether the tiles' rims are kept from reducing to finishing, or made again.
    pub keep_tiles: bool,
    pub threads: usize,
    /// Whether the last windows are halved, so that the threads end together.
    tapers: bool,
}

impl Plan {
    /// The fastest plan within the budget.
    pub fn new(block: &Block<'_>, wants: Wants, budget: Budget, machine: Machine) -> Result<Self> {
        let model = Model { block, wants, budget };
        let threads = if block.area().cells() <= LEAST_SHARE { 1 } else { machine.thread_count() };
        let fewer = std::iter::successors(Some(threads), |&threads| (threads > 1).then_some(threads / 2));
        let mut plans = fewer.flat_map(|threads| model.plans(threads));
        let fits = |plan: &Plan| model.bytes(*plan) <= budget.bytes;
        plans
            .find(fits)
            .ok_or_else(|| Error::new(ErrorKind::Memory, "the memory budget is too small for this grid"))
    }

    /// The windows of a section, in row order.
    pub fn windows(&self, section: Rect) -> impl Iterator<Item = Rect> + use<> {
        let last_rows = if self.tapers { self.threads * self.window.rows } else { 0 };
        let rows =
            section.rows.saturating_sub(last_rows).next_multiple_of(self.window.rows).min(section.rows);
        let (head, tail) = (
            Rect { rows, ..section },
            Rect { top: section.top + rows, rows: section.rows - rows, ..section },
        );
        head.split(self.window).chain(tail.split(Shape { rows: SIDE, ..self.window }))
    }
}

/// Fewer cells than this are not worth a thread.
const LEAST_SHARE: usize = 4 * CAPACITY;

/// Bounds a plan's memory from above, for the worst grid. docs/large-grids.md gives it as a formula.
struct Model<'a> {
    block: &'a Block<'a>,
    wants: Wants,
    budget: Budget,
}

impl Model<'_> {
    /// Plans for some threads, the fastest first.
    fn plans(&self, threads: usize) -> impl Iterator<Item = Plan> {
        let whole = self.block.cells.shape();
        let window = self.fastest_window(threads);
        let tapers = threads > 1
            && window.rows == 2 * SIDE
            && window.cols >= whole.cols
            && self.block.cells.grain().rows <= SIDE;
        let fastest = Plan { section: whole, window, keep_tiles: true, threads, tapers };
        let windows =
            [(2, 16), (4, 16), (8, 16), (16, 16), (4, 8), (8, 8), (2, 8), (4, 4), (2, 4), (2, 2), (1, 1)];
        let windows = windows.into_iter().map(|(down, across)| self.fit(down, across));
        let one_section =
            windows.clone().map(move |window| Plan { window, keep_tiles: false, tapers: false, ..fastest });
        let sections = one_section.clone().flat_map(move |plan| {
            (1..=10).rev().map(move |doublings| {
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
        let (whole, grain) = (self.block.cells.shape(), self.block.cells.grain());
        if whole.cells() <= LEAST_SHARE && whole.cols >= SIDE && grain.rows <= SIDE {
            // Mapping the memory of a larger window would take as long as solving it.
            return Shape { rows: SIDE, cols: whole.cols.next_multiple_of(SIDE) };
        }
        // A strip of a file is decoded whole, however little of it is wanted.
        let across = grain.cols.div_ceil(SIDE).max(16);
        let enough = |window: &Shape| threads == 1 || count(whole, *window) >= 4 * threads as u64;
        let windows = [(2, across), (1, across), (1, across / 2), (1, across / 4)];
        let windows = windows.map(|(down, across)| self.fit(down, across));
        windows.into_iter().find(enough).unwrap_or(windows[3])
    }

    /// A window of about `down * across` tiles. Where the block is too thin one way, it grows the other.
    fn fit(&self, down: usize, across: usize) -> Shape {
        let (whole, grain) = (self.block.cells.shape(), self.block.cells.grain());
        let cells = down * across * CAPACITY;
        let cols = whole.cols.min((across * SIDE).max(cells / whole.rows.max(4)));
        let rows = whole.rows.min(cells / cols.max(4));
        let round =
            |side: usize, grain: usize| side.next_multiple_of(if grain == 2 * SIDE { grain } else { SIDE });
        Shape { rows: round(rows.max(1), grain.rows), cols: round(cols, grain.cols) }
    }

    fn bytes(&self, plan: Plan) -> u64 {
        let whole = self.block.cells.shape();
        let clip =
            |shape: Shape| Shape { rows: shape.rows.min(whole.rows), cols: shape.cols.min(whole.cols) };
        let (section, window) = (clip(plan.section), clip(plan.window));
        let tile = tile_shape(window.rect());
        let weighted = u64::from(self.block.weights.is_some());

        let band = (window.rows.min(tile.rows) * window.cols) as u64 * self.budget.band_bytes_per_cell;
        let scratch = CAPACITY as u64 * (24 + 8 * weighted) + self.budget.bytes_per_thread;
        let thread = window.cells() as u64 * (1 + 8 * weighted) + band + scratch + self.level(window, tile);
        let kept = if plan.keep_tiles { self.level(section, tile) / 2 } else { 0 };
        let top = if section == whole { 0 } else { self.level(whole, section) };
        let threads = (plan.threads as u64).min(count(section, window));
        top + self.level(section, window) + kept + threads * thread
    }

    /// The rims of the pieces of an area, their joined graph, and their contexts.
    fn level(&self, area: Shape, piece: Shape) -> u64 {
        let Wants { basins, steps, accumulation, .. } = self.wants;
        let cost = |wanted: bool, bytes: u64| u64::from(wanted) * bytes;
        let per_slot =
            40 + cost(accumulation, 32) + cost(basins || steps, 40) + cost(basins, 80) + cost(steps, 48);
        let whole = self.block.grid;
        let (down, across) = (area.rows.div_ceil(piece.rows) as u64, area.cols.div_ceil(piece.cols) as u64);
        // The grid's own edge has no slots.
        let sides = |pieces: u64, spans_grid: bool| 2 * (pieces - u64::from(spans_grid));
        let slots = sides(down, area.rows == whole.rows) * area.cols as u64
            + sides(across, area.cols == whole.cols) * area.rows as u64;
        slots * per_slot + down * across * 1024 + cost(basins, 56) * across * area.rows as u64
    }
}

fn count(area: Shape, piece: Shape) -> u64 {
    (area.rows.div_ceil(piece.rows) * area.cols.div_ceil(piece.cols)) as u64
}

//! Runs the four operations over a block, on all cores.
//!
//! The tree has up to three tiers. A thread takes a window of tiles at a time, which is also what it
//! reads at once. Only under a tight memory budget are windows grouped into sections, one at a time.

use super::finish::Finisher;
use super::plan::Plan;
use super::push_down::push_down_to_outlets;
use super::{Block, Budget, Sinks, merge};
use crate::arrows::boundary::{Context, Outlets, Rim, Wants};
use crate::arrows::tile::{Table, Tile, tile_shape};
use crate::arrows::{Count, Summary};
use crate::window::Window;
use crate::{Machine, Rect, Result, progress};

/// Reduces a block to its rim.
pub fn reduce(block: Block<'_>, wants: Wants, machine: Machine) -> Result<Rim> {
    Solver::new(block, wants, None, Budget::UNLIMITED, machine)?.reduce()
}

/// Writes a block's results to sinks of the block's own shape. The rims behind `context` must have been
/// made for `sinks.wants()`.
pub fn finish<T: Count>(
    block: Block<'_>,
    context: &Context,
    sinks: &Sinks<'_, T>,
    machine: Machine,
) -> Result<()> {
    let solver = Solver::new(block, sinks.wants(), None, Budget::UNLIMITED, machine)?;
    solver.finish_section(block.area(), Some(context), sinks).map(drop)
}

/// One pass of the mechanism over a block.
pub(in crate::arrows) struct Solver<'a> {
    /// The cells to solve.
    pub(super) block: Block<'a>,
    /// The results that the rims must serve.
    pub(super) wants: Wants,
    /// Cells that count as stops, and number the basins.
    outlets: Option<&'a Outlets>,
    /// How the block is cut up.
    pub(super) plan: Plan,
    /// The instruction set, and the plan's threads.
    pub(super) machine: Machine,
}

impl<'a> Solver<'a> {
    /// Checks the block, and picks the fastest plan within the budget.
    pub fn new(
        block: Block<'a>,
        wants: Wants,
        outlets: Option<&'a Outlets>,
        budget: Budget,
        machine: Machine,
    ) -> Result<Self> {
        block.check()?;
        let plan = Plan::new(&block, wants, budget, machine)?;
        Ok(Self { block, wants, outlets, plan, machine: Machine { threads: plan.threads, ..machine } })
    }

    /// The rim of the block.
    pub fn reduce(&self) -> Result<Rim> {
        progress::begin("following paths", self.block.area().cells())?;
        merge_owned(self.reduce_sections()?)
    }

    /// Finishes a whole grid.
    pub fn solve<T: Count>(&self, sinks: &Sinks<'_, T>) -> Result<Summary> {
        let area = self.block.area();
        debug_assert_eq!(area, self.block.grid.rect());
        // Each cell is read to reduce it and to finish it, and once more if there are sections.
        if area.split(self.plan.section).nth(1).is_none() {
            progress::begin("following paths", 2 * area.cells())?;
            return self.finish_section(area, None, sinks);
        }
        progress::begin("following paths", 3 * area.cells())?;
        let (summary, contexts) = self.answer(self.reduce_sections()?, None)?;
        for context in contexts {
            self.finish_section(context.area, Some(&context), sinks)?;
        }
        Ok(summary)
    }

    /// The rim of each section, one section after another.
    fn reduce_sections(&self) -> Result<Vec<Rim>> {
        let reduce = |section| merge_owned(self.reduce_windows(section, false)?.0);
        self.block.area().split(self.plan.section).map(reduce).collect()
    }

    /// The rim of each window and, if `keep_tiles`, the rims of its tiles.
    fn reduce_windows(&self, section: Rect, keep_tiles: bool) -> Result<(Vec<Rim>, Vec<Vec<Rim>>)> {
        let reduce = |worker: &mut Worker, area| {
            let mut loaded = worker.read(self, area)?;
            let tiles = loaded.reduce_tiles();
            progress::advance(area.cells())?;
            Ok((merge(&tiles)?, if keep_tiles { tiles } else { Vec::new() }))
        };
        let windows = self.machine.each_with(self.plan.windows(section), || Worker::new(self), reduce)?;
        Ok(windows.into_iter().unzip())
    }

    /// The contexts of some rims and, if they cover the grid and it is wanted, its summary.
    fn answer(&self, rims: Vec<Rim>, context: Option<&Context>) -> Result<(Summary, Vec<Context>)> {
        let summary =
            if self.wants.summary && context.is_none() { merge(&rims)?.settled } else { Summary::default() };
        Ok((summary, push_down_to_outlets(&rims, context, self.outlets)?))
    }

    /// Reduces a section's windows, pushes its context down to them and on to their tiles, and finishes
    /// those.
    fn finish_section<T: Count>(
        &self,
        section: Rect,
        context: Option<&Context>,
        sinks: &Sinks<'_, T>,
    ) -> Result<Summary> {
        let (rims, tiles) = match context {
            None if self.wants.basins && !self.wants.steps => self.skim_windows()?,
            _ => self.reduce_windows(section, self.plan.keep_tiles)?,
        };
        let (summary, contexts) = self.answer(rims, context)?;
        let scratch = || (Worker::new(self), Finisher::new(sinks, self.block.origin, self.outlets));
        self.machine.each_with(
            contexts.into_iter().zip(tiles),
            scratch,
            |(worker, finisher), (window, tiles)| {
                let mut loaded = worker.read(self, window.area)?;
                let tiles = if tiles.is_empty() { loaded.reduce_tiles() } else { tiles };
                for context in self.answer(tiles, Some(&window))?.1 {
                    let (tile, weights) = loaded.load(context.area);
                    finisher.finish(tile, &context, window.area, weights)?;
                }
                progress::advance(window.area.cells())?;
                Ok(())
            },
        )?;
        Ok(summary)
    }
}

/// Like [`merge()`], and free if there is just one rim.
fn merge_owned(mut rims: Vec<Rim>) -> Result<Rim> {
    if rims.len() == 1 { Ok(rims.remove(0)) } else { merge(&rims) }
}

/// One thread's scratch space.
pub(super) struct Worker {
    /// The tile at hand.
    tile: Tile,
    /// The tile's weights, if there are any.
    tile_weights: Option<Box<Table<f64>>>,
    /// The window's codes, unless the source lends its own.
    cells: Vec<u8>,
    /// The window's weights, unless the source lends its own.
    weights: Vec<f64>,
}

impl Worker {
    pub(super) fn new(solver: &Solver<'_>) -> Self {
        let tile_weights = solver.block.weights.map(|_| Table::boxed());
        Self {
            tile: Tile::new(solver.machine.simd, solver.block.grid),
            tile_weights,
            cells: Vec::new(),
            weights: Vec::new(),
        }
    }

    pub(super) fn read<'a>(&'a mut self, solver: &'a Solver<'_>, area: Rect) -> Result<Loaded<'a>> {
        let Block { cells, weights, origin, .. } = solver.block;
        let weights =
            weights.map(|weights| Window::read(weights, origin, area, &mut self.weights)).transpose()?;
        Ok(Loaded {
            solver,
            cells: Window::read(cells, origin, area, &mut self.cells)?,
            weights: weights.zip(self.tile_weights.as_deref_mut()),
            tile: &mut self.tile,
        })
    }
}

/// A window that has been read.
pub(super) struct Loaded<'a> {
    /// The pass that it belongs to.
    pub(super) solver: &'a Solver<'a>,
    /// Where its tiles are loaded, one at a time.
    tile: &'a mut Tile,
    /// Its codes.
    pub(super) cells: Window<'a, u8>,
    /// Its weights, and the table for those of a tile.
    weights: Option<(Window<'a, f64>, &'a mut Table<f64>)>,
}

impl Loaded<'_> {
    pub(super) fn load(&mut self, area: Rect) -> (&mut Tile, Option<&mut Table<f64>>) {
        let stops = self.solver.outlets.into_iter().flat_map(|outlets| outlets.within(area));
        self.tile.load(&self.cells, area, stops.map(|outlet| outlet.0));
        let weights = self.weights.as_mut().map(|(window, table)| {
            self.tile.load_weights(window, table);
            &mut **table
        });
        (self.tile, weights)
    }

    pub(super) fn reduce_tiles(&mut self) -> Vec<Rim> {
        let window = self.cells.area;
        let wants = self.solver.wants;
        let reduce = |area| {
            let (tile, weights) = self.load(area);
            tile.reduce(wants, weights)
        };
        window.split(tile_shape(window)).map(reduce).collect()
    }
}

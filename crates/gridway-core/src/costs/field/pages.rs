//! The costs found so far, kept in a page for each plot that the search has come to.
//!
//! Only one thread at a time writes a page, while any may read it. A reader that sees an old cost is woken again
//! through the schedule's lock, so the atomics need no order of their own.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::{Cell, Rect, Result, Shape, memory};

/// The rows, and the columns, of a plot.
pub(in crate::costs) const SIDE: usize = 16;
/// The costs that a search begins with room for, and that are kept for the thread's next search.
const SMALL: usize = 512 * SIDE * SIDE;
/// Costs are stored with these bits flipped, so that fresh memory holds infinity.
const FLIPPED: u64 = f64::INFINITY.to_bits();

thread_local! {
    /// The memory of this thread's last search, if that was short. All of it is 0.
    static IDLE: std::cell::Cell<(Vec<AtomicU32>, Vec<AtomicU64>)> = Default::default();
}

/// The number of a page, and whether its plot is narrow. Page 0 stands for every plot that has none yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Page(u32);

impl Page {
    pub fn new(number: usize, is_narrow: bool) -> Self {
        Self((number as u32) << 1 | u32::from(is_narrow))
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.0 as usize >> 1
    }

    #[inline(always)]
    pub fn is_narrow(self) -> bool {
        self.0 & 1 != 0
    }
}

/// One cell's cost.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a>(pub &'a AtomicU64);

impl Slot<'_> {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0.load(Relaxed) ^ FLIPPED)
    }

    #[inline(always)]
    pub fn set(self, cost: f64) {
        self.0.store(cost.to_bits() ^ FLIPPED, Relaxed);
    }
}

pub(in crate::costs) struct Pages {
    shape: Shape,
    /// The plots in a row of them.
    across: usize,
    /// The size of a page: less than a plot's if the whole grid's is.
    page_shape: Shape,
    /// For each plot in row order: its [`Page`].
    table: Vec<AtomicU32>,
    /// The pages end to end, each in row order. Those that have no room here yet are all infinite.
    costs: Vec<AtomicU64>,
}

impl Pages {
    pub(super) fn new(shape: Shape) -> Result<Self> {
        let (mut table, mut costs) = IDLE.take();
        let across = shape.cols.div_ceil(SIDE);
        memory::reuse(&mut table, shape.rows.div_ceil(SIDE) * across)?;
        let page_shape = Shape { rows: shape.rows.min(SIDE), cols: shape.cols.min(SIDE) };
        let needed = (shape.rows.div_ceil(SIDE) * across + 1) * page_shape.cells();
        memory::reuse(&mut costs, needed.min(SMALL))?;
        Ok(Self { shape, across, page_shape, table, costs })
    }

    /// Leaves the memory for the next search, given the plots that have pages.
    pub(super) fn recycle(mut self, plots: impl ExactSizeIterator<Item = Cell>) {
        if self.is_small() {
            let used = ((plots.len() + 1) * self.page_shape.cells()).min(self.costs.len());
            self.costs[..used].fill_with(AtomicU64::default);
            plots.for_each(|plot| self.assign(plot, Page(0)));
            IDLE.set((self.table, self.costs));
        }
    }

    pub(super) fn is_small(&self) -> bool {
        self.costs.len() <= SMALL
    }

    /// Makes room for many more pages, or for `all`.
    pub(super) fn grow(&mut self, all: bool) -> Result<()> {
        let needed = (self.shape.rows.div_ceil(SIDE) * self.across + 1) * self.page_shape.cells();
        // Room that is never touched takes no memory, and no more than a sixteenth of all is ever copied.
        let len = if all || needed / 256 <= self.costs.len() { needed } else { 16 * self.costs.len() };
        if len > self.costs.len() {
            let mut costs: Vec<AtomicU64> = memory::zeroed(len)?;
            if !all {
                costs[..self.costs.len()].swap_with_slice(&mut self.costs);
            }
            self.costs = costs;
        }
        Ok(())
    }

    /// The plot that holds a cell.
    #[inline(always)]
    pub fn plot(&self, cell: Cell) -> Rect {
        let top = cell.row / SIDE * SIDE;
        let left = cell.col / SIDE * SIDE;
        Rect { top, left, rows: SIDE.min(self.shape.rows - top), cols: SIDE.min(self.shape.cols - left) }
    }

    /// The page of the plot that holds a cell.
    #[inline(always)]
    pub(super) fn page(&self, cell: Cell) -> Page {
        Page(self.table[cell.row / SIDE * self.across + cell.col / SIDE].load(Relaxed))
    }

    pub(super) fn assign(&self, cell: Cell, page: Page) {
        self.table[cell.row / SIDE * self.across + cell.col / SIDE].store(page.0, Relaxed);
    }

    /// How far apart two rows of a page begin.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.page_shape.cols
    }

    /// The costs of a page, if there is room for it.
    #[inline(always)]
    pub(super) fn costs_of(&self, page: Page) -> Option<&[AtomicU64]> {
        let first = page.number() * self.page_shape.cells();
        self.costs.get(first..first + self.page_shape.cells())
    }

    /// The costs of a cell's page from that cell on, for reading.
    #[inline(always)]
    pub(super) fn from(&self, cell: Cell) -> &[AtomicU64] {
        let costs = self.costs_of(self.page(cell)).unwrap_or(&self.costs[..self.page_shape.cells()]);
        &costs[cell.row % SIDE * self.stride() + cell.col % SIDE..]
    }

    /// Where the cost of a cell of this page is kept, if there is room for the page.
    #[inline(always)]
    pub(super) fn slot(&self, page: Page, cell: Cell) -> Option<Slot<'_>> {
        Some(Slot(&self.costs_of(page)?[cell.row % SIDE * self.stride() + cell.col % SIDE]))
    }

    /// The least cost found for a cell.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> f64 {
        self.slot(self.page(cell), cell).map_or(f64::INFINITY, Slot::get)
    }

    /// The costs of some cells of one row of one plot.
    #[inline(always)]
    pub fn read_run(&self, first: Cell, out: &mut [f64]) {
        let costs = &self.from(first)[..out.len()];
        out.iter_mut().zip(costs).for_each(|(out, cost)| *out = Slot(cost).get());
    }
}

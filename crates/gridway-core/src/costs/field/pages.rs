//! The costs found so far, kept in a page for each plot that the search has come to.
//!
//! Only one thread at a time writes a page, while any may read it. A reader that sees an old cost is called again
//! through the schedule's lock, so the costs need no order of their own.

use std::sync::atomic::{
    AtomicU32, AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use bytemuck::Zeroable;

use crate::{Cell, Rect, Result, Shape, memory};

/// The rows, and the columns, of a plot.
pub(in crate::costs) const SIDE: usize = 16;
/// The costs that a search begins with room for, and that are kept for the thread's next search.
const SMALL: usize = 512 * SIDE * SIDE;

thread_local! {
    /// The memory of this thread's last search, if that was short. Its table is all 0.
    static IDLE: std::cell::Cell<(Vec<AtomicU32>, Vec<Slot>)> = Default::default();
}

/// The number of a plot's page, from 1, and two facts about it. It is 0 for a plot that has none yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Page(u32);

impl Page {
    const NARROW: u32 = 1;
    const WRITTEN: u32 = 2;

    pub fn new(number: usize, is_narrow: bool) -> Self {
        Self((number as u32) << 2 | u32::from(is_narrow))
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.0 as usize >> 2
    }

    #[inline(always)]
    pub fn is_narrow(self) -> bool {
        self.0 & Self::NARROW != 0
    }

    /// Until it is, all its costs are infinite, whatever its memory holds.
    #[inline(always)]
    pub fn is_written(self) -> bool {
        self.0 & Self::WRITTEN != 0
    }

    #[inline(always)]
    pub fn is_narrow_and_written(self) -> bool {
        !self.0 & (Self::NARROW | Self::WRITTEN) == 0
    }
}

/// One cell's cost.
#[derive(Default, Zeroable)]
pub(super) struct Slot(AtomicU64);

impl Slot {
    #[inline(always)]
    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, cost: f64) {
        self.0.store(cost.to_bits(), Relaxed);
    }
}

pub(in crate::costs) struct Pages {
    shape: Shape,
    /// The difference between a plot's place in the table and that of the one below.
    across: usize,
    /// The size of a page: less than a plot's if the whole grid's is.
    page_shape: Shape,
    /// The [`Page`] of each plot in row order, and of a ring of plots round the grid that never have one.
    table: Vec<AtomicU32>,
    /// The pages end to end, each in row order.
    slots: Vec<Slot>,
}

impl Pages {
    pub(super) fn new(shape: Shape) -> Result<Self> {
        let (table, slots) = IDLE.take();
        let across = shape.cols.div_ceil(SIDE) + 1;
        let page_shape = Shape { rows: shape.rows.min(SIDE), cols: shape.cols.min(SIDE) };
        let mut pages = Self { shape, across, page_shape, table, slots };
        memory::reuse(&mut pages.table, (shape.rows.div_ceil(SIDE) + 2) * across + 1)?;
        let len = pages.slots_for_all().min(SMALL);
        memory::reuse(&mut pages.slots, len)?;
        Ok(pages)
    }

    fn slots_for_all(&self) -> usize {
        self.shape.rows.div_ceil(SIDE) * (self.across - 1) * self.page_shape.cells()
    }

    /// Leaves the memory for the next search, given the plots that have pages.
    pub(super) fn recycle(self, plots: impl Iterator<Item = Cell>) {
        if self.is_small() {
            plots.for_each(|plot| self.assign(plot, Page(0)));
            IDLE.set((self.table, self.slots));
        }
    }

    pub(super) fn is_small(&self) -> bool {
        self.slots.len() <= SMALL
    }

    /// Makes room for many more pages or, before any is used, for `all`.
    pub(super) fn grow(&mut self, all: bool) -> Result<()> {
        // The sizes lead up to that of all pages, so that the last copy is of an eighth of it.
        let sizes = std::iter::successors(Some(self.slots_for_all()), |len| (!all).then_some(len / 8));
        let len = sizes.take_while(|&len| len > 2 * self.slots.len()).last().unwrap_or(self.slots_for_all());
        if len > self.slots.len() {
            let mut slots: Vec<Slot> = memory::zeroed(len)?;
            if !all {
                slots[..self.slots.len()].swap_with_slice(&mut self.slots);
            }
            self.slots = slots;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn page_shape(&self) -> Shape {
        self.page_shape
    }

    /// The plot that holds a cell.
    #[inline(always)]
    pub fn plot(&self, cell: Cell) -> Rect {
        let top = cell.row / SIDE * SIDE;
        let left = cell.col / SIDE * SIDE;
        Rect { top, left, rows: SIDE.min(self.shape.rows - top), cols: SIDE.min(self.shape.cols - left) }
    }

    #[inline(always)]
    fn entry(&self, cell: Cell) -> usize {
        (cell.row / SIDE + 1) * self.across + cell.col / SIDE + 1
    }

    #[inline(always)]
    fn page_at(&self, entry: usize) -> Page {
        // This pairs with `publish`, so that a page's costs are seen with its mark.
        Page(self.table[entry].load(Acquire))
    }

    /// The page of the plot that holds a cell.
    #[inline(always)]
    pub(super) fn page(&self, cell: Cell) -> Page {
        self.page_at(self.entry(cell))
    }

    pub(super) fn assign(&self, cell: Cell, page: Page) {
        self.table[self.entry(cell)].store(page.0, Relaxed);
    }

    /// Says that all costs of the page of a cell's plot have been written.
    #[inline(always)]
    pub(super) fn publish(&self, cell: Cell, page: Page) {
        self.table[self.entry(cell)].store(page.0 | Page::WRITTEN, Release);
    }

    /// The memory of a page, if there is room for it.
    #[inline(always)]
    pub(super) fn slots_of(&self, page: Page) -> Option<&[Slot]> {
        let first = (page.number() - 1) * self.page_shape.cells();
        self.slots.get(first..first + self.page_shape.cells())
    }

    #[inline(always)]
    fn written(&self, page: Page) -> Option<&[Slot]> {
        if page.is_written() { self.slots_of(page) } else { None }
    }

    /// The costs of a plot and of the eight round it, where they have any.
    #[inline(always)]
    pub(super) fn around(&self, plot: Rect) -> [[Option<&[Slot]>; 3]; 3] {
        let first = self.entry(Cell { row: plot.top, col: plot.left }) - self.across - 1;
        let mut around = [[None; 3]; 3];
        for (row, pages) in around.iter_mut().enumerate() {
            for (col, page) in pages.iter_mut().enumerate() {
                *page = self.written(self.page_at(first + row * self.across + col));
            }
        }
        around
    }

    /// Where the cost of a cell of this page is kept, for the thread that may write it. `None` if there is no room
    /// for the page.
    #[inline(always)]
    pub(super) fn slot(&self, page: Page, cell: Cell) -> Option<&Slot> {
        let slots = self.slots_of(page)?;
        if !page.is_written() {
            slots.iter().for_each(|slot| slot.set(f64::INFINITY));
            self.publish(cell, page);
        }
        Some(&slots[self.offset(cell)])
    }

    /// Where a cell of this page is among the cells of all pages.
    #[inline(always)]
    pub(super) fn index(&self, page: Page, cell: Cell) -> usize {
        (page.number() - 1) * self.page_shape.cells() + self.offset(cell)
    }

    /// The cost at an index, in a page that has been written.
    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> &Slot {
        &self.slots[index]
    }

    /// Begins to fetch the costs above and below one.
    #[inline(always)]
    pub(super) fn prefetch_beside(&self, index: usize) {
        for index in [index.wrapping_sub(SIDE), index + SIDE] {
            self.slots.get(index).into_iter().for_each(memory::prefetch);
        }
    }

    #[inline(always)]
    fn offset(&self, cell: Cell) -> usize {
        cell.row % SIDE * self.page_shape.cols + cell.col % SIDE
    }

    /// The least cost found for a cell.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> f64 {
        self.written(self.page(cell)).map_or(f64::INFINITY, |slots| slots[self.offset(cell)].get())
    }

    /// Begins to fetch the costs of a cell's plot.
    #[inline(always)]
    pub fn prefetch(&self, cell: Cell) {
        self.written(self.page(cell)).unwrap_or_default().iter().step_by(8).for_each(memory::prefetch);
    }

    /// Copies the costs of some rows of a plot to a grid whose rows are `stride` apart, from its first cell on.
    #[inline(always)]
    pub fn copy_out(&self, area: Rect, out: &mut [f64], stride: usize) {
        let first = Cell { row: area.top, col: area.left };
        let slots = self.written(self.page(first)).map(|slots| &slots[self.offset(first)..]);
        for row in 0..area.rows {
            let out = &mut out[row * stride..][..area.cols];
            match (slots.map(|slots| &slots[row * self.page_shape.cols..]), out.first_chunk_mut::<SIDE>()) {
                (None, _) => out.fill(f64::INFINITY),
                // A fixed length is unrolled.
                (Some(slots), Some(out)) => {
                    out.iter_mut().zip(&slots[..SIDE]).for_each(|(out, slot)| *out = slot.get())
                }
                (Some(slots), None) => out.iter_mut().zip(slots).for_each(|(out, slot)| *out = slot.get()),
            }
        }
    }
}

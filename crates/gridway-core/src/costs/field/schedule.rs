//! Which plots wait for a visit, and in what order. All threads share it under one lock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Ground;
use super::pages::{Page, SIDE};
use crate::walls::Moves;
use crate::{Cell, Rect, Result, memory};

/// A plot is narrow if it has less than about one circuit for this many open cells.
const CELLS_PER_CIRCUIT: u32 = 16;

/// A request to visit the plot of a cell, because that cell's cost can fall.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub cell: Cell,
    /// The least promise of any such cell of the plot.
    pub promise: f64,
}

/// What is known of a plot that has a page.
struct Entry {
    first: Cell,
    /// The promise with which it waits; infinite if it does not.
    promise: f64,
    is_being_visited: bool,
}

#[derive(Default)]
pub(super) struct Schedule {
    /// By the number of the page, less 1.
    entries: Vec<Entry>,
    /// The broad plots that wait. Promises are not negative, so their bits sort as they do. A plot that was called
    /// again with a better promise is here twice.
    queue: BinaryHeap<Reverse<(u64, Page)>>,
    /// The narrow plots that wait for the walker.
    narrow: Vec<Page>,
    /// How many plots are being visited.
    pub visiting: usize,
    /// No plot with a greater promise needs a visit.
    pub limit: f64,
    /// The least promise that the walker has yet to follow.
    pub walker_floor: f64,
    /// Set when all threads should return: the work is done or has failed, or the pages need more room.
    pub is_stopped: bool,
    pub needs_room: bool,
}

impl Schedule {
    /// The first cell of each plot that has a page.
    pub fn plots(&self) -> impl Iterator<Item = Cell> {
        self.entries.iter().map(|entry| entry.first)
    }

    /// The page of a cell's plot, which gets one now if it has none.
    pub fn page(&mut self, ground: Ground<'_>, cell: Cell) -> Result<Page> {
        let page = ground.pages.page(cell);
        if page.number() != 0 {
            return Ok(page);
        }
        let plot = ground.pages.plot(cell);
        memory::reserve(&mut self.entries, 1)?;
        let first = Cell { row: plot.top, col: plot.left };
        self.entries.push(Entry { first, promise: f64::INFINITY, is_being_visited: false });
        let page = Page::new(self.entries.len(), ground.walks_everywhere || is_narrow(ground, plot));
        ground.pages.assign(cell, page);
        Ok(page)
    }

    pub fn call(&mut self, ground: Ground<'_>, Call { cell, promise }: Call) -> Result<()> {
        if promise > self.limit {
            return Ok(());
        }
        let page = self.page(ground, cell)?;
        let entry = &mut self.entries[page.number() - 1];
        if promise < entry.promise {
            match page.is_narrow() {
                true if entry.promise == f64::INFINITY => self.narrow.push(page),
                false if !entry.is_being_visited => self.queue.push(Reverse((promise.to_bits(), page))),
                _ => {}
            }
            entry.promise = promise;
        }
        Ok(())
    }

    /// The promise of the first broad plot that needs a visit, or infinity.
    pub fn floor(&mut self) -> f64 {
        while let Some(&Reverse((promise, page))) = self.queue.peek() {
            let entry = &self.entries[page.number() - 1];
            if entry.promise.to_bits() == promise && !entry.is_being_visited {
                return if entry.promise <= self.limit { entry.promise } else { f64::INFINITY };
            }
            self.queue.pop();
        }
        f64::INFINITY
    }

    /// About how many broad plots wait.
    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// Takes the first broad plot for a visit, if it promises at most so much.
    pub fn take(&mut self, ground: Ground<'_>, most: f64) -> Option<(Page, Rect)> {
        let floor = self.floor();
        let &Reverse((_, page)) = self.queue.peek().filter(|_| floor <= most && floor < f64::INFINITY)?;
        if ground.pages.slots_of(page).is_none() {
            self.needs_room = true;
            return None;
        }
        self.queue.pop();
        self.visiting += 1;
        let entry = &mut self.entries[page.number() - 1];
        entry.promise = f64::INFINITY;
        entry.is_being_visited = true;
        Some((page, ground.pages.plot(entry.first)))
    }

    /// Ends a visit. The plot waits again if it was called meanwhile.
    pub fn give_back(&mut self, page: Page) {
        self.visiting -= 1;
        let entry = &mut self.entries[page.number() - 1];
        entry.is_being_visited = false;
        if entry.promise < f64::INFINITY {
            self.queue.push(Reverse((entry.promise.to_bits(), page)));
        }
    }

    /// Takes a narrow plot for the walker.
    pub fn take_narrow(&mut self, ground: Ground<'_>) -> Option<Rect> {
        if ground.pages.slots_of(*self.narrow.last()?).is_none() {
            self.needs_room = true;
            return None;
        }
        let page = self.narrow.pop()?;
        let entry = &mut self.entries[page.number() - 1];
        entry.promise = f64::INFINITY;
        Some(ground.pages.plot(entry.first))
    }
}

/// Whether the open cells of a plot are mostly corridors that seldom meet again. A tree has a link less than it has
/// cells, and each further link closes a circuit.
fn is_narrow(ground: Ground<'_>, plot: Rect) -> bool {
    if !ground.grid.may_have_walls() {
        return plot.rows == 1 || plot.cols == 1;
    }
    let mut cells = 0;
    let mut links = 0;
    let mut above = 0;
    for row in plot.top..plot.bottom() {
        let open = ground.grid.walls().open_bits(Cell { row, col: plot.left }) % (1 << SIDE);
        cells += open.count_ones();
        links += (open & open >> 1).count_ones() + (open & above).count_ones();
        if ground.rules.moves == Moves::Squeeze {
            // Two cells that touch only at a corner.
            let differs = open ^ above;
            links += (differs & differs >> 1 & (open ^ open >> 1)).count_ones();
        }
        above = open;
    }
    links < cells + cells / CELLS_PER_CIRCUIT
}

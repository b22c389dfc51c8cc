//! Dijkstra's algorithm on the cells of narrow plots, where a vector would carry a single path.
//!
//! ```text
//! for each stretch:
//!     move the cells that promise at most the leeway more than the best from the heap to a queue
//!     for each cell of the queue:
//!         follow its corridor to a fork, or to the edge of its plot
//!         lower the costs of the neighbours there; for one in a broad plot, call that plot instead
//!         put them on the queue or, if they promise more than the stretch reaches, on the heap
//! ```
//!
//! So the heap is spared most cells. A cell that was walked too early is just walked again, and where that happens
//! often the leeway shrinks.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::pages::{Page, SIDE, Slot};
use super::schedule::Call;
use super::{Ground, Shared};
use crate::arrows::STEPS;
use crate::costs::CostGrid;
use crate::walls::{Moves, directions_in};
use crate::{Cell, Rect, Result, memory};

/// The greatest leeway, in moves.
const MOST_LEEWAY: usize = 64;
/// The most cells that a stretch sets out from.
const MOST_HEADS: usize = 1 << 12;

/// A promise and the cost behind it, both as bits, and the cell that has them.
type Waiting = Reverse<(u64, u64, Cell)>;

/// A cell whose cost has fallen.
#[derive(Clone, Copy)]
struct Head {
    cell: Cell,
    /// Its [index](super::pages::Pages::index) in the pages.
    index: usize,
    cost: f64,
    /// The directions to go on in.
    ways: u8,
}

/// What a stretch has done.
#[derive(Default)]
struct Tally {
    walked: usize,
    /// The cells that had no cost before.
    found: usize,
}

impl Tally {
    /// Lowers a cell's cost, if the offer is less. Returns whether it was.
    #[inline(always)]
    fn lower(&mut self, slot: &Slot, offer: f64) -> bool {
        let old = slot.get();
        if offer < old {
            self.found += usize::from(old == f64::INFINITY);
            slot.set(offer);
        }
        offer < old
    }
}

pub(super) struct Walker {
    heap: BinaryHeap<Waiting>,
    /// It is empty between stretches.
    queue: VecDeque<Head>,
    /// How much more than the best promise the next stretch may reach.
    leeway: f64,
    /// By the index of each cell of a narrow plot: the directions in which a path may leave it.
    exits: Vec<u8>,
    /// By the direction of a move: those in which a cheapest path may go on.
    onward: [u8; 8],
}

impl Walker {
    pub fn new(grid: &CostGrid, moves: Moves) -> Self {
        // No path turns back. Where all cells cost the same and corners may be cut, none goes round one either.
        let cuts_corners = moves == Moves::Squeeze && grid.even_price().is_some();
        let after_straight_and_diagonal: [u8; 2] =
            if cuts_corners { [0b1000_0011, 0b1100_0111] } else { [0b1110_1111; 2] };
        Self {
            heap: BinaryHeap::new(),
            queue: VecDeque::new(),
            leeway: f64::INFINITY,
            exits: Vec::new(),
            onward: std::array::from_fn(|last| {
                after_straight_and_diagonal[last % 2].rotate_left(last as u32)
            }),
        }
    }

    /// The least promise that waits, or infinity if none is within the limit.
    pub fn floor(&self, limit: f64) -> f64 {
        self.heap
            .peek()
            .map(|first| f64::from_bits(first.0.0))
            .filter(|&it| it <= limit)
            .unwrap_or(f64::INFINITY)
    }

    pub fn add(&mut self, ground: Ground<'_>, cell: Cell, cost: f64) -> Result<()> {
        memory::check_growth::<Waiting>(self.heap.len(), self.heap.capacity())?;
        self.heap.push(Reverse((ground.horizon.promise(cost, cell).to_bits(), cost.to_bits(), cell)));
        Ok(())
    }

    /// [`Pages::slot`](super::pages::Pages::slot), which for a narrow plot's first cost also finds its exits.
    #[inline(never)]
    pub fn slot<'a>(&mut self, ground: Ground<'a>, page: Page, cell: Cell) -> Result<Option<&'a Slot>> {
        if page.is_narrow() && !page.is_written() {
            let Rect { top, left, .. } = ground.pages.plot(cell);
            let rows = ground.grid.walls().exits_of_plot(Cell { row: top, col: left }, ground.rules.moves);
            let shape = ground.pages.page_shape();
            let end = page.number() * shape.cells();
            memory::extend_zeroed(&mut self.exits, end, 2 * end)?;
            for (exits, row) in self.exits[end - shape.cells()..end].chunks_exact_mut(shape.cols).zip(&rows) {
                exits.copy_from_slice(&row[..shape.cols]);
            }
        }
        Ok(ground.pages.slot(page, cell))
    }

    /// Takes in what the broad plots round a narrow one offer to it.
    pub fn admit(&mut self, ground: Ground<'_>, plot: Rect) -> Result<()> {
        for row in plot.top..plot.bottom() {
            let is_edge = row == plot.top || row + 1 == plot.bottom();
            let cols = (plot.left..plot.right()).step_by(if is_edge { 1 } else { (plot.cols - 1).max(1) });
            for cell in cols.map(|col| Cell { row, col }).filter(|&cell| ground.grid.walls().is_open(cell)) {
                let mut best = f64::INFINITY;
                for direction in directions_in(ground.grid.walls().exits(cell, ground.rules.moves)) {
                    let from = cell.moved(STEPS[direction]);
                    if !ground.pages.page(from).is_narrow() {
                        let cost = ground.pages.get(from);
                        best = best.min(above(cost, offer(ground, cost, from, cell, direction)));
                    }
                }
                if let Some(slot) =
                    self.slot(ground, ground.pages.page(cell), cell)?.filter(|slot| best < slot.get())
                {
                    slot.set(best);
                    self.add(ground, cell, best)?;
                }
            }
        }
        Ok(())
    }

    /// Walks about so many cells that promise at most `most`, and stops early if it calls a broad plot that is far
    /// more promising. Returns how many it walked, or `None` if the pages need more room.
    #[inline(always)]
    pub fn walk(
        &mut self,
        shared: &Shared<'_>,
        mut most: f64,
        cells: usize,
        calls: &mut Vec<Call>,
    ) -> Result<Option<usize>> {
        let ground = shared.ground;
        let strides = STEPS.map(|(down, right)| down * ground.pages.page_shape().cols as isize + right);
        let mut walked = 0;
        let mut has_room = true;
        while has_room && walked < cells && self.floor(most) < f64::INFINITY {
            let reach = self.begin_stretch(ground, most);
            let heads = self.queue.len();
            let mut tally = Tally::default();
            while let Some(head) = self.queue.pop_front() {
                if ground.pages.at(head.index).get() < head.cost {
                    continue;
                }
                let Head { cell, cost, ways, .. } = self.follow(ground, head, &strides, &mut tally);
                for direction in directions_in(ways) {
                    let next = cell.moved(STEPS[direction]);
                    let offer = offer(ground, cost, cell, next, direction);
                    let mut page = ground.pages.page(next);
                    if !page.is_narrow_and_written() {
                        page = shared.page(next)?;
                        if !page.is_narrow() {
                            if offer < ground.pages.get(next) {
                                let promise = ground.horizon.promise(offer, next);
                                calls.push(Call { cell: next, promise });
                                most = most.min(promise + ground.lead());
                            }
                            continue;
                        } else if self.slot(ground, page, next)?.is_none() {
                            has_room = false;
                            self.add(ground, cell, cost)?;
                            break;
                        }
                    }
                    let (index, cost) = (ground.pages.index(page, next), above(cost, offer));
                    if !tally.lower(ground.pages.at(index), cost) {
                        continue;
                    }
                    // The count ends a stretch whose leeway has turned out to be many more moves than was meant.
                    if ground.horizon.promise(cost, next) <= reach.min(most)
                        && tally.walked < 2 * MOST_LEEWAY * heads
                    {
                        ground.pages.prefetch_beside(index);
                        let ways = self.exits[index] & self.onward[direction];
                        self.queue.push_back(Head { cell: next, index, cost, ways });
                    } else {
                        self.add(ground, next, cost)?;
                    }
                }
            }
            let is_wasteful = 4 * tally.walked > 5 * (heads + tally.found);
            self.leeway *= if is_wasteful { 0.5 } else { 1.25 };
            walked += tally.walked;
        }
        Ok(has_room.then_some(walked))
    }

    /// Moves the most promising cells from the heap to the queue. Returns the promise that their stretch reaches.
    fn begin_stretch(&mut self, ground: Ground<'_>, most: f64) -> f64 {
        let Some(&Reverse((floor, _, first))) = self.heap.peek() else { return most };
        self.leeway = self.leeway.max(ground.grid.least()).min(MOST_LEEWAY as f64 * ground.grid.get(first));
        let reach = most.min(f64::from_bits(floor) + self.leeway);
        while self.queue.len() < MOST_HEADS && self.floor(reach) < f64::INFINITY {
            self.queue.extend(self.heap.pop().map(|Reverse((_, cost, cell))| {
                let index = ground.pages.index(ground.pages.page(cell), cell);
                Head { cell, index, cost: f64::from_bits(cost), ways: self.exits[index] }
            }));
        }
        reach
    }

    /// Follows a corridor for as long as it neither forks nor leaves its plot. `strides` are what a move in each
    /// direction adds to an index.
    #[inline(always)]
    fn follow(&self, ground: Ground<'_>, mut head: Head, strides: &[isize; 8], tally: &mut Tally) -> Head {
        loop {
            tally.walked += 1;
            let Head { cell, index, cost, ways } = head;
            let direction = ways.trailing_zeros() as usize % 8;
            let next = cell.moved(STEPS[direction]);
            if !ways.is_power_of_two() | ((next.row ^ cell.row) | (next.col ^ cell.col) >= SIDE) {
                return head;
            }
            let index = index.wrapping_add_signed(strides[direction]);
            let cost = above(cost, offer(ground, cost, cell, next, direction));
            if !tally.lower(ground.pages.at(index), cost) {
                return Head { ways: 0, ..head };
            }
            head = Head { cell: next, index, cost, ways: self.exits[index] & self.onward[direction] };
        }
    }
}

/// The cost after a move between two cells that can be entered.
#[inline(always)]
fn offer(ground: Ground<'_>, cost: f64, from: Cell, to: Cell, direction: usize) -> f64 {
    let (from, to) = match ground.grid.even_price() {
        Some(price) => (price, price),
        None => (ground.grid.get(from), ground.grid.get(to)),
    };
    ground.rules.toll.after(cost, from, to, direction % 2 == 1)
}

/// In a narrow plot, each move raises the cost, even where its price is lost in rounding.
#[inline(always)]
fn above(cost: f64, offer: f64) -> f64 {
    if offer > cost {
        return offer;
    }
    just_above(cost)
}

#[cold]
#[inline(never)]
fn just_above(cost: f64) -> f64 {
    cost.next_up()
}

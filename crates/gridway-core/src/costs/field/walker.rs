//! Dijkstra's algorithm on the cells of narrow plots, where a vector would carry a single path.
//!
//! ```text
//! take the most promising cell off the heap, and search breadth first from it for a short stretch:
//!     lower the costs of each cell's neighbours; for one in a broad plot, call that plot instead
//! put the cells that are left over on the heap
//! ```
//!
//! So the heap is spared most cells of a corridor. A stretch that was walked too early is just walked again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pages::{Page, SIDE};
use super::schedule::Call;
use super::{Ground, Shared};
use crate::arrows::STEPS;
use crate::walls::{directions_in, opposite};
use crate::{Cell, Rect, Result, memory};

/// The most forks of a stretch, and crossings from plot to plot.
const STRETCH: usize = 32;
/// A stretch ends once it has this many loose ends, since it is then no corridor.
const LOOSE_ENDS: usize = 4;

/// A promise and the cost behind it, both as bits, and the cell that has them.
type Waiting = Reverse<(u64, u64, Cell)>;

/// A cell whose cost has fallen.
#[derive(Clone, Copy)]
struct Reached {
    cell: Cell,
    cost: f64,
    /// The directions that do not lead straight back.
    onward: u8,
}

#[derive(Default)]
pub(super) struct Walker {
    heap: BinaryHeap<Waiting>,
    /// For each page that has been walked on, by number: the directions in which a path may leave each cell.
    exits: Vec<Option<Box<[[u8; SIDE]; SIDE]>>>,
}

impl Walker {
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
                    ground.pages.slot(ground.pages.page(cell), cell).filter(|slot| best < slot.get())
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
        /// Room for the loose ends, and for all that one more cell adds.
        const QUEUE: usize = 16;
        let ground = shared.ground;
        let mut queue = [Reached { cell: Cell::default(), cost: 0.0, onward: u8::MAX }; QUEUE];
        let mut walked = 0;
        let mut has_room = true;
        while has_room && walked < cells && self.floor(most) < f64::INFINITY {
            let Some(Reverse((_, cost, cell))) = self.heap.pop() else { break };
            queue[0] = Reached { cell, cost: f64::from_bits(cost), onward: u8::MAX };
            let mut head = 0;
            let mut tail = usize::from(ground.pages.get(cell) == queue[0].cost);
            while has_room && (1..LOOSE_ENDS).contains(&(tail - head)) && head < STRETCH {
                let (exits, moves) = self.follow(ground, &mut queue[head % QUEUE]);
                let Reached { cell, cost, .. } = queue[head % QUEUE];
                walked += moves;
                for direction in directions_in(exits) {
                    let next = cell.moved(STEPS[direction]);
                    let offer = offer(ground, cost, cell, next, direction);
                    let mut page = ground.pages.page(next);
                    if page.number() == 0 {
                        page = first_page(shared, next)?;
                    }
                    if !page.is_narrow() {
                        if offer < ground.pages.get(next) {
                            let promise = ground.horizon.promise(offer, next);
                            calls.push(Call { cell: next, promise });
                            most = most.min(promise + ground.lead());
                        }
                    } else if let Some(slot) = ground.pages.slot(page, next) {
                        let cost = above(cost, offer);
                        if cost < slot.get() {
                            slot.set(cost);
                            queue[tail % QUEUE] =
                                Reached { cell: next, cost, onward: !(1 << opposite(direction)) };
                            tail += 1;
                        }
                    } else {
                        has_room = false;
                    }
                }
                head += usize::from(has_room);
            }
            walked += head;
            (head..tail)
                .try_for_each(|end| self.add(ground, queue[end % QUEUE].cell, queue[end % QUEUE].cost))?;
        }
        Ok(has_room.then_some(walked))
    }

    /// Follows a corridor for as long as it neither forks nor leaves its plot. Returns the directions that are still
    /// to be tried from its last cell, and the moves made.
    #[inline(always)]
    fn follow(&mut self, ground: Ground<'_>, reached: &mut Reached) -> (u8, usize) {
        let Reached { mut cell, mut cost, mut onward } = *reached;
        let page = ground.pages.page(cell);
        let slots = ground.pages.slots_of(page).unwrap_or_default();
        if self.exits.len() <= page.number() {
            self.exits.resize(page.number() + 1, None);
        }
        let exits = self.exits[page.number()].get_or_insert_with(|| exits_of(ground, cell));
        let mut moves = 0;
        let untried = loop {
            let ways = exits[cell.row % SIDE][cell.col % SIDE] & onward;
            let direction = ways.trailing_zeros() as usize % 8;
            let next = cell.moved(STEPS[direction]);
            if !ways.is_power_of_two() | ((next.row ^ cell.row) | (next.col ^ cell.col) >= SIDE) {
                break ways;
            }
            let offer = above(cost, offer(ground, cost, cell, next, direction));
            let slot = &slots[ground.pages.offset(next)];
            if offer >= slot.get() {
                break 0;
            }
            slot.set(offer);
            (cell, cost, onward) = (next, offer, !ways.rotate_left(4));
            moves += 1;
        };
        *reached = Reached { cell, cost, onward };
        (untried, moves)
    }
}

#[inline(never)]
fn exits_of(ground: Ground<'_>, cell: Cell) -> Box<[[u8; SIDE]; SIDE]> {
    let plot = ground.pages.plot(cell);
    let mut exits = Box::new([[0; SIDE]; SIDE]);
    for (row, exits) in (plot.top..plot.bottom()).zip(&mut *exits) {
        *exits = ground.grid.walls().exits_of_run(Cell { row, col: plot.left }, ground.rules.moves);
    }
    exits
}

#[cold]
fn first_page(shared: &Shared<'_>, cell: Cell) -> Result<Page> {
    shared.lock().page(shared.ground, cell)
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

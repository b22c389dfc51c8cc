//! Dijkstra's algorithm on the cells of narrow plots, where a vector would carry a single path.
//!
//! ```text
//! take the most promising cell off the heap
//! lower the costs of its neighbours; for one in a broad plot, call that plot instead
//! if just one fell, go on from it at once, since this is a corridor; or else put them on the heap
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pages::{Page, Slot};
use super::schedule::Call;
use super::{Ground, Shared};
use crate::arrows::STEPS;
use crate::walls::{directions_in, opposite};
use crate::{Cell, Rect, Result};

/// The most cells that are walked out of turn, in case they must all be walked again.
const CORRIDOR: usize = 64;

/// A promise and the cost behind it, both as bits, and the cell that has them.
type Waiting = Reverse<(u64, u64, Cell)>;

#[derive(Default)]
pub(super) struct Walker {
    heap: BinaryHeap<Waiting>,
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

    #[inline(always)]
    pub fn add(&mut self, ground: Ground<'_>, cell: Cell, cost: f64) {
        self.heap.push(Reverse((ground.horizon.promise(cost, cell).to_bits(), cost.to_bits(), cell)));
    }

    /// Takes in what the broad plots round a narrow one offer to it.
    #[inline(always)]
    pub fn admit(&mut self, ground: Ground<'_>, page: Page, plot: Rect) {
        for row in plot.top..plot.bottom() {
            let is_edge = row == plot.top || row + 1 == plot.bottom();
            for col in (plot.left..plot.right()).step_by(if is_edge { 1 } else { (plot.cols - 1).max(1) }) {
                let cell = Cell { row, col };
                let Some(slot) = ground.pages.slot(page, cell).filter(|_| ground.grid.walls().is_open(cell))
                else {
                    continue;
                };
                let mut best = f64::INFINITY;
                for direction in directions_in(ground.grid.walls().exits(cell, ground.rules.moves)) {
                    let from = cell.moved(STEPS[direction]);
                    if !ground.pages.page(from).is_narrow() {
                        let cost = ground.pages.get(from);
                        best = best.min(above(cost, offer(ground, cost, from, cell, direction)));
                    }
                }
                if best < slot.get() {
                    slot.set(best);
                    self.add(ground, cell, best);
                }
            }
        }
    }

    /// Walks about so many cells that promise at most `most`, and stops early if it calls a broad plot that promises
    /// `lead` less. Returns how many it walked, or `None` if the pages need more room.
    #[inline(always)]
    pub fn walk(
        &mut self,
        shared: &Shared<'_>,
        mut most: f64,
        cells: usize,
        calls: &mut Vec<Call>,
    ) -> Result<Option<usize>> {
        let ground = shared.ground;
        let mut walked = 0;
        while walked < cells && self.floor(most) < f64::INFINITY {
            let Some(Reverse((_, cost, mut cell))) = self.heap.pop() else { break };
            let mut cost = f64::from_bits(cost);
            if ground.pages.get(cell) < cost {
                continue;
            }
            let mut ahead = u8::MAX;
            for left in (0..CORRIDOR).rev() {
                walked += 1;
                // The first neighbour whose cost fell, while it is the only one.
                let mut only = None;
                let mut fallen = 0;
                for direction in directions_in(ground.grid.walls().exits(cell, ground.rules.moves) & ahead) {
                    let next = cell.moved(STEPS[direction]);
                    let offer = offer(ground, cost, cell, next, direction);
                    let mut page = ground.pages.page(next);
                    if page.number() == 0 {
                        page = shared.lock().page(ground, next)?;
                    }
                    let offer = if page.is_narrow() { above(cost, offer) } else { offer };
                    let slot = ground.pages.slot(page, next);
                    if offer >= slot.map_or(f64::INFINITY, Slot::get) {
                        continue;
                    } else if !page.is_narrow() {
                        let promise = ground.horizon.promise(offer, next);
                        calls.push(Call { cell: next, promise });
                        most = most.min(promise + ground.lead());
                        continue;
                    }
                    let Some(slot) = slot else {
                        only.into_iter().for_each(|(cell, cost, _)| self.add(ground, cell, cost));
                        self.add(ground, cell, cost);
                        return Ok(None);
                    };
                    slot.set(offer);
                    fallen += 1;
                    if let Some((cell, cost, _)) = only.replace((next, offer, direction)) {
                        self.add(ground, cell, cost);
                    }
                }
                let Some((next, offer, direction)) = only else { break };
                if fallen > 1 || left == 0 {
                    self.add(ground, next, offer);
                    break;
                }
                cell = next;
                cost = offer;
                ahead = !(1 << opposite(direction));
            }
        }
        Ok(Some(walked))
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
    if offer > cost { offer } else { cost.next_up() }
}

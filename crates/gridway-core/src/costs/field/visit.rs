//! One visit to a broad plot: settle it within its ring, and call the plots whose costs it can now lower.

use fearless_simd::{f64x4, prelude::*};

use super::Ground;
use super::frame::{FAR, LANES, PARTS};
use super::pages::{Page, SIDE};
use super::schedule::Call;
use super::sweep::{Gait, Sheet, settle};
use crate::simd::vectorize;
use crate::walls::Moves;
use crate::{Cell, InstructionSet, Rect, memory};

/// One thread's scratch space: a plot as it lies, and turned.
pub(super) struct Visitor([Sheet; 2]);

impl Visitor {
    pub fn new() -> Box<Self> {
        Box::new(Self([Sheet::BLANK; 2]))
    }

    pub fn visit(
        &mut self,
        ground: Ground<'_>,
        page: Page,
        plot: Rect,
        calls: &mut Vec<Call>,
        set: InstructionSet,
    ) {
        // Where no cell is closed, neither is any corner.
        let moves = match ground.rules.moves {
            Moves::Diagonal if !ground.grid.may_have_walls() => Moves::Squeeze,
            moves => moves,
        };
        let slots = ground.pages.slots_of(page).unwrap_or_default();
        // A page that is new is not read, so the writes at the end would wait for it.
        slots.iter().step_by(8).for_each(memory::prefetch);
        vectorize!(set, simd => {
            self.0[0].prices.load_prices(ground.grid, plot);
            self.0[0].costs.load_costs(ground.pages, plot);
            // Each arm makes the gait a constant, so that its loops hold nothing that they do not need.
            let sheets = &mut self.0;
            match (moves, ground.rules.toll.share_of_left()) {
                (Moves::Straight, None) => settle(simd, sheets, Gait { moves: Moves::Straight, share: None }),
                (Moves::Diagonal, None) => settle(simd, sheets, Gait { moves: Moves::Diagonal, share: None }),
                (Moves::Squeeze, None) => settle(simd, sheets, Gait { moves: Moves::Squeeze, share: None }),
                (Moves::Straight, Some(share)) => settle(simd, sheets, Gait { moves: Moves::Straight, share: Some(share) }),
                (Moves::Diagonal, Some(share)) => settle(simd, sheets, Gait { moves: Moves::Diagonal, share: Some(share) }),
                (Moves::Squeeze, Some(share)) => settle(simd, sheets, Gait { moves: Moves::Squeeze, share: Some(share) }),
            }
            self.0[0].costs.save_costs(slots, ground.pages.page_shape().cols);
            ground.pages.publish(Cell { row: plot.top, col: plot.left }, page);
            self.call_sides(simd, ground, plot, Gait { moves, share: ground.rules.toll.share_of_left() }, calls);
        });
        if moves != Moves::Straight {
            self.call_corners(ground, plot, calls);
        }
    }

    #[inline(always)]
    fn call_sides<S: Simd>(
        &mut self,
        simd: S,
        ground: Ground<'_>,
        plot: Rect,
        gait: Gait,
        calls: &mut Vec<Call>,
    ) {
        let infinite = f64x4::splat(simd, f64::INFINITY);
        for (sheet, is_turned) in self.0.iter_mut().zip([false, true]) {
            for (inner, outer) in [(1, 0), (SIDE, FAR)] {
                // The moves from the ring's own cells are the business of their plots.
                sheet.costs.close_ends(inner);
                let mut offers = sheet.offers(simd, inner, outer, gait);
                let known = sheet.costs.vectors(simd, outer, 1);
                for part in 0..PARTS {
                    offers[part] = offers[part].simd_lt(known[part]).select(offers[part], infinite);
                }
                let least = offers[0].min(offers[1]).min(offers[2].min(offers[3])).reduce_min();
                if least == f64::INFINITY {
                    continue;
                }
                let cell = |along: usize| {
                    if is_turned { in_grid(plot, 1 + along, outer) } else { in_grid(plot, outer, 1 + along) }
                };
                let mut promise = least;
                if ground.horizon.has_goals() {
                    promise = f64::INFINITY;
                    for along in 0..SIDE {
                        promise = promise
                            .min(ground.horizon.promise(offers[along / LANES][along % LANES], cell(along)));
                    }
                }
                calls.push(Call { cell: cell(0), promise });
            }
        }
    }

    fn call_corners(&self, ground: Ground<'_>, plot: Rect, calls: &mut Vec<Call>) {
        let Sheet { costs, prices, .. } = &self.0[0];
        for (row, outer_row) in [(1, 0), (SIDE, FAR)] {
            for (col, outer_col) in [(1, 0), (SIDE, FAR)] {
                let price = |row: usize, col: usize| prices.line(row)[col];
                let offer = ground.rules.toll.after(
                    costs.line(row)[col],
                    price(row, col),
                    price(outer_row, outer_col),
                    true,
                );
                let is_clear = || price(row, outer_col) + price(outer_row, col) < f64::INFINITY;
                if offer < costs.line(outer_row)[outer_col]
                    && (ground.rules.moves == Moves::Squeeze || is_clear())
                {
                    let cell = in_grid(plot, outer_row, outer_col);
                    calls.push(Call { cell, promise: ground.horizon.promise(offer, cell) });
                }
            }
        }
    }
}

/// The cell at a row and a column of a plot's frame.
#[inline(always)]
fn in_grid(plot: Rect, row: usize, col: usize) -> Cell {
    Cell { row: plot.top + row - 1, col: plot.left + col - 1 }
}

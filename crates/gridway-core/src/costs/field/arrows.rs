//! Turns the costs of a field into arrows, each to a neighbour that the cell's cost came from.

use std::f64::consts::SQRT_2;

use fearless_simd::{f64x4, prelude::*, u64x4};

use super::Field;
use super::frame::{Frame, LANES, PARTS};
use super::pages::SIDE;
use super::sweep::{Gait, toll_for};
use crate::arrows::{STEPS, STOP, VOID};
use crate::costs::CostGrid;
use crate::costs::rules::Rules;
use crate::simd::vectorize;
use crate::walls::Moves;
use crate::{Cell, InstructionSet, Rect, Shape};

/// The code of a cell that was reached, but has no cheaper neighbour to lead to.
pub(in crate::costs) const LOST: u8 = u8::MAX;

impl Field {
    /// Writes the codes of a band of whole plots. Cells that cost more than `max_cost` are void.
    pub fn lay_arrows(
        &self,
        grid: &CostGrid,
        rules: Rules,
        max_cost: f64,
        band: Rect,
        codes: &mut [u8],
        set: InstructionSet,
    ) {
        let gait = Gait { moves: rules.moves, share: rules.toll.share_of_left() };
        let mut frames = Box::new([Frame::INFINITE; 2]);
        let [prices, costs] = &mut *frames;
        vectorize!(set, simd => for plot in band.split(Shape { rows: SIDE, cols: SIDE }) {
            if let Some(ahead) = grid.shape().step(Cell { row: plot.top, col: plot.left }, (0, 2 * SIDE as isize)) {
                self.pages.prefetch(ahead);
            }
            prices.load_prices(grid, plot);
            costs.load_costs(&self.pages, plot);
            for row in 0..plot.rows {
                let arrows = arrows_of_row(simd, costs, prices, 1 + row, gait, max_cost);
                codes[band.index(plot.top + row, plot.left)..][..plot.cols].copy_from_slice(&arrows[..plot.cols]);
            }
        });
    }
}

/// The codes of a row of a frame. An arrow is straight where there is a choice.
#[inline(always)]
fn arrows_of_row<S: Simd>(
    simd: S,
    costs: &Frame,
    prices: &Frame,
    row: usize,
    gait: Gait,
    max_cost: f64,
) -> [u8; SIDE] {
    let own_costs = costs.vectors(simd, row, 1);
    let own_prices = prices.vectors(simd, row, 1);
    // As wide as the costs, so that the comparisons select among them directly.
    let mut arrows = [u64x4::splat(simd, LOST.into()); PARTS];
    let directions = [7, 5, 3, 1, 6, 4, 2, 0];
    for &direction in &directions[if gait.moves == Moves::Straight { 4 } else { 0 }..] {
        let (down, right) = STEPS[direction];
        let (their_row, their_col) = (row.wrapping_add_signed(down), 1usize.wrapping_add_signed(right));
        let length = if direction % 2 == 1 { SQRT_2 } else { 1.0 };
        let their_costs = costs.vectors(simd, their_row, their_col);
        let their_prices = prices.vectors(simd, their_row, their_col);
        let passed = [prices.vectors(simd, their_row, 1), prices.vectors(simd, row, their_col)];
        for part in 0..PARTS {
            let mut offer = gait.after(their_costs[part], their_prices[part], own_prices[part], length);
            if gait.moves == Moves::Diagonal {
                offer += toll_for(passed[0][part].max(passed[1][part]));
            }
            let is_source = their_costs[part].simd_lt(own_costs[part]) & offer.simd_le(own_costs[part]);
            arrows[part] = is_source.select(u64x4::splat(simd, direction as u64), arrows[part]);
        }
    }
    let mut codes = [0; SIDE];
    for part in 0..PARTS {
        let is_start = own_costs[part].simd_eq(f64x4::splat(simd, 0.0));
        let is_unreached = own_costs[part].simd_gt(f64x4::splat(simd, max_cost.min(f64::MAX)));
        let arrows = is_start.select(u64x4::splat(simd, STOP.into()), arrows[part]);
        let arrows = is_unreached.select(u64x4::splat(simd, VOID.into()), arrows);
        for lane in 0..LANES {
            codes[LANES * part + lane] = arrows[lane] as u8;
        }
    }
    codes
}

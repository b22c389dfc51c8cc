//! Settles the costs within one plot, with vectors.
//!
//! ```text
//! until a whole round of passes has changed nothing:
//!     pass down: lower each row's costs by the moves from the row above, a row at a time
//!     pass up:   the same from the row below, at the same time
//!     transpose the plot, so that the next two passes run right and left
//! ```
//!
//! A pass carries a path for as long as that keeps its direction, so the work follows the paths' turns.

use std::f64::consts::SQRT_2;

use fearless_simd::{f64x4, mask64x4, prelude::*};

use super::frame::{FAR, Frame, PARTS, Vectors};
use super::pages::SIDE;
use crate::walls::Moves;

/// All that a pass reads and writes: the plot as it lies, or turned.
#[derive(Clone)]
pub(super) struct Sheet {
    pub costs: Frame,
    pub prices: Frame,
    /// For the corner below and to the right of each cell: 0 if a diagonal move may pass it, and else infinity.
    corners: Frame,
}

/// How moves are made and paid for. Wherever the kernels are inlined, all but `share` is a constant.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    pub moves: Moves,
    /// The share of its price that a move pays for the cell that it leaves, if any. It pays the rest of that of the
    /// cell that it enters.
    pub share: Option<f64>,
}

impl Gait {
    /// The costs after moves of this length between cells of these prices, as in
    /// [`Toll::after`](crate::costs::rules::Toll::after).
    #[inline(always)]
    pub fn after<S: Simd>(self, costs: f64x4<S>, from: f64x4<S>, to: f64x4<S>, length: f64) -> f64x4<S> {
        self.leave(costs, from, length) + self.enter(to) * length
    }

    /// The costs of some cells, with what a move of this length pays for leaving them.
    #[inline(always)]
    fn leave<S: Simd>(self, costs: f64x4<S>, prices: f64x4<S>, length: f64) -> f64x4<S> {
        match self.share {
            Some(share) => costs + prices * share * length,
            None => costs,
        }
    }

    /// What a straight move pays for entering some cells: infinity where their price is.
    #[inline(always)]
    fn enter<S: Simd>(self, prices: f64x4<S>) -> f64x4<S> {
        match self.share {
            Some(share) => prices - (prices * share).min(f64::MAX),
            None => prices,
        }
    }
}

impl Sheet {
    pub const BLANK: Self =
        Self { costs: Frame::INFINITE, prices: Frame::INFINITE, corners: Frame::INFINITE };

    /// The least cost at which each cell of a row can be entered from the row beside it, with the cells at its ends.
    #[inline(always)]
    pub fn offers<S: Simd>(&self, simd: S, from: usize, to: usize, gait: Gait) -> Vectors<S> {
        let prices = self.prices.vectors(simd, to, 1);
        let straight_prices = self.prices.vectors(simd, from, 1);
        let mut offers = self.costs.vectors(simd, from, 1);
        for part in 0..PARTS {
            offers[part] = gait.after(offers[part], straight_prices[part], prices[part], 1.0);
        }
        if gait.moves != Moves::Straight {
            for col in [0, 2] {
                let costs = self.costs.vectors(simd, from, col);
                let their_prices = self.prices.vectors(simd, from, col);
                let passed = self.prices.vectors(simd, to, col);
                for part in 0..PARTS {
                    let mut offer = gait.after(costs[part], their_prices[part], prices[part], SQRT_2);
                    if gait.moves == Moves::Diagonal {
                        offer += toll_for(passed[part].max(straight_prices[part]));
                    }
                    offers[part] = offers[part].min(offer);
                }
            }
        }
        offers
    }

    /// Lowers the first and the last row by the moves from the ring.
    #[inline(always)]
    fn admit<S: Simd>(&mut self, simd: S, gait: Gait) {
        for (from, to) in [(0, 1), (FAR, SIDE)] {
            let offers = self.offers(simd, from, to, gait);
            let old = self.costs.vectors(simd, to, 1);
            for part in 0..PARTS {
                self.costs.store(to, part, offers[part].min(old[part]));
            }
        }
    }

    /// Closes each corner that is touched by a cell that cannot be entered.
    #[inline(always)]
    fn find_corners<S: Simd>(&mut self, simd: S) {
        for row in 1..SIDE {
            let [a, b] = [self.prices.vectors(simd, row, 1), self.prices.vectors(simd, row, 2)];
            let [c, d] = [self.prices.vectors(simd, row + 1, 1), self.prices.vectors(simd, row + 1, 2)];
            for part in 0..PARTS {
                self.corners.store(row, part, toll_for(a[part].max(b[part]).max(c[part].max(d[part]))));
            }
        }
    }
}

/// What it costs to pass by cells of these prices: infinity where they are infinite, and else 0.
#[inline(always)]
pub(super) fn toll_for<S: Simd>(prices: f64x4<S>) -> f64x4<S> {
    prices - prices.min(f64::MAX)
}

/// Settles the costs of the first sheet, which has been loaded. Both sheets then hold them.
#[inline(always)]
pub(super) fn settle<S: Simd>(simd: S, [upright, turned]: &mut [Sheet; 2], gait: Gait) {
    upright.prices.transpose(simd, &mut turned.prices);
    upright.prices.transpose_ring(&mut turned.prices);
    upright.costs.transpose_ring(&mut turned.costs);
    if gait.moves == Moves::Diagonal {
        upright.find_corners(simd);
        upright.corners.transpose(simd, &mut turned.corners);
    }
    let (mut sheet, mut other) = (upright, turned);
    for _ in 0..2 {
        sheet.admit(simd, gait);
        pass_down_and_up(simd, sheet, gait);
        sheet.costs.transpose(simd, &mut other.costs);
        std::mem::swap(&mut sheet, &mut other);
    }
    // Without diagonals, the passes down and up leave nothing for each other to do.
    let enough = if gait.moves == Moves::Straight { 1 } else { 2 };
    let mut in_vain = 0;
    loop {
        in_vain = if pass_down_and_up(simd, sheet, gait) { 0 } else { in_vain + 1 };
        if in_vain == enough {
            return;
        }
        sheet.costs.transpose(simd, &mut other.costs);
        std::mem::swap(&mut sheet, &mut other);
    }
}

/// Returns whether any cost fell. A row must wait for the one before it, so two passes side by side keep the
/// processor busy where one would not.
#[inline(always)]
fn pass_down_and_up<S: Simd>(simd: S, sheet: &mut Sheet, gait: Gait) -> bool {
    let mut fell = mask64x4::splat(simd, false);
    let mut above = sheet.costs.vectors(simd, 1, 1);
    let mut below = sheet.costs.vectors(simd, SIDE, 1);
    for row in 1..SIDE {
        fell |= lower_row(simd, sheet, row, row + 1, &mut above, gait);
        fell |= lower_row(simd, sheet, FAR - row, SIDE - row, &mut below, gait);
    }
    fell.any_true()
}

/// Lowers a row by the moves from the one beside it, whose costs are `before`, and leaves its own costs there. Returns
/// the lanes in which a cost fell.
#[inline(always)]
fn lower_row<S: Simd>(
    simd: S,
    sheet: &mut Sheet,
    from: usize,
    row: usize,
    before: &mut Vectors<S>,
    gait: Gait,
) -> mask64x4<S> {
    let infinite = f64x4::splat(simd, f64::INFINITY);
    let left_prices = sheet.prices.vectors(simd, from, 1);
    let corners = sheet.corners.vectors(simd, row.min(from), 1);
    // The costs with which diagonal moves set out, and those with which they have passed the corner on the right.
    let mut slanted = [infinite; PARTS + 1];
    let mut rightward = [infinite; PARTS + 1];
    for part in 0..PARTS {
        slanted[part] = gait.leave(before[part], left_prices[part], SQRT_2);
        rightward[part + 1] =
            if gait.moves == Moves::Diagonal { slanted[part] + corners[part] } else { slanted[part] };
    }
    let prices = sheet.prices.vectors(simd, row, 1);
    let old = sheet.costs.vectors(simd, row, 1);
    let mut fell = mask64x4::splat(simd, false);
    for part in 0..PARTS {
        let entering = gait.enter(prices[part]);
        let mut best = (gait.leave(before[part], left_prices[part], 1.0) + entering).min(old[part]);
        if gait.moves != Moves::Straight {
            let from_left = rightward[part].slide::<3>(rightward[part + 1]);
            let mut from_right = slanted[part].slide::<1>(slanted[part + 1]);
            if gait.moves == Moves::Diagonal {
                from_right += corners[part];
            }
            best = best.min(from_left.min(from_right) + entering * SQRT_2);
        }
        fell |= best.simd_lt(old[part]);
        before[part] = best;
        sheet.costs.store(row, part, best);
    }
    fell
}

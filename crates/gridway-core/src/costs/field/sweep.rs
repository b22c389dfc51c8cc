//! Settles the costs within one plot, with vectors.
//!
//! ```text
//! until a whole round of passes has changed nothing:
//!     pass down: lower each row's costs by the moves from the row above, a row at a time
//!     pass up:   the same from the row below
//!     turn the plot, so that the next two passes run right and left
//! ```
//!
//! A pass carries a path for as long as that keeps its direction, so the work follows the paths' turns.

use std::f64::consts::SQRT_2;

use fearless_simd::{f64x4, mask64x4, prelude::*};

use super::frame::{Frame, LANES};
use super::pages::SIDE;
use crate::costs::rules::{Rules, Toll};
use crate::walls::Moves;

const PARTS: usize = SIDE / LANES;

/// All that a pass reads and writes: the plot as it lies, or turned.
#[derive(Clone)]
pub(super) struct Sheet {
    pub costs: Frame,
    /// What a straight move pays for entering each cell.
    entering: Frame,
    /// What it pays for leaving each, unless that is always 0.
    leaving: Frame,
    /// For the corner below and to the right of each cell: 0 if a diagonal move may pass it, and else infinity.
    corners: Frame,
}

impl Sheet {
    pub const BLANK: Self = Self {
        costs: Frame::INFINITE,
        entering: Frame::INFINITE,
        leaving: Frame::INFINITE,
        corners: Frame::INFINITE,
    };
}

/// Settles the costs of the first sheet.
#[inline(always)]
pub(super) fn settle<S: Simd>(simd: S, [upright, turned]: &mut [Sheet; 2], prices: &Frame, mut rules: Rules) {
    for row in 1..=SIDE {
        for (part, price) in prices.vectors(simd, row).into_iter().enumerate() {
            if rules.toll == Toll::Entered {
                upright.entering.store(row, part, price);
            } else {
                upright.entering.store(
                    row,
                    part,
                    f64x4::from_fn(simd, |lane| rules.toll.entering(price[lane])),
                );
                upright.leaving.store(
                    row,
                    part,
                    f64x4::from_fn(simd, |lane| rules.toll.leaving(price[lane])),
                );
            }
        }
    }
    upright.entering.turn(simd, &mut turned.entering);
    if rules.toll != Toll::Entered {
        upright.leaving.turn(simd, &mut turned.leaving);
    }
    if rules.moves == Moves::Diagonal {
        if find_corners(simd, prices, &mut upright.corners) {
            upright.corners.turn(simd, &mut turned.corners);
        } else {
            rules.moves = Moves::Squeeze;
        }
    }
    // Each arm makes the rules constants, so that its loops hold nothing that they do not need.
    match (rules.moves, rules.toll != Toll::Entered) {
        (Moves::Straight, false) => rounds(simd, upright, turned, Moves::Straight, false),
        (Moves::Straight, true) => rounds(simd, upright, turned, Moves::Straight, true),
        (Moves::Diagonal, false) => rounds(simd, upright, turned, Moves::Diagonal, false),
        (Moves::Diagonal, true) => rounds(simd, upright, turned, Moves::Diagonal, true),
        (Moves::Squeeze, false) => rounds(simd, upright, turned, Moves::Squeeze, false),
        (Moves::Squeeze, true) => rounds(simd, upright, turned, Moves::Squeeze, true),
    }
}

/// Closes each corner that a cell which cannot be entered touches. Returns whether there is any.
#[inline(always)]
fn find_corners<S: Simd>(simd: S, prices: &Frame, corners: &mut Frame) -> bool {
    let infinite = f64x4::splat(simd, f64::INFINITY);
    let mut any = mask64x4::splat(simd, false);
    for row in 1..SIDE {
        for part in 0..PARTS {
            let at = |down: usize, right: usize| {
                f64x4::from_slice(simd, &prices.line(row + down)[1 + LANES * part + right..][..LANES])
            };
            let is_closed = at(0, 0).max(at(0, 1)).max(at(1, 0).max(at(1, 1))).simd_eq(infinite);
            corners.store(row, part, is_closed.select(infinite, f64x4::splat(simd, 0.0)));
            any |= is_closed;
        }
    }
    any.any_true()
}

#[inline(always)]
fn rounds<'a, S: Simd>(
    simd: S,
    mut sheet: &'a mut Sheet,
    mut other: &'a mut Sheet,
    moves: Moves,
    pays_to_leave: bool,
) {
    // A pass leaves nothing for itself to do, so all is settled once the other three have followed it in vain.
    // Without diagonals, it leaves nothing for the pass the other way either. Both sheets are then the same.
    let enough = if moves == Moves::Straight { 2 } else { 3 };
    let mut in_vain = -1;
    loop {
        in_vain = if pass(simd, sheet, true, moves, pays_to_leave) { 0 } else { in_vain + 1 };
        if in_vain >= 3 {
            return;
        }
        in_vain = if pass(simd, sheet, false, moves, pays_to_leave) { 0 } else { in_vain + 1 };
        if in_vain >= enough {
            return;
        }
        sheet.costs.turn(simd, &mut other.costs);
        std::mem::swap(&mut sheet, &mut other);
    }
}

/// Lowers each row by the moves from the one before it. Returns whether any cost fell.
#[inline(always)]
fn pass<S: Simd>(simd: S, sheet: &mut Sheet, is_down: bool, moves: Moves, pays_to_leave: bool) -> bool {
    let nth = |n: usize| if is_down { 1 + n } else { SIDE - n };
    let infinite = f64x4::splat(simd, f64::INFINITY);
    let mut fell = mask64x4::splat(simd, false);
    let mut before = sheet.costs.vectors(simd, nth(0));
    for n in 1..SIDE {
        let row = nth(n);
        let mut straight = before;
        let mut slanted = before;
        if pays_to_leave {
            let leaving = sheet.leaving.vectors(simd, nth(n - 1));
            for part in 0..PARTS {
                straight[part] += leaving[part];
                slanted[part] += leaving[part] * SQRT_2;
            }
        }
        let corners = sheet.corners.vectors(simd, row.min(nth(n - 1)));
        let past_corner =
            |cost: f64x4<S>, part: usize| if moves == Moves::Diagonal { cost + corners[part] } else { cost };
        let entering = sheet.entering.vectors(simd, row);
        let old = sheet.costs.vectors(simd, row);
        let mut row_fell = mask64x4::splat(simd, false);
        for part in 0..PARTS {
            let mut best = straight[part] + entering[part];
            if moves != Moves::Straight {
                let on_the_left = if part == 0 { infinite } else { past_corner(slanted[part - 1], part - 1) };
                let on_the_right = if part + 1 == PARTS { infinite } else { slanted[part + 1] };
                let from_left = on_the_left.slide::<3>(past_corner(slanted[part], part));
                let from_right = past_corner(slanted[part].slide::<1>(on_the_right), part);
                best = best.min(from_left.min(from_right) + entering[part] * SQRT_2);
            }
            row_fell |= best.simd_lt(old[part]);
            before[part] = best.min(old[part]);
            sheet.costs.store(row, part, before[part]);
        }
        fell |= row_fell;
    }
    fell.any_true()
}

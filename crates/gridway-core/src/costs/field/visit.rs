//! One visit to a broad plot: take in what its ring offers, settle it, and wake the plots that it can now improve.

use fearless_simd::Simd;

use super::Ground;
use super::frame::{Frame, Line};
use super::pages::{Page, SIDE};
use super::schedule::Call;
use super::sweep::{Sheet, settle};
use crate::costs::rules::Rules;
use crate::walls::Moves;
use crate::{Cell, Rect};

/// A side of a plot, by the rows or the columns of its frame that meet there.
#[derive(Clone, Copy)]
struct Side {
    is_row: bool,
    inner: usize,
    outer: usize,
}

const SIDES: [Side; 4] = [
    Side { is_row: true, inner: 1, outer: 0 },
    Side { is_row: true, inner: SIDE, outer: SIDE + 1 },
    Side { is_row: false, inner: 1, outer: 0 },
    Side { is_row: false, inner: SIDE, outer: SIDE + 1 },
];

impl Side {
    #[inline(always)]
    fn read(self, frame: &Frame, at: usize) -> Line {
        if self.is_row { *frame.line(at) } else { frame.column(at) }
    }

    /// The row and the column of a cell of the line `at`.
    #[inline(always)]
    fn locate(self, at: usize, along: usize) -> (usize, usize) {
        if self.is_row { (at, along) } else { (along, at) }
    }
}

/// One thread's scratch space.
pub(super) struct Visitor {
    prices: Frame,
    sheets: [Sheet; 2],
}

impl Visitor {
    pub fn new() -> Box<Self> {
        Box::new(Self { prices: Frame::INFINITE, sheets: [Sheet::BLANK; 2] })
    }

    #[inline(always)]
    pub fn visit<S: Simd>(
        &mut self,
        simd: S,
        ground: Ground<'_>,
        page: Page,
        plot: Rect,
        calls: &mut Vec<Call>,
    ) {
        self.prices.load_prices(ground.grid, plot);
        self.sheets[0].costs.load_costs(ground.pages, ground.grid, plot);
        let mut prices = [[[0.0; _]; 2]; 4];
        let mut ring = [[0.0; _]; 4];
        for (index, side) in SIDES.into_iter().enumerate() {
            let costs = &mut self.sheets[0].costs;
            prices[index] = [side.read(&self.prices, side.inner), side.read(&self.prices, side.outer)];
            ring[index] = side.read(costs, side.outer);
            let offers = offers(&ring[index], &prices[index][1], &prices[index][0], ground.rules);
            for (along, &offer) in offers.iter().enumerate().take(SIDE + 1).skip(1) {
                let (row, col) = side.locate(side.inner, along);
                let cost = &mut costs.line_mut(row)[col];
                *cost = if offer < *cost { offer } else { *cost };
            }
        }
        settle(simd, &mut self.sheets, &self.prices, ground.rules);
        let costs = &self.sheets[0].costs;
        costs.save_costs(ground.pages.costs_of(page).unwrap_or_default(), ground.pages.stride());

        for (index, side) in SIDES.into_iter().enumerate() {
            let mut edge = side.read(costs, side.inner);
            edge[0] = f64::INFINITY;
            edge[SIDE + 1] = f64::INFINITY;
            let offers = offers(&edge, &prices[index][0], &prices[index][1], ground.rules);
            let cell = |along| {
                let (row, col) = side.locate(side.outer, along);
                Cell { row: plot.top + row - 1, col: plot.left + col - 1 }
            };
            let mut better = (0..SIDE + 2)
                .fold(0u32, |bits, along| bits | u32::from(offers[along] < ring[index][along]) << along);
            // The cells at the two ends lie in other plots than those between.
            for stretch in [1, 1 << (SIDE + 1), u32::MAX] {
                let mut cells = better & stretch;
                better &= !stretch;
                if cells != 0 {
                    let mut call =
                        Call { cell: cell(cells.trailing_zeros() as usize), promise: f64::INFINITY };
                    while cells != 0 {
                        let along = cells.trailing_zeros() as usize;
                        call.promise = call.promise.min(ground.horizon.promise(offers[along], cell(along)));
                        cells &= cells - 1;
                    }
                    calls.push(call);
                }
            }
        }
    }
}

/// The least cost at which each cell of a line can be entered from the line beside it.
#[inline(always)]
fn offers(costs: &Line, from: &Line, to: &Line, rules: Rules) -> Line {
    let mut offers: Line = std::array::from_fn(|at| rules.toll.after(costs[at], from[at], to[at], false));
    if rules.moves != Moves::Straight {
        // A move goes from `source` to `target`, past the cells that have those numbers the other way round.
        let mut slant = |source: usize, target: usize| {
            let offer = rules.toll.after(costs[source], from[source], to[target], true);
            let is_clear = (rules.moves == Moves::Squeeze) | (from[target] + to[source] < f64::INFINITY);
            offers[target] = if is_clear & (offer < offers[target]) { offer } else { offers[target] };
        };
        (0..=SIDE).for_each(|at| slant(at, at + 1));
        (0..=SIDE).for_each(|at| slant(at + 1, at));
    }
    offers
}

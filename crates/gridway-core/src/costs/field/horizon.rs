//! How far a field must spread.

use std::f64::consts::SQRT_2;

use super::pages::Pages;
use crate::costs::CostGrid;
use crate::costs::rules::Rules;
use crate::walls::Moves;
use crate::{Cell, Rect};

/// Sums of prices are rounded, so a promise may be this many times a cost that it should equal.
const ROUNDING: f64 = 1.0 + 1e-8;

/// A cell's **promise** is its cost plus the least that can be left to pay to a goal. With no goals it is the cost.
pub(in crate::costs) struct Horizon<'a> {
    goals: &'a [Cell],
    /// The smallest rectangle that holds the goals.
    bounds: Rect,
    /// The least that a move along the longer side of a way costs, and what one along the shorter adds to that.
    rates: [f64; 2],
    /// The least that the move onto a goal costs beyond that.
    surcharge: f64,
    max_cost: f64,
}

impl<'a> Horizon<'a> {
    /// All cells up to a cost.
    pub fn within(max_cost: f64) -> Self {
        Self { goals: &[], bounds: Rect::default(), rates: [0.0; 2], surcharge: 0.0, max_cost }
    }

    /// All cells of the cheapest paths to the nearest goal, up to a cost.
    pub fn towards(goals: &'a [Cell], max_cost: f64, grid: &CostGrid, Rules { moves, toll }: Rules) -> Self {
        let least = grid.least();
        let cheapest_goal = goals.iter().map(|&goal| grid.get(goal)).reduce(f64::min).unwrap_or(least);
        let surcharge = (cheapest_goal - least) * (1.0 - toll.share_of_left().unwrap_or(0.0));
        let span = |side: fn(&Cell) -> usize| {
            let first = goals.iter().map(side).min().unwrap_or(0);
            (first, goals.iter().map(side).max().unwrap_or(0) + 1 - first)
        };
        let (top, rows) = span(|goal| goal.row);
        let (left, cols) = span(|goal| goal.col);
        let rates = [least, if moves == Moves::Straight { least } else { least * (SQRT_2 - 1.0) }];
        Self { goals, bounds: Rect { top, left, rows, cols }, rates, surcharge, max_cost }
    }

    #[inline(always)]
    pub fn promise(&self, cost: f64, cell: Cell) -> f64 {
        if !self.has_goals() {
            return cost;
        }
        let Rect { top, left, .. } = self.bounds;
        let rows = top.saturating_sub(cell.row) + (cell.row + 1).saturating_sub(self.bounds.bottom());
        let cols = left.saturating_sub(cell.col) + (cell.col + 1).saturating_sub(self.bounds.right());
        let surcharge = if rows + cols > 0 { self.surcharge } else { 0.0 };
        cost + surcharge
            + (rows.max(cols) as i64 as f64 * self.rates[0] + rows.min(cols) as i64 as f64 * self.rates[1])
    }

    #[inline(always)]
    pub(super) fn has_goals(&self) -> bool {
        !self.goals.is_empty()
    }

    /// The greatest promise that could matter, before any goal is reached.
    pub fn first_limit(&self) -> f64 {
        self.max_cost * ROUNDING
    }

    /// The same, by the costs so far. Ties are kept, so that the costs along every cheapest path are final
    /// however the threads have shared the work.
    pub(super) fn limit(&self, pages: &Pages) -> f64 {
        self.goals.iter().map(|&goal| pages.get(goal)).fold(self.max_cost, f64::min) * ROUNDING
    }

    /// How many shifts of work make a look at the goals cheap beside them.
    pub(super) fn shifts_between_looks(&self) -> usize {
        1 + self.goals.len() / 64
    }

    pub(super) fn is_everywhere(&self) -> bool {
        self.goals.is_empty() && self.max_cost == f64::INFINITY
    }
}

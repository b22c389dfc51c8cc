//! What a search of a cost grid is asked, and what it pays for a move.

use std::f64::consts::SQRT_2;

use super::CostGrid;
use crate::walls::{Moves, Places};
use crate::{Error, Message, Result};

/// A question about a cost grid.
#[derive(Clone, Copy, Debug)]
pub struct CostQuery<'a> {
    /// Where paths may start.
    pub starts: &'a Places,
    /// How paths may move.
    pub moves: Moves,
    /// Whether a move pays the mean of its two cells' prices, and not that of the cell entered.
    pub mean: bool,
    /// Cells that cost more than this are unreached.
    pub max_cost: f64,
}

impl CostQuery<'_> {
    pub(super) fn check(&self, grid: &CostGrid) -> Result<()> {
        if self.max_cost.is_nan() || self.max_cost < 0.0 {
            let message = Message::default().setting("max_cost", self.max_cost);
            return Err(Error::argument(message.text(" is no limit; give 0 or more")));
        }
        grid.walls().check_places(self.starts)
    }

    /// The rules for paths that lead away from the starts.
    pub(super) fn outward(&self) -> Rules {
        Rules { moves: self.moves, toll: if self.mean { Toll::Mean } else { Toll::Entered } }
    }

    /// The rules that price a path from a start as it is walked the other way.
    pub(super) fn inward(&self) -> Rules {
        Rules { moves: self.moves, toll: if self.mean { Toll::Mean } else { Toll::Left } }
    }
}

/// Whose price a move pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Toll {
    Entered,
    Left,
    Mean,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub moves: Moves,
    pub toll: Toll,
}

impl Toll {
    /// The share of its price that a move pays for the cell that it leaves, if any.
    #[inline(always)]
    pub fn share_of_left(self) -> Option<f64> {
        match self {
            Self::Entered => None,
            Self::Left => Some(1.0),
            Self::Mean => Some(0.5),
        }
    }

    /// The cost after a move between cells of these prices.
    ///
    /// Every kernel rounds just as this does. The result never falls when `cost` rises, so each cell has one least
    /// cost, to the last bit, in whatever order the cells are worked on.
    #[inline(always)]
    pub fn after(self, cost: f64, from: f64, to: f64, is_diagonal: bool) -> f64 {
        let length = if is_diagonal { SQRT_2 } else { 1.0 };
        match self.share_of_left() {
            None => cost + to * length,
            // Unlike a product with 0, the difference is infinite where the price is.
            Some(share) => cost + from * share * length + (to - (to * share).min(f64::MAX)) * length,
        }
    }
}

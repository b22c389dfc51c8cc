//! What a turn costs. Of two repairs, the better has fewer turns; then fewer new outlets; then fewer crossing
//! diagonals; and then less climb.

use std::ops::{Add, Sub};

use bytemuck::Zeroable;

use crate::arrows::{ARROWS, Arrow, ArrowGrid, STEPS, VOID};
use crate::{Cell, Shape};

/// The height of a cell, or NaN.
pub type HeightOf<'a> = &'a dyn Fn(Cell) -> f64;

/// Prices are added, taken from each other and compared.
pub(super) trait Price:
    Copy + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Zeroable
{
    /// No turn costs less.
    const LEAST: Self;

    /// The price of turning a cell's arrow this way.
    fn of(grid: &ArrowGrid, heights: Option<HeightOf<'_>>, cell: Cell, way: Arrow) -> Self;
}

// The first three measures share a number. So far apart, one could outweigh the one before only if a single choice
// changed it by millions.
const TURN: i64 = 1 << 42;
const NEW_OUTLET: i64 = 1 << 21;
const CROSSING: i64 = 1;

impl Price for i64 {
    const LEAST: Self = TURN;

    #[inline]
    fn of(grid: &ArrowGrid, _: Option<HeightOf<'_>>, cell: Cell, way: Arrow) -> Self {
        let is_outlet =
            grid.shape().step(cell, STEPS[way as usize]).is_none_or(|to| grid.get(to) as u8 == VOID);
        let crosses = crossed(grid.shape(), cell, way).any(|(other, arrow)| grid.get(other) == arrow);
        TURN + i64::from(is_outlet) * NEW_OUTLET + i64::from(crosses) * CROSSING
    }
}

/// The cells beside a diagonal, each with the arrow by which it would cross that. A straight arrow has none.
#[inline]
pub(super) fn crossed(shape: Shape, cell: Cell, way: Arrow) -> impl Iterator<Item = (Cell, Arrow)> {
    // Beside a diagonal lie the straight arrows before and after it. Their cells cross it at a right angle.
    let sides = [(7, 2), (1, 6)].into_iter().filter(move |_| way as u8 % 2 == 1);
    sides.filter_map(move |(to_side, to_across)| {
        let beside = shape.step(cell, STEPS[(way as usize + to_side) % 8])?;
        Some((beside, ARROWS[(way as usize + to_across) % 8]))
    })
}

/// The same on an elevation model. Of turns that climb alike, the one that leads lowest is the best.
#[derive(Clone, Copy, PartialEq, PartialOrd, Zeroable)]
pub(super) struct Climbing {
    rank: i64,
    climb: f64,
    rise: f64,
}

impl Price for Climbing {
    const LEAST: Self = Self { rank: TURN, climb: 0.0, rise: f64::NEG_INFINITY };

    fn of(grid: &ArrowGrid, heights: Option<HeightOf<'_>>, cell: Cell, way: Arrow) -> Self {
        let to = grid.shape().step(cell, STEPS[way as usize]);
        let rise =
            to.zip(heights).map(|(to, height)| height(to) - height(cell)).filter(|rise| rise.is_finite());
        let rise = rise.unwrap_or(0.0);
        Self { rank: i64::of(grid, None, cell, way), climb: rise.max(0.0), rise }
    }
}

impl Add for Climbing {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { rank: self.rank + other.rank, climb: self.climb + other.climb, rise: self.rise + other.rise }
    }
}

impl Sub for Climbing {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { rank: self.rank - other.rank, climb: self.climb - other.climb, rise: self.rise - other.rise }
    }
}

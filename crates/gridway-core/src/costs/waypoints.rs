//! Pulls a route straight: a few of its cells, with a free line from each to the next.

use std::f64::consts::SQRT_2;

use super::CostGrid;
use crate::ticker::Ticker;
use crate::walls::{Moves, cross};
use crate::{Cell, Result, memory};

/// A line that lies on the route may come to this many times its cost, by rounding alone.
const ROUNDING: f64 = 1.0 + 1e-12;

/// A cell at which the route turns, starts or ends.
#[derive(Clone, Copy)]
struct Bend {
    cell: Cell,
    /// What the route costs from the bend before, as each cell's price times the length within it.
    cost: f64,
}

impl CostGrid {
    /// From each waypoint, the next is a far bend of the route that a good line leads to. It is found by doubling the
    /// bends that are skipped and then halving them, so a long open stretch takes few lines to find.
    pub(super) fn waypoints(
        &self,
        cells: &[Cell],
        moves: Moves,
        is_allowed: &dyn Fn(Cell, Cell) -> bool,
    ) -> Result<Vec<Cell>> {
        let bends = self.bends(cells)?;
        let is_good = |from: usize, to: usize| {
            let (a, b) = (bends[from].cell, bends[to].cell);
            self.walls().sees(a, b, moves == Moves::Squeeze)
                && (self.even_price().is_some()
                    || self.line_cost(a, b)
                        <= ROUNDING * bends[from + 1..=to].iter().map(|bend| bend.cost).sum::<f64>())
                && is_allowed(a, b)
        };
        let mut waypoints = memory::with_capacity(bends.len())?;
        let mut ticker = Ticker::new();
        let mut from = 0;
        waypoints.push(bends[0].cell);
        while from + 1 < bends.len() {
            let mut good = from + 1;
            let mut bad = bends.len();
            while good + 1 < bad {
                let tried =
                    if bad == bends.len() { (2 * good - from).min(bad - 1) } else { good.midpoint(bad) };
                *(if is_good(from, tried) { &mut good } else { &mut bad }) = tried;
            }
            waypoints.push(bends[good].cell);
            from = good;
            ticker.tick()?;
        }
        Ok(waypoints)
    }

    fn bends(&self, cells: &[Cell]) -> Result<Vec<Bend>> {
        let mut bends = vec![Bend { cell: cells[0], cost: 0.0 }];
        let is_even = self.even_price().is_some();
        let mut cost = 0.0;
        for (index, pair) in cells.windows(2).enumerate() {
            let (from, cell) = (pair[0], pair[1]);
            if !is_even {
                let length = if from.row != cell.row && from.col != cell.col { SQRT_2 } else { 1.0 };
                cost += 0.5 * (self.get(from) + self.get(cell)) * length;
            }
            let is_ahead =
                |next: &Cell| (next.row + from.row == 2 * cell.row) & (next.col + from.col == 2 * cell.col);
            if !cells.get(index + 2).is_some_and(is_ahead) {
                memory::reserve(&mut bends, 1)?;
                bends.push(Bend { cell, cost: std::mem::take(&mut cost) });
            }
        }
        Ok(bends)
    }

    /// Each cell's price times the length of the line within it.
    fn line_cost(&self, a: Cell, b: Cell) -> f64 {
        let rows = a.row.abs_diff(b.row) as f64;
        let cols = a.col.abs_diff(b.col) as f64;
        cross(a, b).map(|(cell, share)| self.get(cell) * share).sum::<f64>()
            * (rows * rows + cols * cols).sqrt()
    }
}

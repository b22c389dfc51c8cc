//! Dijkstra's algorithm on a plain grid of prices.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridway_core::arrows::STEPS;
use gridway_core::walls::Moves;
use gridway_core::{Cell, Grid, Shape};

pub struct Land {
    pub prices: Grid<f64>,
    pub moves: Moves,
    pub mean: bool,
}

impl Land {
    pub fn shape(&self) -> Shape {
        self.prices.shape().into()
    }

    /// What one move costs, if it is allowed.
    pub fn price(&self, from: Cell, to: Cell) -> Option<f64> {
        let is_open = |row, col| self.prices[(row, col)].is_finite();
        let is_clear = is_open(from.row, to.col) && is_open(to.row, from.col);
        let length = match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
            (0, 1) | (1, 0) => 1.0,
            (1, 1) if self.moves == Moves::Squeeze || (self.moves == Moves::Diagonal && is_clear) => {
                2f64.sqrt()
            }
            _ => return None,
        };
        let price = if self.mean { (self.prices[from] + self.prices[to]) / 2.0 } else { self.prices[to] };
        (is_open(from.row, from.col) && is_open(to.row, to.col)).then_some(price * length)
    }

    /// The least cost of walking from a start to each cell or, `inward`, from each cell to a start.
    pub fn costs(&self, starts: impl Iterator<Item = Cell>, inward: bool) -> Grid<f64> {
        let shape = self.shape();
        let mut costs = Grid::from_fn(shape.rows, shape.cols, |_| f64::INFINITY).unwrap();
        let starts = starts.filter(|&start| self.prices[start].is_finite());
        let mut heap: BinaryHeap<_> = starts.map(|start| Reverse((0, start))).collect();
        while let Some(Reverse((bits, cell))) = heap.pop() {
            if costs[cell].is_finite() {
                continue;
            }
            costs[cell] = f64::from_bits(bits);
            for next in STEPS
                .into_iter()
                .filter_map(|step| shape.step(cell, step))
                .filter(|&it| costs[it].is_infinite())
            {
                let price = if inward { self.price(next, cell) } else { self.price(cell, next) };
                heap.extend(price.map(|price| Reverse(((costs[cell] + price).to_bits(), next))));
            }
        }
        costs
    }
}

//! Dijkstra's algorithm on pairs of walls and length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridway_core::arrows::STEPS;
use gridway_core::walls::{Moves, Query, Terrain, cells_of};
use gridway_core::{Cell, Grid, Shape};

/// A straight move's length. Sums compare rightly for far more moves than any test makes.
pub const UNIT: u64 = 1 << 40;

/// The walls and the length that one move adds, if it is allowed.
pub fn price(grid: &Grid<Terrain>, moves: Moves, from: Cell, to: Cell) -> Option<(u64, u64)> {
    let is_clear = grid[(from.row, to.col)] == Terrain::Open && grid[(to.row, from.col)] == Terrain::Open;
    let length = match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
        (0, 1) | (1, 0) => UNIT,
        (1, 1) if moves == Moves::Squeeze || (moves == Moves::Diagonal && is_clear) => {
            (UNIT as f64 * 2f64.sqrt()) as u64
        }
        _ => return None,
    };
    (grid[to] != Terrain::Solid).then_some((u64::from(grid[to] == Terrain::Wall), length))
}

/// The walls and the length of each cell's route.
pub fn best(grid: &Grid<Terrain>, query: &Query) -> Grid<Option<(u64, u64)>> {
    let shape = Shape::from(grid.shape());
    let mut best = Grid::from_fn(shape.rows, shape.cols, |_| None).unwrap();
    let starts = cells_of(&query.starts, shape).filter(|&cell| grid[cell] != Terrain::Solid);
    let mut heap: BinaryHeap<_> = starts.map(|cell| Reverse((0, 0, cell))).collect();
    while let Some(Reverse((walls, length, cell))) = heap.pop() {
        if best[cell].is_some() || query.max_walls.is_some_and(|limit| walls > limit) {
            continue;
        }
        best[cell] = Some((walls, length));
        for next in
            STEPS.into_iter().filter_map(|step| shape.step(cell, step)).filter(|&next| best[next].is_none())
        {
            heap.extend(
                price(grid, query.moves, cell, next)
                    .map(|more| Reverse((walls + more.0, length + more.1, next))),
            );
        }
    }
    best
}

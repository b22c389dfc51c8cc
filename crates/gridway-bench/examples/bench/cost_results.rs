//! The results of cost grids, from the top left corner.

use std::f64::consts::SQRT_2;

use gridway_core::arrows::STEPS;
use gridway_core::costs::{CostDecoder, CostGrid, CostQuery};
use gridway_core::numbers::{MemoryRaster, Number};
use gridway_core::walls::Moves;
use gridway_core::{Cell, Grid, Machine, Result, Shape, memory};

use crate::Options;
use crate::results::{check_each, measure};
use crate::table::check;

pub const OF_COSTS: [&str; 5] = ["reading", "four-ways", "eight-ways", "cost-route", "cost-arrows"];

pub fn read(prices: &Grid<f32>, machine: Machine) -> Result<CostGrid> {
    let (rows, cols) = prices.shape();
    CostDecoder::plain(MemoryRaster::new(rows, cols, f32::wrap(prices.as_slice()))?, machine).into_grid()
}

pub fn of_costs(prices: &Grid<f32>, result: &str, options: &Options, machine: Machine) -> Result<f64> {
    let shape = Shape::from(prices.shape());
    if result == "reading" {
        let (time, grid) = measure(options, |_| 0, || read(prices, machine))?;
        return check_each(result, shape, |cell| grid.get(cell) == f64::from(prices[cell])).map(|()| time);
    }
    let grid = read(prices, machine)?;
    let moves = if result == "eight-ways" { Moves::Squeeze } else { Moves::Straight };
    let query = CostQuery { starts: &Cell::default().into(), moves, mean: false, max_cost: f64::INFINITY };
    let costs = || {
        let mut costs = memory::zeroed(shape.cells())?;
        grid.costs_into(query, &mut costs, machine).map(|()| costs)
    };
    match result {
        "cost-route" => {
            let goal = shape.cell(shape.cells() - 1).into();
            let (time, route) = measure(options, |_| 0, || grid.route(query, &goal, machine))?;
            check(result, route.map_or(f64::INFINITY, |route| route.cost), costs()?[shape.cells() - 1])
                .map(|()| time)
        }
        "cost-arrows" => {
            let (time, arrows) = measure(options, |_| shape.cells(), || grid.arrows(query, machine))?;
            let reached = costs()?.iter().filter(|cost| cost.is_finite()).count();
            check(result, arrows.summary(machine)?.stopping, reached as u64).map(|()| time)
        }
        _ => {
            let (time, costs) = measure(options, |costs| size_of_val(&costs[..]), costs)?;
            check_each(result, shape, |cell| costs[shape.index(cell)] == cheapest(&grid, &costs, cell, moves))
                .map(|()| time)
        }
    }
}

/// What a cell must cost, by its neighbours' costs.
fn cheapest(grid: &CostGrid, costs: &[f64], cell: Cell, moves: Moves) -> f64 {
    let offer = |way: usize| {
        Some(
            costs[grid.shape().index(grid.shape().step(cell, STEPS[way])?)]
                + grid.get(cell) * [1.0, SQRT_2][way % 2],
        )
    };
    let own = if cell == Cell::default() { 0.0 } else { f64::INFINITY };
    (0..8).step_by(if moves == Moves::Straight { 2 } else { 1 }).filter_map(offer).fold(own, f64::min)
}

//! Trips that must cost little however large the map is: on ground with no walls but those of one locked room.

use gridway_bench::{cost_grid, wall_grid};
use gridway_core::costs::{CostGrid, CostQuery};
use gridway_core::walls::{Moves, Query, Terrain};
use gridway_core::{Cell, Error, Machine, Result, memory};

use crate::Options;
use crate::cost_results::read;
use crate::table::{Table, best_of, check};

/// The side of the locked room, with its walls.
const ROOM: usize = 20;

pub fn run(options: &Options, machine: Machine) -> Result<()> {
    let shape = options.shape()?;
    if shape.rows.min(shape.cols) < 5 * ROOM {
        return Err(Error::argument(format!("`open-ground` needs sides of {} or more", 5 * ROOM)));
    }
    let middle = Cell { row: shape.rows / 2, col: shape.cols / 2 };
    let mut walls = wall_grid("walls0", shape, options.seed)?;
    let mut uneven = read(&cost_grid("dice", shape, options.seed)?, machine)?;
    for along in 0..ROOM {
        for (down, right) in [(0, along), (ROOM - 1, along), (along, 0), (along, ROOM - 1)] {
            let cell = Cell { row: middle.row + down, col: middle.col + right };
            walls.set(cell, Terrain::Wall)?;
            uneven.set(cell, f64::INFINITY)?;
        }
    }
    let even = CostGrid::even(walls.clone(), 1.0);

    let inside = Cell { row: middle.row + ROOM / 2, col: middle.col + ROOM / 2 };
    let outside = Cell { row: shape.rows / 4, col: shape.cols / 4 };
    let trips = [
        ("ten moves", outside, Cell { row: outside.row + 4, col: outside.col + 10 }),
        ("straight across", Cell { col: 0, ..outside }, Cell { col: shape.cols - 1, ..outside }),
        ("into the locked room", outside, inside),
        ("out of it", inside, outside),
    ];
    let mut table = Table::new("On open ground, µs", &["`Walls`", "`CostMap`", "`CostMap` of `dice`"]);
    for (name, start, goal) in trips {
        let moves = Moves::Diagonal;
        let priced = CostQuery { starts: &start.into(), moves, mean: false, max_cost: f64::INFINITY };
        let on_walls = || {
            let query = Query { starts: start.into(), goals: goal.into(), moves, max_walls: Some(0) };
            Ok(walls.route(&query, machine)?.map(|route| route.length))
        };
        let on_costs =
            |land: &CostGrid| Ok(land.route(priced, &goal.into(), machine)?.map(|route| route.cost));
        let time = |land: &CostGrid, cost: &dyn Fn() -> Result<Option<f64>>| {
            let (time, cost) = best_of(options.runs, cost)?;
            let mut field = memory::zeroed(shape.cells())?;
            land.costs_into(priced, &mut field, machine)?;
            check(name, cost.unwrap_or(f64::INFINITY) as f32, field[shape.index(goal)] as f32)?;
            Ok::<_, Error>(Some(time / 1e3))
        };
        let times = vec![
            time(&even, &on_walls)?,
            time(&even, &|| on_costs(&even))?,
            time(&uneven, &|| on_costs(&uneven))?,
        ];
        table.row(name, times);
    }
    Ok(())
}

//! The short searches that games make, beside the same search written with the `pathfinding` crate.

use gridway_bench::{Dice, WALL_GRIDS, wall_grid};
use gridway_core::arrows::STEPS;
use gridway_core::walls::{Query, WallGrid};
use gridway_core::window::load;
use gridway_core::{Cell, Machine, Result, Shape};
use pathfinding::prelude::dijkstra;

use crate::table::{Table, best_of, check};
use crate::{Options, files};

const COLUMNS: [&str; 6] = ["fewest", "pathfinding", "times faster", "route", "pathfinding", "times faster"];
/// On the other grids, the peer may flood millions of cells for one short trip.
const FOR_TRIPS: [&str; 4] = ["walls50", "walls70", "solid", "caves"];

pub fn run(options: &Options, machine: Machine) -> Result<()> {
    let small = Shape { rows: 64, cols: 64 };
    let mut table = Table::new("64 x 64, corner to corner, µs", &COLUMNS);
    for name in options.grid_names(&WALL_GRIDS) {
        let grids: Vec<_> =
            (0..20).map(|seed| wall_grid(name, small, options.seed + seed)).collect::<Result<_>>()?;
        let trips = [(Cell::default(), small.cell(small.cells() - 1))];
        table.row(name, race(name, &grids, &trips, options.runs, machine)?);
    }
    table.end_with_mean();

    let (shape, mut dice) = (options.shape()?, Dice::new(options.seed));
    let trip = |_| {
        let (start, down) = (shape.cell(dice.below(shape.cells())), dice.below(11) as isize);
        let mut sign = || [1, -1][dice.below(2)];
        Some((start, shape.step(start, (down * sign(), (10 - down) * sign()))?))
    };
    let trips: Vec<_> = (0..100).filter_map(trip).collect();
    let mut table = Table::new("A goal ten moves away, µs", &COLUMNS);
    for name in options.grid_names(&FOR_TRIPS) {
        table.row(name, race(name, &[files::walls(options, name, machine)?], &trips, options.runs, machine)?);
    }
    table.end_with_mean();
    Ok(())
}

fn race(
    name: &str,
    grids: &[WallGrid],
    trips: &[(Cell, Cell)],
    runs: usize,
    machine: Machine,
) -> Result<Vec<Option<f64>>> {
    let mut times = [0.0; 3];
    for grid in grids {
        let query = |&(start, goal): &(Cell, Cell)| Query {
            starts: start.into(),
            goals: goal.into(),
            ..Query::corners(grid.shape())
        };
        let route =
            |trip| Ok(grid.route(&query(trip), machine)?.map(|route| (route.walls, route.cells.len())));
        let fewest = best_of(runs, || {
            trips.iter().map(|trip| grid.fewest(&query(trip), machine)).collect::<Result<Vec<_>>>()
        })?;
        let routes = best_of(runs, || trips.iter().map(route).collect::<Result<Vec<_>>>())?;

        let bytes = load(grid, machine)?;
        let plain =
            |&(start, goal): &(Cell, Cell)| with_pathfinding(bytes.as_slice(), grid.shape(), start, goal);
        let theirs = best_of(1 + runs / 4, || Ok(trips.iter().map(plain).collect::<Vec<_>>()))?;
        check(name, &routes.1, &theirs.1)?;
        check(name, fewest.1, theirs.1.iter().map(|route| route.map(|route| route.0)).collect())?;
        times = [times[0] + fewest.0, times[1] + routes.0, times[2] + theirs.0];
    }
    let [fewest, route, theirs] = times.map(|time| time / 1e3 / (grids.len() * trips.len()) as f64);
    Ok([fewest, theirs, theirs / fewest, route, theirs, theirs / route].map(Some).into())
}

/// The walls and the cells of the route. A wall outweighs any length, which also keeps a search for the
/// walls alone from wandering through open space.
fn with_pathfinding(walls: &[u8], shape: Shape, start: Cell, goal: Cell) -> Option<(u64, usize)> {
    let pack = |cell: Cell| (cell.row as u32, cell.col as u32);
    let successors = |&(row, col): &(u32, u32)| {
        let here = Cell { row: row as usize, col: col as usize };
        let around = [0, 2, 4, 6].into_iter().filter_map(move |way| shape.step(here, STEPS[way]));
        around.map(|next| (pack(next), u64::from(walls[shape.index(next)]) << 32 | 1))
    };
    dijkstra(&pack(start), successors, |&cell| cell == pack(goal))
        .map(|(cells, cost)| (cost >> 32, cells.len()))
}

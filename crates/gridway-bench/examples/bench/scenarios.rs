//! Routes on the MovingAI benchmark maps, beside A* from the `pathfinding` crate. Every published length is checked.

use std::path::{Path, PathBuf};

use gridway_core::arrows::STEPS;
use gridway_core::costs::{CostGrid, CostQuery};
use gridway_core::walls::{Moves, Query, WallGrid};
use gridway_core::window::load;
use gridway_core::{Cell, Error, Machine, Result, Shape};
use gridway_io::{Input, read_walls};
use pathfinding::prelude::astar;

use crate::Options;
use crate::table::{Table, best_of, check};

const COLUMNS: [&str; 5] = ["A*", "`Walls`", "times faster", "`CostMap`", "times faster"];
/// The trips of each map and length that are timed, evenly spread among all.
const TIMED: usize = 100;

#[derive(Clone, Copy)]
struct Trip {
    start: Cell,
    goal: Cell,
    length: f64,
}

struct Scenario {
    name: String,
    walls: WallGrid,
    trips: Vec<Trip>,
}

pub fn run(options: &Options, machine: Machine) -> Result<()> {
    let machine = Machine { threads: 1, ..machine };
    let folder = options.maps.as_deref().ok_or_else(|| Error::argument("`scenarios` needs --maps FOLDER"))?;
    let entries = std::fs::read_dir(folder)
        .map_err(|error| Error::io(error.to_string(), error).in_file(folder.display()))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "scen"));
    paths.sort();
    let scenarios = paths.iter().map(|path| read(path, machine)).collect::<Result<Vec<_>>>()?;

    for Scenario { name, walls, trips } in &scenarios {
        let land = CostGrid::even(walls.clone(), 1.0);
        let costs = trips.iter().map(|trip| on_costs(&land, trip, machine)).collect::<Result<_>>()?;
        check_lengths(name, trips, costs)?;
    }
    println!("All {} published lengths hold.", scenarios.iter().map(|it| it.trips.len()).sum::<usize>());

    type Fits = fn(f64, f64) -> bool;
    let classes: [(&str, Fits); 3] = [
        ("Up to 20 long, µs", |length, _| length <= 20.0),
        ("50 to 150 long, µs", |length, _| (50.0..=150.0).contains(&length)),
        ("Over half the longest, µs", |length, longest| length > longest / 2.0),
    ];
    for (title, fits) in classes {
        let mut table = Table::new(title, &COLUMNS);
        for scenario in &scenarios {
            let longest = scenario.trips.iter().map(|trip| trip.length).fold(0.0, f64::max);
            let trips: Vec<Trip> =
                scenario.trips.iter().copied().filter(|trip| fits(trip.length, longest)).collect();
            let trips: Vec<Trip> =
                trips.iter().copied().step_by(trips.len().div_ceil(TIMED).max(1)).collect();
            table.row(&scenario.name, race(scenario, &trips, options.runs, machine)?);
        }
        table.end_with_mean();
    }
    Ok(())
}

fn read(path: &Path, machine: Machine) -> Result<Scenario> {
    let map = path.with_extension("");
    let name = map.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let walls = read_walls(&Input::Path(map), &Default::default(), Default::default(), machine)?.grid;
    let text = std::fs::read_to_string(path)
        .map_err(|error| Error::io(error.to_string(), error).in_file(path.display()))?;
    let trip = |line: &str| {
        let numbers: Vec<f64> = line.split_whitespace().skip(4).flat_map(str::parse).collect();
        let &[start_col, start_row, goal_col, goal_row, length] = &*numbers else { return None };
        let cell = |row: f64, col: f64| Cell { row: row as usize, col: col as usize };
        Some(Trip { start: cell(start_row, start_col), goal: cell(goal_row, goal_col), length })
    };
    Ok(Scenario { name, walls, trips: text.lines().filter_map(trip).collect() })
}

fn race(scenario: &Scenario, trips: &[Trip], runs: usize, machine: Machine) -> Result<Vec<Option<f64>>> {
    let Scenario { name, walls, .. } = scenario;
    let time = |runs, length: &dyn Fn(&Trip) -> Result<Option<f64>>| {
        let (time, lengths) = best_of(runs, || trips.iter().map(length).collect::<Result<Vec<_>>>())?;
        check_lengths(name, trips, lengths)?;
        Ok::<_, Error>(time / 1e3 / trips.len() as f64)
    };
    let bytes = load(walls, machine)?;
    let theirs = time(runs.div_ceil(2), &|trip| Ok(with_pathfinding(bytes.as_slice(), walls.shape(), trip)))?;
    let on_walls = time(runs, &|trip| {
        let query = Query {
            starts: trip.start.into(),
            goals: trip.goal.into(),
            moves: Moves::Diagonal,
            max_walls: Some(0),
        };
        Ok(walls.route(&query, machine)?.map(|route| route.length))
    })?;
    let land = CostGrid::even(walls.clone(), 1.0);
    let on_costs = time(runs, &|trip| on_costs(&land, trip, machine))?;
    Ok([theirs, on_walls, theirs / on_walls, on_costs, theirs / on_costs].map(Some).into())
}

fn check_lengths(name: &str, trips: &[Trip], lengths: Vec<Option<f64>>) -> Result<()> {
    // The files give six digits or more.
    let is_right =
        |(trip, length): (&Trip, Option<f64>)| length.is_some_and(|it| (it - trip.length).abs() <= 1e-5 * it);
    check(name, trips.iter().zip(lengths).position(|pair| !is_right(pair)), None)
}

fn on_costs(land: &CostGrid, trip: &Trip, machine: Machine) -> Result<Option<f64>> {
    let query = CostQuery {
        starts: &trip.start.into(),
        moves: Moves::Diagonal,
        mean: false,
        max_cost: f64::INFINITY,
    };
    Ok(land.route(query, &trip.goal.into(), machine)?.map(|route| route.cost))
}

/// With whole-number lengths, the octile distance as its estimate, and no allocation for a cell's neighbours.
fn with_pathfinding(walls: &[u8], shape: Shape, trip: &Trip) -> Option<f64> {
    const LENGTHS: [u64; 2] = [1 << 30, 1_518_500_250];
    let pack = |cell: Cell| (cell.row as u32, cell.col as u32);
    let goal = pack(trip.goal);
    let is_open = move |row: usize, col: usize| walls[shape.index(Cell { row, col })] == 0;
    let successors = |&(row, col): &(u32, u32)| {
        let here = Cell { row: row as usize, col: col as usize };
        (0..8).filter_map(move |way| {
            let next = shape.step(here, STEPS[way])?;
            let is_clear = way % 2 == 0 || (is_open(here.row, next.col) && is_open(next.row, here.col));
            (is_open(next.row, next.col) && is_clear).then(|| (pack(next), LENGTHS[way % 2]))
        })
    };
    let estimate = |&(row, col): &(u32, u32)| {
        let sides = [row.abs_diff(goal.0), col.abs_diff(goal.1)].map(u64::from);
        sides[0].max(sides[1]) * LENGTHS[0] + sides[0].min(sides[1]) * (LENGTHS[1] - LENGTHS[0])
    };
    astar(&pack(trip.start), successors, estimate, |&cell| cell == goal)
        .map(|(_, length)| length as f64 / LENGTHS[0] as f64)
}

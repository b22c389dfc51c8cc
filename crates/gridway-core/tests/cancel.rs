//! Every long call reports as it goes, stops when it is told to, and leaves nothing that spoils the next.

mod common;

use std::cell::RefCell;
use std::fmt::Debug;
use std::ops::ControlFlow;
use std::rc::Rc;

use common::Dice;
use gridway_core::arrows::{Arrow, ArrowGrid};
use gridway_core::classic::{BreachAlgorithm, EscapeAlgorithm};
use gridway_core::costs::{CostGrid, CostQuery};
use gridway_core::progress::{Progress, watch};
use gridway_core::walls::{Moves, Query, Terrain, WallGrid};
use gridway_core::window::View;
use gridway_core::{Cell, ErrorKind, Grid, Machine, Result};

/// Large enough for several threads, and for several reports from each loop.
const SIDE: usize = 600;
const FIRST: Cell = Cell { row: 0, col: 0 };
const LAST: Cell = Cell { row: SIDE - 1, col: SIDE - 1 };

fn machines() -> [Machine; 2] {
    [1, 3].map(|threads| Machine { threads, ..Machine::current().unwrap() })
}

/// Runs a call whose listener gives up at its nth report, counted from 0. Returns the reports too.
fn cancelled_at<T>(nth: usize, call: impl Fn() -> Result<T>) -> (Result<T>, Vec<Progress>) {
    let reports = Rc::new(RefCell::new(Vec::<Progress>::new()));
    let heard = reports.clone();
    let listener = move |now: Progress| {
        assert!(now.done <= now.total, "{now:?}");
        heard.borrow_mut().push(now);
        if heard.borrow().len() > nth { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    // `watch` fails by itself once it is cancelled, so take the call's own outcome.
    let mut outcome = None;
    let _ = watch(listener, || {
        outcome = Some(call());
        Ok(())
    });
    (outcome.unwrap(), reports.take())
}

/// Cancels a call at its first report, at its last and at some between. It must make at least `least` after
/// the start of its last stage. With several threads the listener hears only its own, so it may hear fewer.
#[track_caller]
fn check<T: PartialEq + Debug>(name: &str, least: usize, machine: Machine, call: impl Fn() -> Result<T>) {
    let (expected, reports) = cancelled_at(usize::MAX, &call);
    let last_stage = reports.last().expect(name).stage;
    let in_last_stage = reports.iter().filter(|report| report.stage == last_stage).count();
    assert!(
        machine.threads > 1 || in_last_stage > least,
        "{name} made {in_last_stage} reports of {last_stage}"
    );

    let mut dice = Dice::new(reports.len() as u64);
    for nth in [0, dice.below(reports.len()), reports.len() - 1, dice.below(reports.len())] {
        let (outcome, heard) = cancelled_at(nth, &call);
        if heard.len() > nth {
            assert_eq!(
                outcome.err().map(|error| error.kind()),
                Some(ErrorKind::Cancelled),
                "{name} at {nth}"
            );
        } else {
            assert!(machine.threads > 1 && outcome.is_ok(), "{name} ended before report {nth}");
        }
        assert_small_searches_are_right(machine);
    }
    assert!(call().unwrap() == expected.unwrap(), "{name} differs after it was cancelled");
}

/// A short search takes over the memory that the last one on its thread has left.
fn assert_small_searches_are_right(machine: Machine) {
    let grid = walls(70, |cell| if cell.col % 10 == 5 { Terrain::Wall } else { Terrain::Open });
    let query = Query::corners(grid.shape());
    assert_eq!(grid.fewest(&query, machine).unwrap(), Some(7));
    let route = grid.route(&query, machine).unwrap().unwrap();
    assert_eq!((route.walls, route.length), (7, 138.0));
}

fn arrows(mut arrow: impl FnMut(Cell) -> Arrow) -> ArrowGrid {
    ArrowGrid::from_codes(Grid::from_fn(SIDE, SIDE, |cell| arrow(cell) as u8).unwrap()).unwrap()
}

/// One loop through every cell: down in a snake, and back up the first column.
fn one_loop() -> ArrowGrid {
    arrows(|Cell { row, col }| match (row % 2, col) {
        (_, 0) if row > 0 => Arrow::North,
        (0, _) if col == LAST.col => Arrow::South,
        (0, _) => Arrow::East,
        (_, 1) if row < LAST.row => Arrow::South,
        _ => Arrow::West,
    })
}

fn random_arrows() -> ArrowGrid {
    let mut dice = Dice::new(1);
    arrows(|_| dice.pick(&[Arrow::East, Arrow::South, Arrow::West, Arrow::North]))
}

fn walls(side: usize, mut terrain: impl FnMut(Cell) -> Terrain) -> WallGrid {
    let codes = Grid::from_fn(side, side, |cell| terrain(cell) as u8).unwrap();
    WallGrid::from_source(&View::from(&codes), machines()[0]).unwrap()
}

fn random_walls() -> WallGrid {
    let mut dice = Dice::new(2);
    walls(SIDE, |_| dice.pick(&[Terrain::Open, Terrain::Wall]))
}

#[test]
fn results_of_arrows_can_be_cancelled() {
    let grid = random_arrows();
    for machine in machines() {
        check("summary", 1, machine, || grid.summary(machine));
        check("basins", 1, machine, || grid.basins::<u32>(None, machine));
        check("accumulation", 1, machine, || grid.accumulation::<u32>(machine));
        check("loops", 1, machine, || grid.loops(machine));
    }
}

#[test]
fn work_on_one_huge_loop_can_be_cancelled() {
    let grid = one_loop();
    for machine in machines() {
        // More reports than the scans over the cells would make alone.
        check("repair", 10, machine, || grid.repair(false, None, machine));
        check("loops", 8, machine, || grid.loops(machine));
    }
    check("trace", 8, machines()[0], || grid.trace(FIRST));
    check("repair_path", 8, machines()[0], || grid.repair_path(FIRST, LAST, false));
}

#[test]
fn searches_of_walls_can_be_cancelled() {
    let grid = random_walls();
    let straight = Query::corners(grid.shape());
    let diagonal = Query { moves: Moves::Diagonal, ..straight.clone() };
    for machine in machines() {
        check("fewest", 2, machine, || grid.fewest(&straight, machine));
        check("costs", 4, machine, || grid.costs(&straight, machine));
        check("arrows", 4, machine, || grid.arrows(&straight, machine));
    }
    // The one way winds through half of all cells, and ends at a wall. So the search by length makes more reports
    // than entering the squares would alone.
    let winding = |side: usize| {
        walls(side, |cell| match cell.row % 4 {
            _ if cell.row.min(cell.col) == side - 1 => Terrain::Wall,
            1 if cell.col != side - 1 => Terrain::Solid,
            3 if cell.col != 0 => Terrain::Solid,
            _ => Terrain::Open,
        })
    };
    // Straight moves are searched by chips, which report only the cells that they enter, and so need a longer way.
    let (longer, winding) = (winding(1000), winding(SIDE));
    for machine in machines() {
        check("route", 8, machine, || longer.route(&Query::corners(longer.shape()), machine));
        check("diagonal route", 8, machine, || winding.route(&diagonal, machine));
    }
}

#[test]
fn measures_of_walls_can_be_cancelled() {
    let grid = random_walls();
    for machine in machines() {
        check("regions", 1, machine, || grid.regions_into(false, &mut vec![0; SIDE * SIDE], machine));
        check("clearance", 2, machine, || grid.clearance_into(&mut vec![0.0; SIDE * SIDE], machine));
        check("connect", 0, machine, || grid.connect(None, false, machine));
    }
}

#[test]
fn searches_of_costs_can_be_cancelled() {
    let mut dice = Dice::new(3);
    let query =
        CostQuery { starts: &FIRST.into(), moves: Moves::Diagonal, mean: false, max_cost: f64::INFINITY };
    // Open ground is for the sweeps, and corridors for the walker.
    for has_corridors in [false, true] {
        let is_closed = |cell: Cell| has_corridors && cell.row % 2 == 1 && cell.col.is_multiple_of(2);
        let prices = Grid::from_fn(SIDE, SIDE, |cell| {
            if is_closed(cell) { f64::INFINITY } else { 1.0 + dice.below(9) as f64 }
        });
        let grid = CostGrid::from_source(&View::from(&prices.unwrap()), true, machines()[0]).unwrap();
        for machine in machines() {
            check("route", 3, machine, || grid.route(query, &LAST.into(), machine));
            check("within", 3, machine, || grid.within(query, machine));
            check("arrows", 1, machine, || grid.arrows(query, machine));
        }
    }
}

#[test]
fn classic_algorithms_can_be_cancelled() {
    let machine = machines()[0];
    let one_loop = one_loop();
    let into_stops = arrows(|cell| if cell.col % 2 == 0 { Arrow::East } else { Arrow::Stop });
    for algorithm in EscapeAlgorithm::ALL {
        let grid = if algorithm == EscapeAlgorithm::Simulate { &into_stops } else { &one_loop };
        check(algorithm.name(), 4, machine, || algorithm.run(grid));
    }
    let grid = random_walls();
    for algorithm in BreachAlgorithm::ALL {
        check(algorithm.name(), 4, machine, || algorithm.run(&grid, &Query::corners(grid.shape())));
    }
}

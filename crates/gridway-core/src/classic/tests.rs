//! Every classic algorithm against the plainest statement of its problem.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::arrows::{Arrow, STEPS};
use crate::walls::{Moves, Places, Terrain, cells_of};
use crate::window::View;
use crate::{Cell, Dialect, ErrorKind, Grid, Machine, Shape};

fn arrows(text: &str) -> ArrowGrid {
    let codes: Vec<u8> =
        text.chars().filter_map(|letter| "R.D.L.U".find(letter)).map(|at| at as u8).collect();
    let rows = text.split('/').count();
    ArrowGrid::from_codes(Grid::from_vec(rows, codes.len() / rows, codes).unwrap()).unwrap()
}

fn walls(grid: &Grid<u8>) -> WallGrid {
    WallGrid::from_source(&View::from(grid), Machine::current().unwrap()).unwrap()
}

/// A path that has not ended after as many moves as there are cells never will.
fn escaping_by_definition(grid: &ArrowGrid) -> u64 {
    let escapes = |&start: &Cell| {
        let path = std::iter::successors(Some(start), |&cell| grid.next(cell));
        let last = path.take(grid.shape().cells()).last().unwrap();
        grid.next(last).is_none() && grid.get(last) != Arrow::Stop
    };
    live_cells(grid).filter(escapes).count() as u64
}

/// Lowers costs along every move until none changes.
fn fewest_by_definition(grid: &WallGrid, query: &Query) -> Option<u64> {
    let shape = grid.shape();
    let mut costs = vec![None; shape.cells()];
    for start in cells_of(&query.starts, shape).filter(|&start| grid.get(start) != Terrain::Solid) {
        costs[shape.index(start)] = Some(0);
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (index, step) in (0..shape.cells()).flat_map(|index| STEPS.map(|step| (index, step))) {
            let cell = shape.cell(index);
            let (Some(cost), Some(next)) = (costs[index], shape.step(cell, step)) else { continue };
            let beside = [(cell.row, next.col), (next.row, cell.col)];
            let allowed = match query.moves {
                _ if step.0 == 0 || step.1 == 0 => true,
                Moves::Straight => false,
                Moves::Diagonal => beside.iter().all(|&side| grid.get(side.into()) == Terrain::Open),
                Moves::Squeeze => true,
            };
            let cost = cost + u64::from(grid.get(next) == Terrain::Wall);
            let best = &mut costs[shape.index(next)];
            if allowed && grid.get(next) != Terrain::Solid && best.is_none_or(|best| cost < best) {
                *best = Some(cost);
                changed = true;
            }
        }
    }
    let fewest = cells_of(&query.goals, shape).filter_map(|goal| costs[shape.index(goal)]).min();
    fewest.filter(|&walls| query.max_walls.is_none_or(|most| walls <= most))
}

fn grids(palettes: &'static [&'static [u8]]) -> impl Strategy<Value = Grid<u8>> {
    (1..12usize, 1..12usize, prop::sample::select(palettes)).prop_flat_map(|(rows, cols, palette)| {
        prop::collection::vec(prop::sample::select(palette), rows * cols)
            .prop_map(move |codes| Grid::from_vec(rows, cols, codes).unwrap())
    })
}

fn queries(shape: Shape) -> impl Strategy<Value = Query> {
    let cells = prop::collection::vec((0..shape.rows, 0..shape.cols), 0..4).prop_map(Places::from);
    let places = prop_oneof![5 => cells, 1 => Just(Places::Edge)];
    let moves = prop::sample::select(&[Moves::Straight, Moves::Diagonal, Moves::Squeeze][..]);
    (places.clone(), places, moves, prop::option::of(0..5u64))
        .prop_map(|(starts, goals, moves, max_walls)| Query { starts, goals, moves, max_walls })
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn escape_algorithms_agree(codes in grids(&[&[0, 2, 4, 6], &[0, 0, 2, 2, 6], &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]])) {
        let grid = ArrowGrid::from_codes(codes).unwrap();
        for algorithm in EscapeAlgorithm::ALL {
            prop_assert_eq!(algorithm.run(&grid).unwrap(), escaping_by_definition(&grid), "{:?}", algorithm);
        }
    }

    #[test]
    fn breach_algorithms_agree(
        (codes, query) in grids(&[&[0, 1], &[0, 1, 1, 1], &[0, 1, 1, 2]])
            .prop_flat_map(|codes| (queries(codes.shape().into()), Just(codes)).prop_map(|(query, codes)| (codes, query)))
    ) {
        let grid = walls(&codes);
        for algorithm in BreachAlgorithm::ALL {
            let expected = fewest_by_definition(&grid, &query);
            prop_assert_eq!(algorithm.run(&grid, &query).unwrap(), expected, "{:?}", algorithm);
        }
    }
}

#[test]
fn known_answers() {
    for algorithm in EscapeAlgorithm::ALL {
        assert_eq!(algorithm.run(&arrows("RD/UL")).unwrap(), 0);
        assert_eq!(algorithm.run(&arrows("RDU/URU/DRL")).unwrap(), 7);
        assert_eq!(EscapeAlgorithm::from_name(algorithm.name()), Some(algorithm));
    }
    let wall = walls(&Grid::from_vec(1, 1, vec![1]).unwrap());
    for algorithm in BreachAlgorithm::ALL {
        assert_eq!(algorithm.run(&wall, &Query::corners(wall.shape())).unwrap(), Some(0));
        let outside = Query { goals: (0, 1).into(), ..Query::corners(wall.shape()) };
        assert_eq!(algorithm.run(&wall, &outside).unwrap_err().kind(), ErrorKind::Argument);
    }
}

#[test]
fn a_long_path_needs_no_stack() {
    let grid = arrows(&"R".repeat(1_000_000));
    for algorithm in &EscapeAlgorithm::ALL[1..] {
        assert_eq!(algorithm.run(&grid).unwrap(), 1_000_000);
    }
}

#[test]
fn simulate_stops_just_past_its_budget() {
    let grid = arrows("RRRR");
    assert_eq!(simulate::escaping(&grid, 10, &mut ()).unwrap(), 4);
    let error = simulate::escaping(&grid, 9, &mut ()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.render(Dialect::CommandLine).contains("--algorithm dfs"));
}

#[test]
fn an_observer_sees_each_event() {
    let mut events = Vec::new();
    let [left, right] = [(0, 0), (0, 1)].map(Cell::from);
    EscapeAlgorithm::Dfs.observe(&arrows("RL"), &mut events).unwrap();
    assert_eq!(events, [Event::Begin(left), Event::Move(right), Event::Meet(left), Event::Finish(false)]);
}

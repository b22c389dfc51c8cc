//! Each result against the oracle.

use gridway_core::arrows::layers::{Given, Layer};
use gridway_core::arrows::{Arrow, ArrowGrid, Fate};
use gridway_core::window::View;
use gridway_core::{Cell, ErrorKind, Grid, Machine, Result};
use proptest::prelude::*;

use crate::common::{Dice, assert_same, cases, machines};
use crate::grids::{random, shapes};
use crate::oracle::Oracle;

fn check_all(grid: &ArrowGrid, seed: u64) {
    let oracle = Oracle::new(grid);
    let shape = grid.shape();
    let mut dice = Dice::new(seed);
    let accumulation = oracle.accumulation();
    // Eighths add up exactly, in any order.
    let weights = Grid::from_fn(shape.rows, shape.cols, |_| dice.below(64) as f64 / 8.0 - 1.0).unwrap();
    let sums = oracle.sums(|index| weights.as_slice()[index]);
    let mut outlets: Vec<Cell> = (0..dice.below(9)).map(|_| shape.cell(dice.below(shape.cells()))).collect();
    outlets.extend(outlets.first().copied());
    let outlet_basins = Oracle::outlet_basins(grid, &outlets);
    let loops: Vec<(Vec<Cell>, u64)> = (oracle.loops.iter())
        .map(|members| {
            (members.iter().map(|&index| shape.cell(index)).collect(), accumulation[members[0]].into())
        })
        .collect();
    let fates = [Fate::Escapes, Fate::Stops, Fate::Trapped, Fate::Void].map(|fate| oracle.count(fate));
    let basins = oracle.basins.iter().max().copied().unwrap_or(0);

    for machine in machines() {
        let name = |result| format!("{result} on {machine:?}");
        let summary = grid.summary(machine).unwrap();
        assert_eq!([summary.escaping, summary.stopping, summary.trapped, summary.void], fates, "{machine:?}");
        assert_eq!((summary.basins, summary.loops), (basins.into(), loops.len() as u64), "{machine:?}");
        assert_same(&name("fates"), grid.fates(machine).unwrap().as_slice(), &oracle.fates);
        assert_same(&name("basins"), grid.basins(None, machine).unwrap().as_slice(), &oracle.basins);
        assert_same(
            &name("outlets"),
            grid.basins(Some(&outlets), machine).unwrap().as_slice(),
            &outlet_basins,
        );
        assert_same(&name("steps"), grid.steps(machine).unwrap().as_slice(), &oracle.steps);
        assert_same(&name("accumulation"), grid.accumulation(machine).unwrap().as_slice(), &accumulation);
        let weighted = weighted_sums(grid, &weights, machine).unwrap();
        let weighted: Vec<_> =
            weighted.as_slice().iter().map(|&sum| (!sum.is_nan()).then_some(sum)).collect();
        assert_same(&name("weights"), &weighted, &sums);
        let found: Vec<_> =
            grid.loops(machine).unwrap().into_iter().map(|ring| (ring.cells, ring.basin_cells)).collect();
        assert_same(&name("loops"), &found, &loops);
    }
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn every_result_equals_the_oracle((rows, cols) in shapes(), seed: u64) {
        check_all(&random(rows, cols, seed), seed);
    }

    #[test]
    fn a_trace_lists_each_cell_once(rows in 1..40usize, cols in 1..40usize, seed: u64) {
        let grid = random(rows, cols, seed);
        let start = grid.shape().cell(Dice::new(seed).below(rows * cols));
        let mut expected = Vec::new();
        let mut at = Some(start).filter(|&cell| grid.get(cell) != Arrow::Void);
        while let Some(cell) = at.filter(|cell| !expected.contains(cell)) {
            expected.push(cell);
            at = grid.next(cell);
        }
        prop_assert_eq!(grid.trace(start).unwrap(), expected);
    }
}

#[test]
fn paths_cross_windows_both_ways() {
    for (seed, (rows, cols)) in (0..).zip([(515, 4100), (1030, 1040), (1025, 513), (770, 1281)]) {
        check_all(&random(rows, cols, seed), seed);
    }
}

/// Most tiles then have no end of their own, and only a merge can show that their paths differ in fate.
#[test]
fn fates_that_part_far_away_are_counted_apart() {
    let mut dice = Dice::new(7);
    for (rows, cols) in [(1300, 700), (700, 1300), (1025, 1025), (3, 700_000), (530, 4400)] {
        for way in [Arrow::East, Arrow::South, Arrow::NorthWest] {
            let mut grid = ArrowGrid::from_codes(Grid::from_fn(rows, cols, |_| way as u8).unwrap()).unwrap();
            for _ in 0..dice.pick(&[1, 3, 40]) {
                let cell = grid.shape().cell(dice.below(rows * cols));
                let back = gridway_core::arrows::ARROWS[(way as usize + 4) % 8];
                grid.set(cell, dice.pick(&[Arrow::Stop, Arrow::Void, back]));
            }
            let oracle = Oracle::new(&grid);
            let fates = [Fate::Escapes, Fate::Stops, Fate::Trapped].map(|fate| oracle.count(fate));
            for machine in machines() {
                let summary = grid.summary(machine).unwrap();
                assert_eq!([summary.escaping, summary.stopping, summary.trapped], fates, "{machine:?}");
            }
        }
    }
}

/// Their tiles are skimmed at first. The loops' first cells lie in another order than those at which they leave a tile.
#[test]
fn loops_that_only_a_merge_can_show_are_numbered_by_their_first_cells() {
    let mut dice = Dice::new(3);
    for (rows, cols, reach) in [(1300, 300, 1040), (1300, 300, 240), (600, 530, 340)] {
        let mut grid =
            ArrowGrid::from_codes(Grid::from_fn(rows, cols, |_| Arrow::South as u8).unwrap()).unwrap();
        for left in (1..cols - 1).step_by(37) {
            let (top, bottom) = (dice.below(250), 256 + dice.below(reach));
            (top + 1..=bottom).for_each(|row| grid.set(Cell { row, col: left + 1 }, Arrow::North));
            grid.set(Cell { row: top, col: left + 1 }, Arrow::West);
            grid.set(Cell { row: bottom, col: left }, Arrow::East);
        }
        check_all(&grid, 0);
    }
}

#[test]
fn a_whole_tile_may_lie_behind_one_cell() {
    let towards_corner = |cell: Cell| match cell {
        Cell { row: 255, col: 255 } => Arrow::Stop,
        Cell { col: 255, .. } => Arrow::South,
        _ => Arrow::East,
    };
    let grid =
        ArrowGrid::from_codes(Grid::from_fn(256, 256, |cell| towards_corner(cell) as u8).unwrap()).unwrap();
    check_all(&grid, 0);
}

#[test]
fn wide_counts_equal_narrow_ones() {
    let grid = random(300, 530, 4);
    let machine = machines()[0];
    let widen = |narrow: Grid<u32>| -> Vec<u64> {
        narrow
            .as_slice()
            .iter()
            .map(|&count| if count == u32::MAX { u64::MAX } else { count.into() })
            .collect()
    };
    assert_same(
        "basins",
        grid.basins(None, machine).unwrap().as_slice(),
        &widen(grid.basins(None, machine).unwrap()),
    );
    assert_same("steps", grid.steps(machine).unwrap().as_slice(), &widen(grid.steps(machine).unwrap()));
    assert_same(
        "sums",
        grid.accumulation(machine).unwrap().as_slice(),
        &widen(grid.accumulation(machine).unwrap()),
    );
}

#[test]
fn bad_arguments_are_errors() {
    let grid = random(2, 5, 0);
    let machine = machines()[0];
    let error = grid.basins::<u32>(Some(&[Cell { row: 4, col: 1 }]), machine).unwrap_err();
    assert!(error.to_string().contains("2 rows of 5 columns; row and column look swapped"), "{error}");
    assert_eq!(grid.trace(Cell { row: 9, col: 9 }).unwrap_err().kind(), ErrorKind::Argument);
    let weights = Grid::from_fn(5, 2, |_| 1.0).unwrap();
    let error = weighted_sums(&grid, &weights, machine).unwrap_err();
    assert!(error.to_string().contains("transposed"), "{error}");
}

fn weighted_sums(grid: &ArrowGrid, weights: &Grid<f64>, machine: Machine) -> Result<Grid<f64>> {
    let given = Given { weights: Some(&View::from(weights)), outlets: None, spacing: None };
    grid.layer(Layer::ACCUMULATION.weighted_if(true), given, machine)
}

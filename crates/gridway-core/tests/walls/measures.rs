//! Regions, clearance, growing and sight, against their definitions.

use gridway_core::arrows::STEPS;
use gridway_core::walls::{Measure, Terrain, moves_for};
use gridway_core::window::load;
use gridway_core::{Cell, Grid, Shape};
use proptest::prelude::*;

use crate::common::lines::{gap, is_visible};
use crate::common::{Dice, assert_same, cases, machines};
use crate::{pack, random_grid, sides};

fn cells(grid: &Grid<Terrain>) -> impl Iterator<Item = Cell> + Clone + use<> {
    let shape = Shape::from(grid.shape());
    (0..shape.cells()).map(move |index| shape.cell(index))
}

pub fn flood_regions(grid: &Grid<Terrain>, squeeze: bool) -> Grid<u32> {
    let shape = Shape::from(grid.shape());
    let mut regions = Grid::from_fn(shape.rows, shape.cols, |_| 0).unwrap();
    let mut count = 0;
    for first in cells(grid) {
        count += u32::from(grid[first] == Terrain::Open && regions[first] == 0);
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            if grid[cell] == Terrain::Open && regions[cell] == 0 {
                regions[cell] = count;
                stack.extend(
                    STEPS
                        .into_iter()
                        .step_by(if squeeze { 1 } else { 2 })
                        .filter_map(|step| shape.step(cell, step)),
                );
            }
        }
    }
    regions
}

/// The least of some measure from a cell to the closed ones, which looks no farther than it must.
fn nearest(grid: &Grid<Terrain>, closed: &[Cell], cell: Cell, measure: impl Fn(f64) -> f64) -> f64 {
    let squared = |other: &Cell| {
        [other.row.abs_diff(cell.row), other.col.abs_diff(cell.col)].map(|side| measure(side as f64).powi(2))
    };
    if grid[cell] != Terrain::Open {
        return 0.0;
    }
    closed.iter().map(squared).map(|[rows, cols]| rows + cols).fold(f64::INFINITY, f64::min)
}

fn check_distances(grid: &Grid<Terrain>, radius: f64) {
    let closed: Vec<Cell> = cells(grid).filter(|&cell| grid[cell] != Terrain::Open).collect();
    let from_centres: Vec<f64> = cells(grid).map(|cell| nearest(grid, &closed, cell, |side| side)).collect();
    let from_squares = cells(grid).map(|cell| nearest(grid, &closed, cell, |side| (side - 0.5).max(0.0)));
    let grown = |(&terrain, is_near): (&Terrain, bool)| (terrain as u8).max(is_near.into());
    let inflated: Vec<u8> =
        grid.as_slice().iter().zip(from_centres.iter().map(|&it| it <= radius * radius)).map(grown).collect();
    let kept_away: Vec<u8> =
        grid.as_slice().iter().zip(from_squares.map(|it| it < radius * radius)).map(grown).collect();
    let clearances: Vec<f32> = from_centres.iter().map(|squared| squared.sqrt() as f32).collect();
    for machine in machines() {
        let walls = pack(grid, machine);
        let mut found = vec![0.0; clearances.len()];
        walls.clearance_into(&mut found, machine).unwrap();
        assert_same("clearance", &found, &clearances);
        for (measure, expected) in [(Measure::FromCentre, &inflated), (Measure::FromSquare, &kept_away)] {
            assert_same(
                "grown",
                load(&walls.grown(radius, measure, machine).unwrap(), machine).unwrap().as_slice(),
                expected,
            );
        }
    }
}

fn sparse_grid(shape: Shape, closed: usize, dice: &mut Dice) -> Grid<Terrain> {
    let mut grid = Grid::from_fn(shape.rows, shape.cols, |_| Terrain::Open).unwrap();
    (0..closed).for_each(|_| {
        grid[shape.cell(dice.below(shape.cells()))] = dice.pick(&[Terrain::Wall, Terrain::Solid])
    });
    grid
}

fn check_regions(grid: &Grid<Terrain>, squeeze: bool) {
    let expected = flood_regions(grid, squeeze).into_vec();
    for machine in machines() {
        let mut found = vec![7; expected.len()];
        let count = pack(grid, machine).regions_into(squeeze, &mut found, machine).unwrap();
        assert_same("regions", &found, &expected);
        assert_eq!(Some(&count), expected.iter().max());
        let shape = Shape::from(grid.shape());
        let [a, b] = [expected.len() / 3, expected.len() / 2];
        let connected = pack(grid, machine).connected(
            &shape.cell(a).into(),
            &shape.cell(b).into(),
            moves_for(false, squeeze),
            machine,
        );
        assert_eq!(connected.unwrap(), expected[a] != 0 && expected[a] == expected[b]);
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn regions_equal_a_flood(rows in sides(), cols in sides(), squeeze: bool, seed: u64) {
        check_regions(&random_grid(rows, cols, &mut Dice::new(seed)), squeeze);
    }

    #[test]
    fn distances_equal_a_look_at_every_cell(rows in 1..40usize, cols in sides(), seed: u64) {
        let mut dice = Dice::new(seed);
        let grid = sparse_grid(Shape { rows, cols }, dice.pick(&[0, 1, 5, 50, 500]), &mut dice);
        check_distances(&grid, dice.pick(&[0.0, 0.5, 1.0, 1.5, 2.3, 5.0, 1e9]));
    }

    #[test]
    fn lines_equal_their_geometry(rows in 1..20usize, cols in 1..40usize, seed: u64) {
        let mut dice = Dice::new(seed);
        let shape = Shape { rows, cols };
        let grid = sparse_grid(shape, dice.pick(&[1, 5, 30]), &mut dice);
        let walls = pack(&grid, machines()[0]);
        for _ in 0..20 {
            let [a, b] = [(); 2].map(|()| shape.cell(dice.below(shape.cells())));
            for squeeze in [false, true] {
                prop_assert_eq!(walls.visible(a, b, squeeze).unwrap(), is_visible(a, b, squeeze, |cell| grid[cell] == Terrain::Open));
            }
            let least = cells(&grid).filter(|&cell| grid[cell] != Terrain::Open).map(|cell| gap(a, b, cell)).fold(f64::INFINITY, f64::min);
            if walls.visible(a, b, true).unwrap() {
                prop_assert!(walls.keeps_away(a, b, (least - 1e-6).max(0.0)) && !walls.keeps_away(a, b, least + 1e-6));
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn grids_of_several_bands_agree_too(shape in prop::sample::select(vec![(1100, 1001), (130, 9000), (400_000, 3)]), squeeze: bool, seed: u64) {
        let mut dice = Dice::new(seed);
        check_regions(&random_grid(shape.0, shape.1, &mut dice), squeeze);
        check_distances(&sparse_grid(shape.into(), 6, &mut dice), 150.0);
    }
}

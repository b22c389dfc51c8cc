//! The wall kernels against a plain oracle.

#[path = "../common/mod.rs"]
mod common;
mod connections;
mod measures;
mod oracle;

use common::{Dice, assert_same, cases, machines};
use gridway_core::arrows::Arrow;
use gridway_core::numbers::{MemoryRaster, Number};
use gridway_core::walls::{
    Legend, Moves, Places, Query, Route, TERRAINS, Terrain, UNREACHED, WallDecoder, WallGrid,
    WallGridBuilder, cells_of,
};
use gridway_core::window::{View, load};
use gridway_core::{Cell, Dialect, Grid, Machine, Shape};
use oracle::{UNIT, best, price};
use proptest::prelude::*;

fn random_grid(rows: usize, cols: usize, dice: &mut Dice) -> Grid<Terrain> {
    let walls = dice.pick(&[0, 100, 300, 410, 500, 700, 1000]);
    let solids = dice.pick(&[0, 0, 50, 300, 420]);
    // Long solid fences make one square's cells cost very different amounts.
    let fence = dice.pick(&[0, 0, 0, 3, 20]);
    let blob = dice.pick(&[1, 1, 7]);
    let blobs = Grid::from_fn(rows, cols, |_| match () {
        () if dice.per_mille(solids) => Terrain::Solid,
        () if dice.per_mille(walls) => Terrain::Wall,
        () => Terrain::Open,
    });
    let is_fence =
        |Cell { row, col }| row.checked_rem(fence) == Some(1) && col != row / fence % 2 * (cols - 1);
    let blobs = blobs.unwrap();
    Grid::from_fn(rows, cols, |cell| {
        if is_fence(cell) { Terrain::Solid } else { blobs[(cell.row / blob, cell.col / blob)] }
    })
    .unwrap()
}

fn random_query(shape: Shape, dice: &mut Dice) -> Query {
    let corners = Query::corners(shape);
    let mut places = |usual| match dice.below(8) {
        0 => Places::Edge,
        1 | 2 => usual,
        kind => Places::Cells(
            (0..if kind < 6 { 1 } else { dice.below(5) })
                .map(|_| shape.cell(dice.below(shape.cells())))
                .collect(),
        ),
    };
    let starts = places(corners.starts);
    let goals = places(corners.goals);
    let moves = dice.pick(&[Moves::Straight, Moves::Straight, Moves::Diagonal, Moves::Squeeze]);
    Query { starts, goals, moves, max_walls: dice.pick(&[None, None, None, Some(0), Some(1), Some(9)]) }
}

fn pack(grid: &Grid<Terrain>, machine: Machine) -> WallGrid {
    let codes: Vec<u8> = grid.as_slice().iter().map(|&terrain| terrain as u8).collect();
    WallGrid::from_source(&View { shape: grid.shape().into(), values: &codes }, machine).unwrap()
}

fn check_route(grid: &Grid<Terrain>, query: &Query, route: &Route, expected: (u64, u64)) {
    let is_among =
        |places, cell: Option<&Cell>| cells_of(places, grid.shape().into()).any(|named| Some(&named) == cell);
    assert!(is_among(&query.starts, route.cells.first()) && is_among(&query.goals, route.cells.last()));
    assert_ne!(grid[route.cells[0]], Terrain::Solid);
    let prices = route.cells.windows(2).map(|pair| price(grid, query.moves, pair[0], pair[1]).unwrap());
    assert_eq!(prices.fold((0, 0), |sum, more| (sum.0 + more.0, sum.1 + more.1)), expected);
    assert_eq!(route.walls, expected.0);
    assert!((route.length - expected.1 as f64 / UNIT as f64).abs() < 1e-6);
}

fn check_all(grid: &Grid<Terrain>, query: &Query) {
    let best = best(grid, query);
    let shape = Shape::from(grid.shape());
    let expected = cells_of(&query.goals, shape).filter_map(|goal| best[goal]).min();
    let costs: Vec<u32> =
        best.as_slice().iter().map(|best| best.map_or(UNREACHED, |best| best.0 as u32)).collect();
    let mut first = None;
    for machine in machines() {
        let walls = pack(grid, machine);
        let fewest = |max_walls| walls.fewest(&Query { max_walls, ..query.clone() }, machine).unwrap();
        assert_eq!(fewest(query.max_walls), expected.map(|best| best.0), "{query:?} on {machine:?}");
        if let Some((least, _)) = expected {
            assert_eq!(fewest(Some(least)), Some(least));
            assert!(least == 0 || (fewest(Some(least - 1)), fewest(Some(least / 2))) == (None, None));
        }
        assert_same("costs", walls.costs(query, machine).unwrap().as_slice(), &costs);
        let found = (walls.route(query, machine).unwrap(), walls.arrows(query, machine).unwrap());
        assert!(*first.get_or_insert_with(|| found.clone()) == found, "ties differ on {machine:?}");
    }

    let (route, arrows) = first.unwrap();
    assert_eq!(route.is_some(), expected.is_some(), "{query:?}");
    route.zip(expected).inspect(|(route, expected)| check_route(grid, query, route, *expected));
    for cell in (0..shape.cells()).map(|index| shape.cell(index)) {
        let by_arrow = match arrows.next(cell) {
            Some(back) => {
                best[back].zip(price(grid, query.moves, back, cell)).map(|(a, b)| (a.0 + b.0, a.1 + b.1))
            }
            None => (arrows.get(cell) != Arrow::Void).then_some((0, 0)),
        };
        assert_eq!(by_arrow, best[cell], "{cell} in {query:?}");
    }
}

fn sides() -> impl Strategy<Value = usize> {
    prop_oneof![1..9usize, prop::sample::select(vec![1, 16, 17, 31, 32, 33, 63, 64, 65, 97, 130])]
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn every_result_equals_the_oracle(rows in sides(), cols in sides(), seed: u64) {
        let mut dice = Dice::new(seed);
        check_all(&random_grid(rows, cols, &mut dice), &random_query(Shape { rows, cols }, &mut dice));
    }
}

proptest! {
    #![proptest_config(cases(28))]

    /// Long enough for each front to get a thread, or to head for the other across open country.
    #[test]
    fn long_searches_equal_the_oracle(shape in prop::sample::select(vec![(640, 705), (3, 40_000), (9000, 70)]), seed: u64) {
        let mut dice = Dice::new(seed);
        let shape = Shape::from(shape);
        let walls = dice.pick(&[100, 300, 410, 450, 500, 700, 1000]);
        let solids = dice.pick(&[0, 5]);
        let terrain = |_| if dice.per_mille(solids) { Terrain::Solid } else { TERRAINS[usize::from(dice.per_mille(walls))] };
        let grid = Grid::from_fn(shape.rows, shape.cols, terrain).unwrap();
        check_all(&grid, &Query { moves: random_query(shape, &mut dice).moves, ..Query::corners(shape) });
    }

    /// Both fronts stay at one level for thousands of rounds, in the same squares.
    #[test]
    fn fronts_meet_in_a_winding_corridor(rows in 20..40usize, cols in 6000..9000usize, seed: u64) {
        let mut dice = Dice::new(seed);
        let [fence, plug] = [(); 2].map(|()| dice.pick(&[Terrain::Wall, Terrain::Solid]));
        let plugged = Cell { row: dice.below(2 * rows), col: cols / 2 };
        let terrain = |cell: Cell| match cell.row % 4 {
            _ if cell == plugged => plug,
            1 if cell.col + 1 < cols => fence,
            3 if cell.col > 0 && cell.row + 1 < rows => fence,
            _ => Terrain::Open,
        };
        let grid = Grid::from_fn(rows | 1, cols, terrain).unwrap();
        check_all(&grid, &Query::corners(grid.shape().into()));
    }

    /// The grid is so much larger than the search that it gets no chips.
    #[test]
    fn short_trips_on_a_large_grid_equal_the_oracle(seed: u64) {
        let mut dice = Dice::new(seed);
        let room = random_grid(50, 50, &mut dice);
        let terrain = |Cell { row, col }| if row.max(col) < 50 { room[(row, col)] } else { Terrain::Solid };
        let grid = Grid::from_fn(800, 800, terrain).unwrap();
        let [starts, goals] = [(); 2].map(|()| (dice.below(50), dice.below(50)).into());
        check_all(&grid, &Query { starts, goals, ..Query::corners(grid.shape().into()) });
    }

    #[test]
    fn a_grid_is_the_same_however_it_is_built(rows in 1..1100usize, cols in 1..1100usize, seed: u64) {
        let mut dice = Dice::new(seed);
        let mut grid = random_grid(rows, cols, &mut dice);
        let machine = dice.pick(&machines());
        let shape = Shape { rows, cols };
        let mut builder = WallGridBuilder::new(machine.simd);
        for run in grid.as_slice().chunks(1 + dice.below(100_000)) {
            builder.push(&run.iter().map(|&terrain| terrain as u8).collect::<Vec<_>>()).unwrap();
        }
        let mut built = [pack(&grid, machine), builder.finish(shape).unwrap()];
        for _ in 0..50 {
            let cell = shape.cell(dice.below(shape.cells()));
            let terrain = dice.pick(&TERRAINS);
            grid[cell] = terrain;
            built.iter_mut().for_each(|walls| walls.set(cell, terrain).unwrap());
        }
        let codes: Vec<u8> = grid.as_slice().iter().map(|&terrain| terrain as u8).collect();
        for walls in built {
            assert_same("cells", load(&walls, machine).unwrap().as_slice(), &codes);
            prop_assert_eq!(walls.wall_cells(), codes.iter().filter(|&&code| code == 1).count() as u64);
        }
    }
}

#[test]
fn a_legend_names_the_values() {
    let read = |values: &[i16], wall: &[f64], open: &[f64], solid: &[f64]| {
        let legend = Legend { wall: wall.to_vec(), open: open.to_vec(), solid: solid.to_vec() };
        let raster = MemoryRaster::new(1, values.len(), i16::wrap(values)).unwrap();
        let codes = WallDecoder::new(raster, &legend, machines()[0])
            .and_then(|decoder| load(&decoder, machines()[0]));
        codes.map(Grid::into_vec).map_err(|error| error.render(Dialect::CommandLine))
    };
    assert_eq!(read(&[0, 1, 9], &[], &[], &[9.0]), Ok(vec![0, 1, 2]));
    assert_eq!(read(&[0, 1, -1], &[], &[-1.0], &[]), Ok(vec![1, 1, 0]));
    assert_eq!(read(&[0, 1, 2000], &[0.0], &[], &[]), Ok(vec![1, 0, 0]));
    assert!(read(&[0, -1], &[], &[], &[]).unwrap_err().ends_with("use --open=-1"));
    assert!(read(&[5, 6, 7], &[5.0], &[6.0], &[]).unwrap_err().starts_with("cell (0, 2) holds 7"));
    assert!(read(&[5, 6, 0], &[5.0], &[6.0], &[]).unwrap_err().starts_with("cell (0, 2) holds 0"));
    assert!(read(&[5], &[5.0], &[5.0], &[]).unwrap_err().contains("the same value"));
}

#[test]
fn cells_outside_the_grid_are_errors() {
    for (rows, cols) in [(1, 9), (4, 9)] {
        let walls = pack(&Grid::from_fn(rows, cols, |_| Terrain::Open).unwrap(), machines()[0]);
        let corners = Query::corners(walls.shape());
        assert!(walls.fewest(&Query { goals: (8, 0).into(), ..corners.clone() }, machines()[0]).is_err());
        assert!(walls.route(&Query { starts: (0, 9).into(), ..corners }, machines()[0]).is_err());
    }
}

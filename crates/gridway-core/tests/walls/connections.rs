//! Connections, against an exhaustive search.

use gridway_core::walls::{Connection, Places, Terrain, cells_of};
use gridway_core::{Cell, Grid, Shape};
use proptest::prelude::*;

use crate::common::{Dice, cases, machines};
use crate::measures::flood_regions;
use crate::{pack, random_grid};

/// The different regions that the places lie in once some walls are broken; `None` if a named cell is still closed.
/// The edge is a place of its own, with which all regions that touch it are one.
fn count_places(grid: &Grid<Terrain>, places: &[Places], squeeze: bool, broken: &[Cell]) -> Option<usize> {
    let shape = Shape::from(grid.shape());
    let mut grid = grid.clone();
    broken.iter().for_each(|&cell| grid[cell] = Terrain::Open);
    let regions = flood_regions(&grid, squeeze);
    let outside: Vec<u32> = places
        .iter()
        .filter(|&it| *it == Places::Edge)
        .flat_map(|it| cells_of(it, shape))
        .map(|it| regions[it])
        .collect();
    let mut found = Vec::new();
    for place in places {
        let Places::Cells(cells) = place else {
            found.push(0);
            continue;
        };
        for region in cells.iter().map(|&cell| regions[cell]) {
            found.push(
                Some(region).filter(|&it| it != 0).map(|it| if outside.contains(&it) { 0 } else { it })?,
            );
        }
    }
    found.sort_unstable();
    found.dedup();
    Some(found.len())
}

/// Checks a connection, and returns it with the test of whether some walls would do.
fn check(grid: &Grid<Terrain>, dice: &mut Dice) -> (Option<Connection>, impl Fn(&[Cell]) -> bool + use<>) {
    let shape = Shape::from(grid.shape());
    let cells = (0..shape.cells()).map(|index| shape.cell(index));
    let squeeze = dice.per_mille(300);
    let named: Option<Vec<Places>> = dice.per_mille(700).then(|| {
        let count = dice.pick(&[0, 1, 2, 3, 3, 3, 4, 9]);
        (0..count)
            .map(|_| {
                if dice.per_mille(120) { Places::Edge } else { shape.cell(dice.below(shape.cells())).into() }
            })
            .collect()
    });
    let found: Vec<_> = machines()
        .into_iter()
        .map(|machine| pack(grid, machine).connect(named.as_deref(), squeeze, machine).unwrap())
        .collect();
    assert!(found.iter().all(|other| *other == found[0]));

    let places = named.unwrap_or_else(|| {
        vec![Places::Cells(cells.clone().filter(|&cell| grid[cell] == Terrain::Open).collect())]
    });
    let walls: Vec<Cell> = cells.filter(|&cell| grid[cell] == Terrain::Wall).collect();
    let named_walls: Vec<Cell> =
        walls.iter().copied().filter(|&wall| places.contains(&wall.into())).collect();
    let before = count_places(grid, &places, squeeze, &named_walls);
    let grid = grid.clone();
    let joins =
        move |broken: &[Cell]| count_places(&grid, &places, squeeze, broken).is_some_and(|count| count <= 1);
    assert_eq!(found[0].is_some(), joins(&walls));
    if let Some(Connection { walls: count, broken, exact, .. }) = &found[0] {
        assert!(joins(broken) && broken.is_sorted() && broken.iter().all(|cell| walls.contains(cell)));
        assert_eq!((*count, *exact), (broken.len() as u64, before.unwrap() <= 3));
        for spared in 0..broken.len() {
            assert!(
                !joins(&[&broken[..spared], &broken[spared + 1..]].concat()),
                "{} can be spared",
                broken[spared]
            );
        }
    }
    (found[0].clone(), joins)
}

/// Whether some choice of so many more of these walls passes a test.
fn any_choice(walls: &[Cell], more: usize, chosen: &mut Vec<Cell>, test: &dyn Fn(&[Cell]) -> bool) -> bool {
    more == 0 && test(chosen)
        || more > 0
            && (0..walls.len()).any(|index| {
                chosen.push(walls[index]);
                let passes = any_choice(&walls[index + 1..], more - 1, chosen, test);
                chosen.pop();
                passes
            })
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn no_fewer_walls_join_three_places(rows in 1..5usize, cols in 1..6usize, seed: u64) {
        let mut dice = Dice::new(seed);
        let terrain = |_| if dice.per_mille(60) { Terrain::Solid } else if dice.per_mille(620) { Terrain::Wall } else { Terrain::Open };
        let grid = Grid::from_fn(rows, cols, terrain).unwrap();
        let (connection, joins) = check(&grid, &mut dice);
        if let Some(connection) = connection.filter(|it| it.exact && it.walls > 0) {
            let shape = Shape { rows, cols };
            let walls: Vec<Cell> = (0..shape.cells()).map(|index| shape.cell(index)).filter(|&cell| grid[cell] == Terrain::Wall).collect();
            prop_assert!(!any_choice(&walls, connection.broken.len() - 1, &mut Vec::new(), &joins));
        }
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn no_wall_of_a_larger_connection_can_be_spared(rows in 1..36usize, cols in 1..70usize, seed: u64) {
        let mut dice = Dice::new(seed);
        let _ = check(&random_grid(rows, cols, &mut dice), &mut dice);
    }
}

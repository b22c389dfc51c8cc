//! Repairs against exhaustive search.

use gridway_core::arrows::{ARROWS, Arrow, ArrowGrid, STOP};
use gridway_core::{Cell, Grid, Shape};
use proptest::prelude::*;

use crate::common::{Dice, cases, machines};
use crate::grids::{random, rings};

fn parse(rows: &[&str]) -> ArrowGrid {
    let code = |cell: Cell| 2 * "RDLU".find(rows[cell.row].as_bytes()[cell.col] as char).unwrap() as u8;
    ArrowGrid::from_codes(Grid::from_fn(rows.len(), rows[0].len(), code).unwrap()).unwrap()
}

/// The arrows on the edge point inwards, so that loops are many and ways out few.
fn walled_in(rows: usize, cols: usize, seed: u64) -> ArrowGrid {
    let mut grid = random(rows, cols, seed);
    let mut dice = Dice::new(seed);
    for cell in (0..rows * cols).map(|index| Shape { rows, cols }.cell(index)) {
        for _ in 0..4 {
            if grid.get(cell).step().is_some() && grid.next(cell).is_none() {
                grid.set(cell, ARROWS[2 * dice.below(4)]);
            }
        }
    }
    grid
}

fn ways(grid: &ArrowGrid, diagonal: bool) -> Vec<Arrow> {
    let diagonal = diagonal || grid.codes().iter().any(|&code| code < STOP && code % 2 == 1);
    ARROWS[..8].iter().copied().step_by(if diagonal { 1 } else { 2 }).collect()
}

fn turned(grid: &ArrowGrid, turns: &[(Cell, Arrow)], ways: &[Arrow]) -> ArrowGrid {
    assert!(turns.is_sorted_by(|a, b| a.0 < b.0));
    let mut repaired = grid.clone();
    for &(cell, arrow) in turns {
        assert!(grid.get(cell).step().is_some() && grid.get(cell) != arrow && ways.contains(&arrow));
        repaired.set(cell, arrow);
    }
    repaired
}

/// Whether `budget` turns are enough. `suspects` names cells of which one must turn, or `None` if all is well.
fn is_enough(
    grid: &mut ArrowGrid,
    budget: usize,
    ways: &[Arrow],
    suspects: &dyn Fn(&ArrowGrid) -> Option<Vec<Cell>>,
) -> bool {
    let Some(cells) = suspects(grid) else { return true };
    budget > 0
        && cells.into_iter().any(|cell| {
            let own = grid.get(cell);
            let found = ways.iter().any(|&way| {
                grid.set(cell, way);
                own.step().is_some() && way != own && is_enough(grid, budget - 1, ways, suspects)
            });
            grid.set(cell, own);
            found
        })
}

fn some_loop(grid: &ArrowGrid) -> Option<Vec<Cell>> {
    let walk = |start| std::iter::successors(Some(start), |&cell| grid.next(cell));
    let cells = grid.shape().cells();
    let on_loop = (0..cells).find_map(|index| walk(grid.shape().cell(index)).nth(cells))?;
    grid.trace(on_loop).ok()
}

/// The turns, the new outlets, the crossings of arrows as they were, and the climb.
fn price(grid: &ArrowGrid, turns: &[(Cell, Arrow)], heights: &Grid<f64>) -> [usize; 4] {
    let mut sums = [turns.len(), 0, 0, 0];
    for &(cell, arrow) in turns {
        let step = arrow.step().unwrap();
        let to = grid.shape().step(cell, step);
        sums[1] += usize::from(to.is_none_or(|to| grid.get(to) == Arrow::Void));
        sums[2] += usize::from(crosses(grid, cell, arrow));
        sums[3] += to.map_or(0.0, |to| heights[to] - heights[cell]).max(0.0) as usize;
    }
    sums
}

fn crosses(grid: &ArrowGrid, cell: Cell, arrow: Arrow) -> bool {
    let (down, right) = arrow.step().unwrap();
    let leads = |beside, across| {
        grid.shape().step(cell, beside).is_some_and(|it| grid.get(it).step() == Some(across))
    };
    down * right != 0 && (leads((down, 0), (-down, right)) || leads((0, right), (down, -right)))
}

/// Every repair of at most `budget` turns that turns a cell of some loop each time.
fn repairs(grid: &ArrowGrid, budget: usize, ways: &[Arrow]) -> Vec<Vec<(Cell, Arrow)>> {
    let Some(cells) = some_loop(grid) else { return vec![Vec::new()] };
    let turns =
        cells.into_iter().filter(|_| budget > 0).flat_map(|cell| ways.iter().map(move |&way| (cell, way)));
    let with = |(cell, way)| {
        let mut grid = grid.clone();
        grid.set(cell, way);
        repairs(&grid, budget - 1, ways).into_iter().map(move |rest| [vec![(cell, way)], rest].concat())
    };
    turns.filter(|&(cell, way)| grid.get(cell) != way).flat_map(with).collect()
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn no_smaller_repair_exists(rows in 1..7usize, cols in 1..6usize, seed: u64, diagonal: bool) {
        let grid = walled_in(rows, cols, seed);
        let turns = grid.repair(diagonal, None, machines()[0]).unwrap();
        let ways = ways(&grid, diagonal);
        prop_assert_eq!(some_loop(&turned(&grid, &turns, &ways)), None);
        if (1..=5).contains(&turns.len()) {
            prop_assert!(!is_enough(&mut grid.clone(), turns.len() - 1, &ways, &some_loop));
        }
    }

    #[test]
    fn no_repair_keeps_the_water_better(rows in 1..6usize, cols in 1..6usize, seed: u64, diagonal: bool, hilly: bool) {
        let grid = walled_in(rows, cols, seed);
        let mut dice = Dice::new(seed);
        let heights = Grid::from_fn(rows, cols, |_| dice.below(if hilly { 9 } else { 1 }) as f64).unwrap();
        let height = |cell| heights[cell];
        let turns = grid.repair(diagonal, hilly.then_some(&height), machines()[0]).unwrap();
        let ways = ways(&grid, diagonal);
        let repaired = turned(&grid, &turns, &ways);
        prop_assert_eq!(some_loop(&repaired), None);
        let cross_each_other = |turns: &[(Cell, Arrow)]| {
            let mut alone = ArrowGrid::from_codes(Grid::from_fn(rows, cols, |_| STOP).unwrap()).unwrap();
            turns.iter().for_each(|&(cell, arrow)| alone.set(cell, arrow));
            turns.iter().any(|&(cell, arrow)| crosses(&alone, cell, arrow))
        };
        prop_assert!(!cross_each_other(&turns));
        if turns.len() <= 3 {
            let all = repairs(&grid, turns.len(), &ways);
            let best = all.iter().map(|turns| price(&grid, turns, &heights)).min().unwrap();
            // Two turns that would cross are parted, whatever that adds to the climb.
            let may_climb = all.iter().any(|turns| price(&grid, turns, &heights) == best && cross_each_other(turns));
            let measures = if may_climb { 3 } else { 4 };
            prop_assert_eq!(&price(&grid, &turns, &heights)[..measures], &best[..measures]);
        }
    }

    #[test]
    fn no_smaller_repair_of_one_path_exists(rows in 1..5usize, cols in 1..5usize, seed: u64, diagonal: bool) {
        let grid = random(rows, cols, seed);
        let mut dice = Dice::new(seed);
        let [from, to] = [0; 2].map(|_| grid.shape().cell(dice.below(rows * cols)));
        let ways = ways(&grid, diagonal);
        let strays = |grid: &ArrowGrid| grid.trace(from).ok().filter(|path| !path.contains(&to));
        let too_few = match grid.repair_path(from, to, diagonal).unwrap() {
            Some(turns) => {
                prop_assert_eq!(strays(&turned(&grid, &turns, &ways)), None);
                turns.len().checked_sub(1)
            }
            None => Some(4),
        };
        prop_assert!(too_few.is_none_or(|budget| !is_enough(&mut grid.clone(), budget, &ways, &strays)));
    }
}

proptest! {
    #![proptest_config(cases(20))]

    #[test]
    fn a_large_repair_frees_every_cell(rows in 200..300usize, cols in 200..300usize, seed: u64) {
        let grid = walled_in(rows, cols, seed);
        let machines = machines();
        let turns = grid.repair(false, None, machines[0]).unwrap();
        prop_assert_eq!(turned(&grid, &turns, &ways(&grid, false)).summary(machines[0]).unwrap().trapped, 0);
        prop_assert!(turns.len() as u64 >= grid.summary(machines[0]).unwrap().loops);
        prop_assert_eq!(turns, grid.repair(false, None, machines[machines.len() - 1]).unwrap());
    }
}

#[test]
fn one_loop_may_need_several_turns() {
    let machine = machines()[0];
    assert_eq!(parse(&["DDDD", "RRLL", "UUUU"]).repair(false, None, machine).unwrap().len(), 2);
    let nested =
        ArrowGrid::from_codes(Grid::from_vec(200, 200, rings(Shape { rows: 200, cols: 200 })).unwrap())
            .unwrap();
    assert_eq!(nested.repair(false, None, machine).unwrap().len(), 100);
}

#[test]
fn stops_and_voids_can_bar_a_path() {
    let mut grid = parse(&["RL", "LL"]);
    let from = Cell { row: 0, col: 0 };
    let to = Cell { row: 1, col: 1 };
    grid.set(Cell { row: 0, col: 1 }, Arrow::Stop);
    grid.set(Cell { row: 1, col: 0 }, Arrow::Void);
    assert_eq!(grid.repair_path(from, to, false).unwrap(), None);
    assert_eq!(grid.repair_path(from, to, true).unwrap(), Some(vec![(from, Arrow::SouthEast)]));
}

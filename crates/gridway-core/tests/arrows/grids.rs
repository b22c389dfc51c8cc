//! Arrow grids that mix loops, stops, voids and diagonals across every kind of edge.

use gridway_core::arrows::{ArrowGrid, STEPS, STOP, VOID};
use gridway_core::{Cell, Grid, Shape};
use proptest::prelude::*;

use crate::common::Dice;

/// Sides on both sides of the edges of strips (16), vectors (64), tiles (256) and windows (512).
pub fn shapes() -> impl Strategy<Value = (usize, usize)> {
    let side =
        || prop::sample::select(vec![1, 2, 15, 16, 17, 63, 64, 65, 129, 255, 256, 257, 271, 272, 511, 513]);
    let thin = prop::sample::select(vec![
        (1, 65_537),
        (2, 32_769),
        (3, 16_400),
        (15, 4097),
        (17, 4200),
        (1, 600_000),
    ]);
    prop_oneof![
        3 => (1..12usize, 1..12usize),
        6 => (side(), side()),
        1 => (thin, any::<bool>()).prop_map(|((a, b), tall)| if tall { (b, a) } else { (a, b) }),
    ]
}

pub fn random(rows: usize, cols: usize, seed: u64) -> ArrowGrid {
    let mut dice = Dice::new(seed);
    let shape = Shape { rows, cols };
    let stride = dice.pick(&[1, 2]);
    let mut codes: Vec<u8> = match dice.below(6) {
        0 => (0..shape.cells()).map(|_| (dice.below(8) / stride * stride) as u8).collect(),
        1 => {
            let way = dice.below(8);
            (0..shape.cells()).map(|_| ((way + dice.below(3)) % 8) as u8).collect()
        }
        2 => snake(shape, dice.pick(&[false, true])),
        3 => rings(shape),
        _ => forest(shape, stride, &mut dice),
    };
    let turned = dice.pick(&[0, 0, 1, 30]);
    let stops = dice.pick(&[0, 0, 1, 50]);
    let voids = dice.pick(&[0, 0, 1, 300]);
    let sparse = dice.pick(&[1, 50]);
    for code in &mut codes {
        if dice.below(sparse) == 0 {
            let changes = [(turned, dice.below(8) as u8), (stops, STOP), (voids, VOID)];
            *code =
                changes.into_iter().find(|change| dice.per_mille(change.0)).map_or(*code, |change| change.1);
        }
    }
    ArrowGrid::from_codes(Grid::from_vec(rows, cols, codes).unwrap()).unwrap()
}

fn snake(shape: Shape, tall: bool) -> Vec<u8> {
    let code = |cell: Cell| {
        let (line, along, len) =
            if tall { (cell.col, cell.row, shape.rows) } else { (cell.row, cell.col, shape.cols) };
        let [forward, back, turn] = if tall { [2, 6, 0] } else { [0, 4, 2] };
        let (way, last) = if line % 2 == 0 { (forward, len - 1) } else { (back, 0) };
        if along == last { turn } else { way }
    };
    (0..shape.cells()).map(|index| code(shape.cell(index))).collect()
}

/// Loops within loops, as large as the grid.
pub fn rings(shape: Shape) -> Vec<u8> {
    let code = |Cell { row, col }| {
        let below = shape.rows - 1 - row;
        let right = shape.cols - 1 - col;
        let depth = row.min(col).min(below).min(right);
        match () {
            () if row == depth && right > depth => 0,
            () if right == depth && below > depth => 2,
            () if below == depth && col > depth => 4,
            () => 6,
        }
    };
    (0..shape.cells()).map(|index| code(shape.cell(index))).collect()
}

/// Long winding trees. Their roots point anywhere, which closes loops that wander far.
fn forest(shape: Shape, stride: usize, dice: &mut Dice) -> Vec<u8> {
    let mut codes = vec![VOID; shape.cells()];
    let mut frontier: Vec<Cell> =
        (0..1 + dice.below(4)).map(|_| shape.cell(dice.below(shape.cells()))).collect();
    frontier.iter().for_each(|&root| codes[shape.index(root)] = 0);
    let roots = frontier.clone();
    let depth_first = dice.pick(&[0, 900, 999]);
    while !frontier.is_empty() {
        let index = if dice.per_mille(depth_first) { frontier.len() - 1 } else { dice.below(frontier.len()) };
        let turn = dice.below(8) / stride * stride;
        let mut ways = (0..8).step_by(stride).map(|way| (way + turn) % 8);
        let fresh =
            |way: usize| shape.step(frontier[index], STEPS[way]).filter(|&to| codes[shape.index(to)] == VOID);
        match ways.find_map(|way| Some((way, fresh(way)?))) {
            Some((way, cell)) => {
                codes[shape.index(cell)] = (way as u8 + 4) % 8;
                frontier.push(cell);
            }
            None => drop(frontier.swap_remove(index)),
        }
    }
    roots.into_iter().for_each(|root| codes[shape.index(root)] = dice.below(8) as u8);
    codes
}

//! The arrow grids.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridway_core::arrows::Arrow::{self, East, North, South, West};
use gridway_core::arrows::{STEPS, VOID};
use gridway_core::{Cell, Shape};

use crate::{Dice, terrain};

pub fn codes(name: &str, shape: Shape, dice: &mut Dice) -> Option<Vec<u8>> {
    let each = |arrow: &mut dyn FnMut(Cell) -> Arrow| {
        let cells = (0..shape.rows).flat_map(|row| (0..shape.cols).map(move |col| Cell { row, col }));
        cells.map(|cell| arrow(cell) as u8).collect()
    };
    Some(match name {
        "uniform" => each(&mut |_| [East, South, West, North][dice.below(4)]),
        "drift" => each(&mut |_| [East, South][dice.below(2)]),
        "snake" => each(&mut |cell| to_and_fro(cell.row, cell.col, shape.cols, [East, West, South])),
        "tall-snake" => each(&mut |cell| to_and_fro(cell.col, cell.row, shape.rows, [South, North, East])),
        "forest" => drain(shape, &terrain::noise(shape, dice), 2),
        "rivers" => drain(shape, &terrain::fractal(shape, 1.87, dice), 1),
        _ => return None,
    })
}

fn to_and_fro(line: usize, along: usize, len: usize, [forward, back, turn]: [Arrow; 3]) -> Arrow {
    let (way, last) = if line.is_multiple_of(2) { (forward, len - 1) } else { (back, 0) };
    if along == last { turn } else { way }
}

/// Lets the sea rise around a terrain: each cell drains to the one from which the water reached it.
/// Every `stride`-th of the eight arrows is used.
fn drain(shape: Shape, heights: &[f32], stride: usize) -> Vec<u8> {
    let (mut codes, mut shore) = (vec![VOID; shape.cells()], BinaryHeap::new());
    for (index, height) in heights.iter().enumerate() {
        if let Some(out) =
            [6, 2, 4, 0].into_iter().find(|&way| shape.step(shape.cell(index), STEPS[way]).is_none())
        {
            codes[index] = out as u8;
            shore.push(Reverse((height.to_bits(), index)));
        }
    }
    while let Some(Reverse((_, index))) = shore.pop() {
        for way in (0..8).step_by(stride) {
            let inland = shape.step(shape.cell(index), STEPS[way]).map(|cell| shape.index(cell));
            if let Some(inland) = inland.filter(|&inland| codes[inland] == VOID) {
                codes[inland] = (way as u8 + 4) % 8;
                shore.push(Reverse((heights[inland].to_bits(), inland)));
            }
        }
    }
    codes
}

//! The cost grids: infinity cannot be entered.

use gridway_core::{Cell, Shape};

use crate::{Dice, terrain, walls};

pub fn prices(name: &str, shape: Shape, dice: &mut Dice) -> Option<Vec<f32>> {
    let (walls, price) = match name {
        "dice" => return Some((0..shape.cells()).map(|_| 1.0 + dice.below(9) as f32).collect()),
        "slope" => return Some(slope(shape, dice)),
        "dig" => ("caves", 10.0),
        "pillars" => ("walls25", f32::INFINITY),
        "labyrinth" => ("maze", f32::INFINITY),
        _ => return None,
    };
    Some(
        walls::codes(walls, shape, dice)?
            .into_iter()
            .map(|code| if code == 0 { 1.0 } else { price })
            .collect(),
    )
}

/// 1 more than the steepness of hills that are 2,000 high.
fn slope(shape: Shape, dice: &mut Dice) -> Vec<f32> {
    let heights = terrain::fractal(shape, 1.87, dice);
    let (low, high) = terrain::range(&heights);
    let rise = |cell: Cell, step| {
        shape.step(cell, step).map_or(0.0, |next| heights[shape.index(next)] - heights[shape.index(cell)])
    };
    let steepness = |cell| rise(cell, (1, 0)).hypot(rise(cell, (0, 1))) * 2000.0 / (high - low).max(1.0);
    (0..shape.cells()).map(|index| 1.0 + steepness(shape.cell(index))).collect()
}

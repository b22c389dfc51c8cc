//! The wall grids: 1 is a wall.

use gridway_core::arrows::STEPS;
use gridway_core::{Cell, Shape};

use crate::{Dice, terrain};

pub fn codes(name: &str, shape: Shape, dice: &mut Dice) -> Option<Vec<u8>> {
    Some(match name {
        "solid" => vec![1; shape.cells()],
        "caves" => caves(shape, dice),
        "maze" => maze(shape, dice),
        _ => {
            let percent = name.strip_prefix("walls")?.parse().ok()?;
            (0..shape.cells()).map(|_| u8::from(dice.below(100) < percent)).collect()
        }
    })
}

/// Blobs of rock over 55% of the grid.
fn caves(shape: Shape, dice: &mut Dice) -> Vec<u8> {
    let heights = terrain::smooth(shape, 12, dice);
    let level = *heights.clone().select_nth_unstable_by(shape.cells() * 55 / 100, f32::total_cmp).1;
    heights.into_iter().map(|height| u8::from(height < level)).collect()
}

/// A perfect maze with corridors one cell wide, dug depth first.
fn maze(shape: Shape, dice: &mut Dice) -> Vec<u8> {
    let (mut codes, mut trail) = (vec![1; shape.cells()], vec![Cell::default()]);
    codes[0] = 0;
    while let Some(&here) = trail.last() {
        let dig = |step| {
            let door = shape.step(here, step)?;
            shape.step(door, step).filter(|&room| codes[shape.index(room)] == 1).map(|room| [door, room])
        };
        let choices: Vec<_> = STEPS.into_iter().step_by(2).filter_map(dig).collect();
        match choices.get(dice.below(choices.len())) {
            Some(&[door, room]) => {
                (codes[shape.index(door)], codes[shape.index(room)]) = (0, 0);
                trail.push(room);
            }
            None => drop(trail.pop()),
        }
    }
    codes
}

//! The elevation models.

use gridway_core::Shape;

use crate::{Dice, terrain, walls};

pub fn heights(name: &str, shape: Shape, dice: &mut Dice) -> Option<Vec<f32>> {
    Some(match name {
        "hills" => relief(shape, 1.87, dice),
        "terraces" => relief(shape, 2.46, dice).into_iter().map(|height| (height / 4.0).round()).collect(),
        "lidar" => {
            let roughness = 5200.0 / shape.rows.max(shape.cols) as f32;
            relief(shape, 2.83, dice).into_iter().map(|height| height + roughness * dice.unit()).collect()
        }
        "noise" => terrain::noise(shape, dice),
        "trench" => trench(shape, dice)?,
        _ => return None,
    })
}

/// Fractal ground from 0 to 2,000.
fn relief(shape: Shape, growth: f32, dice: &mut Dice) -> Vec<f32> {
    let heights = terrain::fractal(shape, growth, dice);
    let (low, high) = terrain::range(&heights);
    heights.into_iter().map(|height| (height - low) * 2000.0 / (high - low).max(1.0)).collect()
}

/// One lake that fills a maze, and spills at a corner.
fn trench(shape: Shape, dice: &mut Dice) -> Option<Vec<f32>> {
    let inner =
        Shape { rows: shape.rows.saturating_sub(2).max(1), cols: shape.cols.saturating_sub(2).max(1) };
    let maze = walls::codes("maze", inner, dice)?;
    let height = |index: usize| match inner.step(shape.cell(index), (-1, -1)) {
        _ if index == 0 => 50.0,
        Some(cell) if maze[inner.index(cell)] == 0 => dice.unit(),
        _ => 100.0,
    };
    Some((0..shape.cells()).map(height).collect())
}

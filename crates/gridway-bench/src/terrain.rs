//! Random heights. None is negative, so their bits sort as they do.

use gridway_core::Shape;

use crate::Dice;

pub fn noise(shape: Shape, dice: &mut Dice) -> Vec<f32> {
    (0..shape.cells()).map(|_| dice.unit()).collect()
}

/// Noise at every scale, each `growth` times as high as the one of half its width.
pub fn fractal(shape: Shape, growth: f32, dice: &mut Dice) -> Vec<f32> {
    let mut heights = vec![0.0; shape.cells()];
    for octave in 0..shape.rows.max(shape.cols).ilog2().max(1) {
        let (width, height) = (1usize << octave, growth.powi(octave as i32));
        let coarse = Shape { rows: shape.rows / width + 2, cols: shape.cols / width + 2 };
        let knots = noise(coarse, dice);
        let between = |a: f32, b: f32, at: usize| a + (b - a) * (at % width) as f32 / width as f32;
        for (row, heights) in heights.chunks_mut(shape.cols).enumerate() {
            let knots = &knots[row / width * coarse.cols..];
            let down = |col: usize| between(knots[col], knots[col + coarse.cols], row);
            for (col, sum) in heights.iter_mut().enumerate() {
                *sum += height * between(down(col / width), down(col / width + 1), col);
            }
        }
    }
    heights
}

/// Noise in which each cell has been averaged with its four neighbours, some number of times.
pub fn smooth(shape: Shape, times: usize, dice: &mut Dice) -> Vec<f32> {
    let (cells, mut heights) = (shape.cells(), noise(shape, dice));
    for _ in 0..times {
        let around = |index: usize| {
            [0, 1, cells - 1, shape.cols, cells - shape.cols].map(|step| heights[(index + step) % cells])
        };
        heights = (0..cells).map(|index| around(index).iter().sum::<f32>() / 5.0).collect();
    }
    heights
}

/// The least height and the greatest.
pub fn range(heights: &[f32]) -> (f32, f32) {
    heights.iter().fold((f32::MAX, 0.0), |(low, high), &it| (low.min(it), high.max(it)))
}

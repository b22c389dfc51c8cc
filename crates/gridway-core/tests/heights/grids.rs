//! Seeded elevation models, with all that makes draining hard: ties, wide flats, voids and sinks.

use gridway_core::arrows::{Orientation, STEPS};
use gridway_core::{Cell, CellSize, Shape, Spacing};

use crate::common::Dice;

pub const NODATA: f64 = 99.0;

pub struct Land {
    pub shape: Shape,
    /// Whole numbers from 0 to 98, or [`NODATA`]; for some lands, any other numbers.
    pub heights: Vec<f64>,
    pub sinks: Vec<Cell>,
    pub spacing: Spacing,
    pub orientation: Orientation,
}

impl Land {
    /// Square cells, and no sinks.
    pub fn from_fn(rows: usize, cols: usize, height: impl Fn(usize, usize) -> f64) -> Self {
        Self {
            shape: Shape { rows, cols },
            heights: (0..rows * cols).map(|index| height(index / cols, index % cols)).collect(),
            sinks: Vec::new(),
            spacing: Spacing::square(1.0),
            orientation: Orientation::default(),
        }
    }

    pub fn random(shape: Shape, dice: &mut Dice) -> Self {
        let mut heights = match dice.below(4) {
            0 => noise(shape, dice.pick(&[1, 2, 3, 5, 99]), dice),
            1 => (0..shape.cells()).map(|_| dice.below(1 << 20) as f64 / 16.0 - 30_000.25).collect(),
            _ => terraces(shape, dice),
        };
        let holes = dice.pick(&[0, 0, 2, 30, 300]);
        heights.iter_mut().filter(|_| dice.per_mille(holes)).for_each(|height| *height = NODATA);
        let mut sinks: Vec<_> =
            (0..dice.pick(&[0, 0, 1, 9])).map(|_| shape.cell(dice.below(shape.cells()))).collect();
        sinks.retain(|&cell| heights[shape.index(cell)] != NODATA);
        sinks.sort();
        let mut toss = || dice.per_mille(200);
        let orientation = Orientation { by_columns: toss(), reverses_rows: toss(), reverses_cols: toss() };
        Self { shape, heights, sinks, spacing: spacing(shape, dice), orientation }
    }

    /// `None` off the grid and at void.
    pub fn get(&self, cell: Cell, arrow: usize) -> Option<Cell> {
        self.shape.step(cell, STEPS[arrow]).filter(|&next| self.heights[self.shape.index(next)] != NODATA)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let present = (0..self.shape.cells()).filter(|&index| self.heights[index] != NODATA);
        present.map(|index| self.shape.cell(index))
    }
}

fn noise(shape: Shape, levels: usize, dice: &mut Dice) -> Vec<f64> {
    (0..shape.cells()).map(|_| dice.below(levels) as f64).collect()
}

/// Rectangles and thin lines, each of one height, over a plain.
fn terraces(shape: Shape, dice: &mut Dice) -> Vec<f64> {
    let levels = dice.pick(&[2, 4, 30]);
    let mut heights = vec![dice.below(levels) as f64; shape.cells()];
    for _ in 0..dice.pick(&[1, 5, 40, 200]) {
        let first = shape.cell(dice.below(shape.cells()));
        let mut side = |len: usize| if dice.per_mille(300) { 1 } else { 1 + dice.below(len) };
        let (rows, cols) = (side(shape.rows), side(shape.cols));
        let height = dice.below(levels) as f64;
        for row in heights.chunks_mut(shape.cols).skip(first.row).take(rows) {
            row.iter_mut().skip(first.col).take(cols).for_each(|cell| *cell = height);
        }
    }
    // A wall round it all makes lakes of the flats.
    if dice.per_mille(500) {
        let on_edge = |cell: Cell| STEPS.iter().any(|&step| shape.step(cell, step).is_none());
        for index in (0..shape.cells()).filter(|&index| on_edge(shape.cell(index))) {
            heights[index] = if dice.per_mille(20) { dice.below(levels) as f64 } else { 50.0 };
        }
    }
    heights
}

fn spacing(shape: Shape, dice: &mut Dice) -> Spacing {
    let size = |width: f64, height: f64| CellSize {
        steps: STEPS.map(|(down, right)| (down as f64 * height).hypot(right as f64 * width)),
        area: width * height,
    };
    let narrowing = |line: usize| size(30.0 / (1.0 + line as f64 / 20.0), 10.0);
    match dice.below(5) {
        0 => Spacing::even(size(3.0, 4.0)),
        1 => Spacing { sizes: (0..shape.rows).map(narrowing).collect(), ..Spacing::square(1.0) },
        2 => Spacing {
            sizes: (0..shape.cols).map(narrowing).collect(),
            by_columns: true,
            ..Spacing::square(1.0)
        },
        _ => Spacing::square(30.0),
    }
}

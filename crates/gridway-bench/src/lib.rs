//! The grids that the benchmarks run on. A name, a shape and a seed always give the same grid.

mod arrows;
mod costs;
mod heights;
mod terrain;
mod walls;

use gridway_core::arrows::ArrowGrid;
use gridway_core::walls::WallGrid;
use gridway_core::window::View;
use gridway_core::{Error, Grid, Machine, Result, Shape};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// The names of the arrow grids.
pub const ARROW_GRIDS: [&str; 6] = ["uniform", "drift", "snake", "tall-snake", "forest", "rivers"];

/// The names of the wall grids.
pub const WALL_GRIDS: [&str; 7] = ["walls30", "walls41", "walls50", "walls70", "solid", "caves", "maze"];

/// The names of the cost grids.
pub const COST_GRIDS: [&str; 5] = ["dice", "slope", "dig", "pillars", "labyrinth"];

/// The names of the elevation models.
pub const HEIGHT_GRIDS: [&str; 5] = ["hills", "terraces", "lidar", "noise", "trench"];

/// One of [`ARROW_GRIDS`].
pub fn arrow_grid(name: &str, shape: Shape, seed: u64) -> Result<ArrowGrid> {
    let codes = arrows::codes(name, shape, &mut Dice::new(seed)).ok_or_else(|| unknown(name))?;
    ArrowGrid::from_codes(Grid::from_vec(shape.rows, shape.cols, codes)?)
}

/// One of [`WALL_GRIDS`]. The top left and bottom right cells are open.
pub fn wall_grid(name: &str, shape: Shape, seed: u64) -> Result<WallGrid> {
    let mut codes = walls::codes(name, shape, &mut Dice::new(seed)).ok_or_else(|| unknown(name))?;
    (codes[0], codes[shape.cells() - 1]) = (0, 0);
    WallGrid::from_source(&View { shape, values: &codes }, Machine::current()?)
}

/// One of [`COST_GRIDS`]. The cells near the top left and bottom right corners cost 1.
pub fn cost_grid(name: &str, shape: Shape, seed: u64) -> Result<Grid<f32>> {
    let prices = costs::prices(name, shape, &mut Dice::new(seed)).ok_or_else(|| unknown(name))?;
    Grid::from_fn(shape.rows, shape.cols, |cell| {
        let is_in_corner =
            cell.row.max(cell.col) < 3 || (shape.rows - cell.row).max(shape.cols - cell.col) <= 3;
        if is_in_corner { 1.0 } else { prices[shape.index(cell)] }
    })
}

/// One of [`HEIGHT_GRIDS`].
pub fn height_grid(name: &str, shape: Shape, seed: u64) -> Result<Grid<f32>> {
    let heights = heights::heights(name, shape, &mut Dice::new(seed)).ok_or_else(|| unknown(name))?;
    Grid::from_vec(shape.rows, shape.cols, heights)
}

fn unknown(name: &str) -> Error {
    Error::argument(format!("there is no such grid as {name:?}"))
}

/// Random numbers from a generator's raw words, which no release of it changes.
pub struct Dice(Pcg64Mcg);

impl Dice {
    /// Starts from a seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A whole number under a limit.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    fn unit(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }
}

//! What a picture can be of. Each subject asks the engine, and gives every cell an ink.

mod basins;
mod breach;
mod costs;
mod escape;
mod repair;

use gridway_core::arrows::ArrowGrid;

pub use self::costs::CostScene;
use crate::picture::MAP_SIDE;

/// The arrows of a grid, if any form has room for single cells of it.
fn visible_arrows(grid: &ArrowGrid) -> Vec<u8> {
    let shape = grid.shape();
    if shape.rows.max(shape.cols) <= MAP_SIDE { grid.codes().to_vec() } else { Vec::new() }
}

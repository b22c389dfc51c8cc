//! What a picture can be of. Each subject asks the engine, and gives every cell an ink.

mod basins;
mod breach;
mod costs;
mod escape;
mod land;
mod repair;

use gridway_core::arrows::{ArrowGrid, counts_fit};
use gridway_core::{Grid, Machine, Result, memory};

pub use self::costs::CostScene;
pub use self::land::LandScene;
use crate::picture::MAP_SIDE;

/// The arrows of a grid, if any form has room for single cells of it.
fn visible_arrows(grid: &ArrowGrid) -> Vec<u8> {
    let shape = grid.shape();
    if shape.rows.max(shape.cols) <= MAP_SIDE { grid.codes().to_vec() } else { Vec::new() }
}

/// A number in a few digits.
fn brief(value: f64) -> String {
    let digits = match value.abs() {
        0.0 | 1000.0..1e9 => format!("{value:.0}"),
        0.01..1000.0 => format!("{value:.2}").trim_end_matches('0').to_owned(),
        _ => format!("{value:.2e}"),
    };
    digits.trim_end_matches('.').to_owned()
}

/// The logarithm of each cell's accumulation.
fn flow_of(grid: &ArrowGrid, machine: Machine) -> Result<Vec<u8>> {
    match counts_fit::<u32>(grid.shape()) {
        true => logarithms(&grid.accumulation::<u32>(machine)?),
        false => logarithms(&grid.accumulation::<u64>(machine)?),
    }
}

/// Four levels to each doubling, read off the exponent and the first two bits of a float.
fn logarithms<T: Copy + Into<u64>>(accumulation: &Grid<T>) -> Result<Vec<u8>> {
    let level = |count: u64| ((count.max(1) as f32).to_bits() - 1f32.to_bits()) >> 21;
    let mut flow = memory::with_capacity(accumulation.as_slice().len())?;
    flow.extend(accumulation.as_slice().iter().map(|&count| level(count.into()) as u8));
    Ok(flow)
}

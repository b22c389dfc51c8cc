//! The arrow kernels against plain oracles.

mod blocks;
#[path = "../common/mod.rs"]
mod common;
mod grids;
mod oracle;
mod results;

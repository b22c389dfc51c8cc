//! The arrow kernels against plain oracles.

mod blocks;
#[path = "../common/mod.rs"]
mod common;
mod encodings;
mod grids;
mod oracle;
mod repair;
mod results;

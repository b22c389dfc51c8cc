//! Cost grids: each cell has its own price, and a path pays for the cells that it crosses.
//!
//! `field` is the kernel. Costs, arrows and routes are read from it, but for routes over even ground, which are
//! left to the jump point search of `walls`.

mod decoder;
mod field;
mod grid;
mod prices;
mod results;
mod route;
mod rules;
mod waypoints;

pub use decoder::CostDecoder;
pub use grid::{CostGrid, check_price};
pub use route::{CostPath, CostRoute};
pub use rules::CostQuery;

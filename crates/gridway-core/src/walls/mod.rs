//! Wall grids.
//!
//! `wavefront` is the kernel. The fewest walls, the costs and the route are each one way to listen to it.

mod atlas;
mod bits;
mod costs;
mod decoder;
mod fewest;
mod grid;
mod legend;
mod query;
mod route;
mod terrain;
mod wavefront;

pub use costs::UNREACHED;
pub use decoder::{FIRST_PRICED, WallDecoder, way_to_price};
pub use grid::{WallGrid, WallGridBuilder};
pub use legend::Legend;
pub use query::{Places, Query, Route, cells_of};
pub use terrain::{Moves, TERRAINS, Terrain, moves_for};

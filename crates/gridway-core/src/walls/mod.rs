//! Wall grids.
//!
//! `wavefront` is the kernel. The fewest walls, the costs and the route are each one way to listen to it.

mod atlas;
mod bits;
mod costs;
mod fewest;
mod grid;
mod legend;
mod query;
mod route;
mod terrain;
mod wavefront;

pub use costs::UNREACHED;
pub use grid::{WallGrid, WallGridBuilder};
pub use legend::{Legend, WallDecoder};
pub use query::{Places, Query, Route, cells_of};
pub use terrain::{Moves, TERRAINS, Terrain, moves_for};

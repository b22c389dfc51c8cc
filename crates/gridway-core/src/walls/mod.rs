//! Wall grids.
//!
//! `wavefront` is the kernel. The fewest walls, the costs and the route are each one way to listen to it.

mod atlas;
mod bits;
mod clearance;
mod connect;
mod costs;
mod decoder;
mod exits;
mod fewest;
mod grid;
mod jump;
mod legend;
pub(crate) mod octile;
mod query;
mod regions;
mod route;
mod sight;
mod terrain;
mod wavefront;

pub use clearance::Measure;
pub use connect::Connection;
pub use costs::UNREACHED;
pub use decoder::{FIRST_PRICED, WallDecoder, way_to_price};
pub(crate) use exits::directions_in;
pub use grid::{WallGrid, WallGridBuilder};
pub(crate) use jump::{Jumped, Trip};
pub use legend::Legend;
pub use octile::length_of;
pub use query::{Places, Query, Route, cells_of};
pub(crate) use sight::cross;
pub use terrain::{Moves, TERRAINS, Terrain, moves_for};

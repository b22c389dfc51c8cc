//! Wall grids.

mod grid;
mod legend;
mod query;
mod terrain;

pub use grid::{WallGrid, WallGridBuilder};
pub use legend::{Legend, WallDecoder};
pub use query::{Places, Query, Route, cells_of};
pub use terrain::{Moves, TERRAINS, Terrain};

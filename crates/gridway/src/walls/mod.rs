//! Wall grids, and what can be asked of them.

mod builder;
mod grid;
mod measures;
mod search;

pub use builder::WallsBuilder;
pub use grid::Walls;
pub use search::Search;

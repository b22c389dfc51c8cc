//! The calls that read a grid: they tell the format, and give its content the meaning asked for.

mod arrows;
mod costs;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "files")]
mod queries;
mod walls;

#[cfg(feature = "files")]
pub(crate) use arrows::StoredAs;
pub use arrows::{ArrowFile, parse_arrows};
pub use costs::{CostFile, RasterFile, parse_costs};
#[cfg(feature = "files")]
pub use files::{open_arrows, open_raster, read_costs, read_walls};
#[cfg(feature = "files")]
pub use queries::{ListedQuery, Queries, read_queries};
pub use walls::{WallFile, decode_walls, parse_walls};

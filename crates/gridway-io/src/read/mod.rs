//! The calls that read a grid: they tell the format, and give its content the meaning asked for.

mod arrows;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "files")]
mod queries;
mod walls;

#[cfg(feature = "files")]
pub(crate) use arrows::StoredAs;
pub use arrows::{ArrowFile, parse_arrows};
#[cfg(feature = "files")]
pub use files::{RasterFile, open_arrows, open_raster, read_walls};
#[cfg(feature = "files")]
pub use queries::{ListedQuery, Queries, read_queries};
pub use walls::{WallFile, parse_walls};

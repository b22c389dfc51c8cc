//! The calls that read a grid: they tell the format, and give its content the meaning asked for.

mod arrows;
mod costs;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "vectors")]
mod gauges;
#[cfg(feature = "files")]
mod queries;
#[cfg(feature = "files")]
mod records;
mod walls;

#[cfg(feature = "files")]
pub(crate) use arrows::StoredAs;
pub use arrows::{ArrowFile, parse_arrows};
pub use costs::{CostFile, parse_costs};
#[cfg(feature = "files")]
pub use files::{open_arrows, open_heights, open_raster, read_costs, read_walls};
#[cfg(feature = "vectors")]
pub use gauges::{GaugeFile, gauges_from_table, read_gauges};
#[cfg(feature = "files")]
pub use queries::{ListedQuery, Queries, read_queries};
pub use walls::{WallFile, decode_walls, parse_walls};

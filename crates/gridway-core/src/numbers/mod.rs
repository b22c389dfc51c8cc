//! Grids of numbers, as files and arrays hold them, and their translation into cell codes.

mod byte_map;
mod code_table;
mod raster;
mod values;

pub use byte_map::{ByteMap, INVALID};
pub(crate) use code_table::CodeTable;
pub(crate) use raster::scan_runs;
pub use raster::{MemoryRaster, Raster, Visit, Weights};
pub use values::{Number, NumberType, Values};

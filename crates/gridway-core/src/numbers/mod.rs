//! Grids of numbers, as files and arrays hold them, and their translation into cell codes.

mod byte_map;
mod code_table;
mod declared;
mod held;
mod masked;
mod raster;
mod scaled;
mod values;
mod weights;

pub use byte_map::{ByteMap, INVALID};
pub(crate) use code_table::CodeTable;
pub use declared::{Declared, Redeclared, nodata_span};
pub use held::{AsStored, HeldRaster};
pub use masked::Masked;
pub(crate) use raster::scan_runs;
pub use raster::{MemoryRaster, Raster, Visit};
pub use scaled::Scaled;
pub use values::{Number, NumberType, Values};
pub use weights::Weights;

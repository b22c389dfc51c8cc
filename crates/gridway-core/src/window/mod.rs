//! The seam between the engine and the data: sources give windows of a grid, and sinks take them.
//!
//! A grid in memory is one source. A file that is never held whole is another.

mod sink;
mod source;

pub use sink::{FnSink, Sink, SliceSink, copy_to_sink};
pub(crate) use source::{Mapped, Window, range_len};
pub use source::{Source, View, load, read_range};

//! Rivers and catchments of an arrow grid in memory.
//!
//! Each result is a method of [`Flow`]. They rest on the layers, which they take a window at a time and seldom keep.

mod catchments;
mod flow;
mod hand;
mod network;
mod outline;
mod partition;
mod snap;

pub use catchments::{Catchment, Catchments};
pub use flow::Flow;
pub use network::{Network, Reach};
pub use outline::{Polygon, Vertex};
pub use partition::Partition;
pub use snap::Search;

//! Arrow grids.
//!
//! From the bottom up: `tile` holds the kernels, [`blocks`] carries their answers across any distance,
//! and a [`Request`] asks for results. [`layers`] is the table of them that the front ends see.

mod arrow;
pub mod blocks;
mod boundary;
mod count;
mod decoder;
mod diagnosis;
mod encoding;
mod grid;
pub mod layers;
mod meaning;
mod orientation;
mod paths;
mod repair;
mod request;
mod results;
mod sorting;
mod summary;
mod tile;
mod upstream;

use arrow::FateSet;
pub use arrow::{ARROWS, Arrow, FATES, Fate, STEPS, STOP, VOID};
pub(crate) use boundary::Border;
pub use count::{Count, check_counts_fit, counts_fit};
pub use decoder::ArrowDecoder;
pub use diagnosis::{Known, doubt};
pub use encoding::{ENCODINGS, Encoding, encode, encodes_in_bytes};
pub use grid::ArrowGrid;
pub use meaning::Meaning;
pub use orientation::{FirstRow, Orientation, Oriented};
pub use paths::Loop;
pub use repair::HeightOf;
pub use request::Request;
pub use summary::Summary;
pub(crate) use tile::{OwnBasins, SIDE};

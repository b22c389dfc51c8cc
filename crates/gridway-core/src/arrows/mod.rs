//! Arrow grids.

mod arrow;
mod decoder;
mod encoding;
mod grid;

pub use arrow::{ARROWS, Arrow, FATES, Fate, STEPS, STOP, VOID};
pub use decoder::ArrowDecoder;
pub use encoding::{ENCODINGS, Encoding, encode, encodes_in_bytes};
pub use grid::ArrowGrid;

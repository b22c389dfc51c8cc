//! What the user asks of a reader.

use gridway_core::arrows::Encoding;
use gridway_core::walls::Legend;

/// The most cells that a file may hold, unless [`ReadOptions::max_cells`] says otherwise.
pub const MAX_CELLS: u64 = 100_000_000_000;

/// The same for a file under 16 MB, which can only declare or inflate to that many.
pub const MAX_CELLS_OF_SMALL_FILE: u64 = 5_000_000_000;

/// How any file is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// The most cells to accept, in place of [`MAX_CELLS`] and [`MAX_CELLS_OF_SMALL_FILE`].
    pub max_cells: Option<u64>,
    /// Whether what cannot be read by window goes to an unnamed temporary file, and never to memory.
    pub spool: bool,
    /// Tells how many bytes of memory are at hand. It is asked only once a stream has proved large.
    pub at_hand: Option<fn() -> u64>,
}

/// How numbers are read as arrows.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArrowOptions {
    /// The encoding that the user named.
    pub encoding: Option<Encoding>,
    /// The value of void cells, in place of the file's own.
    pub nodata: Option<f64>,
}

/// How numbers and pixels are read as walls.
#[derive(Clone, Debug, Default)]
pub struct WallOptions {
    /// The values that the user named.
    pub legend: Legend,
    /// The grey, from 0 to 255, below which a pixel is a wall.
    pub threshold: Option<f64>,
}

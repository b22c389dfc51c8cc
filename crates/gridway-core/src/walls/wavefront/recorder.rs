//! How a result listens to a front.

use fearless_simd::Simd;

use super::board::Board;
use crate::Result;

/// Is told of each cell that a front reaches.
pub(in crate::walls) trait Recorder: Send {
    /// Whether the patch of a square with no cell left may serve another. Memory then follows the front's
    /// length, not the area behind it.
    const REUSES_PATCHES: bool = true;

    /// Makes room for this many patches, and expects up to `capacity`.
    fn reserve(&mut self, _patches: usize, _capacity: usize) -> Result<()> {
        Ok(())
    }

    /// The front has reached some cells of a square at a level. `patch` is the number of its patch there.
    #[inline(always)]
    fn record<S: Simd>(&mut self, _simd: S, _patch: usize, _square: usize, _cells: Board<S>, _level: u64) {}

    /// The front is done with a square.
    #[inline(always)]
    fn retire(&mut self, _patch: usize, _square: usize) {}
}

impl Recorder for () {}

//! All that a block needs to know of the rest of the grid.

use bytemuck::{Pod, Zeroable};

use crate::Rect;

/// A slot at which a loop comes into the block.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(in crate::arrows) struct LoopEntry {
    pub slot: u64,
    /// The cells, or the weight, of the loop's whole basin.
    pub total: f64,
}

/// What becomes of the paths that leave a block, and what flows into it. Unwanted parts are empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Context {
    pub(in crate::arrows) area: Rect,
    /// The fate, the basin and the steps at each exit.
    pub(in crate::arrows) fates: Vec<u8>,
    pub(in crate::arrows) basins: Vec<u64>,
    pub(in crate::arrows) steps: Vec<u64>,
    /// For each slot: the cells, or the weight, that come in there.
    pub(in crate::arrows) inflows: Vec<f64>,
    pub(in crate::arrows) loop_entries: Vec<LoopEntry>,
    /// For each row: how many ends of the grid come before the block's part of it.
    pub(in crate::arrows) ends_before: Vec<u64>,
    /// The ends within the block that its rim does not know of, as places in the grid, in order: exits
    /// into void, and the first cells of loops that leave the block.
    pub(in crate::arrows) late_ends: Vec<u64>,
}

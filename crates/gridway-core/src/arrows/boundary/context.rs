//! All that a block needs to know of the rest of the grid.

use bytemuck::{Pod, Zeroable};

use crate::Rect;

/// A slot at which a loop comes into the block.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(in crate::arrows) struct LoopEntry {
    /// The slot of the block's border that the loop steps into.
    pub slot: u64,
    /// The cells, or the weight, of the loop's whole basin.
    pub total: f64,
}

/// What becomes of the paths that leave a block, and what flows into it. Unwanted lists are empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Context {
    /// The block's cells.
    pub(in crate::arrows) area: Rect,
    /// For each exit: the fate of its path.
    pub(in crate::arrows) fates: Vec<u8>,
    /// For each exit: the number of its basin.
    pub(in crate::arrows) basins: Vec<u64>,
    /// For each exit: the steps of its path, from the exit on.
    pub(in crate::arrows) steps: Vec<u64>,
    /// For each slot: the cells, or the weight, that come in there.
    pub(in crate::arrows) inflows: Vec<f64>,
    /// For steps and accumulation: each slot at which a loop comes in.
    pub(in crate::arrows) loop_entries: Vec<LoopEntry>,
    /// For each row: how many ends of the grid come before the block's first cell in it.
    pub(in crate::arrows) ends_before: Vec<u64>,
    /// The ends within the block that its rim does not know of, as indices in the grid, in order: exits
    /// into void, and the first cells of loops that leave the block.
    pub(in crate::arrows) late_ends: Vec<u64>,
}

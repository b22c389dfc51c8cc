//! Within a level, cells may be reached in any order. Going for the other end first lets two fronts in one
//! open region meet without flooding all of it.

use super::patch::Tiling;
use crate::Cell;

/// The patches that a round visits while it has a heading.
const SPEARHEAD: usize = 4;

pub(super) struct Heading {
    stride: usize,
    tile: usize,
    /// How many more patches may be compared. In a maze the heading is no help, and must cost little.
    effort: usize,
    ranked: Vec<(u64, u32)>,
}

impl Heading {
    pub fn new(tiling: Tiling, cell: Cell) -> Self {
        Self { stride: tiling.stride, tile: tiling.tile(cell), effort: 4 * tiling.len(), ranked: Vec::new() }
    }

    /// Moves the patches that should be visited now to the front, and returns how many they are.
    pub fn pick(&mut self, waiting: &mut [u32], tile_of: impl Fn(u32) -> usize) -> usize {
        if waiting.len() <= SPEARHEAD || waiting.len() > self.effort {
            return waiting.len();
        }
        self.effort -= waiting.len();
        let place = |tile: usize| ((tile / self.stride) as u64, (tile % self.stride) as u64);
        let goal = place(self.tile);
        let distance = |(row, col): (u64, u64)| {
            row.abs_diff(goal.0).saturating_pow(2).saturating_add(col.abs_diff(goal.1).saturating_pow(2))
        };
        self.ranked.clear();
        self.ranked.extend(waiting.iter().map(|&patch| (distance(place(tile_of(patch))), patch)));
        self.ranked.select_nth_unstable(SPEARHEAD);
        waiting.iter_mut().zip(&self.ranked).for_each(|(patch, ranked)| *patch = ranked.1);
        SPEARHEAD
    }
}

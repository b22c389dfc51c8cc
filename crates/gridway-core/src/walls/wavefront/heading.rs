//! Within a level, cells may be reached in any order. Going for the other front first lets two fronts in one
//! open region meet without flooding all of it.

use crate::Cell;
use crate::walls::atlas::Atlas;

/// The patches that a round visits while it has a heading.
const SPEARHEAD: usize = 4;
/// The comparisons that a heading may make in all, for each square of the grid.
const EFFORT_PER_SQUARE: usize = 4;

/// Picks the waiting patches that lie nearest to one square.
pub(super) struct Heading {
    /// The atlas's stride, which turns a square's number into a row and a column.
    stride: usize,
    /// The square to head for.
    square: usize,
    /// How many more patches may be compared. In a maze the heading is no help, and must cost little.
    effort: usize,
    /// Scratch space: each waiting patch, after a measure of its distance.
    ranked: Vec<(u64, u32)>,
}

impl Heading {
    pub fn new(atlas: Atlas, cell: Cell) -> Self {
        Self {
            stride: atlas.stride,
            square: atlas.square(cell),
            effort: EFFORT_PER_SQUARE * atlas.len(),
            ranked: Vec::new(),
        }
    }

    /// Moves the patches that should be visited now to the start of the list, and returns how many they are.
    pub fn pick(&mut self, waiting: &mut [u32], square_of: impl Fn(u32) -> usize) -> usize {
        if waiting.len() <= SPEARHEAD || waiting.len() > self.effort {
            return waiting.len();
        }
        self.effort -= waiting.len();
        let row_and_col = |square: usize| ((square / self.stride) as u64, (square % self.stride) as u64);
        let goal = row_and_col(self.square);
        let distance = |(row, col): (u64, u64)| {
            row.abs_diff(goal.0).saturating_pow(2).saturating_add(col.abs_diff(goal.1).saturating_pow(2))
        };
        self.ranked.clear();
        self.ranked.extend(waiting.iter().map(|&patch| (distance(row_and_col(square_of(patch))), patch)));
        self.ranked.select_nth_unstable(SPEARHEAD);
        waiting.iter_mut().zip(&self.ranked).for_each(|(patch, ranked)| *patch = ranked.1);
        SPEARHEAD
    }
}

//! Counts ends in row order across a rectangle of blocks, which is what numbers the basins.
//!
//! A basin's number is 1, plus the ends in the rows above its end, plus the ends to the left in its row.
//! A block knows most of its own ends. The others are **late**, since only a larger rectangle can tell:
//! an exit that steps into void, and the first cell of a loop that crosses blocks.

use super::join::Join;
use crate::arrows::boundary::Spot;
use crate::{Cell, Result, memory};

/// The ends within a [`Join`].
pub(super) struct Numbering<'a> {
    /// The rectangle and its parts.
    join: &'a Join<'a>,
    /// The ends that no part knows of, as indices in the grid, in order.
    pub late: Vec<u64>,
    /// Where each row's ends begin in `late`, and where the last row's stop.
    late_rows: Vec<u32>,
    /// For each row, and each part in it and one past the last: the ends known to the parts to the left.
    known_before: Vec<u64>,
}

impl<'a> Numbering<'a> {
    /// `from_above` holds the ends within the rectangle that a larger one has found.
    pub fn new(join: &'a Join<'a>, from_above: &[u64]) -> Result<Self> {
        let found = join.into_void.iter().chain(&join.loops).map(|&node| join.spot(node).index);
        let mut late: Vec<u64> = found.chain(from_above.iter().copied()).collect();
        late.sort_unstable();

        debug_assert!(late.is_sorted_by(|one, next| one < next), "no end is found twice");

        let mut late_rows = memory::with_capacity(join.area.rows + 1)?;
        let mut passed = 0;
        for row in join.area.top..=join.area.bottom() {
            passed +=
                late[passed..].iter().take_while(|&&index| index < (row * join.grid.cols) as u64).count();
            late_rows.push(passed as u32);
        }

        let mut known_before = memory::with_capacity(join.area.rows * (join.across + 1))?;
        for band in join.parts.chunks(join.across) {
            for row in 0..band[0].area.rows {
                let mut total = 0;
                known_before.push(0);
                known_before.extend(band.iter().map(|part| {
                    total += part.ends_per_row[row];
                    total
                }));
            }
        }
        Ok(Self { join, late, late_rows, known_before })
    }

    /// How many ends of the rectangle lie left of a cell: those that are late, and those known to the
    /// first `parts` parts of its row.
    #[inline]
    pub fn left_of(&self, cell: Cell, parts: usize) -> u64 {
        let row = cell.row - self.join.area.top;
        let late = &self.late[self.late_rows[row] as usize..self.late_rows[row + 1] as usize];
        let index = self.join.grid.index(cell) as u64;
        self.known_before[row * (self.join.across + 1) + parts]
            + late.partition_point(|&end| end < index) as u64
    }

    /// How many ends of the rectangle lie in a row.
    pub fn in_row(&self, row: usize) -> u64 {
        self.left_of(Cell { row, col: self.join.area.right() }, self.join.across)
    }

    /// A spot's cell, and its rank in the rectangle given that in its part.
    pub fn lift(&self, spot: Spot) -> (Cell, u64) {
        let cell = self.join.grid.cell(spot.index as usize);
        let parts = self.join.parts[..self.join.across].partition_point(|part| part.area.right() <= cell.col);
        (cell, spot.rank + self.left_of(cell, parts))
    }
}

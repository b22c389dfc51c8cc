//! Numbers the cells at which a path can cross into a block or out of it.

use crate::{Cell, Rect, Shape};

/// The cells on those sides of a block that are not the grid's edge. Each has a slot: first the top row,
/// then the bottom row, then what remains of the left and of the right column.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Border {
    /// The block's cells.
    area: Rect,
    /// 1 for each side that has slots of its own: top, bottom, left, right.
    sides: [usize; 4],
    /// The first slot of the bottom, of the left and of the right, and the number of slots.
    starts: [usize; 4],
}

impl Border {
    /// The border of an area. In a block of one row the top has the slots, and in one of one column the left.
    pub fn new(area: Rect, grid: Shape) -> Self {
        let top = usize::from(area.top > 0);
        let left = usize::from(area.left > 0);
        let bottom = usize::from(area.bottom() < grid.rows && area.rows > top);
        let right = usize::from(area.right() < grid.cols && area.cols > left);
        let across = (top + bottom) * area.cols;
        let middle = area.rows - top - bottom;
        let starts = [top * area.cols, across, across + left * middle, across + (left + right) * middle];
        Self { area, sides: [top, bottom, left, right], starts }
    }

    /// How many slots there are.
    pub fn len(&self) -> usize {
        self.starts[3]
    }

    /// Whether the two differ only in where they lie.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.area.rows, self.area.cols, self.sides) == (other.area.rows, other.area.cols, other.sides)
    }

    /// The slot of a cell of the border.
    #[inline]
    pub fn slot(&self, cell: Cell) -> usize {
        let [top, bottom, left, _] = self.sides;
        let row = cell.row - self.area.top;
        let col = cell.col - self.area.left;
        let slot = if row < top {
            col
        } else if row + bottom >= self.area.rows {
            self.starts[0] + col
        } else {
            self.starts[if col < left { 1 } else { 2 }] + row - top
        };
        debug_assert_eq!(self.cell(slot), cell, "the cell is on the border");
        slot
    }

    /// The cell of the grid in a slot.
    #[inline]
    pub fn cell(&self, slot: usize) -> Cell {
        debug_assert!(slot < self.len());
        let area = self.area;
        let [bottom, left, right, _] = self.starts;
        let (row, col) = if slot < bottom {
            (0, slot)
        } else if slot < left {
            (area.rows - 1, slot - bottom)
        } else if slot < right {
            (self.sides[0] + slot - left, 0)
        } else {
            (self.sides[0] + slot - right, area.cols - 1)
        };
        Cell { row: area.top + row, col: area.left + col }
    }

    /// The cells, in the order of their slots.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> {
        (0..self.len()).map(move |slot| self.cell(slot))
    }
}

//! Numbers the cells round a rectangle.

use crate::{Cell, Rect};

/// The cells round an area: the row above, the row below, the column on the left and that on the right. Some may lie
/// off the grid, where -1 wraps round.
#[derive(Clone, Copy)]
pub(super) struct Ring(pub Rect);

impl Ring {
    /// The cells, in the order of their numbers.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Rect { top, left, cols, .. } = self.0;
        let whole_row =
            move |row| (0..cols + 2).map(move |col| Cell { row, col: (left + col).wrapping_sub(1) });
        let column = move |col| (top..self.0.bottom()).map(move |row| Cell { row, col });
        let rows = [top.wrapping_sub(1), self.0.bottom()].into_iter().flat_map(whole_row);
        rows.chain([left.wrapping_sub(1), self.0.right()].into_iter().flat_map(column))
    }

    /// The number of a cell of the ring that is in the grid.
    pub fn number(self, cell: Cell) -> usize {
        let Rect { top, left, rows, cols } = self.0;
        match () {
            () if cell.row < top => cell.col + 1 - left,
            () if cell.row >= top + rows => cols + 2 + cell.col + 1 - left,
            () if cell.col < left => 2 * (cols + 2) + cell.row - top,
            () => 2 * (cols + 2) + rows + cell.row - top,
        }
    }
}

//! Lists of cells: one path, or every loop.

use super::{Arrow, ArrowGrid};
use crate::{Cell, Result, memory};

/// A closed path.
///
/// ```
/// let loops = "RRL".parse::<gridway::Arrows>()?.loops()?;
/// assert_eq!((loops[0].cells.len(), loops[0].basin_cells), (2, 3));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Loop {
    /// Its cells in path order, from the first in row order.
    pub cells: Vec<Cell>,
    /// How many cells lie on it or run into it.
    pub basin_cells: u64,
}

impl ArrowGrid {
    /// The cells of one path, each once. A void cell has none.
    pub fn trace(&self, start: Cell) -> Result<Vec<Cell>> {
        self.shape().check(start)?;
        let len = if self.get(start) == Arrow::Void { 0 } else { self.path_len(start) };
        let mut cells = memory::with_capacity(len)?;
        cells.extend(self.walk(start).take(len));
        Ok(cells)
    }

    /// The loops whose first cells and basin sizes a job has gathered.
    pub fn loops_from(&self, mut ends: Vec<(Cell, u64)>) -> Result<Vec<Loop>> {
        ends.sort_unstable();
        let mut loops = memory::with_capacity(ends.len())?;
        for (end, basin_cells) in ends {
            let len = 1 + self.walk(end).skip(1).take_while(|&cell| cell != end).count();
            let mut cells = memory::with_capacity(len)?;
            cells.extend(self.walk(end).take(len));
            loops.push(Loop { cells, basin_cells });
        }
        Ok(loops)
    }

    fn walk(&self, start: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(start), |&cell| self.next(cell))
    }

    /// Finds a loop without marking any cell (Brent's method), so that a short path costs little.
    fn path_len(&self, start: Cell) -> usize {
        let (mut mark, mut marked_at) = (start, 0);
        let mut len = 1;
        for cell in self.walk(start).skip(1) {
            if cell == mark {
                let lap = len - marked_at;
                return lap
                    + self.walk(start).zip(self.walk(start).skip(lap)).take_while(|(a, b)| a != b).count();
            }
            if len.is_power_of_two() {
                (mark, marked_at) = (cell, len);
            }
            len += 1;
        }
        len
    }
}

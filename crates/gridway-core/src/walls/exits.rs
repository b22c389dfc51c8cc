//! The moves that can be made from a cell.
//!
//! A **direction** is the code of an arrow: 0 is east, they run clockwise, and diagonals are odd. A set of them is a
//! byte. A cell's **neighbourhood** has a bit for each open one of the nine cells round it, in row order.

use super::grid::spread;
use super::{Moves, WallGrid};
use crate::Cell;
use crate::arrows::STEPS;

/// The direction that leads back along another.
pub(super) const fn opposite(direction: usize) -> u8 {
    (direction as u8 + 4) % 8
}

/// The directions in a set.
#[inline(always)]
pub(crate) fn directions_in(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// The directions of the open neighbours.
pub(super) const fn open_directions(neighbourhood: usize) -> u8 {
    let mut open = 0;
    let mut direction = 0;
    while direction < 8 {
        let (down, right) = STEPS[direction];
        open |= (neighbourhood >> (4 + 3 * down + right) & 1) << direction;
        direction += 1;
    }
    open as u8
}

/// Those of the directions of the open neighbours in which a path may move.
#[inline(always)]
pub(super) const fn allowed(open: u8, moves: Moves) -> u8 {
    const STRAIGHT: u8 = 0b0101_0101;
    match moves {
        Moves::Straight => open & STRAIGHT,
        Moves::Diagonal => open & (STRAIGHT | open.rotate_left(1) & open.rotate_right(1)),
        Moves::Squeeze => open,
    }
}

impl WallGrid {
    /// The directions in which a path may move from a cell without breaking a wall.
    #[inline(always)]
    pub(crate) fn exits(&self, cell: Cell, moves: Moves) -> u8 {
        static OPEN: [u8; 512] = {
            let mut table = [0; 512];
            let mut neighbourhood = 0;
            while neighbourhood < 512 {
                table[neighbourhood] = open_directions(neighbourhood);
                neighbourhood += 1;
            }
            table
        };
        let shape = self.shape();
        let open = if cell.row > 0 && cell.col > 0 && cell.row + 1 < shape.rows && cell.col + 1 < shape.cols {
            let left = shape.index(cell) - 1;
            let row = |first: usize| !self.bits(first).0 as usize & 7;
            OPEN[row(left - shape.cols) | row(left) << 3 | row(left + shape.cols) << 6]
        } else {
            self.open_at_edge(cell)
        };
        allowed(open, moves)
    }

    /// The same for 16 x 16 cells, from this one on.
    pub(crate) fn exits_of_plot(&self, first: Cell, moves: Moves) -> [[u8; 16]; 16] {
        // A byte of ones for each open cell, with a ring round the plot.
        let mut open = [[[0; 8]; 3]; 18];
        for (down, open) in (-1..).zip(&mut open) {
            let bits = match self.shape().step(first, (down, 0)) {
                Some(cell) if cell.col > 0 => self.open_bits(cell.moved((0, -1))),
                cell => cell.map_or(0, |cell| self.open_bits(cell) << 1),
            };
            *open = [0, 8, 16].map(|bit| (spread((bits >> bit) as u8) * 0xff).to_le_bytes());
        }
        let mut exits = [[0; 16]; 16];
        for (row, exits) in exits.iter_mut().enumerate() {
            for (direction, (down, right)) in STEPS.into_iter().enumerate() {
                let beside = &open[row + (1 + down) as usize].as_flattened()[(1 + right) as usize..][..16];
                for (exits, open) in exits.iter_mut().zip(beside) {
                    *exits |= open & 1 << direction;
                }
            }
        }
        exits.as_flattened_mut().iter_mut().for_each(|open| *open = allowed(*open, moves));
        exits
    }

    #[inline(never)]
    fn open_at_edge(&self, cell: Cell) -> u8 {
        let is_open = |step| self.shape().step(cell, step).is_some_and(|next| self.is_open(next));
        (0..8).fold(0, |open, direction| open | u8::from(is_open(STEPS[direction])) << direction)
    }
}

//! Boards with a chosen answer or a chosen length of path, for finding the number at which a program fails.

use gridway_core::{Cell, Shape};

use super::{Generator, Random, patterns};
use crate::board::{Alphabet, Board, DOWN, LEFT, OPEN, RIGHT, UP, WALL};
use crate::judge::Question;

impl Generator<'_> {
    /// The highest answer that [`with_answer`](Self::with_answer) gives. None is much higher.
    pub fn highest_answer(self, question: Question) -> usize {
        let Shape { rows, cols } = self.limits.largest();
        let longest = *self.limits.sides.end();
        let moves = longest + self.limits.fit((longest, longest).into()).cols - 2;
        match question {
            Question::Escaping | Question::LongestPath => rows * cols,
            Question::Loops => rows * cols / 2,
            Question::LastCell => longest,
            Question::FewestWalls { extra } => moves - 1 + extra as usize,
            Question::FewestTurns => moves,
        }
    }

    /// A small board whose answer ends in `number`, from 1 to the highest. Its paths are as short as may be.
    pub fn with_answer(self, question: Question, number: usize) -> Board {
        let board = match question {
            Question::Escaping => {
                let shape = self.holding(number + 2 * number.isqrt() + 6);
                Board::from_fn(shape, |cell| escape_or_circle(shape, cell, number))
            }
            Question::Loops => {
                let cols = 2 * (number / 2).isqrt().max(1);
                let shape = self.limits.fit(((2 * number).div_ceil(cols), cols).into());
                let cols = (2 * number).div_ceil(shape.rows).next_multiple_of(2);
                let shape = Shape { cols, ..shape };
                Board::from_fn(shape, |cell| match shape.index(cell) / 2 < number {
                    true => [RIGHT, LEFT][cell.col % 2],
                    false => UP,
                })
            }
            Question::LongestPath => self.with_path(number),
            Question::LastCell => Board::from_fn((1, number).into(), |_| RIGHT),
            Question::FewestWalls { extra } => {
                let walls = number - extra as usize;
                let is_wall = |cell: Cell| (1..=walls).contains(&(cell.row + cell.col));
                Board::from_fn(self.crossed_in(walls + 1), |cell| if is_wall(cell) { WALL } else { OPEN })
            }
            Question::FewestTurns => Board::from_fn(self.crossed_in(number), |_| UP),
        };
        self.limits.conform(board)
    }

    /// A snake that is cut off after `length` cells, where it leaves by the bottom edge if it may.
    pub fn with_path(self, length: usize) -> Board {
        let shape = self.holding(length);
        let mut board = patterns::snake(Alphabet::Arrows, shape, &mut Random::new(0));
        let mut cell = Some(Cell::default());
        for step in 1..=shape.cells() {
            let Some(here) = cell else { break };
            cell = board.next(here);
            if step >= length {
                board.codes[shape.index(here)] = DOWN;
            }
        }
        self.limits.conform(board)
    }

    /// A shape near a square, whose last row is needed to hold so many cells.
    fn holding(self, cells: usize) -> Shape {
        let largest = self.limits.largest();
        let cols = cells.isqrt().max(cells.div_ceil(largest.rows)).min(largest.cols);
        self.limits.fit(Shape { rows: cells.div_ceil(cols), cols })
    }

    /// A shape whose corners are at least so many moves apart, and no more unless it must be square.
    fn crossed_in(self, moves: usize) -> Shape {
        let squarish = Shape { rows: (moves + 2).div_ceil(2), cols: (moves + 2) / 2 };
        if squarish.cells() <= *self.limits.cells.end() {
            self.limits.fit(squarish)
        } else {
            Shape { rows: 1, cols: moves + 1 }
        }
    }
}

/// The first cells in row order go up and out. The others go down to a loop in the bottom right corner, or
/// are that loop, unless too few are left for one.
fn escape_or_circle(shape: Shape, cell: Cell, escaping: usize) -> u8 {
    match shape.index(cell) {
        index if index < escaping => UP,
        _ if cell.row + 1 < shape.rows => DOWN,
        _ if cell.col + 1 < shape.cols => RIGHT,
        _ => LEFT,
    }
}

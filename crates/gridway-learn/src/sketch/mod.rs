//! A **sketch** is a small grid that a learner draws: arrows for escape, or walls with a start and a goal for breach.

mod answer;
mod fills;
mod grids;
mod input;
mod link;
#[cfg(test)]
mod tests;

pub use answer::{Mark, Solved};
pub use fills::Fill;
use gridway_core::{Cell, Shape};

use crate::board::{Board, OPEN, RIGHT};
use crate::error::Result;
use crate::explain::Lesson;
use crate::judge::{Question, describe};
use crate::say;

/// A grid that is being drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// Arrows, or else open cells and walls.
    board: Board,
    /// The start and the goal among walls. Arrows have none.
    ends: Option<[Cell; 2]>,
}

impl Sketch {
    /// The most rows, and the most columns: those of Baekjoon 17090.
    pub const MOST_SIDE: usize = 500;

    /// The arrows that a visitor sees first.
    pub fn escape_example() -> Self {
        Self { board: Board::from_fn((11, 15).into(), |_| RIGHT), ends: None }.filled(Fill::Caves, 5)
    }

    /// The walls that a visitor sees first.
    pub fn breach_example() -> Self {
        let rows = [
            "000110000011000",
            "010110111011010",
            "010110001011010",
            "010011101001010",
            "011001101101011",
            "111001001100010",
            "001101011111010",
            "101101011111011",
            "100001000100011",
            "111111110101111",
            "000110000100100",
        ];
        let board = Board::sketch(&rows.join("/"), "01");
        Self { ends: Some([Cell::default(), board.corner()]), board }
    }

    /// Its rows and columns.
    pub fn shape(&self) -> Shape {
        self.board.shape
    }

    /// In row order. Arrows are 0 to 3, clockwise from the right; an open cell is 0 and a wall 1.
    pub fn codes(&self) -> &[u8] {
        &self.board.codes
    }

    /// The start and the goal, if these are walls.
    pub fn ends(&self) -> Option<[Cell; 2]> {
        self.ends
    }

    /// Gives a cell a code. The start and the goal are never walled in this way, though a pasted input may have
    /// them on walls.
    pub fn paint(&mut self, index: usize, code: u8) {
        let is_end = self.ends.is_some_and(|ends| ends.contains(&self.shape().cell(index)));
        let code = code % (1 << self.bits_per_cell());
        if let Some(cell) = self.board.codes.get_mut(index).filter(|_| !is_end || code == OPEN) {
            *cell = code;
        }
    }

    /// Puts the start (0) or the goal (1) on a cell, which it opens. It does not go where the other is.
    pub fn move_end(&mut self, end: usize, index: usize) {
        let cell = self.shape().cell(index);
        let ends = self.ends.as_mut().filter(|ends| !ends.contains(&cell));
        if let Some((end, code)) =
            ends.and_then(|ends| ends.get_mut(end)).zip(self.board.codes.get_mut(index))
        {
            (*end, *code) = (cell, OPEN);
        }
    }

    /// Keeps the top left, and an end in the bottom right corner stays in that corner. New cells have the code 0.
    pub fn resized(&self, shape: Shape) -> Result<Self> {
        check_shape(shape)?;
        let code = |cell| if self.shape().contains(cell) { self.board.get(cell) } else { 0 };
        let board = Board::from_fn(shape, code);
        let corner = board.corner();
        let place = |end: Cell| match end == self.board.corner() && end != Cell::default() {
            true => corner,
            false => Cell { row: end.row.min(corner.row), col: end.col.min(corner.col) },
        };
        let apart =
            |[start, goal]: [Cell; 2]| if start == goal { [Cell::default(), corner] } else { [start, goal] };
        Ok(Self { board, ends: self.ends.map(|ends| apart(ends.map(place))) }.with_open_ends())
    }

    /// The lessons that answer its question, the most fitting first.
    pub fn lessons(&self) -> Vec<&'static Lesson> {
        Lesson::answering(if self.ends.is_some() {
            Question::FewestWalls { extra: 0 }
        } else {
            Question::Escaping
        })
    }

    fn with_open_ends(mut self) -> Self {
        for end in self.ends.into_iter().flatten() {
            self.board.codes[self.board.shape.index(end)] = OPEN;
        }
        self
    }

    fn bits_per_cell(&self) -> usize {
        if self.ends.is_some() { 1 } else { 2 }
    }
}

fn check_shape(shape: Shape) -> Result<()> {
    let sides = 1..=Sketch::MOST_SIDE;
    if sides.contains(&shape.rows) && sides.contains(&shape.cols) {
        return Ok(());
    }
    Err(say!(CANNOT_BE_DRAWN, shape = describe(shape), most = Sketch::MOST_SIDE).into())
}

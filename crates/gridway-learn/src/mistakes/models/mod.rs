//! Mistakes as programs that can be run on a small board, to see what they would print.

pub mod orders;
pub mod queues;
pub mod search;
pub mod traps;
pub mod walk;

use std::rc::Rc;

use gridway_core::{Cell, Shape};

use crate::board::Board;
use crate::error::Result;
use crate::judge::Answer;
use crate::messages::{self, Phrase, Text};

/// A change of row and of column.
pub type Step = (isize, isize);

/// What a program with some mistake does on one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prediction {
    /// The mistake does no harm here.
    Right,
    /// It prints an answer with this [gist](crate::judge::Question::gist).
    Prints(Answer),
    /// The same, unless it first strays so far from the grid that it crashes.
    PrintsOrCrashes(Answer),
    /// It never finds an answer, and prints a placeholder or nothing, or crashes.
    NoAnswer,
    /// It runs until time, memory or the stack gives out.
    NeverEnds,
    /// It reads outside the grid, so anything may happen.
    Unknown,
}

impl Prediction {
    pub fn number(number: u64) -> Self {
        Self::Prints(vec![number as i64])
    }

    /// Whether the program is likely to fail, where the right answer has this gist.
    pub fn is_wrong(&self, expected: &[i64]) -> bool {
        match self {
            Self::Right => false,
            Self::Prints(answer) | Self::PrintsOrCrashes(answer) => answer != expected,
            Self::NoAnswer | Self::NeverEnds | Self::Unknown => true,
        }
    }
}

type Predict = dyn Fn(&Board) -> Result<Prediction>;

/// One way to write a mistake.
#[derive(Clone)]
pub struct Model(Rc<Predict>);

impl Model {
    pub fn new(predict: impl Fn(&Board) -> Result<Prediction> + 'static) -> Self {
        Self(Rc::new(predict))
    }

    pub fn predict(&self, board: &Board) -> Result<Prediction> {
        (self.0)(board)
    }
}

/// Some of a grid's four edges, each a bit, in the order of the arrows that point at them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges(u8);

impl Edges {
    /// Each alone; both first ones; both last ones; and all.
    pub const LIKELY: [Self; 7] = [Self(1), Self(2), Self(4), Self(8), Self(12), Self(3), Self(15)];

    /// Whether the edge that this arrow points at is one of them.
    pub fn has(self, arrow: u8) -> bool {
        self.0 >> arrow & 1 == 1
    }

    /// Whether a cell lies on one of them.
    pub fn hold(self, cell: Cell, shape: Shape) -> bool {
        let is_on = [cell.col + 1 == shape.cols, cell.row + 1 == shape.rows, cell.col == 0, cell.row == 0];
        (0..4).any(|arrow| self.has(arrow) && is_on[usize::from(arrow)])
    }

    /// Whether a row and column off the grid lie past these edges alone.
    pub fn lead_to(self, (row, col): (isize, isize), shape: Shape) -> bool {
        let is_past = [col >= shape.cols as isize, row >= shape.rows as isize, col < 0, row < 0];
        (0..4).all(|arrow| self.has(arrow) || !is_past[usize::from(arrow)])
    }

    /// Such as `the first row and the first column`.
    pub fn name(self, between: Text) -> Phrase {
        let names = [messages::LAST_COLUMN, messages::LAST_ROW, messages::FIRST_COLUMN, messages::FIRST_ROW];
        let names: Vec<_> =
            (0..4).rev().filter(|&arrow| self.has(arrow)).map(|arrow| names[usize::from(arrow)]).collect();
        Phrase::join(&names, between)
    }
}

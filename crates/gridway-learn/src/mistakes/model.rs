//! A mistake as a program that can be run, to see what it would print.

use gridway_core::Result;

use crate::board::Board;

/// What a program with some mistake does on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prediction {
    /// The mistake does no harm here.
    Right,
    Prints(u64),
    /// It never finds an answer, and prints a placeholder or nothing, or crashes.
    NoAnswer,
    /// It runs until time, memory or the stack gives out.
    NeverEnds,
}

impl Prediction {
    pub fn is_wrong(self, expected: &[i64]) -> bool {
        match self {
            Self::Right => false,
            Self::Prints(number) => expected != [number as i64],
            Self::NoAnswer | Self::NeverEnds => true,
        }
    }
}

/// A wrong approach that can be run.
#[derive(Debug)]
pub struct Model {
    /// How many ways there are to write it, such as the orders in which to try the neighbours.
    pub variants: usize,
    pub predict: fn(&Board, usize) -> Result<Prediction>,
}

impl Model {
    /// On this board, how many of the variants are wrong.
    pub fn failures(&self, board: &Board, expected: &[i64]) -> Result<usize> {
        let wrong = |variant| Ok(usize::from((self.predict)(board, variant)?.is_wrong(expected)));
        (0..self.variants).map(wrong).sum()
    }

    pub fn always_fails(&self, board: &Board, expected: &[i64]) -> Result<bool> {
        Ok((self.predict)(board, 0)?.is_wrong(expected) && self.failures(board, expected)? == self.variants)
    }
}

//! A right search for the cheapest way, with a wrong idea of the moves, the costs or the edges.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use gridway_core::{Cell, Shape};

use super::{Edges, Model, Prediction, Step};
use crate::board::{Alphabet, Board, WALL, direction};
use crate::problems::Problem;

/// A row and a column, which may lie off the grid.
type Position = (isize, isize);

/// What the program finds past an edge that it does not check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surround {
    Nothing,
    /// One more line of cells, as in an array with room to spare.
    Ring {
        edges: Edges,
        cost: i64,
    },
    /// The opposite edge, as Python gives for an index of -1.
    Wraps(Edges),
    /// The row before or after, as when all cells lie in one array.
    OneRow(Edges),
}

#[derive(Clone, Debug)]
pub struct Search {
    pub alphabet: Alphabet,
    /// What is added to the answer.
    pub extra: i64,
    pub moves: Vec<Step>,
    /// What every move costs, besides its wall or turn.
    pub toll: i64,
    /// The lines that are never entered.
    pub left_out: Edges,
    pub surround: Surround,
}

impl Search {
    /// The search that is right.
    pub fn of(problem: &Problem) -> Self {
        Self::new(problem.format.alphabet, problem.question.extra())
    }

    pub fn new(alphabet: Alphabet, extra: i64) -> Self {
        Self {
            alphabet,
            extra,
            moves: (0..4).map(direction).collect(),
            toll: 0,
            left_out: Edges::default(),
            surround: Surround::Nothing,
        }
    }

    pub fn model(self) -> Model {
        Model::new(move |board| {
            Ok(match (self.least_cost(board), self.surround) {
                (None, _) => Prediction::NoAnswer,
                (Some(cost), Surround::Wraps(_)) => Prediction::PrintsOrCrashes(vec![cost + self.extra]),
                (Some(cost), _) => Prediction::Prints(vec![cost + self.extra]),
            })
        })
    }

    /// What a move between two cells costs by the problem's own rule.
    pub fn cost(&self, board: &Board, from: Cell, step: Step, to: Cell) -> i64 {
        i64::from(match self.alphabet {
            Alphabet::Arrows => direction(board.get(from)) != step,
            Alphabet::Walls | Alphabet::WallsAndEnds => board.get(to) == WALL,
        })
    }

    fn least_cost(&self, board: &Board) -> Option<i64> {
        let (start, goal) = board.ends(self.alphabet);
        let mut waiting = BinaryHeap::from([Reverse((0, (start.row as isize, start.col as isize)))]);
        let mut done = HashSet::new();
        while let Some(Reverse((cost, here))) = waiting.pop() {
            let from = cell_at(here, board.shape);
            if from == Some(goal) {
                return Some(cost);
            } else if !done.insert(here) {
                continue;
            }
            for &step in &self.moves {
                let Some(next) = self.land((here.0 + step.0, here.1 + step.1), board.shape) else { continue };
                let price = match (from, cell_at(next, board.shape), self.surround) {
                    (_, None, Surround::Ring { cost, .. }) => cost,
                    (None, ..) if self.alphabet == Alphabet::Arrows => 1,
                    (from, to, _) => self.cost(board, from.unwrap_or_default(), step, to.unwrap_or_default()),
                };
                waiting.push(Reverse((cost + price + self.toll, next)));
            }
        }
        None
    }

    /// Where a move to this position ends, unless the program turns it down.
    fn land(&self, position @ (row, col): Position, shape: Shape) -> Option<Position> {
        if let Some(cell) = cell_at(position, shape) {
            return (!self.left_out.hold(cell, shape)).then_some(position);
        }
        let (rows, cols) = (shape.rows as isize, shape.cols as isize);
        match self.surround {
            Surround::Ring { edges, .. } if edges.lead_to(position, shape) => {
                ((-1..=rows).contains(&row) && (-1..=cols).contains(&col)).then_some(position)
            }
            Surround::Wraps(edges) if edges.lead_to(position, shape) => {
                Some((row.rem_euclid(rows), col.rem_euclid(cols)))
            }
            Surround::OneRow(edges) if edges.lead_to(position, shape) => {
                let index = row * cols + col;
                (0..rows * cols).contains(&index).then_some((index / cols, index % cols))
            }
            _ => None,
        }
    }
}

fn cell_at(position: Position, shape: Shape) -> Option<Cell> {
    shape.step(Cell::default(), position)
}

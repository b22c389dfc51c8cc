//! Right walks along the arrows, with a wrong idea of the directions or the edges.

use std::collections::HashSet;

use gridway_core::Cell;

use super::{Edges, Model, Prediction, Step};
use crate::board::{Board, direction};
use crate::judge::Question;
use crate::judge::question::from_one;
use crate::problems::Problem;

#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub question: Question,
    /// The step that it takes at each arrow.
    pub steps: [Step; 4],
    /// Whether an arrow that points off the grid does so whatever `steps` says.
    pub still_leaves: bool,
    /// The lines that it takes for outside.
    pub left_out: Edges,
    /// Whether a walk that starts on one of those is outside at once.
    pub checks_start: bool,
    /// The lines in which no walk starts.
    pub no_starts: Edges,
    /// The edges past which it reads on.
    pub unchecked: Edges,
}

/// How a path ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    /// From this cell.
    Leaves(Cell),
    /// The loop is named by its least cell.
    Loops(Cell),
    Overruns,
}

impl Walker {
    /// The walker that is right.
    pub fn of(problem: &Problem) -> Self {
        Self {
            question: problem.question,
            steps: [0, 1, 2, 3].map(direction),
            still_leaves: false,
            left_out: Edges::default(),
            checks_start: false,
            no_starts: Edges::default(),
            unchecked: Edges::default(),
        }
    }

    pub fn with_step(mut self, arrow: u8, step: Step) -> Self {
        self.steps[usize::from(arrow)] = step;
        self
    }

    pub fn model(self) -> Model {
        Model::new(move |board| Ok(self.predict(board)))
    }

    fn predict(&self, board: &Board) -> Prediction {
        let starts = board.cells().take(if self.question == Question::LastCell { 1 } else { usize::MAX });
        let starts = starts.filter(|&cell| !self.no_starts.hold(cell, board.shape));
        let (lengths, ends): (Vec<usize>, Vec<End>) = starts.map(|start| self.follow(board, start)).unzip();
        let leaving = ends.iter().filter(|end| matches!(end, End::Leaves(_))).count();
        match (self.question, &ends[..]) {
            _ if ends.contains(&End::Overruns) => Prediction::Unknown,
            (Question::Escaping, _) => Prediction::number(leaving as u64),
            // The judge promises that no path leaves, so programs do not check.
            (Question::Loops, _) if leaving > 0 => Prediction::Unknown,
            (Question::Loops, _) => {
                let loops =
                    ends.iter().filter_map(|end| if let End::Loops(cell) = end { Some(cell) } else { None });
                Prediction::number(loops.collect::<HashSet<_>>().len() as u64)
            }
            (Question::LastCell, [End::Leaves(last)]) => Prediction::Prints(from_one(*last)),
            (Question::LastCell, [_]) => Prediction::Prints(vec![-1]),
            _ => {
                lengths.into_iter().max().map_or(Prediction::NoAnswer, |most| Prediction::number(most as u64))
            }
        }
    }

    /// How many cells the path from a start visits, and how it ends.
    fn follow(&self, board: &Board, start: Cell) -> (usize, End) {
        let shape = board.shape;
        if self.checks_start && self.left_out.hold(start, shape) {
            return (0, End::Leaves(start));
        }
        let mut path = vec![start];
        loop {
            let cell = path[path.len() - 1];
            let arrow = board.get(cell);
            let next = shape.step(cell, self.steps[usize::from(arrow)]);
            let next = next.filter(|_| !(self.still_leaves && board.next(cell).is_none()));
            let end = match next {
                None if self.unchecked.has(arrow) => End::Overruns,
                None => End::Leaves(cell),
                Some(next) if self.left_out.hold(next, shape) => End::Leaves(cell),
                Some(next) => {
                    let ring = path.iter().skip_while(|&&other| other != next);
                    let Some(&least) = ring.min() else {
                        path.push(next);
                        continue;
                    };
                    End::Loops(least)
                }
            };
            return (path.len(), end);
        }
    }
}

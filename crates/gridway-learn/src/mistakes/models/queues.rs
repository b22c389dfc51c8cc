//! The search as learners write it, with or without a flaw. What a flawed one answers depends on the order in
//! which its cells wait.

use std::collections::VecDeque;

use gridway_core::Cell;
use gridway_core::classic::{Event, Observer};

use super::orders::order;
use super::search::Search;
use super::{Model, Prediction};
use crate::board::{Board, direction};

/// How many ways a heap has to break ties: by row or by column, lowest or highest first.
pub const HEAP_TIES: usize = 4;

/// What keeps the waiting cells in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontier {
    Queue,
    Deque,
    Heap { ties: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    None,
    /// A cell is never pushed a second time, even at a lower cost.
    MarksOnPush,
    /// It answers when it first sees the goal as a neighbour, and so never looks at the start.
    AnswersOnTouch,
}

impl Search {
    /// `neighbours` numbers the order in which they are tried.
    pub fn flawed(self, frontier: Frontier, neighbours: usize, flaw: Flaw) -> Model {
        Model::new(move |board| {
            let cost = self.run(board, board.ends(self.alphabet), (frontier, neighbours, flaw), &mut ());
            Ok(cost.map_or(Prediction::NoAnswer, |cost| Prediction::Prints(vec![cost + self.extra])))
        })
    }

    /// The cost from a start to a goal. Like the classic algorithms, it reports each event.
    pub fn run(
        &self,
        board: &Board,
        (start, goal): (Cell, Cell),
        (frontier, neighbours, flaw): (Frontier, usize, Flaw),
        observer: &mut impl Observer,
    ) -> Option<i64> {
        let shape = board.shape;
        let arrows = order(neighbours);
        let mut best = vec![i64::MAX; shape.cells()];
        best[shape.index(start)] = 0;
        let mut waiting = VecDeque::from([(start, 0)]);
        observer.see(Event::PushBack(start, 0));
        while let Some((cell, cost)) = waiting.pop_front() {
            observer.see(Event::Pop(cell, cost as u64));
            if cost > best[shape.index(cell)] {
                continue;
            } else if cell == goal && flaw != Flaw::AnswersOnTouch {
                return Some(cost);
            }
            for step in arrows.map(direction) {
                let Some(next) = shape.step(cell, step) else { continue };
                let entry = (next, cost + self.cost(board, cell, step, next));
                let known = &mut best[shape.index(next)];
                match flaw {
                    Flaw::AnswersOnTouch if next == goal => return Some(entry.1),
                    Flaw::AnswersOnTouch | Flaw::None if entry.1 < *known => *known = entry.1,
                    Flaw::MarksOnPush if *known == i64::MAX => *known = entry.1,
                    _ => continue,
                }
                let index = match frontier {
                    Frontier::Heap { ties } => {
                        waiting.partition_point(|&other| key(other, ties) < key(entry, ties))
                    }
                    Frontier::Deque if entry.1 == cost => 0,
                    Frontier::Deque | Frontier::Queue => waiting.len(),
                };
                waiting.insert(index, entry);
                let is_front = frontier == Frontier::Deque && entry.1 == cost;
                observer.see(if is_front { Event::PushFront } else { Event::PushBack }(next, entry.1 as u64));
            }
        }
        None
    }
}

fn key((cell, cost): (Cell, i64), ties: usize) -> (i64, (isize, isize)) {
    let (row, col) = (cell.row as isize, cell.col as isize);
    (cost, [(row, col), (col, row), (-row, -col), (-col, -row)][ties])
}

//! What a problem asks of a grid, and the engine calls that answer it.

use gridway_core::arrows::Arrow;
use gridway_core::{Cell, Machine};

use crate::board::Board;
use crate::error::Result;

/// The numbers that a judge expects for one grid.
pub type Answer = Vec<i64>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// How many cells lead off the grid.
    Escaping,
    /// How many loops there are.
    Loops,
    /// The row and column, from 1, of a start whose path visits the most cells, and how many.
    LongestPath,
    /// The row and column, from 1, where the path from the top left ends, or -1 if it loops.
    LastCell,
    /// The fewest walls between the ends of the board, and `extra` more.
    FewestWalls { extra: i64 },
    /// The fewest arrows to turn so that the path from the top left reaches the bottom right.
    FewestTurns,
}

impl Question {
    /// Whether it is answered by a search for the cheapest way. The others are answered by walks.
    pub fn is_search(self) -> bool {
        matches!(self, Self::FewestWalls { .. } | Self::FewestTurns)
    }

    /// What is added to the cost of the cheapest way.
    pub fn extra(self) -> i64 {
        if let Self::FewestWalls { extra } = self { extra } else { 0 }
    }

    pub fn answer(self, board: &Board) -> Result<Answer> {
        let machine = Machine::current()?;
        Ok(match self {
            Self::Escaping => vec![board.arrows()?.summary(machine)?.escaping as i64],
            Self::Loops => vec![board.arrows()?.summary(machine)?.loops as i64],
            Self::LongestPath => {
                let (start, length) = best_start(board);
                [from_one(start), vec![i64::from(length)]].concat()
            }
            Self::LastCell => {
                let last = board.arrows()?.trace(Cell::default())?.pop();
                last.filter(|&last| board.next(last).is_none()).map_or(vec![-1], from_one)
            }
            Self::FewestWalls { extra } => {
                let (grid, query) = board.walls()?;
                // With no solid cell, there is always a way.
                vec![grid.fewest(&query, machine)?.map_or(-1, |walls| walls as i64 + extra)]
            }
            Self::FewestTurns => vec![turns(board)?.len() as i64],
        })
    }

    /// Whether the numbers given are as good as the ones expected. Any start of a longest path will do.
    pub fn accepts(self, board: &Board, expected: &[i64], given: &[i64]) -> bool {
        match (self, given) {
            _ if given == expected => true,
            (Self::LongestPath, &[row @ (1..), col @ (1..), length]) if length == expected[2] => {
                let start = Cell { row: row as usize - 1, col: col as usize - 1 };
                board
                    .arrows()
                    .and_then(|grid| grid.trace(start))
                    .is_ok_and(|path| path.len() as i64 == length)
            }
            _ => false,
        }
    }

    /// The part of an answer on which all right programs agree.
    pub fn gist(self, answer: &[i64]) -> &[i64] {
        if self == Self::LongestPath { answer.get(2..).unwrap_or_default() } else { answer }
    }
}

/// A cell as the judges name it.
pub fn from_one(cell: Cell) -> Answer {
    vec![cell.row as i64 + 1, cell.col as i64 + 1]
}

/// The first start in row order whose path visits the most cells, and how many.
pub fn best_start(board: &Board) -> (Cell, u32) {
    let lengths = path_lengths(board).into_iter().enumerate();
    let (index, length) = lengths.rev().max_by_key(|&(_, length)| length).unwrap_or_default();
    (board.shape.cell(index), length)
}

/// The fewest turns. With no stop and no void cell, some turns always make the path.
pub fn turns(board: &Board) -> Result<Vec<(Cell, Arrow)>> {
    Ok(board.arrows()?.repair_path(Cell::default(), board.corner(), false)?.unwrap_or_default())
}

/// How many different cells the path of each cell visits, in row order. Put together from the engine's steps, basins
/// and loops, this took most of the time of a stress test.
pub fn path_lengths(board: &Board) -> Vec<u32> {
    const ON_THE_WAY: u32 = u32::MAX;
    let mut lengths = vec![0; board.codes.len()];
    let mut way = Vec::new();
    for start in board.cells() {
        let mut next = Some(start);
        while let Some(cell) = next.filter(|&cell| lengths[board.shape.index(cell)] == 0) {
            lengths[board.shape.index(cell)] = ON_THE_WAY;
            way.push(board.shape.index(cell));
            next = board.next(cell);
        }
        let met = next.map(|cell| board.shape.index(cell));
        let mut length = met.map_or(0, |index| lengths[index]);
        if length == ON_THE_WAY {
            let first = way.iter().rposition(|&index| Some(index) == met).unwrap_or_default();
            length = (way.len() - first) as u32;
            way.drain(first..).for_each(|index| lengths[index] = length);
        }
        while let Some(index) = way.pop() {
            length += 1;
            lengths[index] = length;
        }
    }
    lengths
}

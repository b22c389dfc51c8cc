//! What a judge promises about its inputs, and how to make a board keep that promise.

use std::ops::RangeInclusive;

use gridway_core::walls::{Places, cells_of};
use gridway_core::{Cell, Shape};

use crate::board::{Board, GOAL, OPEN, START, direction, total_cells};
use crate::messages::{Locale, Phrase};
use crate::say;

/// A guarantee about the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Nothing,
    /// The top left and bottom right cells are open.
    OpenCorners,
    /// No arrow points off the grid.
    NoneLeaves,
    /// One cell is the start, and another the goal.
    StartAndGoal,
}

#[derive(Clone, Debug)]
pub struct Limits {
    /// For rows and columns alike.
    pub sides: RangeInclusive<usize>,
    /// For all the boards of a case together.
    pub cells: RangeInclusive<usize>,
    /// The most boards in one case.
    pub boards: usize,
    pub square: bool,
    pub promise: Promise,
}

impl Limits {
    /// One board, whose sides lie in a range.
    pub const fn sides(least: usize, most: usize, promise: Promise) -> Self {
        let fewest = if matches!(promise, Promise::NoneLeaves | Promise::StartAndGoal) { 2 } else { 1 };
        Self {
            sides: least..=most,
            cells: fewest..=most.saturating_mul(most),
            boards: 1,
            square: false,
            promise,
        }
    }

    /// Why the judge would never give a grid of this shape, if so.
    pub fn shape_fault(&self, shape: Shape) -> Option<Phrase> {
        if !self.sides.contains(&shape.rows) || !self.sides.contains(&shape.cols) {
            Some(say!(
                SIDES_RUN,
                shape = describe(shape),
                least = self.sides.start(),
                most = self.sides.end()
            ))
        } else if !self.cells.contains(&shape.cells()) {
            Some(say!(
                CELLS_RUN,
                shape = describe(shape),
                least = self.cells.start(),
                most = self.cells.end()
            ))
        } else {
            (self.square && shape.rows != shape.cols).then(|| say!(MUST_BE_SQUARE, shape = describe(shape)))
        }
    }

    /// Why the judge would never give this input, if so.
    pub fn fault(&self, case: &[Board]) -> Option<Phrase> {
        let fault = case
            .iter()
            .find_map(|board| self.shape_fault(board.shape).or_else(|| self.broken_promise(board)));
        let too_much = case.len() > self.boards || total_cells(case) > *self.cells.end();
        fault.or_else(|| {
            too_much.then(|| say!(TOO_MANY_GRIDS, boards = self.boards, cells = self.cells.end()))
        })
    }

    /// Why the cells are not as the judge promises, if so.
    fn broken_promise(&self, board: &Board) -> Option<Phrase> {
        match self.promise {
            Promise::Nothing => None,
            Promise::OpenCorners => [Cell::default(), board.corner()]
                .into_iter()
                .find(|&cell| board.get(cell) != OPEN)
                .map(|cell| say!(CORNER_IS_WALL, cell)),
            Promise::NoneLeaves => cells_of(&Places::Edge, board.shape)
                .find(|&cell| board.next(cell).is_none())
                .map(|cell| say!(POINTS_OFF, cell)),
            Promise::StartAndGoal => {
                board.find(START).and(board.find(GOAL)).is_none().then(|| say!(LACKS_END))
            }
        }
    }

    /// The board with the fewest changes that make it keep the promise. Its shape must be allowed.
    pub fn conform(&self, mut board: Board) -> Board {
        let last = board.codes.len() - 1;
        match self.promise {
            Promise::Nothing => {}
            Promise::OpenCorners => (board.codes[0], board.codes[last]) = (OPEN, OPEN),
            Promise::NoneLeaves => turn_inwards(&mut board),
            Promise::StartAndGoal => {
                for (code, other, first, second) in [(START, GOAL, 0, last), (GOAL, START, last, 0)] {
                    if board.find(code).is_none() {
                        let free = if board.codes[first] == other { second } else { first };
                        board.codes[free] = code;
                    }
                }
            }
        }
        board
    }

    /// The allowed shape nearest to `wanted`. The rows are settled first.
    pub fn fit(&self, wanted: Shape) -> Shape {
        let side = |length: usize| length.clamp(*self.sides.start(), *self.sides.end());
        let rows = side(wanted.rows);
        let cols = wanted.cols.clamp(self.cells.start().div_ceil(rows), self.cells.end() / rows);
        Shape { rows, cols: if self.square { rows } else { side(cols) } }
    }

    /// The allowed shape with the most cells, as near to a square as that permits.
    pub fn largest(&self) -> Shape {
        let cells = *self.cells.end();
        let rows = (1..=cells.isqrt()).rev().find(|&rows| cells.is_multiple_of(rows)).unwrap_or(1);
        Shape { rows, cols: cells / rows }
    }
}

/// Such as `2 rows of 3 columns`.
pub fn describe(shape: Shape) -> Phrase {
    Phrase::from_fn(|locale| match locale {
        Locale::English => shape.to_string(),
        Locale::Korean => format!("{}행 {}열", shape.rows, shape.cols),
    })
}

fn turn_inwards(board: &mut Board) {
    let shape = board.shape;
    for cell in cells_of(&Places::Edge, shape) {
        let stays = |&code: &u8| shape.step(cell, direction(code)).is_some();
        let code = &mut board.codes[shape.index(cell)];
        // As it is, or reversed, or sideways where the grid is one cell thick.
        *code = [0, 2, 1, 3].map(|turn| (*code + turn) % 4).into_iter().find(stays).unwrap_or(*code);
    }
}

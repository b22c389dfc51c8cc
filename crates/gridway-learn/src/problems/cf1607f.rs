//! Codeforces 1607 F: in each of several grids, a start whose path visits the most cells.

use std::time::Duration;

use gridway_core::{Cell, Result};

use super::problem::Problem;
use crate::board::{Alphabet, Board};
use crate::judge::answers::{Answer, path_lengths};
use crate::judge::drawing::Drawing;
use crate::judge::{Format, Header, Limits, Promise};
use crate::{messages, mistakes};

pub static PROBLEM: Problem = Problem {
    name: "cf1607f",
    summary: "a start whose path visits the most cells",
    time_limit: Duration::from_secs(30),
    format: Format { header: Header::Count, alphabet: Alphabet::Arrows, symbols: "RDLU" },
    limits: Limits { boards: 10_000, ..Limits::sides(1, 2000, Promise::Nothing) },
    solver: solve,
    checker: Some(check),
    drawing: draw,
    samples: &[
        "7\n\n1 1\nR\n\n1 3\nRRL\n\n2 2\nDL\nRU\n\n2 2\nUD\nRU\n\n3 2\nDL\nUL\nRU\n\n4 4\nRRRD\nRUUD\nURUD\nULLR\n\n4 4\nDDLU\nRDDU\nUUUU\nRDLD\n",
    ],
    mistakes: &[mistakes::AFRESH, mistakes::RECURSION],
};

/// The first of the best starts in row order, and how many cells its path visits.
fn best_start(board: &Board) -> Result<(Cell, u64)> {
    let lengths = path_lengths(board)?.into_iter().enumerate();
    let (index, length) = lengths.rev().max_by_key(|&(_, length)| length).unwrap_or_default();
    Ok((board.shape.cell(index), length))
}

fn solve(board: &Board) -> Result<Answer> {
    let (start, length) = best_start(board)?;
    Ok(vec![start.row as i64 + 1, start.col as i64 + 1, length as i64])
}

/// Any start is right whose path is as long as the best.
fn check(board: &Board, expected: &[i64], given: &[i64]) -> bool {
    let &[row @ (1..), col @ (1..), length] = given else { return false };
    let start = Cell { row: row as usize - 1, col: col as usize - 1 };
    let path = board.arrows().and_then(|grid| grid.trace(start));
    length == expected[2] && path.is_ok_and(|path| path.len() as i64 == length)
}

fn draw(board: &Board) -> Result<Drawing> {
    let path = board.arrows()?.trace(best_start(board)?.0)?;
    Drawing::of_arrows(board, messages::DRAWN_LONGEST, path)
}

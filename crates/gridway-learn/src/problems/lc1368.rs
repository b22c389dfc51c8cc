//! LeetCode 1368: the fewest arrows to turn so that the path from the top left reaches the bottom right.

use std::time::Duration;

use gridway_core::arrows::Arrow;
use gridway_core::{Cell, Result};

use super::problem::Problem;
use crate::board::{Alphabet, Board};
use crate::judge::drawing::Drawing;
use crate::judge::{Format, Header, Limits, Promise};
use crate::{messages, mistakes};

pub static PROBLEM: Problem = Problem {
    name: "lc1368",
    summary: "fewest arrows to turn for a path from corner to corner",
    time_limit: Duration::from_secs(5),
    format: Format { header: Header::Json, alphabet: Alphabet::Arrows, symbols: "1324" },
    limits: Limits::sides(1, 100, Promise::Nothing),
    solver: |board| Ok(vec![turns(board)?.len() as i64]),
    checker: None,
    drawing: draw,
    samples: &[
        "[[1,1,1,1],[2,2,2,2],[1,1,1,1],[2,2,2,2]]\n",
        "[[1,1,3],[3,2,2],[1,1,4]]\n",
        "[[1,2],[4,3]]\n",
    ],
    mistakes: &[mistakes::MARK_ON_PUSH],
};

/// With no stop and no void cell, some turns always make the path.
fn turns(board: &Board) -> Result<Vec<(Cell, Arrow)>> {
    Ok(board.arrows()?.repair_path(Cell::default(), board.corner(), false)?.unwrap_or_default())
}

fn draw(board: &Board) -> Result<Drawing> {
    let mut grid = board.arrows()?;
    let turns = turns(board)?;
    for &(cell, arrow) in &turns {
        grid.set(cell, arrow);
    }
    let path = grid.trace(Cell::default())?.into_iter().take_while(|&cell| cell != board.corner());
    let mut drawing = Drawing::of_arrows(board, messages::DRAWN_TURNS, path.chain([board.corner()]))?;
    for (cell, arrow) in turns {
        drawing.turn(cell, arrow);
    }
    Ok(drawing)
}

//! AtCoder Beginner Contest 265 C: where the path from the top left ends, or -1 if it loops.

use std::time::Duration;

use gridway_core::{Cell, Result};

use super::problem::Problem;
use crate::board::{Alphabet, Board};
use crate::judge::answers::Answer;
use crate::judge::drawing::Drawing;
use crate::judge::{Format, Header, Limits, Promise};
use crate::{messages, mistakes};

pub static PROBLEM: Problem = Problem {
    name: "abc265c",
    summary: "the last cell of the path from the top left",
    time_limit: Duration::from_secs(5),
    format: Format { header: Header::RowsCols, alphabet: Alphabet::Arrows, symbols: "RDLU" },
    limits: Limits::sides(1, 500, Promise::Nothing),
    solver: solve,
    checker: None,
    drawing: |board| Drawing::of_arrows(board, messages::DRAWN_PATH, board.arrows()?.trace(Cell::default())?),
    samples: &[
        "2 3\nRDU\nLRU\n",
        "2 3\nRRD\nULL\n",
        "9 44\n\
         RRDDDDRRRDDDRRRRRRDDDRDDDDRDDRDDDDDDRRDRRRRR\n\
         RRRDLRDRDLLLLRDRRLLLDDRDLLLRDDDLLLDRRLLLLLDD\n\
         DRDLRLDRDLRDRLDRLRDDLDDLRDRLDRLDDRLRRLRRRDRR\n\
         DDLRRDLDDLDDRLDDLDRDDRDDDDRLRRLRDDRRRLDRDRDD\n\
         RDLRRDLRDLLLLRRDLRDRRDRRRDLRDDLLLLDDDLLLLRDR\n\
         RDLLLLLRDLRDRLDDLDDRDRRDRLDRRRLDDDLDDDRDDLDR\n\
         RDLRRDLDDLRDRLRDLDDDLDDRLDRDRDLDRDLDDLRRDLRR\n\
         RDLDRRLDRLLLLDRDRLLLRDDLLLLLRDRLLLRRRRLLLDDR\n\
         RRRRDRDDRRRDDRDDDRRRDRDRDRDRRRRRRDDDRDDDDRRR\n",
    ],
    mistakes: &[mistakes::UNGUARDED_FROM_CORNER, mistakes::RECURSION],
};

fn solve(board: &Board) -> Result<Answer> {
    let last = board.arrows()?.trace(Cell::default())?.pop().filter(|&last| board.next(last).is_none());
    Ok(last.map_or(vec![-1], |last| vec![last.row as i64 + 1, last.col as i64 + 1]))
}

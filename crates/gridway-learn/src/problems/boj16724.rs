//! Baekjoon 16724: how many shelters catch every walker. Each loop needs one, and no path leaves the grid.

use std::time::Duration;

use super::problem::Problem;
use crate::board::Alphabet;
use crate::judge::{Format, Header, Limits, Promise, answers, drawing};
use crate::mistakes;

pub static PROBLEM: Problem = Problem {
    name: "boj16724",
    summary: "count the loops in a grid of U, D, L and R",
    time_limit: Duration::from_secs(10),
    format: Format { header: Header::RowsCols, alphabet: Alphabet::Arrows, symbols: "RDLU" },
    limits: Limits::sides(1, 1000, Promise::NoneLeaves),
    solver: answers::count_loops,
    checker: None,
    drawing: drawing::loops,
    samples: &["3 4\nDLLL\nDRLU\nRRRU\n"],
    mistakes: &[mistakes::AFRESH, mistakes::RECURSION],
};

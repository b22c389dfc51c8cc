//! Baekjoon 15559: the question of 16724, with the points of the compass for arrows.

use std::time::Duration;

use super::problem::Problem;
use crate::board::Alphabet;
use crate::judge::{Format, Header, Limits, Promise, answers, drawing};
use crate::mistakes;

pub static PROBLEM: Problem = Problem {
    name: "boj15559",
    summary: "count the loops in a grid of N, S, W and E",
    time_limit: Duration::from_secs(10),
    format: Format { header: Header::RowsCols, alphabet: Alphabet::Arrows, symbols: "ESWN" },
    limits: Limits::sides(1, 1000, Promise::NoneLeaves),
    solver: answers::count_loops,
    checker: None,
    drawing: drawing::loops,
    samples: &["3 4\nSWWW\nSEWN\nEEEN\n"],
    mistakes: &[mistakes::AFRESH, mistakes::RECURSION],
};

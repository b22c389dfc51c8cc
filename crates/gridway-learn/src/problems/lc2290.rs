//! LeetCode 2290: the fewest walls from corner to corner, in a grid that may be very thin.

use std::time::Duration;

use super::problem::Problem;
use crate::board::Alphabet;
use crate::judge::{Format, Header, Limits, Promise, answers, drawing};
use crate::mistakes;

pub static PROBLEM: Problem = Problem {
    name: "lc2290",
    summary: "fewest walls from corner to corner of a JSON grid",
    time_limit: Duration::from_secs(5),
    format: Format { header: Header::Json, alphabet: Alphabet::Walls, symbols: "01" },
    limits: Limits { cells: 2..=100_000, ..Limits::sides(1, 100_000, Promise::OpenCorners) },
    solver: answers::fewest_walls,
    checker: None,
    drawing: drawing::route,
    samples: &["[[0,1,1],[1,1,0],[1,1,0]]\n", "[[0,1,0,0,0],[0,1,0,1,0],[0,0,0,1,0]]\n"],
    mistakes: &[mistakes::RIGHT_DOWN, mistakes::PLAIN_QUEUE],
};

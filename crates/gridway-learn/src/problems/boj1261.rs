//! Baekjoon 1261: the fewest walls from corner to corner. The size line gives the columns first.

use std::time::Duration;

use super::problem::Problem;
use crate::board::Alphabet;
use crate::judge::{Format, Header, Limits, Promise, answers, drawing};
use crate::mistakes;

pub static PROBLEM: Problem = Problem {
    name: "boj1261",
    summary: "fewest walls to break from corner to corner",
    time_limit: Duration::from_secs(5),
    format: Format { header: Header::ColsRows, alphabet: Alphabet::Walls, symbols: "01" },
    limits: Limits::sides(1, 100, Promise::OpenCorners),
    solver: answers::fewest_walls,
    checker: None,
    drawing: drawing::route,
    samples: &[
        "3 3\n011\n111\n110\n",
        "4 2\n0001\n1000\n",
        "6 6\n001111\n010000\n001111\n110001\n011010\n100010\n",
    ],
    mistakes: &[mistakes::SWAPPED_SIZE, mistakes::RIGHT_DOWN, mistakes::PLAIN_QUEUE, mistakes::FIRST_TOUCH],
};

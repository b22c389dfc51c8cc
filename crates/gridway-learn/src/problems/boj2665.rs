//! Baekjoon 2665: the fewest walls from corner to corner of a square, where 0 is the wall.

use std::time::Duration;

use super::problem::Problem;
use crate::board::Alphabet;
use crate::judge::{Format, Header, Limits, Promise, answers, drawing};
use crate::mistakes;

pub static PROBLEM: Problem = Problem {
    name: "boj2665",
    summary: "fewest walls across a square in which 0 is the wall",
    time_limit: Duration::from_secs(5),
    format: Format { header: Header::Side, alphabet: Alphabet::Walls, symbols: "10" },
    limits: Limits { square: true, ..Limits::sides(1, 50, Promise::OpenCorners) },
    solver: answers::fewest_walls,
    checker: None,
    drawing: drawing::route,
    samples: &["8\n11100110\n11010010\n10011010\n11101100\n01000111\n00110001\n11011000\n11000111\n"],
    mistakes: &[mistakes::RIGHT_DOWN, mistakes::PLAIN_QUEUE, mistakes::FIRST_TOUCH],
};

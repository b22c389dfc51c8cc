//! Baekjoon 14497: a wave spreads from the start and takes the walls that it meets each time.
//! How many waves until one reaches the goal?

use std::time::Duration;

use super::problem::Problem;
use crate::board::Alphabet;
use crate::judge::{Format, Header, Limits, Promise, answers, drawing};
use crate::mistakes;

pub static PROBLEM: Problem = Problem {
    name: "boj14497",
    summary: "fewest walls between two marked cells, plus 1",
    time_limit: Duration::from_secs(5),
    format: Format { header: Header::RowsColsEnds, alphabet: Alphabet::WallsAndEnds, symbols: "01*#" },
    limits: Limits::sides(1, 300, Promise::StartAndGoal),
    solver: |board| Ok(vec![answers::fewest_walls(board)?[0] + 1]),
    checker: None,
    drawing: drawing::route,
    samples: &[
        "5 7\n3 4 1 2\n1#10111\n1101001\n001*111\n1101111\n0011001\n",
        "3 5\n3 5 1 1\n#0000\n11111\n0000*\n",
        "3 3\n2 2 1 1\n#00\n0*0\n000\n",
    ],
    mistakes: &[mistakes::PLAIN_QUEUE_PLUS_ONE],
};

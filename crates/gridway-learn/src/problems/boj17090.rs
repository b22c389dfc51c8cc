//! Baekjoon 17090: how many cells, following the arrows, leave the grid.

use std::time::Duration;

use gridway_core::Machine;

use super::problem::Problem;
use crate::board::Alphabet;
use crate::judge::{Format, Header, Limits, Promise, drawing};
use crate::mistakes;

pub static PROBLEM: Problem = Problem {
    name: "boj17090",
    summary: "count the cells whose arrows lead off the grid",
    time_limit: Duration::from_secs(5),
    format: Format { header: Header::RowsCols, alphabet: Alphabet::Arrows, symbols: "RDLU" },
    limits: Limits::sides(3, 500, Promise::Nothing),
    solver: |board| Ok(vec![board.arrows()?.summary(Machine::current()?)?.escaping as i64]),
    checker: None,
    drawing: drawing::escaping_cells,
    samples: &[
        "3 3\nDDD\nDDD\nDDD\n",
        "3 3\nDDR\nDLU\nLLL\n",
        "3 3\nRRD\nRDD\nULL\n",
        "3 4\nRRDD\nRRDR\nDULU\n",
    ],
    mistakes: &[mistakes::UNGUARDED, mistakes::AFRESH, mistakes::SHARED_VISITED, mistakes::RECURSION],
};

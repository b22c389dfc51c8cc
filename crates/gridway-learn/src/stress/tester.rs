//! Runs the program on one case, and gives a verdict.

use std::time::Duration;

use gridway_core::Result;

use super::runner::{Ending, Run, Runner};
use crate::board::{Board, total_cells};
use crate::judge::answers::Answer;
use crate::problems::Problem;

/// On this few cells, even a quadratic program is done about as soon as it has started.
const INSTANT_CELLS: usize = 150;

/// What a judge would say. Later releases may add verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `AC`
    Accepted,
    /// `WA`
    WrongAnswer,
    /// `RE`
    RuntimeError,
    /// `TLE`
    TimeLimit,
}

impl Verdict {
    /// The judges' abbreviation.
    pub fn code(self) -> &'static str {
        ["AC", "WA", "RE", "TLE"][self as usize]
    }
}

/// One case, and what the program made of it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Vec<Board>,
    pub expected: Vec<Answer>,
    pub run: Run,
    pub verdict: Verdict,
}

pub struct Tester<'a> {
    pub problem: &'static Problem,
    runner: &'a dyn Runner,
    pub time_limit: Duration,
    /// The longest that the program has taken to answer a tiny case: about the time it needs to start.
    start_up: Option<Duration>,
}

impl<'a> Tester<'a> {
    pub fn new(problem: &'static Problem, runner: &'a dyn Runner, time_limit: Duration) -> Self {
        Self { problem, runner, time_limit, start_up: None }
    }

    pub fn judge(&mut self, case: Vec<Board>, limit: Duration) -> Result<Trial> {
        let input = self.problem.format.write(&case);
        self.judge_as(case, &input, limit)
    }

    /// Like [`judge`](Self::judge), but does not wait out the whole limit on a tiny case.
    pub fn probe(&mut self, case: Vec<Board>) -> Result<Trial> {
        let patience = self.patience(&case);
        self.judge(case, patience)
    }

    /// Gives the program `input`, and expects the answer to `case`.
    pub fn judge_as(&mut self, case: Vec<Board>, input: &str, limit: Duration) -> Result<Trial> {
        let expected = self.problem.answers(&case)?;
        let run = self.runner.run(input, limit)?;
        let verdict = match run.ending {
            Ending::Success if self.problem.accepts(&case, &expected, &run.output) => Verdict::Accepted,
            Ending::Success | Ending::TooMuchOutput { .. } => Verdict::WrongAnswer,
            Ending::Status(_) | Ending::Signal(_) | Ending::OutOfMemory { .. } => Verdict::RuntimeError,
            Ending::OutOfTime => Verdict::TimeLimit,
        };
        if run.ending == Ending::Success && total_cells(&case) <= INSTANT_CELLS {
            self.start_up = self.start_up.max(Some(run.time));
        }
        Ok(Trial { case, expected, run, verdict })
    }

    /// A limit that a program meets only if it is nowhere near the real one.
    pub fn brisk_limit(&self) -> Duration {
        (self.start_up.unwrap_or_default() + self.time_limit / 8).min(self.time_limit / 2)
    }

    /// How long to wait before taking the program to be stuck on this case.
    fn patience(&self, case: &[Board]) -> Duration {
        if total_cells(case) > INSTANT_CELLS {
            return self.time_limit;
        }
        let patience =
            self.start_up.map_or(Duration::from_secs(1), |time| time * 5 + Duration::from_millis(200));
        patience.min(self.time_limit)
    }
}

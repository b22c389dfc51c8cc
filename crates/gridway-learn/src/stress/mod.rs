//! Finds an input on which a program is wrong, shrinks it, and names the mistake.

mod diagnose;
mod plan;
mod report;
mod save;
mod shrink;
mod tester;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use gridway_core::{Error, Result};
pub use report::{Report, shell_line};
pub use save::check_folder;
pub use tester::Verdict;

use crate::board::{Board, total_cells};
use crate::messages::{self, Locale};
use crate::problems::Problem;
use plan::Stage;
use report::Failure;
use shrink::Outcome;
use tester::{Tester, Trial};

/// An input with more cells than this is hard to trace by hand.
const TRACEABLE_CELLS: usize = 25;
/// Shrinking gives up after this many runs that last the whole time limit.
const FULL_TIMEOUTS: usize = 2;

/// How to test.
#[derive(Clone, Debug)]
pub struct Options {
    /// Chooses the generated cases.
    pub seed: u64,
    /// How many small cases to generate.
    pub cases: usize,
    /// For each run of the program.
    pub time_limit: Duration,
    /// For shrinking a failure.
    pub shrink_time: Duration,
    /// The name and contents of a file to try before the samples.
    pub input: Option<(String, Vec<u8>)>,
    /// The language of the report.
    pub locale: Locale,
}

/// Runs `command` on case after case until it fails. `progress` hears a line at each stage.
///
/// No process of the command's outlives the call. Ctrl-C takes effect once they are all gone.
pub fn run(
    problem: &'static Problem,
    command: &[OsString],
    options: &Options,
    progress: &dyn Fn(&str),
) -> Result<Report> {
    let given = options
        .input
        .as_ref()
        .map(|(name, bytes)| read_case(problem, bytes).map_err(|error| error.in_file(name)));
    let cases = plan::cases(problem, given.transpose()?, options)?;
    let mut tester = Tester::new(problem, command, options.time_limit)?;
    let mut report = Report::new(problem, options);

    let mut last_stage = None;
    for (stage, case) in cases {
        if last_stage.replace(stage) != Some(stage) {
            progress(&options.locale.say(messages::TRYING, &[("stage", &stage.name().get(options.locale))]));
        }
        let trial = tester.judge(case, options.time_limit)?;
        report.count(trial.run.time);
        if trial.verdict != Verdict::Accepted {
            progress(&options.locale.say(messages::SHRINKING, &[("verdict", &trial.verdict.code())]));
            report.failure = Some(investigate(&mut tester, trial, stage, options)?);
            break;
        }
    }
    tester.program.check_interrupt()?;
    Ok(report)
}

fn read_case(problem: &Problem, bytes: &[u8]) -> Result<Vec<Board>> {
    let case = problem.format.read(bytes)?;
    let unfair = |fault| Err(Error::input(format!("{fault}; a program need not be right on such an input")));
    problem.limits.fault(&case).map_or(Ok(case), unfair)
}

fn investigate(tester: &mut Tester, found: Trial, stage: Stage, options: &Options) -> Result<Failure> {
    let deadline = Instant::now() + options.shrink_time;
    let (mut trial, mut minimal) = reduce(tester, found.clone(), deadline)?;
    // Shrinking can stall on a sample or on the user's input, where a fresh start from a small case would not.
    if minimal && stage != Stage::Large && total_cells(&trial.case) > TRACEABLE_CELLS {
        let small = plan::small_cases(tester.problem, options)?;
        let traceable = small.filter(|case| total_cells(case) <= TRACEABLE_CELLS);
        for case in traceable.take_while(|_| Instant::now() < deadline) {
            let other = tester.probe(case)?;
            if other.verdict == found.verdict {
                (trial, minimal) = reduce(tester, other, deadline)?;
                break;
            }
        }
    }
    // A probe is impatient. What is reported must fail within the real limit too.
    if trial.verdict == Verdict::TimeLimit && trial.run.time < options.time_limit {
        trial = tester.judge(trial.case, options.time_limit)?;
        if trial.verdict != Verdict::TimeLimit {
            (trial, minimal) = (found.clone(), false);
        }
    }
    Ok(Failure {
        mistakes: diagnose::mistakes(tester, &found, &trial)?,
        drawings: report::drawings(tester.problem, &trial.case)?,
        found_cells: total_cells(&found.case),
        stage,
        minimal,
        trial,
    })
}

/// The smallest trial found with the same verdict, and whether shrinking ran to its end.
fn reduce(tester: &mut Tester, mut best: Trial, deadline: Instant) -> Result<(Trial, bool)> {
    let (problem, mut timeouts) = (tester.problem, 0);
    let minimal = shrink::shrink(problem.generator(), best.case.clone(), deadline, &mut |case| {
        if timeouts == FULL_TIMEOUTS {
            return Ok(Outcome::GiveUp);
        }
        let trial = match best.verdict {
            // A crash may take its time, as when recursion fills a large stack.
            Verdict::RuntimeError => tester.judge(case.to_vec(), tester.limit)?,
            _ => tester.probe(case.to_vec())?,
        };
        timeouts += usize::from(trial.run.time >= tester.limit && tester.limit > Duration::from_secs(1));
        if trial.verdict != best.verdict {
            return Ok(Outcome::Passes);
        }
        best = trial;
        Ok(Outcome::Fails)
    })?;
    Ok((best, minimal))
}

//! Finds an input on which a program is wrong, shrinks it, and names the mistake.

mod diagnose;
mod options;
mod plan;
mod report;
mod runner;
mod shrink;
mod tester;

use std::time::{Duration, Instant};

use gridway_core::Result;
pub use options::{GivenCase, Options};
pub use report::{FailingCase, Report, SavedFiles};
pub use runner::{Ending, Run, Runner};
pub use tester::Verdict;

use crate::board::total_cells;
use crate::messages;
use crate::problems::Problem;
use plan::Stage;
use report::Failure;
use shrink::Outcome;
use tester::{Tester, Trial};

/// An input with more cells than this is hard to trace by hand.
const TRACEABLE_CELLS: usize = 25;
/// Shrinking gives up after this many runs that last the whole time limit.
const FULL_TIMEOUTS: usize = 2;

/// Runs a program on case after case until it fails. `progress` hears a line at each stage.
pub fn test(
    problem: &'static Problem,
    runner: &dyn Runner,
    options: &Options,
    progress: &dyn Fn(&str),
) -> Result<Report> {
    let mut tester = Tester::new(problem, runner, options.time_limit);
    let mut report = Report::new(problem, options);

    let mut last_stage = None;
    for (stage, case) in plan::cases(problem, options)? {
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
    Ok(report)
}

fn investigate(tester: &mut Tester, found: Trial, stage: Stage, options: &Options) -> Result<Failure> {
    let deadline = Instant::now() + options.shrink_time;
    let (mut trial, mut minimal) = shrink_trial(tester, found.clone(), deadline)?;
    // Shrinking can stall on a sample or on the user's input, where a fresh start from a small case would not.
    if minimal && stage != Stage::Large && total_cells(&trial.case) > TRACEABLE_CELLS {
        let small = plan::small_cases(tester.problem, options)?;
        let traceable = small.filter(|case| total_cells(case) <= TRACEABLE_CELLS);
        for case in traceable.take_while(|_| Instant::now() < deadline) {
            let other = tester.probe(case)?;
            if other.verdict == found.verdict {
                (trial, minimal) = shrink_trial(tester, other, deadline)?;
                break;
            }
        }
    }
    // A probe is impatient. What is reported must fail within the real limit too.
    if trial.verdict == Verdict::TimeLimit && trial.run.time < options.time_limit {
        trial = tester.judge(trial.case, options.time_limit)?;
        if trial.verdict != Verdict::TimeLimit {
            trial = found.clone();
            minimal = false;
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
fn shrink_trial(tester: &mut Tester, mut best: Trial, deadline: Instant) -> Result<(Trial, bool)> {
    let problem = tester.problem;
    let mut timeouts = 0;
    let minimal = shrink::shrink(problem.generator(), best.case.clone(), deadline, &mut |case| {
        if timeouts == FULL_TIMEOUTS {
            return Ok(Outcome::GiveUp);
        }
        let trial = match best.verdict {
            // A crash may take its time, as when recursion fills a large stack.
            Verdict::RuntimeError => tester.judge(case.to_vec(), tester.time_limit)?,
            _ => tester.probe(case.to_vec())?,
        };
        timeouts +=
            usize::from(trial.run.time >= tester.time_limit && tester.time_limit > Duration::from_secs(1));
        if trial.verdict != best.verdict {
            return Ok(Outcome::Passes);
        }
        best = trial;
        Ok(Outcome::Fails)
    })?;
    Ok((best, minimal))
}

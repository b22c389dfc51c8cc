//! Finds an input on which a program is wrong, shrinks it, and names the mistake.

mod crash;
mod diagnose;
mod options;
mod plan;
mod report;
mod runner;
mod shrink;
mod tester;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub use options::{GivenCase, Options};
pub use report::{FailingCase, Report, Sequel};
pub use runner::{Ending, Pending, Run, Runner, Usage};
pub use tester::Verdict;

use crate::board::total_cells;
use crate::error::Result;
use crate::messages::Phrase;
use crate::problems::Problem;
use crate::say;
use plan::Stage;
use report::{Failure, Outcome};
use shrink::Search;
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
    progress: &dyn Fn(Phrase),
) -> Result<Report> {
    let mut lanes = runner.lanes();
    loop {
        let tester = Tester::new(problem, runner, lanes, options);
        let mut report = Report::new(problem, options);
        report.needs_one_lane = lanes < runner.lanes();
        let Some((found, stage)) = first_failure(&tester, &mut report, progress)? else { return Ok(report) };
        if !tester.passes_alone(&found)? {
            progress(say!(SHRINKING, verdict = found.verdict.code()));
            let failure = investigate(&tester, found, stage, progress)?;
            if !tester.passes_alone(&failure.trial)? {
                report.outcome = Outcome::Failed(Box::new(failure));
                return Ok(report);
            }
        }
        lanes = 1;
    }
}

fn first_failure(
    tester: &Tester,
    report: &mut Report,
    progress: &dyn Fn(Phrase),
) -> Result<Option<(Trial, Stage)>> {
    let stages = RefCell::new(VecDeque::new());
    let tasks = plan::cases(tester.problem, tester.options)?.map(|(stage, case)| {
        stages.borrow_mut().push_back(stage);
        tester.task(case)
    });
    let mut last_stage = None;
    for trial in tester.trials(tasks) {
        let trial = trial?;
        let stage = stages.borrow_mut().pop_front().unwrap_or(Stage::Large);
        if last_stage.replace(stage) != Some(stage) {
            progress(say!(TRYING, stage = stage.name()));
        }
        report.count(trial.run.usage);
        if !trial.passed() {
            return Ok(Some((trial, stage)));
        }
    }
    Ok(None)
}

fn investigate(tester: &Tester, found: Trial, stage: Stage, progress: &dyn Fn(Phrase)) -> Result<Failure> {
    let options = tester.options;
    let deadline = Instant::now() + options.shrink_time;
    let (mut trial, mut minimal) = shrink_trial(tester, found.clone(), deadline)?;
    // Shrinking can stall on a sample or on the user's input, where a fresh start from a small case would not.
    if stage != Stage::Large && total_cells(&trial.case) > TRACEABLE_CELLS {
        let small = plan::small_cases(tester.problem, options)?;
        let traceable = small.filter(|case| total_cells(case) <= TRACEABLE_CELLS);
        let tasks = traceable.take_while(|_| Instant::now() < deadline).map(|case| tester.probe(case));
        let other =
            tester.trials(tasks).find(|other| other.as_ref().map_or(true, |it| it.verdict == found.verdict));
        if let Some(other) = other {
            (trial, minimal) = shrink_trial(tester, other?, deadline)?;
        }
    }
    // A probe is impatient. What is reported must fail within the real limit too.
    if trial.verdict == Verdict::TimeLimit && trial.time_limit < options.quota.time {
        trial = tester.trial(tester.task(trial.case))?;
        if trial.verdict != Verdict::TimeLimit {
            trial = found.clone();
            minimal = false;
        }
    }
    progress(say!(DIAGNOSING));
    Ok(Failure {
        diagnosis: diagnose::diagnose(tester, &found, &trial)?,
        drawings: report::drawings(tester.problem, &trial.case)?,
        found_cells: total_cells(&found.case),
        stage,
        minimal,
        trial,
    })
}

/// The smallest trial found with the same verdict, and whether shrinking ran to its end.
fn shrink_trial(tester: &Tester, mut best: Trial, deadline: Instant) -> Result<(Trial, bool)> {
    let verdict = best.verdict;
    let mut timeouts = 0;
    let minimal = shrink::shrink(tester.problem.generator(), best.case.clone(), &mut |candidates| {
        if Instant::now() >= deadline {
            return Ok(Search::GaveUp);
        }
        let tasks = candidates.map(|case| match verdict {
            // A crash may take its time, as when recursion fills a large stack.
            Verdict::RuntimeError | Verdict::MemoryLimit => tester.task(case),
            _ => tester.probe(case),
        });
        for (position, trial) in tester.trials(tasks).enumerate() {
            let trial = trial?;
            if timeouts == FULL_TIMEOUTS || Instant::now() >= deadline {
                return Ok(Search::GaveUp);
            }
            let is_long =
                trial.time_limit == tester.options.quota.time && trial.time_limit > Duration::from_secs(1);
            timeouts += usize::from(trial.verdict == Verdict::TimeLimit && is_long);
            if trial.verdict == verdict {
                best = trial;
                return Ok(Search::Found { position, case: best.case.clone() });
            }
        }
        Ok(Search::NoneFails)
    })?;
    Ok((best, minimal))
}

//! Finds an input on which a program is wrong, shrinks it, and names the mistake.

mod crash;
mod diagnose;
mod options;
mod plan;
mod report;
mod runner;
mod shrink;
mod tester;
mod trials;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

pub use options::{GivenCase, Options};
pub use report::{FailingCase, Paragraph, Report, Role, Sequel, Venue};
pub use runner::{Ending, Pending, Run, Runner, Usage};
pub use tester::Verdict;
use web_time::Instant;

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
pub async fn test(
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
        let Some((found, stage)) = first_failure(&tester, &mut report, progress).await? else {
            return Ok(report);
        };
        if !tester.passes_alone(&found).await? {
            progress(say!(SHRINKING, verdict = found.verdict.code()));
            let failure = investigate(&tester, found, stage, progress).await?;
            if !tester.passes_alone(&failure.trial).await? {
                report.outcome = Outcome::Failed(Box::new(failure));
                return Ok(report);
            }
        }
        lanes = 1;
    }
}

async fn first_failure(
    tester: &Tester<'_>,
    report: &mut Report,
    progress: &dyn Fn(Phrase),
) -> Result<Option<(Trial, Stage)>> {
    let stages = RefCell::new(VecDeque::new());
    let tasks = plan::cases(tester.problem, tester.options)?.map(|(stage, case)| {
        stages.borrow_mut().push_back(stage);
        tester.task(case)
    });
    let mut last_stage = None;
    let mut trials = tester.trials(tasks);
    while let Some(trial) = trials.next().await? {
        let stage = stages.borrow_mut().pop_front().unwrap_or(Stage::Large);
        if last_stage.replace(stage) != Some(stage) {
            progress(say!(TRYING, stage = stage.name()));
        }
        report.count(&trial.run);
        if !trial.passed() {
            return Ok(Some((trial, stage)));
        }
    }
    Ok(None)
}

async fn investigate(
    tester: &Tester<'_>,
    found: Trial,
    stage: Stage,
    progress: &dyn Fn(Phrase),
) -> Result<Failure> {
    let options = tester.options;
    let deadline = Instant::now() + options.shrink_time;
    let (mut trial, mut minimal) = shrink_trial(tester, found.clone(), deadline).await?;
    // Shrinking can stall on a sample or on the user's input, where a fresh start from a small case would not.
    if stage != Stage::Large && total_cells(&trial.case) > TRACEABLE_CELLS {
        let small = plan::small_cases(tester.problem, options)?;
        let traceable = small.filter(|case| total_cells(case) <= TRACEABLE_CELLS);
        let tasks = traceable.take_while(|_| Instant::now() < deadline).map(|case| tester.probe(case));
        if let Some(other) = tester.trials(tasks).find(|other| other.verdict == found.verdict).await? {
            (trial, minimal) = shrink_trial(tester, other, deadline).await?;
        }
    }
    // A probe is impatient. What is reported must fail within the real limit too.
    if trial.verdict == Verdict::TimeLimit && trial.time_limit < options.quota.time {
        trial = tester.trial(tester.task(trial.case)).await?;
        if trial.verdict != Verdict::TimeLimit {
            trial = found.clone();
            minimal = false;
        }
    }
    progress(say!(DIAGNOSING));
    Ok(Failure {
        diagnosis: diagnose::diagnose(tester, &found, &trial).await?,
        drawings: report::drawings(tester.problem, &trial.case)?,
        found_cells: total_cells(&found.case),
        stage,
        minimal,
        trial,
    })
}

/// The smallest trial found with the same verdict, and whether shrinking ran to its end.
async fn shrink_trial(tester: &Tester<'_>, mut best: Trial, deadline: Instant) -> Result<(Trial, bool)> {
    let verdict = best.verdict;
    let mut timeouts = 0;
    let minimal = shrink::shrink(tester.problem.generator(), best.case.clone(), async |candidates| {
        if Instant::now() >= deadline {
            return Ok(Search::GaveUp);
        }
        let tasks = candidates.map(|case| match verdict {
            // A crash may take its time, as when recursion fills a large stack.
            Verdict::RuntimeError | Verdict::MemoryLimit => tester.task(case),
            _ => tester.probe(case),
        });
        let mut trials = tester.trials(tasks);
        for position in 0.. {
            let Some(trial) = trials.next().await? else { break };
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
    })
    .await?;
    Ok((best, minimal))
}

//! Mistakes that use up the time or the stack.

use std::time::Duration;

use gridway_core::Shape;

use super::evidence::Evidence;
use crate::board::{Board, DOWN, RIGHT, total_cells};
use crate::error::Result;
use crate::generate::Random;
use crate::generate::patterns::{self, Pattern};
use crate::judge::question::path_lengths;
use crate::language::Language;
use crate::messages::Phrase;
use crate::say;
use crate::stress::crash::Crash;
use crate::stress::runner::Ending;
use crate::stress::tester::{Task, Trial, Verdict};

/// Python, whose stack is the shallowest in use, allows 1000 calls, and a cell may take several.
const DEEP_CALLS: u64 = 100;
/// A call takes at least this many bytes of the stack, and an entry in an array of cells fewer.
const CALL_BYTES: u64 = 24;
/// No system gives a smaller stack, but for Windows, which says when it is full.
const LEAST_STACK_BYTES: u64 = 4 << 20;
/// A program that dies with this much memory on a tiny grid was growing without end.
const RUNAWAY_BYTES: u64 = 256 << 20;
/// Grids with no long path: one that is all loops, and one that has none.
const SHORT_PATHS: [Pattern; 2] = [patterns::loops, patterns::direct];
const SNAKES: [Pattern; 4] =
    [patterns::backward_snake, patterns::backward_column_snake, patterns::snake, patterns::column_snake];

/// How many cells the longest path of a case of arrows visits.
pub fn longest_path(case: &[Board]) -> u64 {
    case.iter().flat_map(path_lengths).max().unwrap_or(0).into()
}

/// Whether the case has a path that does more than cross the grid.
pub fn is_winding(trial: &Trial) -> bool {
    let Shape { rows, cols } = trial.board().shape;
    longest_path(&trial.case) > 2 * (rows + cols) as u64
}

/// Of the grids of this shape with short paths, the trial of the one that the program is quicker on, if it is right.
pub async fn control(evidence: &Evidence<'_>, shape: Shape) -> Result<Option<Trial>> {
    let tasks = SHORT_PATHS.into_iter().map(|pattern| task(evidence, pattern, shape));
    let trials = evidence.tester.trials(tasks).collect().await?;
    Ok(trials.into_iter().filter(Trial::passed).min_by_key(|trial| trial.run.usage.time))
}

fn task(evidence: &Evidence, pattern: Pattern, shape: Shape) -> Task {
    evidence.tester.task(vec![evidence.problem.generator().board(pattern, shape, &mut Random::new(0))])
}

/// A snake that runs against the order in which cells are scanned gives only short walks to a program that
/// remembers. So one that is slow on that too does not, whereas one that searches a list at each step may.
pub async fn is_slow_on_long_paths(evidence: &Evidence<'_>) -> Result<Option<Phrase>> {
    let tester = evidence.tester;
    if evidence.found.verdict != Verdict::TimeLimit || !is_winding(evidence.found) {
        return Ok(None);
    }
    let largest = evidence.problem.limits.largest().rows;
    let mut was_slow = false;
    for side in (5..).map(|power| 1 << power).take_while(|side| side / 2 < largest) {
        let shape = evidence.problem.limits.fit((side, side).into());
        let Some(control) = control(evidence, shape).await? else { return Ok(None) };
        let brisk = control.run.usage.time;
        let patience = 2 * brisk + 8 * brisk.saturating_sub(tester.start_up()) + Duration::from_millis(100);
        let time_limit = patience.min(tester.options.quota.time);
        let tasks = SNAKES.into_iter().map(|snake| Task { time_limit, ..task(evidence, snake, shape) });
        let trials = tester.trials(tasks).collect().await?;
        let slow = trials.iter().filter(|trial| trial.verdict == Verdict::TimeLimit).count();
        if slow == SNAKES.len() {
            return Ok(Some(say!(HINT_AFRESH)));
        } else if was_slow {
            break;
        }
        // At twice the side, a quadratic program takes 16 times as long on every snake.
        was_slow = slow > 0;
    }
    Ok(None)
}

pub async fn overflows_stack(evidence: &Evidence<'_>) -> Result<Option<Phrase>> {
    let shrunk = evidence.shrunk;
    let Some(crash) = Crash::of(&shrunk.run).filter(|_| evidence.is_right_when_small()) else {
        return Ok(None);
    };
    let is_search = evidence.problem.question.is_search();
    let depth = if is_search { total_cells(&shrunk.case) as u64 } else { longest_path(&shrunk.case) };
    // A compiled program dies without a word, but the stack that it filled shows in its memory.
    let filled_stack = async || -> Result<bool> {
        let peak = shrunk.run.usage.peak_bytes;
        if is_search {
            return Ok(peak >= RUNAWAY_BYTES);
        }
        let grown = |control: Trial| peak.saturating_sub(control.run.usage.peak_bytes);
        let growth = control(evidence, shrunk.board().shape).await?.map_or(0, grown);
        Ok(growth >= LEAST_STACK_BYTES.max(CALL_BYTES * depth))
    };
    if depth < DEEP_CALLS || !(crash.is_stack_overflow() || (crash.is_bad_access() && filled_stack().await?))
    {
        return Ok(None);
    }
    let fix = match evidence.tester.options.language.or(crash.language()) {
        Some(Language::Python) => say!(DEEPER_IN_PYTHON, cells = evidence.problem.limits.cells.end() + 1000),
        Some(Language::Java | Language::Kotlin) => say!(DEEPER_IN_JAVA),
        Some(Language::JavaScript) => say!(DEEPER_IN_JAVASCRIPT),
        _ => say!(DEEPER_ELSEWHERE),
    };
    Ok(Some(say!(HINT_RECURSION, fix)))
}

pub async fn needs_no_loop(evidence: &Evidence<'_>) -> Result<Option<Phrase>> {
    let never_ends = |trial: &Trial| {
        let ran_away = |crash: Crash| {
            crash.is_stack_overflow()
                || crash.is_out_of_memory()
                || trial.run.usage.peak_bytes >= RUNAWAY_BYTES
        };
        matches!(trial.run.ending, Ending::OutOfTime | Ending::OutOfMemory { .. })
            || Crash::of(&trial.run).is_some_and(ran_away)
    };
    // Walking off the grid, the program may well crash. That is an end too.
    let loopless = [RIGHT, DOWN].map(|arrow| Board::from_fn((2, 2).into(), |_| arrow));
    let fits = evidence.trials().all(never_ends) && !evidence.tester.probes(loopless).all(never_ends).await?;
    Ok(fits.then(|| say!(HINT_UNGUARDED)))
}

//! Names a mistake by experiment. No hint is better than a wrong one, so each must pass two tests: the
//! program fails where the mistake would, and it is right where the mistake would do no harm.

use std::collections::HashSet;
use std::time::Duration;

use gridway_core::{Result, Shape};

use super::runner::Ending;
use super::tester::{Tester, Trial, Verdict};
use crate::board::Board;
use crate::generate::Random;
use crate::generate::patterns::{self, Pattern};
use crate::judge::{Format, Header};
use crate::mistakes::arrows::strain;
use crate::mistakes::{Mistake, Model, Prediction, Symptom};
use crate::problems::read_number;

/// How many further inputs must go wrong as the model says, where there are so many.
const HARMFUL_PROBES: usize = 6;
/// How many inputs that the model gets right the program must get right too.
const HARMLESS_PROBES: usize = 12;
/// No language in use needs a second for fewer moves.
const SLOW_MOVES: u64 = 1_000_000;
/// Python, whose stack is the shallowest in use, allows 1000 calls, and a cell may take several.
const DEEP_CALLS: u64 = 100;
/// The most cells that a model is run on. Like the mistakes, some models are quadratic.
const MODEL_CELLS: usize = 10_000;
/// Grids with no long path: one that is all loops, and one that has none.
const SHORT_PATHS: [Pattern; 2] = [patterns::loops, patterns::direct];

/// The known mistakes that explain a failure, as it was `found` and as it was `shrunk`.
pub fn mistakes(tester: &mut Tester, found: &Trial, shrunk: &Trial) -> Result<Vec<&'static Mistake>> {
    let mut named = Vec::new();
    for mistake in tester.problem.mistakes {
        let fits = match &mistake.symptom {
            Symptom::Behaves(model) => behaves_like(tester, model, shrunk)?,
            Symptom::SwapsSize(model) => swaps_size(tester, model, shrunk)?,
            Symptom::SlowOnLongPaths => is_slow_on_long_paths(tester, found)?,
            Symptom::CrashesOnLongPaths => crashes_on_long_paths(tester, found, shrunk)?,
        };
        named.extend(fits.then_some(mistake));
    }
    // Each claims to explain all that was seen, so two cannot both be right.
    Ok(if named.len() == 1 { named } else { Vec::new() })
}

fn behaves_like(tester: &mut Tester, model: &Model, failure: &Trial) -> Result<bool> {
    if failure.case[0].codes.len() > MODEL_CELLS {
        return Ok(false);
    }
    let mut variants: Vec<usize> = (0..model.variants).collect();
    keep_matching(model, &mut variants, failure)?;
    let Some(&first) = variants.first() else { return Ok(false) };
    // A mistake that shows on one input alone may well come with another, which must not count against it.
    let alone = (model.predict)(&failure.case[0], first)? == Prediction::NoAnswer;

    for (harmful, wanted) in [(false, HARMLESS_PROBES), (true, HARMFUL_PROBES)] {
        let mut tried = 0;
        for board in small_boards(tester) {
            let expected = (tester.problem.solver)(&board)?;
            let prediction = (model.predict)(&board, variants[0])?;
            if prediction.is_wrong(&expected) != harmful || (alone && defeats_another(tester, model, &board)?)
            {
                continue;
            }
            let trial = match prediction {
                Prediction::NeverEnds => tester.probe(vec![board])?,
                _ => tester.judge(vec![board], tester.time_limit)?,
            };
            keep_matching(model, &mut variants, &trial)?;
            tried += 1;
            if variants.is_empty() {
                return Ok(false);
            } else if tried == wanted {
                break;
            }
        }
    }
    Ok(true)
}

/// Keeps the variants that would have done what the program did.
fn keep_matching(model: &Model, variants: &mut Vec<usize>, trial: &Trial) -> Result<()> {
    let finished = trial.run.ending == Ending::Success;
    let printed = read_number(trial.run.output.trim())
        .and_then(|number| u64::try_from(number).ok())
        .filter(|_| finished);
    let board = &trial.case[0];
    let mut matching = Vec::new();
    for &variant in &*variants {
        let matches = match (model.predict)(board, variant)? {
            Prediction::Right => trial.verdict == Verdict::Accepted,
            Prediction::Prints(number) => printed == Some(number),
            Prediction::NoAnswer => printed.is_none_or(|number| number > board.codes.len() as u64),
            Prediction::NeverEnds => !finished,
        };
        matching.extend(matches.then_some(variant));
    }
    *variants = matching;
    Ok(())
}

/// Whether some other mistake than that of `model` goes wrong on this board.
fn defeats_another(tester: &Tester, model: &Model, board: &Board) -> Result<bool> {
    let expected = (tester.problem.solver)(board)?;
    for mistake in tester.problem.mistakes {
        if let Symptom::Behaves(other) = &mistake.symptom
            && !std::ptr::eq(other, model)
            && other.failures(board, &expected)? > 0
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Varied boards, each once. They do not depend on the seed, so neither does the evidence for a hint.
fn small_boards(tester: &Tester) -> impl Iterator<Item = Board> + use<> {
    let generator = tester.problem.generator();
    let mut random = Random::new(0);
    let mut seen = HashSet::new();
    let boards = (0..2000).map(move |index| generator.any_board([3, 6, 9][index % 3], &mut random));
    // A single cell trips many programs that are otherwise true to a model.
    boards.filter(move |board| board.codes.len() > 1 && seen.insert(board.clone()))
}

/// Whether swapping the size line cures the failure, and others like it, and breaks nothing.
fn swaps_size(tester: &mut Tester, model: &Model, failure: &Trial) -> Result<bool> {
    let swapped = Format { header: Header::RowsCols, ..tester.problem.format };
    let cured = |tester: &mut Tester, case: Vec<Board>| -> Result<bool> {
        let input = swapped.write(&case);
        Ok(tester.judge_as(case, &input, tester.time_limit)?.verdict == Verdict::Accepted)
    };
    let is_oblong = |board: &Board| board.shape.rows != board.shape.cols;
    if !is_oblong(&failure.case[0]) || !cured(tester, failure.case.clone())? {
        return Ok(false);
    }
    let mut tried = 0;
    let mut failures = 0;
    for board in small_boards(tester).filter(is_oblong) {
        let expected = (tester.problem.solver)(&board)?;
        if !model.always_fails(&board, &expected)? || defeats_another(tester, model, &board)? {
            continue;
        }
        if !cured(tester, vec![board.clone()])? {
            return Ok(false);
        }
        failures += usize::from(tester.probe(vec![board])?.verdict != Verdict::Accepted);
        tried += 1;
        if tried == HARMLESS_PROBES {
            break;
        }
    }
    Ok(failures >= 3)
}

/// Whether, at some size, the program is too slow on a snake and far from it where the paths are short.
fn is_slow_on_long_paths(tester: &mut Tester, failure: &Trial) -> Result<bool> {
    let full = failure.case[0].shape;
    let strain = strain(&failure.case)?;
    // A path that merely crosses the grid is not long.
    let is_winding = strain.depth > 2 * (full.rows + full.cols) as u64;
    if failure.verdict != Verdict::TimeLimit || strain.moves < SLOW_MOVES || !is_winding {
        return Ok(false);
    }
    // In a slow language, even the short paths of the largest grid may take too long.
    for scale in [1, 2, 4, 8] {
        let shape = tester.problem.limits.fit(Shape { rows: full.rows / scale, cols: full.cols / scale });
        for pattern in SHORT_PATHS {
            if try_pattern(tester, pattern, shape, tester.brisk_limit())?.verdict == Verdict::Accepted {
                return Ok(scale == 1
                    || try_pattern(tester, patterns::snake, shape, tester.time_limit)?.verdict
                        == Verdict::TimeLimit);
            }
        }
    }
    Ok(false)
}

/// Whether the crash needs a long path: shrinking kept one, and grids as large without one are safe.
fn crashes_on_long_paths(tester: &mut Tester, found: &Trial, shrunk: &Trial) -> Result<bool> {
    let depth = strain(&shrunk.case)?.depth;
    if shrunk.verdict != Verdict::RuntimeError || depth < DEEP_CALLS {
        return Ok(false);
    }
    for pattern in SHORT_PATHS {
        let control = try_pattern(tester, pattern, found.case[0].shape, tester.time_limit)?;
        if control.verdict == Verdict::RuntimeError && strain(&control.case)?.depth < depth {
            return Ok(false);
        }
    }
    Ok(true)
}

fn try_pattern(tester: &mut Tester, pattern: Pattern, shape: Shape, limit: Duration) -> Result<Trial> {
    let board = tester.problem.generator().board(pattern, shape, &mut Random::new(0));
    tester.judge(vec![board], limit)
}

//! Whether a program does what the model of a mistake does.

use std::collections::HashSet;

use super::evidence::Evidence;
use crate::board::Board;
use crate::error::Result;
use crate::judge::Question;
use crate::messages::Phrase;
use crate::mistakes::Symptom;
use crate::mistakes::models::{Model, Prediction};
use crate::stress::runner::Ending;
use crate::stress::tester::{Trial, Verdict};

/// How many further inputs must go wrong as the model says, where there are so many.
const HARMFUL_PROBES: usize = 8;
/// How many inputs that the model gets right the program must get right too.
const HARMLESS_PROBES: usize = 12;
/// The most cells that a model is run on. They are written to be plain, not quick.
const MODEL_CELLS: usize = 150;

pub fn behaves_like(evidence: &Evidence, model: &Model, hint: &Phrase) -> Result<bool> {
    let question = evidence.problem.question;
    let shrunk = evidence.shrunk;
    let cells = shrunk.board().codes.len();
    let prediction = (shrunk.case.len() == 1 && cells <= MODEL_CELLS)
        .then(|| model.predict(shrunk.board()))
        .transpose()?;
    // A mistake that shows on one cell alone may well come with another, which must not count against it.
    let shows_alone =
        cells == 1 && prediction == Some(Prediction::NoAnswer) && question != Question::FewestTurns;
    let counts = |board: &Board| if shows_alone { evidence.needs_no_detour(board) } else { Ok(true) };

    let explains_failure = prediction.as_ref().is_some_and(|prediction| fits(question, prediction, shrunk));
    // A single cell or a large grid may fail in its own way, but then small grids must fail too.
    let is_excused = (cells == 1 || prediction.is_none()) && !evidence.is_right_when_small();
    let was_always_stopped = evidence.survey.iter().all(|trial| trial.run.ending.was_stopped());
    if !(explains_failure || is_excused) || (was_always_stopped && prediction != Some(Prediction::NeverEnds))
    {
        return Ok(false);
    }
    let mut trials = Vec::new();
    for trial in &evidence.survey {
        if counts(trial.board())? && !fits(question, &model.predict(trial.board())?, trial) {
            return Ok(false);
        }
    }

    let [harmless, harmful] = choose_boards(evidence, model, counts)?;
    let needed_failures = if shows_alone { 0 } else { harmful.len().div_ceil(2).max(1) };
    for trial in evidence.tester.probes(harmless.into_iter().chain(harmful)) {
        let trial = trial?;
        let prediction = model.predict(trial.board())?;
        if !fits(question, &prediction, &trial) {
            return Ok(false);
        }
        trials.push((prediction, trial));
    }
    // A program that always crashes, or always prints the same, fits any model that says little.
    let is_exact =
        |prediction: &Prediction| !matches!(prediction, Prediction::NoAnswer | Prediction::Unknown);
    let exact = trials.iter().filter(|(prediction, _)| is_exact(prediction));
    let answers: HashSet<_> = exact.filter_map(|(_, trial)| trial.printed()).collect();
    // Nor does a crash show that a search found no way: it has too many other causes.
    let tells = |prediction: &Prediction, trial: &Trial| {
        *prediction != Prediction::NoAnswer || trial.verdict != Verdict::RuntimeError
    };
    let failures =
        trials.iter().filter(|(prediction, trial)| !trial.passed() && tells(prediction, trial)).count();
    Ok(answers.len() >= 2
        && failures >= needed_failures
        && (shows_alone || outlasts_rivals(evidence, model, hint, &trials)?))
}

/// Boards on which the mistake does no harm, and boards on which it does.
fn choose_boards(
    evidence: &Evidence,
    model: &Model,
    counts: impl Fn(&Board) -> Result<bool>,
) -> Result<[Vec<Board>; 2]> {
    let wanted = [HARMLESS_PROBES, HARMFUL_PROBES];
    let mut chosen = [Vec::new(), Vec::new()];
    for (board, expected) in &evidence.pool {
        let harm = usize::from(model.predict(board)?.is_wrong(evidence.problem.question.gist(expected)));
        if chosen[harm].len() < wanted[harm] && counts(board)? {
            chosen[harm].push(board.clone());
        }
        if chosen.each_ref().map(Vec::len) == wanted {
            break;
        }
    }
    Ok(chosen)
}

/// Tries the program where this model differs from each other one that fits so far, and would get another hint.
fn outlasts_rivals(
    evidence: &Evidence,
    model: &Model,
    hint: &Phrase,
    trials: &[(Prediction, Trial)],
) -> Result<bool> {
    let question = evidence.problem.question;
    'rivals: for symptom in evidence.mistakes.iter().flat_map(|mistake| &mistake.symptoms) {
        let Symptom::Behaves { model: rival, hint: other } = symptom else { continue };
        for trial in evidence.survey.iter().chain(trials.iter().map(|(_, trial)| trial)) {
            if other == hint || !fits(question, &rival.predict(trial.board())?, trial) {
                continue 'rivals;
            }
        }
        for (board, _) in &evidence.pool {
            let predictions = [model.predict(board)?, rival.predict(board)?];
            if predictions[0] != predictions[1] && !predictions.contains(&Prediction::Unknown) {
                let trial = evidence.tester.trial(evidence.tester.probe(vec![board.clone()]))?;
                if !fits(question, &predictions[0], &trial) {
                    return Ok(false);
                }
                break;
            }
        }
    }
    Ok(true)
}

/// Whether the program did what was predicted.
fn fits(question: Question, prediction: &Prediction, trial: &Trial) -> bool {
    let printed = trial.printed();
    let prints = |answer: &[i64]| printed.as_ref().is_some_and(|printed| question.gist(printed) == answer);
    match prediction {
        Prediction::Right => trial.passed(),
        Prediction::Prints(answer) if answer == question.gist(&trial.expected[0]) => trial.passed(),
        Prediction::Prints(answer) => prints(answer),
        Prediction::PrintsOrCrashes(answer) => prints(answer) || trial.verdict == Verdict::RuntimeError,
        // What a cost starts out as: 0, -1, or something large.
        Prediction::NoAnswer => {
            !matches!(printed.as_deref(), Some(&[cost]) if (1..=trial.board().codes.len() as i64).contains(&cost))
        }
        Prediction::NeverEnds => trial.run.ending != Ending::Success,
        Prediction::Unknown => true,
    }
}

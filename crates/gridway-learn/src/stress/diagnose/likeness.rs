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

pub async fn behaves_like(evidence: &Evidence<'_>, model: &Model, hint: &Phrase) -> Result<bool> {
    let shrunk = evidence.shrunk;
    let cells = shrunk.board().codes.len();
    let is_modelled = shrunk.case.len() == 1 && cells <= MODEL_CELLS;
    let prediction = is_modelled.then(|| model.predict(shrunk.board())).transpose()?;
    let is_only_on_one_cell = cells == 1
        && prediction == Some(Prediction::NoAnswer)
        && evidence.problem.question != Question::FewestTurns;
    let suspect = Suspect { evidence, model, is_only_on_one_cell };
    if !suspect.may_explain(prediction.as_ref()) || !suspect.fits_survey()? {
        return Ok(false);
    }
    let Some(trials) = suspect.confirming_trials().await? else { return Ok(false) };
    Ok(is_only_on_one_cell || outlasts_rivals(evidence, model, hint, &trials).await?)
}

/// A model that the program may be true to.
struct Suspect<'a> {
    evidence: &'a Evidence<'a>,
    model: &'a Model,
    /// A mistake that shows on a single cell alone may well come with another, which must not count against it.
    is_only_on_one_cell: bool,
}

impl Suspect<'_> {
    /// Whether it accounts for the shrunk failure, for which it makes this prediction if that is small enough.
    fn may_explain(&self, prediction: Option<&Prediction>) -> bool {
        let Evidence { shrunk, survey, problem, .. } = self.evidence;
        if survey.iter().all(|trial| trial.run.ending.was_stopped()) {
            return prediction == Some(&Prediction::NeverEnds);
        }
        // A single cell or a large grid may fail in its own way, but then small grids must fail too.
        let is_excused =
            (shrunk.board().codes.len() == 1 || prediction.is_none()) && !self.evidence.is_right_when_small();
        is_excused || prediction.is_some_and(|prediction| fits(problem.question, prediction, shrunk))
    }

    fn counts(&self, board: &Board) -> Result<bool> {
        if self.is_only_on_one_cell { self.evidence.needs_no_detour(board) } else { Ok(true) }
    }

    fn fits_survey(&self) -> Result<bool> {
        for trial in &self.evidence.survey {
            let prediction = self.model.predict(trial.board())?;
            if !fits(self.evidence.problem.question, &prediction, trial) && self.counts(trial.board())? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Trials where the mistake does harm and where it does none, if all go as predicted and that says enough.
    async fn confirming_trials(&self) -> Result<Option<Vec<(Prediction, Trial)>>> {
        let [harmless, harmful] = self.choose_boards()?;
        let needed_failures = if self.is_only_on_one_cell { 0 } else { harmful.len().div_ceil(2).max(1) };
        let mut trials = Vec::new();
        let mut probes = self.evidence.tester.probes(harmless.into_iter().chain(harmful));
        while let Some(trial) = probes.next().await? {
            let prediction = self.model.predict(trial.board())?;
            if !fits(self.evidence.problem.question, &prediction, &trial) {
                return Ok(None);
            }
            trials.push((prediction, trial));
        }
        // A program that always crashes, or always prints the same, fits any model that says little.
        let exact = trials
            .iter()
            .filter(|(prediction, _)| !matches!(prediction, Prediction::NoAnswer | Prediction::Unknown));
        let answers: HashSet<_> = exact.filter_map(|(_, trial)| trial.printed()).collect();
        // Nor does a crash show that a search found no way: it has too many other causes.
        let is_telling = |(prediction, trial): &&(Prediction, Trial)| match trial.verdict {
            Verdict::RuntimeError => *prediction != Prediction::NoAnswer,
            verdict => verdict != Verdict::Accepted,
        };
        let failures = trials.iter().filter(is_telling).count();
        Ok((answers.len() >= 2 && failures >= needed_failures).then_some(trials))
    }

    /// Boards on which the mistake does no harm, and boards on which it does.
    fn choose_boards(&self) -> Result<[Vec<Board>; 2]> {
        let wanted = [HARMLESS_PROBES, HARMFUL_PROBES];
        let mut chosen = [Vec::new(), Vec::new()];
        for (board, expected) in &self.evidence.pool {
            let harm = usize::from(
                self.model.predict(board)?.is_wrong(self.evidence.problem.question.gist(expected)),
            );
            if chosen[harm].len() < wanted[harm] && self.counts(board)? {
                chosen[harm].push(board.clone());
            }
            if chosen.each_ref().map(Vec::len) == wanted {
                break;
            }
        }
        Ok(chosen)
    }
}

/// Tries the program where this model differs from each other one that fits so far, and would get another hint.
async fn outlasts_rivals(
    evidence: &Evidence<'_>,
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
                let trial = evidence.tester.trial(evidence.tester.probe(vec![board.clone()])).await?;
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

//! A report as paragraphs for a terminal.

use super::{Failure, Outcome, Report, Sequel};
use crate::board::{Board, total_cells};
use crate::error::Result;
use crate::explain::MOST_SIDE;
use crate::judge::Quota;
use crate::judge::drawing::Drawing;
use crate::messages::{self, Locale, Phrase, Text, Value, wrap_for_terminal};
use crate::problems::{Problem, write_answers};
use crate::say;
use crate::stress::crash::Crash;
use crate::stress::diagnose::{Diagnosis, is_hidden};
use crate::stress::tester::Verdict;

/// The most lines of an input or an output that are shown.
const SHOWN_LINES: usize = 24;
/// The most characters of each line.
const SHOWN_COLUMNS: usize = 160;
/// How many lines are shown of standard error, and of a text that does not fit.
const FEW_LINES: usize = 8;
/// The most columns of a drawing, at three characters each.
const DRAWN_COLS: usize = 30;

impl Report {
    /// The report that a learner reads.
    pub fn text(&self, locale: Locale, sequel: &Sequel) -> String {
        let paragraphs = match &self.outcome {
            Outcome::Passed => vec![self.acceptance()],
            Outcome::DidNotCompile(words) => vec![self.headline(&say!(COMPILE_ERROR)), first_lines(words)],
            Outcome::Failed(failure) => {
                [self.facts(failure), self.meaning(failure), next_steps(failure, sequel)].concat()
            }
        };
        Phrase::join(&paragraphs, "\n\n").get(locale).to_owned() + "\n"
    }

    fn headline(&self, reason: &Phrase) -> Phrase {
        Phrase::join(&[self.verdict().code().phrase(), reason.clone()], ": ")
    }

    fn acceptance(&self) -> Phrase {
        let usage = self.usage();
        let slowest = format!("{:.2}", usage.time.as_secs_f64());
        let accepted = say!(ACCEPTED, cases = self.cases, slowest, limit = self.time_limit.as_secs_f64());
        let is_over = |quota: Quota| {
            usage.time > quota.time || quota.megabytes.is_some_and(|most| usage.peak_bytes > most << 20)
        };
        let warning =
            self.problem.quota(self.language).is_some_and(is_over).then(|| say!(OVER_JUDGES_LIMITS));
        lines([accepted, self.usage_and_limits()].into_iter().chain(warning))
    }

    fn usage_and_limits(&self) -> Phrase {
        let usage = self.usage();
        let seconds = format!("{:.2}", usage.time.as_secs_f64());
        let quota = self.problem.quota(self.language);
        let has_allowance = quota != self.problem.quota(None);
        let language = self.language.filter(|_| has_allowance).map(|language| say!(FOR_LANGUAGE, language));
        let limits = match quota.map(|quota| (quota.time.as_secs_f64(), quota.megabytes)) {
            Some((seconds, Some(megabytes))) => {
                say!(JUDGE_ALLOWS, seconds, megabytes, language = language.unwrap_or_default())
            }
            Some((seconds, None)) => say!(JUDGE_ALLOWS_TIME, seconds),
            None => say!(JUDGE_UNKNOWN),
        };
        Phrase::join(&[say!(USED, seconds, megabytes = usage.megabytes().ceil()), limits], ' ')
    }

    /// What happened.
    fn facts(&self, failure @ Failure { trial, .. }: &Failure) -> Vec<Phrase> {
        let (before, after) = (failure.found_cells, total_cells(&trial.case));
        let shrunk =
            if failure.minimal { say!(SHRUNK, before, after) } else { say!(SHRUNK_IN_PART, before, after) };
        let found =
            Phrase::join(&[say!(FOUND, case = self.cases, stage = failure.stage.name()), shrunk], ' ');
        let mut paragraphs = vec![
            lines([self.headline(&self.reason(trial)), found, self.usage_and_limits()]),
            block(messages::INPUT, excerpt(&self.problem.format.write(&trial.case))),
            block(messages::EXPECTED, excerpt(&write_answers(&trial.expected))),
            block(messages::ACTUAL, excerpt(&trial.run.output)),
        ];
        let has_crashed = trial.verdict == Verdict::RuntimeError || Crash::of(&trial.run).is_some();
        if has_crashed && !trial.run.errors.trim().is_empty() {
            paragraphs.push(match Crash::of(&trial.run).and_then(|crash| crash.split()) {
                Some((before, rest)) => block(messages::THE_ERROR, around(before, rest.trim_end())),
                None => block(messages::STANDARD_ERROR, around(trial.run.errors.trim_end(), "")),
            });
        }
        paragraphs.extend(
            failure
                .drawings
                .iter()
                .map(|drawing| block(drawing.legend, drawing.render().trim_end().phrase())),
        );
        paragraphs
    }

    /// Why it happened, as far as that is known.
    fn meaning(&self, failure: &Failure) -> Vec<Phrase> {
        match &failure.diagnosis {
            Diagnosis::Named { name, hint } => vec![lines([say!(HINT, name), wrapped(hint)])],
            Diagnosis::Seen(seen) => {
                let advice = Crash::of(&failure.trial.run).and_then(|crash| crash.advice(self.language));
                let seen = block(messages::SEEN, wrapped(&Phrase::join(seen, ' ')));
                advice.map(|advice| wrapped(&advice.phrase())).into_iter().chain([seen]).collect()
            }
        }
    }
}

fn next_steps(failure: &Failure, sequel: &Sequel) -> Vec<Phrase> {
    let is_small = |board: &Board| board.shape.rows.max(board.shape.cols) <= MOST_SIDE;
    let saved = sequel.saved.as_ref().map(|[input, output]| say!(SAVED, input, output));
    let explained = match &sequel.explained {
        Some(file) => Some(say!(EXPLAINED, file)),
        None => failure.trial.case.iter().all(is_small).then(|| say!(TO_EXPLAIN)),
    };
    saved.into_iter().chain(explained).chain([block(messages::REPEAT, sequel.repeat.phrase())]).collect()
}

fn lines(parts: impl IntoIterator<Item = Phrase>) -> Phrase {
    Phrase::join(&parts.into_iter().collect::<Vec<_>>(), '\n')
}

fn block(title: Text, body: Phrase) -> Phrase {
    lines([title.phrase(), body])
}

fn wrapped(phrase: &Phrase) -> Phrase {
    Phrase::from_fn(|locale| wrap_for_terminal(phrase.get(locale)))
}

/// The top left of a text.
fn excerpt(text: &str) -> Phrase {
    if text.trim_ascii().is_empty() {
        return say!(NOTHING);
    }
    let count = text.lines().count();
    if count <= SHOWN_LINES && text.lines().all(|line| line.chars().count() <= SHOWN_COLUMNS) {
        return lines(text.lines().map(|line| shown(line, SHOWN_COLUMNS)));
    }
    let corner = text.lines().take(FEW_LINES).map(|line| shown(line, SHOWN_COLUMNS / 2));
    lines(corner.chain([say!(CUT_SHORT, lines = count)]))
}

/// A few lines from the end of `before` and the start of `rest`. Python says where above its error, and Java below.
fn around(before: &str, rest: &str) -> Phrase {
    let below = rest.lines().count().min(FEW_LINES / 2);
    let above = before.lines().skip(before.lines().count().saturating_sub(FEW_LINES - below));
    lines(above.chain(rest.lines().take(below)).map(|line| shown(line, SHOWN_COLUMNS)))
}

/// The start of a compiler's words, since its later errors often follow from the first.
fn first_lines(words: &str) -> Phrase {
    let more = words.trim_end().lines().count().saturating_sub(SHOWN_LINES);
    let first = words.trim_end().lines().take(SHOWN_LINES).map(|line| shown(line, SHOWN_COLUMNS));
    lines(first.chain((more > 0).then(|| say!(MORE_LINES, lines = more))))
}

/// The start of a line, with what would not show or could command a terminal spelt out.
fn shown(line: &str, columns: usize) -> Phrase {
    let mut symbols = line.chars();
    let mut text = String::new();
    for symbol in symbols.by_ref().take(columns) {
        if is_hidden(symbol) { text.extend(symbol.escape_unicode()) } else { text.push(symbol) }
    }
    (text + if symbols.next().is_some() { "..." } else { "" }).phrase()
}

/// A drawing of the right answer for each grid, if all of them fit on a screen.
pub fn drawings(problem: &Problem, case: &[Board]) -> Result<Vec<Drawing>> {
    let rows: usize = case.iter().map(|board| board.shape.rows).sum();
    let fits = rows <= SHOWN_LINES && case.iter().all(|board| board.shape.cols <= DRAWN_COLS);
    case.iter().filter(|_| fits).map(|board| Drawing::of(problem.question, board)).collect()
}

//! A report as paragraphs, which a terminal and a page each set in their own way.

use super::{Failure, Outcome, Report};
use crate::board::{Board, total_cells};
use crate::error::Result;
use crate::judge::Quota;
use crate::judge::drawing::Drawing;
use crate::messages::{self, Phrase, Value};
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

/// Where a report is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    /// The reader has the command's flags, and the time and memory of a run are like a judge's.
    Terminal,
    /// Neither holds.
    Browser,
}

/// What a paragraph is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The verdict, and a few lines on how it came about.
    Verdict,
    /// An input, an output, an error or a drawing, whose columns must line up.
    Listing,
    /// Sentences on what it means.
    Advice,
}

/// A part of a report.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Paragraph {
    pub role: Role,
    pub title: Option<Phrase>,
    pub body: Option<Phrase>,
}

impl Role {
    fn titled(self, title: impl Value, body: Phrase) -> Paragraph {
        Paragraph { title: Some(title.phrase()), ..self.untitled(body) }
    }

    fn untitled(self, body: Phrase) -> Paragraph {
        Paragraph { role: self, title: None, body: Some(body) }
    }
}

fn verdict(headline: Phrase, details: Vec<Phrase>) -> Paragraph {
    Paragraph {
        role: Role::Verdict,
        title: Some(headline),
        body: (!details.is_empty()).then(|| lines(details)),
    }
}

impl Report {
    /// What happened and why, with the verdict first.
    pub fn paragraphs(&self, venue: Venue) -> Vec<Paragraph> {
        match &self.outcome {
            Outcome::Passed if self.is_partial() => vec![
                verdict(
                    say!(RIGHT_SO_FAR, right = self.cases - self.unjudged, cases = self.cases),
                    Vec::new(),
                ),
                Role::Advice.untitled(say!(BROWSERS_STACK, cases = self.unjudged)),
            ],
            Outcome::Passed => vec![self.acceptance(venue)],
            Outcome::DidNotCompile(words) => vec![
                verdict(self.headline(&say!(COMPILE_ERROR)), Vec::new()),
                Role::Listing.untitled(first_lines(words)),
            ],
            Outcome::Failed(failure) => [self.facts(failure, venue), self.meaning(failure)].concat(),
        }
    }

    fn headline(&self, reason: &Phrase) -> Phrase {
        Phrase::join(&[self.verdict().code().phrase(), reason.clone()], ": ")
    }

    fn acceptance(&self, venue: Venue) -> Paragraph {
        let usage = self.usage();
        let slowest = format!("{:.2}", usage.time.as_secs_f64());
        let accepted = say!(ACCEPTED, cases = self.cases, slowest, limit = self.time_limit.as_secs_f64());
        if venue == Venue::Browser {
            return verdict(accepted, vec![say!(NOT_JUDGES_LIMITS)]);
        }
        let is_over = |quota: Quota| {
            usage.time > quota.time || quota.megabytes.is_some_and(|most| usage.peak_bytes > most << 20)
        };
        let warning =
            self.problem.quota(self.language).is_some_and(is_over).then(|| say!(OVER_JUDGES_LIMITS));
        verdict(accepted, [self.usage_and_limits()].into_iter().chain(warning).collect())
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
    fn facts(&self, failure @ Failure { trial, .. }: &Failure, venue: Venue) -> Vec<Paragraph> {
        let (before, after) = (failure.found_cells, total_cells(&trial.case));
        let shrunk =
            if failure.minimal { say!(SHRUNK, before, after) } else { say!(SHRUNK_IN_PART, before, after) };
        let found =
            Phrase::join(&[say!(FOUND, case = self.cases, stage = failure.stage.name()), shrunk], ' ');
        let usage = (venue == Venue::Terminal).then(|| self.usage_and_limits());
        let mut paragraphs = vec![
            verdict(self.headline(&self.reason(trial)), [found].into_iter().chain(usage).collect()),
            Role::Listing.titled(messages::INPUT, excerpt(&self.problem.format.write(&trial.case), venue)),
            Role::Listing.titled(messages::EXPECTED, excerpt(&write_answers(&trial.expected), venue)),
            Role::Listing.titled(messages::ACTUAL, excerpt(&trial.run.output, venue)),
        ];
        let has_crashed = trial.verdict == Verdict::RuntimeError || Crash::of(&trial.run).is_some();
        if has_crashed && !trial.run.errors.trim().is_empty() {
            paragraphs.push(match Crash::of(&trial.run).and_then(|crash| crash.split()) {
                Some((before, rest)) => {
                    Role::Listing.titled(messages::THE_ERROR, around(before, rest.trim_end()))
                }
                None => {
                    Role::Listing.titled(messages::STANDARD_ERROR, around(trial.run.errors.trim_end(), ""))
                }
            });
        }
        paragraphs.extend(
            failure
                .drawings
                .iter()
                .map(|drawing| Role::Listing.titled(drawing.legend, drawing.render().trim_end().phrase())),
        );
        paragraphs
    }

    /// Why it happened, as far as that is known.
    fn meaning(&self, failure: &Failure) -> Vec<Paragraph> {
        match &failure.diagnosis {
            Diagnosis::Named { name, hint } => vec![Role::Advice.titled(say!(HINT, name), hint.clone())],
            Diagnosis::Seen(seen) => {
                let advice = Crash::of(&failure.trial.run).and_then(|crash| crash.advice(self.language));
                let seen = Role::Advice.titled(messages::SEEN, Phrase::join(seen, ' '));
                advice
                    .map(|advice| Role::Advice.untitled(advice.phrase()))
                    .into_iter()
                    .chain([seen])
                    .collect()
            }
        }
    }
}

pub fn lines(parts: impl IntoIterator<Item = Phrase>) -> Phrase {
    Phrase::join(&parts.into_iter().collect::<Vec<_>>(), '\n')
}

/// The top left of a text.
fn excerpt(text: &str, venue: Venue) -> Phrase {
    if text.trim_ascii().is_empty() {
        return say!(NOTHING);
    }
    let count = text.lines().count();
    if count <= SHOWN_LINES && text.lines().all(|line| line.chars().count() <= SHOWN_COLUMNS) {
        return lines(text.lines().map(|line| shown(line, SHOWN_COLUMNS)));
    }
    let corner = text.lines().take(FEW_LINES).map(|line| shown(line, SHOWN_COLUMNS / 2));
    lines(corner.chain([match venue {
        Venue::Terminal => say!(CUT_SHORT, lines = count),
        Venue::Browser => say!(CUT_SHORT_IN_BROWSER, lines = count),
    }]))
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

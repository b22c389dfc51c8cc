//! What a stress test found, as text for a learner or JSON for a program.

use std::fmt::Display;
use std::time::Duration;

use gridway_core::Result;
use serde_json::{Value, json};

use super::options::Options;
use super::plan::Stage;
use super::runner::Ending;
use super::tester::{Trial, Verdict};
use crate::board::{Board, total_cells};
use crate::judge::drawing::Drawing;
use crate::messages::{self, Locale, Text};
use crate::mistakes::Mistake;
use crate::problems::{Problem, write_answers};

/// The most lines of an input or an output that are shown.
const SHOWN_LINES: usize = 24;
/// The most characters of each line.
const SHOWN_COLUMNS: usize = 160;
const SHOWN_ERROR_LINES: usize = 8;
/// The most columns of a drawing, at three characters each.
const DRAWN_COLS: usize = 30;
/// The most characters of the program's output in JSON.
const JSON_OUTPUT: usize = 1 << 18;

#[derive(Debug)]
pub(super) struct Failure {
    pub trial: Trial,
    pub stage: Stage,
    /// The size of the input before shrinking.
    pub found_cells: usize,
    /// Whether shrinking ran to its end.
    pub minimal: bool,
    pub mistakes: Vec<&'static Mistake>,
    pub drawings: Vec<Drawing>,
}

/// The case that a report is about, as texts to keep.
#[derive(Debug)]
pub struct FailingCase {
    /// The problem and the verdict, such as `boj1261-wa`.
    pub name: String,
    /// In the judge's format.
    pub input: String,
    /// A right output.
    pub expected: String,
}

/// The names of the files that hold a [`FailingCase`].
#[derive(Debug)]
pub struct SavedFiles {
    /// The file with the input.
    pub input: String,
    /// The file with a right output.
    pub expected: String,
}

/// The result of a stress test.
#[derive(Debug)]
pub struct Report {
    problem: &'static Problem,
    seed: u64,
    time_limit: Duration,
    locale: Locale,
    cases: u64,
    slowest: Duration,
    pub(super) failure: Option<Failure>,
}

impl Report {
    pub(super) fn new(problem: &'static Problem, options: &Options) -> Self {
        let &Options { seed, time_limit, locale, .. } = options;
        Self { problem, seed, time_limit, locale, cases: 0, slowest: Duration::ZERO, failure: None }
    }

    pub(super) fn count(&mut self, time: Duration) {
        self.cases += 1;
        self.slowest = self.slowest.max(time);
    }

    /// What a judge would say of the program.
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.trial.verdict)
    }

    /// The case on which the program failed, if it did.
    pub fn failing_case(&self) -> Option<FailingCase> {
        let trial = &self.failure.as_ref()?.trial;
        Some(FailingCase {
            name: format!("{}-{}", self.problem.name, trial.verdict.code().to_lowercase()),
            input: self.problem.format.write(&trial.case),
            expected: write_answers(&trial.expected),
        })
    }

    /// One object. `repeat` is the command that repeats the test.
    pub fn json(&self, repeat: &str, saved: Option<&SavedFiles>) -> Value {
        let mut object = json!({
            "verdict": self.verdict().code(),
            "cases": self.cases,
            "seed": self.seed,
            "time_limit": self.time_limit.as_secs_f64(),
        });
        let Some(Failure { trial, mistakes, minimal, .. }) = &self.failure else { return object };
        object["input"] = self.problem.format.write(&trial.case).into();
        object["expected"] = write_answers(&trial.expected).into();
        object["actual"] = trial.run.output.chars().take(JSON_OUTPUT).collect::<String>().into();
        object["hints"] = mistakes.iter().map(|mistake| mistake.hint.get(self.locale)).collect();
        object["mistakes"] = mistakes.iter().map(|mistake| mistake.kind.name).collect();
        object["minimal"] = (*minimal).into();
        object["reason"] = self.reason(&trial.run.ending).into();
        object["stderr"] = trial.run.errors.as_str().into();
        object["repeat"] = repeat.into();
        if let Some(saved) = saved {
            object["saved"] = saved.input.as_str().into();
        }
        object
    }

    /// Paragraphs for a terminal. `repeat` is the command that repeats the test.
    pub fn text(&self, repeat: &str, saved: Option<&SavedFiles>) -> String {
        let say = |text, values: &[(&str, &dyn Display)]| self.locale.say(text, values);
        let Some(failure @ Failure { trial, .. }) = &self.failure else {
            let slowest = format!("{:.2}", self.slowest.as_secs_f64());
            let limit = self.time_limit.as_secs_f64();
            return say(
                messages::ACCEPTED,
                &[("cases", &self.cases), ("slowest", &slowest), ("limit", &limit)],
            ) + "\n";
        };
        let block = |title: Text, body: &str| format!("{}\n{body}", title.get(self.locale));
        let mut parts = vec![
            self.headline(failure),
            block(messages::INPUT, &self.excerpt(&self.problem.format.write(&trial.case))),
            block(messages::EXPECTED, &self.excerpt(&write_answers(&trial.expected))),
            block(messages::ACTUAL, &self.excerpt(&trial.run.output)),
        ];
        let errors: Vec<&str> = trial.run.errors.trim_end().lines().collect();
        if trial.verdict == Verdict::RuntimeError && !errors.is_empty() {
            let tail = errors[errors.len().saturating_sub(SHOWN_ERROR_LINES)..].join("\n");
            parts.push(block(messages::STANDARD_ERROR, &self.excerpt(&tail)));
        }
        parts.extend(failure.drawings.iter().map(|drawing| block(drawing.legend, &drawing.render())));
        for mistake in &failure.mistakes {
            let title = say(messages::HINT, &[("name", &mistake.kind.name)]);
            parts.push(format!("{title}\n{}\n", messages::wrap_for_terminal(mistake.hint.get(self.locale))));
        }
        if let Some(saved) = saved {
            parts.push(say(messages::SAVED, &[("input", &saved.input), ("output", &saved.expected)]) + "\n");
        }
        parts.push(block(messages::REPEAT, &format!("{repeat}\n")));
        parts.join("\n")
    }

    fn headline(&self, failure: &Failure) -> String {
        let trial = &failure.trial;
        let stage = failure.stage.name().get(self.locale);
        let found = self.locale.say(messages::FOUND, &[("case", &self.cases), ("stage", &stage)]);
        let shrunk = if failure.minimal { messages::SHRUNK } else { messages::SHRUNK_IN_PART };
        let shrunk = self
            .locale
            .say(shrunk, &[("before", &failure.found_cells), ("after", &total_cells(&trial.case))]);
        format!("{}: {}\n{found} {shrunk}\n", trial.verdict.code(), self.reason(&trial.run.ending))
    }

    fn reason(&self, ending: &Ending) -> String {
        let limit = self.time_limit.as_secs_f64();
        let (text, value): (Text, &dyn Display) = match ending {
            Ending::Success => (messages::WRONG_ANSWER, &""),
            Ending::TooMuchOutput { megabytes } => (messages::TOO_MUCH_OUTPUT, megabytes),
            Ending::Status(status) => (messages::EXIT_STATUS, status),
            Ending::Signal(name) => (messages::KILLED, name),
            Ending::OutOfMemory { megabytes } => (messages::OUT_OF_MEMORY, megabytes),
            Ending::OutOfTime => (messages::OUT_OF_TIME, &limit),
        };
        self.locale.say(text, &[("value", value)])
    }

    /// The top left of a text, with nothing in it that could command a terminal.
    fn excerpt(&self, text: &str) -> String {
        if text.trim().is_empty() {
            return format!("{}\n", messages::NOTHING.get(self.locale));
        }
        let lines = text.lines().count();
        let fits = lines <= SHOWN_LINES && text.lines().all(|line| line.chars().count() <= SHOWN_COLUMNS);
        let mut shown = String::new();
        for line in text.lines().take(if fits { lines } else { SHOWN_ERROR_LINES }) {
            let mut symbols = line.chars();
            for symbol in symbols.by_ref().take(if fits { SHOWN_COLUMNS } else { SHOWN_COLUMNS / 2 }) {
                match symbol {
                    _ if symbol.is_control() && symbol != '\t' => shown.extend(symbol.escape_debug()),
                    _ => shown.push(symbol),
                }
            }
            shown += if symbols.next().is_some() { "...\n" } else { "\n" };
        }
        if !fits {
            shown += &(self.locale.say(messages::CUT_SHORT, &[("lines", &lines)]) + "\n");
        }
        shown
    }
}

/// A drawing of the right answer for each grid, if all of them fit on a screen.
pub(super) fn drawings(problem: &Problem, case: &[Board]) -> Result<Vec<Drawing>> {
    let rows: usize = case.iter().map(|board| board.shape.rows).sum();
    let fits = rows <= SHOWN_LINES && case.iter().all(|board| board.shape.cols <= DRAWN_COLS);
    case.iter().filter(|_| fits).map(|board| (problem.drawing)(board)).collect()
}

//! What a stress test found, as text for a learner or JSON for a program.

mod json;
mod paragraphs;
mod text;

use std::time::Duration;

pub use paragraphs::{Paragraph, Role, Venue, drawings};

use super::diagnose::Diagnosis;
use super::options::Options;
use super::plan::Stage;
use super::runner::{Ending, Run, Usage};
use super::tester::{Trial, Verdict};
use crate::judge::drawing::Drawing;
use crate::language::Language;
use crate::messages::Phrase;
use crate::problems::{Problem, write_answers};
use crate::say;

#[derive(Debug)]
pub(super) enum Outcome {
    Passed,
    /// With the compiler's words.
    DidNotCompile(String),
    Failed(Box<Failure>),
}

#[derive(Debug)]
pub(super) struct Failure {
    pub trial: Trial,
    pub stage: Stage,
    /// The size of the input before shrinking.
    pub found_cells: usize,
    /// Whether shrinking ran to its end.
    pub minimal: bool,
    pub diagnosis: Diagnosis,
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

/// What was done after the test, and what the user can do next.
#[derive(Debug, Default)]
pub struct Sequel {
    /// The command that repeats the test.
    pub repeat: String,
    /// The files that hold the [`FailingCase`]: its input, and a right output.
    pub saved: Option<[String; 2]>,
    /// The file that explains it.
    pub explained: Option<String>,
}

/// The result of a stress test.
#[derive(Debug)]
pub struct Report {
    problem: &'static Problem,
    seed: u64,
    time_limit: Duration,
    language: Option<Language>,
    cases: u64,
    /// How many of them needed more stack than the runner has.
    unjudged: u64,
    /// The most time and the most memory of any case.
    most_used: Usage,
    pub(super) outcome: Outcome,
    /// Whether the test began again with one run at a time, since a failure went away then.
    pub needs_one_lane: bool,
}

impl Report {
    pub(super) fn new(problem: &'static Problem, options: &Options) -> Self {
        Self {
            problem,
            seed: options.seed,
            time_limit: options.quota.time,
            language: options.language,
            cases: 0,
            unjudged: 0,
            most_used: Usage::default(),
            outcome: Outcome::Passed,
            needs_one_lane: false,
        }
    }

    /// The report on a program that a compiler refused in these words.
    pub fn of_compile_error(problem: &'static Problem, options: &Options, words: String) -> Self {
        Self { outcome: Outcome::DidNotCompile(words), ..Self::new(problem, options) }
    }

    pub(super) fn count(&mut self, run: &Run) {
        self.cases += 1;
        self.unjudged += u64::from(run.ending == Ending::OutOfRunnersStack);
        self.most_used = self.most_used.max(run.usage);
    }

    /// What a judge would say of the program.
    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Outcome::Passed => Verdict::Accepted,
            Outcome::DidNotCompile(_) => Verdict::CompileError,
            Outcome::Failed(failure) => failure.trial.verdict,
        }
    }

    /// Whether some cases could not be judged, through no fault of the program.
    pub fn is_partial(&self) -> bool {
        self.unjudged > 0 && matches!(self.outcome, Outcome::Passed)
    }

    /// The case on which the program failed, if it did.
    pub fn failing_case(&self) -> Option<FailingCase> {
        let Outcome::Failed(failure) = &self.outcome else { return None };
        Some(FailingCase {
            name: format!("{}-{}", self.problem.name, self.verdict().code().to_lowercase()),
            input: self.problem.format.write(&failure.trial.case),
            expected: write_answers(&failure.trial.expected),
        })
    }

    /// What the failing run took, or else the most that any did.
    fn usage(&self) -> Usage {
        if let Outcome::Failed(failure) = &self.outcome { failure.trial.run.usage } else { self.most_used }
    }

    fn reason(&self, trial: &Trial) -> Phrase {
        let limit = self.time_limit.as_secs_f64();
        match &trial.run.ending {
            Ending::Success => say!(WRONG_ANSWER),
            Ending::TooMuchOutput { megabytes } => say!(TOO_MUCH_OUTPUT, megabytes),
            Ending::Status(status) => say!(EXIT_STATUS, status),
            Ending::Signal(name) => say!(KILLED, name),
            Ending::OutOfMemory { megabytes } if trial.verdict == Verdict::MemoryLimit => {
                say!(OUT_OF_MEMORY, megabytes)
            }
            Ending::OutOfMemory { megabytes } => say!(STOPPED_FOR_MEMORY, megabytes),
            Ending::OutOfTime => say!(OUT_OF_TIME, limit),
            Ending::Idle => say!(IDLE, limit),
            Ending::OutOfRunnersStack => say!(BROWSERS_STACK, cases = 1),
        }
    }
}

//! Runs the program on cases, and gives the verdicts in the cases' order, however many run at once.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::time::Duration;

use super::crash::Crash;
use super::options::Options;
use super::runner::{Ending, Pending, Run, Runner};
use super::trials::Trials;
use crate::board::{Board, total_cells};
use crate::error::Result;
use crate::judge::{Answer, Quota};
use crate::problems::{Problem, read_number};

/// On this few cells, even a quadratic program is done about as soon as it has started.
const INSTANT_CELLS: usize = 150;
/// Runs are remembered until they have printed this much in all.
const REMEMBERED_BYTES: usize = 16 << 20;

/// What a judge would say. Later releases may add verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// `AC`
    Accepted,
    /// `WA`
    WrongAnswer,
    /// `RE`
    RuntimeError,
    /// `TLE`
    TimeLimit,
    /// `MLE`
    MemoryLimit,
    /// `CE`
    CompileError,
}

impl Verdict {
    /// The judges' abbreviation.
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::CompileError => "CE",
        }
    }
}

/// A case, the text that the program gets for it, and its time.
pub struct Task {
    pub case: Vec<Board>,
    pub input: String,
    pub time_limit: Duration,
}

/// A task whose run has been asked for.
pub struct Begun<'a> {
    case: Vec<Board>,
    time_limit: Duration,
    input_hash: u64,
    pending: Pending<'a>,
    /// The time that the run is given. It differs from the task's if an earlier run serves.
    run_limit: Duration,
}

/// One case, and what the program made of it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Vec<Board>,
    pub expected: Vec<Answer>,
    pub time_limit: Duration,
    pub run: Run,
    pub verdict: Verdict,
}

impl Trial {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The first board, which most often is the only one.
    pub fn board(&self) -> &Board {
        &self.case[0]
    }

    /// The numbers that the program printed, if it finished and printed nothing else.
    pub fn printed(&self) -> Option<Answer> {
        let words = self.run.output.split_ascii_whitespace();
        words.map(read_number).collect::<Option<_>>().filter(|_| self.run.ending == Ending::Success)
    }
}

pub struct Tester<'a> {
    pub problem: &'static Problem,
    pub options: &'a Options,
    runner: &'a dyn Runner,
    /// How many of its lanes are used.
    lanes: usize,
    /// The longest that the program has taken to answer a tiny case: about the time it needs to start.
    start_up: Cell<Option<Duration>>,
    /// The runs so far and their time limits, by the hash of the input.
    runs: RefCell<HashMap<u64, (Run, Duration)>>,
    printed_bytes: Cell<usize>,
}

impl<'a> Tester<'a> {
    pub fn new(
        problem: &'static Problem,
        runner: &'a dyn Runner,
        lanes: usize,
        options: &'a Options,
    ) -> Self {
        Self {
            problem,
            options,
            runner,
            lanes,
            start_up: Cell::default(),
            runs: RefCell::default(),
            printed_bytes: Cell::new(0),
        }
    }

    /// A case with the whole time limit.
    pub fn task(&self, case: Vec<Board>) -> Task {
        Task { input: self.problem.format.write(&case), case, time_limit: self.options.quota.time }
    }

    /// Like [`task`](Self::task), but a program that is stuck on a tiny case is not waited out.
    pub fn probe(&self, case: Vec<Board>) -> Task {
        let task = self.task(case);
        if total_cells(&task.case) > INSTANT_CELLS {
            return task;
        }
        let patience =
            self.start_up.get().map_or(Duration::from_secs(1), |time| time * 5 + Duration::from_millis(200));
        Task { time_limit: patience.min(task.time_limit), ..task }
    }

    pub fn start_up(&self) -> Duration {
        self.start_up.get().unwrap_or_default()
    }

    pub async fn trial(&self, task: Task) -> Result<Trial> {
        self.finish(self.begin(task)).await
    }

    /// Whether a wrong answer or a crash goes away when nothing runs beside the program, as it does if the program
    /// keeps a file of its own.
    pub async fn passes_alone(&self, trial: &Trial) -> Result<bool> {
        if self.lanes == 1 || trial.run.ending.was_stopped() {
            return Ok(false);
        }
        let run = self.runner.start_alone(self.problem.format.write(&trial.case), self.options.quota).await?;
        Ok(self.judge(trial.case.clone(), trial.expected.clone(), run, self.options.quota.time).passed())
    }

    pub fn trials<Tasks: Iterator<Item = Task>>(&self, tasks: Tasks) -> Trials<'_, Tasks> {
        Trials::new(self, tasks)
    }

    /// The trials of single boards, as probes.
    pub fn probes(&self, boards: impl IntoIterator<Item = Board>) -> Trials<'_, impl Iterator<Item = Task>> {
        self.trials(boards.into_iter().map(|board| self.probe(vec![board])))
    }

    /// How many runs to have asked for at once. The very first runs alone, since many programs fail at once. After
    /// that no lane should wait for work.
    pub fn runs_ahead(&self) -> usize {
        if self.runs.borrow().is_empty() { 1 } else { 2 * self.lanes - 1 }
    }

    pub fn begin(&self, Task { case, input, time_limit }: Task) -> Begun<'_> {
        let runs = self.runs.borrow();
        let input_hash = runs.hasher().hash_one(&input);
        let still_holds = |(run, limit): &&(Run, Duration)| match run.ending {
            Ending::OutOfTime | Ending::Idle => *limit >= time_limit,
            _ => true,
        };
        let (pending, run_limit): (Pending<'_>, _) = match runs.get(&input_hash).filter(still_holds).cloned()
        {
            Some((run, limit)) => (Box::pin(async { Ok(run) }), limit),
            None => (self.runner.start(input, Quota { time: time_limit, ..self.options.quota }), time_limit),
        };
        Begun { case, time_limit, input_hash, pending, run_limit }
    }

    pub async fn finish(&self, begun: Begun<'_>) -> Result<Trial> {
        let expected = self.problem.answers(&begun.case)?;
        let run = begun.pending.await?;
        self.printed_bytes.update(|bytes| bytes + run.output.len() + run.errors.len());
        if self.printed_bytes.get() <= REMEMBERED_BYTES {
            self.runs.borrow_mut().insert(begun.input_hash, (run.clone(), begun.run_limit));
        }
        Ok(self.judge(begun.case, expected, run, begun.time_limit))
    }

    fn judge(&self, case: Vec<Board>, expected: Vec<Answer>, mut run: Run, time_limit: Duration) -> Trial {
        if run.ending == Ending::Success && total_cells(&case) <= INSTANT_CELLS {
            self.start_up.set(self.start_up.get().max(Some(run.usage.time)));
        }
        // No stack is too small for so few cells, so this recursion has no end.
        if run.ending == Ending::OutOfRunnersStack && total_cells(&case) <= INSTANT_CELLS {
            run.ending = Ending::Status(1);
        }
        // A runner looks at a program only now and then, so one may pass a limit and still come to its own end.
        let has_ended = !run.ending.was_stopped();
        let quota = self.options.quota.megabytes;
        let is_full = |&most: &u64| {
            run.usage.peak_bytes > most << 20 || Crash::of(&run).is_some_and(|it| it.is_out_of_memory())
        };
        if let Some(megabytes) = quota.filter(|_| has_ended).filter(is_full) {
            run.ending = Ending::OutOfMemory { megabytes };
        } else if (has_ended || run.ending == Ending::Idle) && run.usage.time > time_limit {
            run.ending = Ending::OutOfTime;
        }
        let verdict = match run.ending {
            Ending::Success if self.problem.accepts(&case, &expected, &run.output) => Verdict::Accepted,
            // The program has the benefit of the doubt, and the report says so.
            Ending::OutOfRunnersStack => Verdict::Accepted,
            Ending::Success | Ending::TooMuchOutput { .. } => Verdict::WrongAnswer,
            Ending::OutOfMemory { .. } if quota.is_some() => Verdict::MemoryLimit,
            Ending::Status(_) | Ending::Signal(_) | Ending::OutOfMemory { .. } => Verdict::RuntimeError,
            Ending::OutOfTime | Ending::Idle => Verdict::TimeLimit,
        };
        Trial { case, expected, time_limit, run, verdict }
    }
}

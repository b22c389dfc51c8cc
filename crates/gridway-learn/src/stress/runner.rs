//! What a stress test needs of whoever runs the program. The command's runner starts processes, and that of the
//! site asks a worker. A browser cannot block while it waits, so a test is a future.

use std::pin::Pin;
use std::time::Duration;

use crate::error::Result;
use crate::judge::Quota;

/// A run that has been asked for. Awaiting it waits for the run, and dropping it calls the run off.
///
/// A program that fails is a [`Run`] like any other. An error ends the whole test: the program cannot start, or
/// the user has asked to stop.
pub type Pending<'a> = Pin<Box<dyn Future<Output = Result<Run>> + 'a>>;

/// Runs the program under test.
pub trait Runner {
    /// How many runs it can make at once.
    fn lanes(&self) -> usize;

    /// Gives the program `input` as soon as a lane is free, and stops it once it has used up its quota.
    fn start(&self, input: String, quota: Quota) -> Pending<'_>;

    /// The same, for a run beside which no other goes on.
    fn start_alone(&self, input: String, quota: Quota) -> Pending<'_> {
        self.start(input, quota)
    }
}

/// What the program did with one input.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it came to its end.
    pub ending: Ending,
    /// What it printed.
    pub output: String,
    /// Its standard error, or both ends of a long one.
    pub errors: String,
    /// What it took.
    pub usage: Usage,
}

/// What a run took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Processor time.
    pub time: Duration,
    /// The most memory that it held at once.
    pub peak_bytes: u64,
}

/// How a run came to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program finished, and reported no error.
    Success,
    /// It exited with this status, which is not 0.
    Status(i32),
    /// It was killed by the signal with this name.
    Signal(String),
    /// It used up its processor time.
    OutOfTime,
    /// It was stopped by the clock, having used little of its processor time.
    Idle,
    /// It filled the runner's stack, which is smaller than a judge's.
    OutOfRunnersStack,
    /// It held too much memory.
    OutOfMemory {
        /// The quota, or else the runner's own limit.
        megabytes: u64,
    },
    /// It was stopped for printing too much.
    TooMuchOutput {
        /// The runner's limit.
        megabytes: usize,
    },
}

impl Ending {
    /// Whether the runner ended the program, which did not end by itself.
    pub fn was_stopped(&self) -> bool {
        !matches!(self, Self::Success | Self::Status(_) | Self::Signal(_))
    }
}

impl Usage {
    /// The greater time, and the greater memory.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), peak_bytes: self.peak_bytes.max(other.peak_bytes) }
    }

    /// The peak, in units of 2^20 bytes, as the judges count.
    pub fn megabytes(self) -> f64 {
        self.peak_bytes as f64 / f64::from(1 << 20)
    }
}

//! What a stress test needs of whoever runs the program. The command's runner starts a process.

use std::time::Duration;

use gridway_core::Result;

/// Runs the program under test.
pub trait Runner {
    /// Gives the program `input`, and stops it if it is still going after `time_limit`.
    ///
    /// A program that fails is a [`Run`] like any other. An error ends the whole test: the program
    /// cannot start, or the user has asked to stop.
    fn run(&self, input: &str, time_limit: Duration) -> Result<Run>;
}

/// What the program did with one input.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it came to its end.
    pub ending: Ending,
    /// What it printed.
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
    /// How long it ran.
    pub time: Duration,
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
    /// It was stopped at the time limit.
    OutOfTime,
    /// It was stopped for holding too much memory.
    OutOfMemory {
        /// The runner's limit.
        megabytes: u64,
    },
    /// It was stopped for printing too much.
    TooMuchOutput {
        /// The runner's limit.
        megabytes: usize,
    },
}

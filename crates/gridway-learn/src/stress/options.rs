//! What the user asks of a stress test.

use std::time::Duration;

use gridway_core::{Error, Result};

use crate::board::Board;
use crate::messages::Locale;
use crate::problems::Problem;

/// How to test.
#[derive(Clone, Debug)]
pub struct Options {
    /// Chooses the generated cases.
    pub seed: u64,
    /// How many small cases to generate.
    pub cases: usize,
    /// For each run of the program.
    pub time_limit: Duration,
    /// For shrinking a failure.
    pub shrink_time: Duration,
    /// A case to try before the samples.
    pub given: Option<GivenCase>,
    /// The language of the report.
    pub locale: Locale,
}

/// A case of the user's own, which is known to be one that the judge might give.
#[derive(Clone, Debug)]
pub struct GivenCase(pub(super) Vec<Board>);

impl GivenCase {
    /// Reads an input in the judge's format.
    pub fn read(problem: &Problem, input: &str) -> Result<Self> {
        let case = problem.format.read(input)?;
        match problem.limits.fault(&case) {
            Some(fault) => {
                Err(Error::input(format!("{fault}; a program need not be right on such an input")))
            }
            None => Ok(Self(case)),
        }
    }
}

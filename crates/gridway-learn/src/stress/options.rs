//! What the user asks of a stress test.

use std::time::Duration;

use crate::board::Board;
use crate::error::Result;
use crate::judge::Quota;
use crate::language::Language;
use crate::problems::Problem;
use crate::say;

/// How to test.
#[derive(Clone, Debug)]
pub struct Options {
    /// Chooses the generated cases.
    pub seed: u64,
    /// How many small cases to generate.
    pub cases: usize,
    /// For each run of the program.
    pub quota: Quota,
    /// For shrinking a failure.
    pub shrink_time: Duration,
    /// A case to try before the samples.
    pub given: Option<GivenCase>,
    /// What the program is written in, if that is known.
    pub language: Option<Language>,
    /// Its source code, or nothing.
    pub source: String,
}

impl Options {
    /// The usual number of small cases.
    pub const CASES: u32 = 200;

    /// How a problem is tested unless the user says otherwise.
    pub fn new(problem: &Problem, language: Option<Language>, source: String) -> Self {
        Self {
            seed: 1,
            cases: Self::CASES as usize,
            quota: Quota { time: problem.time_limit, megabytes: None },
            shrink_time: Duration::from_secs(15),
            given: None,
            language,
            source,
        }
    }
}

/// A case of the user's own, which is known to be one that the judge might give.
#[derive(Clone, Debug)]
pub struct GivenCase(pub(super) Vec<Board>);

impl GivenCase {
    /// Reads an input in the judge's format.
    pub fn read(problem: &Problem, input: &str) -> Result<Self> {
        let case = problem.format.read(input)?;
        problem.limits.fault(&case).map_or(Ok(Self(case)), |fault| Err(say!(NEED_NOT_BE_RIGHT, fault).into()))
    }
}

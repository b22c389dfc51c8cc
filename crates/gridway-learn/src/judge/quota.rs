//! The time and memory that a judge gives a program.

use std::time::Duration;

use crate::language::Language;

/// The time and memory for one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    /// Processor time.
    pub time: Duration,
    /// `None` if it is not known.
    pub megabytes: Option<u64>,
}

/// A judge, with the limits in its statement of a problem.
#[derive(Clone, Copy, Debug)]
pub enum Judge {
    /// It allows slow languages more, unless the statement says "no extra time".
    Baekjoon { seconds: u64, megabytes: u64, has_extra_time: bool },
    /// One that holds every language to the same limits.
    Plain { seconds: u64, megabytes: Option<u64> },
    /// Its limits are not known. It calls this method where other judges run a program.
    LeetCode { method: &'static str },
}

impl Judge {
    pub fn quota(self, language: Option<Language>) -> Option<Quota> {
        let (seconds, megabytes) = match self {
            Self::Baekjoon { seconds, megabytes, has_extra_time } => {
                let (longer, more) = match language {
                    Some(Language::Java | Language::Kotlin) => (2 * seconds + 1, 2 * megabytes + 16),
                    Some(Language::Python) => (3 * seconds + 2, 2 * megabytes + 32),
                    Some(Language::JavaScript) => (3 * seconds + 2, 2 * megabytes),
                    Some(Language::C | Language::Cpp | Language::Rust) | None => (seconds, megabytes),
                };
                (if has_extra_time { longer } else { seconds }, Some(more))
            }
            Self::Plain { seconds, megabytes } => (seconds, megabytes),
            Self::LeetCode { .. } => return None,
        };
        Some(Quota { time: Duration::from_secs(seconds), megabytes })
    }
}

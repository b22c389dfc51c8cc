//! The judge problems.

mod problem;
mod table;
#[cfg(test)]
mod tests;

pub use problem::{Problem, Solution};
pub(crate) use problem::{read_number, write_answers};
pub use table::PROBLEMS;

use crate::error::Result;
use crate::say;

impl Problem {
    /// The problem with this name. The judge's initials may be left out.
    pub fn find(name: &str) -> Result<&'static Self> {
        let wanted = name.to_ascii_lowercase();
        let found = PROBLEMS.into_iter().find(|problem| problem.name == wanted || problem.number() == wanted);
        found.ok_or_else(|| {
            let names = PROBLEMS.map(|problem| problem.name).join(", ");
            say!(NO_SUCH_PROBLEM, name = format!("{name:?}"), names).into()
        })
    }
}

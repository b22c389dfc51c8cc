//! The judge problems, one to a file. To add one, write its file and list it in [`PROBLEMS`].

mod abc265c;
mod boj1261;
mod boj14497;
mod boj15559;
mod boj16724;
mod boj17090;
mod boj2665;
mod cf1607f;
mod lc1368;
mod lc2290;
mod problem;
#[cfg(test)]
mod tests;

use gridway_core::{Error, Result};
pub use problem::{Problem, Solution};
pub(crate) use problem::{read_number, write_answers};

/// Every problem.
pub static PROBLEMS: [&Problem; 10] = [
    &boj17090::PROBLEM,
    &boj1261::PROBLEM,
    &boj2665::PROBLEM,
    &boj14497::PROBLEM,
    &boj16724::PROBLEM,
    &boj15559::PROBLEM,
    &lc2290::PROBLEM,
    &lc1368::PROBLEM,
    &cf1607f::PROBLEM,
    &abc265c::PROBLEM,
];

impl Problem {
    /// The problem with this name. The judge's initials may be left out.
    pub fn find(name: &str) -> Result<&'static Self> {
        let wanted = name.to_ascii_lowercase();
        let number = |problem: &Self| problem.name.trim_start_matches(char::is_alphabetic);
        let found = PROBLEMS.into_iter().find(|problem| problem.name == wanted || number(problem) == wanted);
        found.ok_or_else(|| {
            let names = PROBLEMS.map(|problem| problem.name).join(", ");
            Error::argument(format!("there is no problem {name:?}; choose one of {names}"))
        })
    }
}

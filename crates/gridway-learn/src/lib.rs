//! The learner's side of gridway: ten judge problems, a stress tester that names mistakes,
//! step-by-step explanations of the classic algorithms, and grids to draw on.
//!
//! This crate is internal to the command line and the site, and promises nothing between releases.

mod board;
pub mod drivers;
mod error;
pub mod explain;
mod generate;
mod judge;
mod kinds;
mod language;
pub mod messages;
mod mistakes;
mod problems;
pub mod sketch;
pub mod stress;

pub use error::{Error, Result};
pub use judge::Quota;
pub use language::Language;
pub use messages::{Locale, Phrase};
pub use problems::{PROBLEMS, Problem, Solution};

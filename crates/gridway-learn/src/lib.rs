//! The learner's side of gridway: ten judge problems, a stress tester that names mistakes, and
//! step-by-step explanations of the classic algorithms.
//!
//! This crate is internal to the command line and promises nothing between releases.

mod board;
pub mod explain;
mod generate;
mod judge;
mod messages;
mod mistakes;
mod problems;
pub mod stress;

pub use judge::not_text;
pub use messages::Locale;
pub use problems::{PROBLEMS, Problem, Solution};

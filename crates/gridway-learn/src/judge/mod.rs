//! What the judge problems share: their input formats, their limits, and the engine calls that answer them.

pub mod answers;
pub mod drawing;
mod format;
mod limits;
mod lines;
mod reader;

pub use format::{Format, Header};
pub use limits::{Limits, Promise};
pub use lines::not_text;

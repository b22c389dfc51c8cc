//! What the judge problems share: their questions, input formats and limits.

pub mod drawing;
mod format;
mod limits;
mod lines;
pub mod question;
mod quota;
mod reader;

pub use format::{Format, Header};
pub use limits::{Limits, Promise, describe};
pub use question::{Answer, Question};
pub use quota::{Judge, Quota};

//! The 0-1 search on bitboards. docs/how-it-works.md has the outline.
//!
//! A [`Front`] spreads level by level: it breaks every wall that it touches, then floods the open cells
//! behind them, a square of 1,024 cells to a visit. [`Search`] runs one from the starts and one from the
//! goals, until they meet.

mod board;
mod front;
mod heading;
mod patch;
mod queue;
mod recorder;
mod search;

pub(super) use board::Board;
pub(super) use front::Front;

pub(super) use recorder::Recorder;
pub(super) use search::{BACKWARD, FORWARD, Meeting, Pace, Search};

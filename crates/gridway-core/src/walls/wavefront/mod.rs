//! The 0-1 search on bitboards.
//!
//! A [`Front`] spreads level by level: it breaks every wall that it touches, then floods the open cells
//! behind them, 1,024 cells to a visit. [`Search`] runs one from each end until they meet.

mod board;
mod front;
mod heading;
mod patch;
mod queue;
mod recorder;
mod search;

pub(super) use board::{Bits, Board, SIDE};
pub(super) use front::Front;
pub(super) use patch::Tiling;
pub(super) use recorder::Recorder;
pub(super) use search::{Meeting, Pace, Search};

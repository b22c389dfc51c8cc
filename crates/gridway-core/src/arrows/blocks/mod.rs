//! The one mechanism behind threads, grids larger than memory, and clusters.
//!
//! A block is any rectangle of a grid. There are four operations:
//!
//! 1. [`reduce`] a block to its [`Rim`]: where the paths from its border go, and what leaves it where.
//! 2. [`merge()`] the rims of a rectangle of blocks into the rim of that rectangle, up a tree.
//! 3. [`push_down()`] a rectangle's [`Context`] to its blocks: what becomes of the paths that leave each,
//!    and what flows in. The whole grid needs no context.
//! 4. [`finish()`] each block alone, from its cells and its context.
//!
//! Paths and loops may cross blocks any number of times. Rims and contexts grow with a block's border,
//! and with the feature `wire` they convert to and from bytes. Every call for one grid must be given the
//! same [`Wants`]. docs/how-it-works.md takes a small grid through all four.

mod block;
mod budget;
#[cfg(test)]
mod example;
mod finish;
mod join;
mod merge;
mod numbering;
mod plan;
mod presume;
mod push_down;
mod skim;
mod solver;

pub use block::Block;
pub use budget::Budget;
pub use finish::Sinks;
pub use merge::merge;
pub use plan::{MODEST_MEMORY, least_memory, most_memory};
pub use push_down::push_down;
pub(super) use solver::Solver;
pub use solver::{finish, reduce};

pub(super) use super::boundary::Outlets;
pub use super::boundary::{Context, Rim, Wants};

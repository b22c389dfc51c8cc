//! What crosses the border of a block: its [`Rim`] goes out, and its [`Context`] comes in.
//!
//! These are plain data. The kernels in `tile` and the operations in `blocks` make and read them.

mod border;
mod context;
mod outlets;
mod rim;
#[cfg(feature = "wire")]
mod wire;

pub(crate) use border::Border;
pub use context::Context;
pub(super) use context::LoopEntry;
pub(super) use outlets::Outlets;
pub(super) use rim::{Exit, Spot, node};
pub use rim::{Rim, Wants};

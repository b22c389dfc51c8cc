//! The engine of gridway: grids, kernels and the classic algorithms. It opens no file and prints nothing.
//!
//! This crate is internal and promises nothing between releases. Programs depend on `gridway`.

pub mod arrows;
pub mod classic;
mod error;
mod grid;
mod machine;
pub mod memory;
pub mod numbers;
mod simd;
mod threads;
pub mod walls;
pub mod window;

pub use error::{Dialect, Error, ErrorKind, Message, Result};
pub use grid::{Cell, Grid};
pub use machine::{Machine, Progress, set_threads};
pub use simd::InstructionSet;
pub use window::{Rect, Shape};

//! The engine of gridway: grids, kernels and the classic algorithms. It opens no file and prints nothing.
//!
//! This crate is internal and promises nothing between releases. Programs depend on `gridway`.

mod alignment;
mod area;
pub mod arrows;
pub mod classic;
pub mod costs;
mod error;
mod geometry;
mod grid;
pub mod heights;
mod length;
mod machine;
pub mod memory;
mod message;
mod note;
pub mod numbers;
mod parts;
pub mod progress;
mod quantity;
pub mod rivers;
mod simd;
mod spacing;
mod threads;
mod ticker;
mod transform;
pub mod walls;
pub mod window;
#[cfg(feature = "wire")]
pub mod wire;

pub use alignment::Alignment;
pub use area::Area;
pub use error::{Error, ErrorKind, Result};
pub use geometry::{Cell, Rect, Shape};
pub use grid::Grid;
pub use length::{Length, tidy};
pub use machine::{Machine, set_threads};
pub use message::{Dialect, Message, counted, shell_word};
pub use note::Note;
pub use simd::InstructionSet;
pub use spacing::{CellSize, Spacing};
pub use transform::Transform;

//! Grids as text, in all the ways that people save them.
//!
//! [`lines`] turns a stream into lines, [`layout`] tells from the first few what the rest must be, and
//! [`grid`] hands them to the reader for that sort of body. [`clean`] reads the judges' form by window.

#[cfg(feature = "files")]
mod clean;
mod fields;
mod fixed_rows;
mod grid;
mod json;
mod layout;
mod lines;
mod outline;
mod spaces;
mod symbols;
mod table;

pub(crate) use fields::number;
pub(crate) use grid::read;
pub(crate) use lines::{Line, Lines, quote};
pub(crate) use outline::Outline;
pub(crate) use symbols::SymbolReader;
#[cfg(feature = "files")]
pub(crate) use {clean::open_clean, lines::SAMPLE};

//! Grids as text, in all the ways that people save them.
//!
//! | Module | Does |
//! | --- | --- |
//! | `lines`, `fields`, `json` | cut a stream into lines, and a line into fields |
//! | `layout` | tells from a `sample` of rows what the text is: its `head`, its `labels` and its `body` |
//! | `table`, `symbols`, `spaces` | read the three sorts of body. `key` and `thousands` watch over their cells |
//! | `digit_rows` | reads a cost from each digit |
//! | `outline`, `size_line`, `frame` | check that the rows make a rectangle, and fill in its empty cells |
//! | `clean`, `fixed_rows` | read the judges' form by window |

mod body;
#[cfg(feature = "files")]
mod clean;
mod digit_rows;
mod fields;
mod fixed_rows;
mod frame;
mod grid;
mod head;
mod json;
mod key;
mod labels;
mod layout;
mod lines;
mod outline;
mod sample;
mod size_line;
mod spaces;
mod symbols;
mod table;
mod thousands;

pub(crate) use fields::number;
pub(crate) use grid::read;
pub(crate) use lines::{Line, Lines, quote};
pub(crate) use outline::Outline;
pub(crate) use symbols::SymbolReader;
#[cfg(feature = "files")]
pub(crate) use {clean::open_clean, lines::SAMPLE};

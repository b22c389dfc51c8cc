//! Reads and writes gridway's files. It never prints: notes come back as messages.
//!
//! This crate is internal and promises nothing between releases. Programs depend on `gridway`.
//!
//! # Reading
//!
//! | Call | Gives |
//! | --- | --- |
//! | [`parse_arrows`], `open_arrows` | an [`ArrowFile`], which is a lazy `Source<u8>` of arrow codes |
//! | [`parse_walls`], `read_walls` | a [`WallFile`] |
//! | `open_raster` | a `RasterFile` of weights |
//!
//! A format is told by its content. Errors name the file, also those that a lazy read raises later.
//!
//! # Writing
//!
//! 1. Before any work: `Output::check` for each path, then `check_distinct` for them all.
//! 2. `GridWriter::new` gives a `Sink<T>`, and its `finish` a `Finished`. So do `write_grid`,
//!    `write_arrows`, `write_repaired`, `write_cells`, `write_loops` and `Output::write_bytes`.
//! 3. Once all are finished, `Finished::commit` puts each in place. Dropping one leaves no trace.
//!
//! Everything but parsing a string needs the feature `files`.

// Without `files`, the parts of the text readers that serve files have no caller.
#![cfg_attr(not(feature = "files"), allow(dead_code))]

#[cfg(feature = "files")]
mod formats;
#[cfg(feature = "files")]
mod input;
mod options;
mod place;
mod read;
mod store;
mod text;
#[cfg(feature = "files")]
mod write;

pub use options::{ArrowOptions, MAX_CELLS, MAX_CELLS_OF_SMALL_FILE, ReadOptions, WallOptions};
pub use place::Place;
pub use read::{ArrowFile, WallFile, parse_arrows, parse_walls};
pub use text::decode_text;
#[cfg(feature = "files")]
pub use {
    input::Input,
    read::{RasterFile, open_arrows, open_raster, read_walls},
    write::{
        Finished, GridWriter, Output, OutputKind, check_distinct, write_arrows, write_cells, write_grid,
        write_loops, write_repaired,
    },
};

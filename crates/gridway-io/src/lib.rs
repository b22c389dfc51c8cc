//! Reads and writes gridway's files. It never prints: notes come back as messages.
//!
//! This crate is internal and promises nothing between releases. Programs depend on `gridway`.
//!
//! # Reading
//!
//! | Call | Gives |
//! | --- | --- |
//! | [`parse_arrows`], `open_arrows` | an [`ArrowFile`], which is a lazy `Source<u8>` of arrow codes |
//! | [`parse_walls`], [`decode_walls`], `read_walls` | a [`WallFile`] |
//! | [`parse_costs`], `read_costs` | a [`CostFile`]: numbers as they are, or a map |
//! | `open_raster` | a [`RasterFile`] of weights |
//! | `open_heights` | the same, of heights |
//! | `read_gauges` | a `GaugeFile` |
//! | `read_queries` | `Queries`: starts and goals |
//!
//! A format is told by its content. Errors name the file, also those that a lazy read raises later.
//!
//! # Writing
//!
//! 1. Before any work: `Output::check` for each path, then `check_distinct` for them all.
//! 2. `GridWriter::new` gives a `Sink<T>`, and its `finish` a `Finished`. So do `write_grid`,
//!    `write_arrows`, `write_repaired`, `write_cells`, `write_route`, `write_loops`, `write_turns`, `write_features`
//!    and `Output::write_bytes`.
//! 3. Once all are finished, `Finished::commit_all` puts them in place. Dropping one leaves no trace.
//!
//! Reading and writing can be cancelled through `gridway_core::progress`. Committing cannot.
//!
//! Everything but parsing a string and [`Place`] needs the feature `files`. Gauges and features need `vectors`.
//!
//! # Layout
//!
//! Each line uses only those below it.
//!
//! | Modules | Do |
//! | --- | --- |
//! | `write`, `read` | the calls above: they give numbers their meaning, and turn results into numbers |
//! | `formats` | a file for each format, and the table that finds it by content or by extension |
//! | `opened`, `save` | get bytes from a file, a pipe or gzip; put them safely in a file or a pipe |
//! | `text` | reads text that has no header, in all its forms |
//! | `features`, `gauge` | lines and polygons with their fields; a point as a user gives it |
//! | `content`, `marks`, `alphabet`, `reading`, `place`, `wall_codes` | what a reader gives, and what it is asked |
//! | `decode`, `binary`, `watched`, `store`, `input` | bytes to text, cancelling, buffers and temporary files |
//! | `options`, `prices` | what the user asks of a reader |

// Without `files`, the parts of the text readers that serve files have no caller.
#![cfg_attr(not(feature = "files"), allow(dead_code))]

mod alphabet;
mod binary;
mod content;
#[cfg(feature = "files")]
mod decode;
#[cfg(feature = "vectors")]
mod features;
mod formats;
#[cfg(feature = "vectors")]
mod gauge;
mod input;
mod marks;
#[cfg(feature = "files")]
mod opened;
mod options;
mod place;
mod prices;
mod read;
mod reading;
#[cfg(feature = "files")]
mod save;
mod store;
mod text;
mod wall_codes;
mod watched;
#[cfg(feature = "files")]
mod write;

pub use content::RasterFile;
pub use marks::Marks;
pub use options::{ArrowOptions, MAX_CELLS, MAX_CELLS_OF_SMALL_FILE, MemoryLimit, ReadOptions, WallOptions};
pub use place::{Place, Ruler};
pub use prices::{MAX_PRICED, Priced};
pub use read::{ArrowFile, CostFile, WallFile, decode_walls, parse_arrows, parse_costs, parse_walls};
#[cfg(feature = "files")]
pub use {
    decode::decode_text,
    input::Input,
    read::{
        ListedQuery, Queries, open_arrows, open_heights, open_raster, read_costs, read_queries, read_walls,
    },
    save::{Finished, capture},
    store::TemporaryGrid,
    write::{
        GridWriter, Output, OutputKind, TURNS_FILE, check_distinct, write_arrows, write_cells, write_grid,
        write_loops, write_repaired, write_route, write_turns,
    },
};
#[cfg(feature = "vectors")]
pub use {
    features::{Features, Field, FieldType, Geometry},
    formats::to_geojson,
    gauge::{Gauge, Position},
    place::Projection,
    read::{GaugeFile, gauges_from_table, read_gauges},
    write::write_features,
};

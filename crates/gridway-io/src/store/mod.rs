//! Where cells wait to be read by window: in the file itself, in a temporary file, or in memory.

mod bytes;
#[cfg(feature = "files")]
mod named;
mod number_list;
#[cfg(feature = "files")]
mod raw;
mod scratch;
mod spool;
mod stamp;
#[cfg(feature = "files")]
mod temporary_grid;

pub(crate) use bytes::{Bytes, read_failed};
pub(crate) use number_list::{ListRaster, NumberList};
pub(crate) use scratch::{PIECE, with_scratch};
pub(crate) use spool::Spool;
pub(crate) use stamp::Stamp;
#[cfg(feature = "files")]
pub use temporary_grid::TemporaryGrid;
#[cfg(feature = "files")]
pub(crate) use {
    bytes::write_at,
    named::Named,
    number_list::{convert, holds},
    raw::{Stored, swap_bytes},
    scratch::aligned,
    spool::{temporary_failed, temporary_file},
};

//! Where cells wait to be read by window: in the file itself, in a temporary file, or in memory.

mod bytes;
mod number_list;
#[cfg(feature = "files")]
mod raw;
mod scratch;
mod spool;

pub(crate) use bytes::{Bytes, read_failed};
pub(crate) use number_list::{NumberList, convert, holds};
pub(crate) use scratch::{PIECE, aligned, with_scratch};
pub(crate) use spool::Spool;
#[cfg(feature = "files")]
pub(crate) use {
    bytes::write_at,
    raw::{Stored, swap_bytes},
    spool::{temporary_failed, temporary_file},
};

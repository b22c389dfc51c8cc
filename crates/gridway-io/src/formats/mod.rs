//! The file formats: a file for each, and a row for each in [`table`].
//!
//! [`reader`] and [`writer`] say what a row may hold. Without the feature `files`, only the readers of
//! strings are left.

mod esri_ascii;
mod moving_ai;
mod reader;
mod table;

#[cfg(feature = "files")]
mod csv;
#[cfg(feature = "files")]
mod gdal_xml;
#[cfg(feature = "files")]
mod greys;
#[cfg(feature = "files")]
mod json;
#[cfg(feature = "files")]
mod named_file;
#[cfg(feature = "files")]
mod netpbm;
#[cfg(feature = "files")]
mod npy;
#[cfg(feature = "files")]
mod plain;
#[cfg(feature = "files")]
mod png;
#[cfg(feature = "files")]
mod prj;
#[cfg(feature = "files")]
mod refused;
#[cfg(feature = "files")]
mod ros;
#[cfg(feature = "files")]
mod side_files;
#[cfg(feature = "files")]
mod tiff;
#[cfg(feature = "files")]
mod tiled;
#[cfg(feature = "files")]
mod writer;
#[cfg(feature = "files")]
mod zstd;

pub(crate) use table::read_string;
#[cfg(feature = "files")]
pub(crate) use {
    plain::number_text,
    side_files::retire_side_files,
    table::{DEFAULT_EXTENSION, names_for_numbers, read_file, writers},
    writer::{Encoder, GridHeader, GridMethod, ListMethod, WriteWhole, Writer},
};

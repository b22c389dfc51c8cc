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
#[cfg(feature = "vectors")]
mod geojson;
#[cfg(feature = "vectors")]
mod geopackage;
#[cfg(feature = "files")]
mod greys;
#[cfg(feature = "files")]
mod json;
#[cfg(feature = "files")]
mod mosaic;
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
mod tile_set;
#[cfg(feature = "files")]
mod tiled;
#[cfg(feature = "files")]
mod vrt;
#[cfg(feature = "files")]
mod writer;
#[cfg(feature = "files")]
mod xml;
#[cfg(feature = "files")]
mod zstd;

#[cfg(feature = "vectors")]
pub use geojson::to_geojson;
pub(crate) use table::read_string;
#[cfg(feature = "vectors")]
pub(crate) use writer::FeatureMethod;
#[cfg(feature = "files")]
pub(crate) use {
    plain::number_text,
    side_files::retire_side_files,
    table::{DEFAULT_EXTENSION, names_for_numbers, open_input, writers},
    writer::{Encoder, GridHeader, GridMethod, ListMethod, WriteWhole, Writer},
};

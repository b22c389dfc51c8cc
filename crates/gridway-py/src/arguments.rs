//! What a grid is made from, in the forms that the Python classes hand over.

use std::path::PathBuf;

use gridway::Input;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::raster::Numbers;

/// A transform and a coordinate system, each if it was given.
pub type Place = (Option<[f64; 6]>, Option<String>);

/// The cells of a constructor. The usual kind is first, since each that is tried in vain builds an exception.
#[derive(FromPyObject)]
pub enum Cells<'py> {
    Numbers(Numbers<'py>),
    Text(Bound<'py, pyo3::types::PyString>),
}

/// What `read` reads.
#[derive(FromPyObject)]
pub enum File {
    Content(PyBackedBytes),
    Path(PathBuf),
}

impl From<File> for Input {
    fn from(file: File) -> Self {
        match file {
            File::Content(bytes) => Self::bytes(&*bytes),
            File::Path(path) => Self::path(path),
        }
    }
}

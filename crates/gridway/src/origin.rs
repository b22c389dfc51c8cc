//! Where a grid came from.

use std::path::PathBuf;

use gridway_io::Place;

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "io"), allow(dead_code))]
pub(crate) struct Origin {
    pub place: Place,
    /// The files that it was read from, which no result may replace.
    pub files: Vec<PathBuf>,
}

impl Origin {
    pub fn new(place: Place, files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { place, files: files.into_iter().filter_map(|path| std::path::absolute(path).ok()).collect() }
    }
}

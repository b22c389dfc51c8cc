//! Where the bytes of a grid come from.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a grid comes from.
#[derive(Clone, Debug)]
pub enum Input {
    /// A file, a device or a named pipe.
    Path(PathBuf),
    /// Standard input. It is read by window if it is a file.
    Stdin,
    /// The bytes of a file.
    Bytes(Arc<Vec<u8>>),
    /// The files of adjacent tiles, which are read as one grid.
    Tiles(Vec<PathBuf>),
}

impl Input {
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            _ => None,
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(formatter),
            Self::Stdin => formatter.write_str("standard input"),
            Self::Bytes(_) => formatter.write_str("the input"),
            Self::Tiles(paths) => match &paths[..] {
                [first, others @ ..] => write!(formatter, "{} and {} more", first.display(), others.len()),
                [] => formatter.write_str("the tiles"),
            },
        }
    }
}

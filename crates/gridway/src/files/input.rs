//! Where a grid is read from.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use gridway_core::Note;

/// Where a grid is read from: a file, several tiles, standard input, or the bytes of a file. Any of them may be gzipped.
///
/// ```
/// use gridway::{Arrows, Input};
///
/// assert_eq!(Arrows::builder().read_from(&Input::bytes("RD\nUR"))?.escaping()?, 4);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Input(pub(crate) gridway_io::Input);

impl Input {
    /// A file, a device or a named pipe.
    pub fn path(path: impl AsRef<Path>) -> Self {
        Self(gridway_io::Input::Path(path.as_ref().to_owned()))
    }

    /// Adjacent tiles, as one grid. Each must say where it lies, and all must share their cells' lines. Gaps are void.
    pub fn tiles(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        match Vec::from_iter(paths.into_iter().map(|path| path.as_ref().to_owned())) {
            paths if paths.len() == 1 => Self::path(&paths[0]),
            paths => Self(gridway_io::Input::Tiles(paths)),
        }
    }

    /// Standard input.
    pub fn stdin() -> Self {
        Self(gridway_io::Input::Stdin)
    }

    /// The bytes of a file. A file beside it, such as a `.prj` or the image of a ROS map, cannot be found.
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self(gridway_io::Input::Bytes(bytes.into().into()))
    }

    pub(crate) fn is_stdin(&self) -> bool {
        matches!(self.0, gridway_io::Input::Stdin)
    }

    #[doc(hidden)]
    pub fn file(&self) -> Option<PathBuf> {
        match &self.0 {
            gridway_io::Input::Path(path) => Some(path.clone()),
            _ => None,
        }
    }

    /// What to tell a person who is to type the input.
    #[doc(hidden)]
    pub fn typing_note(&self) -> Option<Note> {
        let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        (self.is_stdin() && io::stdin().is_terminal())
            .then(|| Note::new(format!("waiting for input: type or paste it, then press {key}")))
    }
}

/// Text is taken for a path, in which `-` is a name like any other.
macro_rules! from_path {
    ($($path:ty),*) => {$(
        impl From<$path> for Input {
            fn from(path: $path) -> Self {
                Self::path(path)
            }
        }
    )*};
}
from_path!(&str, String, &String, &Path, PathBuf, &PathBuf);

/// The name by which errors call it.
impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Input").field(&self.to_string()).finish()
    }
}

//! Checks the paths of outputs before any work is done.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use gridway_core::{Error, Result};
use same_file::Handle;

use super::staged::{Finished, Staged, failed, folder_of};
use crate::Input;

/// What an output holds. It decides which extensions are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// A value for each cell.
    Grid,
    /// A list of cells, or of loops.
    List,
    /// Bytes that the caller makes, with these extensions (in lower case, without the dot).
    Other(&'static [&'static str]),
}

impl OutputKind {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Grid => &["npy", "tif", "tiff", "asc", "csv", "txt"],
            Self::List => &["json", "csv", "txt"],
            Self::Other(extensions) => extensions,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Target {
    Stdout,
    /// A device or a named pipe, which is written and not replaced.
    Stream(PathBuf),
    /// A regular file, which may not exist yet, with all links resolved.
    File(PathBuf),
}

/// A place that a result can be written to.
#[derive(Clone, Debug)]
pub struct Output {
    pub(super) path: PathBuf,
    pub(super) target: Target,
    extension: &'static str,
}

impl Output {
    /// Checks a path's extension, its folder and the right to write there. `-` is standard output.
    pub fn check(path: impl AsRef<Path>, kind: OutputKind) -> Result<Self> {
        let path = path.as_ref();
        Self::check_unnamed(path, kind).map_err(|error| error.in_file(path.display()))
    }

    fn check_unnamed(path: &Path, kind: OutputKind) -> Result<Self> {
        let given = path.extension().unwrap_or_default();
        let known = kind.extensions().iter().find(|known| given.eq_ignore_ascii_case(known));
        let target = target_of(path)?;
        if let Target::File(file) = &target {
            if known.is_none() {
                let list = kind.extensions().join(", .");
                return Err(Error::argument(format!(
                    "the extension names no format for this result; use one of .{list}"
                )));
            }
            Staged::new(file).map_err(failed)?;
        }
        Ok(Self { path: path.to_owned(), target, extension: known.unwrap_or(&"txt") })
    }

    /// Whether a path means standard output. No file is touched.
    pub fn names_stdout(path: &Path) -> bool {
        path == Path::new("-") || path == Path::new("/dev/stdout")
    }

    /// Whether this is standard output.
    pub fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout)
    }

    /// The extension in lower case. It is `txt` for standard output, and for a device that has none.
    pub fn extension(&self) -> &'static str {
        self.extension
    }

    /// Whether a grid is gathered whole in memory before it is written here, as text, CSV and ESRI ASCII are.
    pub fn gathers_in_memory(&self) -> bool {
        !matches!(self.extension, "npy" | "tif" | "tiff")
    }

    /// Writes bytes that the caller has made.
    pub fn write_bytes(&self, bytes: &[u8]) -> Result<Finished> {
        self.write_with(|out| out.write_all(bytes))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdout() {
            formatter.write_str("standard output")
        } else {
            self.path.display().fmt(formatter)
        }
    }
}

fn target_of(path: &Path) -> Result<Target> {
    if Output::names_stdout(path) {
        return Ok(Target::Stdout);
    }
    // These may lead to a regular file, but one that the shell has opened and would lose sight of.
    let is_descriptor = ["/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it));
    let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    match fs::metadata(path) {
        found if ends_in_slash || found.as_ref().is_ok_and(fs::Metadata::is_dir) => {
            Err(Error::io("this is a folder; name a file in it", io::ErrorKind::IsADirectory.into()))
        }
        Ok(metadata) if is_descriptor || !metadata.is_file() => Ok(Target::Stream(path.to_owned())),
        Ok(_) => {
            // Replacing a file needs no right to it, but a read-only file is meant to stay.
            fs::OpenOptions::new().write(true).open(path).map_err(failed)?;
            Ok(Target::File(fs::canonicalize(path).map_err(failed)?))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => new_file(path).map(Target::File),
        Err(error) => Err(failed(error)),
    }
}

/// Where a file that does not exist would be made. A link that leads nowhere yet is followed.
fn new_file(path: &Path) -> Result<PathBuf> {
    if let Ok(target) = fs::read_link(path) {
        return new_file(&folder_of(path).join(target));
    }
    let folder = fs::canonicalize(folder_of(path)).map_err(|error| {
        Error::io(format!("the folder {} does not exist; make it first", folder_of(path).display()), error)
    })?;
    Ok(folder.join(path.file_name().ok_or_else(|| Error::argument("the path names no file"))?))
}

/// Refuses an output that is also an input, or another output.
pub fn check_distinct(outputs: &[&Output], inputs: &[&Input]) -> Result<()> {
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    for (index, output) in outputs.iter().enumerate() {
        let is_same = |other: &&Output| match (&output.target, &other.target) {
            (Target::Stdout, Target::Stdout) => true,
            // Their usual file systems ignore case.
            (Target::File(one), Target::File(other)) if cfg!(any(windows, target_os = "macos")) => {
                one.to_string_lossy().to_lowercase() == other.to_string_lossy().to_lowercase()
            }
            (Target::File(one), Target::File(other)) => one == other,
            _ => false,
        };
        if outputs[..index].iter().any(is_same) {
            return Err(
                Error::argument("two results would be written here; give each its own file").in_file(output)
            );
        }
        let Some(written) = matches!(output.target, Target::File(_)).then(|| handle(&output.path)).flatten()
        else {
            continue;
        };
        let read = inputs.iter().filter_map(|input| match input {
            Input::Path(path) => handle(path),
            Input::Stdin => Handle::stdin().ok(),
            Input::Bytes(_) => None,
        });
        if read.into_iter().any(|read| read == written) {
            return Err(Error::argument(
                "this output is also an input, which it would replace; choose another name",
            )
            .in_file(output));
        }
    }
    Ok(())
}

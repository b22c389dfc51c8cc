//! Where the bytes of an output go, whatever their format.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use gridway_core::{Error, Result};
use same_file::Handle;

use super::captured::Captured;
use super::staged::{Finished, Staged, folder_of, write_failed};
use crate::input::Input;
use crate::store::PIECE;
use crate::watched::{self, Access, Watched};

/// What an output is written to, from start to end. The buffer is in the type so that small writes are inlined.
pub(crate) type Stream<'a> = BufWriter<Watched<&'a mut dyn Write>>;

#[derive(Clone, Debug)]
pub(super) enum Target {
    Stdout,
    /// A device or a named pipe, which is written and not replaced.
    Stream(PathBuf),
    /// A regular file, which may not exist yet, with all links resolved.
    File(PathBuf),
    Memory(Captured),
}

#[derive(Clone, Debug)]
pub(crate) struct Destination {
    /// As the user gave it.
    pub path: PathBuf,
    pub(super) target: Target,
}

impl Destination {
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), target: target_of(path)? })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout)
    }

    pub fn is_file(&self) -> bool {
        matches!(self.target, Target::File(_))
    }

    /// The paths by which a GIS may open the file: as it was given, and where a link leads.
    pub fn names(&self) -> Vec<&Path> {
        let Target::File(resolved) = &self.target else { return Vec::new() };
        vec![&self.path, resolved]
    }

    /// Checks the right to make a file here.
    pub fn probe(&self) -> Result<()> {
        let Target::File(path) = &self.target else { return Ok(()) };
        Staged::new(path).map(drop).map_err(write_failed)
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Result<Finished> {
        self.write_with(|out| out.write_all(bytes))
    }

    pub fn write_with(&self, write: impl FnOnce(&mut Stream<'_>) -> io::Result<()>) -> Result<Finished> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(4 * PIECE, Watched(out));
            write(&mut out).and_then(|()| out.flush())
        };
        let finished = match &self.target {
            Target::Stdout => buffered(&mut io::stdout().lock()).map(|()| Finished::default()),
            Target::Memory(captured) => buffered(&mut *captured.bytes()).map(|()| Finished::default()),
            Target::Stream(path) => {
                let stream = watched::open(path, Access::Append);
                stream.and_then(|mut stream| buffered(&mut stream)).map(|()| Finished::default())
            }
            Target::File(path) => Staged::new(path).and_then(|mut staged| {
                buffered(&mut staged.file)?;
                Ok(Finished::of(staged, self.to_string()))
            }),
        };
        finished.map_err(|error| write_failed(error).in_file(self))
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdout() {
            formatter.write_str("standard output")
        } else {
            self.path.display().fmt(formatter)
        }
    }
}

pub(crate) fn names_stdout(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

fn target_of(path: &Path) -> Result<Target> {
    if let Some(captured) = Captured::current() {
        return Ok(Target::Memory(captured));
    }
    if names_stdout(path) {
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
            fs::OpenOptions::new().write(true).open(path).map_err(write_failed)?;
            Ok(Target::File(fs::canonicalize(path).map_err(write_failed)?))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => new_file(path).map(Target::File),
        Err(error) => Err(write_failed(error)),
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
pub(crate) fn check_distinct(outputs: &[&Destination], inputs: &[&Input]) -> Result<()> {
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    for (index, output) in outputs.iter().enumerate() {
        let is_same = |other: &&Destination| match (&output.target, &other.target) {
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
            // The files of tiles are known once they have been opened, as those of a VRT are.
            Input::Bytes(_) | Input::Tiles(_) => None,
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

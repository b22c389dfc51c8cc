//! Keeps a failing case as `NAME.in` and `NAME.out`, the layout that online-judge-tools reads.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridway_core::{Error, Result};

/// Fails now if a case could not be saved in `folder` later. It creates nothing.
pub fn check_folder(folder: &Path) -> Result<()> {
    let nearest = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(nearest).map(drop).map_err(|error| cannot_save(folder, error))
}

/// Writes the pair as `STEM-1`, or under the next number that is free, and returns the input's path.
pub fn save(folder: &Path, stem: &str, input: &str, output: &str) -> Result<PathBuf> {
    fs::create_dir_all(folder).map_err(|error| cannot_save(folder, error))?;
    let mut number = 1u64;
    loop {
        let path = folder.join(format!("{stem}-{number}.in"));
        let pair = write_new(&path, input).and_then(|()| {
            write_new(&path.with_extension("out"), output).inspect_err(|_| _ = fs::remove_file(&path))
        });
        match pair {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(cannot_save(folder, error)),
        }
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| _ = fs::remove_file(path))
}

fn cannot_save(folder: &Path, error: io::Error) -> Error {
    Error::io(format!("cannot save a case in the folder {}: {error}", folder.display()), error)
}

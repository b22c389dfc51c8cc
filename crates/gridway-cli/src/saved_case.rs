//! Keeps a failing case as `NAME.in` and `NAME.out`, as online-judge-tools reads them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use gridway_learn::stress::FailingCase;
use gridway_learn::{Error, Result, say};

/// Fails now if a case could not be saved in `folder` later. It creates nothing.
pub fn check_folder(folder: &Path) -> Result<()> {
    let nearest = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(nearest).map(drop).map_err(|error| cannot_save(folder, error))
}

/// Writes the pair as `NAME-1`, or under the next number that is free, and gives their names.
pub fn write(folder: &Path, case: &FailingCase) -> Result<[String; 2]> {
    fs::create_dir_all(folder).map_err(|error| cannot_save(folder, error))?;
    let mut number = 1u64;
    loop {
        let input = folder.join(format!("{}-{number}.in", case.name));
        let expected = input.with_extension("out");
        let pair = write_new(&input, &case.input)
            .and_then(|()| write_new(&expected, &case.expected).inspect_err(|_| _ = fs::remove_file(&input)));
        match pair {
            Ok(()) => return Ok([input, expected].map(|path| path.display().to_string())),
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
    say!(CANNOT_SAVE, folder = folder.display(), cause = error).into()
}

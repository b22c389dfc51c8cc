//! Finds a file that a map names, such as its image or a tileset.

use std::path::{Path, PathBuf};

use gridway_core::{Error, Result};

use crate::input::Input;
use crate::reading::Reading;
use crate::text::quote;

pub(super) fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Looks where the map says, or else beside it: maps are often saved with the paths that they had on another
/// machine. Also tells whether the file has moved.
pub(super) fn locate(name: &str, reading: &Reading<'_>) -> Option<(PathBuf, bool)> {
    let input = reading.input.filter(|input| !matches!(input, Input::Bytes(_)))?;
    let folder = input.path().and_then(Path::parent).unwrap_or(Path::new(""));
    [(folder.join(name), false), (folder.join(file_name(name)), true)].into_iter().find(|it| it.0.is_file())
}

/// The same, for a file that is about to be read. `what` is what it is to the map, and `map` the map's own file.
pub(super) fn find(name: &str, what: &str, map: &str, reading: &mut Reading<'_>) -> Result<PathBuf> {
    let shown = quote(file_name(name));
    let Some((path, has_moved)) = locate(name, reading) else {
        let cause = format!("{map}'s {what}, {shown}, is not there; put it beside {map}");
        let fix =
            if reading.input.and_then(Input::path).is_some() { "" } else { ", and read that by its path" };
        return Err(Error::io(cause + fix, std::io::ErrorKind::NotFound.into()));
    };
    if has_moved {
        reading.note(format!("{map}'s {what} is not where it says, so the {shown} beside it was read"));
    }
    Ok(path)
}

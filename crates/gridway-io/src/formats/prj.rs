//! The `.prj` file beside an ESRI ASCII grid.

use std::io::Read;
use std::path::Path;

use crate::options::Reading;

/// Takes the coordinate system of a grid from the `.prj` file beside it, if there is one.
pub(crate) fn read_beside(grid: &Path, reading: &mut Reading<'_>) {
    let grid =
        if grid.extension().is_some_and(|it| it == "gz") { grid.with_extension("") } else { grid.to_owned() };
    let Some(path) = ["prj", "PRJ"].map(|it| grid.with_extension(it)).into_iter().find(|path| path.is_file())
    else {
        return;
    };
    let mut text = String::new();
    match std::fs::File::open(&path).and_then(|file| file.take(1 << 15).read_to_string(&mut text)) {
        Ok(_) => {
            reading.place =
                std::mem::take(&mut reading.place).with_prj(text.trim_start_matches('\u{feff}').trim())
        }
        Err(error) => reading.note(format!(
            "{} cannot be read ({error}), so results name no coordinate system",
            path.display()
        )),
    }
}

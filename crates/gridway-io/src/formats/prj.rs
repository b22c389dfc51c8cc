//! The `.prj` file beside an ESRI ASCII grid or a world file, which holds its coordinate system.

use std::path::Path;

use gridway_core::{Note, Result};

use super::writer::lost_system;
use crate::decode::read_side_file;
use crate::place::Place;
use crate::reading::Reading;
use crate::save::{Destination, Finished};

fn read(path: &Path) -> Result<String> {
    read_side_file(path).map(|text| text.trim().to_owned())
}

pub(super) fn read_beside(grid: &Path, reading: &mut Reading<'_>) -> Option<String> {
    let grid =
        if grid.extension().is_some_and(|it| it == "gz") { grid.with_extension("") } else { grid.to_owned() };
    let path = ["prj", "PRJ"].map(|it| grid.with_extension(it)).into_iter().find(|path| path.is_file())?;
    let note =
        |error| format!("{} cannot be read ({error}), so results name no coordinate system", path.display());
    let text = read(&path).map_err(|error| reading.note(note(error))).ok()?;
    if text.lines().any(|line| line.split_whitespace().eq(["Units", "DS"])) {
        reading.warn(format!(
            "{} gives the coordinates in seconds of arc, and they were left so",
            path.display()
        ));
    }
    Some(text)
}

pub(super) fn write_beside(grid: &Destination, place: &Place, finished: &mut Finished) -> Result<()> {
    let path = grid.path.with_extension("prj");
    let wkt = place.to_prj();
    finished.notes.extend(place.is_lost_in(wkt.as_deref()).then(|| lost_system(grid)));
    let earlier = path.is_file().then(|| read(&path).unwrap_or_default());
    if earlier == wkt {
        return Ok(());
    }
    // With no earlier grid of this name, the file belongs to something else, such as a shapefile.
    if let Some(wkt) = wkt.filter(|_| earlier.is_none() || grid.path.exists()) {
        let beside = Destination::new(&path).map_err(|error| error.in_file(path.display()))?;
        finished.attach(beside.write_bytes(wkt.as_bytes())?);
    } else {
        let note =
            format!("{} was there already and is left as it was; it may not fit {grid}", path.display());
        finished.notes.push(Note::new(note));
    }
    Ok(())
}

//! The `.prj` file beside an ESRI ASCII grid, and its translation to and from GeoTIFF's keys.

mod keys;

use std::io::Read;
use std::path::Path;

use crate::Georef;
use crate::georef::GeoTags;
use crate::options::Job;

const MODEL: u16 = 1024;
const GEOGRAPHIC: u16 = 2048;
const PROJECTED: u16 = 3072;
const CITATION: u16 = 3073;
const USER_DEFINED: u16 = 32767;
const TEXT_TAG: u16 = 34737;

/// How ArcGIS and GDAL carry a coordinate system as text in a GeoTIFF.
const AS_TEXT: &str = "ESRI PE String = ";

/// Takes the coordinate system of a grid from the `.prj` file beside it, if there is one.
pub(crate) fn read_beside(grid: &Path, job: &mut Job<'_>) {
    let grid =
        if grid.extension().is_some_and(|it| it == "gz") { grid.with_extension("") } else { grid.to_owned() };
    let Some(path) = ["prj", "PRJ"].map(|it| grid.with_extension(it)).into_iter().find(|path| path.is_file())
    else {
        return;
    };
    let mut text = String::new();
    match std::fs::File::open(&path).and_then(|file| file.take(1 << 15).read_to_string(&mut text)) {
        Ok(_) => {
            job.georef.wkt =
                Some(text.trim_start_matches('\u{feff}').trim().to_owned()).filter(|it| !it.is_empty())
        }
        Err(error) => job.note(format!(
            "{} cannot be read ({error}), so results name no coordinate system",
            path.display()
        )),
    }
}

/// The tags of a GeoTIFF. `None` if the coordinate system cannot be put in them.
pub(crate) fn to_tags(georef: &Georef) -> Option<GeoTags> {
    let Some(wkt) = &georef.wkt else { return Some(georef.tags.clone()) };
    let kind = wkt.split_once('[')?.0.trim();
    let code = wkt
        .rsplit_once("AUTHORITY[\"EPSG\",\"")
        .and_then(|(_, rest)| rest.strip_suffix("\"]]")?.parse().ok());
    let text = format!("{AS_TEXT}{wkt}|");
    let (model, system, text) = match (kind, code) {
        ("PROJCS", Some(code @ ..USER_DEFINED)) => (1, [PROJECTED, 0, 1, code], String::new()),
        ("GEOGCS", Some(code @ ..USER_DEFINED)) => (2, [GEOGRAPHIC, 0, 1, code], String::new()),
        _ => (USER_DEFINED, [CITATION, TEXT_TAG, u16::try_from(text.len()).ok()?, 0], text),
    };
    let keys = [[1, 1, 0, 3], [MODEL, 0, 1, model], [1025, 0, 1, 1], system].concat();
    Some(GeoTags { keys, text: text.into_bytes(), ..georef.tags.clone() })
}

/// The text of a `.prj` file, if the grid has a coordinate system that can be put in one.
pub(crate) fn to_wkt(georef: &Georef) -> Option<String> {
    let text = String::from_utf8_lossy(&georef.tags.text);
    let carried = text.split('|').find_map(|part| part.strip_prefix(AS_TEXT));
    georef.wkt.clone().or(carried.map(str::to_owned)).or_else(|| keys::to_wkt(&georef.tags))
}

/// Whether the grid names a coordinate system.
pub(crate) fn has_system(georef: &Georef) -> bool {
    georef.wkt.is_some()
        || [GEOGRAPHIC, PROJECTED, CITATION].iter().any(|&key| georef.tags.key(key).is_some())
}

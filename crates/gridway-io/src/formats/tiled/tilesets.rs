//! A map's tilesets, which are opened only for their properties.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;

use gridway_core::{Error, Result};

use super::level::{Document, Property, Tileset, list};
use crate::formats::named_file;
use crate::input::Input;
use crate::opened::Opened;
use crate::reading::Reading;
use crate::text::quote;

type Parse = fn(Opened, &Reading<'_>) -> Result<Document>;

/// The files of those that are not within the map.
pub(super) fn paths(tilesets: &[Tileset], reading: &Reading<'_>) -> Vec<PathBuf> {
    let sources = tilesets.iter().filter_map(|tileset| tileset.source.as_deref());
    sources.filter_map(|source| named_file::locate(source, reading)).map(|found| found.0).collect()
}

/// The map's numbers for the tiles of which a property is true.
pub(super) fn tiles_with(
    name: &str,
    tilesets: &[Tileset],
    parse: Parse,
    reading: &mut Reading<'_>,
) -> Result<BTreeSet<u32>> {
    let firsts: BTreeSet<u32> = tilesets.iter().map(|tileset| tileset.first).collect();
    let mut names = BTreeSet::new();
    let mut tiles = BTreeSet::new();
    for tileset in tilesets {
        for Property { tile, name: own_name, value } in &*properties(tileset, parse, reading)? {
            // A tileset that has grown since the map was saved reaches into the numbers of the next.
            let is_own =
                |number: &u32| *number > 0 && firsts.range(..=number).next_back() == Some(&tileset.first);
            tiles.extend(
                tileset
                    .first
                    .checked_add(*tile)
                    .filter(|it| own_name == name && is_true(value) && is_own(it)),
            );
            names.insert(own_name.clone());
        }
    }
    if names.contains(name) {
        return Ok(tiles);
    }
    let fix = if names.is_empty() {
        "they have none at all, so add it to the wall tiles in Tiled".to_owned()
    } else {
        format!("choose one of {}", list(names.iter().map(String::as_str)))
    };
    Err(Error::argument(format!("no tile of the map has the property {}; {fix}", quote(name))))
}

/// An empty text is true, since a property that is used as a mark is often given no value.
fn is_true(value: &str) -> bool {
    !value.trim().eq_ignore_ascii_case("false") && value.trim().parse() != Ok(0.0)
}

fn properties<'a>(
    tileset: &'a Tileset,
    parse: Parse,
    reading: &mut Reading<'_>,
) -> Result<Cow<'a, [Property]>> {
    let Some(source) = &tileset.source else { return Ok(Cow::Borrowed(&tileset.properties)) };
    let input = Input::Path(named_file::find(source, "tileset", "the map", reading)?);
    // The map's declared size says nothing of how far this file may inflate.
    let mut own = Reading::new(reading.want, reading.options, reading.machine);
    match Opened::new(&input, &mut own).and_then(|opened| parse(opened, &own)) {
        Ok(Document::Tileset(properties)) => Ok(Cow::Owned(properties)),
        Ok(Document::Map(_)) => {
            Err(Error::input("this is a map, but is named as a tileset; name a .tsx or .tsj file"))
        }
        Err(error) => Err(error),
    }
    .map_err(|error| error.in_file(&input))
}

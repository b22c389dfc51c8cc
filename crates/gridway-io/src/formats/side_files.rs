//! What a GIS keeps in files beside a raster: GDAL's `.aux.xml` and `.msk`, and a world file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridway_core::numbers::{Declared, Masked, Raster, Redeclared};
use gridway_core::walls::Terrain;
use gridway_core::window::Source;
use gridway_core::{Cell, Error, Message, Note, Result, Transform};

use super::gdal_xml::{geo_transform, parse_xml, scale_and_offset, six_numbers};
use super::{prj, tiff};
use crate::content::{Cells, Content, SideFiles};
use crate::decode::read_side_file;
use crate::input::Input;
use crate::place::Place;
use crate::reading::Reading;
use crate::save::{Destination, Finished};
use crate::text::{number, quote};

/// What GDAL appends to a raster's name for its metadata, its overviews and its mask.
const ENDINGS: [&str; 5] = [".aux.xml", ".ovr", ".msk", ".ovr.aux.xml", ".msk.ovr"];

const PLACE_BY_GDAL: &str = "to place the grid, convert it with `gdalwarp FILE grid.tif`";

/// A path with an ending after its extension.
pub(super) fn appended(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// The world file of a raster: `.tfw`, `.tifw` or `.wld` for a `.tif`.
fn world_file(raster: &Path) -> Option<PathBuf> {
    let own = raster.extension()?.to_str()?;
    let short = format!("{}{}w", own.chars().next()?, own.chars().next_back()?);
    let extensions = [short, format!("{own}w"), "wld".to_owned()];
    let cases = extensions.into_iter().flat_map(|it| [it.to_lowercase(), it.to_uppercase()]);
    cases.map(|extension| raster.with_extension(extension)).find(|path| path.is_file())
}

/// Adds what the side files of `path` say.
pub(super) fn apply(path: &Path, mut content: Content, reading: &mut Reading<'_>) -> Result<Content> {
    let pass_over = |side: &Path, error: Error, reading: &mut Reading<'_>| {
        reading.warn(format!("{} was passed over, since it cannot be read: {error}", side.display()));
    };
    if let Some(world) = (!content.place.has_coordinates()).then(|| world_file(path)).flatten() {
        match read_side_file(&world).and_then(|text| parse_world(&text)) {
            Ok(transform) => content.place = content.place.with_transform(transform),
            Err(error) => pass_over(&world, error, reading),
        }
        if let Some(system) = (!content.place.has_system()).then(|| prj::read_beside(path, reading)).flatten()
        {
            content.place = content.place.with_prj(&system);
        }
    }
    let metadata = appended(path, ENDINGS[0]);
    if metadata.is_file()
        && let Err(error) =
            read_side_file(&metadata).and_then(|text| apply_metadata(&text, &mut content, reading))
    {
        pass_over(&metadata, error, reading);
    }
    if let Some(tab) =
        Some(path.with_extension("tab")).filter(|it| !content.place.has_coordinates() && it.is_file())
    {
        reading.warn(format!("{} was passed over; {PLACE_BY_GDAL}", tab.display()));
    }
    let mask = appended(path, ".msk");
    if mask.is_file() {
        let mask = Input::Path(mask);
        content.cells = masked(content.cells, &mask, reading).map_err(|error| error.in_file(&mask))?;
    }
    Ok(content)
}

fn masked(cells: Cells, mask: &Input, reading: &mut Reading<'_>) -> Result<Cells> {
    Ok(match cells {
        Cells::Numbers(raster) => {
            let mask = tiff::open_mask(mask, raster.shape(), reading)?;
            Cells::Numbers(Arc::new(Masked { raster, mask, zero_hides: true }))
        }
        Cells::Walls(mut grid) => {
            tiff::open_mask(mask, grid.shape(), reading)?.scan(grid.shape().rect(), &mut |area, marks| {
                let cell =
                    |index| Cell { row: area.top + index / area.cols, col: area.left + index % area.cols };
                let mut hidden = (0..area.cells()).filter(|&index| marks.get(index) == 0.0);
                hidden.try_for_each(|index| grid.set(cell(index), Terrain::Solid as u8))
            })?;
            Cells::Walls(grid)
        }
        symbols @ Cells::Arrows(..) => symbols,
    })
}

/// A world file gives the centre of the first cell, and lists the numbers by columns.
fn parse_world(text: &str) -> Result<Transform> {
    let [a, d, b, e, x, y] = six_numbers(text.split_whitespace().take(6))?;
    Transform::new([a, b, x - (a + b) / 2.0, d, e, y - (d + e) / 2.0])
}

fn apply_metadata(text: &str, content: &mut Content, reading: &mut Reading<'_>) -> Result<()> {
    // A table of attributes can be long, and says nothing of the cells.
    let table = text.find("<GDALRasterAttributeTable").zip(text.rfind("</GDALRasterAttributeTable>"));
    let text = table.map_or(text.to_owned(), |(start, end)| {
        format!("{}<GDALRasterAttributeTable>{}", &text[..start], &text[end.max(start)..])
    });
    let document = parse_xml(&text)?;
    let find =
        |name: &str| document.descendants().find(|node| node.has_tag_name(name))?.text().map(str::trim);
    let find_number = |name: &str| {
        let parse = |text| number(text).ok_or_else(|| Error::input(format!("its {name} is {}", quote(text))));
        find(name).map(parse).transpose()
    };
    let overrides = content.side_files == SideFiles::Override;
    let mut place: Place = content.place.clone();
    if let Some(list) = find("GeoTransform").filter(|_| overrides || !place.has_coordinates()) {
        place = place.with_transform(geo_transform(list)?);
    } else if ["GCPList", "SourceGCPs", "CoeffX"]
        .iter()
        .any(|name| document.descendants().any(|it| it.has_tag_name(*name)))
    {
        reading.warn(format!("the control points in its .aux.xml were passed over; {PLACE_BY_GDAL}"));
    }
    // ArcGIS keeps the system that it was told under the first name.
    if let Some(system) = find("WKT").or(find("SRS")).filter(|_| overrides || !place.has_system()) {
        place = place.with_crs(system)?;
    }
    let nodata = find_number("NoDataValue")?;
    let scale = scale_and_offset(find_number("Scale")?, find_number("Offset")?);
    if let Cells::Numbers(raster) = &mut content.cells {
        let own = raster.declared();
        let declared = Declared {
            nodata: if overrides { nodata.or(own.nodata) } else { own.nodata.or(nodata) },
            scale_and_offset: scale.or(own.scale_and_offset),
            ..own
        };
        *raster = Arc::new(Redeclared(raster.clone(), declared));
    } else if let Some(grey) =
        nodata.filter(|&it| reading.wall_options("").is_ok_and(|walls| !walls.gives_value(it)))
    {
        let cause =
            format!("the image's nodata, {grey}, was read as any other grey; to keep out of it, use ");
        reading.warn(Message::new(cause).setting("solid", grey));
    }
    content.place = place;
    Ok(())
}

/// Has the side files of an earlier raster go when this one takes its place, or a GIS would show what they say.
pub(crate) fn retire_side_files(destination: &Destination, place: &Place, finished: &mut Finished) {
    for path in destination.names() {
        finished.stale.extend(ENDINGS.map(|ending| appended(path, ending)));
    }
    // These share only its stem, and so may be the user's own work or of another raster. A world file counts
    // only for a raster that does not say where it lies.
    let is_unplaced_tiff =
        !place.has_coordinates() && destination.path.extension().is_none_or(|it| it != "asc");
    let world = is_unplaced_tiff.then(|| world_file(&destination.path)).flatten();
    let overviews = ["aux", "rrd"].map(|extension| destination.path.with_extension(extension));
    for path in world.into_iter().chain(overviews).filter(|it| destination.is_file() && it.is_file()) {
        let note = format!(
            "{} was there already and is left as it was; it may not fit {destination}",
            path.display()
        );
        finished.notes.push(Note::new(note));
    }
}

//! GDAL's virtual raster, where it only lays files side by side, as `gdalbuildvrt` writes it.

use gridway_core::numbers::{Declared, NumberType};
use gridway_core::{Cell, Error, Rect, Result, Shape, progress};
use roxmltree::Node;

use super::gdal_xml::{geo_transform, scale_and_offset};
use super::mosaic::{Files, Mosaic, Open, Piece};
use super::refused::unsupported;
use super::{named_file, xml};
use crate::content::Content;
use crate::opened::Opened;
use crate::place::Place;
use crate::reading::Reading;
use crate::text::{number, quote};

/// The elements of a source that change none of its numbers.
const PLAIN: [&str; 7] =
    ["SourceFilename", "SourceBand", "SourceProperties", "SrcRect", "DstRect", "NODATA", "UseMaskBand"];

pub(super) fn begins(sample: &[u8]) -> bool {
    let text = String::from_utf8_lossy(sample);
    xml::root_name(text.trim_start_matches('\u{feff}').trim_start()) == Some("VRTDataset")
}

pub(super) fn read(opened: Opened, open: Open, reading: &mut Reading<'_>) -> Result<Content> {
    if reading.is_source {
        return Err(computes("as a tile or a source"));
    }
    let text = opened.into_text(reading)?;
    let document = xml::parse(text.trim_start(), damaged)?;
    let root = document.root_element();
    let bands: Vec<_> = root.children().filter(|node| node.has_tag_name("VRTRasterBand")).collect();
    if let Some(class) = [root].iter().chain(&bands).find_map(|node| node.attribute("subClass"))
        && class != "VRTSourcedRasterBand"
    {
        return Err(computes(&format!("that computes its values ({})", quote(class))));
    }
    let [band] = bands[..] else {
        let fix = "pick one with `gdal_translate -b 1 FILE grid.tif`";
        return Err(unsupported(&format!("a VRT of {} bands", bands.len()), fix));
    };
    if root.descendants().any(|node| node.has_tag_name("MaskBand")) {
        return Err(computes("with a mask band"));
    }
    // Its own size says nothing of how many cells it may have.
    reading.stored_len = None;
    let side = |name| attribute(root, name).map(|side| side as u64);
    let shape = reading.declared(side("rasterYSize")?, side("rasterXSize")?)?;

    let files = Files::new(open, reading);
    let mut pieces = Vec::new();
    for source in band.children().filter(|node| node.tag_name().name().ends_with("Source")) {
        progress::check()?;
        let piece = open_source(source, &files, reading)?;
        // A source with a mask is read as floats, whatever it holds.
        if !piece.declared.has_gaps {
            check_type(band.attribute("dataType").unwrap_or("Byte"), piece.number_type)?;
        }
        pieces.extend(positioned(piece, source, shape)?);
    }
    let stated = Declared {
        nodata: child_number(band, "NoDataValue")?,
        scale_and_offset: scale_and_offset(child_number(band, "Scale")?, child_number(band, "Offset")?),
        ..Declared::default()
    };
    let mut place = Place::default();
    if let Some(list) = child_text(root, "GeoTransform") {
        place = place.with_transform(geo_transform(list)?);
    }
    if let Some(system) = child_text(root, "SRS").filter(|text| !text.is_empty()) {
        place = place.with_crs(system)?;
    }
    Mosaic::content(shape, place, pieces, stated, files)
}

fn open_source(source: Node<'_, '_>, files: &Files, reading: &mut Reading<'_>) -> Result<Piece> {
    let changes_nothing = |node: Node<'_, '_>| match (node.tag_name().name(), node.text().and_then(number)) {
        ("ScaleOffset", Some(0.0)) | ("ScaleRatio", Some(1.0)) => true,
        (name, _) => PLAIN.contains(&name),
    };
    let is_plain = matches!(source.tag_name().name(), "SimpleSource" | "ComplexSource");
    let computing = source.children().find(|&node| node.is_element() && !changes_nothing(node));
    if let Some(node) = (!is_plain).then_some(source).or(computing) {
        return Err(computes(&format!("that computes its values ({})", quote(node.tag_name().name()))));
    }
    if let Some(band) = child_text(source, "SourceBand").filter(|&band| band != "1") {
        return Err(computes(&format!("that takes band {} of a file", quote(band))));
    }
    let name =
        child_text(source, "SourceFilename").ok_or_else(|| damaged("a source names no file".to_owned()))?;
    if name.starts_with("/vsi") || name.contains("://") {
        return Err(computes(&format!("whose source {} is no plain file", quote(name))));
    }
    // GDAL looks in the working folder for a name that is not marked as relative to the VRT.
    let is_relative =
        child(source, "SourceFilename").and_then(|node| node.attribute("relativeToVRT")) == Some("1");
    let as_named = Some(name.into()).filter(|path: &std::path::PathBuf| !is_relative && path.is_file());
    let as_named = as_named.filter(|_| reading.input.and_then(|input| input.path()).is_some());
    if as_named.is_none() && named_file::locate(name, reading).is_some_and(|(_, has_moved)| has_moved) {
        let names = source.document().descendants().filter(|node| node.has_tag_name("SourceFilename"));
        let mut others = names.filter_map(|node| node.text()).map(str::trim).filter(|&other| other != name);
        // The file beside the VRT cannot stand for both.
        if others.any(|other| named_file::file_name(other) == named_file::file_name(name)) {
            return Err(damaged(format!("its source {} is not there", quote(name))));
        }
    }
    let path = as_named.map_or_else(|| named_file::find(name, "source", "the VRT", reading), Ok)?;
    let mut piece = files.add(&path, reading)?;
    piece.declared.nodata = child_number(source, "NODATA")?.or(piece.declared.nodata);
    // GDAL takes only the scale that the VRT states.
    piece.declared.scale_and_offset = None;
    Ok(piece)
}

/// Puts a file where its source says. `None` if none of it then lies in the grid.
fn positioned(mut piece: Piece, source: Node<'_, '_>, grid: Shape) -> Result<Option<Piece>> {
    let window = |name, whole: Shape| match child(source, name) {
        Some(node) => {
            ["yOff", "xOff", "ySize", "xSize"].map(|name| attribute(node, name)).into_iter().collect()
        }
        None => Ok::<_, Error>(vec![0.0, 0.0, whole.rows as f64, whole.cols as f64]),
    };
    let (from, to) = (window("SrcRect", piece.shape)?, window("DstRect", piece.shape)?);
    // Rounding leaves GDAL's offsets a hair off.
    let is_whole = |number: f64| (number - number.round_ties_even()).abs() < 0.01;
    let is_copied =
        |axis: usize| is_whole(to[axis] - from[axis]) && (to[axis + 2] - from[axis + 2]).abs() < 0.01;
    if !(is_copied(0) && is_copied(1)) {
        return Err(computes(&format!(
            "that resamples {}, which does not line up with it,",
            piece.path.display()
        )));
    }
    // The first line of the mosaic, how many, and the first line of the file.
    let lines = |axis: usize, in_file: usize, in_grid: usize| {
        let shift = (to[axis] - from[axis]).round_ties_even();
        let start = to[axis].round_ties_even().max(shift).max(0.0);
        let end = (to[axis] + to[axis + 2]).round_ties_even().min(shift + in_file as f64).min(in_grid as f64);
        (start < end).then_some((start as usize, (end - start) as usize, (start - shift) as usize))
    };
    let placed = lines(0, piece.shape.rows, grid.rows).zip(lines(1, piece.shape.cols, grid.cols));
    Ok(placed.map(|((top, rows, row), (left, cols, col))| {
        (piece.area, piece.first) = (Rect { top, left, rows, cols }, Cell { row, col });
        piece
    }))
}

/// Refuses a type to which GDAL would round or clip a source's numbers.
fn check_type(stated: &str, source: NumberType) -> Result<()> {
    use NumberType::*;
    let held: &[NumberType] = match stated {
        "Float64" => return Ok(()),
        "Byte" | "UInt8" | "Int8" => &[U8, I8],
        "UInt16" => &[U8, U16],
        "Int16" => &[U8, I8, I16],
        "UInt32" => &[U8, U16, U32],
        "Int32" => &[U8, I8, U16, I16, I32],
        "UInt64" => &[U8, U16, U32, U64],
        "Int64" => &[U8, I8, U16, I16, U32, I32, I64],
        "Float16" | "Float32" => &[U8, I8, U16, I16, F32],
        _ => &[],
    };
    if held.contains(&source) {
        Ok(())
    } else {
        Err(computes(&format!("that converts its values to {}", quote(stated))))
    }
}

fn child<'a, 'text>(node: Node<'a, 'text>, name: &str) -> Option<Node<'a, 'text>> {
    node.children().find(|child| child.has_tag_name(name))
}

fn child_text<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    child(node, name)?.text().map(str::trim)
}

fn child_number(node: Node<'_, '_>, name: &str) -> Result<Option<f64>> {
    let parse = |text| number(text).ok_or_else(|| damaged(format!("its {name} is {}", quote(text))));
    child_text(node, name).map(parse).transpose()
}

fn attribute(node: Node<'_, '_>, name: &str) -> Result<f64> {
    let found =
        node.attribute(name).and_then(|text| number(text.trim())).filter(|number| number.abs() < 1e15);
    found.ok_or_else(|| damaged(format!("{} has no number for {name}", node.tag_name().name())))
}

fn damaged(cause: String) -> Error {
    Error::input(format!("the VRT is damaged: {cause}; build it again with gdalbuildvrt"))
}

fn computes(how: &str) -> Error {
    unsupported(&format!("a VRT {how}"), "convert it with `gdal_translate FILE grid.tif`")
}

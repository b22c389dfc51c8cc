//! What a grid is made from, in the forms that the Python classes hand over.

use std::path::PathBuf;

use gridway::internal::{Marks, Maybe, Orientation};
use gridway::{Arrows, ArrowsBuilder, Cell, Heights, HeightsBuilder, Input, Terrain, Walls, WallsBuilder};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::call::exception;
use crate::convert::named;
use crate::raster::Numbers;

/// A transform, a coordinate system and the side of a cell, each if it was given.
pub type Place = (Option<[f64; 6]>, Option<String>, Option<String>);

/// How the axes of an array lie that has no transform, as the fields of an `Orientation`.
pub type Heading = (bool, bool, bool);

/// An encoding, nodata values, a first row and a heading.
pub type ArrowSettings = (Option<String>, Vec<f64>, Option<String>, Option<Heading>);

/// What names the walls, the open cells and the solid cells.
pub type Legend = (Vec<Name>, Vec<Name>, Vec<Name>);

/// `diagonal` and `squeeze`.
pub type Switches = (bool, bool);

/// `threshold`, `unknown`, `layer` and `wall_property`.
pub type MapSettings = (Option<f64>, Option<String>, Option<String>, Option<String>);

/// The fields of [`Marks`], as a pickle holds them.
pub type PickledMarks = (Vec<(char, Option<Vec<(usize, usize)>>)>, Option<[(usize, usize); 2]>);

/// A value, or symbols.
#[derive(FromPyObject)]
pub enum Name {
    Value(f64),
    Word(String),
}

pub fn arrows_builder(
    settings: ArrowSettings,
    (transform, crs, cell_size): Place,
) -> PyResult<ArrowsBuilder> {
    let (encoding, nodata, first_row, heading) = settings;
    Ok(Arrows::builder()
        .maybe(encoding.as_deref().map(named).transpose()?, ArrowsBuilder::encoding)
        .nodata_values(nodata)
        .maybe(first_row.as_deref().map(named).transpose()?, ArrowsBuilder::first_row)
        .maybe(heading.map(axes), ArrowsBuilder::axes)
        .maybe(transform, ArrowsBuilder::transform)
        .maybe(cell_size.as_deref().map(named).transpose()?, ArrowsBuilder::cell_size)
        .maybe(crs, ArrowsBuilder::crs))
}

pub fn axes((by_columns, reverses_rows, reverses_cols): Heading) -> Orientation {
    Orientation { by_columns, reverses_rows, reverses_cols }
}

pub fn heights_builder(nodata: Vec<f64>, (transform, crs, cell_size): Place) -> PyResult<HeightsBuilder> {
    Ok(Heights::builder()
        .nodata_values(nodata)
        .maybe(transform, HeightsBuilder::transform)
        .maybe(cell_size.as_deref().map(named).transpose()?, HeightsBuilder::cell_size)
        .maybe(crs, HeightsBuilder::crs))
}

pub fn walls_builder(
    (wall, open, solid): Legend,
    (transform, crs, cell_size): Place,
) -> PyResult<WallsBuilder> {
    let mut builder = Walls::builder()
        .maybe(transform, WallsBuilder::transform)
        .maybe(crs, WallsBuilder::crs)
        .maybe(cell_size.as_deref().map(named).transpose()?, WallsBuilder::cell_size);
    for (terrain, names) in [(Terrain::Wall, wall), (Terrain::Open, open), (Terrain::Solid, solid)] {
        for name in names {
            builder = match name {
                Name::Value(value) => builder.value(terrain, value),
                Name::Word(word) => builder.word(terrain, &word).map_err(exception)?,
            };
        }
    }
    Ok(builder)
}

/// Adds the settings that only files have.
pub fn for_maps(
    builder: WallsBuilder,
    (threshold, unknown, layer, wall_property): MapSettings,
) -> PyResult<WallsBuilder> {
    Ok(builder
        .maybe(threshold, WallsBuilder::threshold)
        .maybe(unknown.as_deref().map(named).transpose()?, WallsBuilder::unknown)
        .maybe(layer, WallsBuilder::layer)
        .maybe(wall_property, WallsBuilder::wall_property))
}

pub fn pickled(Marks { symbols, ends }: &Marks) -> PickledMarks {
    let pair = |cell: &Cell| (cell.row, cell.col);
    let symbols = symbols
        .iter()
        .map(|(symbol, cells)| (*symbol, cells.as_ref().map(|it| it.iter().map(pair).collect())));
    (symbols.collect(), ends.map(|(start, goal)| [pair(&start), pair(&goal)]))
}

pub fn unpickled((symbols, ends): PickledMarks) -> Marks {
    let symbols = symbols
        .into_iter()
        .map(|(symbol, cells)| (symbol, cells.map(|it| it.into_iter().map(Cell::from).collect())));
    Marks { symbols: symbols.collect(), ends: ends.map(|[start, goal]| (start.into(), goal.into())) }
}

/// The cells of a constructor. The usual kind is first, since each that is tried in vain builds an exception.
#[derive(FromPyObject)]
pub enum Cells<'py> {
    Numbers(Numbers<'py>),
    Text(Bound<'py, pyo3::types::PyString>),
}

/// What `read` reads.
#[derive(FromPyObject)]
pub enum File {
    Content(PyBackedBytes),
    Path(PathBuf),
    Tiles(Vec<PathBuf>),
}

impl From<File> for Input {
    fn from(file: File) -> Self {
        match file {
            File::Content(bytes) => Self::bytes(&*bytes),
            File::Path(path) => Self::path(path),
            File::Tiles(paths) => Self::tiles(paths),
        }
    }
}

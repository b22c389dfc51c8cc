//! How a format is written.

use std::borrow::Cow;
use std::io;

use gridway_core::numbers::{NumberType, Values};
use gridway_core::{Cell, Note, Rect, Result, Shape, Transform};

use crate::alphabet::Style;
use crate::place::Place;
use crate::save::{Canvas, Destination, Finished, Stream};

pub(crate) struct Writer {
    /// In lower case, without the dot.
    pub extensions: &'static [&'static str],
    pub grid: Option<GridMethod>,
    pub declares_nodata: bool,
    /// A GIS opens such a file, and keeps side files for it.
    pub holds_place: bool,
    /// If it can hold arrows as symbols: their style here, from the one that they were read in.
    pub symbols: Option<fn(&Style) -> Style>,
    pub lists: Option<ListMethod>,
    #[cfg(feature = "vectors")]
    pub features: Option<FeatureMethod>,
}

impl Writer {
    pub const NONE: Self = Self {
        extensions: &[],
        grid: None,
        declares_nodata: false,
        holds_place: false,
        symbols: None,
        lists: None,
        #[cfg(feature = "vectors")]
        features: None,
    };
}

#[derive(Clone, Copy)]
pub(crate) enum GridMethod {
    /// A window at a time, in bounded memory.
    Streamed(fn(&GridHeader) -> Result<Box<dyn Encoder>>),
    /// All at once. `check` refuses, before any work is done, what the format cannot hold.
    Gathered { check: fn(&GridHeader) -> Result<()>, write: WriteWhole },
}

pub(crate) type WriteWhole = fn(&Destination, &GridHeader, Values<'_>) -> Result<Finished>;

/// Writes the windows of one grid, which come in any order and from any thread.
pub(crate) trait Encoder: Send + Sync {
    /// Whether windows of whole rows are the cheapest.
    fn prefers_wide(&self) -> bool;

    fn write(&self, area: Rect, bytes: &[u8], canvas: &Canvas) -> Result<()>;

    /// Completes the file, once every cell has been written.
    fn finish(&self, canvas: Canvas, destination: &Destination) -> Result<Finished>;
}

/// All that is known of a grid but its values.
#[derive(Clone)]
pub(crate) struct GridHeader {
    pub shape: Shape,
    pub number_type: NumberType,
    /// As text, since no one type of number holds every such value.
    pub nodata: Option<String>,
    pub place: Place,
    /// Whether gridway is meant to read the file again.
    pub reads_back: bool,
}

impl GridHeader {
    /// Cuts a window's bytes into runs, each with its offset among the bytes of the whole grid in row order.
    pub fn runs<'a>(&self, area: Rect, bytes: &'a [u8]) -> impl Iterator<Item = (usize, &'a [u8])> {
        let size = self.number_type.size();
        let run = if area.cols == self.shape.cols { area.cells() } else { area.cols };
        let offsets = (area.top..).map(move |row| self.shape.rect().index(row, area.left) * size);
        offsets.zip(bytes.chunks_exact(run * size))
    }
}

/// Each loop's cells, and the size of its basin.
pub(crate) type Loops<'a, 'b> = &'a mut dyn Iterator<Item = (Cow<'b, [Cell]>, u64)>;

type WritePlaced = fn(&mut Stream<'_>, &[Cell], Transform) -> io::Result<()>;

#[derive(Clone, Copy)]
pub(crate) struct ListMethod {
    pub cells: fn(&mut Stream<'_>, &[Cell]) -> io::Result<()>,
    /// The same with their coordinates, if the format has room for those.
    pub placed_cells: Option<WritePlaced>,
    pub loops: fn(&mut Stream<'_>, Loops<'_, '_>) -> io::Result<()>,
}

#[cfg(feature = "vectors")]
#[derive(Clone, Copy)]
pub(crate) struct FeatureMethod {
    /// Refuses, before any work is done, a place that the format cannot serve.
    pub check: fn(&Place) -> Result<()>,
    pub write: fn(&Destination, &dyn crate::features::Features, &Place) -> Result<Finished>,
}

/// The note for a coordinate system that a format cannot hold.
pub(super) fn lost_system(destination: &Destination) -> Note {
    let fix = "to keep it, write a grid in the format of the input, or read that through `gdal_translate FILE grid.vrt`";
    Note::new(format!(
        "{destination} is placed, but the coordinate system could not be translated in full; {fix}"
    ))
}

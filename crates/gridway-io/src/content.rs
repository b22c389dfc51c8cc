//! What the reader of any format gives. Numbers get their meaning afterwards, in `read`.

use std::path::PathBuf;
use std::sync::Arc;

use gridway_core::arrows::ArrowGrid;
use gridway_core::numbers::Raster;
use gridway_core::window::Source;
use gridway_core::{Error, Note, Result};

use crate::alphabet::Style;
use crate::place::Place;
use crate::wall_codes::WallCodes;

/// What a file turned out to hold. Notes on it go to `Reading::note`.
pub(crate) struct Content {
    pub cells: Cells,
    pub place: Place,
    /// The image of a ROS map, the tilesets of a Tiled map, or the files of a mosaic.
    pub named_files: Vec<PathBuf>,
    pub side_files: SideFiles,
}

/// What the files that a GIS keeps beside a raster count for. That depends on its format, as in GDAL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SideFiles {
    None,
    FillGaps,
    #[cfg(feature = "files")]
    Override,
}

/// Symbols and pixels come with their meaning, since they are never gathered as numbers.
pub(crate) enum Cells {
    Numbers(Arc<dyn Raster>),
    Arrows(ArrowCodes, Style),
    Walls(WallCodes),
}

pub(crate) enum ArrowCodes {
    Held(ArrowGrid),
    Lazy(Box<dyn Source<u8> + Send>),
}

impl ArrowCodes {
    pub fn source(&self) -> &dyn Source<u8> {
        match self {
            Self::Held(grid) => grid,
            Self::Lazy(source) => &**source,
        }
    }
}

/// A grid of numbers that has been opened, and perhaps not yet read.
pub struct RasterFile {
    /// The numbers.
    pub raster: Arc<dyn Raster>,
    /// Where the grid lies.
    pub place: Place,
    /// The further files that it is read from.
    pub named_files: Vec<PathBuf>,
    /// What the user should hear of.
    pub notes: Vec<Note>,
}

impl Content {
    pub fn into_raster(self, notes: Vec<Note>) -> Result<RasterFile> {
        let Self { cells: Cells::Numbers(raster), place, named_files, .. } = self else {
            return Err(Error::input("this grid holds symbols, not numbers"));
        };
        Ok(RasterFile { raster, place, named_files, notes })
    }

    pub fn numbers(raster: impl Raster + 'static, place: Place) -> Self {
        Self {
            cells: Cells::Numbers(Arc::new(raster)),
            place,
            named_files: Vec::new(),
            side_files: SideFiles::None,
        }
    }
}

impl From<Cells> for Content {
    fn from(cells: Cells) -> Self {
        Self { cells, place: Place::default(), named_files: Vec::new(), side_files: SideFiles::None }
    }
}

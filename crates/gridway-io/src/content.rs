//! What the reader of any format gives. Numbers get their meaning afterwards, in `read`.

use std::path::PathBuf;
use std::sync::Arc;

use gridway_core::arrows::ArrowGrid;
use gridway_core::numbers::Raster;
use gridway_core::window::Source;

use crate::alphabet::Style;
use crate::place::Place;
use crate::wall_codes::WallCodes;

/// What a file turned out to hold. Notes on it go to `Reading::note`.
pub(crate) struct Content {
    pub cells: Cells,
    pub place: Place,
    /// The image of a ROS map, or the tilesets of a Tiled map.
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

impl Content {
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

//! The table of results that have a value for every cell of an arrow grid.
//!
//! The command makes a flag of each row, and files and arrays take their type and their nodata from it.
//! docs/architecture.md shows how to add one.

mod area;
mod layer;
mod length;
mod sink;
mod solve;

use std::str::FromStr;

pub use area::CellAreas;
pub use layer::{Given, Layer, Nodata, Whole};
use layer::{Measured, Method, Tiled};
pub use sink::{AnySink, NumberSink};

use crate::{Error, Result};

impl Layer {
    /// Every layer. Later releases may add more.
    pub const ALL: &[Self] =
        &[Self::FATES, Self::BASINS, Self::STEPS, Self::ACCUMULATION, Self::AREA, Self::LENGTH];

    /// What becomes of each cell's path, as the code of its `Fate`.
    pub const FATES: Self = Self {
        name: "fates",
        about: "Each cell's fate: 0 void, 1 escapes, 2 stops, 3 trapped",
        nodata: Nodata::Zero,
        method: Method::Tiled(Tiled::Fates),
    };

    /// The number of each cell's basin or, with outlets, of the first outlet on its path.
    pub const BASINS: Self = Self {
        name: "basins",
        about: "Each cell's basin, numbering the ends of the paths in row order",
        nodata: Nodata::Zero,
        method: Method::Tiled(Tiled::Basins),
    };

    /// The moves until each cell's path has left, or stands on its stop or its loop.
    pub const STEPS: Self = Self {
        name: "steps",
        about: "The moves from each cell until it has left, stopped or reached its loop",
        nodata: Nodata::Greatest,
        method: Method::Tiled(Tiled::Steps),
    };

    /// How many cells' paths visit each cell or, with weights, the sum of those cells' weights.
    pub const ACCUMULATION: Self = Self {
        name: "accumulation",
        about: "How many cells' paths visit each cell, its own included",
        nodata: Nodata::Zero,
        method: Method::Tiled(Tiled::Accumulation),
    };

    /// The accumulation in km².
    pub const AREA: Self = Self {
        name: "area",
        about: "The km² that drain through each cell, its own included",
        nodata: Nodata::Nan,
        method: Method::Measured(Measured::Area),
    };

    /// The km from centre to centre along each cell's path: as far as its steps count, but for the move that leaves.
    pub const LENGTH: Self = Self {
        name: "length",
        about: "The km along each cell's path, to its last cell or its loop",
        nodata: Nodata::Nan,
        method: Method::Measured(Measured::Length),
    };

    /// The layer as it is worked out if weights are given.
    #[doc(hidden)]
    #[must_use]
    pub fn weighted_if(self, has_weights: bool) -> Self {
        match self.method {
            Method::Tiled(Tiled::Accumulation) if has_weights => {
                Self { nodata: Nodata::Nan, method: Method::Tiled(Tiled::WeightedAccumulation), ..self }
            }
            _ => self,
        }
    }
}

impl FromStr for Layer {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|layer| layer.name == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|layer| layer.name).collect();
            Error::unknown_name("result", name, &names)
        })
    }
}

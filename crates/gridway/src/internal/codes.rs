//! Grids as bare codes in another language's memory: for its arrays, its copies and its pickles.

use gridway_core::arrows::{ArrowGrid, Encoding, encodes_in_bytes};
use gridway_core::walls::WallGrid;
use gridway_core::window::{Source, View, load};
use gridway_core::{Error, Machine, Result, Shape};
use gridway_io::Place;

use crate::arrows::Arrows;
use crate::metadata::Metadata;
use crate::settings::Settings;
use crate::walls::Walls;

impl Metadata {
    /// The version of the form that [`place_bytes`](Self::place_bytes) has.
    pub const PLACE_VERSION: u32 = 2;

    /// The coordinate system as well-known text, where it can be spelled so.
    pub fn wkt(&self) -> Option<String> {
        self.place.to_prj().or_else(|| self.crs())
    }

    /// Whether a builder would take this transform and this coordinate system.
    pub fn is_place(transform: Option<[f64; 6]>, crs: Option<String>) -> bool {
        Settings { transform, crs, ..Settings::default() }.place(Place::default()).is_ok()
    }

    /// The same grid, lying nowhere.
    #[must_use]
    pub fn without_place(&self) -> Self {
        Self::new(self.shape(), Place::default(), self.files.clone())
    }

    /// The place, to be stored.
    pub fn place_bytes(&self) -> Vec<u8> {
        self.place.to_bytes()
    }

    /// Takes back a place that this release or an earlier one has stored.
    pub fn from_place_bytes(shape: Shape, bytes: &[u8], version: u32) -> Result<Self> {
        let place = match version {
            1 => Place::from_version_1(bytes),
            Self::PLACE_VERSION => Place::from_bytes(bytes),
            _ => None,
        };
        let place =
            place.ok_or_else(|| Error::input("this pickle is damaged, or from a later release of gridway"));
        Ok(Self::new(shape, place?, []))
    }
}

#[doc(hidden)]
impl Arrows {
    pub fn from_codes(codes: View<'_, u8>, metadata: Metadata) -> Result<Self> {
        Ok(Self::new(ArrowGrid::from_codes(load(&codes, Machine::current()?)?)?, metadata))
    }

    pub fn codes(&self) -> &[u8] {
        self.grid.codes()
    }

    pub fn encodes_in_bytes(encoding: Encoding) -> bool {
        encodes_in_bytes(encoding)
    }
}

#[doc(hidden)]
impl Walls {
    pub fn from_codes(codes: View<'_, u8>, metadata: Metadata) -> Result<Self> {
        Ok(Self { grid: WallGrid::from_source(&codes, Machine::current()?)?, metadata })
    }

    pub fn fill_codes(&self, codes: &mut [u8]) -> Result<()> {
        self.grid.read(self.grid.shape().rect(), codes)
    }

    /// Unlike `clone`, this reports that memory has run out.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            grid: WallGrid::from_source(&self.grid, Machine::current()?)?,
            metadata: self.metadata.clone(),
        })
    }
}

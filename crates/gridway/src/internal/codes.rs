//! Grids as bare codes in another language's memory: for its arrays, its copies and its pickles.

use gridway_core::arrows::{ArrowGrid, Encoding, Orientation, encodes_in_bytes};
use gridway_core::costs::CostDecoder;
use gridway_core::numbers::{Raster, Values};
use gridway_core::walls::WallGrid;
use gridway_core::window::{Source, View, load};
use gridway_core::{Error, Length, Machine, Result, Shape, memory};
use gridway_io::{Marks, Place};

use crate::arrows::Arrows;
use crate::costs::{CostMap, Radius};
use crate::heights::Heights;
use crate::heights::builder::Opened;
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

    /// For a grid that another language holds.
    pub fn placed(
        shape: Shape,
        transform: Option<[f64; 6]>,
        crs: Option<String>,
        cell_size: Option<Length>,
    ) -> Result<Self> {
        let settings = Settings { transform, crs, cell_size, ..Settings::default() };
        Ok(Self::new(shape, settings.place(Place::default())?, []))
    }

    /// The same grid, lying nowhere.
    #[must_use]
    pub fn without_place(&self) -> Self {
        Self::new(self.shape(), Place::default(), self.files.clone()).with_orientation(self.orientation)
    }

    /// How the direction codes that are written for this grid lie on it.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The same grid, with codes that lie in another way.
    #[must_use]
    pub fn with_orientation(mut self, orientation: Orientation) -> Self {
        self.orientation = orientation;
        self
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
impl Heights {
    pub fn from_numbers(numbers: &dyn Raster, nodata: Vec<f64>, metadata: Metadata) -> Result<Self> {
        Opened { raster: Box::new(numbers), nodata, metadata }.load()
    }

    /// The numbers as they are held, and those of them that are nodata.
    pub fn numbers(&self) -> (Values<'_>, &[f64]) {
        (self.numbers.values(), &self.nodata)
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

    /// The rows and columns of all loops' cells, where each loop's end among them, and the size of each basin.
    pub fn flat_loops(&self) -> Result<(Vec<i64>, Vec<u64>, Vec<u64>)> {
        let ends = self.grid.loop_ends(Machine::current()?)?;
        let mut cells = Vec::new();
        let (mut bounds, mut basins) =
            (memory::with_capacity(ends.len())?, memory::with_capacity(ends.len())?);
        for found in self.grid.loops_from(ends)? {
            let found = found?;
            memory::reserve(&mut cells, 2 * found.cells.len())?;
            cells.extend(found.cells.iter().flat_map(|cell| [cell.row as i64, cell.col as i64]));
            bounds.push(cells.len() as u64 / 2);
            basins.push(found.basin_cells);
        }
        Ok((cells, bounds, basins))
    }

    pub fn encodes_in_bytes(encoding: Encoding) -> bool {
        encodes_in_bytes(encoding)
    }
}

#[doc(hidden)]
impl Walls {
    pub fn from_codes(codes: View<'_, u8>, metadata: Metadata, marks: Marks) -> Result<Self> {
        Ok(Self { grid: WallGrid::from_source(&codes, Machine::current()?)?, metadata, marks })
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn fill_codes(&self, codes: &mut [u8]) -> Result<()> {
        self.grid.read(self.grid.shape().rect(), codes)
    }

    /// Unlike `clone`, this reports that memory has run out.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { grid: self.grid.try_clone()?, metadata: self.metadata.clone(), marks: self.marks.clone() })
    }
}

#[doc(hidden)]
impl CostMap {
    /// `radius_given` is that of [`with_radius`](Self::with_radius), with the codes of the walls that it is kept from.
    pub fn from_prices(
        prices: &dyn Raster,
        is_whole: bool,
        radius_given: Option<(Length, View<'_, u8>)>,
        metadata: Metadata,
        marks: Marks,
    ) -> Result<Self> {
        let machine = Machine::current()?;
        let grid = CostDecoder::plain(prices, machine).into_grid()?.whole(is_whole);
        let radius = |(length, codes): (Length, View<'_, u8>)| {
            grid.shape().check_result(codes.shape)?;
            Ok(Radius {
                length,
                cells: metadata.in_cells(length)?.0,
                walls: WallGrid::from_source(&codes, machine)?,
            })
        };
        let radius = radius_given.map(radius).transpose()?;
        Ok(Self { radius, ..Self::new(grid, metadata, marks) })
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn is_whole(&self) -> bool {
        self.grid.is_whole()
    }

    pub fn radius(&self) -> Option<(Length, &WallGrid)> {
        self.radius.as_ref().map(|radius| (radius.length, &radius.walls))
    }

    /// Unlike `clone`, this reports that memory has run out.
    pub fn try_clone(&self) -> Result<Self> {
        memory::check(self.grid.bytes()).map(|()| self.clone())
    }

    pub fn fill_prices(&self, prices: &mut [f64]) -> Result<()> {
        self.grid.read(self.grid.shape().rect(), prices)
    }
}

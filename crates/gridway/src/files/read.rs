//! Opens grids from files, from standard input and from bytes.

use std::path::Path;

use gridway_core::{Machine, Result};
use gridway_io::{ArrowFile, CostFile, ReadOptions, open_arrows, open_heights, read_costs, read_walls};

use super::input::Input;
use super::memory::{self, Limit};
use crate::arrows::{Arrows, ArrowsBuilder};
use crate::costs::{CostMap, CostMapBuilder};
use crate::heights::builder::Opened;
use crate::heights::{Heights, HeightsBuilder};
use crate::settings::Settings;
use crate::walls::{Walls, WallsBuilder};

impl Settings {
    /// Under a limit, what cannot be read by window goes to a temporary file and not to memory.
    pub fn read_options(&self, limit: Limit) -> ReadOptions {
        ReadOptions { max_cells: self.max_cells, memory: limit.for_readers(), at_hand: Some(memory::at_hand) }
    }
}

impl Arrows {
    /// Reads a file in any supported format, which is told by its content.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no arrow grid.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert_eq!(gridway::Arrows::read("samples/escape.txt")?.shape(), (3, 4));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::builder().read(path)
    }
}

impl ArrowsBuilder {
    /// Reads a file in any supported format, which is told by its content.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no arrow grid.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// let error = gridway::Arrows::builder().max_cells(4).read("samples/escape.txt").unwrap_err();
    /// assert_eq!(error.kind(), gridway::ErrorKind::Limit);
    /// ```
    pub fn read(self, path: impl AsRef<Path>) -> Result<Arrows> {
        self.read_from(&Input::path(path))
    }

    /// As [`read`](Self::read), from the bytes of a file or from standard input too.
    ///
    /// ```
    /// use gridway::{Arrows, Encoding, Input};
    ///
    /// let geotiff = std::fs::read("../../samples/valley.tif")?;
    /// let arrows = Arrows::builder().encoding(Encoding::Taudem).read_from(&Input::bytes(geotiff))?;
    /// assert_eq!(arrows.crs().as_deref(), Some("EPSG:32632"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_from(self, input: &Input) -> Result<Arrows> {
        self.load(self.open(input, Limit::AtHand)?, input.file())
    }

    /// Opens a grid. Where the format allows, no cell is read until it is asked for.
    pub(crate) fn open(&self, input: &Input, limit: Limit) -> Result<ArrowFile> {
        self.placed(open_arrows(
            &input.0,
            &self.options,
            self.settings.read_options(limit),
            Machine::current()?,
        )?)
    }
}

impl Heights {
    /// Reads a file of numbers in any supported format. For several tiles, see [`HeightsBuilder::read_from`].
    ///
    /// # Errors
    /// If the file cannot be read, or holds no numbers.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert_eq!(gridway::Heights::read("samples/dem.tif")?.crs().as_deref(), Some("EPSG:4326"));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::builder().read(path)
    }
}

impl HeightsBuilder {
    /// Reads a file, as [`Heights::read`] does.
    pub fn read(self, path: impl AsRef<Path>) -> Result<Heights> {
        self.read_from(&Input::path(path))
    }

    /// As [`read`](Self::read), from [tiles](Input::tiles), from the bytes of a file or from standard input too.
    pub fn read_from(self, input: &Input) -> Result<Heights> {
        self.open(input, Limit::AtHand)?.load()
    }

    pub(crate) fn open(&self, input: &Input, limit: Limit) -> Result<Opened<'static>> {
        let file = open_heights(&input.0, self.settings.read_options(limit), Machine::current()?)?;
        self.interpret(
            file.raster,
            file.place,
            input.file().into_iter().chain(file.named_files).collect(),
            file.notes,
        )
    }
}

impl Walls {
    /// Reads a file in any supported format, which is told by its content.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no wall grid.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert_eq!(gridway::Walls::read("samples/breach.txt")?.shape(), (6, 6));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::builder().read(path)
    }
}

impl WallsBuilder {
    /// Reads a file in any supported format, which is told by its content.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no wall grid.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert!(gridway::Walls::builder().max_cells(35).read("samples/breach.txt").is_err());
    /// ```
    pub fn read(self, path: impl AsRef<Path>) -> Result<Walls> {
        self.read_from(&Input::path(path))
    }

    /// As [`read`](Self::read), from the bytes of a file or from standard input too.
    ///
    /// ```
    /// let image = gridway::Input::bytes("P2 3 1 255 0 205 254");
    /// assert_eq!(gridway::Walls::builder().read_from(&image)?.wall_cells(), 1);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn read_from(self, input: &Input) -> Result<Walls> {
        let file = read_walls(
            &input.0,
            &self.options,
            self.settings.read_options(Limit::AtHand),
            Machine::current()?,
        )?;
        self.load(file, input.file())
    }
}

impl CostMap {
    /// Reads a file in any supported format. Numbers are their own costs. In a map or an image, open cells cost 1 and
    /// walls cannot be entered, and neither can the unknown space of a ROS map.
    ///
    /// # Errors
    /// If the file cannot be read, or holds a number that is no cost.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert_eq!(gridway::CostMap::read("samples/office.yaml")?.get((4, 4)), Some(1.0));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::builder().read(path)
    }
}

impl CostMapBuilder {
    /// Reads a file in any supported format, as [`CostMap::read`] does.
    ///
    /// # Errors
    /// If the file cannot be read, or a cell has no cost.
    pub fn read(self, path: impl AsRef<Path>) -> Result<CostMap> {
        self.read_from(&Input::path(path))
    }

    /// As [`read`](Self::read), from the bytes of a file or from standard input too.
    pub fn read_from(self, input: &Input) -> Result<CostMap> {
        let (options, read, machine) =
            (self.options()?, self.settings.read_options(Limit::AtHand), Machine::current()?);
        let file = match self.is_of_walls() {
            true => CostFile::Walls(read_walls(&input.0, &options, read, machine)?),
            false => read_costs(&input.0, &options, read, machine)?,
        };
        self.load(file, input.file()).map_err(|error| error.in_file(input))
    }
}

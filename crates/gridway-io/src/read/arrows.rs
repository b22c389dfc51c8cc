//! An arrow grid that has been opened, and perhaps not yet read.

use std::fmt;
use std::sync::Arc;

use gridway_core::arrows::{ArrowDecoder, ArrowGrid};
use gridway_core::numbers::Raster;
use gridway_core::window::Source;
use gridway_core::{Error, Machine, Message, Rect, Result, Shape};

use crate::alphabet::Style;
use crate::content::{ArrowCodes, Cells, Content};
use crate::formats;
use crate::options::{ArrowOptions, ReadOptions};
use crate::place::Place;
use crate::reading::{Reading, Want, holds_walls};

/// An arrow grid from a file or a string: a [`Source`] of `Arrow` codes.
pub struct ArrowFile {
    /// Where the grid lies.
    pub place: Place,
    /// What the user should hear of.
    pub notes: Vec<Message>,
    pub(crate) options: ArrowOptions,
    pub(crate) stored_as: StoredAs,
    arrows: ArrowCodes,
    name: Option<String>,
}

/// What the cells were before they were codes.
pub(crate) enum StoredAs {
    Symbols(Style),
    Numbers(Arc<dyn Raster>),
}

/// Reads an arrow grid from text in any form.
pub fn parse_arrows(text: &str, options: &ArrowOptions, machine: Machine) -> Result<ArrowFile> {
    let mut reading = Reading::new(Want::Arrows(options), ReadOptions::default(), machine);
    let content = formats::read_string(text, &mut reading)?;
    ArrowFile::new(content, *options, reading)
}

impl ArrowFile {
    pub(super) fn new(content: Content, options: ArrowOptions, mut reading: Reading<'_>) -> Result<Self> {
        let (arrows, stored_as) = match content.cells {
            Cells::Walls(_) => return Err(holds_walls("a wall grid", reading.want)),
            Cells::Arrows(arrows, style) => {
                for (name, is_given) in
                    [("encoding", options.encoding.is_some()), ("nodata", options.nodata.is_some())]
                {
                    let note = Message::default().setting(name, "");
                    let note = note.text(" has no effect: the grid holds symbols, not numbers");
                    reading.notes.extend(is_given.then_some(note));
                }
                (arrows, StoredAs::Symbols(style))
            }
            Cells::Numbers(raster) => {
                let encoding = options.encoding.unwrap_or_default();
                let decoder = ArrowDecoder::new(raster.clone(), encoding, options.nodata, reading.machine);
                (ArrowCodes::Lazy(Box::new(decoder)), StoredAs::Numbers(raster))
            }
        };
        let name = reading.input.map(ToString::to_string);
        Ok(Self { place: content.place, notes: reading.notes, options, stored_as, arrows, name })
    }

    /// The numbers beneath the arrows, unless the grid holds symbols.
    pub fn raster(&self) -> Option<&dyn Raster> {
        match &self.stored_as {
            StoredAs::Numbers(raster) => Some(&**raster),
            StoredAs::Symbols(_) => None,
        }
    }

    /// Reads all cells into memory, unless they are there. The file stays usable, as for `write_repaired`.
    pub fn load(&mut self, machine: Machine) -> Result<&ArrowGrid> {
        if let ArrowCodes::Lazy(_) = self.arrows {
            self.arrows = ArrowCodes::Held(ArrowGrid::from_source(self, machine)?);
        }
        match &self.arrows {
            ArrowCodes::Held(grid) => Ok(grid),
            ArrowCodes::Lazy(_) => unreachable!("the cells were loaded above"),
        }
    }

    /// The grid in memory. Codes that are there already are not copied.
    pub fn into_grid(self, machine: Machine) -> Result<ArrowGrid> {
        match self.arrows {
            ArrowCodes::Held(grid) => Ok(grid),
            ArrowCodes::Lazy(_) => ArrowGrid::from_source(&self, machine),
        }
    }

    fn source(&self) -> &dyn Source<u8> {
        match &self.arrows {
            ArrowCodes::Held(grid) => grid,
            ArrowCodes::Lazy(source) => &**source,
        }
    }

    fn named(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }
}

impl Source<u8> for ArrowFile {
    fn shape(&self) -> Shape {
        self.source().shape()
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        self.source().read(area, out).map_err(|error| self.named(error))
    }

    fn in_memory(&self) -> Option<&[u8]> {
        self.source().in_memory()
    }

    fn grain(&self) -> Shape {
        self.source().grain()
    }
}

impl fmt::Debug for ArrowFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("ArrowFile").field("shape", &self.shape()).finish_non_exhaustive()
    }
}

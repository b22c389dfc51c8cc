//! An arrow grid that has been opened, and perhaps not yet read.

use std::fmt;
use std::sync::Arc;

use gridway_core::arrows::{ArrowDecoder, ArrowGrid};
use gridway_core::numbers::Raster;
use gridway_core::window::Source;
use gridway_core::{Error, Machine, Message, Rect, Result, Shape};

use crate::options::{Reading, Want};
use crate::text::{self, Arrows, Content, Style, holds_walls};
use crate::{ArrowOptions, Place, ReadOptions};

/// An arrow grid from a file or a string: a [`Source`] of `Arrow` codes.
pub struct ArrowFile {
    /// Where the grid lies.
    pub place: Place,
    /// What the user should hear of.
    pub notes: Vec<Message>,
    pub(crate) options: ArrowOptions,
    pub(crate) origin: Origin,
    arrows: Arrows,
    name: Option<String>,
}

/// What the cells were before they were codes.
pub(crate) enum Origin {
    Symbols(Style),
    Numbers(Arc<dyn Raster>),
}

/// Reads an arrow grid from text in any form.
pub fn parse_arrows(text: &str, options: &ArrowOptions, machine: Machine) -> Result<ArrowFile> {
    let mut reading = Reading::new(Want::Arrows(options), ReadOptions::default(), machine);
    let content = text::read(Box::new(text.as_bytes()), &mut reading)?;
    ArrowFile::new(content, *options, reading, None)
}

impl ArrowFile {
    pub(super) fn new(
        content: Content,
        options: ArrowOptions,
        mut reading: Reading<'_>,
        name: Option<String>,
    ) -> Result<Self> {
        let (arrows, origin) = match content {
            Content::Walls(_) => return Err(holds_walls("a wall grid", reading.want)),
            Content::Arrows(arrows, style) => {
                for (name, is_given) in
                    [("encoding", options.encoding.is_some()), ("nodata", options.nodata.is_some())]
                {
                    let note = Message::default().setting(name, "");
                    let note = note.text(" has no effect: the grid holds symbols, not numbers");
                    reading.notes.extend(is_given.then_some(note));
                }
                (arrows, Origin::Symbols(style))
            }
            Content::Numbers(raster) => {
                let encoding = options.encoding.unwrap_or_default();
                let decoder = ArrowDecoder::new(raster.clone(), encoding, options.nodata, reading.machine);
                (Arrows::Lazy(Box::new(decoder)), Origin::Numbers(raster))
            }
        };
        Ok(Self { place: reading.place, notes: reading.notes, options, origin, arrows, name })
    }

    /// The numbers beneath the arrows, unless the grid holds symbols.
    pub fn raster(&self) -> Option<&dyn Raster> {
        match &self.origin {
            Origin::Numbers(raster) => Some(&**raster),
            Origin::Symbols(_) => None,
        }
    }

    /// Reads all cells into memory, unless they are there. The file stays usable, as for `write_repaired`.
    pub fn load(&mut self, machine: Machine) -> Result<&ArrowGrid> {
        if let Arrows::Lazy(_) = self.arrows {
            self.arrows = Arrows::Held(ArrowGrid::from_source(self, machine)?);
        }
        match &self.arrows {
            Arrows::Held(grid) => Ok(grid),
            Arrows::Lazy(_) => unreachable!("the cells were loaded above"),
        }
    }

    /// The grid in memory. Codes that are there already are not copied.
    pub fn into_grid(self, machine: Machine) -> Result<ArrowGrid> {
        match self.arrows {
            Arrows::Held(grid) => Ok(grid),
            Arrows::Lazy(_) => ArrowGrid::from_source(&self, machine),
        }
    }

    fn source(&self) -> &dyn Source<u8> {
        match &self.arrows {
            Arrows::Held(grid) => grid,
            Arrows::Lazy(source) => &**source,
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

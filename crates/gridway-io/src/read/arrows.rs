//! An arrow grid that has been opened, and perhaps not yet read.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use gridway_core::arrows::{ArrowDecoder, ArrowGrid, Meaning, Orientation, Oriented};
use gridway_core::numbers::Raster;
use gridway_core::window::Source;
use gridway_core::{Error, Machine, Message, Note, Rect, Result, Shape};

use crate::alphabet::Style;
use crate::content::{ArrowCodes, Cells, Content};
use crate::formats;
use crate::options::{ArrowOptions, ReadOptions};
use crate::place::Place;
use crate::reading::{Reading, Want, holds_walls};
use crate::store::Stamp;

/// An arrow grid from a file or a string: a [`Source`] of `Arrow` codes.
pub struct ArrowFile {
    /// Where the grid lies.
    pub place: Place,
    /// The further files that it is read from.
    pub named_files: Vec<PathBuf>,
    /// What the user should hear of.
    pub notes: Vec<Note>,
    meaning: Meaning,
    pub(crate) stored_as: StoredAs,
    arrows: ArrowCodes,
    name: Option<String>,
    stamp: Option<Stamp>,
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
    ArrowFile::new(content, options, reading)
}

impl ArrowFile {
    pub(super) fn new(content: Content, options: &ArrowOptions, mut reading: Reading<'_>) -> Result<Self> {
        let meaning = options.meaning(Orientation::default());
        let (arrows, stored_as) = match content.cells {
            Cells::Walls(_) => return Err(holds_walls("a wall grid", reading.want)),
            Cells::Arrows(arrows, style) => {
                for (name, is_given) in
                    [("encoding", options.encoding.is_some()), ("nodata", !options.nodata.is_empty())]
                {
                    let note = Message::default().setting(name, "");
                    let note = note.text(" has no effect: the grid holds symbols, not numbers");
                    reading.notes.extend(is_given.then(|| Note::new(note)));
                }
                (arrows, StoredAs::Symbols(style))
            }
            Cells::Numbers(raster) => {
                reading.notes.extend(meaning.notes(&raster));
                let decoder = ArrowDecoder::new(raster.clone(), meaning.clone(), reading.machine);
                (ArrowCodes::Lazy(Box::new(decoder)), StoredAs::Numbers(raster))
            }
        };
        let name = reading.input.map(ToString::to_string);
        Ok(Self {
            place: content.place,
            named_files: content.named_files,
            notes: reading.notes,
            meaning,
            stored_as,
            arrows,
            name,
            stamp: reading.stamp,
        })
    }

    /// What the cells mean.
    pub fn meaning(&self) -> &Meaning {
        &self.meaning
    }

    /// Reads the cells as the compass points of a grid that lies in this way.
    #[must_use]
    pub fn oriented(mut self, orientation: Orientation, machine: Machine) -> Self {
        let before = std::mem::replace(&mut self.meaning.orientation, orientation);
        for change in
            [before.inverse(), orientation].into_iter().filter(|it| before != orientation && !it.is_usual())
        {
            self.arrows = match (self.arrows, &self.stored_as) {
                (ArrowCodes::Held(mut grid), _) => {
                    grid.orient(change, machine);
                    ArrowCodes::Held(grid)
                }
                (_, StoredAs::Numbers(raster)) => ArrowCodes::Lazy(Box::new(ArrowDecoder::new(
                    raster.clone(),
                    self.meaning.clone(),
                    machine,
                ))),
                (ArrowCodes::Lazy(source), _) => ArrowCodes::Lazy(Box::new(Oriented(source, change))),
            };
        }
        self
    }

    /// The numbers beneath the arrows, unless the grid holds symbols.
    pub fn raster(&self) -> Option<Arc<dyn Raster>> {
        match &self.stored_as {
            StoredAs::Numbers(raster) => Some(raster.clone()),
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

    fn named(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }
}

impl Source<u8> for ArrowFile {
    fn shape(&self) -> Shape {
        self.arrows.source().shape()
    }

    fn read(&self, area: Rect, out: &mut [u8]) -> Result<()> {
        let stamp = self.stamp.as_ref().filter(|_| self.in_memory().is_none());
        Stamp::vouch(stamp, self.arrows.source().read(area, out)).map_err(|error| self.named(error))
    }

    fn in_memory(&self) -> Option<&[u8]> {
        self.arrows.source().in_memory()
    }

    fn grain(&self) -> Shape {
        self.arrows.source().grain()
    }
}

impl fmt::Debug for ArrowFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("ArrowFile").field("shape", &self.shape()).finish_non_exhaustive()
    }
}

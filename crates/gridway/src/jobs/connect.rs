//! The job of `gridway connect`.

use std::path::PathBuf;

use gridway_core::walls::{Connection, Moves, Places, Terrain};
use gridway_core::{Machine, Note, Result, memory};
use gridway_io::{OutputKind, write_cells, write_grid};
use gridway_picture::Picture as Drawing;

use super::ends::End;
use super::outputs::{Outputs, PictureFile, picture_methods};
use crate::files::Input;
use crate::walls::{Walls, WallsBuilder};

/// Finds the walls to break so that places are joined, as [`Walls::connect`] does, and writes any further results.
///
/// ```
/// let report = gridway::ConnectJob::new(gridway::Input::bytes(".#.##.")).run(|note| eprintln!("{note}"))?;
/// assert_eq!((report.regions, report.connection.unwrap().walls), (3, 3));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ConnectJob {
    input: Input,
    reading: WallsBuilder,
    places: Vec<End>,
    moves: Moves,
    broken: Option<PathBuf>,
    output: Option<PathBuf>,
    picture: PictureFile,
}

/// The answer of a [`ConnectJob`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConnectReport {
    /// The grid that was read.
    pub grid: Walls,
    /// How many regions it has.
    pub regions: u64,
    /// The walls to break, or `None` if solid cells bar the way.
    pub connection: Option<Connection>,
}

impl ConnectJob {
    /// A job that joins all regions of a grid.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            reading: WallsBuilder::default(),
            places: Vec::new(),
            moves: Moves::default(),
            broken: None,
            output: None,
            picture: PictureFile::default(),
        }
    }

    /// How the grid is read: which values are walls, and the like.
    pub fn reading(self, reading: WallsBuilder) -> Self {
        Self { reading, ..self }
    }

    /// Adds places to join, in place of all regions.
    pub fn place(mut self, places: impl Into<Places>) -> Self {
        self.places.push(End::At(places.into()));
        self
    }

    /// Adds as places the cells of a text that hold a symbol. They are open, unless it is named as something else.
    pub fn place_symbol(mut self, symbol: char) -> Self {
        self.places.push(End::Marked(symbol));
        self
    }

    /// With [`Moves::Squeeze`], cells that touch at a corner are joined.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Writes the broken walls, as `.json`, `.csv` or `.txt`. With no way, the list is empty.
    pub fn broken(self, path: impl Into<PathBuf>) -> Self {
        Self { broken: Some(path.into()), ..self }
    }

    /// Writes the grid with those walls open, as `.npy`, `.tif`, `.asc`, `.csv` or `.txt`: 0 for open, 1 for a wall,
    /// and 2, its nodata, for solid.
    pub fn output(self, path: impl Into<PathBuf>) -> Self {
        Self { output: Some(path.into()), ..self }
    }

    picture_methods!();

    /// Does the job. `on_note` hears each note as it comes up, so also those that come before an error.
    ///
    /// # Errors
    /// If the input or a setting is bad, or an output cannot be written. No file has then changed.
    pub fn run(&self, mut on_note: impl FnMut(Note)) -> Result<ConnectReport> {
        let mut outputs = Outputs::new(&mut on_note);
        let broken_to = outputs.plan_optional(self.broken.as_deref(), OutputKind::List)?;
        let output_to = outputs.plan_optional(self.output.as_deref(), OutputKind::Grid)?;
        let picture_to = outputs.plan_picture(&self.picture)?;
        outputs.begin([&self.input])?;

        let mut reading = self.reading.clone();
        reading.options.marks.extend(self.places.iter().filter_map(End::symbol));
        let grid = reading.read_from(&self.input)?;
        outputs.tell(grid.metadata.notes().iter().cloned());
        outputs.protect(&grid.metadata)?;

        let places = self
            .places
            .iter()
            .map(|end| end.find(&grid.metadata, &grid.marks))
            .collect::<Result<Vec<_>>>()?;
        outputs.tell(grid.barred_note(&places));
        let connection = if places.is_empty() {
            grid.connect(self.moves)?
        } else {
            grid.connect_places(places, self.moves)?
        };
        let regions = grid.fill_regions(self.moves, &mut memory::zeroed(grid.grid.shape().cells())?)?.into();

        let broken = connection.as_ref().map_or(&[][..], |connection| &connection.broken);
        outputs.write(broken_to, |output| write_cells(output, broken))?;
        outputs.draw(picture_to, || match connection {
            Some(_) => Drawing::connection(&grid.grid, broken),
            None => Drawing::breach(&grid.grid, None),
        })?;
        outputs.write(output_to, |output| {
            let mut dug = grid.grid.try_clone()?;
            broken.iter().try_for_each(|&cell| dug.set(cell, Terrain::Open))?;
            write_grid(output, &dug, Some(Terrain::Solid as u8), &grid.metadata.place, Machine::current()?)
        })?;
        outputs.commit()?;
        Ok(ConnectReport { grid, regions, connection })
    }
}

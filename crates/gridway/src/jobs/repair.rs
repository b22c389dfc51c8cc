//! The job of `gridway repair`.

use std::path::PathBuf;

use gridway_core::window::Source;
use gridway_core::{Cell, Machine, Note, Result};
use gridway_io::{OutputKind, TURNS_FILE, write_repaired, write_turns};
use gridway_picture::Picture as Drawing;

use super::outputs::{Outputs, PictureFile, picture_methods};
use crate::arrows::{ArrowsBuilder, repair};
use crate::files::Input;
use crate::files::memory::Limit;
use crate::heights::Heights;
use crate::metadata::Metadata;

/// Finds the fewest arrows to turn so that no cell is trapped, and writes the input again with them turned.
///
/// Files are written as an [`EscapeJob`](crate::EscapeJob) writes them. The settings mean what they do for
/// a [`Repairer`](crate::Repairer).
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// let job = gridway::RepairJob::new(gridway::Input::bytes("> > <")).output("free.txt");
/// assert_eq!(job.run(|note| eprintln!("{note}"))?.changes, Some(1));
/// assert_eq!(std::fs::read_to_string("free.txt")?, "> > ^\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RepairJob {
    input: Input,
    reading: ArrowsBuilder,
    diagonal: bool,
    start_and_goal: Option<(Cell, Cell)>,
    heights: Option<Input>,
    output: Option<PathBuf>,
    changes: Option<PathBuf>,
    picture: PictureFile,
}

/// The answer of a [`RepairJob`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RepairReport {
    /// The numbers of rows and of columns.
    pub shape: (usize, usize),
    /// How many loops there were before the repair.
    pub loops: u64,
    /// How many arrows were turned, or `None` if stops and void cells bar the path that was asked for.
    pub changes: Option<u64>,
}

impl RepairJob {
    /// A job that only counts the turns.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            reading: ArrowsBuilder::default(),
            diagonal: false,
            start_and_goal: None,
            heights: None,
            output: None,
            changes: None,
            picture: PictureFile::default(),
        }
    }

    /// How the grid is read: its encoding, its nodata, and the like.
    pub fn reading(self, reading: ArrowsBuilder) -> Self {
        Self { reading, ..self }
    }

    /// Whether a turned arrow may be diagonal even though no arrow of the grid is.
    pub fn diagonal(self, diagonal: bool) -> Self {
        Self { diagonal, ..self }
    }

    /// Makes only the path from one cell reach another.
    pub fn path(self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        Self { start_and_goal: Some((start.into(), goal.into())), ..self }
    }

    /// Writes the input with only the turned cells changed, as `.npy`, `.tif`, `.asc`, `.csv` or `.txt`. Its
    /// values, type, nodata, symbols and place stay, as far as that format can hold them.
    pub fn output(self, path: impl Into<PathBuf>) -> Self {
        Self { output: Some(path.into()), ..self }
    }

    /// The elevation model by which the repair climbs the least.
    pub fn heights(self, heights: impl Into<Input>) -> Self {
        Self { heights: Some(heights.into()), ..self }
    }

    /// Writes each turned cell with its old and its new arrow, as `.csv`, `.json` or `.txt`.
    pub fn changes(self, path: impl Into<PathBuf>) -> Self {
        Self { changes: Some(path.into()), ..self }
    }

    picture_methods!();

    /// Does the job. `on_note` hears each note as it comes up, so also those that come before an error.
    ///
    /// # Errors
    /// If the input or a setting is bad, or an output cannot be written. No file has then changed.
    pub fn run(&self, mut on_note: impl FnMut(Note)) -> Result<RepairReport> {
        let machine = Machine::current()?;
        let mut outputs = Outputs::new(&mut on_note);
        let output_to = outputs.plan_optional(self.output.as_deref(), OutputKind::Grid)?;
        let changes_to = outputs.plan_optional(self.changes.as_deref(), TURNS_FILE)?;
        let picture_to = outputs.plan_picture(&self.picture)?;
        outputs.begin([&self.input].into_iter().chain(&self.heights))?;

        let mut file = self.reading.open(&self.input, Limit::AtHand)?;
        outputs.tell(std::mem::take(&mut file.notes));
        let mut metadata = Metadata::new(file.shape(), file.place.clone(), file.named_files.clone());
        metadata.orientation = file.meaning().orientation;
        let heights = self.heights.as_ref().map(|input| Heights::builder().read_from(input)).transpose()?;
        for read in heights.iter().map(|heights| &heights.metadata).chain([&metadata]) {
            outputs.protect(read)?;
            outputs.tell(read.notes().iter().cloned());
        }
        let heights = heights.map(|heights| heights.lined_up_with(&metadata)).transpose()?;
        outputs.tell(heights.iter().flat_map(|heights| heights.notes.clone()));

        let mut file = self.reading.settle(file, Limit::AtHand, &mut outputs)?;
        let grid = file.load(machine)?;
        let shape = grid.shape();
        let summary = grid.summary(machine)?;
        let turns = repair::turns(grid, self.start_and_goal, self.diagonal, heights.as_ref())?;
        // With no way, nothing is turned.
        let turned = turns.as_deref().unwrap_or_default();
        outputs.draw(picture_to, || {
            Ok(Drawing::repair(grid, turned, machine)?.measured(metadata.cell_sides()))
        })?;
        outputs.write(output_to, |output| write_repaired(output, &file, turned, machine))?;
        outputs.write(changes_to, |output| write_turns(output, &file, turned))?;
        self.reading.check_traps(&file, summary, &mut outputs)?;
        outputs.commit()?;

        let changes = turns.map(|turns| turns.len() as u64);
        Ok(RepairReport { shape: (shape.rows, shape.cols), loops: summary.loops, changes })
    }
}

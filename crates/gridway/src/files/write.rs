//! Writes results as files.

use std::path::Path;

use gridway_core::arrows::{Encoding, Fate, Loop};
use gridway_core::numbers::Number;
use gridway_core::window::View;
use gridway_core::{Cell, Machine, Result, memory, progress};
use gridway_io::{Finished, Output, OutputKind, check_distinct};

use crate::arrows::Arrows;
use crate::costs::CostMap;
use crate::grid::Grid;
use crate::metadata::Metadata;
use crate::metadata::note_texts;
use crate::walls::Walls;
use gridway_core::Note;

/// The last stage of a write, whose beginning is the last chance to cancel it.
pub const COMMITTING: &str = "putting files in place";

impl<T: Number> Grid<T> {
    /// Writes the grid in the format of the path's extension (`.npy`, `.tif`, `.asc`, `.csv` or `.txt`), with
    /// its nodata and its place. The path `-` is standard output.
    ///
    /// Returns notes on anything that the format could not hold.
    ///
    /// # Errors
    /// If the file cannot be written, or is one that the grid came from. An earlier file then stays as it was.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// "RR.".parse::<gridway::Arrows>()?.accumulation::<u32>()?.write("rivers.asc")?;
    /// assert!(std::fs::read_to_string("rivers.asc")?.ends_with("NODATA_value 0\n1 2 0\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        texts(self.metadata.write_values(path.as_ref(), View::from(&self.values), self.nodata))
    }
}

impl Grid<Fate> {
    /// Writes the code of each fate, as [`Grid::write`] writes numbers.
    pub fn write_codes(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let mut codes = memory::with_capacity(self.as_slice().len())?;
        codes.extend(self.as_slice().iter().map(|&fate| fate as u8));
        Grid::result(codes, self.nodata.map(|fate| fate as u8), self.metadata.inherited())?.write(path)
    }
}

impl Arrows {
    /// Writes any values with this grid's place, as [`Grid::write`] does. `nodata` is the value that the file
    /// declares to mean "no data".
    ///
    /// # Errors
    /// Also if the values have another shape.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "RRR".parse()?;
    /// let path = std::env::temp_dir().join("gridway-rivers.csv");
    /// arrows.write(&path, &arrows.accumulation::<u32>()?, Some(0))?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "1,2,3\n");
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write<T: Number>(
        &self,
        path: impl AsRef<Path>,
        result: &Grid<T>,
        nodata: Option<T>,
    ) -> Result<Vec<String>> {
        texts(self.metadata.write_values(path.as_ref(), View::from(&result.values), nodata))
    }

    /// Writes the arrows themselves as the numbers of an encoding, as [`Grid::write`] does.
    ///
    /// # Errors
    /// Also if the grid holds a stop or a void cell, and the encoding has no code for it.
    pub fn write_codes(&self, path: impl AsRef<Path>, encoding: Encoding) -> Result<Vec<String>> {
        texts(self.metadata.write_codes(path.as_ref(), self, encoding))
    }

    /// Writes a list of cells, such as a [`trace`](Self::trace), as `.json`, `.csv` or `.txt`.
    pub fn write_cells(&self, path: impl AsRef<Path>, cells: &[Cell]) -> Result<Vec<String>> {
        texts(self.metadata.write_cells(path.as_ref(), cells))
    }

    /// Writes [`loops`](Self::loops) as `.json`, `.csv` or `.txt`.
    pub fn write_loops(&self, path: impl AsRef<Path>, loops: &[Loop]) -> Result<Vec<String>> {
        texts(
            self.metadata.write_loops(path.as_ref(), loops.iter().map(|it| (&it.cells[..], it.basin_cells))),
        )
    }
}

impl Walls {
    /// Writes any values with this grid's place, as [`Arrows::write`] does.
    ///
    /// ```
    /// let walls: gridway::Walls = "011".parse()?;
    /// let path = std::env::temp_dir().join("gridway-costs.csv");
    /// walls.write(&path, &walls.search((0, 0)).costs()?, Some(u32::MAX))?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "0,1,2\n");
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write<T: Number>(
        &self,
        path: impl AsRef<Path>,
        result: &Grid<T>,
        nodata: Option<T>,
    ) -> Result<Vec<String>> {
        texts(self.metadata.write_values(path.as_ref(), View::from(&result.values), nodata))
    }

    /// Writes a list of cells, such as those of a [`Route`](crate::Route), as `.json`, `.csv` or `.txt`.
    pub fn write_cells(&self, path: impl AsRef<Path>, cells: &[Cell]) -> Result<Vec<String>> {
        texts(self.metadata.write_cells(path.as_ref(), cells))
    }
}

impl CostMap {
    /// Writes a list of cells, such as those of a [`CostRoute`](crate::CostRoute), as `.json`, `.csv` or `.txt`. On a
    /// placed grid, the CSV also has the `x` and `y` of each.
    pub fn write_cells(&self, path: impl AsRef<Path>, cells: &[Cell]) -> Result<Vec<String>> {
        texts(self.metadata.write_route(path.as_ref(), cells))
    }
}

/// Puts all finished files in place of any earlier ones, or none, and returns their notes.
pub(crate) fn commit(files: impl IntoIterator<Item = Finished>) -> Result<Vec<Note>> {
    progress::begin(COMMITTING, 0)?;
    Finished::commit_all(files)
}

fn texts(notes: Result<Vec<Note>>) -> Result<Vec<String>> {
    notes.map(|notes| note_texts(&notes))
}

/// Each of these writes one file for the grid that the metadata describes, and returns the notes.
impl Metadata {
    /// A value for each cell.
    pub fn write_values<T: Number>(
        &self,
        path: &Path,
        values: View<'_, T>,
        nodata: Option<T>,
    ) -> Result<Vec<Note>> {
        self.shape().check_result(values.shape)?;
        self.write(path, OutputKind::Grid, |output| {
            gridway_io::write_grid(output, &values, nodata, &self.place, Machine::current()?)
        })
    }

    /// Arrows, as the numbers of an encoding.
    pub fn write_codes(&self, path: &Path, arrows: &Arrows, encoding: Encoding) -> Result<Vec<Note>> {
        self.shape().check_result(arrows.grid.shape())?;
        self.write(path, OutputKind::Grid, |output| {
            gridway_io::write_arrows(
                output,
                &arrows.grid,
                (encoding, self.orientation),
                &self.place,
                Machine::current()?,
            )
        })
    }

    /// A list of cells.
    pub fn write_cells(&self, path: &Path, cells: &[Cell]) -> Result<Vec<Note>> {
        self.write(path, OutputKind::List, |output| gridway_io::write_cells(output, cells))
    }

    /// A list of cells, with their coordinates where the grid and the format have any.
    pub fn write_route(&self, path: &Path, cells: &[Cell]) -> Result<Vec<Note>> {
        self.write(path, OutputKind::List, |output| {
            gridway_io::write_route(output, cells, self.place.transform())
        })
    }

    /// Loops, each as its cells and the size of its basin.
    pub fn write_loops<'a>(
        &self,
        path: &Path,
        loops: impl Iterator<Item = (&'a [Cell], u64)>,
    ) -> Result<Vec<Note>> {
        self.write(path, OutputKind::List, |output| {
            gridway_io::write_loops(output, loops.map(|(cells, basin)| (cells.into(), basin)))
        })
    }

    pub(crate) fn write(
        &self,
        path: &Path,
        kind: OutputKind,
        write: impl FnOnce(&Output) -> Result<Finished>,
    ) -> Result<Vec<Note>> {
        let output = Output::check(path, kind)?;
        self.refuse_inputs(&[&output])?;
        commit([write(&output)?])
    }

    /// Refuses outputs that would replace a file that the grid was read from.
    pub(crate) fn refuse_inputs(&self, outputs: &[&Output]) -> Result<()> {
        let inputs: Vec<_> = self.files.iter().cloned().map(gridway_io::Input::Path).collect();
        check_distinct(outputs, &inputs.iter().collect::<Vec<_>>())
    }
}

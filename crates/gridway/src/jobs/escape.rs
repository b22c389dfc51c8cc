//! The job of `gridway escape`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use gridway_core::arrows::{Summary, counts_fit};
use gridway_core::classic::EscapeAlgorithm;
use gridway_core::window::Source;
use gridway_core::{Cell, Machine, Note, Result, Shape};
use gridway_io::{OutputKind, write_cells, write_loops};
use gridway_picture::Picture as Drawing;

use super::algorithm;
use super::arrow_input::hold_if_room;
use super::layer_pass::LayerPass;
use super::layer_settings::{LayerSettings, layer_methods};
use super::outputs::{Outputs, PictureFile, picture_methods};
use crate::arrows::ArrowsBuilder;
use crate::files::Input;
use crate::metadata::Metadata;

/// Counts the cells of an arrow grid that escape, and writes any further results, in as few passes as they
/// allow. A grid that is too large for memory is read, and its layers are written, a window at a time.
///
/// Each result goes to a file in the format of its extension, or with the path `-` to standard output. Paths
/// are checked before any work, and earlier files are replaced only once all results are whole.
///
/// ```
/// use gridway::{Arrows, Encoding, EscapeJob, Layer};
///
/// # let folder = tempfile::tempdir()?;
/// # std::fs::copy("../../samples/valley.tif", folder.path().join("valley.tif"))?;
/// # std::env::set_current_dir(&folder)?;
/// let report = EscapeJob::new("valley.tif")
///     .reading(Arrows::builder().encoding(Encoding::Taudem))
///     .layer(Layer::ACCUMULATION, "rivers.tif")
///     .memory(256 << 20)
///     .run(|note| eprintln!("{note}"))?;
/// assert_eq!(report.summary.escaping, 2568);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct EscapeJob {
    input: Input,
    reading: ArrowsBuilder,
    algorithm: Option<String>,
    layers: LayerSettings,
    loops: Option<PathBuf>,
    trace: Option<(Cell, PathBuf)>,
    picture: PictureFile,
}

/// The answer of an [`EscapeJob`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EscapeReport {
    /// The numbers of rows and of columns.
    pub shape: (usize, usize),
    /// How many cells meet each fate.
    pub summary: Summary,
}

impl EscapeJob {
    /// A job that only counts.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            reading: ArrowsBuilder::default(),
            algorithm: None,
            layers: LayerSettings::default(),
            loops: None,
            trace: None,
            picture: PictureFile::default(),
        }
    }

    /// How the grid is read: its encoding, its nodata, and the like.
    pub fn reading(self, reading: ArrowsBuilder) -> Self {
        Self { reading, ..self }
    }

    /// The names that [`algorithm`](Self::algorithm) takes, the default first.
    pub fn algorithms() -> impl Iterator<Item = &'static str> {
        ["tiles"].into_iter().chain(EscapeAlgorithm::ALL.map(EscapeAlgorithm::name))
    }

    /// How the escaping cells are counted. All else comes from the fast kernels.
    pub fn algorithm(self, name: impl Into<String>) -> Self {
        Self { algorithm: Some(name.into()), ..self }
    }

    layer_methods!();

    /// Writes every loop, as `.json`, `.csv` or `.txt`.
    pub fn loops(self, path: impl Into<PathBuf>) -> Self {
        Self { loops: Some(path.into()), ..self }
    }

    /// Writes the cells of the path from `start`, as `.json`, `.csv` or `.txt`.
    pub fn trace(self, start: impl Into<Cell>, path: impl Into<PathBuf>) -> Self {
        Self { trace: Some((start.into(), path.into())), ..self }
    }

    picture_methods!();

    /// Does the job. `on_note` hears each note as it comes up, so also those that come before an error.
    ///
    /// # Errors
    /// If an input or a setting is bad, or an output cannot be written. No file has then changed.
    pub fn run(&self, mut on_note: impl FnMut(Note)) -> Result<EscapeReport> {
        self.run_with(&mut on_note, counts_fit::<u32>)
    }

    fn run_with(&self, on_note: &mut dyn FnMut(Note), fits_u32: fn(Shape) -> bool) -> Result<EscapeReport> {
        let machine = Machine::current()?;
        let classic =
            algorithm::classic(self.algorithm.as_deref(), Self::algorithms(), EscapeAlgorithm::from_name)?;
        let whole_grid_need = self.whole_grid_need(classic.is_some());

        let mut outputs = Outputs::new(on_note);
        let layers = self.layers.plan(&mut outputs)?;
        let loops_to = outputs.plan_optional(self.loops.as_deref(), OutputKind::List)?;
        let trace_to =
            outputs.plan_optional(self.trace.as_ref().map(|(_, path)| &**path), OutputKind::List)?;
        let picture_to = outputs.plan_picture(&self.picture)?;
        self.layers.check(&self.input, whole_grid_need, layers.iter().map(|(_, output)| output))?;
        outputs.begin([&self.input].into_iter().chain(&self.layers.weights))?;

        let limit = self.layers.limit();
        let mut file = self.reading.open(&self.input, limit)?;
        let shape = file.shape();
        let mut metadata = Metadata::new(shape, file.place.clone(), file.named_files.clone());
        metadata.orientation = file.meaning().orientation;
        outputs.protect(&metadata)?;
        outputs.tell(std::mem::take(&mut file.notes));
        let start = self.trace.as_ref().map(|(start, _)| start);
        start.map_or(Ok(()), |&cell| shape.check(cell))?;
        let given = self.layers.open(&metadata, &self.reading.settings, &mut outputs)?;
        let mut file = self.reading.settle(file, limit, &mut outputs)?;

        if whole_grid_need.is_some() {
            // From here on the file holds its cells, and `load` only lends them.
            file.load(machine)?;
        } else if !layers.is_empty() {
            hold_if_room(&mut file, limit)?;
        }
        let loop_ends = Mutex::new(Vec::new());
        let pass = LayerPass {
            layers,
            given: given.lend(),
            loop_ends: loops_to.as_ref().map(|_| &loop_ends),
            limit,
            wide_counts: !fits_u32(shape),
        };
        let mut summary = pass.run(&file, &file.place, &mut outputs)?;
        self.reading.check_traps(&file, summary, &mut outputs)?;
        outputs.tell(given.warnings());

        if whole_grid_need.is_some() {
            let grid = file.load(machine)?;
            if let Some(classic) = classic {
                summary.escaping = classic.run(grid)?;
            }
            outputs.write(loops_to, |output| {
                let loops =
                    grid.loops_from(loop_ends.into_inner().unwrap_or_else(PoisonError::into_inner))?;
                // Each loop is written as it is traced, so that they never all take memory.
                let mut outcome = Ok(());
                let loops = loops.map_while(|found| found.map_err(|error| outcome = Err(error)).ok());
                let finished =
                    write_loops(output, loops.map(|found| (found.cells.into(), found.basin_cells)));
                outcome.and(finished)
            })?;
            if let Some(&start) = start {
                outputs.write(trace_to, |output| write_cells(output, &grid.trace(start)?))?;
            }
            let draw = || Drawing::escape_to(grid, self.layers.outlets.as_deref(), machine);
            outputs.draw(picture_to, || Ok(draw()?.measured(metadata.cell_sides())))?;
        }
        outputs.commit()?;
        Ok(EscapeReport { shape: (shape.rows, shape.cols), summary })
    }

    /// The name of the first setting that cannot be served a window at a time.
    fn whole_grid_need(&self, is_classic: bool) -> Option<&'static str> {
        let settings = [
            ("picture", self.picture.path.is_some()),
            ("algorithm", is_classic),
            ("loops", self.loops.is_some()),
            ("trace", self.trace.is_some()),
        ];
        settings.into_iter().find_map(|(name, needs)| needs.then_some(name)).or(self.layers.whole_grid_need())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layer;

    /// What a grid of 2^32 cells gets, at a size that a test can afford.
    #[test]
    fn wide_counts_are_written_as_u64() {
        let folder = tempfile::tempdir().unwrap();
        let steps = folder.path().join("steps.npy");
        let job = EscapeJob::new(Input::bytes("R".repeat(70_000) + ".")).memory(200 << 20);
        job.layer(Layer::STEPS, &steps).run_with(&mut drop, |_| false).unwrap();

        let written = std::fs::read(steps).unwrap();
        let expected: Vec<u8> = (1..=70_000).rev().chain([u64::MAX]).flat_map(u64::to_ne_bytes).collect();
        assert!(
            written.ends_with(&expected) && written.windows(3).take(64).any(|type_name| type_name == b"u8'")
        );
    }
}

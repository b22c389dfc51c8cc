//! The job of `gridway drain`.

use std::path::PathBuf;

use gridway_core::arrows::layers::NumberSink;
use gridway_core::arrows::{Encoding, counts_fit};
use gridway_core::heights::{Census, Relief};
use gridway_core::numbers::Raster;
use gridway_core::window::{FnSink, Sink, Source};
use gridway_core::{Cell, Machine, Note, Result, with_number_type};
use gridway_io::{Output, OutputKind, TemporaryGrid};

use super::layer_pass::{LayerFile, LayerPass, new_file};
use super::layer_settings::{LayerSettings, layer_methods};
use super::outputs::{Outputs, PictureFile, picture_methods};
use crate::files::Input;
use crate::heights::HeightsBuilder;
use crate::heights::builder::Opened;
use crate::heights::drainage::{Drainage, declared_nodata, in_row_order};

/// Fills an elevation model, gives every cell a way out, and writes any layers of those arrows. A grid that is too large
/// for memory is drained a block at a time, by way of temporary files.
///
/// Files are written as an [`EscapeJob`](crate::EscapeJob) writes them. The results are those of
/// [`Heights`](crate::Heights), whatever the memory.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # std::fs::copy("../../samples/dem.tif", folder.path().join("dem.tif"))?;
/// # std::env::set_current_dir(&folder)?;
/// let job = gridway::DrainJob::new("dem.tif").arrows("d8.tif").layer(gridway::Layer::AREA, "km2.tif");
/// assert!(job.memory(256 << 20).run(|note| eprintln!("{note}"))?.raised > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct DrainJob {
    input: Input,
    reading: HeightsBuilder,
    sinks: Vec<Cell>,
    filled: Option<PathBuf>,
    arrows: Option<PathBuf>,
    encoding: Encoding,
    layers: LayerSettings,
    picture: PictureFile,
}

/// The answer of a [`DrainJob`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DrainReport {
    /// The numbers of rows and of columns.
    pub shape: (usize, usize),
    /// How many cells have no height.
    pub void: u64,
    /// How many cells filling raises.
    pub raised: u64,
    /// At how many cells paths end.
    pub basins: u64,
}

/// The codes of the arrows, if any result needs them.
type Codes = Option<Box<dyn Source<u8>>>;

impl DrainJob {
    /// A job that only counts.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            reading: HeightsBuilder::default(),
            sinks: Vec::new(),
            filled: None,
            arrows: None,
            encoding: Encoding::default(),
            layers: LayerSettings::default(),
            picture: PictureFile::default(),
        }
    }

    /// How the heights are read: their nodata, and the like.
    pub fn reading(self, reading: HeightsBuilder) -> Self {
        Self { reading, ..self }
    }

    /// Cells at which water leaves the grid.
    pub fn sinks(self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { sinks: in_row_order(cells), ..self }
    }

    /// Writes the filled heights in the input's own type, as `.npy`, `.tif`, `.asc`, `.csv` or `.txt`.
    pub fn filled(self, path: impl Into<PathBuf>) -> Self {
        Self { filled: Some(path.into()), ..self }
    }

    /// Writes the arrows, in one of the same formats.
    pub fn arrows(self, path: impl Into<PathBuf>) -> Self {
        Self { arrows: Some(path.into()), ..self }
    }

    /// The encoding in which the arrows are written, in place of `esri`.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    layer_methods!();
    picture_methods!();

    /// Does the job. `on_note` hears each note as it comes up, so also those that come before an error.
    ///
    /// # Errors
    /// If an input or a setting is bad, or an output cannot be written. No file has then changed.
    pub fn run(&self, mut on_note: impl FnMut(Note)) -> Result<DrainReport> {
        let mut outputs = Outputs::new(&mut on_note);
        let filled_to = outputs.plan_optional(self.filled.as_deref(), OutputKind::Grid)?;
        let arrows_to = outputs.plan_optional(self.arrows.as_deref(), OutputKind::Grid)?;
        let layers = self.layers.plan(&mut outputs)?;
        let picture_to = outputs.plan_picture(&self.picture)?;
        let whole_grid_need = picture_to.as_ref().map(|_| "picture").or(self.layers.whole_grid_need());
        let grids = layers.iter().map(|(_, output)| output).chain(&filled_to).chain(&arrows_to);
        self.layers.check(&self.input, whole_grid_need, grids)?;
        outputs.begin([&self.input].into_iter().chain(&self.layers.weights))?;

        let limit = self.layers.limit();
        let heights = self.reading.open(&self.input, limit)?;
        let metadata = heights.metadata.inherited();
        let shape = metadata.shape();
        outputs.protect(&metadata)?;
        outputs.tell(heights.metadata.notes().iter().cloned());
        let given = self.layers.open(&metadata, &self.reading.settings, &mut outputs)?;

        let filled = filled_to.as_ref().map(|output| filled_file(output, &heights)).transpose()?;
        let sink = filled.as_deref().map(|file| file as &dyn NumberSink);
        let (census, codes) = if whole_grid_need.is_some() || limit.can_drain_in_memory(&*heights.raster)? {
            let heights = heights.load()?.sinks(self.sinks.iter().copied());
            let (arrows, census) = if picture_to.is_some() {
                let survey = heights.survey(sink)?;
                outputs.tell(survey.arrows.metadata.notes().iter().cloned());
                outputs.draw(picture_to, || survey.drawing())?;
                (survey.arrows, survey.census)
            } else {
                let (arrows, census) = heights.drained(sink)?;
                outputs.tell(arrows.metadata.notes().iter().cloned());
                (arrows, census)
            };
            (census, Some(Box::new(arrows.grid) as _))
        } else {
            self.drain_by_block(heights, sink, arrows_to.is_some() || !layers.is_empty(), &mut outputs)?
        };
        filled.map_or(Ok(()), |file| outputs.write(filled_to, |_| file.finish()))?;

        if let Some(codes) = codes {
            outputs.write_arrows(arrows_to, &*codes, self.encoding, &metadata)?;
            if !layers.is_empty() {
                let pass = LayerPass {
                    layers,
                    given: given.lend(),
                    loop_ends: None,
                    limit,
                    wide_counts: !counts_fit::<u32>(shape),
                };
                pass.run(&*codes, &metadata.place, &mut outputs)?;
            }
        }
        outputs.tell(given.warnings());
        outputs.commit()?;
        let Census { void, raised, basins, .. } = census;
        Ok(DrainReport { shape: (shape.rows, shape.cols), void, raised, basins })
    }

    /// Each tile is read about five times, so a file that must be decoded is first copied to a temporary one.
    fn drain_by_block(
        &self,
        heights: Opened<'_>,
        filled: Option<&dyn NumberSink>,
        keeps_arrows: bool,
        outputs: &mut Outputs<'_>,
    ) -> Result<(Census, Codes)> {
        let (limit, shape) = (self.layers.limit(), heights.metadata.shape());
        let codes = keeps_arrows.then(|| TemporaryGrid::of_codes(shape)).transpose()?;
        let nowhere = FnSink(|_, _: &[u8]| Ok(()));
        let arrows: &dyn Sink<u8> = codes.as_ref().map_or(&nowhere as _, |codes| codes as _);

        let relief = Relief { stops: &self.sinks, ..Relief::whole(&*heights.raster, &heights.nodata) };
        let drainage = Drainage::new(relief, &heights.metadata, true)?;
        let (mut drain, machine) =
            limit.fit_drain(drainage.drain(filled, Some(arrows)), Machine::current()?)?;
        let is_packed = heights.raster.grain().cells() > 1;
        let copy = is_packed.then(|| TemporaryGrid::copy_of(&*heights.raster, machine)).transpose()?;
        drain.relief.raster = copy.as_ref().map_or(relief.raster, |copy| copy as &dyn Raster);
        let (census, notes) = drainage.run(drain, machine)?;
        outputs.tell(notes);
        Ok((census, codes.map(|codes| Box::new(codes) as _)))
    }
}

fn filled_file(output: &Output, heights: &Opened<'_>) -> Result<Box<dyn LayerFile>> {
    with_number_type!(heights.raster.number_type(), T => {
        let nodata = declared_nodata::<T>(&*heights.raster, &heights.nodata);
        new_file(output, heights.metadata.shape(), nodata, &heights.metadata.place)
    })
}

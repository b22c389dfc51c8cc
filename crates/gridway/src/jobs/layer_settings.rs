//! The layers that a job writes, what they are given besides the arrows, and the memory that they may take.

use std::path::PathBuf;
use std::sync::Arc;

use gridway_core::arrows::layers::{Given, Layer};
use gridway_core::numbers::{Raster, Weights};
use gridway_core::{Cell, Error, Machine, Message, Note, Result, Spacing};
use gridway_io::{Output, OutputKind, open_raster};

use super::outputs::Outputs;
use crate::files::Input;
use crate::files::memory::Limit;
use crate::metadata::Metadata;
use crate::settings::Settings;

#[derive(Clone, Debug, Default)]
pub(super) struct LayerSettings {
    pub wanted: Vec<(Layer, PathBuf)>,
    pub outlets: Option<Vec<Cell>>,
    pub weights: Option<Input>,
    pub memory: Option<u64>,
}

/// What [`Given`] lends.
pub(super) struct Opened<'a> {
    weights: Option<Weights<Arc<dyn Raster>>>,
    outlets: Option<&'a [Cell]>,
    spacing: Option<Spacing>,
}

impl Opened<'_> {
    pub fn lend(&self) -> Given<'_> {
        Given {
            weights: self.weights.as_ref().map(|it| it as _),
            outlets: self.outlets,
            spacing: self.spacing.as_ref(),
        }
    }

    /// Those that are due for the weights read so far.
    pub fn warnings(&self) -> Vec<Note> {
        self.weights.iter().flat_map(Weights::warnings).collect()
    }
}

impl LayerSettings {
    pub fn limit(&self) -> Limit {
        self.memory.map_or(Limit::AtHand, Limit::Asked)
    }

    /// Checks the path of each layer.
    pub fn plan(&self, outputs: &mut Outputs<'_>) -> Result<Vec<(Layer, Output)>> {
        let plan = |(layer, path): &(Layer, PathBuf)| {
            Ok((layer.weighted_if(self.weights.is_some()), outputs.plan(path, OutputKind::Grid)?))
        };
        self.wanted.iter().map(plan).collect()
    }

    /// The name of the first layer that cannot be served a window at a time.
    pub fn whole_grid_need(&self) -> Option<&'static str> {
        self.wanted.iter().find(|(layer, _)| layer.needs_whole_grid()).map(|(layer, _)| layer.name())
    }

    /// Refuses settings that do not go together. `grids` are all the outputs with a value for each cell.
    pub fn check<'a>(
        &self,
        input: &Input,
        whole_grid_need: Option<&'static str>,
        mut grids: impl Iterator<Item = &'a Output>,
    ) -> Result<()> {
        if self.memory.is_some() {
            if let Some(name) = whole_grid_need {
                let message = Message::default().setting(name, "").text(" needs the whole grid in memory; ");
                let message = message.text("leave out ").setting(name, "").text(" or ").setting("memory", "");
                return Err(Error::argument(message));
            }
            if let Some(output) = grids.find(|output| output.gathers_in_memory()) {
                let message = Message::new("text is gathered in memory; with ").setting("memory", "");
                return Err(Error::argument(message.text(", write .npy or .tif")).in_file(output));
            }
        }
        if self.weights.is_some() && !self.wants(Layer::ACCUMULATION) {
            return Err(no_effect("weights", Layer::ACCUMULATION));
        }
        if self.outlets.is_some() && !self.wants(Layer::BASINS) && whole_grid_need != Some("picture") {
            return Err(no_effect("outlets", Layer::BASINS));
        }
        if input.is_stdin() && self.weights.as_ref().is_some_and(Input::is_stdin) {
            let message = Message::new("the grid and ").setting("weights", "");
            return Err(Error::argument(message.text(" cannot both come from standard input; name a file")));
        }
        Ok(())
    }

    fn wants(&self, layer: Layer) -> bool {
        self.wanted.iter().any(|(wanted, _)| *wanted == layer)
    }

    /// Checks the outlets against a grid, measures its cells if a layer needs that, and opens the weights.
    pub fn open(
        &self,
        grid: &Metadata,
        settings: &Settings,
        outputs: &mut Outputs<'_>,
    ) -> Result<Opened<'_>> {
        self.outlets.iter().flatten().try_for_each(|&cell| grid.shape().check(cell))?;
        let measured = self.wanted.iter().find(|(layer, _)| layer.needs_spacing());
        let (spacing, note) = measured.map(|(layer, _)| grid.spacing_for_layer(*layer)).transpose()?.unzip();
        outputs.tell(note.flatten());
        let open = |input: &Input| {
            let file = open_raster(
                &input.0,
                Some(grid.shape()),
                settings.read_options(self.limit()),
                Machine::current()?,
            )?;
            outputs.tell(file.notes);
            let own = Metadata::new(file.raster.shape(), file.place, file.named_files);
            outputs.protect(&own)?;
            let (alignment, note) = grid.line_up(&own, "weights").map_err(|error| error.in_file(input))?;
            outputs.tell(note);
            Ok(Weights::new(file.raster).aligned(alignment))
        };
        Ok(Opened {
            weights: self.weights.as_ref().map(open).transpose()?,
            outlets: self.outlets.as_deref(),
            spacing,
        })
    }
}

fn no_effect(setting: &str, layer: Layer) -> Error {
    let cause = format!(" has no effect without the layer {}", layer.name());
    Error::argument(Message::default().setting(setting, "").text(cause))
}

/// Gives a job with a field `layers` the methods that set it.
macro_rules! layer_methods {
    () => {
        /// Keeps the whole process's resident memory under this many bytes. Grids must then go to `.npy` or `.tif`. What
        /// needs the whole grid, such as a picture, is refused.
        pub fn memory(mut self, bytes: u64) -> Self {
            self.layers.memory = Some(bytes);
            self
        }

        /// Writes a layer, as `.npy`, `.tif`, `.asc`, `.csv` or `.txt`. A later path replaces an earlier one.
        pub fn layer(mut self, layer: $crate::Layer, path: impl Into<std::path::PathBuf>) -> Self {
            self.layers.wanted.retain(|(earlier, _)| *earlier != layer);
            self.layers.wanted.push((layer, path.into()));
            self
        }

        /// Numbers the basins by these cells, as [`Arrows::outlet_basins`](crate::Arrows::outlet_basins) does.
        pub fn outlets(mut self, cells: impl IntoIterator<Item = impl Into<$crate::Cell>>) -> Self {
            self.layers.outlets = Some(cells.into_iter().map(Into::into).collect());
            self
        }

        /// Accumulates the values of this grid, in place of counting cells. It is lined up by its place.
        pub fn weights(mut self, input: impl Into<$crate::Input>) -> Self {
            self.layers.weights = Some(input.into());
            self
        }
    };
}
pub(super) use layer_methods;

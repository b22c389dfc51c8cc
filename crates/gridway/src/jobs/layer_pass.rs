//! Takes an arrow grid to the files of its layers, within a limit on memory.

use std::sync::Mutex;

use gridway_core::arrows::blocks::Sinks;
use gridway_core::arrows::layers::{AnySink, Given, Layer, NumberSink};
use gridway_core::arrows::{ArrowGrid, Count, Request, Summary};
use gridway_core::numbers::{Number, NumberType};
use gridway_core::window::Source;
use gridway_core::{Cell, Machine, Result, Shape, with_layer_type};
use gridway_io::{Finished, GridWriter, Output, Place};

use super::outputs::Outputs;
use crate::files::memory::Limit;

pub(super) struct LayerPass<'a> {
    pub layers: Vec<(Layer, Output)>,
    pub given: Given<'a>,
    /// Takes the first cell and the basin's size of each loop, if those are wanted.
    pub loop_ends: Option<&'a Mutex<Vec<(Cell, u64)>>>,
    pub limit: Limit,
    /// Whether cells are counted in 64 bits.
    pub wide_counts: bool,
}

impl LayerPass<'_> {
    /// Writes every layer, and returns the grid's summary.
    pub fn run(self, grid: &dyn Source<u8>, place: &Place, outputs: &mut Outputs<'_>) -> Result<Summary> {
        let machine = Machine::current()?;
        let counts = if self.wide_counts { NumberType::U64 } else { NumberType::U32 };
        let create = |(layer, output): &(Layer, Output)| {
            with_layer_type!(layer.number_type_with(counts), T => {
                new_file(output, grid.shape(), Some(layer.nodata::<T>()), place)
            })
        };
        let files = self.layers.iter().map(create).collect::<Result<Vec<_>>>()?;
        let summary = match self.wide_counts {
            true => self.run_tiled::<u64>(grid, &files, machine)?,
            false => self.run_tiled::<u32>(grid, &files, machine)?,
        };
        for ((layer, output), file) in self.layers.into_iter().zip(files) {
            if layer.needs_whole_grid() {
                layer.solve(&ArrowGrid::from_source(grid, machine)?, self.given, &*file, machine)?;
            } else if layer.needs_spacing() {
                self.limit.measure(layer, grid, self.given, &*file, machine)?;
            }
            outputs.write(Some(output), |_| file.finish())?;
        }
        Ok(summary)
    }

    /// The summary, and all the layers that the tile kernels give, share their work.
    fn run_tiled<T: Count>(
        &self,
        grid: &dyn Source<u8>,
        files: &[Box<dyn LayerFile>],
        machine: Machine,
    ) -> Result<Summary> {
        let layers =
            self.layers.iter().zip(files).map(|((layer, _), file)| (*layer, &**file as &dyn NumberSink));
        let tiled: Vec<_> =
            layers.filter(|(layer, _)| !layer.needs_whole_grid() && !layer.needs_spacing()).collect();
        let mut sinks = Sinks::<T> { loop_ends: self.loop_ends, ..Sinks::default() };
        for (layer, sink) in &tiled {
            sinks = layer.added_to(sinks, sink)?;
        }
        let Given { weights, outlets, .. } = self.given;
        let mut request = Request { sinks, summary: true, weights, outlets, ..Request::new(grid) };
        request.check()?;
        self.limit.fit(
            &mut request,
            &Vec::from_iter(tiled.iter().map(|(_, sink)| sink.number_type())),
            machine,
        )?;
        request.run(machine)
    }
}

/// A file that takes a layer a window at a time.
pub(super) trait LayerFile: NumberSink {
    /// Completes the file, once every cell has been written.
    fn finish(self: Box<Self>) -> Result<Finished>;
}

impl<T: Number> LayerFile for AnySink<T, GridWriter<T>> {
    fn finish(self: Box<Self>) -> Result<Finished> {
        self.0.finish()
    }
}

/// Starts a file of numbers of type `T`.
pub(super) fn new_file<T: Number>(
    output: &Output,
    shape: Shape,
    nodata: Option<T>,
    place: &Place,
) -> Result<Box<dyn LayerFile>> {
    Ok(Box::new(AnySink::new(GridWriter::new(output, shape, nodata, place)?)))
}

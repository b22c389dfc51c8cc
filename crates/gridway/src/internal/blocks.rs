//! The engine's four operations on blocks, for a scheduler such as Dask. Rims and contexts travel as bytes.

use gridway_core::arrows::blocks::{self, Block, Context, Rim};
use gridway_core::arrows::layers::{AnySink, CellAreas, Layer, NumberSink};
use gridway_core::arrows::{ArrowDecoder, Meaning, Orientation};
use gridway_core::numbers::{Number, Raster, Weights};
use gridway_core::window::{SliceSink, Source, View};
use gridway_core::{Cell, Machine, Rect, Result, Shape};

use gridway_core::Note;
use gridway_io::Place;

use crate::arrows::ArrowsBuilder;
use crate::metadata::Metadata;

/// One rectangle of a grid, in a worker's memory.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    /// The size of the whole grid.
    pub grid: Shape,
    /// The chunk's first cell in the grid.
    pub origin: Cell,
    /// What [`decode`] gave.
    pub codes: View<'a, u8>,
    /// The chunk's weights, if the accumulation is of weights.
    pub weights: Option<&'a dyn Raster>,
    /// Where the whole grid lies, if the layer is that of areas.
    pub place: Option<&'a Metadata>,
}

impl Chunk<'_> {
    /// Reduces the chunk to its rim. A missing weight is reported here, and not again on finishing.
    pub fn reduce(&self, layer: Layer) -> Result<(Vec<u8>, Vec<Note>)> {
        self.with_block(layer, |block, layer, _| blocks::reduce(block, layer.wants()?, one_thread()?))
            .map(|(rim, warnings)| (rim.to_bytes(), warnings))
    }

    /// Fills `values`, which are of the layer's type, with the chunk's part of the layer.
    pub fn finish<T: Number>(&self, layer: Layer, context: &[u8], values: &mut [T]) -> Result<()> {
        let (context, machine) = (Context::from_bytes(context)?, one_thread()?);
        let sink: &dyn NumberSink = &AnySink::new(SliceSink::new(self.codes.shape, values));
        let finish = |block: Block<'_>, layer: Layer, areas: Option<CellAreas<'_>>| match areas {
            Some(areas) => layer.finish(block, &context, &AnySink::new(areas.in_km2(&sink)), machine),
            None => layer.finish(block, &context, sink, machine),
        };
        self.with_block(layer, finish).map(drop)
    }

    /// Areas are an accumulation, whose weights are the sizes of the cells.
    fn with_block<R>(
        &self,
        layer: Layer,
        work: impl FnOnce(Block<'_>, Layer, Option<CellAreas<'_>>) -> Result<R>,
    ) -> Result<(R, Vec<Note>)> {
        let block = Block { grid: self.grid, origin: self.origin, cells: &self.codes, weights: None };
        if let Some(place) = self.place.filter(|_| layer == Layer::AREA) {
            let area = Rect { top: self.origin.row, left: self.origin.col, ..self.codes.shape.rect() };
            let (spacing, _) = place.spacing_of(area, layer)?;
            let areas = CellAreas::new(&spacing, self.grid, area);
            let block = Block { weights: Some(&areas), ..block };
            return Ok((work(block, Layer::ACCUMULATION.weighted_if(true), Some(areas))?, Vec::new()));
        }
        let weights = self.weights.map(Weights::new);
        let done = work(Block { weights: weights.as_ref().map(|it| it as _), ..block }, layer, None)?;
        Ok((done, weights.iter().flat_map(Weights::warnings).collect()))
    }
}

#[doc(hidden)]
impl ArrowsBuilder {
    /// The orientation of a grid whose cells cannot be looked at yet, and the note on it.
    pub fn lazy_orientation(&self) -> Result<(Orientation, Option<Note>)> {
        let compass = self.compass(&self.settings.place(Place::default())?, false);
        Ok((compass.expected(), compass.place_note()))
    }
}

/// Fills `codes` from a chunk's numbers. Errors name cells as the whole grid does. The first chunk gives the notes.
pub fn decode(numbers: &dyn Raster, origin: Cell, meaning: Meaning, codes: &mut [u8]) -> Result<Vec<Note>> {
    let notes = meaning.notes(numbers).filter(|_| origin == Cell::default()).collect();
    ArrowDecoder::new(numbers, meaning, one_thread()?).at(origin).read(numbers.shape().rect(), codes)?;
    Ok(notes)
}

/// The rim of a rectangle of chunks, which are in row order.
pub fn merge(rims: &[impl AsRef<[u8]>]) -> Result<Vec<u8>> {
    Ok(blocks::merge(&read_rims(rims)?)?.to_bytes())
}

/// The context of each chunk of a rectangle. The whole grid has none of its own.
pub fn push_down(rims: &[impl AsRef<[u8]>], context: Option<&[u8]>) -> Result<Vec<Vec<u8>>> {
    let context = context.map(Context::from_bytes).transpose()?;
    Ok(blocks::push_down(&read_rims(rims)?, context.as_ref())?.iter().map(Context::to_bytes).collect())
}

fn read_rims(rims: &[impl AsRef<[u8]>]) -> Result<Vec<Rim>> {
    rims.iter().map(|bytes| Rim::from_bytes(bytes.as_ref())).collect()
}

/// The scheduler runs a task on each core already.
pub(super) fn one_thread() -> Result<Machine> {
    Ok(Machine { threads: 1, ..Machine::current()? })
}

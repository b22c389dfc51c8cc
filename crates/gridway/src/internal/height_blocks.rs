//! Draining a block at a time, for a scheduler such as Dask. Tilts, rims and contexts travel as bytes.

use gridway_core::arrows::layers::AnySink;
use gridway_core::arrows::{ArrowGrid, Encoding};
use gridway_core::heights::{self, Block, Census, Context, Relief, Results, Rim, Slopes, Tilts};
use gridway_core::numbers::{Number, Raster};
use gridway_core::window::SliceSink;
use gridway_core::wire::{decode, encode};
use gridway_core::{Cell, Grid, Note, Rect, Result, Shape, memory};

use super::blocks::one_thread;
use crate::heights::doubts::nodata_warning;
use crate::heights::drainage::in_row_order;
use crate::metadata::Metadata;

/// One rectangle of an elevation model, in a worker's memory.
pub struct HeightChunk<'a> {
    grid: &'a Metadata,
    area: Rect,
    numbers: &'a dyn Raster,
    nodata: &'a [f64],
    sinks: Vec<Cell>,
}

impl<'a> HeightChunk<'a> {
    /// `numbers` are those of the area and of the cells round it, as far as the grid has those. The sinks are those of
    /// the whole grid.
    pub fn new(
        grid: &'a Metadata,
        area: Rect,
        numbers: &'a dyn Raster,
        nodata: &'a [f64],
        sinks: Vec<Cell>,
    ) -> Result<Self> {
        Shape::from(area.with_ring(grid.shape())).check_result(numbers.shape())?;
        let chunk = Self { grid, area, numbers, nodata, sinks: in_row_order(sinks) };
        chunk.relief().check_stops(one_thread()?.simd).map(|()| chunk)
    }

    /// Measures the chunk's level ground. Arrows need that, once it has been through [`meet`].
    pub fn tilts(&self) -> Result<Vec<u8>> {
        Tilts::new(self.relief(), self.area, Block::TILE_SIDE, one_thread()?).map(|tilts| encode(&tilts))
    }

    /// The chunk's rim.
    pub fn reduce(&self, tilts: Option<&[u8]>) -> Result<Vec<u8>> {
        let tilts = tilts.map(decode).transpose()?;
        self.block(tilts.as_ref()).reduce(one_thread()?).map(|rim| encode(&rim))
    }

    /// Fills `values`, which are of the heights' own type, with the filled heights. Returns any warning.
    pub fn fill<T: Number>(&self, context: &[u8], values: &mut [T]) -> Result<Option<Note>> {
        let sink = AnySink::new(SliceSink::new(self.area.into(), values));
        let census = self.finish(None, context, Results { filled: Some(&sink), ..Results::default() })?;
        Ok(nodata_warning(census, self.relief()))
    }

    /// The same for the arrows, in the `esri` encoding.
    pub fn point(&self, tilts: &[u8], context: &[u8], values: &mut [u8]) -> Result<Option<Note>> {
        let (spacing, _) = self.grid.proportions(self.area)?;
        let slopes = Slopes { spacing: &spacing, orientation: self.grid.orientation };
        let mut codes = memory::zeroed(self.area.cells())?;
        let sink = SliceSink::new(self.area.into(), &mut codes);
        let census = self.finish(
            Some(&decode(tilts)?),
            context,
            Results { arrows: Some((&sink, slopes)), ..Results::default() },
        )?;
        drop(sink);
        let arrows = ArrowGrid::from_codes(Grid::from_vec(self.area.rows, self.area.cols, codes)?)?;
        arrows.encode_into(Encoding::Esri, self.grid.orientation, values)?;
        Ok(nodata_warning(census, self.relief()))
    }

    fn finish(&self, tilts: Option<&Tilts>, context: &[u8], results: Results<'_>) -> Result<Census> {
        let results = Results { origin: self.area.origin(), ..results };
        self.block(tilts).finish(Some(&decode(context)?), results, one_thread()?)
    }

    fn relief(&self) -> Relief<'_> {
        let grid = self.grid.shape();
        let origin = self.area.with_ring(grid).origin();
        Relief { raster: self.numbers, nodata: self.nodata, grid, origin, stops: &self.sinks }
    }

    fn block<'b>(&'b self, tilts: Option<&'b Tilts>) -> Block<'b> {
        Block { relief: self.relief(), area: self.area, tilts, tile_side: Block::TILE_SIDE }
    }
}

/// A chunk's tilts, with what it must know of those of the chunks round it.
pub fn meet(own: &[u8], neighbours: &[impl AsRef<[u8]>]) -> Result<Vec<u8>> {
    let mut own: Tilts = decode(own)?;
    own.meet(&neighbours.iter().map(|bytes| decode(bytes.as_ref())).collect::<Result<Vec<_>>>()?);
    Ok(encode(&own))
}

/// The rim of a rectangle of chunks, which are in row order.
pub fn merge(rims: &[impl AsRef<[u8]>]) -> Result<Vec<u8>> {
    heights::merge(&read_rims(rims)?).map(|rim| encode(&rim))
}

/// The context of each chunk of a rectangle. The whole grid has none of its own.
pub fn push_down(rims: &[impl AsRef<[u8]>], context: Option<&[u8]>) -> Result<Vec<Vec<u8>>> {
    let context: Option<Context> = context.map(decode).transpose()?;
    Ok(heights::push_down(&read_rims(rims)?, context.as_ref())?.iter().map(encode).collect())
}

fn read_rims(rims: &[impl AsRef<[u8]>]) -> Result<Vec<Rim>> {
    rims.iter().map(|bytes| decode(bytes.as_ref())).collect()
}

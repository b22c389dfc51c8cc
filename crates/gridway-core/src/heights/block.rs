//! Reduces and finishes a block of heights, a tile at a time and on all cores.

use super::census::Census;
use super::height::{Height, with_height};
use super::join::{Join, merge};
use super::relief::Relief;
use super::rim::{Context, Rim, Spill, Step};
use super::tile::{Frame, Hollows, Kept, Slopes, Tile, Waterlines, fill};
use super::tilts::Tilts;
use crate::arrows::layers::NumberSink;
use crate::parts::Parts;
use crate::window::Sink;
use crate::{
    Cell, Error, ErrorKind, InstructionSet, Machine, Rect, Result, memory, progress, with_number_type,
};

/// The most tiles that a thread finishes and writes as one window.
pub(super) const WIDEST_WINDOW: usize = 8;

/// One rectangle of a grid of heights.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// The heights of the block and of its ring, at least.
    pub relief: Relief<'a>,
    /// The block's cells.
    pub area: Rect,
    /// The tilts of an area with the same tiles, which has met its neighbours. Arrows need them, and filling does not.
    pub tilts: Option<&'a Tilts>,
    /// The side of a tile: at most 256, and just that if a sink is a file. The results do not depend on it.
    pub tile_side: usize,
}

/// Where the results go.
#[derive(Clone, Copy, Default)]
pub struct Results<'a> {
    /// Takes the filled heights, in the raster's own type.
    pub filled: Option<&'a dyn NumberSink>,
    /// Takes the codes of the arrows.
    pub arrows: Option<(&'a dyn Sink<u8>, Slopes<'a>)>,
    /// The cell of the grid that is the first of those sinks.
    pub origin: Cell,
}

impl Block<'_> {
    /// The side of a tile that is the fastest.
    pub const TILE_SIDE: usize = crate::arrows::SIDE;

    /// The rim of the block.
    pub fn reduce(&self, machine: Machine) -> Result<Rim> {
        self.check()?;
        let rims = with_height!(self.relief.raster.number_type(), H => {
            let scratch = || (Tile::<H>::new(self.relief, machine.simd), Vec::new());
            machine.each_with(self.tiles().areas(), scratch, |(tile, hollows), area| {
                let kept = Kept { hollows: memory::reuse(hollows, Frame { area }.len())?, codes: &mut [][..] };
                Ok(self.reduce_tile(tile, area, kept)?.rim)
            })?
        });
        merge(&rims)
    }

    /// Writes the results. Unless the block is the whole grid it needs its context, from rims with the same tilts.
    pub fn finish(
        &self,
        context: Option<&Context>,
        results: Results<'_>,
        machine: Machine,
    ) -> Result<Census> {
        self.check()?;
        with_height!(self.relief.raster.number_type(), H => self.finish_as::<H>(context, results, machine))
    }

    /// A height that more likely stands for no data, if any does. [`finish`](Self::finish) tells that too.
    pub fn likely_nodata(&self, machine: Machine) -> Result<Option<f64>> {
        let found = with_height!(self.relief.raster.number_type(), H => {
            machine.each_with(self.tiles().areas(), || Tile::<H>::new(self.relief, machine.simd), |tile, area| {
                progress::check()?;
                tile.load(area).map(|()| tile.likely_nodata())
            })?
        });
        Ok(found.into_iter().flatten().reduce(f64::min))
    }

    fn check(&self) -> Result<()> {
        if self.relief.grid.cells() as u64 > Step::MOST_CELLS {
            let cause = format!("{} are too many to drain; the most is 2^45 cells", self.relief.grid);
            return Err(Error::new(ErrorKind::Limit, cause));
        }
        Ok(())
    }

    fn tiles(&self) -> Parts {
        Parts::squares(self.area, self.tile_side)
    }

    fn reduce_tile<H: Height>(
        &self,
        tile: &mut Tile<'_, H>,
        area: Rect,
        kept: Kept<&mut [u16], &mut [u8]>,
    ) -> Result<Reduced<H>> {
        progress::advance(area.cells())?;
        tile.load(area)?;
        tile.compare();
        let census =
            Census { void: tile.count_void(), likely_nodata: tile.likely_nodata(), ..Census::default() };
        if let Some(tilts) = self.tilts {
            tile.measure(|cell| tilts.distances(cell));
            tile.tilt(|cell| tilts.tilt(cell));
        }
        tile.descend(self.tilts.is_some());
        let (hollows, rim) = tile.reduce(kept, self.tilts.is_some());
        Ok(Reduced { hollows, rim, census })
    }

    fn finish_as<H: Height>(
        &self,
        context: Option<&Context>,
        results: Results<'_>,
        machine: Machine,
    ) -> Result<Census> {
        let tiles = self.tiles();
        memory::check(self.area.cells())?;
        let lens = || tiles.areas().map(|area| Frame { area }.len());
        let len = lens().sum();
        let mut numbers = memory::with_capacity(len)?;
        let mut codes = memory::with_capacity(if results.arrows.is_some() { len } else { 0 })?;
        let (mut numbers, mut codes) = (numbers.spare_capacity_mut(), codes.spare_capacity_mut());
        let rooms = lens().map(|len| Kept {
            hollows: numbers.split_off_mut(..len).unwrap_or_default(),
            codes: codes.split_off_mut(..len).unwrap_or_default(),
        });

        let scratch = || Tile::<H>::new(self.relief, machine.simd);
        let reduced = machine.each_with(tiles.areas().zip(rooms), scratch, |tile, (area, room)| {
            let (hollows, codes) = (memory::zero(room.hollows), memory::zero(room.codes));
            let reduced = self.reduce_tile(tile, area, Kept { hollows, codes })?;
            Ok((reduced, Kept { hollows: &*hollows, codes: &*codes }))
        })?;
        let (reduced, kept): (Vec<_>, Vec<_>) = reduced.into_iter().unzip();
        let census = reduced.iter().fold(Census::default(), |sum, tile| sum.plus(tile.census));
        let (hollows, rims): (Vec<_>, Vec<_>) = reduced.into_iter().map(|it| (it.hollows, it.rim)).unzip();
        let join = Join::new(&rims)?;
        let (relief, set) = (self.relief, machine.simd);
        let solved =
            Solved { relief, set, spills: join.spills(context)?, join, tiles, kept, hollows, context };

        let scratch = || (Scratch { tile: None, waterlines: Waterlines::default() }, Buffers::default());
        let counts = machine.each_with(solved.windows(machine), scratch, |(scratch, buffers), window| {
            solved.finish_window(scratch, buffers, window, results)
        })?;
        Ok(counts.into_iter().fold(census, Census::plus))
    }
}

struct Reduced<H> {
    hollows: Hollows<H>,
    rim: Rim,
    census: Census,
}

/// A block whose tiles have been reduced and joined.
struct Solved<'a, H> {
    relief: Relief<'a>,
    set: InstructionSet,
    tiles: Parts,
    kept: Vec<Kept<&'a [u16], &'a [u8]>>,
    hollows: Vec<Hollows<H>>,
    join: Join<'a>,
    /// For each node of the join.
    spills: Vec<Spill>,
    context: Option<&'a Context>,
}

/// What a thread finishes tiles with.
struct Scratch<'a, H: Height> {
    /// Only arrows need it.
    tile: Option<Tile<'a, H>>,
    waterlines: Waterlines,
}

/// A thread's window of each result.
#[derive(Default)]
struct Buffers {
    /// In words, so that it is aligned for any type.
    filled: Vec<u64>,
    arrows: Vec<u8>,
}

impl<'a, H: Height> Solved<'a, H> {
    /// Runs of tiles within a row of them: as long as leaves each thread a few.
    fn windows(&self, machine: Machine) -> impl Iterator<Item = Vec<usize>> {
        let across = self.tiles.across();
        let len = (self.tiles.len() / (4 * machine.thread_count())).clamp(1, WIDEST_WINDOW);
        let in_row = move |row: usize| {
            (row..row + across)
                .step_by(len)
                .map(move |first| (first..(row + across).min(first + len)).collect())
        };
        (0..self.tiles.len()).step_by(across).flat_map(in_row)
    }

    fn finish_window(
        &self,
        scratch: &mut Scratch<'a, H>,
        buffers: &mut Buffers,
        tiles: Vec<usize>,
        results: Results<'_>,
    ) -> Result<Census> {
        let is_wide = results.filled.is_some_and(NumberSink::prefers_wide_windows)
            || results.arrows.is_some_and(|(sink, _)| sink.prefers_wide());
        let mut census = Census::default();
        for tiles in tiles.chunks(if is_wide { WIDEST_WINDOW } else { 1 }) {
            let first = self.tiles.area(tiles[0]);
            let window = Rect { cols: self.tiles.area(tiles[tiles.len() - 1]).right() - first.left, ..first };
            let bytes = results.filled.map_or(0, |sink| window.cells() * sink.number_type().size());
            let filled = bytemuck::cast_slice_mut(memory::reuse(&mut buffers.filled, bytes.div_ceil(8))?);
            let filled = &mut filled[..bytes];
            let arrows = memory::reuse(&mut buffers.arrows, results.arrows.map_or(0, |_| window.cells()))?;
            for &nth in tiles {
                census = census.plus(self.finish_tile(scratch, nth, window, (filled, arrows), results)?);
            }
            let in_sinks = window.relative_to(results.origin);
            if let Some(sink) = results.filled {
                sink.write_values(in_sinks, sink.number_type().view(filled))?;
            }
            if let Some((sink, _)) = results.arrows {
                sink.write(in_sinks, arrows)?;
            }
            progress::advance(window.cells())?;
        }
        Ok(census)
    }

    fn finish_tile(
        &self,
        scratch: &mut Scratch<'a, H>,
        nth: usize,
        window: Rect,
        (filled, arrows): (&mut [u8], &mut [u8]),
        results: Results<'_>,
    ) -> Result<Census> {
        let area = self.tiles.area(nth);
        let spills = self.join.spills_of(nth, &self.spills);
        let waterlines = self.hollows[nth].filled(&spills);
        let mut census = Census::default();
        if results.filled.is_some() {
            census.raised = with_number_type!(self.relief.raster.number_type(), T => {
                let (table, out) = (scratch.waterlines.table::<T>(&waterlines)?, bytemuck::cast_slice_mut(filled));
                fill((self.relief, self.set), area, self.kept[nth].hollows, table, (window, out))?
            });
        }
        if let Some((_, slopes)) = results.arrows {
            let tile = scratch.tile.get_or_insert_with(|| Tile::new(self.relief, self.set));
            tile.load(area)?;
            let context = Context { area, spills, ring: self.join.ring_of(nth, &self.spills, self.context) };
            let table = scratch.waterlines.table(&waterlines)?;
            (census.raised, census.basins) = tile.point(self.kept[nth], table, &context, slopes);
            for (row, codes) in (area.top..).zip(tile.arrows()) {
                arrows[window.index(row, area.left)..][..area.cols].copy_from_slice(codes);
            }
        }
        Ok(census)
    }
}

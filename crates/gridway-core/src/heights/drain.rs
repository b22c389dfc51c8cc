//! Drains a whole grid.

use super::block::{Block, Results};
use super::census::Census;
use super::join::push_down;
use super::relief::Relief;
use super::rim::Rim;
use super::tilts::Tilts;
use crate::{Machine, Result, Shape, progress};

/// A grid of heights, and the results to work out for it. Neither need be in memory.
#[derive(Clone, Copy)]
pub struct Drain<'a> {
    /// The heights of the whole grid.
    pub relief: Relief<'a>,
    /// Where the results go.
    pub results: Results<'a>,
    /// The side of a tile. See [`Block::tile_side`].
    pub tile_side: usize,
    /// The tiles along the side of a block. With more than one block, every tile is reduced twice.
    pub block_tiles: usize,
}

impl<'a> Drain<'a> {
    /// The fastest way: all tiles as one block.
    pub fn new(relief: Relief<'a>, results: Results<'a>) -> Self {
        Self { relief, results, tile_side: Block::TILE_SIDE, block_tiles: usize::MAX }
    }

    pub(super) fn block_shape(&self) -> Shape {
        let side = self.block_tiles.saturating_mul(self.tile_side);
        Shape { rows: side.min(self.relief.grid.rows), cols: side.min(self.relief.grid.cols) }
    }

    /// Works out every result.
    pub fn run(&self, machine: Machine) -> Result<Census> {
        let Self { relief, results, tile_side, .. } = *self;
        relief.check_stops(machine.simd)?;
        let whole = relief.grid.rect();
        let tilts = results.arrows.map(|_| Tilts::new(relief, whole, tile_side, machine)).transpose()?;
        let blocks = whole.split(self.block_shape());
        let blocks: Vec<_> =
            blocks.map(|area| Block { relief, area, tilts: tilts.as_ref(), tile_side }).collect();
        if let [block] = blocks[..] {
            progress::begin("draining", 2 * whole.cells())?;
            return block.finish(None, results, machine);
        }
        progress::begin("draining", 3 * whole.cells())?;
        let rims: Vec<Rim> = blocks.iter().map(|block| block.reduce(machine)).collect::<Result<_>>()?;
        let contexts = push_down(&rims, None)?;
        drop(rims);
        let finish = |sum: Census, (block, context): (&Block<'_>, _)| {
            Ok(sum.plus(block.finish(Some(&context), results, machine)?))
        };
        blocks.iter().zip(contexts).try_fold(Census::default(), finish)
    }
}

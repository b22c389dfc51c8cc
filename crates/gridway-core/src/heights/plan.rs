//! Fits draining into a budget of memory. The promise of `--memory` rests on these bounds, which are for the worst grid.

use super::block::WIDEST_WINDOW;
use super::drain::Drain;
use super::join::BYTES_PER_SLOT;
use super::rim::{Saddle, Spill};
use super::tile::tile_bytes;
use super::tilts::Tilts;
use crate::Machine;
use crate::parts::Parts;

/// For a slot of a block that waits: first its rim, and then its context.
const WAITING_SLOT: usize = size_of::<u32>() + 2 * size_of::<Saddle>();
const _: () = assert!(size_of::<Spill>() + size_of::<f64>() <= WAITING_SLOT);
/// An allowance for a tile or a block, however small: its lists, and the allocator's share of each.
const PART: usize = 1024;

impl Drain<'_> {
    /// The fastest way to work within so many bytes, or else the one that takes the fewest. Each thread's reader and
    /// writers take `bytes_per_thread` of them.
    pub fn within(self, bytes: u64, bytes_per_thread: u64, machine: Machine) -> (Self, Machine) {
        let plans =
            machine.with_fewer_threads().flat_map(|machine| self.plans().map(move |plan| (plan, machine)));
        let best =
            plans.min_by_key(|(plan, machine)| plan.bytes(machine.threads, bytes_per_thread).max(bytes));
        best.unwrap_or((self, machine))
    }

    /// The fewest bytes that any way takes.
    pub fn least_memory(self, bytes_per_thread: u64) -> u64 {
        self.plans().map(|plan| plan.bytes(1, bytes_per_thread)).min().unwrap_or(0)
    }

    /// The bytes of the fastest way.
    pub fn most_memory(self, bytes_per_thread: u64, machine: Machine) -> u64 {
        self.bytes(machine.thread_count(), bytes_per_thread)
    }

    /// Ever smaller blocks. Those take less each, and have more border between them.
    fn plans(self) -> impl Iterator<Item = Self> {
        let grid = self.relief.grid;
        let most = grid.rows.max(grid.cols).div_ceil(self.tile_side).min(self.block_tiles);
        let sides =
            std::iter::successors(Some(most), |&tiles| (tiles > 1).then_some(tiles - tiles.div_ceil(8)));
        sides.map(move |block_tiles| Self { block_tiles, ..self })
    }

    /// docs/large-grids.md gives this as a formula.
    fn bytes(&self, threads: usize, bytes_per_thread: u64) -> u64 {
        let (grid, block) = (self.relief.grid, self.block_shape());
        let number_type = self.relief.raster.number_type();
        let height = if number_type.fits_f32() { size_of::<f32>() } else { size_of::<f64>() };
        let blocks = Parts::squares(grid.rect(), block.rows.max(block.cols));
        let tiles = Parts::squares(block.rect(), self.tile_side);
        let all_tiles = Parts::squares(grid.rect(), self.tile_side);

        let tilts = self.results.arrows.map_or(0, |_| Tilts::most_bytes(all_tiles.len(), all_tiles.slots()));
        let waiting = blocks.slots() * WAITING_SLOT + blocks.len() * PART;
        let join_of_blocks = blocks.slots() * BYTES_PER_SLOT;

        let outer_slots = if blocks.len() > 1 { 2 * (block.rows + block.cols) } else { 0 };
        let in_frames = block.cells() + 2 * (block.rows + block.cols) + tiles.slots() + 4 * tiles.len();
        let kept = in_frames * (size_of::<u16>() + size_of::<u8>())
            + block.cells() / 4 * (size_of::<u16>() + height);
        let one_block = kept + (tiles.slots() + outer_slots) * BYTES_PER_SLOT + tiles.len() * PART;

        let window = tiles.area(0).cells() * WIDEST_WINDOW.min(tiles.across()) * (number_type.size() + 1);
        let thread = (tile_bytes(height) + window) as u64 + bytes_per_thread;
        (tilts + waiting + join_of_blocks.max(one_block)) as u64
            + threads.min(all_tiles.len()) as u64 * thread
    }
}

//! The cost of every cell.
//!
//! A visit reaches a few scattered cells of a square, and to store each one's cost then would be slow. So the
//! levels are first noted in a ledger of bit planes, and written out a row at a time when the square is done.

use bytemuck::Zeroable;
use fearless_simd::{mask8x32, prelude::*, u8x32};

use super::atlas::Atlas;
use super::bits::{Bits, SIDE};
use super::wavefront::{Board, FORWARD, Recorder, Search};
use super::{Query, WallGrid};
use crate::simd::vectorize;
use crate::{Error, ErrorKind, Grid, Machine, Result, memory, progress};

/// The cost of a cell that no path reaches.
pub const UNREACHED: u32 = u32::MAX;

/// The bits of a number in a ledger: enough for the 63 levels that cross a square of walls.
const PLANES: usize = 6;
/// The costs that a thread clears at a time.
const TASK_CELLS: usize = 1 << 20;

impl WallGrid {
    /// The least cost from any start to each cell, or [`UNREACHED`].
    pub fn costs(&self, query: &Query, machine: Machine) -> Result<Grid<u32>> {
        let mut costs = memory::zeroed(self.shape().cells())?;
        self.costs_into(query, &mut costs, machine)?;
        Grid::from_vec(self.shape().rows, self.shape().cols, costs)
    }

    /// Like [`costs`](Self::costs), into the caller's memory.
    pub fn costs_into(&self, query: &Query, costs: &mut [u32], machine: Machine) -> Result<()> {
        let shape = self.shape();
        let mut search = Search::new(self, query, machine)?;
        shape.check_len(costs.len())?;
        machine.each(costs.chunks_mut(TASK_CELLS), |costs| {
            costs.fill(UNREACHED);
            if costs.len() == TASK_CELLS { progress::check() } else { Ok(()) }
        })?;

        let mut recorder = CostRecorder { atlas: Atlas::new(shape), ledgers: Vec::new(), costs };
        let asked = query.max_walls.unwrap_or(u64::MAX);
        let most = u64::from(UNREACHED - 1);
        if search.spread(asked.min(most), &mut recorder)? && asked > most {
            return Err(Error::new(
                ErrorKind::Limit,
                "some costs do not fit in u32; set a limit on the walls",
            ));
        }
        // Squares with cells that were never reached still have their ledgers.
        vectorize!(machine.simd, simd => {
            for (done, (patch, square)) in search.fronts[FORWARD].live_patches().enumerate() {
                recorder.retire(simd, patch, square);
                if (done + 1).is_multiple_of(TASK_CELLS / (SIDE * SIDE)) {
                    progress::check()?;
                }
            }
            Ok::<_, Error>(())
        })?;
        search.recycle();
        Ok(())
    }
}

/// The levels of a square's cells that are yet to be written out. A cell's number is `level - base + 1`,
/// or 0 if it has none.
#[derive(Clone, Copy, Zeroable)]
struct Ledger {
    /// Plane `k` holds bit `k` of each cell's number.
    planes: [Bits; PLANES],
    /// The first level in the ledger.
    base: u64,
    /// The highest number in the planes; 0 if the ledger is empty.
    highest: u64,
}

/// Listens to a front, and writes the level at which it reaches each cell.
struct CostRecorder<'a> {
    /// How the grid's squares are numbered.
    atlas: Atlas,
    /// The ledger of each of the front's patches.
    ledgers: Vec<Ledger>,
    /// The result, in row order.
    costs: &'a mut [u32],
}

impl Recorder for CostRecorder<'_> {
    fn reserve(&mut self, patches: usize, capacity: usize) -> Result<()> {
        memory::extend_zeroed(&mut self.ledgers, patches, capacity)
    }

    /// Adds the cells to each plane whose bit is set in their number. If the number would not fit, the
    /// ledger is written out first and begins again.
    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, patch: usize, square: usize, cells: Board<S>, level: u64) {
        if (level - self.ledgers[patch].base + 1) >> PLANES != 0 {
            self.retire(simd, patch, square);
        }
        let ledger = &mut self.ledgers[patch];
        if ledger.highest == 0 {
            ledger.base = level;
        }
        ledger.highest = level - ledger.base + 1;
        debug_assert!(ledger.highest < 1 << PLANES);
        let mut bits = ledger.highest;
        while bits != 0 {
            let plane = &mut ledger.planes[bits.trailing_zeros() as usize];
            (Board::load(simd, plane) | cells).store(plane);
            bits &= bits - 1;
        }
    }

    /// Writes out a ledger, and empties it.
    ///
    /// ```text
    /// for each row of the square, with a byte for each of its cells:
    ///     for each plane, from the highest: number = 2 * number + the cell's bit
    ///     where the number is not 0: cost = base - 1 + number
    /// ```
    #[inline(always)]
    fn retire<S: Simd>(&mut self, simd: S, patch: usize, square: usize) {
        let ledger = &mut self.ledgers[patch];
        let Some(area) = self.atlas.area(square).filter(|_| ledger.highest > 0) else { return };
        let planes = &mut ledger.planes[..=ledger.highest.ilog2() as usize];
        let before_base = (ledger.base as u32).wrapping_sub(1);
        for row in 0..area.rows {
            let mut numbers = u8x32::splat(simd, 0);
            for plane in planes.iter().rev() {
                // A set bit becomes a byte of all ones, which is -1, so subtracting it adds 1.
                numbers = numbers + numbers
                    - mask8x32::from_bitmask(simd, plane[row].into()).to_vector().cast_unsigned();
            }
            let write = |(cost, number): (&mut u32, u8)| {
                *cost = if number == 0 { *cost } else { before_base.wrapping_add(number.into()) };
            };
            let costs = &mut self.costs[(area.top + row) * self.atlas.shape.cols + area.left..][..area.cols];
            // The first arm has a fixed length, and so becomes vector code.
            match costs.first_chunk_mut::<SIDE>() {
                Some(costs) => costs.iter_mut().zip(numbers.to_array()).for_each(write),
                None => costs.iter_mut().zip(numbers.to_array()).for_each(write),
            }
        }
        planes.fill(Bits::default());
        ledger.highest = 0;
    }
}

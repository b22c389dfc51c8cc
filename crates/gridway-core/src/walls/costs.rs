//! The cost of every cell.

use bytemuck::Zeroable;
use fearless_simd::{mask8x32, prelude::*, u8x32};

use super::wavefront::{Bits, Board, Recorder, SIDE, Search, Tiling};
use super::{Query, WallGrid};
use crate::simd::vectorize;
use crate::{Error, ErrorKind, Grid, Machine, Result, memory};

/// The cost of a cell that no path reaches.
pub const UNREACHED: u32 = u32::MAX;

/// Enough for the 63 levels that cross a tile of walls.
const PLANES: usize = 6;

impl WallGrid {
    /// The least cost from any start to each cell, or [`UNREACHED`].
    pub fn costs(&self, query: &Query, machine: Machine) -> Result<Grid<u32>> {
        let mut costs = memory::zeroed(self.shape().cells())?;
        self.costs_into(query, &mut costs, machine)?;
        Grid::from_vec(self.shape().rows, self.shape().cols, costs)
    }

    /// Like [`costs`](Self::costs), into the caller's memory.
    pub fn costs_into(&self, query: &Query, costs: &mut [u32], machine: Machine) -> Result<()> {
        let (shape, mut search) = (self.shape(), Search::new(self, query, machine)?);
        shape.check_len(costs.len())?;
        machine.each(costs.chunks_mut(1 << 20), |costs| {
            costs.fill(UNREACHED);
            Ok(())
        })?;

        let mut recorder = Costs { tiling: Tiling::new(shape), ledgers: Vec::new(), costs };
        let (asked, most) = (query.max_walls.unwrap_or(u64::MAX), u64::from(UNREACHED - 1));
        if search.spread(asked.min(most), &mut recorder)? && asked > most {
            return Err(Error::new(
                ErrorKind::Limit,
                "some costs do not fit in u32; set a limit on the walls",
            ));
        }
        vectorize!(machine.simd, simd => {
            for (patch, tile) in search.fronts[0].live_patches() {
                recorder.retire(simd, patch, tile);
            }
        });
        search.end();
        Ok(())
    }
}

/// A tile's levels, a bit of each at a time. A visit then costs a few vectors and not 1,024 stores.
#[derive(Clone, Copy, Zeroable)]
struct Ledger {
    /// For each cell: 1 more than its level less `base`, or 0.
    planes: [Bits; PLANES],
    base: u64,
    /// The highest number in the planes.
    highest: u64,
}

struct Costs<'a> {
    tiling: Tiling,
    ledgers: Vec<Ledger>,
    costs: &'a mut [u32],
}

impl Recorder for Costs<'_> {
    fn reserve(&mut self, patches: usize, capacity: usize) -> Result<()> {
        memory::extend_zeroed(&mut self.ledgers, patches, capacity)
    }

    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, patch: usize, tile: usize, cells: Board<S>, level: u64) {
        if (level - self.ledgers[patch].base + 1) >> PLANES != 0 {
            self.retire(simd, patch, tile);
        }
        let ledger = &mut self.ledgers[patch];
        if ledger.highest == 0 {
            ledger.base = level;
        }
        ledger.highest = level - ledger.base + 1;
        let mut bits = ledger.highest;
        while bits != 0 {
            let plane = &mut ledger.planes[bits.trailing_zeros() as usize];
            (Board::load(simd, plane) | cells).store(plane);
            bits &= bits - 1;
        }
    }

    #[inline(always)]
    fn retire<S: Simd>(&mut self, simd: S, patch: usize, tile: usize) {
        let ledger = &mut self.ledgers[patch];
        let Some(area) = self.tiling.area(tile).filter(|_| ledger.highest > 0) else { return };
        let planes = &mut ledger.planes[..=ledger.highest.ilog2() as usize];
        let before_base = (ledger.base as u32).wrapping_sub(1);
        for row in 0..area.rows {
            let mut numbers = u8x32::splat(simd, 0);
            for plane in planes.iter().rev() {
                numbers = numbers + numbers
                    - mask8x32::from_bitmask(simd, plane[row].into()).to_vector().cast_unsigned();
            }
            let write = |(cost, number): (&mut u32, u8)| {
                *cost = if number == 0 { *cost } else { before_base.wrapping_add(number.into()) };
            };
            let costs = &mut self.costs[(area.top + row) * self.tiling.shape.cols + area.left..][..area.cols];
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

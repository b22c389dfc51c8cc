//! The result, as any thread writes squares into it.

use std::sync::{Mutex, PoisonError};

use super::UNREACHED;
use super::ledger::Ledger;
use crate::simd::vectorize;
use crate::walls::atlas::Atlas;
use crate::walls::bits::SIDE;
use crate::{InstructionSet, Machine, Result, progress};

/// The fewest cells in a band, unless it is the last.
const BAND_CELLS: usize = 1 << 16;

/// Costs in row order, cut into bands of whole squares. No cell is written before its cost is known.
pub(super) struct CostBands<'a> {
    atlas: Atlas,
    set: InstructionSet,
    band_rows: usize,
    bands: Vec<Mutex<Band<'a>>>,
}

struct Band<'a> {
    costs: &'a mut [u32],
    /// For each of its squares in row order: whether every cell of it has been written.
    is_written: Vec<bool>,
}

impl<'a> CostBands<'a> {
    pub fn new(atlas: Atlas, costs: &'a mut [u32], set: InstructionSet) -> Self {
        let cols = atlas.shape.cols;
        let band_rows = BAND_CELLS.div_ceil(cols).min(atlas.shape.rows).next_multiple_of(SIDE);
        let squares = band_rows / SIDE * cols.div_ceil(SIDE);
        let band = |costs| Mutex::new(Band { costs, is_written: vec![false; squares] });
        Self { atlas, set, band_rows, bands: costs.chunks_mut(band_rows * cols).map(band).collect() }
    }

    /// Writes the costs in the ledger of a square, which must not be empty.
    pub fn write(&self, square: usize, ledger: &Ledger) {
        let Some(area) = self.atlas.area(square) else { return };
        let (cols, top) = (self.atlas.shape.cols, area.top % self.band_rows);
        let mut band = self.bands[area.top / self.band_rows].lock().unwrap_or_else(PoisonError::into_inner);
        let nth = top / SIDE * cols.div_ceil(SIDE) + area.left / SIDE;
        let is_written = std::mem::replace(&mut band.is_written[nth], true);
        let rows = band.costs[top * cols + area.left..].chunks_mut(cols).take(area.rows);
        vectorize!(self.set, simd => {
            for (row, costs) in rows.enumerate() {
                match is_written {
                    true => ledger.write_row(simd, row, &mut costs[..area.cols], |cost| cost),
                    false => ledger.write_row(simd, row, &mut costs[..area.cols], |_| UNREACHED),
                }
            }
        });
    }

    /// Marks the squares that were never written as unreached.
    pub fn finish(self, machine: Machine) -> Result<()> {
        let (cols, across) = (self.atlas.shape.cols, self.atlas.shape.cols.div_ceil(SIDE));
        let bands =
            self.bands.into_iter().map(|band| band.into_inner().unwrap_or_else(PoisonError::into_inner));
        let finish = |Band { costs, is_written }| {
            for (row, costs) in costs.chunks_mut(cols).enumerate() {
                let squares = costs.chunks_mut(SIDE).zip(&is_written[row / SIDE * across..]);
                squares.filter(|(_, is_written)| !**is_written).for_each(|(costs, _)| costs.fill(UNREACHED));
            }
            progress::aside(|| progress::advance(costs.len()))
        };
        machine.each(bands.filter(|band| band.is_written.contains(&false)), finish).map(drop)
    }
}

//! A thread's own copy of a plot's numbers, with those of the ring of cells round it.

use std::sync::atomic::AtomicU64;

use fearless_simd::{f64x2, f64x4, prelude::*};

use super::pages::{Pages, SIDE, Slot};
use crate::costs::CostGrid;
use crate::{Cell, Rect};

/// The cells of a vector.
pub(super) const LANES: usize = 4;
/// Where a plot's first column is kept, so that its vectors are aligned.
const MARGIN: usize = LANES;

/// The numbers along one side of a plot, with one more at each end.
pub(super) type Line = [f64; SIDE + 2];

/// The plot's own cells have the rows and columns from 1 to [`SIDE`]. All that is off the grid is infinite.
#[derive(Clone)]
#[repr(align(64))]
pub(in crate::costs) struct Frame([[f64; SIDE + 2 * MARGIN]; SIDE + 2]);

impl Frame {
    pub const INFINITE: Self = Self([[f64::INFINITY; _]; _]);

    /// A row, with the ring's cells at its ends.
    #[inline(always)]
    pub fn line(&self, row: usize) -> &Line {
        self.0[row][MARGIN - 1..].first_chunk().unwrap()
    }

    #[inline(always)]
    pub(super) fn line_mut(&mut self, row: usize) -> &mut Line {
        self.0[row][MARGIN - 1..].first_chunk_mut().unwrap()
    }

    /// A column, with the ring's cells at its ends.
    #[inline(always)]
    pub(super) fn column(&self, col: usize) -> Line {
        std::array::from_fn(|row| self.line(row)[col])
    }

    /// The plot's own part of a row.
    #[inline(always)]
    pub(super) fn vectors<S: Simd>(&self, simd: S, row: usize) -> [f64x4<S>; SIDE / LANES] {
        let [_, a, b, c, d, _] = self.0[row].as_chunks().0 else { unreachable!() };
        [
            f64x4::load_array_ref(simd, a),
            f64x4::load_array_ref(simd, b),
            f64x4::load_array_ref(simd, c),
            f64x4::load_array_ref(simd, d),
        ]
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, row: usize, part: usize, vector: f64x4<S>) {
        vector.store_slice(&mut self.0[row][MARGIN + LANES * part..][..LANES]);
    }

    /// Copies the plot's own cells with rows and columns swapped.
    ///
    /// ```text
    /// for each 4 rows of 2 columns:   a b     load (a b e f) and (c d g h), half a vector at a time
    ///                                 c d     store their even lanes (a c e g) in one row,
    ///                                 e f     and their odd lanes (b d f h) in the next
    ///                                 g h
    /// ```
    #[inline(always)]
    pub(super) fn turn<S: Simd>(&self, simd: S, turned: &mut Self) {
        for part in 0..SIDE / LANES {
            for col in (0..SIDE).step_by(2) {
                let half = |row: usize| {
                    f64x2::from_slice(simd, &self.0[1 + LANES * part + row][MARGIN + col..][..2])
                };
                let [a, b, c, d] = [half(0), half(1), half(2), half(3)];
                turned.store(1 + col, part, a.zip_low(b).combine(c.zip_low(d)));
                turned.store(2 + col, part, a.zip_high(b).combine(c.zip_high(d)));
            }
        }
    }

    /// Copies in the prices of a plot and its ring.
    #[inline(always)]
    pub fn load_prices(&mut self, grid: &CostGrid, plot: Rect) {
        let shape = grid.shape();
        if plot.top > 0 && plot.left > 0 && plot.top + SIDE < shape.rows && plot.left + SIDE < shape.cols {
            for row in 0..SIDE + 2 {
                grid.read_run(Cell { row: plot.top + row - 1, col: plot.left - 1 }, self.line_mut(row));
            }
            return;
        }
        *self = Self::INFINITE;
        let left = plot.left.saturating_sub(1);
        let cols = shape.cols.min(plot.right() + 1) - left;
        for row in plot.top.saturating_sub(1)..shape.rows.min(plot.bottom() + 1) {
            grid.read_run(
                Cell { row, col: left },
                &mut self.line_mut(row + 1 - plot.top)[left + 1 - plot.left..][..cols],
            );
        }
    }

    /// Copies in the costs of a plot and its ring.
    #[inline(always)]
    pub fn load_costs(&mut self, pages: &Pages, grid: &CostGrid, plot: Rect) {
        let shape = grid.shape();
        let stride = pages.stride();
        let first = Cell { row: plot.top, col: plot.left };
        let beyond = |down: isize, right: isize| shape.step(first, (down, right));
        let side = SIDE as isize;
        let is_whole = plot.cells() == SIDE * SIDE;
        if !is_whole {
            *self = Self::INFINITE;
        }
        let own = pages.from(first);
        for row in 0..plot.rows {
            let costs = &own[row * stride..];
            match is_whole {
                true => copy(&mut self.line_mut(1 + row)[1..=SIDE], &costs[..SIDE]),
                false => copy(&mut self.line_mut(1 + row)[1..=plot.cols], costs),
            }
        }
        for (at, step) in [(0, -1), (SIDE + 1, side)] {
            match beyond(step, 0) {
                Some(cell) => pages.read_run(cell, &mut self.line_mut(at)[1..=plot.cols]),
                None => self.line_mut(at).fill(f64::INFINITY),
            }
            let costs = beyond(0, step).map_or(&[][..], |cell| pages.from(cell));
            for row in 0..plot.rows {
                self.line_mut(1 + row)[at] =
                    costs.get(row * stride).map_or(f64::INFINITY, |cost| Slot(cost).get());
            }
            for (col, right) in [(0, -1), (SIDE + 1, side)] {
                self.line_mut(at)[col] = beyond(step, right).map_or(f64::INFINITY, |cell| pages.get(cell));
            }
        }
    }

    /// Copies the plot's own costs to its page.
    #[inline(always)]
    pub(super) fn save_costs(&self, page: &[AtomicU64], stride: usize) {
        let save = |slots: &[AtomicU64], row: usize| {
            slots.iter().zip(&self.line(1 + row)[1..]).for_each(|(slot, &cost)| Slot(slot).set(cost));
        };
        match stride {
            SIDE => page.as_chunks::<SIDE>().0.iter().zip(0..SIDE).for_each(|(slots, row)| save(slots, row)),
            _ => page.chunks(stride).zip(0..SIDE).for_each(|(slots, row)| save(slots, row)),
        }
    }
}

#[inline(always)]
fn copy(out: &mut [f64], costs: &[AtomicU64]) {
    out.iter_mut().zip(costs).for_each(|(out, cost)| *out = Slot(cost).get());
}

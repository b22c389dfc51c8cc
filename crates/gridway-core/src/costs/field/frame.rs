//! A thread's own copy of a plot's numbers, with those of the ring of cells round it.

use fearless_simd::{f64x2, f64x4, prelude::*};

use super::pages::{Pages, SIDE, Slot};
use crate::costs::CostGrid;
use crate::{Cell, Rect};

/// The cells of a vector.
pub(super) const LANES: usize = 4;
/// The vectors of a plot's row.
pub(super) const PARTS: usize = SIDE / LANES;
/// The row and the column of the ring's far sides. Those of its near sides are 0.
pub(super) const FAR: usize = SIDE + 1;
/// Where a plot's first column is kept, so that its vectors are aligned.
const MARGIN: usize = LANES;

/// A row of a plot.
pub(super) type Vectors<S> = [f64x4<S>; PARTS];

/// The plot's own cells have the rows and columns from 1 to [`SIDE`]. All that is off the grid is infinite.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Frame([[f64; SIDE + 2 * MARGIN]; SIDE + 2]);

impl Frame {
    pub const INFINITE: Self = Self([[f64::INFINITY; _]; _]);

    /// A row, with the ring's cells at its ends.
    #[inline(always)]
    pub fn line(&self, row: usize) -> &[f64; SIDE + 2] {
        self.0[row][MARGIN - 1..].first_chunk().unwrap()
    }

    #[inline(always)]
    fn line_mut(&mut self, row: usize) -> &mut [f64; SIDE + 2] {
        self.0[row][MARGIN - 1..].first_chunk_mut().unwrap()
    }

    /// [`SIDE`] cells of a row, from a column on.
    #[inline(always)]
    pub fn vectors<S: Simd>(&self, simd: S, row: usize, col: usize) -> Vectors<S> {
        let [a, b, c, d] = self.line(row)[col..col + SIDE].as_chunks().0 else { unreachable!() };
        [
            f64x4::load_array_ref(simd, a),
            f64x4::load_array_ref(simd, b),
            f64x4::load_array_ref(simd, c),
            f64x4::load_array_ref(simd, d),
        ]
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, row: usize, part: usize, vector: f64x4<S>) {
        vector.store_slice(&mut self.0[row][MARGIN + LANES * part..][..LANES]);
    }

    /// Makes the ring's cells at the two ends of a row infinite.
    #[inline(always)]
    pub fn close_ends(&mut self, row: usize) {
        self.line_mut(row)[0] = f64::INFINITY;
        self.line_mut(row)[FAR] = f64::INFINITY;
    }

    /// Copies the plot's own cells with rows and columns swapped, 4 rows of 2 columns at a time.
    #[inline(always)]
    pub fn transpose<S: Simd>(&self, simd: S, turned: &mut Self) {
        for part in 0..PARTS {
            for col in 0..SIDE / 2 {
                let row = 1 + LANES * part;
                // In this order, no shuffle crosses the middle of a vector.
                let even = self.pair(simd, row, col).combine(self.pair(simd, row + 2, col));
                let odd = self.pair(simd, row + 1, col).combine(self.pair(simd, row + 3, col));
                for at in 0..2 {
                    let column = [even[at], odd[at], even[at + 2], odd[at + 2]];
                    turned.store(1 + 2 * col + at, part, f64x4::load_array_ref(simd, &column));
                }
            }
        }
    }

    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, row: usize, pair: usize) -> f64x2<S> {
        f64x2::from_slice(simd, &self.0[row][MARGIN + 2 * pair..][..2])
    }

    /// The same for the ring, as far as the moves across a side of the plot pass it.
    #[inline(always)]
    pub fn transpose_ring(&self, turned: &mut Self) {
        for side in [0, FAR] {
            for along in 0..=FAR {
                turned.line_mut(side)[along] = self.line(along)[side];
            }
            turned.line_mut(1)[side] = self.line(side)[1];
            turned.line_mut(SIDE)[side] = self.line(side)[SIDE];
        }
    }

    /// Copies in the prices of a plot and its ring.
    #[inline(always)]
    pub fn load_prices(&mut self, grid: &CostGrid, plot: Rect) {
        let shape = grid.shape();
        if plot.top > 0 && plot.left > 0 && plot.top + SIDE < shape.rows && plot.left + SIDE < shape.cols {
            for row in 0..SIDE + 2 {
                *self.line_mut(row) = grid.run(Cell { row: plot.top + row - 1, col: plot.left - 1 });
            }
        } else {
            self.load_prices_at_edge(grid, plot);
        }
    }

    #[inline(never)]
    fn load_prices_at_edge(&mut self, grid: &CostGrid, plot: Rect) {
        *self = Self::INFINITE;
        let left = plot.left.saturating_sub(1);
        let cols = grid.shape().cols.min(plot.right() + 1) - left;
        for row in plot.top.saturating_sub(1)..grid.shape().rows.min(plot.bottom() + 1) {
            grid.read_run(
                Cell { row, col: left },
                &mut self.line_mut(row + 1 - plot.top)[left + 1 - plot.left..][..cols],
            );
        }
    }

    /// Copies in the costs of a plot and its ring.
    #[inline(always)]
    pub fn load_costs(&mut self, pages: &Pages, plot: Rect) {
        let last = pages.page_shape().cells() - 1;
        let stride = pages.page_shape().cols;
        let around = pages.around(plot);
        match around[1][1].map(|page| page.as_chunks::<SIDE>().0) {
            Some(rows) if last + 1 == SIDE * SIDE => {
                for (row, slots) in rows[..SIDE].iter().enumerate() {
                    copy(&mut self.line_mut(1 + row)[1..=SIDE], slots);
                }
            }
            _ => {
                self.0[1..=SIDE].iter_mut().for_each(|row| row[MARGIN..][..SIDE].fill(f64::INFINITY));
                for (row, slots) in around[1][1].unwrap_or_default().chunks(stride).enumerate() {
                    copy(&mut self.line_mut(1 + row)[1..=SIDE], slots);
                }
            }
        }
        // On each side, the ring holds the facing cells of the pages beyond it.
        for (side, beyond, is_near) in [(0, 0, true), (FAR, 2, false)] {
            let row = if is_near { last + 1 - stride } else { 0 };
            let col = if is_near { stride - 1 } else { 0 };
            *self.line_mut(side) = [f64::INFINITY; _];
            if let Some(page) = around[beyond][1] {
                copy(&mut self.line_mut(side)[1..=SIDE], &page[row..row + stride]);
            }
            let cost = |page: Option<&[Slot]>, index: usize| {
                page.and_then(|it| it.get(index)).map_or(f64::INFINITY, Slot::get)
            };
            self.line_mut(side)[0] = cost(around[beyond][0], row + stride - 1);
            self.line_mut(side)[FAR] = cost(around[beyond][2], row);
            for row in 0..SIDE {
                self.line_mut(1 + row)[side] = cost(around[1][beyond], row * stride + col);
            }
        }
    }

    /// Copies the plot's own costs to its page.
    #[inline(always)]
    pub fn save_costs(&self, page: &[Slot], stride: usize) {
        if page.len() == SIDE * SIDE {
            for (row, slots) in page.as_chunks::<SIDE>().0[..SIDE].iter().enumerate() {
                for (slot, &cost) in slots.iter().zip(&self.line(1 + row)[1..=SIDE]) {
                    slot.set(cost);
                }
            }
        } else {
            for (row, slots) in page.chunks(stride).enumerate() {
                slots.iter().zip(&self.line(1 + row)[1..]).for_each(|(slot, &cost)| slot.set(cost));
            }
        }
    }
}

#[inline(always)]
fn copy(out: &mut [f64], slots: &[Slot]) {
    for (out, slot) in out.iter_mut().zip(slots) {
        *out = slot.get();
    }
}

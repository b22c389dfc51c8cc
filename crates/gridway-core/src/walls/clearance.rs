//! Distances from the closed cells: exact clearance, and walls grown by a radius.
//!
//! Both begin with each cell's **gap**: the rows to the nearest closed cell of its own column. What is left is then
//! a question about each row alone (Meijster, Roerdink and Hesselink, 2000).

use super::{Terrain, WallGrid};
use crate::simd::vectorize;
use crate::window::{Mapped, Source, View};
use crate::{Cell, Error, ErrorKind, Machine, Rect, Result, Shape, memory, progress};

/// The gap in a column with no closed cell.
const ENDLESS: u32 = u32::MAX;
/// The longest side whose squares add up exactly in an `f64`.
const MAX_SIDE: usize = 1 << 26;
/// The cells that a thread takes at a time.
const BAND_CELLS: usize = 1 << 19;

/// From which part of a closed cell a radius is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Cells whose centre is at most the radius from its centre are closed.
    FromCentre,
    /// Cells whose centre is less than the radius from its square are closed.
    FromSquare,
}

impl WallGrid {
    /// Writes the distance from each cell's centre to the nearest centre of a closed cell, or infinity.
    pub fn clearance_into(&self, clearances: &mut [f32], machine: Machine) -> Result<()> {
        self.shape().check_len(clearances.len())?;
        self.by_rows(bytemuck::cast_slice_mut(clearances), machine, Vec::new, |hull, _, gaps| {
            memory::reserve(hull, gaps.len())?;
            clear_row(gaps, hull);
            Ok(())
        })
    }

    /// The grid with a wall in place of each open cell within a radius of a closed one.
    pub fn grown(&self, radius: f64, measure: Measure, machine: Machine) -> Result<Self> {
        let shape = self.shape();
        let is_near = |rows: usize, cols: usize| match measure {
            Measure::FromCentre => (rows as f64).powi(2) + (cols as f64).powi(2) <= radius * radius,
            Measure::FromSquare => {
                [rows, cols].map(|side| (side as f64 - 0.5).max(0.0).powi(2)).iter().sum::<f64>()
                    < radius * radius
            }
        };
        // For each gap: how many columns are near, counted from the closed cell's own.
        let mut width = shape.cols;
        let widths: Vec<usize> = (0..shape.rows)
            .map_while(|gap| {
                width = (1..=width).rfind(|&width| is_near(gap, width - 1))?;
                Some(width)
            })
            .collect();

        let mut cells: Vec<u32> = memory::zeroed(shape.cells())?;
        self.by_rows(&mut cells, machine, Vec::new, |codes, row, gaps| {
            let codes = memory::reuse(codes, shape.cols)?;
            self.read(Rect { top: row, rows: 1, ..shape.rect() }, codes)?;
            let close = |left: usize, (code, gap): (&mut u8, &u32)| {
                let left = left.saturating_sub(1).max(widths.get(*gap as usize).copied().unwrap_or(0));
                *code = (*code).max(if left > 0 { Terrain::Wall } else { Terrain::Open } as u8);
                left
            };
            codes.iter_mut().zip(&*gaps).fold(0, close);
            codes.iter_mut().zip(&*gaps).rev().fold(0, close);
            gaps.iter_mut().zip(&*codes).for_each(|(cell, &code)| *cell = code.into());
            Ok(())
        })?;
        Self::from_source(&Mapped(View { shape, values: &cells }, |code| code as u8), machine)
    }

    /// Fills `cells` with the gaps, and hands each row of them to `finish`, with its number and some scratch space.
    fn by_rows<S>(
        &self,
        cells: &mut [u32],
        machine: Machine,
        scratch: impl Fn() -> S + Sync,
        finish: impl Fn(&mut S, usize, &mut [u32]) -> Result<()> + Sync,
    ) -> Result<()> {
        let shape = self.shape();
        if shape.rows.max(shape.cols) > MAX_SIDE {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("distances are exact up to a side of {MAX_SIDE} cells; split the grid"),
            ));
        }
        progress::begin("measuring", 2 * shape.cells())?;
        let band_shape = Shape { rows: BAND_CELLS.div_ceil(shape.cols).max(64), cols: shape.cols };
        let bands = shape.rect().split(band_shape);

        // Within each band: the gaps upward, and those downward from its first row.
        let mut ends =
            machine.each(bands.clone().zip(cells.chunks_mut(band_shape.cells())), |(band, cells)| {
                let mut ends = [memory::zeroed(band.cols)?, memory::zeroed(band.cols)?];
                vectorize!(machine.simd, _ => self.gaps_within(band, cells, &mut ends));
                progress::advance(band.cells()).map(|()| ends)
            })?;
        // From here on, a band's ends are the gaps of the rows just outside it, away from it.
        for (end, is_downward) in [(0, true), (1, false)] {
            let mut outside = memory::collect(std::iter::repeat_n(ENDLESS, shape.cols))?;
            let mut order: Vec<_> = bands.clone().zip(&mut ends).collect();
            if !is_downward {
                order.reverse();
            }
            for (band, ends) in order {
                for (outside, own) in outside.iter_mut().zip(&mut ends[end]) {
                    *outside = std::mem::replace(own, *outside).min(outside.saturating_add(band.rows as u32));
                }
            }
        }
        let tasks = bands.zip(cells.chunks_mut(band_shape.cells())).zip(ends);
        let finish_band =
            |scratch: &mut S, ((band, cells), [above, mut below]): ((Rect, &mut [u32]), [Vec<u32>; 2])| {
                for (row, gaps) in cells.chunks_mut(band.cols).enumerate().rev() {
                    vectorize!(machine.simd, _ => {
                        for ((gap, above), below) in gaps.iter_mut().zip(&above).zip(&mut below) {
                            *below = (*gap).min(above.saturating_add(row as u32 + 1)).min(below.saturating_add(1));
                            *gap = *below;
                        }
                    });
                    finish(scratch, band.top + row, gaps)?;
                    progress::advance(band.cols)?;
                }
                Ok(())
            };
        machine.each_with(tasks, scratch, finish_band).map(drop)
    }

    /// Writes each cell's gap upward as if the band were all the grid. `upward` is then that of the last row, and
    /// `downward` the gap of the first row the other way.
    #[inline(always)]
    fn gaps_within(&self, band: Rect, cells: &mut [u32], [upward, downward]: &mut [Vec<u32>; 2]) {
        upward.fill(ENDLESS);
        downward.fill(ENDLESS);
        for (row, cells) in cells.chunks_mut(band.cols).enumerate() {
            for (col, (upward, downward)) in
                (0..).step_by(32).zip(upward.chunks_mut(32).zip(downward.chunks_mut(32)))
            {
                let open = self.open_bits(Cell { row: band.top + row, col });
                for (bit, (upward, downward)) in (0u32..).zip(upward.iter_mut().zip(downward)) {
                    let is_open = open >> (bit % 32) & 1 != 0;
                    *upward = if is_open { upward.saturating_add(1) } else { 0 };
                    *downward = (*downward).min(if is_open { ENDLESS } else { row as u32 });
                }
            }
            cells.copy_from_slice(upward);
        }
    }
}

/// A column's closed cell, as seen from a row: at `x`, the square of the distance to it is
/// `x * x - 2 * x * col + height`.
#[derive(Clone, Copy)]
struct Site {
    col: i64,
    height: i64,
}

/// Replaces a row's gaps with the bits of its clearances.
///
/// But for `x * x`, which all share, each site's square is a straight line in `x`. So the sites that are the nearest
/// anywhere are the lower convex hull of the points `(col, height)`, in the order of their columns.
fn clear_row(gaps: &mut [u32], hull: &mut Vec<Site>) {
    hull.clear();
    for (col, &gap) in (0..).zip(&*gaps).filter(|(_, gap)| **gap != ENDLESS) {
        let site = Site { col, height: col * col + i64::from(gap).pow(2) };
        while let [.., a, b] = hull[..]
            && i128::from(b.height - a.height) * i128::from(site.col - b.col)
                >= i128::from(site.height - b.height) * i128::from(b.col - a.col)
        {
            hull.pop();
        }
        hull.push(site);
    }
    let Some((mut nearest, mut later)) = hull.split_first() else {
        return gaps.fill(f32::INFINITY.to_bits());
    };
    for (x, cell) in (0..).zip(gaps) {
        let line = |site: &Site| site.height - 2 * x * site.col;
        while let Some((next, rest)) = later.split_first().filter(|(next, _)| line(next) <= line(nearest)) {
            (nearest, later) = (next, rest);
        }
        *cell = (((x * x + line(nearest)) as f64).sqrt() as f32).to_bits();
    }
}

//! Finishes a tile: its filled heights, and its arrows.

use std::hint::select_unpredictable;

use super::Tile;
use super::frame::{Frame, STRAIGHT_FIRST};
use super::hollows::{Hollows, Kept, carve};
use crate::arrows::{ARROWS, Orientation, SIDE, STOP};
use crate::heights::height::Height;
use crate::heights::relief::Relief;
use crate::heights::rim::{Context, Spill};
use crate::numbers::Number;
use crate::simd::vectorize;
use crate::{Cell, InstructionSet, Rect, Result, Spacing, memory};

/// What decides which descent is the steepest.
#[derive(Clone, Copy)]
pub struct Slopes<'a> {
    /// The distances between the centres.
    pub spacing: &'a Spacing,
    /// How the grid lies on the compass, whose order breaks ties.
    pub orientation: Orientation,
}

impl<H: Height> Hollows<H> {
    /// How high the water stands in each hollow.
    pub fn filled(&self, spills: &[Spill]) -> Vec<H> {
        let raise =
            |(&gate, &own): (&u16, &H)| higher(own, H::cast_from_f64(spills[usize::from(gate)].waterline));
        self.gates.iter().zip(&self.waterlines).map(raise).collect()
    }
}

/// `own` unless the other is higher, which it is not where either is NaN.
#[inline(always)]
fn higher<T: Number>(own: T, other: T) -> T {
    if other > own { other } else { own }
}

/// Room for the waterline of each hollow of a tile, in any type.
#[derive(Default)]
pub(in crate::heights) struct Waterlines(Vec<u64>);

impl Waterlines {
    /// A value for every `u16`, so that a look-up needs no check.
    const LEN: usize = 1 << u16::BITS;

    /// The waterline of the outside becomes the least value of the type.
    pub fn table<T: Number>(&mut self, waterlines: &[impl Height]) -> Result<&Table<T>> {
        let words = memory::reuse(&mut self.0, Self::LEN * size_of::<T>() / size_of::<u64>())?;
        let table: &mut Table<T> =
            bytemuck::cast_slice_mut(words).try_into().expect("words hold whole numbers");
        table.iter_mut().zip(waterlines).for_each(|(to, from)| *to = T::cast_from_f64(from.widen_to_f64()));
        Ok(table)
    }
}

type Table<T> = [T; Waterlines::LEN];

/// Writes the filled heights of an area into a window of the raster's own type, and returns how many were raised. The
/// other cells, the void too, keep their very bits.
pub(in crate::heights) fn fill<T: Number>(
    (relief, set): (Relief<'_>, InstructionSet),
    area: Rect,
    hollows: &[u16],
    waterlines: &Table<T>,
    (window, out): (Rect, &mut [T]),
) -> Result<u64> {
    let mut raised = 0;
    relief.scan(area, |first, values| {
        let (values, hollows) =
            (bytemuck::cast_slice(values.bytes()), &hollows[Frame { area }.index(first)..]);
        let out = &mut out[window.index(first.row, first.col)..];
        raised += vectorize!(set, _ => fill_run(values, hollows, waterlines, out));
        Ok(())
    })?;
    Ok(raised)
}

impl<H: Height> Tile<'_, H> {
    /// Finds the arrows of the tile that is loaded. Returns how many cells are raised, and how many end a path.
    pub fn point(
        &mut self,
        kept: Kept<&[u16], &[u8]>,
        waterlines: &Table<H>,
        context: &Context,
        slopes: Slopes<'_>,
    ) -> (u64, u64) {
        let frame = self.frame;
        self.codes[..frame.len()].copy_from_slice(kept.codes);
        for step in context.spills.iter().filter_map(|spill| spill.way_out) {
            carve(
                frame,
                &mut self.codes,
                kept.hollows,
                frame.index(step.from(self.relief.grid)),
                step.arrow(),
            );
        }
        for ((_, index), &waterline) in frame.ring().zip(&context.ring) {
            self.heights[index] = surface(self.heights[index], H::cast_from_f64(waterline));
        }
        let order = STRAIGHT_FIRST.map(|compass| slopes.orientation.apply(ARROWS[compass]) as usize);
        let (mut raised, mut ends) = (0, 0);
        vectorize!(self.set, _ => {
            let mut in_row = [H::VOID; SIDE];
            for row in frame.rows() {
                look_up(&kept.hollows[row.clone()], waterlines, &mut in_row);
                raised += raise(&mut self.heights[row], &in_row);
            }
            for (row, cells) in (frame.area.top..).zip(frame.rows()) {
                let neighbours = frame.neighbours(&self.heights, cells.clone());
                let (heights, codes) = (&self.heights[cells.clone()], &mut self.codes[cells]);
                let size = |nth| slopes.spacing.at(Cell { row, col: frame.area.left + nth });
                ends += if slopes.spacing.by_columns {
                    steepest(heights, neighbours, order, |arrow, nth| size(nth).steps[arrow], codes)
                } else {
                    let steps = size(0).steps;
                    steepest(heights, neighbours, order, |arrow, _| steps[arrow], codes)
                };
            }
        });
        (raised.into(), ends)
    }

    /// The arrows that [`point`](Self::point) has found, a row at a time.
    pub fn arrows(&self) -> impl Iterator<Item = &[u8]> {
        self.frame.rows().map(|row| &self.codes[row])
    }
}

#[inline(always)]
fn look_up<T: Copy>(hollows: &[u16], table: &Table<T>, out: &mut [T]) {
    out.iter_mut().zip(hollows).for_each(|(out, &hollow)| *out = table[usize::from(hollow)]);
}

#[inline(always)]
fn fill_run<T: Number>(values: &[T], hollows: &[u16], waterlines: &Table<T>, out: &mut [T]) -> u64 {
    let out = &mut out[..values.len()];
    look_up(hollows, waterlines, out);
    let mut raised = 0u32;
    for (out, &value) in out.iter_mut().zip(values) {
        raised += u32::from(*out > value);
        *out = higher(value, *out);
    }
    raised.into()
}

/// Replaces a row's heights by their [`surface`], and returns how many rise.
#[inline(always)]
fn raise<H: Height>(heights: &mut [H], waterlines: &[H]) -> u32 {
    let mut raised = 0;
    for (height, &waterline) in heights.iter_mut().zip(waterlines) {
        raised += u32::from(waterline > *height);
        *height = surface(*height, waterline);
    }
    raised
}

/// A cell's filled height. Void is now higher than all, so that no descent leads into it.
#[inline(always)]
fn surface<H: Height>(height: H, waterline: H) -> H {
    select_unpredictable(height == H::VOID, H::ABOVE_ALL, higher(height, waterline))
}

/// Gives each cell of a row that has a lower neighbour the arrow of the steepest descent, unless it is a sink or void.
/// Of equal slopes, the first in `order` wins. Returns how many cells end a path.
#[inline(always)]
fn steepest<H: Height>(
    heights: &[H],
    neighbours: [&[H]; 8],
    order: [usize; 8],
    metres: impl Fn(usize, usize) -> f64,
    codes: &mut [u8],
) -> u64 {
    let mut in_order = neighbours;
    for (nth, &arrow) in order.iter().enumerate() {
        in_order[nth] = &neighbours[arrow][..heights.len()];
    }
    let mut ends = 0;
    for (nth, (own, code)) in heights.iter().zip(codes).enumerate() {
        let (mut steepest, mut best) = (0.0, u64::from(*code));
        let mut is_outlet = false;
        for (others, arrow) in in_order.iter().zip(order) {
            let slope = (own.widen_to_f64() - others[nth].widen_to_f64()) / metres(arrow, nth);
            best = select_unpredictable(slope > steepest, arrow as u64, best);
            steepest = if slope > steepest { slope } else { steepest };
            is_outlet |= others[nth] == H::ABOVE_ALL;
        }
        ends += u64::from((*code == STOP) | (*code < STOP) & is_outlet & (steepest == 0.0));
        *code = select_unpredictable(*code < STOP, best as u8, *code);
    }
    ends
}

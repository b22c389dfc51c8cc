//! Follows every path to the last cell that it visits in its strip of 16 columns, a row at a time.
//!
//! A row of a strip is one 128-bit lane, so "the value at the cell that I point to" is a byte shuffle on
//! every instruction set, and a wider vector simply holds more strips.
//!
//! Going up, a cell that points down takes the label of the cell below. Its path may come back to its own
//! row, so four rounds of `p = p[p]` follow the paths within the row; what has not settled by then is on
//! or behind a loop. Going down again, the cells whose paths went up take the labels from above.

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64};

use super::list::List;
use super::{STRIP, Tile};
use crate::arrows::STOP;

// A label is a column of the strip and at most one of these flags. With neither, the path goes on from
// that column of the same row.
/// The path's last cell is in that column, and in the row that goes with the label.
const SETTLED: u8 = 0x80;
/// The path goes on from that column of the row above.
const ABOVE: u8 = 0x40;
const COLUMN: u8 = 0x0f;

const WIDTH: usize = 64;
/// By code: the step in columns, and the flag of a label that leads elsewhere than to this row or below.
const SIDEWAYS: [u8; 16] = [1, 1, 0, 255, 255, 255, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
const UPWARDS: [u8; 16] = [0, 0, 0, 0, 0, ABOVE, ABOVE, ABOVE, 0, 0, 0, 0, 0, 0, 0, 0];
const DOWNWARDS: [u8; 16] = [0, 0x80, 0x80, 0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

impl Tile {
    /// Links each cell to the last of its path within its strip, or to the first cell of the loop that
    /// holds it there. Lists the cells whose arrows leave their strips as relays.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, simd: S) {
        let (stride, rows) = (self.stride(), self.area.rows);
        let links = self.links.0.as_chunks_mut::<WIDTH>().0;
        let codes = self.codes.0.as_chunks::<WIDTH>().0;
        for left in (0..stride).step_by(WIDTH) {
            let chunk = |row: usize| (row * stride + left) / WIDTH;

            // Until the way down, the links' memory holds the labels and their rows.
            let mut below = Row { labels: u8x64::splat(simd, 0), rows: u8x64::splat(simd, 0) };
            for row in (0..rows).rev() {
                let codes = u8x64::load_array_ref(simd, &codes[chunk(row)]);
                below = eliminate(simd, codes, row as u8, below, chunk(row) * WIDTH, &mut self.relays);
                let (labels, rows) = bytemuck::cast_slice_mut(&mut links[chunk(row)]).split_at_mut(WIDTH);
                below.labels.store_slice(labels);
                below.rows.store_slice(rows);
            }

            let strip_starts = u8x64::from_fn(simd, |lane| (left + lane / STRIP * STRIP) as u8);
            let mut above = below;
            for row in 0..rows {
                let links = &mut links[chunk(row)];
                let (labels, rows) = bytemuck::cast_slice(links).split_at(WIDTH);
                let (labels, rows) = (u8x64::from_slice(simd, labels), u8x64::from_slice(simd, rows));
                let (settled, column) = (has_top_bit(labels), labels & COLUMN);
                above = Row {
                    labels: settled.select(column, above.labels.swizzle_dyn_within_blocks(column)),
                    rows: settled.select(rows, above.rows.swizzle_dyn_within_blocks(column)),
                };
                let (columns, rows) = ((above.labels | strip_starts).widen(), above.rows.widen());
                ((rows.0 << self.shift) | columns.0).store_slice(&mut links[..WIDTH / 2]);
                ((rows.1 << self.shift) | columns.1).store_slice(&mut links[WIDTH / 2..]);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Row<S: Simd> {
    labels: u8x64<S>,
    rows: u8x64<S>,
}

/// Labels one row, given the row below. Afterwards every label is `SETTLED` or `ABOVE`.
#[inline(always)]
fn eliminate<S: Simd>(
    simd: S,
    codes: u8x64<S>,
    row: u8,
    below: Row<S>,
    first: usize,
    relays: &mut List,
) -> Row<S> {
    let own_column = u8x64::from_fn(simd, |lane| (lane % STRIP) as u8);
    let own_row = u8x64::splat(simd, row);

    let target = own_column + by_code(simd, SIDEWAYS, codes);
    // Column -1 or 16, in one signed comparison.
    let leaves = (target + 0x70).cast_signed().simd_lt(0x70);
    relays.push_bits(first, leaves.to_bitmask());
    let is_last = leaves | codes.cast_signed().simd_gt(STOP as i8 - 1);

    let down = has_top_bit(by_code(simd, DOWNWARDS, codes));
    let through_below = below.labels.swizzle_dyn_within_blocks(target) & !ABOVE;
    let labels = down.select(through_below, target | by_code(simd, UPWARDS, codes));
    let labels = is_last.select(own_column | SETTLED, labels);
    let rows = (down & !leaves).select(below.rows.swizzle_dyn_within_blocks(target), own_row);

    let step = stays_in_row(labels).select(labels, own_column);
    let mut far = step;
    for _ in 0..STRIP.ilog2() {
        far = far.swizzle_dyn_within_blocks(far);
    }
    let (labels, rows) = (labels.swizzle_dyn_within_blocks(far), rows.swizzle_dyn_within_blocks(far));
    let looping = stays_in_row(labels);
    if !looping.any_true() {
        return Row { labels, rows };
    }

    // A loop closes in its top row, so its first cell is the leftmost that the same jumps pass.
    let (mut far, mut leftmost) = (step, own_column);
    for _ in 0..STRIP.ilog2() {
        leftmost = leftmost.min(leftmost.swizzle_dyn_within_blocks(far));
        far = far.swizzle_dyn_within_blocks(far);
    }
    let first_cell = leftmost.swizzle_dyn_within_blocks(far) | SETTLED;
    Row { labels: looping.select(first_cell, labels), rows: looping.select(own_row, rows) }
}

#[inline(always)]
fn by_code<S: Simd>(simd: S, table: [u8; 16], codes: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array(simd, table)).swizzle_dyn_within_blocks(codes)
}

#[inline(always)]
fn has_top_bit<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    bytes.cast_signed().simd_lt(0)
}

#[inline(always)]
fn stays_in_row<S: Simd>(labels: u8x64<S>) -> mask8x64<S> {
    (labels & (SETTLED | ABOVE)).simd_eq(0)
}

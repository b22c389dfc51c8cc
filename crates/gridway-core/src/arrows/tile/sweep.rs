//! Follows every path to the last cell that it visits in its strip of 16 columns, a row at a time.
//!
//! A row of a strip is one 128-bit lane, so "the value at the cell that I point to" is a byte shuffle on
//! every instruction set, and a wider vector simply holds more strips.
//!
//! Going up, a cell that points down takes the label of the cell below. Its path may come back to its own
//! row, so four rounds of `p = p[p]` follow the paths within the row; what has not settled by then is on
//! or behind a loop. Going down again, the cells whose paths went up take the labels from above.

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64, u16x32};

use super::{CAPACITY, SIDE, STRIP, Tile};
use crate::arrows::STOP;

// A label is a column of the strip and some flags. With none, the path goes on from
// that column of the same row.
/// The path's last cell is in that column, and in the row that goes with the label.
const SETTLED: u8 = 0x80;
/// The path goes on from that column of the row above.
const ABOVE: u8 = 0x40;
/// Beside `SETTLED`: that cell is the first of a loop.
const LOOP: u8 = 0x20;
const COLUMN: u8 = 0x0f;

const WIDTH: usize = 64;
/// By code: the step in columns, and the flag of a label that leads elsewhere than to this row or below.
const SIDEWAYS: [u8; 16] = [1, 1, 0, 255, 255, 255, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
const UPWARDS: [u8; 16] = [0, 0, 0, 0, 0, ABOVE, ABOVE, ABOVE, 0, 0, 0, 0, 0, 0, 0, 0];
const DOWNWARDS: [u8; 16] = [0, 0x80, 0x80, 0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

impl Tile {
    /// Links each cell to the last of its path within its strip, or to the first cell of the loop that
    /// holds it there. Lists the cells whose arrows leave their strips as relays, and returns how many
    /// loops it found.
    ///
    /// With `RUNS`, lists the last cell of each run of cells in a strip's row that share a link or are all
    /// trapped.
    #[inline(always)]
    pub(super) fn sweep<S: Simd, const RUNS: bool>(&mut self, simd: S) -> u32 {
        let (shift, rows, mut loops) = (self.shift, self.area.rows, 0);
        let links = self.links.0.as_chunks_mut::<WIDTH>().0;
        let codes = self.codes.0.as_chunks::<WIDTH>().0;
        self.list.len = 0;
        for left in (0..1 << shift).step_by(WIDTH) {
            let chunk = |row: usize| ((row << shift) + left) % CAPACITY / WIDTH;

            // Until the way down, the links' memory holds the labels and their rows.
            let mut below = Row { labels: u8x64::splat(simd, 0), rows: u8x64::splat(simd, 0) };
            for row in (0..rows).rev() {
                let codes = u8x64::load_array_ref(simd, &codes[chunk(row)]);
                let leaving;
                (below, leaving) = eliminate(simd, codes, row as u8, below, &mut loops);
                let (labels, rows) = bytemuck::cast_slice_mut(&mut links[chunk(row)]).split_at_mut(WIDTH);
                below.labels.store_slice(labels);
                below.rows.store_slice(rows);
                self.relays.push_strip_sides(simd, chunk(row) * WIDTH, leaving);
            }

            let strip_starts = u8x64::from_fn(simd, |lane| (left + lane / STRIP * STRIP) as u8);
            let (mut above, mut run_ends) = (below, [0; SIDE]);
            for (row, run_ends) in run_ends[..rows].iter_mut().enumerate() {
                let links = &mut links[chunk(row)];
                let (labels, rows) = bytemuck::cast_slice(links).split_at(WIDTH);
                let (labels, rows) = (u8x64::from_slice(simd, labels), u8x64::from_slice(simd, rows));
                let (settled, column) = (has_top_bit(labels), labels & COLUMN);
                above = Row {
                    labels: settled.select(labels, above.labels.swizzle_dyn_within_blocks(column)),
                    rows: settled.select(rows, above.rows.swizzle_dyn_within_blocks(column)),
                };
                let (low, high) = (above.labels & COLUMN | strip_starts).interleave(above.rows);
                for (half, links) in [low, high].into_iter().zip(links.chunks_exact_mut(WIDTH / 2)) {
                    let places: u16x32<S> = half.bitcast();
                    if shift == 8 { places } else { (places >> 8) << shift | places & 0xff }
                        .store_slice(links);
                }
                if RUNS {
                    *run_ends = above.run_ends(simd);
                }
            }
            if RUNS {
                for (row, &run_ends) in run_ends[..rows].iter().enumerate() {
                    self.list.push_bits(simd, chunk(row) * WIDTH, run_ends);
                }
            }
        }
        loops
    }
}

#[derive(Clone, Copy)]
struct Row<S: Simd> {
    labels: u8x64<S>,
    rows: u8x64<S>,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    fn run_ends(self, simd: S) -> u64 {
        let trapped = (self.labels & LOOP).simd_eq(LOOP).to_vector().cast_unsigned();
        let (labels, rows) = (self.labels | trapped, self.rows | trapped);
        let right = u8x64::from_fn(simd, |lane| ((lane + 1) % STRIP) as u8);
        let differs = (labels ^ labels.swizzle_dyn_within_blocks(right))
            | (rows ^ rows.swizzle_dyn_within_blocks(right));
        !differs.simd_eq(0).to_bitmask() | 0x8000_8000_8000_8000
    }
}

/// Labels one row, given the row below: every label is then `SETTLED` or `ABOVE`. Also returns a bit for
/// each cell that leaves its strip.
#[inline(always)]
fn eliminate<S: Simd>(simd: S, codes: u8x64<S>, row: u8, below: Row<S>, loops: &mut u32) -> (Row<S>, u64) {
    let own_column = u8x64::from_fn(simd, |lane| (lane % STRIP) as u8);
    let own_row = u8x64::splat(simd, row);

    let target = own_column + by_code(simd, SIDEWAYS, codes);
    // Column -1 or 16, in one signed comparison.
    let leaves = (target + 0x70).cast_signed().simd_lt(0x70);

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
        return (Row { labels, rows }, leaves.to_bitmask());
    }

    // A loop closes in its top row, so its first cell is the leftmost that the same jumps pass.
    let (mut far, mut leftmost) = (step, own_column);
    for _ in 0..STRIP.ilog2() {
        leftmost = leftmost.min(leftmost.swizzle_dyn_within_blocks(far));
        far = far.swizzle_dyn_within_blocks(far);
    }
    let first_cell = leftmost.swizzle_dyn_within_blocks(far);
    *loops += (looping & first_cell.simd_eq(own_column)).to_bitmask().count_ones();
    let labels = looping.select(first_cell | (SETTLED | LOOP), labels);
    (Row { labels, rows: looping.select(own_row, rows) }, leaves.to_bitmask())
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

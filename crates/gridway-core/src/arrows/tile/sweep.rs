//! Follows every path to the last cell that it visits in its strip of 16 columns, a row at a time.
//!
//! A row of a strip is one 128-bit lane, so "the value at the cell that I point to" is a byte shuffle on
//! every instruction set, and a wider vector simply holds more strips.
//!
//! Going up, a cell that points down takes the label of the cell below. Its path may come back to its own
//! row, so four rounds of `p = p[p]` follow the paths within the row; what has not settled by then is on
//! or behind a loop. Going down again, the cells whose paths went up take the labels from above.

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64, u16x32};

use super::link::{MOVES, RUNS};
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
    /// What it finds besides is up to `EXTRA`: [`LINKS`](super::link::LINKS), [`RUNS`] or [`MOVES`].
    #[inline(always)]
    pub(super) fn sweep<S: Simd, const EXTRA: u8>(&mut self, simd: S) -> u32 {
        let (shift, chunks, mut loops) = (self.shift, self.len / WIDTH, 0);
        let across = self.stride() / WIDTH;
        let moves = &mut self.tables.distances.0.as_chunks_mut::<WIDTH>().0[..chunks];
        let links = &mut self.tables.links.0.as_chunks_mut::<WIDTH>().0[..chunks];
        let codes = &self.tables.codes.0.as_chunks::<WIDTH>().0[..chunks];

        // Until the way down, the memory of the links and the moves holds their bytes apart.
        let mut leaving = [0; CAPACITY / WIDTH];
        for chunk in (0..chunks).rev() {
            // No arrow of the last row points down, so any values will do below it.
            let below = (chunk + across).min(chunks - 1);
            let [labels, rows] = load(simd, &links[below]);
            let below = Row { labels, rows, moves: Moves(load(simd, &moves[below])) };
            let (codes, row) = (u8x64::load_array_ref(simd, &codes[chunk]), ((chunk * WIDTH) >> shift) as u8);
            let here;
            (here, leaving[chunk]) = eliminate(simd, codes, row, below, &mut loops);
            store([here.labels, here.rows], &mut links[chunk]);
            if EXTRA == MOVES {
                store(here.moves.0, &mut moves[chunk]);
            }
        }

        let zero = u8x64::splat(simd, 0);
        let mut rows_above = [Row { labels: zero, rows: zero, moves: Moves([zero; 2]) }; SIDE / WIDTH];
        for chunk in 0..chunks {
            let (side, [labels, rows]) = (chunk & (across - 1), load(simd, &links[chunk]));
            let (above, settled, column) = (&mut rows_above[side], has_top_bit(labels), labels & COLUMN);
            above.labels = settled.select(labels, above.labels.swizzle_dyn_within_blocks(column));
            above.rows = settled.select(rows, above.rows.swizzle_dyn_within_blocks(column));
            let strip_starts =
                u8x64::from_fn(simd, |lane| (lane / STRIP * STRIP) as u8) | (side * WIDTH) as u8;
            let (left, right) = (above.labels & COLUMN | strip_starts).interleave(above.rows);
            if EXTRA == MOVES {
                above.moves = Moves(load(simd, &moves[chunk])).plus(above.moves.at(column).unless(settled));
                store(above.moves.0[0].interleave(above.moves.0[1]).into(), &mut moves[chunk]);
            }
            if EXTRA == RUNS {
                self.run_ends[chunk] = above.run_ends(simd);
            }
            store([to_places(left, shift), to_places(right, shift)], &mut links[chunk]);
        }

        self.relays.fill_from_strip_sides(simd, &leaving[..chunks]);
        loops
    }
}

#[derive(Clone, Copy)]
struct Row<S: Simd> {
    labels: u8x64<S>,
    rows: u8x64<S>,
    /// How far the path has come by then. Where nothing reads this, the compiler drops the work.
    moves: Moves<S>,
}

/// The low and the high byte of a count for each cell.
#[derive(Clone, Copy)]
struct Moves<S: Simd>([u8x64<S>; 2]);

impl<S: Simd> Moves<S> {
    #[inline(always)]
    fn at(self, columns: u8x64<S>) -> Self {
        Self([self.0[0].swizzle_dyn_within_blocks(columns), self.0[1].swizzle_dyn_within_blocks(columns)])
    }

    #[inline(always)]
    fn unless(self, zeros: mask8x64<S>) -> Self {
        let kept = !zeros.to_vector().cast_unsigned();
        Self([self.0[0] & kept, self.0[1] & kept])
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.0[0] + other.0[0];
        let minus_carry = low.simd_lt(self.0[0]).to_vector().cast_unsigned();
        Self([low, self.0[1] + other.0[1] - minus_carry])
    }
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

    let one = Moves([u8x64::splat(simd, 1), u8x64::splat(simd, 0)]);
    let moves = below.moves.at(target).unless(!down).plus(one).unless(is_last);

    let step = stays_in_row(labels).select(labels, own_column);
    let (mut far, mut moves_to_far) = (step, moves.unless(!stays_in_row(labels)));
    for _ in 0..STRIP.ilog2() {
        moves_to_far = moves_to_far.plus(moves_to_far.at(far));
        far = far.swizzle_dyn_within_blocks(far);
    }
    let (labels, rows) = (labels.swizzle_dyn_within_blocks(far), rows.swizzle_dyn_within_blocks(far));
    let moves = moves_to_far.plus(moves.at(far));
    let looping = stays_in_row(labels);
    if !looping.any_true() {
        return (Row { labels, rows, moves }, leaves.to_bitmask());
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
    (Row { labels, rows: looping.select(own_row, rows), moves }, leaves.to_bitmask())
}

/// Turns pairs of a column and a row into places.
#[inline(always)]
fn to_places<S: Simd>(pairs: u8x64<S>, shift: u32) -> u8x64<S> {
    let pairs: u16x32<S> = pairs.bitcast();
    if shift == 8 { pairs } else { (pairs >> 8) << shift | pairs & 0xff }.bitcast()
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u16; WIDTH]) -> [u8x64<S>; 2] {
    let (first, second) = bytemuck::cast_slice(words).split_at(WIDTH);
    [u8x64::from_slice(simd, first), u8x64::from_slice(simd, second)]
}

#[inline(always)]
fn store<S: Simd>(vectors: [u8x64<S>; 2], words: &mut [u16; WIDTH]) {
    let (first, second) = bytemuck::cast_slice_mut(words).split_at_mut(WIDTH);
    vectors[0].store_slice(first);
    vectors[1].store_slice(second);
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

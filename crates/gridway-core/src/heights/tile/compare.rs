//! Compares each cell with its neighbours.

use std::hint::select_unpredictable;

use super::Tile;
use super::frame::STRAIGHT_FIRST;
use crate::arrows::{STOP, VOID};
use crate::heights::height::Height;
use crate::simd::vectorize;

impl<H: Height> Tile<'_, H> {
    /// Finds `lower` and `equal`, and gives each cell that is not void a stop.
    ///
    /// Each pair of neighbours is compared once, by the earlier of the two. The later one reads its bits from there,
    /// which takes bytes where the heights would take four or eight.
    pub fn compare(&mut self) {
        let frame = self.frame;
        let run = frame.run();
        let earlier = 0..run.end;
        vectorize!(self.set, _ => {
            let later = |arrow: usize| &self.heights[frame.deltas()[arrow]..][..run.end];
            compare_with_later(
                &self.heights[earlier.clone()],
                [later(0), later(1), later(2), later(3)],
                &mut self.flags[earlier.clone()],
                &mut self.codes[earlier],
            );
            add_earlier(
                (&self.flags[run.clone()], &self.codes[run.clone()]),
                frame.neighbours(&self.flags, run.clone()),
                &mut self.lower[run.clone()],
                &mut self.equal[run],
            );
        });
        frame.fill_ring(&mut self.lower, u8::MAX);
    }

    /// Points each cell that has a lower neighbour at the lowest.
    ///
    /// Straight arrows win ties. So a diagonal leads lower than both cells beside it, and no two can cross.
    pub fn point_at_lowest(&mut self) {
        let run = self.frame.run();
        vectorize!(self.set, _ => lowest(
            &self.heights[run.clone()],
            self.frame.neighbours(&self.heights, run.clone()),
            &mut self.codes[run],
        ));
    }

    /// How many cells are void. The tile must have been compared.
    pub fn count_void(&self) -> u64 {
        let in_row = |codes: &[u8]| codes.iter().map(|&code| u16::from(code == VOID)).sum::<u16>();
        self.frame.rows().map(|row| u64::from(in_row(&self.codes[row]))).sum()
    }
}

/// For the four arrows to later cells: bit `arrow` if that cell is lower, and bit `4 + arrow` if it is higher.
#[inline(always)]
fn compare_with_later<H: Height>(heights: &[H], later: [&[H]; 4], halves: &mut [u8], codes: &mut [u8]) {
    for nth in 0..heights.len() {
        let own = heights[nth];
        let bit = |is_set, nth: usize| select_unpredictable(is_set, (1 << nth) as f32, 0.0);
        let bits =
            |arrow: usize| bit(later[arrow][nth] < own, arrow) + bit(later[arrow][nth] > own, 4 + arrow);
        halves[nth] = small_whole((bits(0) + bits(1)) + (bits(2) + bits(3)));
        codes[nth] = if own == H::VOID { VOID } else { STOP };
    }
}

#[inline(always)]
fn add_earlier((halves, codes): (&[u8], &[u8]), neighbours: [&[u8]; 8], lower: &mut [u8], equal: &mut [u8]) {
    for nth in 0..halves.len() {
        // Arrow `4 + n` leads to the cell whose arrow `n` leads here.
        let theirs = (0..4).fold(0, |all, arrow| all | neighbours[4 + arrow][nth] & 0x11 << arrow);
        let below = halves[nth] & 0x0f | theirs & 0xf0;
        let above = halves[nth] >> 4 | theirs << 4;
        lower[nth] = if codes[nth] == VOID { u8::MAX } else { below };
        equal[nth] = !(below | above);
    }
}

#[inline(always)]
fn lowest<H: Height>(heights: &[H], neighbours: [&[H]; 8], codes: &mut [u8]) {
    for nth in 0..heights.len() {
        let (mut lowest, mut code) = (heights[nth], f32::from(codes[nth]));
        for arrow in STRAIGHT_FIRST {
            let other = neighbours[arrow][nth];
            code = select_unpredictable(other < lowest, arrow as f32, code);
            lowest = if other < lowest { other } else { lowest };
        }
        codes[nth] = small_whole(code);
    }
}

/// A whole number from 0 to 255. Held as a float, it stays in lanes as wide as those of the heights that choose it.
/// The compiler would narrow every choice of an integer to bytes, at twice the cost.
#[inline(always)]
fn small_whole(number: f32) -> u8 {
    (number + (1 << 23) as f32).to_bits() as u8
}

//! Spreads distances over the level ground of a tile.
//!
//! ```text
//! while some vectors of cells are stale:
//!     down the rows, and then up:
//!         lower each stale vector to one more than its least neighbours
//!         if that changed it, it and the vectors round it are stale
//! ```
//!
//! A sweep carries a distance for as long as its path keeps going down, or up, so open ground takes few.

use fearless_simd::{prelude::*, u16x16};

use super::frame::Frame;
use crate::arrows::SIDE;

/// The cells of a vector. A list of distances has room for as many past its frame.
pub(super) const LANES: usize = 16;

/// Lowers each distance to one more than that of a neighbour, until none falls. A cell that holds 0 is in the way.
#[inline(always)]
pub(super) fn spread<S: Simd>(simd: S, frame: Frame, distances: &mut [u16]) {
    let (rows, cols) = (frame.area.rows, frame.area.cols);
    // For each row of the frame: a bit for each vector that can fall at all, and one for each that is stale.
    let mut open = [0u32; SIDE + 2];
    for (open, row) in open[1..].iter_mut().zip(frame.rows()) {
        for (nth, first) in row.step_by(LANES).enumerate() {
            *open |= u32::from(u16x16::from_slice(simd, &distances[first..][..LANES]).simd_gt(1).any_true())
                << nth;
        }
    }
    let mut stale = open;
    let mut is_upward = false;
    while stale.iter().zip(&open).fold(0, |any, (stale, open)| any | stale & open) != 0 {
        for nth in 0..rows {
            let row = if is_upward { rows - nth } else { 1 + nth };
            let vectors = std::mem::take(&mut stale[row]) & open[row];
            if vectors != 0 {
                let changed = lower_row(simd, &mut distances[(row - 1) * frame.stride()..], cols, vectors);
                stale[row - 1..=row + 1]
                    .iter_mut()
                    .for_each(|it| *it |= changed | changed << 1 | changed >> 1);
            }
        }
        is_upward = !is_upward;
    }
}

/// Lowers some vectors of the second row of `distances`, and returns those that changed.
#[inline(always)]
fn lower_row<S: Simd>(simd: S, distances: &mut [u16], cols: usize, vectors: u32) -> u32 {
    let stride = cols + 2;
    let mut lowered = [u16x16::splat(simd, 0); SIDE / LANES];
    let mut changed = 0;
    for nth in set_bits(vectors) {
        let near = &distances[nth * LANES..][..2 * stride + 2 + LANES];
        // Less 1, a cell that is in the way wraps round to the greatest distance.
        let mut least = u16x16::splat(simd, u16::MAX - 2);
        for first in [0, 1, 2, stride, stride + 2, 2 * stride, 2 * stride + 1, 2 * stride + 2] {
            least = least.min(u16x16::from_slice(simd, &near[first..][..LANES]) - 1);
        }
        let own = u16x16::from_slice(simd, &near[stride + 1..][..LANES]);
        let is_in_row = u16x16::from_fn(simd, |lane| lane as u16).simd_lt((cols - nth * LANES) as u16);
        let falls = (least + 2).simd_lt(own) & is_in_row;
        lowered[nth] = falls.select(least + 2, own);
        changed |= u32::from(falls.any_true()) << nth;
    }
    // A load that overlaps a recent store stalls, so the stores come last.
    for nth in set_bits(changed) {
        lowered[nth].store_slice(&mut distances[stride + 1 + nth * LANES..][..LANES]);
    }
    changed
}

#[inline(always)]
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

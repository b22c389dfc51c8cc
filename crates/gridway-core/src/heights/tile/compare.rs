//! Compares each cell with its neighbours.

use std::hint::select_unpredictable;

use super::Tile;
use super::frame::STRAIGHT_FIRST;
use crate::arrows::{STOP, VOID};
use crate::heights::height::Height;
use crate::simd::vectorize;

impl<H: Height> Tile<'_, H> {
    /// Finds `lower` and `equal`, and points each cell at its lowest neighbour. One with none lower gets a stop.
    ///
    /// Straight arrows win ties. So a diagonal leads lower than both cells beside it, and no two can cross.
    pub fn compare(&mut self) {
        let frame = self.frame;
        vectorize!(self.set, _ => compare_run(
            &self.heights[frame.run()],
            frame.neighbours(&self.heights, frame.run()),
            &mut self.lower[frame.run()],
            &mut self.equal[frame.run()],
            &mut self.codes[frame.run()],
        ));
        frame.fill_ring(&mut self.lower, u8::MAX);
    }
}

#[inline(always)]
fn compare_run<H: Height>(
    heights: &[H],
    neighbours: [&[H]; 8],
    all_lower: &mut [u8],
    all_equal: &mut [u8],
    codes: &mut [u8],
) {
    for nth in 0..heights.len() {
        let own = heights[nth];
        let (mut lower, mut equal) = (0u32, 0u32);
        let (mut lowest, mut code) = (own, u32::from(STOP));
        for arrow in STRAIGHT_FIRST {
            let other = neighbours[arrow][nth];
            lower |= u32::from(other < own) << arrow;
            equal |= u32::from(other == own) << arrow;
            code = select_unpredictable(other < lowest, arrow as u32, code);
            lowest = if other < lowest { other } else { lowest };
        }
        let is_void = own == H::VOID;
        all_lower[nth] = select_unpredictable(is_void, u32::MAX, lower) as u8;
        all_equal[nth] = equal as u8;
        codes[nth] = select_unpredictable(is_void, u32::from(VOID), code) as u8;
    }
}

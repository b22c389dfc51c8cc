//! Breaks the ties between equal heights, and finds the cells that may be saddles.
//!
//! Go round a cell, and its lower neighbours form *arcs* of cells that touch each other. The cells of one arc are
//! joined already below it, so a cell can join two hollows only if it has two arcs. Few cells have, and each needs but
//! one edge for each arc that its own arrow does not lead into.

use std::hint::select_unpredictable;

use super::Tile;
use super::frame::{STRAIGHT_FIRST, list_flagged};
use crate::arrows::{STOP, VOID};
use crate::heights::height::Height;
use crate::simd::vectorize;

/// A set of arrows has bit `code` for each. These are the straight ones.
const STRAIGHT: u8 = 0b0101_0101;
/// Those that lead to a cell earlier in row order: W, NW, N and NE.
const EARLIER: u8 = 0b1111_0000;

/// One arrow into each arc of a set: its first straight one, clockwise, if it has any. The arc that holds all four
/// straight arrows has no first, and is left out.
#[inline(always)]
const fn arcs(set: u8) -> u8 {
    let straight = set & STRAIGHT & !set.rotate_left(2);
    let lone_diagonals = set & !STRAIGHT & !set.rotate_left(1) & !set.rotate_right(1);
    straight | lone_diagonals
}

/// For a cell's code and its set of lower neighbours: one arrow into each arc that the cell's own does not lead into.
pub(super) static OTHER_ARCS: [[u8; 256]; STOP as usize + 1] = {
    let mut table = [[0; 256]; STOP as usize + 1];
    let mut nth = 0;
    while nth < 256 * table.len() {
        let (code, set) = (nth / 256, nth as u8);
        table[code][set as usize] = other_arcs(set, code as u32);
        nth += 1;
    }
    table
};

const fn other_arcs(set: u8, code: u32) -> u8 {
    match (arcs(set), code == STOP as u32) {
        (0, true) => set & 1,
        (0, false) => 0,
        (all, true) => all,
        (all, false) => {
            // The own arc begins at the next straight arrow at the latest, or else somewhere before.
            let latest = if code % 2 == 1 && set.rotate_right(code + 1) & 1 != 0 { code + 1 } else { code };
            let back = all.rotate_right(latest + 1).leading_zeros();
            all & !1u8.rotate_left(latest + 8 - back)
        }
    }
}

impl<H: Height> Tile<'_, H> {
    /// Completes `lower` and `codes`, and lists the cells that may be saddles. If the tile has not been tilted, row
    /// order alone breaks ties, and the arrows serve only for filling.
    pub fn descend(&mut self, is_tilted: bool) {
        if is_tilted {
            self.point_at_lowest();
        }
        let frame = self.frame;
        let run = frame.run();
        let stops = self.stops();
        vectorize!(self.set, simd => {
            let equal = &self.equal[run.clone()];
            let (lower, codes) = (&mut self.lower[run.clone()], &mut self.codes[run.clone()]);
            if is_tilted {
                let neighbours = frame.neighbours(&self.to_exit, run.clone());
                break_ties(&self.to_exit[run.clone()], neighbours, equal, lower, codes);
            } else {
                point_at_any(equal, lower, codes);
            }
            for (flag, &lower) in self.flags[run.clone()].iter_mut().zip(&*lower) {
                *flag = arcs(lower) & arcs(lower).wrapping_sub(1);
            }
            for stop in stops {
                (self.codes[stop], self.flags[stop]) = (STOP, 1);
            }
            self.listed.len = 0;
            list_flagged(simd, &mut self.flags, run, &mut self.listed);
        });
    }
}

#[inline(always)]
fn break_ties(tilts: &[u16], neighbours: [&[u16]; 8], equal: &[u8], lower: &mut [u8], codes: &mut [u8]) {
    for nth in 0..tilts.len() {
        let (mut below, mut least, mut code) = (0, u16::MAX, u16::from(STOP));
        for arrow in STRAIGHT_FIRST {
            let other = neighbours[arrow][nth];
            let is_equal = u16::from(equal[nth]) & 1 << arrow != 0;
            let is_below = is_equal & (other < tilts[nth] + u16::from(EARLIER >> arrow & 1));
            below |= u16::from(is_below) << arrow;
            let other = select_unpredictable(is_below, other, u16::MAX);
            code = select_unpredictable(other < least, arrow as u16, code);
            least = least.min(other);
        }
        codes[nth] = select_unpredictable(lower[nth] == 0, code as u8, codes[nth]);
        lower[nth] |= below as u8;
    }
}

/// For filling, to which any lower neighbour is as good as the lowest.
#[inline(always)]
fn point_at_any(equal: &[u8], lower: &mut [u8], codes: &mut [u8]) {
    for ((&equal, lower), own_code) in equal.iter().zip(lower).zip(codes) {
        *lower |= equal & EARLIER;
        let mut code = STOP;
        for arrow in STRAIGHT_FIRST.into_iter().rev() {
            code = select_unpredictable(*lower & 1 << arrow != 0, arrow as u8, code);
        }
        *own_code = select_unpredictable(*own_code == VOID, VOID, code);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arrows::STEPS;

    /// The arrows of a set whose cells touch that of `first`, directly or through others of the set.
    fn arc_of(first: usize, set: u8) -> u8 {
        let touch =
            |a: usize, b: usize| (STEPS[a].0 - STEPS[b].0).abs().max((STEPS[a].1 - STEPS[b].1).abs()) <= 1;
        let grown = |arc: u8| (0..8).filter(move |&a| (0..8).any(|b| arc >> b & 1 != 0 && touch(a, b)));
        (0..8).fold(1 << first, |arc, _| grown(arc).fold(0, |all, arrow| all | 1 << arrow) & set)
    }

    #[test]
    fn every_other_arc_gets_one_arrow() {
        for set in 0..=u8::MAX {
            let members = || (0..8).filter(move |arrow| set >> arrow & 1 != 0);
            for code in members().chain([STOP.into()]) {
                let others = OTHER_ARCS[code][usize::from(set)];
                assert_eq!(others & !set, 0);
                for arc in members().map(|arrow| arc_of(arrow, set)) {
                    let is_own = u16::from(arc) >> code & 1 != 0;
                    assert_eq!((others & arc).count_ones(), u32::from(!is_own), "{set:08b}, {code}");
                    assert!(others & arc & !STRAIGHT == 0 || arc.count_ones() == 1);
                }
            }
        }
    }
}

//! Tilts level ground: the cells that have a neighbour of their own height, but none that is lower.
//!
//! Two level neighbours have the same height, so from here on no height is needed. An *exit* is a neighbour of that
//! height which is not level. Each level cell has two distances, in steps over level ground: to an exit, and from
//! higher ground. Its tilt is twice the first less the second. A step towards the exit thus always leads down, and
//! most if it also leads away from the higher ground.

use std::hint::select_unpredictable;

use super::Tile;
use super::spread::spread;
use crate::arrows::{Border, STEPS};
use crate::heights::height::Height;
use crate::simd::vectorize;
use crate::{Cell, Rect};

/// Distances are counted up to here, so that a tilt fits in a key. Further from an exit, and where there is none,
/// water makes for the middle of the level ground, and the saddles lead it out along that.
const FAR: u16 = 2500;

/// Above every tilt. A cell that is not level has a tilt of 0.
pub(super) const TILTS: u32 = 3 * FAR as u32;

/// The two distances of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::heights) struct Distances {
    to_exit: u16,
    from_high: u16,
}

impl Distances {
    pub const NOT_LEVEL: Self = Self { to_exit: 0, from_high: 0 };
    /// Of a cell that has not been measured yet.
    pub const UNKNOWN: Self = Self { to_exit: FAR, from_high: FAR };
    /// Of a cell that never will be, since it lies in another block. Paths draw together away from it, but only where
    /// no higher ground is near.
    pub const FOREIGN: Self = Self { to_exit: FAR, from_high: FAR / 2 };

    #[inline(always)]
    pub fn tilt(self) -> u16 {
        select_unpredictable(self.to_exit == 0, 0, 2 * self.to_exit + FAR - self.from_high)
    }

    /// The lesser of each distance.
    pub fn min(self, other: Self) -> Self {
        Self { to_exit: self.to_exit.min(other.to_exit), from_high: self.from_high.min(other.from_high) }
    }
}

/// The best distances that a level cell of an area gets from its equal neighbours in the ring.
pub(in crate::heights) fn best_offer(
    cell: Cell,
    equal: u8,
    area: Rect,
    ring: impl Fn(Cell) -> Distances,
) -> Distances {
    let neighbours = (0..8).filter(|arrow| equal >> arrow & 1 != 0).map(|arrow| cell.moved(STEPS[arrow]));
    let offers = neighbours.filter(|&other| !area.contains(other)).map(|other| match ring(other) {
        Distances::NOT_LEVEL => Distances { to_exit: 1, from_high: FAR },
        Distances { to_exit, from_high } => Distances { to_exit: to_exit + 1, from_high: from_high + 1 },
    });
    offers.fold(Distances::UNKNOWN, Distances::min)
}

impl<H: Height> Tile<'_, H> {
    /// Whether any cell of the border is level. The tile must have been compared.
    pub fn has_level_border(&self) -> bool {
        self.border().any(|(_, index)| is_level(self.lower[index], self.equal[index]))
    }

    /// Finds the distances of every cell, given those in the ring.
    pub fn measure(&mut self, ring: impl Fn(Cell) -> Distances) {
        let frame = self.frame;
        let stops: Vec<usize> = self.stops().collect();
        vectorize!(self.set, _ => self.seed(&stops));
        for (cell, index) in self.border() {
            if self.to_exit[index] != 0 {
                let offer = best_offer(cell, self.equal[index], frame.area, &ring);
                self.to_exit[index] = self.to_exit[index].min(offer.to_exit);
                self.from_high[index] = self.from_high[index].min(offer.from_high);
            }
        }
        for distances in [&mut self.to_exit, &mut self.from_high] {
            vectorize!(self.set, simd => spread(simd, frame, distances));
        }
    }

    /// The distances of each slot of the border, with its equal neighbours. The tile must have been measured.
    pub fn border_distances(&self) -> Vec<(Distances, u8)> {
        let distances = |index| Distances { to_exit: self.to_exit[index], from_high: self.from_high[index] };
        self.border().map(|(_, index)| (distances(index), self.equal[index])).collect()
    }

    /// Replaces the distances to an exit by the tilts, and adds those of the ring.
    pub fn tilt(&mut self, ring: impl Fn(Cell) -> u16) {
        let run = self.frame.run();
        vectorize!(self.set, _ => {
            for (tilt, &from_high) in self.to_exit[run.clone()].iter_mut().zip(&self.from_high[run]) {
                *tilt = Distances { to_exit: *tilt, from_high }.tilt();
            }
        });
        self.frame.ring().for_each(|(cell, index)| self.to_exit[index] = ring(cell));
    }

    fn border(&self) -> impl Iterator<Item = (Cell, usize)> + use<H> {
        let frame = self.frame;
        Border::new(frame.area, self.relief.grid).cells().map(move |cell| (cell, frame.index(cell)))
    }

    /// Gives each level cell a distance of 1 where the tile alone shows that, and else [`FAR`]. All others get 0.
    #[inline(always)]
    fn seed(&mut self, stops: &[usize]) {
        let frame = self.frame;
        let run = frame.run();
        let (lower, equal) = (&self.lower[run.clone()], &self.equal[run.clone()]);
        for ((is_exit, &lower), &equal) in self.flags[run.clone()].iter_mut().zip(lower).zip(equal) {
            *is_exit = if is_level(lower, equal) { 0 } else { u8::MAX };
        }
        stops.iter().for_each(|&stop| self.flags[stop] = u8::MAX);
        frame.fill_ring(&mut self.flags, 0);
        seed_run(
            equal,
            &self.flags[run.clone()],
            frame.neighbours(&self.flags, run.clone()),
            &mut self.to_exit[run.clone()],
            &mut self.from_high[run],
        );
        frame.fill_ring(&mut self.to_exit, 0);
        frame.fill_ring(&mut self.from_high, 0);
    }
}

#[inline(always)]
fn is_level(lower: u8, equal: u8) -> bool {
    (lower == 0) & (equal != 0)
}

#[inline(always)]
fn seed_run(
    equal: &[u8],
    not_level: &[u8],
    neighbours_not_level: [&[u8]; 8],
    to_exit: &mut [u16],
    from_high: &mut [u16],
) {
    let (not_level, to_exit, from_high) =
        (&not_level[..equal.len()], &mut to_exit[..equal.len()], &mut from_high[..equal.len()]);
    for nth in 0..equal.len() {
        let mut exits = 0;
        for (arrow, not_level) in neighbours_not_level.iter().enumerate() {
            exits |= not_level[nth] & 1 << arrow;
        }
        // A choice here would become a branch, and the loop would lose its vectors.
        let if_level = !(not_level[nth] as i8) as u16;
        let distance = |is_beside: bool| (FAR - (FAR - 1) * u16::from(is_beside)) & if_level;
        to_exit[nth] = distance(exits & equal[nth] != 0);
        from_high[nth] = distance(equal[nth] != u8::MAX);
    }
}

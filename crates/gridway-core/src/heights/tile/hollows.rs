//! Finds the hollows of a tile, joins each to a gate, and makes the tile's rim.

use super::Tile;
use super::descend::OTHER_ARCS;
use super::frame::{CAPACITY, Frame};
use super::level::TILTS;
use crate::arrows::{Border, STOP};
use crate::heights::forest::{Edge, hang, retain, span, span_with_ways};
use crate::heights::height::Height;
use crate::heights::rim::{Rim, Saddle, Step, opposite};
use crate::window::Window;

/// The hollow of a cell of the ring, unless that is off the grid.
const IN_RING: u16 = u16::MAX;

const _: () = assert!(TILTS as u64 * CAPACITY as u64 * 8 <= 1 << u32::BITS, "a tie fits in a key");

/// What is kept of each cell of a tile's frame until the tile is finished.
#[derive(Clone, Copy)]
pub(in crate::heights) struct Kept<Numbers, Codes> {
    /// The number of its hollow. The gates come first.
    pub hollows: Numbers,
    /// Its arrow, carved so that it leads to a gate. Empty unless arrows are wanted.
    pub codes: Codes,
}

/// What is kept of each hollow.
pub(in crate::heights) struct Hollows<H> {
    /// The gate into which it spills.
    pub gates: Vec<u16>,
    /// The highest saddle on its way there.
    pub waterlines: Vec<H>,
}

/// What orders the saddles of one height, as in a [`Saddle`].
#[derive(Clone, Copy)]
struct Tie {
    tilt: u16,
    index: usize,
    arrow: u8,
}

impl Tie {
    #[inline(always)]
    fn pack(self) -> u32 {
        (u32::from(self.tilt) * CAPACITY as u32 + self.index as u32) * 8 + u32::from(self.arrow)
    }

    #[inline(always)]
    fn unpack(tie: u32) -> Self {
        let (tilt, index) = (tie / 8 / CAPACITY as u32, tie / 8 % CAPACITY as u32);
        Self { tilt: tilt as u16, index: index as usize, arrow: (tie % 8) as u8 }
    }
}

impl<H: Height> Tile<'_, H> {
    /// The tile must have descended, and have been tilted if codes are to be kept.
    pub fn reduce(&mut self, kept: Kept<&mut [u16], &mut [u8]>, is_tilted: bool) -> (Hollows<H>, Rim) {
        let (frame, grid) = (self.frame, self.relief.grid);
        let hollows = kept.hollows;
        self.number_hollows(hollows);
        let (gates, count) = (self.basins.on_border, self.basins.count);
        let crossings = self.find_saddles(hollows, is_tilted);

        let mut chosen = Vec::with_capacity(2 * count);
        let ways = span_with_ways(count, gates, &mut self.edges, &mut chosen);
        let mut own = Hollows::<H> {
            gates: ways.iter().map(|&(_, gate)| gate as u16).collect(),
            waterlines: ways.iter().map(|&(key, _)| H::of_key(key).0).collect(),
        };
        own.waterlines[..gates].fill(H::VOID);

        let deltas = frame.deltas();
        let cells = |key| {
            let Tie { index, arrow, .. } = Tie::unpack(H::of_key(key).1);
            ([index, index.wrapping_add(deltas[usize::from(arrow)])], arrow)
        };
        let ends = |key| cells(key).0.map(|index| u32::from(hollows[index]));
        if !kept.codes.is_empty() {
            let forest: Vec<_> = chosen.iter().map(|&key| ends(key)).collect();
            for branch in hang(count, 0..gates as u32, &forest) {
                let ([upper, lower], arrow) = cells(chosen[branch.edge as usize]);
                let is_upper = forest[branch.edge as usize][0] == branch.node;
                let (from, arrow) = if is_upper { (upper, arrow) } else { (lower, opposite(arrow)) };
                carve(frame, &mut self.codes, hollows, from, arrow);
            }
            kept.codes.copy_from_slice(&self.codes[..frame.len()]);
        }

        chosen.clear();
        span(gates, 0, &mut self.edges, &mut chosen);
        let between_gates = |key| self.saddle(key, ends(key).map(|hollow| own.gates[hollow as usize].into()));
        let saddles = chosen.into_iter().map(between_gates).collect();
        let slots =
            Border::new(frame.area, grid).cells().map(|cell| hollows[frame.index(cell)].into()).collect();
        (own, Rim { grid, area: frame.area, gates: gates as u32, slots, saddles, crossings })
    }

    fn number_hollows(&mut self, hollows: &mut [u16]) {
        let frame = self.frame;
        let codes = Window { area: frame.area, stride: frame.stride(), values: &self.codes[frame.run()] };
        self.basins.find(&codes, self.relief.stops_within(frame.area));
        frame.rows().zip(self.basins.rows()).for_each(|(row, numbers)| hollows[row].copy_from_slice(numbers));
        frame.ring().for_each(|(cell, index)| {
            hollows[index] = if self.relief.grid.contains(cell) { IN_RING } else { 0 }
        });
    }

    /// Leaves the saddles within the tile in `edges`, and returns those that lead into other tiles.
    fn find_saddles(&mut self, hollows: &[u16], is_tilted: bool) -> Vec<Saddle> {
        let (frame, grid) = (self.frame, self.relief.grid);
        let deltas = frame.deltas();
        let edge = |index: u32, arrows: u8| {
            let (index, arrow) = (index as usize, arrows.trailing_zeros() as u8 % 8);
            let tilt = if is_tilted { self.to_exit[index] } else { 0 };
            let ends = [index, index.wrapping_add(deltas[usize::from(arrow)])].map(|end| hollows[end].into());
            Edge { key: self.heights[index].key(Tie { tilt, index, arrow }.pack()), ends }
        };
        // Most cells have one other arc, and none has more than four. Each round takes one from every cell.
        let other_arcs = |&index: &u32| {
            (
                index,
                OTHER_ARCS[usize::from(self.codes[index as usize])][usize::from(self.lower[index as usize])],
            )
        };
        self.arcs.clear();
        self.arcs.extend(self.listed.as_slice().iter().map(other_arcs));
        self.edges.clear();
        while !self.arcs.is_empty() {
            retain(&mut self.arcs, |&(_, arrows)| arrows != 0);
            self.edges.extend(
                self.arcs
                    .iter_mut()
                    .map(|(index, arrows)| edge(*index, std::mem::replace(arrows, *arrows & (*arrows - 1)))),
            );
        }
        let is_leaving = |edge: &Edge<H::Key>| edge.ends[1] == IN_RING.into();
        let take = |edge: &mut Edge<_>| std::mem::replace(edge, Edge { ends: [0, 0], ..*edge });
        let leaving: Vec<_> = self.edges.iter_mut().filter(|edge| is_leaving(edge)).map(take).collect();

        let exits = self.basins.exits().map(|(from, arrow)| {
            Saddle::new(f64::VOID, 0, Step::new(from, arrow, grid), [hollows[frame.index(from)].into(), 0])
        });
        let saddles = leaving.into_iter().map(|edge| self.saddle(edge.key, [edge.ends[0], 0]));
        exits.chain(saddles).collect()
    }

    fn saddle(&self, key: H::Key, ends: [u32; 2]) -> Saddle {
        let (height, tie) = H::of_key(key);
        let Tie { tilt, index, arrow } = Tie::unpack(tie);
        let step = Step::new(self.frame.cell(index), arrow, self.relief.grid);
        Saddle::new(height.widen_to_f64(), tilt, step, ends)
    }
}

/// Gives a cell a new arrow, and turns round the path that led from it, as far as that stays in the tile.
#[inline]
pub(super) fn carve(frame: Frame, codes: &mut [u8], hollows: &[u16], mut index: usize, mut arrow: u8) {
    let deltas = frame.deltas();
    while hollows[index] != IN_RING {
        let old = std::mem::replace(&mut codes[index], arrow);
        if old >= STOP {
            return;
        }
        index = index.wrapping_add(deltas[usize::from(old)]);
        arrow = opposite(old);
    }
}

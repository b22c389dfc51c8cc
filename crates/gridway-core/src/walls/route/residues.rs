//! Costs modulo 4. Neighbours' costs differ by little, so two bits tell whether a move is tight.

use fearless_simd::Simd;

use crate::walls::WallGrid;
use crate::walls::wavefront::{Bits, Board, Front, Meeting, Recorder};
use crate::{Rect, Result, memory};

/// For each patch of a front: the lowest two bits of its cells' levels.
#[derive(Default)]
pub(super) struct Residues(Vec<[Bits; 2]>);

impl Recorder for Residues {
    const REUSES_PATCHES: bool = false;

    fn reserve(&mut self, patches: usize, capacity: usize) -> Result<()> {
        memory::extend_zeroed(&mut self.0, patches, capacity)
    }

    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, patch: usize, _: usize, cells: Board<S>, level: u64) {
        for (bit, plane) in self.0[patch].iter_mut().enumerate() {
            (Board::load(simd, plane) | (cells & Board::splat(simd, level >> bit & 1 != 0))).store(plane);
        }
    }
}

/// The cost from the starts that each cell has if it lies on a cheapest path.
///
/// The front from the starts knows it, and the front from the goals knows what is left to pay. Between the
/// two no wall is left to break, so an open cell there costs what the first front has paid.
pub(super) struct Costs<'a> {
    pub grid: &'a WallGrid,
    pub fronts: &'a [Front; 2],
    pub residues: &'a [Residues; 2],
    /// `None` if there are no goals, and only the first front counts.
    pub meeting: Option<Meeting>,
}

#[derive(Default)]
pub(super) struct TileCosts {
    /// The lowest two bits of the cost.
    pub cost: [Bits; 2],
    pub open: Bits,
    /// The cells that may lie on a path.
    pub usable: Bits,
}

impl Costs<'_> {
    #[inline(always)]
    pub fn of_tile<S: Simd>(&self, simd: S, tile: usize, area: Rect) -> TileCosts {
        let (mut found, mut passable) = (TileCosts::default(), Bits::default());
        self.grid.gather(area, &mut found.open, &mut passable);
        let (open, passable) = (Board::load(simd, &found.open), Board::load(simd, &passable));

        let mut usable = open & Board::splat(simd, self.meeting.is_some());
        let mut cost = constant(simd, self.fronts[0].level);
        for side in [1, 0] {
            let meeting = self.meeting.filter(|meeting| meeting.from_both_ends);
            let patch = if side == 0 || meeting.is_some() { self.fronts[side].patch(tile) } else { None };
            let Some((number, patch)) = patch else { continue };
            let [low, high] = &self.residues[side].0[number];
            let mut own = [Board::load(simd, low), Board::load(simd, high)];
            if let (1, Some(meeting)) = (side, meeting) {
                // Both fronts pay for a wall: the total, less this level, plus the cell's own wall.
                let negated = [own[0], own[1].xor(own[0])];
                let own_wall = [passable.without(open), Board::splat(simd, false)];
                own = add(add(negated, own_wall), constant(simd, meeting.walls));
            }
            let reached = passable.without(Board::load(simd, &patch.fresh));
            usable = usable | reached;
            for bit in 0..2 {
                cost[bit] = (own[bit] & reached) | cost[bit].without(reached);
            }
        }
        usable.store(&mut found.usable);
        cost[0].store(&mut found.cost[0]);
        cost[1].store(&mut found.cost[1]);
        found
    }
}

#[inline(always)]
fn constant<S: Simd>(simd: S, value: u64) -> [Board<S>; 2] {
    [Board::splat(simd, value & 1 != 0), Board::splat(simd, value & 2 != 0)]
}

#[inline(always)]
fn add<S: Simd>(a: [Board<S>; 2], b: [Board<S>; 2]) -> [Board<S>; 2] {
    [a[0].xor(b[0]), a[1].xor(b[1]).xor(a[0] & b[0])]
}

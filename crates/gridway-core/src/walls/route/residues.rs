//! Costs modulo 4. Neighbours' costs differ by little, so two bits tell whether a move is tight.
//!
//! A number for each cell of a square is kept as two boards, of the low and of the high bits, so that one
//! operation on boards does arithmetic on 1,024 cells.

use fearless_simd::Simd;

use crate::walls::WallGrid;
use crate::walls::atlas::Atlas;
use crate::walls::bits::Bits;
use crate::walls::wavefront::{BACKWARD, Board, FORWARD, Front, Meeting, Recorder};
use crate::{Result, memory};

/// For each patch of a front: the lowest two bits of its cells' levels.
#[derive(Default)]
pub(super) struct Residues(Vec<[Bits; 2]>);

impl Recorder for Residues {
    const REUSES_PATCHES: bool = false;

    fn reserve(&mut self, patches: usize, capacity: usize) -> Result<()> {
        memory::extend_zeroed(&mut self.0, patches, capacity)
    }

    /// Adds the cells to each of the two planes whose bit is set in the level.
    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, patch: usize, _: usize, cells: Board<S>, level: u64) {
        for (bit, plane) in self.0[patch].iter_mut().enumerate() {
            if level >> bit & 1 != 0 {
                (Board::load(simd, plane) | cells).store(plane);
            }
        }
    }
}

/// The cost from the starts that each cell has if it lies on a cheapest path.
///
/// The front from the starts knows it, and the front from the goals knows what is left to pay. Between the
/// two no wall is left to break, so an open cell there costs what the first front has paid.
pub(super) struct PathCosts<'a> {
    /// The walls.
    pub grid: &'a WallGrid,
    /// The fronts, as they were when the search ended.
    pub fronts: &'a [Front; 2],
    /// The levels that each front has recorded.
    pub residues: &'a [Residues; 2],
    /// How the fronts met; `None` if there are no goals, and only the front from the starts counts.
    pub meeting: Option<Meeting>,
}

/// Whether a search by length follows the moves of a path, or goes against them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// From the starts towards the goals.
    Forward,
    /// From the goals towards the starts.
    Backward,
}

/// What a search by length needs to know of the cells of a square.
pub(super) struct SquareCosts<S: Simd> {
    /// The low and the high bit of each cell's cost modulo 4.
    pub cost: [Board<S>; 2],
    /// The open cells.
    pub open: Board<S>,
    /// The cells that may lie on a path.
    pub usable: Board<S>,
}

impl<S: Simd> SquareCosts<S> {
    /// The costs as they are once each cell's own wall is paid, or before that.
    #[inline(always)]
    pub fn cost_if(&self, is_paid: bool) -> [Board<S>; 2] {
        // Taking 1 off flips the low bit, and the high one too if it must borrow.
        let [low, high] = self.cost;
        let walls = self.usable.without(self.open);
        if is_paid { self.cost } else { [low.xor(walls), high.xor(walls.without(low))] }
    }
}

impl PathCosts<'_> {
    /// The costs in one square, which may lie off the grid. Each line overrides those before it:
    ///
    /// ```text
    /// open, and reached by neither front: the forward front's last level
    /// reached by the backward front:      the total, less its level there, plus 1 on a wall
    /// reached by the forward front:       its level there
    /// ```
    #[inline(always)]
    pub fn of_square<S: Simd>(&self, simd: S, square: usize) -> SquareCosts<S> {
        let [mut open, mut passable] = [Bits::default(); 2];
        if let Some(area) = Atlas::new(self.grid.shape()).area(square) {
            self.grid.gather(area, &mut open, &mut passable);
        }
        let open = Board::load(simd, &open);
        let passable = Board::load(simd, &passable);

        let mut usable = open & Board::splat(simd, self.meeting.is_some());
        let mut cost = constant(simd, self.fronts[FORWARD].level);
        for which in [BACKWARD, FORWARD] {
            let meeting = self.meeting.filter(|meeting| meeting.has_backward_front);
            let patch =
                if which == FORWARD || meeting.is_some() { self.fronts[which].patch(square) } else { None };
            let Some((number, patch)) = patch else { continue };
            let [low, high] = &self.residues[which].0[number];
            let mut own = [Board::load(simd, low), Board::load(simd, high)];
            if let (BACKWARD, Some(meeting)) = (which, meeting) {
                // Both fronts pay for the cell's own wall, so it is added back. Modulo 4, negating a
                // number swaps 1 and 3: the high bit flips where the low one is set.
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
        SquareCosts { cost, open, usable }
    }
}

/// One number, modulo 4, for every cell.
#[inline(always)]
fn constant<S: Simd>(simd: S, value: u64) -> [Board<S>; 2] {
    [Board::splat(simd, value & 1 != 0), Board::splat(simd, value & 2 != 0)]
}

/// Each cell's sum modulo 4. The low bits carry into the high ones where both are set.
#[inline(always)]
fn add<S: Simd>(a: [Board<S>; 2], b: [Board<S>; 2]) -> [Board<S>; 2] {
    [a[0].xor(b[0]), a[1].xor(b[1]).xor(a[0] & b[0])]
}

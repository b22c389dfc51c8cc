//! Joins many regions along a spanning tree of the cheapest tunnels between them (Mehlhorn, 1988).
//!
//! ```text
//! for each level, from 1:              (the walls broken on the way from a cell's owner)
//!     each cell of the level claims its free neighbours: open ones for this level, and walls for the next
//!     where it meets a cell of another owner, the two ways back make a tunnel
//!     dig the tunnels between owners that are not yet joined, the shorter ones first
//! ```
//!
//! Once most regions are joined, they claim no more, and wait for the others to come to them. In a cave that
//! happens at the first level, and saves most of the work.

use crate::ticker::Ticker;
use crate::walls::{Terrain, WallGrid, directions_in};
use crate::window::load;
use crate::{Cell, Machine, Result, memory, progress};

/// The cells that a thread takes at a time.
const TASK_CELLS: usize = 1 << 20;

// A cell's state begins as its terrain's code.
const OPEN: u8 = Terrain::Open as u8;
const WALL: u8 = Terrain::Wall as u8;
/// A cell on which ways back end: one of a wanted region, or of a tunnel.
const HOME: u8 = 8;
/// A claimed cell. [`BACK`] holds the side of the cell that claimed it.
const CLAIMED: u8 = 16;
const BACK: u8 = 7;
/// Set on a claimed cell whose level is odd.
const ODD: u8 = 32;

/// Pairs of neighbouring cells that have different owners: those with the shorter tunnels, and the rest.
type Meetings = [Vec<[u32; 2]>; 2];

struct Digger<'a, const SIDES: usize> {
    states: Vec<u8>,
    /// For each cell that is claimed or at home: the region that it belongs to.
    owners: &'a mut [u32],
    /// What leads to the neighbour on each side, clockwise.
    offsets: [usize; SIDES],
    /// Union-find over the regions.
    parents: Vec<u32>,
    /// For each root: how many regions it has joined.
    sizes: Vec<u32>,
    /// How many regions are wanted.
    wanted: u32,
    /// The root with the most.
    largest: u32,
    /// The cells of the tunnels so far.
    dug: Vec<u32>,
    ticker: Ticker,
}

/// The indices of the cells of tunnels that join the wanted regions, whose numbers it spoils; `None` if solid cells
/// bar the way. The grid's edge must have no cell but solid ones and those of a wanted region.
pub(super) fn dig<const SIDES: usize>(
    grid: &WallGrid,
    steps: [(isize, isize); SIDES],
    regions: &mut [u32],
    is_wanted: &[bool],
    machine: Machine,
) -> Result<Option<Vec<u32>>> {
    let mut states = load(grid, machine)?.into_vec();
    progress::begin("digging", regions.len())?;
    machine.each(states.chunks_mut(TASK_CELLS).zip(regions.chunks(TASK_CELLS)), |(states, regions)| {
        states
            .iter_mut()
            .zip(regions)
            .for_each(|(state, &region)| *state |= HOME * u8::from(is_wanted[region as usize]));
        progress::check()
    })?;
    let mut digger = Digger {
        states,
        owners: regions,
        offsets: super::offsets(steps, grid.shape()),
        parents: memory::collect(0..is_wanted.len() as u32)?,
        sizes: memory::collect(is_wanted.iter().map(|&it| it.into()))?,
        wanted: is_wanted.iter().filter(|&&it| it).count() as u32,
        largest: 0,
        dug: Vec::new(),
        ticker: Ticker::new(),
    };
    let mut cells = digger.first_walls(grid, steps)?;
    let mut odd = ODD;
    while digger.sizes[digger.largest as usize] < digger.wanted {
        if cells.is_empty() {
            return Ok(None);
        }
        cells = digger.level(cells, odd)?;
        odd ^= ODD;
    }
    Ok(Some(digger.dug))
}

impl<const SIDES: usize> Digger<'_, SIDES> {
    /// Claims the walls beside the wanted regions, in row order, and digs the tunnels that have no other cells.
    fn first_walls(&mut self, grid: &WallGrid, steps: [(isize, isize); SIDES]) -> Result<Vec<u32>> {
        let shape = grid.shape();
        let mut walls = Vec::new();
        let mut meetings = Meetings::default();
        for row in 1..shape.rows - 1 {
            memory::reserve(&mut walls, shape.cols)?;
            for col in (1..shape.cols - 1).step_by(32) {
                let first = Cell { row, col };
                let beside = steps.into_iter().fold(0, |open, step| open | grid.open_bits(first.moved(step)));
                let mut cells = !grid.open_bits(first)
                    & beside
                    & u32::MAX >> 32usize.saturating_sub(shape.cols - 1 - col);
                while cells != 0 {
                    let index = shape.index(first) + cells.trailing_zeros() as usize;
                    cells &= cells - 1;
                    let homes = self.sides(index, |state, _| state == HOME);
                    if homes != 0 && self.states[index] == WALL {
                        let side = homes.trailing_zeros() as usize % SIDES;
                        let owner = self.owners[self.neighbour(index, side)];
                        self.owners[index] = owner;
                        self.states[index] = CLAIMED | ODD | side as u8;
                        walls.push(index as u32);
                        self.meet(index, owner, |state| state == HOME, &mut meetings)?;
                    }
                }
            }
            progress::advance(shape.cols)?;
        }
        meetings.into_iter().flatten().try_for_each(|ends| self.join(ends))?;
        Ok(walls)
    }

    /// Works through one level, from its walls, and returns those of the next.
    fn level(&mut self, mut cells: Vec<u32>, odd: u8) -> Result<Vec<u32>> {
        let mut next_walls = Vec::new();
        let mut meetings = Meetings::default();
        let waiting = Some(self.largest).filter(|&root| self.sizes[root as usize] > self.wanted / 2);
        let mut done = 0;
        while let Some(index) = cells.get(done).map(|&index| index as usize) {
            done += 1;
            self.ticker.tick()?;
            let owner = self.owners[index];
            if Some(self.find(owner)) == waiting {
                continue;
            }
            for side in directions_in(self.sides(index, |state, _| state <= WALL)) {
                let next = self.neighbour(index, side);
                let (list, odd) =
                    if self.states[next] == OPEN { (&mut cells, odd) } else { (&mut next_walls, odd ^ ODD) };
                self.owners[next] = owner;
                self.states[next] = CLAIMED | odd | (side ^ (SIDES / 2)) as u8;
                memory::reserve(list, 1)?;
                list.push(next as u32);
            }
            self.meet(index, owner, |state| state & HOME != 0 || state & ODD == odd, &mut meetings)?;
        }
        meetings.into_iter().flatten().try_for_each(|ends| self.join(ends))?;
        Ok(next_walls)
    }

    #[inline(always)]
    fn neighbour(&self, index: usize, side: usize) -> usize {
        index.wrapping_add(self.offsets[side % SIDES])
    }

    /// A bit for each side of a cell whose neighbour passes a test of its state and its index.
    #[inline(always)]
    fn sides(&self, index: usize, test: impl Fn(u8, usize) -> bool) -> u8 {
        (0..SIDES).fold(0, |sides, side| {
            let next = self.neighbour(index, side);
            sides | u8::from(test(self.states[next], next)) << side
        })
    }

    /// Notes where a cell meets those of owners that its own is not joined with.
    #[inline(always)]
    fn meet(
        &mut self,
        index: usize,
        owner: u32,
        is_shorter: impl Fn(u8) -> bool,
        meetings: &mut Meetings,
    ) -> Result<()> {
        for side in
            directions_in(self.sides(index, |state, next| (state >= HOME) & (self.owners[next] != owner)))
        {
            let next = self.neighbour(index, side);
            if self.find(self.owners[next]) != self.find(owner) {
                let meetings = &mut meetings[usize::from(!is_shorter(self.states[next]))];
                memory::reserve(meetings, 1)?;
                meetings.push([index as u32, next as u32]);
            }
        }
        Ok(())
    }

    fn find(&mut self, mut region: u32) -> u32 {
        while self.parents[region as usize] != region {
            let above = self.parents[self.parents[region as usize] as usize];
            self.parents[region as usize] = above;
            region = above;
        }
        region
    }

    /// Digs the tunnel through two neighbouring cells, unless their owners are joined already.
    fn join(&mut self, ends: [u32; 2]) -> Result<()> {
        let mut roots = ends.map(|end| self.find(self.owners[end as usize]) as usize);
        if roots[0] == roots[1] {
            return Ok(());
        }
        roots.sort_by_key(|&root| self.sizes[root]);
        let [smaller, larger] = roots;
        self.parents[smaller] = larger as u32;
        self.sizes[larger] += self.sizes[smaller];
        if self.sizes[larger] > self.sizes[self.largest as usize] {
            self.largest = larger as u32;
        }
        for mut index in ends.map(|end| end as usize) {
            while self.states[index] & HOME == 0 {
                self.states[index] |= HOME;
                memory::reserve(&mut self.dug, 1)?;
                self.dug.push(index as u32);
                index = self.neighbour(index, usize::from(self.states[index] & BACK));
            }
        }
        Ok(())
    }
}

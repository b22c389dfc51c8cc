//! Joins many regions along a minimum spanning tree of the cheapest tunnels between them (Mehlhorn, 1988).
//!
//! ```text
//! for each level, from 0:              (the walls broken on the way from a cell's owner)
//!     each cell of the level claims its free neighbours: open ones for this level, and walls for the next
//!     where it meets a cell of another owner, the two ways back make a tunnel
//!     dig the tunnels between owners that are not yet joined, the shorter ones first
//! ```

use crate::ticker::Ticker;
use crate::walls::{Terrain, WallGrid};
use crate::window::load;
use crate::{Cell, Machine, Result, memory, progress};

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

struct Digger<const SIDES: usize> {
    states: Vec<u8>,
    /// For each cell that is claimed or at home: the region that it belongs to.
    owners: Vec<u32>,
    /// What leads to the neighbour on each side, clockwise.
    offsets: [usize; SIDES],
    /// Union-find over the regions.
    parents: Vec<u32>,
    /// How many tunnels are still needed.
    missing: usize,
    /// The cells of the tunnels so far.
    dug: Vec<u32>,
}

/// The indices of walls whose breaking joins the wanted regions; `None` if solid cells bar the way.
/// The grid's edge must have no cell but solid ones and those of a wanted region.
pub(super) fn dig<const SIDES: usize>(
    grid: &WallGrid,
    steps: [(isize, isize); SIDES],
    regions: &[u32],
    is_wanted: &[bool],
    machine: Machine,
) -> Result<Option<Vec<u32>>> {
    let mut owners = memory::with_capacity(regions.len())?;
    owners.extend_from_slice(regions);
    let mut digger = Digger {
        states: load(grid, machine)?.into_vec(),
        owners,
        offsets: super::offsets(steps, grid.shape()),
        parents: (0..is_wanted.len() as u32).collect(),
        missing: is_wanted.iter().filter(|&&it| it).count() - 1,
        dug: Vec::new(),
    };
    progress::begin("digging", regions.len())?;
    for (state, &region) in digger.states.iter_mut().zip(regions) {
        *state |= HOME * u8::from(is_wanted[region as usize]);
    }
    let mut cells = digger.first_walls(grid, steps)?;
    let mut odd = ODD;
    while digger.missing > 0 {
        if cells.is_empty() {
            return Ok(None);
        }
        cells = digger.level(cells, odd)?;
        odd ^= ODD;
    }
    digger.dug.retain(|&index| regions[index as usize] == 0);
    Ok(Some(digger.dug))
}

impl<const SIDES: usize> Digger<SIDES> {
    /// Claims the walls beside the wanted regions. No two regions touch, so nothing else happens at level 0.
    fn first_walls(&mut self, grid: &WallGrid, steps: [(isize, isize); SIDES]) -> Result<Vec<u32>> {
        let shape = grid.shape();
        let mut walls = Vec::new();
        for row in 1..shape.rows - 1 {
            memory::reserve(&mut walls, shape.cols)?;
            for col in (1..shape.cols - 1).step_by(32) {
                let first = Cell { row, col };
                let beside = steps.into_iter().fold(0, |open, step| open | grid.open_bits(first.moved(step)));
                let mut cells = !grid.open_bits(first) & beside;
                cells &= u32::MAX >> 32usize.saturating_sub(shape.cols - 1 - col);
                while cells != 0 {
                    let index = shape.index(Cell { row, col: col + cells.trailing_zeros() as usize });
                    cells &= cells - 1;
                    let neighbour = |side: usize| index.wrapping_add(self.offsets[side]);
                    let homes = (0..SIDES).fold(0u8, |homes, side| {
                        homes | u8::from(self.states[neighbour(side)] == HOME) << side
                    });
                    if homes != 0 && self.states[index] == WALL {
                        let side = homes.trailing_zeros() as usize % SIDES;
                        self.owners[index] = self.owners[neighbour(side)];
                        self.states[index] = CLAIMED | ODD | side as u8;
                        walls.push(index as u32);
                    }
                }
            }
            progress::check()?;
        }
        Ok(walls)
    }

    /// Works through one level, from its walls, and returns those of the next.
    fn level(&mut self, mut cells: Vec<u32>, odd: u8) -> Result<Vec<u32>> {
        let mut next_walls = Vec::new();
        // The meetings within this level, and then those with the next, whose tunnels are a wall longer.
        let mut meetings: [Vec<[u32; 2]>; 2] = Default::default();
        let mut ticker = Ticker::new();
        let mut done = 0;
        while let Some(&index) = cells.get(done) {
            done += 1;
            ticker.tick()?;
            memory::reserve(&mut next_walls, SIDES)?;
            let owner = self.owners[index as usize];
            for side in 0..SIDES {
                let next = (index as usize).wrapping_add(self.offsets[side]);
                let state = self.states[next];
                if state <= WALL {
                    self.owners[next] = owner;
                    self.states[next] =
                        CLAIMED | (side ^ (SIDES / 2)) as u8 | if state == OPEN { odd } else { odd ^ ODD };
                    if state == OPEN {
                        memory::reserve(&mut cells, 1)?;
                    }
                    if state == OPEN { &mut cells } else { &mut next_walls }.push(next as u32);
                } else if (self.owners[next] != owner) & (state >= HOME)
                    && self.find(self.owners[next]) != self.find(owner)
                {
                    let meetings = &mut meetings[usize::from(state & ODD != odd)];
                    memory::reserve(meetings, 1)?;
                    if state & HOME != 0 {
                        self.join([index, next as u32])
                    } else {
                        meetings.push([index, next as u32])
                    }
                }
            }
        }
        meetings.into_iter().flatten().for_each(|ends| self.join(ends));
        Ok(next_walls)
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
    fn join(&mut self, ends: [u32; 2]) {
        let [a, b] = ends.map(|end| self.find(self.owners[end as usize]));
        if a == b {
            return;
        }
        self.parents[a.max(b) as usize] = a.min(b);
        self.missing -= 1;
        for mut index in ends.map(|end| end as usize) {
            while self.states[index] & HOME == 0 {
                self.states[index] |= HOME;
                self.dug.push(index as u32);
                index = index.wrapping_add(self.offsets[usize::from(self.states[index] & BACK)]);
            }
        }
    }
}

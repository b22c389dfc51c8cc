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
const HOME: u8 = 4;
/// A claimed cell. [`BACK`] holds the side of the cell that claimed it.
const CLAIMED: u8 = 8;
const BACK: u8 = 3;
/// Set on a claimed cell whose level is odd.
const ODD: u8 = 16;

struct Digger {
    states: Vec<u8>,
    /// For each cell that is claimed or at home: the region that it belongs to.
    owners: Vec<u32>,
    /// What leads to the neighbour on each side. Opposite sides differ in their lowest bit.
    offsets: [usize; 4],
    /// Union-find over the regions.
    parents: Vec<u32>,
    /// How many tunnels are still needed.
    missing: usize,
    /// The cells of the tunnels so far.
    dug: Vec<u32>,
}

/// The indices of walls whose breaking joins the wanted regions; `None` if solid cells bar the way.
/// The grid's edge must have no cell but solid ones and those of a wanted region.
pub(super) fn dig(
    grid: &WallGrid,
    regions: &[u32],
    is_wanted: &[bool],
    machine: Machine,
) -> Result<Option<Vec<u32>>> {
    let cols = grid.shape().cols;
    let mut owners = memory::with_capacity(regions.len())?;
    owners.extend_from_slice(regions);
    let mut digger = Digger {
        states: load(grid, machine)?.into_vec(),
        owners,
        offsets: [1, usize::MAX, cols, cols.wrapping_neg()],
        parents: (0..is_wanted.len() as u32).collect(),
        missing: is_wanted.iter().filter(|&&it| it).count() - 1,
        dug: Vec::new(),
    };
    progress::begin("digging", regions.len())?;
    for (state, &region) in digger.states.iter_mut().zip(regions) {
        *state |= HOME * u8::from(is_wanted[region as usize]);
    }
    let mut cells = digger.first_walls(grid)?;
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

impl Digger {
    /// Claims the walls beside the wanted regions. No two regions touch, so nothing else happens at level 0.
    fn first_walls(&mut self, grid: &WallGrid) -> Result<Vec<u32>> {
        let shape = grid.shape();
        let mut walls = Vec::new();
        for row in 1..shape.rows - 1 {
            memory::reserve(&mut walls, shape.cols)?;
            for col in (1..shape.cols - 1).step_by(32) {
                let open = |row, col| grid.open_bits(Cell { row, col });
                let beside = [open(row, col + 1), open(row, col - 1), open(row + 1, col), open(row - 1, col)];
                let mut cells = !open(row, col) & (beside[0] | beside[1] | beside[2] | beside[3]);
                cells &= u32::MAX >> 32usize.saturating_sub(shape.cols - 1 - col);
                while cells != 0 {
                    let index = shape.index(Cell { row, col: col + cells.trailing_zeros() as usize });
                    cells &= cells - 1;
                    let neighbour = |side: usize| index.wrapping_add(self.offsets[side]);
                    let homes = (0..4).fold(0u8, |homes, side| {
                        homes | u8::from(self.states[neighbour(side)] == HOME) << side
                    });
                    if homes != 0 && self.states[index] == WALL {
                        let side = homes.trailing_zeros() as usize % 4;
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
        // The meetings with a cell of the level before or after, and those within this one.
        let mut meetings: [Vec<[u32; 2]>; 2] = Default::default();
        let mut ticker = Ticker::new();
        let mut done = 0;
        while let Some(&index) = cells.get(done) {
            done += 1;
            ticker.tick()?;
            memory::reserve(&mut next_walls, 4)?;
            let owner = self.owners[index as usize];
            for side in 0..4 {
                let next = (index as usize).wrapping_add(self.offsets[side]);
                let state = self.states[next];
                if state <= WALL {
                    self.owners[next] = owner;
                    self.states[next] =
                        CLAIMED | side as u8 ^ 1 | if state == OPEN { odd } else { odd ^ ODD };
                    if state == OPEN {
                        memory::reserve(&mut cells, 1)?;
                    }
                    if state == OPEN { &mut cells } else { &mut next_walls }.push(next as u32);
                } else if (self.owners[next] != owner) & (state >= HOME)
                    && self.find(self.owners[next]) != self.find(owner)
                {
                    let is_shorter = state & HOME != 0 || state & ODD == odd;
                    let meetings = &mut meetings[usize::from(!is_shorter)];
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

//! Puts back the broken walls that a connection can do without.
//!
//! Tunnels may cross or graze other regions and each other, and so make some of themselves needless. Each wall in
//! turn stays broken only if the places would fall apart without it, given the earlier ones that stayed and all the
//! later ones. Putting back later walls cannot make it needless, so one pass is enough.
//!
//! To ask that of every wall, the walls are halved again and again over a union-find that can be undone:
//!
//! ```text
//! decide(walls):
//!     if the places are joined with none of them: put all back
//!     if there is just one: it stays broken
//!     break the second half, decide(first half), and undo that
//!     break what stayed of the first half, and decide(second half)
//! ```

use crate::{Cell, Result, Shape, memory, progress};

/// Union-find over the regions and the broken walls.
struct Sets {
    parents: Vec<u32>,
    /// For each root: twice the rank of its tree, plus 1 if it holds a wanted region.
    ranks: Vec<u8>,
    /// How many sets hold a wanted region.
    wanted: usize,
    /// For each union so far: the root that was hung under another, and that one's rank before.
    history: Vec<(u32, u8)>,
}

struct Judge<const SIDES: usize> {
    sets: Sets,
    /// The node of the first wall. Those of the regions are their numbers.
    first_wall: usize,
    /// For each wall: the nodes on its sides, or 0.
    neighbours: Vec<[u32; SIDES]>,
    /// For each node: whether it is open just now.
    is_open: Vec<bool>,
    /// For each wall that has been decided: whether it stays broken.
    stays: Vec<bool>,
}

/// Some of the `dug` walls, which join the wanted regions as they all do, and none of which can be spared.
pub(super) fn needed<const SIDES: usize>(
    shape: Shape,
    steps: [(isize, isize); SIDES],
    regions: &mut [u32],
    is_wanted: &[bool],
    mut dug: Vec<u32>,
) -> Result<Vec<Cell>> {
    dug.sort_unstable();
    progress::begin("sparing walls", dug.len())?;
    let first_wall = is_wanted.len();
    let nodes = first_wall + dug.len();
    dug.iter().zip(first_wall as u32..).for_each(|(&index, node)| regions[index as usize] = node);
    let around =
        |index: usize| super::offsets(steps, shape).map(|offset| regions[index.wrapping_add(offset)]);
    let neighbours = memory::collect(dug.iter().map(|&index| around(index as usize)))?;
    let sets = Sets {
        parents: memory::collect(0..nodes as u32)?,
        ranks: memory::collect((0..nodes).map(|node| u8::from(is_wanted.get(node) == Some(&true))))?,
        wanted: is_wanted.iter().filter(|&&it| it).count(),
        history: memory::with_capacity(nodes)?,
    };
    let is_open = memory::collect((0..nodes).map(|node| (1..first_wall).contains(&node)))?;
    let mut judge = Judge { sets, first_wall, neighbours, is_open, stays: memory::zeroed(dug.len())? };
    judge.decide(0..dug.len())?;
    let mut stays = judge.stays.into_iter();
    dug.retain(|_| stays.next() == Some(true));
    memory::collect(dug.into_iter().map(|index| shape.cell(index as usize)))
}

impl<const SIDES: usize> Judge<SIDES> {
    /// Decides some walls, which are closed before and after.
    fn decide(&mut self, walls: std::ops::Range<usize>) -> Result<()> {
        if self.sets.wanted == 1 {
            return progress::advance(walls.len());
        } else if walls.len() == 1 {
            self.stays[walls.start] = true;
            return progress::advance(1);
        }
        let middle = walls.start.midpoint(walls.end);
        for (decided, broken) in
            [(walls.start..middle, middle..walls.end), (middle..walls.end, walls.start..middle)]
        {
            let before = (self.sets.history.len(), self.sets.wanted);
            for wall in broken.clone() {
                if wall >= middle || self.stays[wall] {
                    self.open(wall);
                }
            }
            self.decide(decided)?;
            self.sets.undo(before);
            self.is_open[self.first_wall..][broken].fill(false);
        }
        Ok(())
    }

    fn open(&mut self, wall: usize) {
        let mut root = (self.first_wall + wall) as u32;
        self.is_open[root as usize] = true;
        for neighbour in self.neighbours[wall] {
            if self.is_open[neighbour as usize] {
                root = self.sets.unite(root, neighbour);
            }
        }
    }
}

impl Sets {
    /// Unites the set of a root with that of any node, and returns the new root.
    fn unite(&mut self, root: u32, mut other: u32) -> u32 {
        while self.parents[other as usize] != other {
            other = self.parents[other as usize];
        }
        if other == root {
            return root;
        }
        let (low, high) = if self.ranks[root as usize] <= self.ranks[other as usize] {
            (root, other)
        } else {
            (other, root)
        };
        let (low_rank, high_rank) = (self.ranks[low as usize], self.ranks[high as usize]);
        self.history.push((low, high_rank));
        self.parents[low as usize] = high;
        self.ranks[high as usize] = (high_rank | low_rank & 1) + 2 * u8::from(low_rank / 2 == high_rank / 2);
        self.wanted -= usize::from(low_rank & high_rank & 1);
        high
    }

    /// Goes back to when there were so many unions, and so many wanted sets.
    fn undo(&mut self, (unions, wanted): (usize, usize)) {
        for (low, high_rank) in self.history.drain(unions..).rev() {
            let high = std::mem::replace(&mut self.parents[low as usize], low);
            self.ranks[high as usize] = high_rank;
        }
        self.wanted = wanted;
    }
}

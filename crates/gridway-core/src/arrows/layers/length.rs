//! The layer of lengths: the km along each cell's path, a block at a time.
//!
//! 1. In each block, follow the paths from the slots of its border until they end or leave.
//! 2. Follow those pieces from block to block, which gives the whole length from each slot.
//! 3. In each block, follow the paths of all cells, and add what lies behind the cells by which they leave.
//!
//! A path ends where it reaches a loop. If step 2 finds loops that cross blocks, their cells become stops, and steps 1
//! and 2 are done again. Lengths are summed as whole numbers of a tiny unit, so they do not depend on the blocks.

use crate::arrows::blocks::Budget;
use crate::arrows::{Border, SIDE, STEPS, STOP, VOID};
use crate::parts::Parts;
use crate::window::{Sink, Source};
use crate::{Cell, Machine, Rect, Result, Shape, Spacing, memory, progress};

/// The sides of the blocks, the fastest first. Larger ones have less border between them.
const SIDES: [usize; 5] = [SIDE, 2 * SIDE, 4 * SIDE, 8 * SIDE, 16 * SIDE];

/// What is known of the path from a cell or from a slot.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Way {
    units: u64,
    /// The slot of another block at which it goes on, counted from 1. 0 if it has ended.
    onward: usize,
}

/// What comes after a node: another, so many units on, or a way that is known.
enum Link {
    Next(usize, u64),
    Known(Way),
}

/// Follows paths, and remembers the way from every node that it has passed.
#[derive(Default)]
struct Follower {
    ways: Vec<Way>,
    states: Vec<u8>,
    /// The nodes of the path at hand. Until it is known, the way of each holds the units to the next.
    path: Vec<usize>,
}

const UNSEEN: u8 = 0;
const ON_PATH: u8 = 1;
const KNOWN: u8 = 2;

impl Follower {
    const BYTES_PER_NODE: usize = size_of::<Way>() + size_of::<u8>() + size_of::<usize>();

    fn reset(&mut self, nodes: usize) -> Result<()> {
        memory::reuse(&mut self.ways, nodes)?;
        memory::reuse(&mut self.states, nodes)?.fill(UNSEEN);
        memory::reserve(&mut self.path, nodes)
    }

    #[inline]
    fn follow(
        &mut self,
        mut node: usize,
        link: impl Fn(usize) -> Link,
        mut on_loop: impl FnMut(usize),
    ) -> Way {
        while self.states[node] == UNSEEN {
            match link(node) {
                Link::Known(way) => (self.ways[node], self.states[node]) = (way, KNOWN),
                Link::Next(next, units) => {
                    (self.ways[node].units, self.states[node]) = (units, ON_PATH);
                    self.path.push(std::mem::replace(&mut node, next));
                }
            }
        }
        while self.states[node] == ON_PATH
            && let Some(looped) = self.path.pop()
        {
            (self.ways[looped], self.states[looped]) = (Way::default(), KNOWN);
            on_loop(looped);
        }
        let mut way = self.ways[node];
        for node in self.path.drain(..).rev() {
            way.units += self.ways[node].units;
            (self.ways[node], self.states[node]) = (way, KNOWN);
        }
        way
    }
}

/// The lengths of one grid.
pub(super) struct Lengths<'a> {
    cells: &'a dyn Source<u8>,
    spacing: &'a Spacing,
    blocks: Parts,
    /// For each block, and then for the end: how many slots come before.
    firsts: Vec<usize>,
    units_per_metre: f64,
    /// The slots on loops that cross blocks, in order.
    looped: Vec<usize>,
}

/// One thread's block: its codes with their ring, and the ways from those cells.
#[derive(Default)]
struct Loaded {
    frame: Rect,
    codes: Vec<u8>,
    follower: Follower,
}

impl<'a> Lengths<'a> {
    /// The least and the most memory that the lengths of a grid can take.
    pub fn memory(grid: Shape, budget: Budget, machine: Machine) -> (u64, u64) {
        let least = SIDES.into_iter().map(|side| bytes(grid, side, 1, budget)).min().unwrap_or(0);
        (least, bytes(grid, SIDES[0], machine.thread_count(), budget))
    }

    pub fn solve(
        cells: &'a dyn Source<u8>,
        spacing: &'a Spacing,
        sink: &dyn Sink<f64>,
        budget: Budget,
        machine: Machine,
    ) -> Result<()> {
        let grid = cells.shape();
        let plans = machine.with_fewer_threads().flat_map(|machine| SIDES.map(|side| (side, machine)));
        let fitting = plans.min_by_key(|&(side, it)| bytes(grid, side, it.threads, budget).max(budget.bytes));
        let (side, machine) = fitting.unwrap_or((SIDE, machine));
        Self::new(cells, spacing, side).run(sink, machine)
    }

    fn new(cells: &'a dyn Source<u8>, spacing: &'a Spacing, side: usize) -> Self {
        let grid = cells.shape();
        let blocks = Parts::squares(grid.rect(), side);
        let mut firsts = vec![0];
        blocks.areas().for_each(|area| firsts.push(firsts[firsts.len() - 1] + Border::new(area, grid).len()));
        // A power of two, so that whole metres stay whole, and small enough for a path through every cell.
        let longest = spacing.sizes.iter().flat_map(|size| size.steps).fold(f64::MIN_POSITIVE, f64::max);
        let most = u64::MAX as f64 / 2.0 / (longest * grid.cells() as f64);
        let units_per_metre = f64::from_bits(most.to_bits() & f64::INFINITY.to_bits());
        Self { cells, spacing, blocks, firsts, units_per_metre, looped: Vec::new() }
    }

    fn run(mut self, sink: &dyn Sink<f64>, machine: Machine) -> Result<()> {
        progress::begin("measuring paths", 2 * self.cells.shape().cells())?;
        let mut from_slots = Follower::default();
        self.looped = self.follow_slots(&mut from_slots, machine)?;
        if !self.looped.is_empty() {
            self.follow_slots(&mut from_slots, machine)?;
        }
        let scratch = <(Loaded, Vec<f64>)>::default;
        machine.each_with(0..self.blocks.len(), scratch, |(loaded, buffer), block| {
            let area = self.load(block, loaded)?;
            let lengths = memory::reuse(buffer, area.cells())?;
            for (row, lengths) in (area.top..).zip(lengths.chunks_exact_mut(area.cols)) {
                for (index, length) in (loaded.frame.index(row, area.left)..).zip(lengths) {
                    let Way { units, onward } = self.follow(loaded, area, index);
                    let units = units + onward.checked_sub(1).map_or(0, |slot| from_slots.ways[slot].units);
                    let is_void = loaded.codes[index] == VOID;
                    *length = if is_void { f64::NAN } else { units as f64 / self.units_per_metre / 1000.0 };
                }
            }
            sink.write(area, lengths)
        })?;
        Ok(())
    }

    /// Finds the whole way from every slot, and returns those on loops.
    fn follow_slots(&self, whole: &mut Follower, machine: Machine) -> Result<Vec<usize>> {
        let mut pieces: Vec<Way> = memory::zeroed(self.firsts[self.blocks.len()])?;
        let mut rest = &mut pieces[..];
        let of_blocks = self.firsts.windows(2).filter_map(|pair| rest.split_off_mut(..pair[1] - pair[0]));
        machine.each_with(of_blocks.enumerate(), Loaded::default, |loaded, (block, pieces)| {
            let area = self.load(block, loaded)?;
            for (piece, cell) in pieces.iter_mut().zip(Border::new(area, self.cells.shape()).cells()) {
                *piece = self.follow(loaded, area, loaded.frame.index(cell.row, cell.col));
            }
            Ok(())
        })?;
        let link = |slot: usize| match pieces[slot] {
            Way { units, onward: onward @ 1.. } => Link::Next(onward - 1, units),
            ended => Link::Known(ended),
        };
        let mut looped = Vec::new();
        whole.reset(pieces.len())?;
        for slot in 0..pieces.len() {
            whole.follow(slot, link, |slot| looped.push(slot));
        }
        looped.sort_unstable();
        Ok(looped)
    }

    fn load(&self, block: usize, loaded: &mut Loaded) -> Result<Rect> {
        let (grid, area) = (self.cells.shape(), self.blocks.area(block));
        progress::advance(area.cells())?;
        loaded.frame = area.with_ring(grid);
        let codes = memory::reuse(&mut loaded.codes, loaded.frame.cells())?;
        self.cells.read(loaded.frame, codes)?;
        let from = |block: usize| self.looped.partition_point(|&slot| slot < self.firsts[block]);
        for slot in &self.looped[from(block)..from(block + 1)] {
            let mut cell = Border::new(area, grid).cell(slot - self.firsts[block]);
            while area.contains(cell) {
                let code = std::mem::replace(&mut codes[loaded.frame.index(cell.row, cell.col)], STOP);
                cell = cell.moved(STEPS[usize::from(code)]);
            }
        }
        loaded.follower.reset(loaded.frame.cells())?;
        Ok(area)
    }

    /// The way from a cell of a block, which is given by its index in the frame.
    #[inline]
    fn follow(&self, Loaded { frame, codes, follower }: &mut Loaded, area: Rect, index: usize) -> Way {
        let link = |index: usize| {
            let (row, col) = (index as u32 / frame.cols as u32, index as u32 % frame.cols as u32);
            let cell = Cell { row: frame.top + row as usize, col: frame.left + col as usize };
            let code = usize::from(codes[index]);
            let is_land =
                |next: &Cell| frame.contains(*next) && codes[frame.index(next.row, next.col)] != VOID;
            let Some(next) = STEPS.get(code).map(|&step| cell.moved(step)).filter(is_land) else {
                return Link::Known(Way::default());
            };
            let units = (self.spacing.at(cell).steps[code] * self.units_per_metre) as i64 as u64;
            if area.contains(next) {
                return Link::Next(frame.index(next.row, next.col), units);
            }
            let slot = |(block, area)| self.firsts[block] + Border::new(area, self.cells.shape()).slot(next);
            Link::Known(Way { units, onward: self.blocks.find(next).map_or(0, |found| 1 + slot(found)) })
        };
        follower.follow(index, link, drop)
    }
}

fn bytes(grid: Shape, side: usize, threads: usize, budget: Budget) -> u64 {
    let blocks = Parts::squares(grid.rect(), side);
    let of_slots = blocks.slots() * (size_of::<Way>() + Follower::BYTES_PER_NODE + size_of::<usize>());
    let frame = (side.min(grid.rows) + 2) * (side.min(grid.cols) + 2);
    let thread = (frame * (1 + Follower::BYTES_PER_NODE + size_of::<f64>())) as u64 + budget.bytes_per_thread;
    of_slots as u64 + threads.min(blocks.len()) as u64 * thread
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::arrows::ArrowGrid;
    use crate::window::SliceSink;
    use crate::{CellSize, Grid};

    #[test]
    fn lengths_are_those_of_the_steps_in_blocks_of_any_size() {
        let mut random = Pcg32::seed_from_u64(1);
        let machine = Machine { threads: 3, ..Machine::current().unwrap() };
        for (rows, cols, kinds) in
            [(1, 1, 10), (1, 40, 8), (40, 1, 10), (23, 31, 8), (30, 20, 10), (40, 40, 3)]
        {
            let codes = Grid::from_fn(rows, cols, |_| (random.next_u32() % kinds) as u8).unwrap();
            let grid = ArrowGrid::from_codes(codes).unwrap();
            let size =
                |row| CellSize { steps: std::array::from_fn(|code| (1 + row + 50 * code) as f64), area: 1.0 };
            let spacing = Spacing { sizes: (0..rows).map(size).collect(), ..Spacing::square(1.0) };
            let steps = grid.steps::<u32>(machine).unwrap();
            let plain = |index: usize| {
                let path = grid.trace(grid.shape().cell(index)).unwrap();
                let moves =
                    path.iter().take(steps.as_slice()[index] as usize).filter(|&&it| grid.next(it).is_some());
                let metres = moves.fold(0.0, |sum, &it| sum + spacing.at(it).steps[grid.get(it) as usize]);
                (!path.is_empty()).then_some(metres / 1000.0)
            };
            for side in [1, 2, 3, 7, SIDE] {
                let mut lengths = vec![0.0; rows * cols];
                let sink = SliceSink::new(grid.shape(), &mut lengths);
                Lengths::new(&grid, &spacing, side).run(&sink, machine).unwrap();
                drop(sink);
                for (index, length) in lengths.into_iter().enumerate() {
                    assert_eq!(Some(length).filter(|it| !it.is_nan()), plain(index), "{side}: {index}");
                }
            }
        }
    }
}

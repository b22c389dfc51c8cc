//! The search by length with straight moves, for 8 x 8 cells at a time.
//!
//! A **chip** of 64 cells is a few words, so one operation moves them all. There is room for the chips of the whole
//! grid, so they pay only where a search is long for its grid.
//!
//! ```text
//! cutter: from the costs of a square, the tight moves of its 16 chips
//! search: the order in which chips are visited
//! round:  what a visit does
//! ```

mod cutter;
mod round;
mod search;

use bytemuck::Zeroable;
use fearless_simd::{mask8x64, prelude::*, u8x64};

use self::cutter::Cutter;
use super::residues::{Direction, PathCosts};
use crate::arrows::{ArrowGrid, STEPS, STOP, VOID};
use crate::simd::vectorize;
use crate::ticker::Ticker;
use crate::walls::bits::SIDE;
use crate::walls::exits::opposite;
use crate::walls::{Moves, Places, cells_of};
use crate::{Cell, Grid, Machine, Result, Shape, memory, progress};

/// The rows, and the columns, of a chip.
const CHIP: usize = 8;

/// A set of a chip's cells, in row order from the lowest bit.
type Cells = u64;

// The sides of a cell. Each is half the code of the arrow that points there.
const EAST: usize = 0;
const SOUTH: usize = 1;
const WEST: usize = 2;
const NORTH: usize = 3;

/// The cells along each side of a chip.
const EDGES: [Cells; 4] = [0x8080_8080_8080_8080, 0xff << 56, 0x0101_0101_0101_0101, 0xff];

const fn facing(side: usize) -> usize {
    side ^ 2
}

/// Moves each cell towards a side. Those along that side drop out.
#[inline(always)]
fn shifted(cells: Cells, side: usize) -> Cells {
    [cells << 1, cells << CHIP, cells >> 1, cells >> CHIP][side] & !EDGES[facing(side)]
}

/// Moves the cells along a side into the next chip.
#[inline(always)]
fn spilled(cells: Cells, side: usize) -> Cells {
    [cells >> 7, cells >> 56, cells << 7, cells << 56][side] & EDGES[facing(side)]
}

/// The index of the chip beyond a side. Above and below the grid, that is the last chip, which is empty.
#[inline(always)]
fn beside(index: usize, side: usize, stride: usize, len: usize) -> usize {
    index.wrapping_add_signed([1, stride as isize, -1, -(stride as isize)][side]).min(len - 1)
}

/// All that the search knows of 8 x 8 cells.
#[derive(Clone, Copy, Zeroable)]
struct Chip {
    /// For each side: the cells that a tight move towards it can enter. When one does, the cell is struck from the sets
    /// of the lower-numbered sides. So the first set that holds a cell tells how it was entered.
    ways: [Cells; 4],
    /// The cells that may lie on a path, and have not been entered.
    fresh: Cells,
    /// The cells that have been entered at this level, and not yet moved on from.
    waiting: Cells,
    /// Whether the rest has been filled in.
    is_cut: bool,
}

impl Chip {
    /// Enters those of some cells that are fresh, if a move towards a side into them is tight. Returns them.
    #[inline(always)]
    fn enter(&mut self, cells: Cells, side: usize) -> Cells {
        let entered = cells & self.ways[side] & self.fresh;
        self.fresh &= !entered;
        self.ways[..side].iter_mut().for_each(|way| *way &= !entered);
        entered
    }
}

/// Whether the moves are straight, and the grid is not so thin that its chips would be nearly empty.
pub(super) fn suit(shape: Shape, moves: Moves) -> bool {
    moves == Moves::Straight && shape.rows.min(shape.cols) > SIDE / 2
}

/// The chips of a grid, after a search.
pub(super) struct Chips {
    /// The size of the grid, in cells.
    shape: Shape,
    /// In row order.
    chips: Vec<Chip>,
    /// The chips in a row.
    stride: usize,
    /// Where the search began.
    seeds: Vec<Cell>,
}

impl Chips {
    /// Enters every cell from the nearest start.
    pub fn search_all(costs: &PathCosts<'_>, starts: &Places, machine: Machine) -> Result<Self> {
        let shape = costs.grid.shape();
        let cutter = Cutter::new(costs, Direction::Forward, machine.simd);
        // Each cell is cut out, and entered.
        progress::begin("finding the shortest way", 2 * shape.cells())?;
        let chips = memory::in_parts(cutter.len(), cutter.band_len(), machine, |first, band| {
            cutter.cut_band(first, band);
            progress::advance(SIDE * shape.cols)
        })?;
        let seeds = memory::with_capacity(cells_of(starts, shape).count())?;
        let mut chips = Self { shape, chips, stride: cutter.stride, seeds };
        let mut ticker = Ticker::new();
        for start in cells_of(starts, shape) {
            chips.claim(start, &cutter);
            ticker.tick()?;
        }
        chips.search(None, &cutter, machine).map(|()| chips)
    }

    /// Enters cells from a seed until the aim is one of them. Only the squares that it comes to are cut.
    pub fn search_between(
        costs: &PathCosts<'_>,
        seed: Cell,
        aim: Cell,
        direction: Direction,
        machine: Machine,
    ) -> Result<Self> {
        let shape = costs.grid.shape();
        let cutter = Cutter::new(costs, direction, machine.simd);
        progress::begin("finding the shortest way", shape.cells())?;
        let mut chips =
            Self { shape, chips: memory::sparse(cutter.len())?, stride: cutter.stride, seeds: Vec::new() };
        let (index, _) = chips.locate(aim);
        cutter.cut_around(index, &mut chips.chips);
        chips.claim(seed, &cutter);
        chips.search(Some(aim), &cutter, machine).map(|()| chips)
    }

    /// Arrows that lead every cell that was entered back to its seed.
    pub fn to_arrows(&self, machine: Machine) -> Result<ArrowGrid> {
        let shape = self.shape;
        progress::begin("laying arrows", shape.cells())?;
        let mut codes = memory::in_parts(shape.cells(), CHIP * shape.cols, machine, |first, codes| {
            let chips = &self.chips[first / (CHIP * shape.cols) * self.stride..];
            vectorize!(machine.simd, simd => lay_arrows(simd, chips, shape.cols, codes));
            progress::advance(codes.len())
        })?;
        self.seeds.iter().for_each(|&seed| codes[shape.index(seed)] = STOP);
        ArrowGrid::from_codes(Grid::from_vec(shape.rows, shape.cols, codes)?)
    }

    /// The cells from one that was entered back to the only seed.
    pub fn into_path(self, first: Cell) -> Result<Vec<Cell>> {
        // In a maze the cells take as much memory as the chips, so until those are gone, the path is a byte for a move.
        let mut arrows = Vec::new();
        let mut ticker = Ticker::new();
        let mut at = first;
        while at != self.seeds[0] {
            let (index, cell) = self.locate(at);
            let side = self.chips[index].ways.iter().position(|way| way & cell != 0);
            let arrow = opposite(2 * side.expect("the way back holds only cells that were entered"));
            memory::reserve(&mut arrows, 1)?;
            arrows.push(arrow);
            at = at.moved(STEPS[usize::from(arrow)]);
            ticker.tick()?;
        }
        drop(self);
        let mut cells = memory::with_capacity(arrows.len() + 1)?;
        cells.push(first);
        cells.extend(arrows.into_iter().scan(first, |at, arrow| {
            *at = at.moved(STEPS[usize::from(arrow)]);
            Some(*at)
        }));
        Ok(cells)
    }

    /// The index of the chip that holds a cell, and the cell as a set.
    fn locate(&self, cell: Cell) -> (usize, Cells) {
        let index = cell.row / CHIP * self.stride + cell.col / CHIP;
        (index, 1 << (cell.row % CHIP * CHIP + cell.col % CHIP))
    }

    /// Makes a cell a seed, if it is fresh.
    fn claim(&mut self, seed: Cell, cutter: &Cutter<'_>) {
        let (index, cell) = self.locate(seed);
        if !self.chips[index].is_cut {
            cutter.cut_around(index, &mut self.chips);
        }
        if self.chips[index].fresh & cell != 0 {
            self.chips[index].fresh &= !cell;
            self.seeds.push(seed);
        }
    }
}

/// Writes the rows of codes of one row of chips.
///
/// ```text
/// for each chip:
///     begin with 64 voids; for each side, from the last, lay the arrow back over the cells of that way
///     copy eight codes into each row
/// ```
#[inline(always)]
fn lay_arrows<S: Simd>(simd: S, chips: &[Chip], cols: usize, codes: &mut [u8]) {
    for (left, chip) in (0..cols).step_by(CHIP).zip(chips) {
        let mut laid = u8x64::splat(simd, VOID);
        for side in [NORTH, WEST, SOUTH, EAST] {
            laid = mask8x64::from_bitmask(simd, chip.ways[side])
                .select(u8x64::splat(simd, opposite(2 * side)), laid);
        }
        for (row, laid) in codes.chunks_exact_mut(cols).zip(laid.as_chunks::<CHIP>().0) {
            match row[left..].first_chunk_mut() {
                Some(whole) => *whole = *laid,
                None => row[left..].copy_from_slice(&laid[..cols - left]),
            }
        }
    }
}

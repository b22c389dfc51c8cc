//! A byte for each cell that the search by length comes near, kept in a page for each tile.

use std::cell::Cell as Slot;

use fearless_simd::{mask8x32, prelude::*, u8x32};

use super::residues::Costs;
use crate::arrows::{ArrowGrid, STEPS, STOP, VOID};
use crate::simd::vectorize;
use crate::walls::wavefront::{SIDE, Tiling};
use crate::walls::{Places, cells_of};
use crate::{Cell, Grid, Machine, Rect, Result, memory, progress};

// The low half of a cell's byte.
pub(super) const COST: u8 = 0b0011;
pub(super) const CLOSED: u8 = 0b0100;
pub(super) const TARGET: u8 = 0b1000;
// The high half: 0 until the search gets there, then 1 more than the code of its arrow to the root.
pub(super) const MARK: u8 = 0xf0;
pub(super) const UNUSABLE: u8 = 0xf0;

#[inline(always)]
pub(super) const fn mark(arrow: u8) -> u8 {
    (arrow + 1) << 4
}

/// The bytes of a search that is short enough for its set-up to matter.
const SMALL: usize = 128 << 10;

/// The first page is of no tile, and stands for all that is off the grid.
#[derive(Default)]
pub(super) struct Pages {
    /// For each tile: its page, or 0. Between searches all are 0.
    numbers: Vec<u32>,
    /// For each page: its tile, and that tile's first cell.
    tiles: Vec<(usize, Cell)>,
    pub bytes: Vec<u8>,
    pub queue: Vec<usize>,
}

thread_local! {
    /// The memory of this thread's last search, if that was short.
    static IDLE: Slot<Pages> = Slot::default();
}

/// A place is an index into the pages' bytes.
pub(super) struct Map<'a> {
    costs: Costs<'a>,
    tiling: Tiling,
    edge_is_target: bool,
    machine: Machine,
    /// A page is `1 << row_bits` rows of `1 << col_bits`: less than a tile if the whole grid is.
    row_bits: u32,
    pub col_bits: u32,
    pub pages: Pages,
}

impl<'a> Map<'a> {
    pub fn new(costs: Costs<'a>, targets: Option<&Places>, machine: Machine) -> Result<Self> {
        let (shape, mut pages) = (costs.grid.shape(), IDLE.take());
        let tiling = Tiling::new(shape);
        if pages.numbers.len() < tiling.len() {
            pages.numbers = memory::zeroed(tiling.len())?;
        }
        let [row_bits, col_bits] =
            [shape.rows, shape.cols].map(|side| side.min(SIDE).next_power_of_two().ilog2());
        pages.tiles.push((0, Cell::default()));
        pages.bytes.resize(1 << (row_bits + col_bits), UNUSABLE | CLOSED);
        progress::begin("finding the shortest way", shape.cells())?;
        let edge_is_target = targets == Some(&Places::Edge);
        let mut map = Self { costs, tiling, edge_is_target, machine, row_bits, col_bits, pages };
        if let Some(Places::Cells(cells)) = targets {
            for &cell in cells {
                let place = map.place(cell)?;
                map.pages.bytes[place] |= TARGET;
            }
        }
        Ok(map)
    }

    /// Leaves the memory for the next search.
    pub fn end(self) {
        let mut pages = self.pages;
        if pages.bytes.capacity() <= 2 * SMALL {
            pages.tiles.drain(..).for_each(|(tile, _)| pages.numbers[tile] = 0);
            pages.bytes.clear();
            IDLE.set(pages);
        }
    }

    /// Visits the places of some cells.
    pub fn for_places(&mut self, places: &Places, mut visit: impl FnMut(&mut Self, usize)) -> Result<()> {
        for cell in cells_of(places, self.tiling.shape) {
            let place = self.place(cell)?;
            visit(self, place);
        }
        Ok(())
    }

    fn place(&mut self, cell: Cell) -> Result<usize> {
        self.place_in(self.tiling.tile(cell), cell.row % SIDE, cell.col % SIDE)
    }

    #[inline(always)]
    fn place_in(&mut self, tile: usize, row: usize, col: usize) -> Result<usize> {
        let page = match self.pages.numbers[tile] {
            0 => self.add_page(tile)?,
            page => page as usize,
        };
        Ok((((page << self.row_bits) + row) << self.col_bits) + col)
    }

    /// The page of a place, and its row and column there.
    #[inline(always)]
    fn split(&self, place: usize) -> (usize, usize, usize) {
        let rows = place >> self.col_bits;
        (rows >> self.row_bits, rows & ((1 << self.row_bits) - 1), place & ((1 << self.col_bits) - 1))
    }

    /// Whether all eight neighbours are on the same page.
    #[inline(always)]
    pub fn is_inner(&self, place: usize) -> bool {
        let (_, row, col) = self.split(place);
        let is_inner = |at: usize, bits: u32| (at + 1) & ((1 << bits) - 1) > 1;
        is_inner(row, self.row_bits) & is_inner(col, self.col_bits)
    }

    /// The place that an arrow leads to.
    #[inline(always)]
    pub fn neighbour(&mut self, place: usize, arrow: usize) -> Result<usize> {
        let ((page, row, col), (down, right)) = (self.split(place), STEPS[arrow]);
        let (row, col) = (row as isize + down, col as isize + right);
        let tiles = (row >> self.row_bits) * self.tiling.stride as isize + (col >> self.col_bits);
        let tile = self.pages.tiles[page].0.wrapping_add_signed(tiles);
        self.place_in(
            tile,
            row as usize & ((1 << self.row_bits) - 1),
            col as usize & ((1 << self.col_bits) - 1),
        )
    }

    #[inline(never)]
    fn add_page(&mut self, tile: usize) -> Result<usize> {
        let Some(area) = self.tiling.area(tile) else { return Ok(0) };
        let page = self.pages.tiles.len();
        memory::reserve(&mut self.pages.tiles, 1)?;
        self.pages.tiles.push((tile, Cell { row: area.top, col: area.left }));
        self.pages.numbers[tile] = page as u32;
        // Rows are stored a whole vector at a time, so the last needs room to spare.
        let end = (page + 1) << (self.row_bits + self.col_bits);
        let capacity = if end < SMALL {
            0
        } else {
            (end * 64).min((self.tiling.len() + 1) << (self.row_bits + self.col_bits))
        };
        memory::extend_zeroed(&mut self.pages.bytes, end + SIDE, capacity)?;
        vectorize!(self.machine.simd, simd => self.fill_page(simd, page, tile, area));
        progress::advance(area.cells())?;
        Ok(page)
    }

    #[inline(always)]
    fn fill_page<S: Simd>(&mut self, simd: S, page: usize, tile: usize, area: Rect) {
        let costs = self.costs.of_tile(simd, tile, area);
        let edge = if self.edge_is_target { self.tiling.edge_cells(tile) } else { None };
        for row in 0..1 << self.row_bits {
            let mut bytes = where_set(simd, costs.cost[0][row], 1)
                | where_set(simd, costs.cost[1][row], 2)
                | where_set(simd, !costs.open[row], CLOSED)
                | where_set(simd, !costs.usable[row], UNUSABLE);
            if let Some(edge) = &edge {
                bytes |= where_set(simd, edge[row], TARGET);
            }
            bytes.store_slice(
                &mut self.pages.bytes[((page << self.row_bits) + row) << self.col_bits..][..SIDE],
            );
        }
    }

    /// The cells from a place that the search has reached to its root.
    pub fn path_to_root(&mut self, mut place: usize) -> Result<Vec<Cell>> {
        let mut cells = Vec::with_capacity(32);
        loop {
            let (page, row, col) = self.split(place);
            let first = self.pages.tiles[page].1;
            memory::reserve(&mut cells, 1)?;
            cells.push(Cell { row: first.row + row, col: first.col + col });
            match arrow_of(self.pages.bytes[place]) {
                STOP => return Ok(cells),
                arrow => place = self.neighbour(place, arrow.into())?,
            }
        }
    }

    /// The arrows of a search that has run to its end.
    pub fn to_arrows(&self) -> Result<ArrowGrid> {
        let shape = self.tiling.shape;
        let mut codes = memory::zeroed(shape.cells())?;
        codes.fill(VOID);
        for (page, &(tile, _)) in self.pages.tiles.iter().enumerate() {
            let Some(area) = self.tiling.area(tile) else { continue };
            for row in 0..area.rows {
                let bytes =
                    &self.pages.bytes[((page << self.row_bits) + row) << self.col_bits..][..area.cols];
                let codes = &mut codes[(area.top + row) * shape.cols + area.left..][..area.cols];
                codes.iter_mut().zip(bytes).for_each(|(code, &byte)| *code = arrow_of(byte));
            }
        }
        ArrowGrid::from_codes(Grid::from_vec(shape.rows, shape.cols, codes)?)
    }
}

#[inline(always)]
fn arrow_of(byte: u8) -> u8 {
    (byte >> 4).wrapping_sub(1).min(VOID)
}

#[inline(always)]
fn where_set<S: Simd>(simd: S, bits: u32, value: u8) -> u8x32<S> {
    mask8x32::from_bitmask(simd, bits.into()).to_vector().cast_unsigned() & value
}

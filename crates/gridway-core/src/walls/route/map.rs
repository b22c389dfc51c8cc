//! A byte for each cell that the search by length comes near, kept in a page for each square.

use fearless_simd::{mask8x32, prelude::*, u8x32};

use super::residues::PathCosts;
use crate::arrows::{ArrowGrid, STEPS, STOP, VOID};
use crate::progress::BATCH;
use crate::simd::vectorize;
use crate::ticker::Ticker;
use crate::walls::atlas::Atlas;
use crate::walls::bits::SIDE;
use crate::walls::{Places, cells_of};
use crate::{Cell, Grid, Machine, Result, memory, progress};

// The low half of a cell's byte says what the cell is.
/// The cell's cost modulo 4.
pub(super) const COST: u8 = 0b0011;
/// The cell is not open.
pub(super) const CLOSED: u8 = 0b0100;
/// The search ends when it gets to this cell.
pub(super) const TARGET: u8 = 0b1000;
/// The high half: 0 until the search gets there, and then the [`mark`] of the cell's arrow towards a seed.
pub(super) const MARK: u8 = 0xf0;
/// The mark of a cell that lies on no cheapest path. The search passes it over, as if it had been there.
const UNUSABLE: u8 = 0xf0;

/// The high half of a byte that stands for the code of an arrow or a stop.
#[inline(always)]
pub(super) const fn mark(arrow: u8) -> u8 {
    (arrow + 1) << 4
}

/// The bytes of a search that is short enough for its set-up to matter.
const SMALL: usize = 128 << 10;

/// The memory of a search by length. Page 0 is of no square, and stands for all that is off the grid.
#[derive(Default)]
pub(super) struct Pages {
    /// For each square: its page, or 0. Between searches all are 0.
    numbers: Vec<u32>,
    /// For each page: its square, and that square's first cell.
    squares: Vec<(usize, Cell)>,
    /// The pages end to end, each in row order.
    pub bytes: Vec<u8>,
    /// The indices of the cells that wait for the search.
    pub queue: Vec<usize>,
}

thread_local! {
    /// The memory of this thread's last search, if that was short.
    static IDLE: std::cell::Cell<Pages> = Default::default();
}

/// The cells as the search by length sees them. It names a cell by the index of its byte in the pages.
pub(super) struct Map<'a> {
    /// What the pages are filled from.
    costs: PathCosts<'a>,
    /// How the grid's squares are numbered.
    atlas: Atlas,
    /// Whether each cell on the grid's edge is a [`TARGET`].
    edge_is_target: bool,
    /// The instruction set that fills the pages.
    machine: Machine,
    /// A page has `1 << row_bits` rows: fewer than a square if the whole grid has.
    row_bits: u32,
    /// A page has `1 << col_bits` columns: fewer than a square if the whole grid has.
    col_bits: u32,
    /// The pages so far.
    pub pages: Pages,
}

impl<'a> Map<'a> {
    /// A map with no pages but those of the targets.
    pub fn new(costs: PathCosts<'a>, targets: Option<&Places>, machine: Machine) -> Result<Self> {
        let shape = costs.grid.shape();
        let mut pages = IDLE.take();
        let atlas = Atlas::new(shape);
        if pages.numbers.len() < atlas.len() {
            pages.numbers = memory::zeroed(atlas.len())?;
        }
        let [row_bits, col_bits] =
            [shape.rows, shape.cols].map(|side| side.min(SIDE).next_power_of_two().ilog2());
        pages.squares.push((0, Cell::default()));
        pages.bytes.resize(1 << (row_bits + col_bits), UNUSABLE | CLOSED);
        // Each cell is unpacked once, and reached once.
        progress::begin("finding the shortest way", 2 * shape.cells())?;
        let edge_is_target = targets == Some(&Places::Edge);
        let mut map = Self { costs, atlas, edge_is_target, machine, row_bits, col_bits, pages };
        if let Some(Places::Cells(cells)) = targets {
            for &cell in cells {
                let index = map.index(cell)?;
                map.pages.bytes[index] |= TARGET;
            }
        }
        Ok(map)
    }

    /// Leaves the memory for the next search.
    pub fn recycle(self) {
        let mut pages = self.pages;
        if pages.bytes.capacity() <= 2 * SMALL {
            pages.squares.drain(..).for_each(|(square, _)| pages.numbers[square] = 0);
            pages.bytes.clear();
            IDLE.set(pages);
        }
    }

    /// Visits the indices of some cells.
    pub fn for_each_index(&mut self, places: &Places, mut visit: impl FnMut(&mut Self, usize)) -> Result<()> {
        for cell in cells_of(places, self.atlas.shape) {
            let index = self.index(cell)?;
            visit(self, index);
        }
        Ok(())
    }

    fn index(&mut self, cell: Cell) -> Result<usize> {
        self.index_in(self.atlas.square(cell), cell.row % SIDE, cell.col % SIDE)
    }

    /// The index of a row and a column of a square. Its page is made if need be.
    #[inline(always)]
    fn index_in(&mut self, square: usize, row: usize, col: usize) -> Result<usize> {
        let page = match self.pages.numbers[square] {
            0 => self.add_page(square)?,
            page => page as usize,
        };
        Ok((((page << self.row_bits) + row) << self.col_bits) + col)
    }

    /// The page that an index lies in, and its row and column there.
    #[inline(always)]
    fn split(&self, index: usize) -> (usize, usize, usize) {
        let rows = index >> self.col_bits;
        (rows >> self.row_bits, rows & ((1 << self.row_bits) - 1), index & ((1 << self.col_bits) - 1))
    }

    /// Whether all eight neighbours are on the same page.
    #[inline(always)]
    fn is_inner(&self, index: usize) -> bool {
        let (_, row, col) = self.split(index);
        // Adding 1 turns the first row or column into 1, and wraps the last round to 0.
        let is_inner = |at: usize, bits: u32| (at + 1) & ((1 << bits) - 1) > 1;
        is_inner(row, self.row_bits) & is_inner(col, self.col_bits)
    }

    /// The indices to the east, south, west and north.
    #[inline(always)]
    pub fn straight_neighbours(&mut self, index: usize) -> Result<[usize; 4]> {
        let down = 1 << self.col_bits;
        Ok(if self.is_inner(index) {
            [index + 1, index + down, index - 1, index - down]
        } else {
            [
                self.neighbour(index, 0)?,
                self.neighbour(index, 2)?,
                self.neighbour(index, 4)?,
                self.neighbour(index, 6)?,
            ]
        })
    }

    /// The index that each arrow leads to.
    #[inline(always)]
    pub fn neighbours(&mut self, index: usize) -> Result<[usize; 8]> {
        let mut around =
            STEPS.map(|(down, right)| index.wrapping_add_signed((down << self.col_bits) + right));
        if !self.is_inner(index) {
            for (arrow, next) in around.iter_mut().enumerate() {
                *next = self.neighbour(index, arrow)?;
            }
        }
        Ok(around)
    }

    /// The index that an arrow leads to.
    #[inline(always)]
    fn neighbour(&mut self, index: usize, arrow: usize) -> Result<usize> {
        let (page, row, col) = self.split(index);
        let (down, right) = STEPS[arrow];
        let row = row as isize + down;
        let col = col as isize + right;
        // A row or a column that has left the page shifts down to -1 or 1, and any other to 0.
        let squares = (row >> self.row_bits) * self.atlas.stride as isize + (col >> self.col_bits);
        let square = self.pages.squares[page].0.wrapping_add_signed(squares);
        self.index_in(
            square,
            row as usize & ((1 << self.row_bits) - 1),
            col as usize & ((1 << self.col_bits) - 1),
        )
    }

    /// Makes a square's page, and returns its number: 0 for a square off the grid.
    #[inline(never)]
    fn add_page(&mut self, square: usize) -> Result<usize> {
        let Some(area) = self.atlas.area(square) else { return Ok(0) };
        let page = self.pages.squares.len();
        memory::reserve(&mut self.pages.squares, 1)?;
        self.pages.squares.push((square, Cell { row: area.top, col: area.left }));
        self.pages.numbers[square] = page as u32;
        // Rows are stored a whole vector at a time, so the last needs room to spare.
        let len = (page + 1) << (self.row_bits + self.col_bits);
        let capacity = if len < SMALL {
            0
        } else {
            (len * 64).min((self.atlas.len() + 1) << (self.row_bits + self.col_bits))
        };
        memory::extend_zeroed(&mut self.pages.bytes, len + SIDE, capacity)?;
        vectorize!(self.machine.simd, simd => self.fill_page(simd, page, square));
        progress::advance(area.cells())?;
        Ok(page)
    }

    /// Unpacks a square's bits into bytes.
    ///
    /// ```text
    /// for each row: spread each of its masks to a byte for each cell, keep that mask's flag, and join them
    /// ```
    ///
    /// A row is stored as 32 bytes even if the page is narrower. The next row overwrites the excess.
    #[inline(always)]
    fn fill_page<S: Simd>(&mut self, simd: S, page: usize, square: usize) {
        let costs = self.costs.of_square(simd, square);
        let [low, high] = [costs.cost[0].to_bits(), costs.cost[1].to_bits()];
        let [open, usable] = [costs.open.to_bits(), costs.usable.to_bits()];
        let edge = if self.edge_is_target { self.atlas.edge_cells(square) } else { None };
        for row in 0..1 << self.row_bits {
            let mut bytes = where_set(simd, low[row], 1)
                | where_set(simd, high[row], 2)
                | where_set(simd, !open[row], CLOSED)
                | where_set(simd, !usable[row], UNUSABLE);
            if let Some(edge) = &edge {
                bytes |= where_set(simd, edge[row], TARGET);
            }
            bytes.store_slice(
                &mut self.pages.bytes[((page << self.row_bits) + row) << self.col_bits..][..SIDE],
            );
        }
    }

    /// The cell that an index stands for.
    #[inline(always)]
    pub fn cell(&self, index: usize) -> Cell {
        let (page, row, col) = self.split(index);
        let first = self.pages.squares[page].1;
        Cell { row: first.row + row, col: first.col + col }
    }

    /// The cells from one that the search has reached back to its seed.
    pub fn path_to_seed(&mut self, mut index: usize) -> Result<Vec<Cell>> {
        let mut cells = Vec::with_capacity(32);
        let mut ticker = Ticker::new();
        loop {
            memory::reserve(&mut cells, 1)?;
            cells.push(self.cell(index));
            let arrow = usize::from(arrow_of(self.pages.bytes[index]));
            debug_assert!(arrow <= STOP.into(), "the way back holds only cells that were reached");
            if arrow == STOP.into() {
                return Ok(cells);
            }
            index = self.neighbour(index, arrow)?;
            ticker.tick()?;
        }
    }

    /// The arrows of a search that has run to its end.
    pub fn to_arrows(&self) -> Result<ArrowGrid> {
        let shape = self.atlas.shape;
        progress::begin("laying arrows", 2 * shape.cells())?;
        let mut codes = memory::zeroed(shape.cells())?;
        for codes in codes.chunks_mut(BATCH) {
            codes.fill(VOID);
            progress::advance(codes.len())?;
        }
        for (page, &(square, _)) in self.pages.squares.iter().enumerate() {
            let Some(area) = self.atlas.area(square) else { continue };
            for row in 0..area.rows {
                let bytes =
                    &self.pages.bytes[((page << self.row_bits) + row) << self.col_bits..][..area.cols];
                let codes = &mut codes[(area.top + row) * shape.cols + area.left..][..area.cols];
                codes.iter_mut().zip(bytes).for_each(|(code, &byte)| *code = arrow_of(byte));
            }
            progress::advance(area.cells())?;
        }
        ArrowGrid::from_codes(Grid::from_vec(shape.rows, shape.cols, codes)?)
    }
}

/// The inverse of [`mark`]. No mark wraps round to 255, so that and [`UNUSABLE`] both come out as void.
#[inline(always)]
fn arrow_of(byte: u8) -> u8 {
    (byte >> 4).wrapping_sub(1).min(VOID)
}

/// A byte for each of 32 bits: `value` where it is set, and 0 elsewhere.
#[inline(always)]
fn where_set<S: Simd>(simd: S, bits: u32, value: u8) -> u8x32<S> {
    mask8x32::from_bitmask(simd, bits.into()).to_vector().cast_unsigned() & value
}

//! The kernels. A tile is at most 65,536 cells, so a `u16` names a cell and the work stays in the cache.
//!
//! [`Tile::link`] finds where every path ends or leaves the tile, which settles counts, fates, basins
//! and steps. [`Tile::sort`] orders the cells from upstream to downstream, for accumulation.

mod accumulation;
mod basins;
mod fates;
mod link;
mod list;
mod load;
mod reduce;
mod sort;
mod steps;
mod sweep;
mod tally;
mod trails;

use std::ops::{Index, IndexMut};

use bytemuck::Zeroable;

use self::list::List;
use super::boundary::{Border, Exit};
use super::{Fate, STOP, VOID};
use crate::{Cell, InstructionSet, Rect, Shape};

/// The most cells in a tile.
pub(super) const CAPACITY: usize = 1 << 16;
/// The side of a square tile.
pub(super) const SIDE: usize = 256;
/// The columns that one shuffle spans.
const STRIP: usize = 16;

/// The cells that a scalar loop takes at a time, so that its loads need not wait for its stores.
const BATCH: usize = 8;

// Codes that only a loaded tile holds. Like a stop, each ends the paths that reach it.
/// An arrow that steps off the grid, or into a void cell of this tile.
const ESCAPE: u8 = VOID + 1;
/// An arrow that steps into another tile.
const EXIT: u8 = VOID + 2;
/// A cell of a loop that has been found.
const LOOPED: u8 = VOID + 3;

/// The fate of the paths that end on a cell with this code. If it still is an arrow, it is on a loop.
#[inline(always)]
fn fate_at(code: u8) -> u8 {
    match code {
        STOP => Fate::Stops as u8,
        VOID => Fate::Void as u8,
        ESCAPE => Fate::Escapes as u8,
        _ => Fate::Trapped as u8,
    }
}

/// The shape of the tiles that cover an area. A thin area gets long tiles, which are just as full.
pub(super) fn tile_shape(area: Rect) -> Shape {
    if area.cols < STRIP {
        Shape { rows: CAPACITY / area.cols.next_power_of_two(), cols: SIDE }
    } else if area.rows < STRIP {
        Shape { rows: SIDE, cols: CAPACITY / area.rows.next_power_of_two() }
    } else {
        Shape { rows: SIDE, cols: SIDE }
    }
}

/// A value for each cell of a tile. Indexing needs no bounds check.
#[derive(Clone, Copy, Zeroable)]
#[repr(transparent)]
pub(super) struct Table<T>(pub [T; CAPACITY]);

impl<T: bytemuck::Pod> Table<T> {
    /// Memory is mapped only as it is touched, so an unused table costs nothing.
    pub fn boxed() -> Box<Self> {
        bytemuck::allocation::zeroed_box()
    }
}

impl<T> Index<u16> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: u16) -> &T {
        &self.0[usize::from(cell)]
    }
}

impl<T> IndexMut<u16> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: u16) -> &mut T {
        &mut self.0[usize::from(cell)]
    }
}

/// One tile of a grid, and the scratch space of the kernels. A thread loads tile after tile into it.
pub(super) struct Tile {
    set: InstructionSet,
    grid: Shape,
    area: Rect,
    /// A row takes `1 << shift` places.
    shift: u32,
    /// The places in use, a multiple of 64. Those that hold no cell are void.
    len: usize,
    /// What each code adds to a place to give the next: 0 where paths end.
    offsets: [u16; 16],
    /// Whether any cell is a stop, is void or escapes.
    has_ends: bool,
    border: Border,
    /// For each slot of the border: its place, and a bit for each arrow that leaves the tile from there.
    slots: Vec<(u16, u8)>,
    exits: Vec<Exit>,
    tables: Box<Tables>,
    /// The cells whose links lead out of their strip.
    relays: List,
    run_ends: Box<[u64; CAPACITY / 64]>,
    /// Scratch space. Each kernel says what it leaves here.
    list: List,
}

/// In one allocation, which is large enough to come untouched from the system.
#[derive(Zeroable)]
#[repr(C)]
struct Tables {
    codes: Table<u8>,
    /// For each cell, a later one on its path.
    links: Table<u16>,
    // Scratch space, as `Tile::list` is.
    words: Table<u16>,
    bytes: Table<u8>,
    distances: Table<u16>,
}

impl Tile {
    pub fn new(set: InstructionSet, grid: Shape) -> Self {
        Self {
            set,
            grid,
            area: Rect::default(),
            shift: 0,
            len: 0,
            offsets: [0; 16],
            has_ends: false,
            border: Border::default(),
            slots: Vec::new(),
            exits: Vec::new(),
            tables: bytemuck::allocation::zeroed_box(),
            relays: List::new(),
            run_ends: bytemuck::allocation::zeroed_box(),
            list: List::new(),
        }
    }

    /// The places from one row to the next.
    pub fn stride(&self) -> usize {
        1 << self.shift
    }

    /// The place of a cell of the grid.
    pub fn place(&self, cell: Cell) -> u16 {
        (((cell.row - self.area.top) << self.shift) + cell.col - self.area.left) as u16
    }

    /// The cell of the grid at a place.
    pub fn cell(&self, place: u16) -> Cell {
        let place = usize::from(place);
        Cell {
            row: self.area.top + (place >> self.shift),
            col: self.area.left + (place & (self.stride() - 1)),
        }
    }

    /// The place that a cell's arrow leads to; its own where the path ends or leaves.
    #[inline(always)]
    fn next(&self, place: u16) -> u16 {
        place.wrapping_add(self.offsets[usize::from(self.tables.codes[place] & 15)])
    }

    fn exit_places(&self) -> impl Iterator<Item = u16> {
        self.exits.iter().map(|exit| self.slots[exit.slot as usize].0)
    }
}

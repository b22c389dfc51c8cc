//! The kernels. A tile is at most 65,536 cells, so a `u16` is the index of a cell and the work stays in
//! the cache. docs/how-it-works.md has the outline.
//!
//! A thread loads tile after tile into one [`Tile`], and then runs some of these on it:
//!
//! | File | Finds |
//! | --- | --- |
//! | `link`, `sweep` | each cell's root: where its path ends, leaves the tile or goes round |
//! | `tally`, `trails`, `reduce` | from the roots, the tile's rim |
//! | `fates`, `basins`, `steps` | from the roots and a context, a value for each cell |
//! | `own_basins` | from the roots alone, the basins within the tile |
//! | `twigs`, `downstream`, `accumulation` | the sums along the paths |
//!
//! Two habits run through all of them. They avoid branches that depend on the arrows, which no processor
//! can predict: to keep an item or not, they always store it and then add 0 or 1 to the length. And they
//! do a batch of loads before its stores, since a load waits for any earlier store whose address is not
//! yet known.

mod accumulation;
mod basins;
mod downstream;
mod fates;
mod link;
mod list;
mod load;
mod own_basins;
mod reduce;
mod steps;
mod sweep;
mod table;
mod tally;
mod trails;
mod twigs;

use bytemuck::Zeroable;

use self::list::List;
pub(crate) use self::own_basins::OwnBasins;
use self::table::SPAN;
pub(super) use self::table::{CAPACITY, Table};
use super::boundary::{Border, Exit};
use super::{Fate, STOP, VOID};
use crate::{Cell, InstructionSet, Rect, Shape};

/// The side of a square tile.
pub(crate) const SIDE: usize = 256;
/// The columns of a strip: as many as one byte shuffle covers.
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

/// The bits that hold a code. Masking with it lets a table of 16 be indexed without a bounds check.
const CODE_BITS: u8 = 0x0f;

// What linking finds besides the links. These are numbers since an enum cannot be a const parameter.
/// Nothing more.
const LINKS: u8 = 0;
/// [`Tile::run_lasts`], if the tile is swept.
const RUNS: u8 = 1;
/// [`Tables::distances`]. They are right only if the tile holds no loop.
const DISTANCES: u8 = 2;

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

/// One tile of a grid, and the scratch space of the kernels. A thread loads tile after tile into it.
pub(super) struct Tile {
    /// The instruction set that the kernels use.
    set: InstructionSet,
    /// The size of the whole grid.
    grid: Shape,
    /// The cells of the grid that are loaded.
    area: Rect,
    /// A cell's index is `(row << shift) + col`, with both counted within the tile.
    shift: u32,
    /// How many indices are in use: a whole number of spans. Those that belong to no cell hold void.
    len: usize,
    /// For each code: what to add to a cell's index, with wrapping, to get the next cell's. 0 if it is
    /// no arrow.
    deltas: [u16; 16],
    /// False only if no cell is a stop, is void or escapes. The scans for those can then be skipped.
    has_ends: bool,
    /// Whether any cell is void.
    has_void: bool,
    /// The numbering of the cells that face other tiles.
    border: Border,
    /// For each slot of the border: its cell's index, and a bit for each arrow that leaves the tile
    /// from there.
    slots: Vec<(u16, u8)>,
    /// The cells whose arrows lead into other tiles, in the order of their slots.
    exits: Vec<Exit>,
    /// What is kept for each cell.
    tables: Box<Tables>,
    /// The cells that pointer jumping links to their roots: those whose arrows leave their strips or, if
    /// the tile is not swept, all arrows.
    relays: List,
    /// For each span: a bit for the last cell of each run. A run is a stretch of one row of a strip whose
    /// cells share a link, or are all trapped within the strip.
    run_lasts: Box<[u64; CAPACITY / SPAN]>,
    /// Scratch space. Each kernel says what it leaves here.
    list: List,
}

/// The bytes of a [`Tile`]'s tables and lists. Its border and exits come on top.
pub(super) const TILE_BYTES: usize = size_of::<Tables>() + 2 * List::BYTES + CAPACITY / 8;

/// A tile's tables in one allocation, which is large enough to come untouched from the system.
#[derive(Zeroable)]
#[repr(C)]
struct Tables {
    /// Each cell's arrow, stop or void, or else [`ESCAPE`], [`EXIT`] or [`LOOPED`].
    codes: Table<u8>,
    /// For each cell: a later cell of its path, or itself if it is a root. `twigs` overwrites it.
    links: Table<u16>,
    /// Scratch space of two bytes a cell. Each kernel says what it keeps here.
    words: Table<u16>,
    /// Scratch space of one byte a cell. Each kernel says what it keeps here.
    bytes: Table<u8>,
    /// For each cell: the steps to its link. `trails` and `twigs` borrow it as scratch space.
    distances: Table<u16>,
}

impl Tile {
    /// Scratch space for the tiles of one grid. None is loaded yet.
    pub fn new(set: InstructionSet, grid: Shape) -> Self {
        Self {
            set,
            grid,
            area: Rect::default(),
            shift: 0,
            len: 0,
            deltas: [0; 16],
            has_ends: false,
            has_void: false,
            border: Border::default(),
            slots: Vec::new(),
            exits: Vec::new(),
            tables: bytemuck::allocation::zeroed_box(),
            relays: List::new(),
            run_lasts: bytemuck::allocation::zeroed_box(),
            list: List::new(),
        }
    }

    /// The difference between a cell's index and that of the cell below.
    pub fn stride(&self) -> usize {
        1 << self.shift
    }

    /// The tile's index for a cell of the grid.
    pub fn index(&self, cell: Cell) -> u16 {
        debug_assert!(self.area.contains(cell));
        (((cell.row - self.area.top) << self.shift) + cell.col - self.area.left) as u16
    }

    /// The cell of the grid at an index.
    pub fn cell(&self, index: u16) -> Cell {
        let index = usize::from(index);
        Cell {
            row: self.area.top + (index >> self.shift),
            col: self.area.left + (index & (self.stride() - 1)),
        }
    }

    /// The index that a cell's arrow leads to; its own where the path ends or leaves.
    #[inline(always)]
    fn next(&self, index: u16) -> u16 {
        index.wrapping_add(self.deltas[usize::from(self.tables.codes[index] & CODE_BITS)])
    }

    /// The index of each exit, in the order in which a context lists them.
    fn exit_indices(&self) -> impl Iterator<Item = u16> {
        self.exits.iter().map(|exit| self.slots[exit.slot as usize].0)
    }
}

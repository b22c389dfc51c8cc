//! A wall grid in memory.

use std::fmt;

use gridway_core::walls::{Terrain, WallGrid, WallGridBuilder};
use gridway_core::{Cell, InstructionSet, Result, Shape};
use gridway_io::Marks;

use crate::metadata::{Metadata, metadata_methods};

/// A grid whose cells are open, walls or solid. It takes a bit for each cell, and two once any is solid.
///
/// A path costs the walls that it enters: the start is never charged, and the goal is if it is a wall.
///
/// ```
/// use gridway::{Terrain, Walls};
///
/// let mut walls: Walls = "010\n010".parse()?;
/// assert_eq!(walls.search((0, 0)).to((0, 2)).fewest()?, Some(1));
/// walls.set((1, 1), Terrain::Open)?;
/// assert_eq!(walls.search((0, 0)).to((0, 2)).fewest()?, Some(0));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Walls {
    pub(crate) grid: WallGrid,
    pub(crate) metadata: Metadata,
    pub(crate) marks: Marks,
}

impl Walls {
    pub(crate) fn new(grid: WallGrid, metadata: Metadata) -> Self {
        Self { grid, metadata, marks: Marks::default() }
    }

    /// Asks a closure what each cell holds.
    ///
    /// # Errors
    /// If a side is 0, or the grid does not fit in memory.
    ///
    /// ```
    /// use gridway::{Terrain, Walls};
    ///
    /// let walls = Walls::from_fn(3, 3, |cell| if cell.col == 1 { Terrain::Solid } else { Terrain::Open })?;
    /// assert_eq!(walls.search((0, 0)).fewest()?, None);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn from_fn(rows: usize, cols: usize, mut terrain: impl FnMut(Cell) -> Terrain) -> Result<Self> {
        let shape = Shape::new(rows, cols)?;
        let mut builder = WallGridBuilder::new(InstructionSet::current()?);
        builder.reserve(shape.cells())?;
        for row in 0..rows {
            (0..cols).try_for_each(|col| builder.push(&[terrain(Cell { row, col }) as u8]))?;
        }
        Ok(Self::new(builder.finish(shape)?, Metadata::plain(shape)))
    }

    metadata_methods!();

    /// What a cell holds, or `None` outside the grid.
    ///
    /// ```
    /// assert_eq!(".#".parse::<gridway::Walls>()?.get((0, 1)), Some(gridway::Terrain::Wall));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Terrain> {
        Some(cell.into()).filter(|&cell| self.grid.shape().contains(cell)).map(|cell| self.grid.get(cell))
    }

    /// The top left cell or, in a text with a lone `S` and a lone `E` or `G`, the `S`.
    ///
    /// ```
    /// let maze: gridway::Walls = "#E#\n###\n#S#".parse()?;
    /// assert_eq!((maze.start(), maze.goal()), ((2, 1).into(), (0, 1).into()));
    /// assert_eq!(maze.search(maze.start()).fewest()?, Some(1));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn start(&self) -> Cell {
        self.marks.ends_in(self.grid.shape()).0
    }

    /// Where a search ends by default: at the bottom right cell or, in such a text, at the `E` or `G`.
    pub fn goal(&self) -> Cell {
        self.marks.ends_in(self.grid.shape()).1
    }

    /// The cells in which the grid's text had a symbol, in row order.
    ///
    /// # Errors
    /// If there are none, or over 4,096. The usual symbols for open cells and walls cannot be found.
    ///
    /// ```
    /// let maze = gridway::Walls::builder().open_symbols(".$").parse("$#.#$")?;
    /// assert_eq!(maze.search((0, 2)).to(maze.find('$')?).fewest()?, Some(1));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn find(&self, symbol: char) -> Result<Vec<Cell>> {
        self.marks.find(symbol)
    }

    /// Changes a cell in place, in constant time.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    ///
    /// ```
    /// let mut walls: gridway::Walls = ".#.".parse()?;
    /// walls.set((0, 1), gridway::Terrain::Solid)?;
    /// assert_eq!(walls.search((0, 0)).fewest()?, None);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn set(&mut self, cell: impl Into<Cell>, terrain: Terrain) -> Result<()> {
        self.grid.set(cell.into(), terrain)
    }

    /// How many cells are walls. Solid cells are not.
    ///
    /// ```
    /// assert_eq!("#.#".parse::<gridway::Walls>()?.wall_cells(), 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn wall_cells(&self) -> u64 {
        self.grid.wall_cells()
    }
}

impl fmt::Debug for Walls {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Walls").field("shape", &self.shape()).finish_non_exhaustive()
    }
}

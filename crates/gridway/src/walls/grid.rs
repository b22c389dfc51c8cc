//! A wall grid in memory.

use std::fmt;

use gridway_core::walls::{Terrain, WallGrid, WallGridBuilder};
use gridway_core::{Cell, InstructionSet, Result, Shape};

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
}

impl Walls {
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
        Ok(Self { grid: builder.finish(shape)?, metadata: Metadata::plain(shape) })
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

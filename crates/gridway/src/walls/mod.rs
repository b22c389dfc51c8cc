//! Wall grids, and what can be asked of them.

mod builder;
mod search;

use std::fmt;
use std::str::FromStr;

pub use builder::WallsBuilder;
use gridway_core::walls::{WallGrid, WallGridBuilder};
use gridway_core::{InstructionSet, Shape};
pub use search::Search;

use crate::origin::Origin;
use crate::{Cell, Error, Number, Result, Terrain};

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
    pub(crate) origin: Origin,
    notes: Vec<String>,
}

impl Walls {
    fn new(grid: WallGrid) -> Self {
        Self { grid, origin: Origin::default(), notes: Vec::new() }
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
        let (shape, mut builder) =
            (Shape::new(rows, cols)?, WallGridBuilder::new(InstructionSet::current()?));
        builder.reserve(shape.cells())?;
        for row in 0..rows {
            (0..cols).try_for_each(|col| builder.push(&[terrain(Cell { row, col }) as u8]))?;
        }
        Ok(Self::new(builder.finish(shape)?))
    }

    /// Reads numbers in row order: 0 is open and 1 a wall. For other values, see [`builder`](Self::builder).
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or one is neither 0 nor 1.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::from_slice(1, 3, &[0u8, 1, 0])?.wall_cells(), 1);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn from_slice<T: Number>(rows: usize, cols: usize, values: &[T]) -> Result<Self> {
        Self::builder().slice(rows, cols, values)
    }

    /// Reads a file in any supported format, which is told by its content.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no wall grid.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert_eq!(gridway::Walls::read("samples/breach.txt")?.shape(), (6, 6));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn read(path: impl AsRef<std::path::Path>) -> Result<Self> {
        Self::builder().read(path)
    }

    /// Chooses which numbers mean what.
    ///
    /// ```
    /// assert_eq!(gridway::Walls::builder().open([254]).slice(1, 3, &[254, 205, 0])?.wall_cells(), 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn builder() -> WallsBuilder {
        WallsBuilder::default()
    }

    /// The numbers of rows and of columns.
    ///
    /// ```
    /// assert_eq!("..#\n#..".parse::<gridway::Walls>()?.shape(), (2, 3));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn shape(&self) -> (usize, usize) {
        (self.grid.shape().rows, self.grid.shape().cols)
    }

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

    /// What reading the grid brought up, such as a title that was skipped.
    ///
    /// ```
    /// assert!("level one\n.#\n#.".parse::<gridway::Walls>()?.notes()[0].contains("title"));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Reads text in any supported form, such as a judge's input.
impl FromStr for Walls {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::builder().parse(text)
    }
}

impl fmt::Debug for Walls {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Walls").field("shape", &self.shape()).finish_non_exhaustive()
    }
}

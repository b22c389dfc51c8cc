//! Arrow grids, and what can be asked of them.

mod builder;
mod repair;
mod results;

use std::fmt;
use std::str::FromStr;

pub use builder::ArrowsBuilder;
use gridway_core::arrows::ArrowGrid;
use gridway_core::memory;
pub use repair::{Repair, Repairer};

use crate::origin::Origin;
use crate::{Arrow, Cell, Encoding, Error, Grid, Number, Result};

/// A grid whose cells hold arrows, stops or nothing. It takes a byte for each cell.
///
/// Every cell that is not void has one path, which escapes, stops or is trapped. Each result takes time
/// in proportion to the number of cells, however long the paths are.
///
/// ```
/// use gridway::{Arrows, Fate};
///
/// let arrows: Arrows = "RDU\nURU\nDRL".parse()?;
/// assert_eq!(arrows.escaping()?, 7);
/// assert_eq!(arrows.fates()?[(2, 1)], Fate::Trapped);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Arrows {
    pub(crate) grid: ArrowGrid,
    pub(crate) origin: Origin,
    notes: Vec<String>,
}

impl Arrows {
    pub(crate) fn new(grid: ArrowGrid, origin: Origin) -> Self {
        Self { grid, origin, notes: Vec::new() }
    }

    /// Asks a closure what each cell holds.
    ///
    /// # Errors
    /// If a side is 0, or the grid does not fit in memory.
    ///
    /// ```
    /// use gridway::{Arrow, Arrows};
    ///
    /// let arrows = Arrows::from_fn(3, 4, |cell| if cell.col == 3 { Arrow::Stop } else { Arrow::East })?;
    /// assert_eq!(arrows.summary()?.stopping, 12);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn from_fn(rows: usize, cols: usize, mut arrow: impl FnMut(Cell) -> Arrow) -> Result<Self> {
        let codes = Grid::from_fn(rows, cols, |cell| arrow(cell) as u8)?;
        Ok(Self::new(ArrowGrid::from_codes(codes)?, Origin::default()))
    }

    /// Reads numbers in row order, in the `esri` encoding. For another, see [`builder`](Self::builder).
    ///
    /// # Errors
    /// If there are not `rows * cols` values, or one is no code of the encoding.
    ///
    /// ```
    /// assert_eq!(gridway::Arrows::from_slice(2, 2, &[1u8, 4, 64, 16])?.escaping()?, 0);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn from_slice<T: Number>(rows: usize, cols: usize, values: &[T]) -> Result<Self> {
        Self::builder().slice(rows, cols, values)
    }

    /// Reads a file in any supported format, which is told by its content.
    ///
    /// # Errors
    /// If the file cannot be read, or holds no arrow grid.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// assert_eq!(gridway::Arrows::read("samples/escape.txt")?.shape(), (3, 4));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[cfg(feature = "io")]
    pub fn read(path: impl AsRef<std::path::Path>) -> Result<Self> {
        Self::builder().read(path)
    }

    /// Chooses how numbers are read as arrows.
    ///
    /// ```
    /// use gridway::{Arrows, Encoding};
    ///
    /// let arrows = Arrows::builder().encoding(Encoding::Ldd).slice(1, 3, &[6, 5, 4])?;
    /// assert_eq!(arrows.summary()?.stopping, 3);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn builder() -> ArrowsBuilder {
        ArrowsBuilder::default()
    }

    /// The numbers of rows and of columns.
    ///
    /// ```
    /// assert_eq!("RRR\nLLL".parse::<gridway::Arrows>()?.shape(), (2, 3));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn shape(&self) -> (usize, usize) {
        (self.grid.shape().rows, self.grid.shape().cols)
    }

    /// What a cell holds, or `None` outside the grid.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "RD".parse()?;
    /// assert_eq!(arrows.get((0, 1)), Some(gridway::Arrow::South));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Arrow> {
        Some(cell.into()).filter(|&cell| self.grid.shape().contains(cell)).map(|cell| self.grid.get(cell))
    }

    /// What reading the grid brought up, such as a title that was skipped or a doubtful encoding.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "my first maze\nRD\nUL".parse()?;
    /// assert!(arrows.notes()[0].contains("title"));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The cells as the numbers of an encoding.
    ///
    /// # Errors
    /// If the grid holds a stop or a void cell, and the encoding has no code for it.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "RD".parse()?;
    /// assert_eq!(arrows.to_grid(gridway::Encoding::Degree)?.as_slice(), [360, 270]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn to_grid(&self, encoding: Encoding) -> Result<Grid<i16>> {
        let ((rows, cols), mut values) = (self.shape(), memory::zeroed(self.grid.shape().cells())?);
        self.grid.encode_into(encoding, &mut values)?;
        Grid::from_vec(rows, cols, values)
    }
}

/// Reads text in any supported form, such as a judge's input.
impl FromStr for Arrows {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::builder().parse(text)
    }
}

/// Compares the cells alone.
impl PartialEq for Arrows {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl Eq for Arrows {}

impl fmt::Debug for Arrows {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Arrows").field("shape", &self.shape()).finish_non_exhaustive()
    }
}

//! A value for every cell, which knows its nodata and its place.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use gridway_core::{Cell, Result};

use crate::metadata::{Metadata, metadata_methods};

/// A value for every cell, stored row by row. It has at least one cell.
///
/// A result also knows its [`nodata`](Self::nodata), its [place](Self::transform) and its
/// [`notes`](Self::notes). Two grids are equal if their values are.
///
/// Index it with a [`Cell`] or a `(row, col)` pair. As with a slice, indexing outside the grid panics
/// and [`get`](Self::get) does not.
///
/// ```
/// let mut grid = gridway::Grid::from_vec(2, 3, vec![1, 2, 3, 4, 5, 6])?;
/// grid[(1, 0)] += 10;
/// assert_eq!(grid[(1, 0)], 14);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid<T> {
    pub(crate) values: gridway_core::Grid<T>,
    pub(crate) nodata: Option<T>,
    pub(crate) metadata: Metadata,
}

impl<T> Grid<T> {
    fn plain(values: gridway_core::Grid<T>) -> Self {
        Self { metadata: Metadata::plain(values.shape().into()), values, nodata: None }
    }

    /// A result, with a value for each cell of the grid that `metadata` describes.
    pub(crate) fn result(values: Vec<T>, nodata: Option<T>, metadata: Metadata) -> Result<Self> {
        let values = gridway_core::Grid::from_vec(metadata.shape().rows, metadata.shape().cols, values)?;
        Ok(Self { values, nodata, metadata })
    }

    /// Wraps values that are in row order.
    ///
    /// # Errors
    /// If a side is 0, or there are not `rows * cols` values.
    ///
    /// ```
    /// assert_eq!(gridway::Grid::from_vec(1, 2, vec!['a', 'b'])?[(0, 1)], 'b');
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn from_vec(rows: usize, cols: usize, values: Vec<T>) -> Result<Self> {
        gridway_core::Grid::from_vec(rows, cols, values).map(Self::plain)
    }

    /// Asks a closure for the value of each cell, in row order.
    ///
    /// # Errors
    /// If a side is 0, or the grid does not fit in memory.
    ///
    /// ```
    /// let grid = gridway::Grid::from_fn(2, 2, |cell| cell.row + cell.col)?;
    /// assert_eq!(grid.as_slice(), [0, 1, 1, 2]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn from_fn(rows: usize, cols: usize, value: impl FnMut(Cell) -> T) -> Result<Self> {
        gridway_core::Grid::from_fn(rows, cols, value).map(Self::plain)
    }

    metadata_methods!();

    /// What a result holds where it has no value: at void cells, or where no path leads.
    ///
    /// ```
    /// let steps = "R.".parse::<gridway::Arrows>()?.steps::<u32>()?;
    /// assert_eq!(steps.nodata(), Some(&steps[(0, 1)]));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn nodata(&self) -> Option<&T> {
        self.nodata.as_ref()
    }

    /// The value of a cell, or `None` outside the grid.
    ///
    /// ```
    /// let grid = gridway::Grid::from_vec(1, 2, vec![7, 8])?;
    /// assert_eq!((grid.get((0, 1)), grid.get((1, 0))), (Some(&8), None));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn get(&self, cell: impl Into<Cell>) -> Option<&T> {
        self.values.get(cell)
    }

    /// The rows, from the top.
    ///
    /// ```
    /// let grid = gridway::Grid::from_vec(2, 2, vec![1, 2, 3, 4])?;
    /// assert_eq!(grid.rows().collect::<Vec<_>>(), [[1, 2], [3, 4]]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator {
        self.values.rows()
    }

    /// All values, in row order.
    ///
    /// ```
    /// assert_eq!(gridway::Grid::from_fn(2, 2, |cell| cell.row)?.as_slice(), [0, 0, 1, 1]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn as_slice(&self) -> &[T] {
        self.values.as_slice()
    }

    /// All values in row order, without a copy.
    ///
    /// ```
    /// assert_eq!(gridway::Grid::from_fn(2, 2, |cell| cell.col)?.into_vec(), [0, 1, 0, 1]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn into_vec(self) -> Vec<T> {
        self.values.into_vec()
    }

    /// Converts every value. The new grid keeps the place and the notes, and has no nodata.
    ///
    /// ```
    /// let fates = "RLR".parse::<gridway::Arrows>()?.fates()?;
    /// assert_eq!(fates.map(|fate| fate as u8).as_slice(), [3, 3, 1]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid { values: self.values.map(convert), nodata: None, metadata: self.metadata }
    }
}

impl<T, C: Into<Cell>> Index<C> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, cell: C) -> &T {
        &self.values[cell]
    }
}

impl<T, C: Into<Cell>> IndexMut<C> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, cell: C) -> &mut T {
        &mut self.values[cell]
    }
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl<T: Eq> Eq for Grid<T> {}

impl<T: Hash> Hash for Grid<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values.hash(state);
    }
}

impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.fmt(formatter)
    }
}

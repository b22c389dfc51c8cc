//! Grids of values in row order.

use std::ops::{Index, IndexMut};

use crate::{Cell, Error, Result, Shape, memory};

/// A value for every cell, stored row by row. It has at least one cell.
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    shape: Shape,
    values: Vec<T>,
}

impl<T> Grid<T> {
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
        let shape = Shape::new(rows, cols)?;
        shape.check_len(values.len())?;
        Ok(Self { shape, values })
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
    pub fn from_fn(rows: usize, cols: usize, mut value: impl FnMut(Cell) -> T) -> Result<Self> {
        let shape = Shape::new(rows, cols)?;
        let mut values = memory::with_capacity(shape.cells())?;
        for row in 0..rows {
            values.extend((0..cols).map(|col| value(Cell { row, col })));
        }
        Ok(Self { shape, values })
    }

    /// The numbers of rows and of columns.
    ///
    /// ```
    /// assert_eq!(gridway::Grid::from_fn(2, 3, |_| 0)?.shape(), (2, 3));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn shape(&self) -> (usize, usize) {
        (self.shape.rows, self.shape.cols)
    }

    /// The value of a cell, or `None` outside the grid.
    ///
    /// ```
    /// let grid = gridway::Grid::from_vec(1, 2, vec![7, 8])?;
    /// assert_eq!((grid.get((0, 1)), grid.get((1, 0))), (Some(&8), None));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn get(&self, cell: impl Into<Cell>) -> Option<&T> {
        let cell = cell.into();
        self.shape.contains(cell).then(|| &self.values[self.shape.index(cell)])
    }

    /// The rows, from the top.
    ///
    /// ```
    /// let grid = gridway::Grid::from_vec(2, 2, vec![1, 2, 3, 4])?;
    /// assert_eq!(grid.rows().collect::<Vec<_>>(), [[1, 2], [3, 4]]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator {
        self.values.chunks_exact(self.shape.cols)
    }

    /// All values, in row order.
    ///
    /// ```
    /// assert_eq!(gridway::Grid::from_fn(2, 2, |cell| cell.row)?.as_slice(), [0, 0, 1, 1]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// All values in row order, without a copy.
    ///
    /// ```
    /// assert_eq!(gridway::Grid::from_fn(2, 2, |cell| cell.col)?.into_vec(), [0, 1, 0, 1]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn into_vec(self) -> Vec<T> {
        self.values
    }

    /// Converts every value.
    ///
    /// ```
    /// let fates = "RLR".parse::<gridway::Arrows>()?.fates()?;
    /// assert_eq!(fates.map(|fate| fate as u8).as_slice(), [3, 3, 1]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid { shape: self.shape, values: self.values.into_iter().map(convert).collect() }
    }

    #[track_caller]
    fn position(&self, cell: Cell) -> usize {
        self.shape.check(cell).unwrap_or_else(|error: Error| panic!("{error}"));
        self.shape.index(cell)
    }
}

impl<T, C: Into<Cell>> Index<C> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, cell: C) -> &T {
        &self.values[self.position(cell.into())]
    }
}

impl<T, C: Into<Cell>> IndexMut<C> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, cell: C) -> &mut T {
        let position = self.position(cell.into());
        &mut self.values[position]
    }
}

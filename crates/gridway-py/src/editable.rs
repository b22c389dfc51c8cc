//! A grid that Python code may change while other threads search it.

use std::sync::{Arc, Mutex, PoisonError};

use gridway::internal::Shape;
use gridway::{Cell, Result};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::call::{exception, guarded};

/// A search keeps the grid that it began with, and a change meanwhile goes to a copy. So nothing waits for a search,
/// which after a `fork` would never end. The mutex is taken only under the interpreter's lock.
pub struct Editable<T>(Mutex<Arc<T>>);

impl<T: Clone> Editable<T> {
    pub fn new(grid: T) -> Self {
        Self(Mutex::new(grid.into()))
    }

    /// The grid as it is now.
    pub fn current(&self, _: Python<'_>) -> Arc<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn change(
        &self,
        _: Python<'_>,
        copy: fn(&T) -> Result<T>,
        change: impl FnOnce(&mut T) -> Result<()>,
    ) -> PyResult<()> {
        guarded(|| {
            let mut shared = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            if Arc::strong_count(&shared) > 1 {
                *shared = copy(&shared)?.into();
            }
            change(Arc::make_mut(&mut shared))
        })
    }
}

/// The cells that an index picks.
#[derive(FromPyObject)]
pub enum Picks<'py> {
    /// The first cell, the numbers of rows and of columns, and the steps between them. If the first cell is in the
    /// grid, all are.
    Lattice([usize; 2], [usize; 2], [usize; 2]),
    List(PyReadonlyArray2<'py, i64>),
}

impl Picks<'_> {
    /// Refuses cells outside the grid.
    pub fn check(&self, shape: Shape) -> PyResult<()> {
        match self {
            Self::Lattice([row, col], ..) => shape.check(Cell { row: *row, col: *col }).map_err(exception),
            Self::List(_) => self.cells().try_for_each(|cell| shape.check(cell)).map_err(exception),
        }
    }

    /// The cells of a lattice in row order, or those of a list in its own.
    pub fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        match self {
            Self::Lattice(first, counts, steps) => {
                let along = |axis: usize| (first[axis]..).step_by(steps[axis]).take(counts[axis]);
                Box::new(along(0).flat_map(move |row| along(1).map(move |col| Cell { row, col })))
            }
            Self::List(cells) => {
                let cells = cells.as_array();
                Box::new((0..cells.nrows()).map(move |index| Cell {
                    row: cells[(index, 0)] as usize,
                    col: cells[(index, 1)] as usize,
                }))
            }
        }
    }
}

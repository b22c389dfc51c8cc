//! One result at a time, for a grid in memory.

use std::sync::{Mutex, PoisonError};

use super::blocks::Sinks;
use super::layers::{AnySink, Given, Layer};
use super::{ArrowGrid, Count, Loop, Request, Summary, counts_fit};
use crate::numbers::Number;
use crate::window::{SliceSink, Source};
use crate::{Cell, Grid, Machine, Result, memory};

impl Summary {
    /// Counts a source of [`Arrow`](super::Arrow) codes.
    #[doc(hidden)]
    pub fn of(cells: &dyn Source<u8>, machine: Machine) -> Result<Self> {
        Request::<u32> { summary: true, ..Request::new(cells) }.run(machine)
    }
}

impl ArrowGrid {
    /// How many cells meet each fate, and how many basins and loops there are.
    pub fn summary(&self, machine: Machine) -> Result<Summary> {
        Summary::of(self, machine)
    }

    /// The code of each cell's [`Fate`](super::Fate).
    pub fn fates(&self, machine: Machine) -> Result<Grid<u8>> {
        self.layer(Layer::FATES, Given::default(), machine)
    }

    /// The number of each cell's end in row order or, with outlets, of the first outlet on its path.
    pub fn basins<T: Count>(&self, outlets: Option<&[Cell]>, machine: Machine) -> Result<Grid<T>> {
        self.layer(Layer::BASINS, Given { outlets, ..Given::default() }, machine)
    }

    /// The moves until each cell's path has left, or stands on its stop or its loop.
    pub fn steps<T: Count>(&self, machine: Machine) -> Result<Grid<T>> {
        self.layer(Layer::STEPS, Given::default(), machine)
    }

    /// How many cells' paths visit each cell.
    pub fn accumulation<T: Count>(&self, machine: Machine) -> Result<Grid<T>> {
        self.layer(Layer::ACCUMULATION, Given::default(), machine)
    }

    /// `T` must be the layer's type.
    pub fn layer<T: Number>(&self, layer: Layer, given: Given<'_>, machine: Machine) -> Result<Grid<T>> {
        let shape = self.shape();
        let mut values = memory::zeroed(shape.cells())?;
        layer.solve(self, given, &AnySink::new(SliceSink::<T>::new(shape, &mut values)), machine)?;
        Grid::from_vec(shape.rows, shape.cols, values)
    }

    /// Every loop, in the order of their first cells.
    pub fn loops(&self, machine: Machine) -> Result<Vec<Loop>> {
        /// The cells of a short loop, and what the allocator adds to them.
        const LIST: usize = 5 * size_of::<Cell>();
        const BATCH: usize = 1 << 16;
        let ends = self.loop_ends(machine)?;
        let mut loops = memory::with_capacity(ends.len())?;
        for found in self.loops_from(ends)? {
            loops.push(found?);
            // Each list is too small to ask for itself.
            if loops.len() % BATCH == 0 {
                memory::check(BATCH * LIST)?;
            }
        }
        Ok(loops)
    }

    /// The first cell and the basin's size of every loop, in any order.
    pub fn loop_ends(&self, machine: Machine) -> Result<Vec<(Cell, u64)>> {
        let ends = Mutex::new(Vec::new());
        if counts_fit::<u32>(self.shape()) {
            self.fill::<u32>(Sinks { loop_ends: Some(&ends), ..Sinks::default() }, machine)?;
        } else {
            self.fill::<u64>(Sinks { loop_ends: Some(&ends), ..Sinks::default() }, machine)?;
        }
        Ok(ends.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn fill<T: Count>(&self, sinks: Sinks<'_, T>, machine: Machine) -> Result<()> {
        Request { sinks, ..Request::new(self) }.run(machine).map(drop)
    }
}

//! One result at a time, for a grid in memory.

use std::sync::{Mutex, PoisonError};

use super::blocks::Sinks;
use super::count::check_counts_fit;
use super::{ArrowGrid, Count, Loop, Request, Summary, counts_fit};
use crate::window::{Source, into_grid};
use crate::{Cell, Grid, Machine, Result};

impl ArrowGrid {
    /// How many cells meet each fate, and how many basins and loops there are.
    pub fn summary(&self, machine: Machine) -> Result<Summary> {
        Request::<u32> { summary: true, ..Request::new(self) }.run(machine)
    }

    /// The code of each cell's [`Fate`](super::Fate).
    pub fn fates(&self, machine: Machine) -> Result<Grid<u8>> {
        into_grid(self.shape(), |sink| {
            self.fill::<u32>(Sinks { fates: Some(sink), ..Sinks::default() }, machine)
        })
    }

    /// The number of each cell's end in row order or, with outlets, of the first outlet on its path.
    pub fn basins<T: Count>(&self, outlets: Option<&[Cell]>, machine: Machine) -> Result<Grid<T>> {
        check_counts_fit::<T>(self.shape())?;
        into_grid(self.shape(), |sink| {
            let sinks = Sinks { basins: Some(sink), ..Sinks::default() };
            Request { sinks, outlets, ..Request::new(self) }.run(machine).map(drop)
        })
    }

    /// The moves until each cell's path has left, or stands on its stop or its loop.
    pub fn steps<T: Count>(&self, machine: Machine) -> Result<Grid<T>> {
        check_counts_fit::<T>(self.shape())?;
        into_grid(self.shape(), |sink| self.fill(Sinks { steps: Some(sink), ..Sinks::default() }, machine))
    }

    /// How many cells' paths visit each cell.
    pub fn accumulation<T: Count>(&self, machine: Machine) -> Result<Grid<T>> {
        check_counts_fit::<T>(self.shape())?;
        into_grid(self.shape(), |sink| {
            self.fill(Sinks { accumulation: Some(sink), ..Sinks::default() }, machine)
        })
    }

    /// The weight of the cells whose paths visit each cell. No weight may be NaN.
    pub fn weighted_accumulation(&self, weights: &dyn Source<f64>, machine: Machine) -> Result<Grid<f64>> {
        into_grid(self.shape(), |sink| {
            let sinks = Sinks { weighted: Some(sink), ..Sinks::default() };
            Request::<u32> { sinks, weights: Some(weights), ..Request::new(self) }.run(machine).map(drop)
        })
    }

    /// Every loop, in the order of their first cells.
    pub fn loops(&self, machine: Machine) -> Result<Vec<Loop>> {
        let ends = Mutex::new(Vec::new());
        if counts_fit::<u32>(self.shape()) {
            self.fill::<u32>(Sinks { loop_ends: Some(&ends), ..Sinks::default() }, machine)?;
        } else {
            self.fill::<u64>(Sinks { loop_ends: Some(&ends), ..Sinks::default() }, machine)?;
        }
        self.loops_from(ends.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn fill<T: Count>(&self, sinks: Sinks<'_, T>, machine: Machine) -> Result<()> {
        Request { sinks, ..Request::new(self) }.run(machine).map(drop)
    }
}

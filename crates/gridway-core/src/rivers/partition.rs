//! Which gauge each cell drains to first, kept as runs along the rows. Those take far less than a number for each cell.

use std::sync::{Mutex, PoisonError};

use crate::arrows::layers::{AnySink, Given, Layer};
use crate::arrows::{ArrowGrid, SIDE, counts_fit};
use crate::numbers::Number;
use crate::window::{FnSink, Source};
use crate::{Cell, Error, ErrorKind, Machine, Rect, Result, Shape, memory};

/// Cells of one gauge, from a column up to the next run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub col: u32,
    /// The gauge's number from 1, or 0 for none.
    pub gauge: u32,
}

/// The runs of some rows, each of which has one at its first column.
#[derive(Clone, Debug, Default)]
struct Rows {
    /// Where the runs of each row end.
    ends: Vec<usize>,
    runs: Vec<Run>,
}

impl Rows {
    fn row(&self, nth: usize) -> &[Run] {
        &self.runs[nth.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[nth]]
    }
}

/// For each cell: the number of the first gauge on its path, or 0.
#[derive(Clone, Debug)]
pub struct Partition {
    shape: Shape,
    /// Each has [`SIDE`] rows.
    bands: Vec<Rows>,
}

impl Partition {
    /// Of two gauges on one cell, the earlier counts.
    pub(super) fn new(grid: &ArrowGrid, gauges: &[Cell], machine: Machine) -> Result<Self> {
        let shape = grid.shape();
        if shape.rows.max(shape.cols).max(gauges.len()) >= u32::MAX as usize {
            return Err(Error::new(
                ErrorKind::Limit,
                "catchments are for under 2^32 rows, columns and gauges",
            ));
        }
        let pieces = match counts_fit::<u32>(shape) {
            true => pieces::<u32>(grid, gauges, machine)?,
            false => pieces::<u64>(grid, gauges, machine)?,
        };
        Ok(Self { shape, bands: machine.each(pieces, side_by_side)? })
    }

    /// Gives the gauges other numbers. The first of `numbers` is that for none.
    pub fn renumber(&mut self, numbers: &[u32]) {
        self.bands
            .iter_mut()
            .flat_map(|band| &mut band.runs)
            .for_each(|run| run.gauge = numbers[run.gauge as usize]);
    }

    pub(super) fn row(&self, row: usize) -> &[Run] {
        self.bands[row / SIDE].row(row % SIDE)
    }

    /// Each run of a row, as its gauge and its columns.
    pub(super) fn spans(&self, row: usize) -> impl Iterator<Item = (u32, std::ops::Range<usize>)> {
        let runs = self.row(row);
        let ends = runs.iter().skip(1).map(|run| run.col as usize).chain([self.shape.cols]);
        runs.iter().zip(ends).map(|(run, end)| (run.gauge, run.col as usize..end))
    }

    pub(super) fn get(&self, cell: Cell) -> u32 {
        let runs = self.row(cell.row);
        runs[runs.partition_point(|run| run.col as usize <= cell.col) - 1].gauge
    }
}

impl Source<u32> for Partition {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&self, area: Rect, out: &mut [u32]) -> Result<()> {
        let within = |col: usize| col.clamp(area.left, area.right()) - area.left;
        for (row, out) in (area.top..).zip(out.chunks_exact_mut(area.cols)) {
            self.spans(row).for_each(|(gauge, cols)| out[within(cols.start)..within(cols.end)].fill(gauge));
        }
        Ok(())
    }
}

/// For each band: the runs of the windows in it, in any order.
fn pieces<T: Number + Into<u64>>(
    grid: &ArrowGrid,
    gauges: &[Cell],
    machine: Machine,
) -> Result<Vec<Vec<Rows>>> {
    let bands: Vec<_> = (0..grid.shape().rows.div_ceil(SIDE)).map(|_| Mutex::new(Vec::new())).collect();
    let sink = FnSink(|window: Rect, numbers: &[T]| {
        for (band, numbers) in bands[window.top / SIDE..].iter().zip(numbers.chunks(SIDE * window.cols)) {
            let mut piece = Rows::default();
            for row in numbers.chunks_exact(window.cols) {
                find_runs(row, window.left, &mut piece.runs)?;
                piece.ends.push(piece.runs.len());
            }
            band.lock().unwrap_or_else(PoisonError::into_inner).push(piece);
        }
        Ok(())
    });
    Layer::BASINS.solve(
        grid,
        Given { outlets: Some(gauges), ..Given::default() },
        &AnySink::new(sink),
        machine,
    )?;
    Ok(bands.into_iter().map(|band| band.into_inner().unwrap_or_else(PoisonError::into_inner)).collect())
}

fn find_runs<T: Number + Into<u64>>(numbers: &[T], left: usize, runs: &mut Vec<Run>) -> Result<()> {
    /// So many cells are compared at once, since most runs are long.
    const SPAN: usize = 16;
    let mut add = |col: usize| {
        memory::reserve(runs, 1)
            .map(|()| runs.push(Run { col: (left + col) as u32, gauge: numbers[col].into() as u32 }))
    };
    add(0)?;
    let (before, after) = (numbers.as_chunks::<SPAN>().0, numbers[1..].as_chunks::<SPAN>().0);
    for (nth, (before, after)) in before.iter().zip(after).enumerate() {
        if before.iter().zip(after).fold(false, |any, (before, after)| any | (before != after)) {
            (0..SPAN).filter(|&at| before[at] != after[at]).try_for_each(|at| add(nth * SPAN + at + 1))?;
        }
    }
    (after.len() * SPAN + 1..numbers.len()).filter(|&col| numbers[col - 1] != numbers[col]).try_for_each(add)
}

/// The runs of a band, from those of its windows.
fn side_by_side(mut pieces: Vec<Rows>) -> Result<Rows> {
    pieces.sort_unstable_by_key(|piece| piece.runs[0].col);
    let mut band = Rows::default();
    for row in 0..pieces[0].ends.len() {
        let mut last = None;
        for runs in pieces.iter().map(|piece| piece.row(row)) {
            memory::reserve(&mut band.runs, runs.len())?;
            band.runs.extend(&runs[usize::from(last == Some(runs[0].gauge))..]);
            last = runs.last().map(|run| run.gauge);
        }
        band.ends.push(band.runs.len());
    }
    Ok(band)
}

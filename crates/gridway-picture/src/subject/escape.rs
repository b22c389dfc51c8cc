//! Fates with the loops marked, or basins and rivers where nearly nothing is trapped.

use gridway_core::arrows::{ArrowGrid, FATES, Fate, Summary, counts_fit};
use gridway_core::{Cell, Grid, Machine, Result, counted};

use super::{basins, flow_of, visible_arrows};
use crate::Picture;
use crate::ink::Ink;

/// A grid with no more cells than this is a puzzle, not a landscape.
const PUZZLE_CELLS: usize = 1024;

impl Picture {
    /// Where the cells of an arrow grid go.
    pub fn escape(grid: &ArrowGrid, machine: Machine) -> Result<Self> {
        Self::escape_to(grid, None, machine)
    }

    /// The same, where only the basins of some outlets may be wanted. Those are marked with their numbers.
    pub fn escape_to(grid: &ArrowGrid, outlets: Option<&[Cell]>, machine: Machine) -> Result<Self> {
        let shape = grid.shape();
        let summary = grid.summary(machine)?;
        let mut inks = grid.fates(machine)?.into_vec();
        for ink in &mut inks {
            *ink = match FATES[usize::from(*ink)] {
                Fate::Void => Ink::Void,
                Fate::Escapes => Ink::Escapes,
                Fate::Stops => Ink::Stops,
                Fate::Trapped => Ink::Trapped,
            } as u8;
        }
        // A picture of fates would be of nearly one colour.
        let drains =
            shape.cells() > PUZZLE_CELLS && summary.trapped * 20 < summary.escaping + summary.stopping;
        let mut picture = Self::new(shape, &answer(&summary, drains), inks);
        picture.arrows = visible_arrows(grid);

        // One result at a time, so that only one is ever held.
        macro_rules! paint {
            ($count:ty) => {{
                if summary.loops > 0 {
                    mark_loops(&mut picture.inks, &grid.steps::<$count>(machine)?);
                }
                if drains || outlets.is_some() {
                    basins::tint(&mut picture.inks, &grid.basins::<$count>(outlets, machine)?);
                }
            }};
        }
        if counts_fit::<u32>(shape) {
            paint!(u32)
        } else {
            paint!(u64)
        }
        if drains {
            picture.flow = flow_of(grid, machine)?;
        }
        if outlets.is_some() {
            let others =
                picture.inks.iter_mut().filter(|ink| [Ink::Escapes as u8, Ink::Stops as u8].contains(ink));
            others.for_each(|ink| *ink = Ink::Land as u8);
        }
        Ok(picture.with_gauges(
            (1..).zip(outlets.into_iter().flatten()).map(|(number, &cell)| (cell, format!("{number}"))),
        ))
    }
}

fn answer(summary: &Summary, with_basins: bool) -> String {
    let mut parts = vec![format!("{} escaping", summary.escaping)];
    if summary.stopping > 0 {
        parts.push(format!("{} stopping", summary.stopping));
    }
    if summary.trapped > 0 {
        parts.push(format!("{} trapped by {}", summary.trapped, counted(summary.loops, "loop")));
    }
    if with_basins {
        parts.push(counted(summary.basins, "basin"));
    }
    parts.join(", ")
}

fn mark_loops<T: Copy + Into<u64>>(inks: &mut [u8], steps: &Grid<T>) {
    for (ink, &steps) in inks.iter_mut().zip(steps.as_slice()) {
        if *ink == Ink::Trapped as u8 && steps.into() == 0 {
            *ink = Ink::Loop as u8;
        }
    }
}

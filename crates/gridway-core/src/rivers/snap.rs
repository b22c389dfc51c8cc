//! Finds the cells at which catchments end.

use std::sync::{Mutex, PoisonError};

use super::flow::{Amounts, Flow, amount_of};
use crate::arrows::{SIDE, VOID};
use crate::{Area, Cell, Rect, Result, memory};

/// Where a gauge may move to, and what it looks for.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// Holds every cell that is near enough.
    pub window: Rect,
    /// The km² that should drain through the cell. Without them, it must be a river.
    pub area_km2: Option<f64>,
}

/// How far a cell is from the gauge of a search, unless it is too far. The second number breaks ties.
type Distance<'a> = &'a (dyn Fn(usize, Cell) -> Option<[f64; 2]> + Sync);

/// A cell, after its misfit in area and its distance. The least is the best.
type Choice = ([f64; 3], Cell);

impl Flow<'_> {
    /// The cell that each search finds: the nearest river cell, or the one whose area is nearest in ratio.
    pub fn snap(
        &self,
        searches: &[Search],
        min_area: Area,
        distance: Distance<'_>,
    ) -> Result<Vec<Option<Cell>>> {
        let (least, is_least_in_km2) = amount_of(min_area);
        let choices = Mutex::new(memory::collect(searches.iter().map(|_| None::<Choice>))?);
        for in_km2 in [false, true] {
            // The searches that this pass serves, for each band of rows that they touch.
            let mut bands = vec![Vec::new(); self.grid.shape().rows.div_ceil(SIDE)];
            for (nth, search) in searches.iter().enumerate() {
                if (search.area_km2.is_some() || is_least_in_km2) == in_km2 {
                    bands[bands_of(search.window)].iter_mut().for_each(|band| band.push(nth));
                }
            }
            if bands.iter().all(Vec::is_empty) {
                continue;
            }
            self.visit(in_km2, |amounts| {
                for &nth in bands[bands_of(amounts.window)].iter().flatten() {
                    if let Some(found) =
                        self.best_in(&amounts, searches[nth], least, |cell| distance(nth, cell))
                    {
                        let choice = &mut choices.lock().unwrap_or_else(PoisonError::into_inner)[nth];
                        *choice = Some(choice.map_or(found, |known| better(known, found)));
                    }
                }
                Ok(())
            })?;
        }
        let choices = choices.into_inner().unwrap_or_else(PoisonError::into_inner);
        memory::collect(choices.into_iter().map(|choice| choice.map(|(_, cell)| cell)))
    }

    fn best_in(
        &self,
        amounts: &Amounts<'_>,
        search: Search,
        least: f64,
        distance: impl Fn(Cell) -> Option<[f64; 2]>,
    ) -> Option<Choice> {
        let choice = |cell| {
            let amount = amounts.get(cell);
            let misfit = match search.area_km2 {
                Some(wanted) => (amount > 0.0).then(|| (amount / wanted).max(wanted / amount))?,
                None => (amount >= least && self.drains(cell)).then_some(0.0)?,
            };
            distance(cell).map(|[first, second]| ([misfit, first, second], cell))
        };
        search.window.intersect(amounts.window)?.each_cell().filter_map(choice).reduce(better)
    }

    /// The end of each basin of at least so much, in row order.
    pub fn mouths(&self, min_area: Area) -> Result<Vec<Cell>> {
        let (least, in_km2) = amount_of(min_area);
        let loops = if self.has_loops() { self.grid.loop_ends(self.machine)? } else { Vec::new() };
        let mut loops = memory::collect(loops.into_iter().map(|(first, _)| first))?;
        loops.sort_unstable();
        let is_end = |&cell: &Cell| match self.grid.next(cell) {
            None => self.grid.get(cell) as u8 != VOID,
            Some(_) => !self.drains(cell) && loops.binary_search(&cell).is_ok(),
        };
        let mouths = Mutex::new(Vec::new());
        self.visit(in_km2, |amounts| {
            let large = amounts.window.each_cell().filter(|&cell| amounts.get(cell) >= least);
            let found: Vec<_> = large.filter(is_end).collect();
            let mut mouths = mouths.lock().unwrap_or_else(PoisonError::into_inner);
            memory::reserve(&mut mouths, found.len()).map(|()| mouths.extend(found))
        })?;
        let mut mouths = mouths.into_inner().unwrap_or_else(PoisonError::into_inner);
        mouths.sort_unstable();
        Ok(mouths)
    }
}

fn bands_of(window: Rect) -> std::ops::Range<usize> {
    window.top / SIDE..window.bottom().div_ceil(SIDE)
}

fn better(one: Choice, other: Choice) -> Choice {
    if other < one { other } else { one }
}

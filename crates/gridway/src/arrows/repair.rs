//! The fewest arrows to turn.

use gridway_core::arrows::{Arrow, ArrowGrid};
use gridway_core::{Cell, Error, Machine, Note, Result};

use super::grid::Arrows;
use crate::heights::{Heights, LinedUp};

impl Arrows {
    /// Begins a search for the fewest arrows to turn.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "DDDD\nRRLL\nUUUU".parse()?;
    /// assert_eq!(arrows.repair().all()?.changes, 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn repair(&self) -> Repairer<'_> {
        Repairer { arrows: self, diagonal: false, heights: None }
    }
}

/// Says what a repair may do, and then finds it. Stops and void cells never change.
///
/// Where several repairs are best, the choice may change between releases.
///
/// ```
/// let arrows: gridway::Arrows = "RD\nUL".parse()?;
/// assert_eq!(arrows.repair().diagonal(true).all()?.arrows.escaping()?, 4);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Repairer<'a> {
    arrows: &'a Arrows,
    diagonal: bool,
    heights: Option<&'a Heights>,
}

/// A repaired grid, and how it differs from the original.
///
/// ```
/// let repair = "RL".parse::<gridway::Arrows>()?.repair().all()?;
/// assert_eq!((repair.changes, repair.cells.len(), repair.arrows.escaping()?), (1, 1, 2));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// How many arrows were turned.
    pub changes: u64,
    /// Their cells, in row order.
    pub cells: Vec<Cell>,
    /// The grid with those arrows turned.
    pub arrows: Arrows,
}

impl<'a> Repairer<'a> {
    /// Whether a turned arrow may be diagonal even though no arrow of the grid is.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "UU\nUU".parse()?;
    /// let changes = |diagonal| arrows.repair().diagonal(diagonal).path((0, 0), (1, 1)).unwrap().unwrap().changes;
    /// assert_eq!((changes(false), changes(true)), (2, 1));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn diagonal(self, diagonal: bool) -> Self {
        Self { diagonal, ..self }
    }

    /// The heights by which [`all`](Self::all) finds the repair that climbs the least. They are lined up by their place.
    pub fn heights(self, heights: &'a Heights) -> Self {
        Self { heights: Some(heights), ..self }
    }

    /// Turns the fewest arrows so that no cell is trapped, in near-linear time. Of such repairs, it takes one that
    /// makes the fewest new outlets, and then one that crosses the fewest diagonals.
    ///
    /// ```
    /// let repair = "RLRL".parse::<gridway::Arrows>()?.repair().all()?;
    /// assert_eq!((repair.changes, repair.arrows.summary()?.trapped), (2, 0));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn all(self) -> Result<Repair> {
        self.find(None).map(|repair| repair.expect("every cell can be freed"))
    }

    /// Turns the fewest arrows so that the path from one cell reaches another. `None` if stops and void
    /// cells bar every way.
    ///
    /// # Errors
    /// If either cell is outside the grid.
    ///
    /// ```
    /// let repair = "RLR".parse::<gridway::Arrows>()?.repair().path((0, 0), (0, 2))?.unwrap();
    /// assert_eq!(repair.cells, [(0, 1).into()]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn path(self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<Repair>> {
        self.find(Some((start.into(), goal.into())))
    }

    fn find(&self, start_and_goal: Option<(Cell, Cell)>) -> Result<Option<Repair>> {
        let Arrows { grid, metadata, .. } = self.arrows;
        let heights = self.heights.map(|heights| heights.lined_up_with(metadata)).transpose()?;
        let turns = turns(grid, start_and_goal, self.diagonal, heights.as_ref())?;
        turns.map(|turns| self.apply(turns, heights.map(|it| it.notes).unwrap_or_default())).transpose()
    }

    fn apply(&self, turns: Vec<(Cell, Arrow)>, notes: Vec<Note>) -> Result<Repair> {
        let turned = self.arrows.grid.turned(&turns, Machine::current()?)?;
        let arrows = Arrows::new(turned, self.arrows.metadata.with_notes(notes));
        Ok(Repair {
            changes: turns.len() as u64,
            cells: turns.into_iter().map(|turn| turn.0).collect(),
            arrows,
        })
    }
}

/// The fewest turns that free every cell, or that make one path. `None` if there is no way.
pub(crate) fn turns(
    grid: &ArrowGrid,
    start_and_goal: Option<(Cell, Cell)>,
    diagonal: bool,
    heights: Option<&LinedUp>,
) -> Result<Option<Vec<(Cell, Arrow)>>> {
    match (start_and_goal, heights) {
        (Some(_), Some(_)) => Err(Error::argument(
            "heights guide only a repair that frees every cell; leave them out to make one path",
        )),
        (Some((start, goal)), None) => grid.repair_path(start, goal, diagonal),
        (None, Some(heights)) => {
            grid.repair(diagonal, Some(&|cell| heights.at(cell)), Machine::current()?).map(Some)
        }
        (None, None) => grid.repair(diagonal, None, Machine::current()?).map(Some),
    }
}

//! The fewest arrows to turn.

use gridway_core::arrows::{Arrow, ArrowGrid};
use gridway_core::{Cell, Machine, Result};

use super::grid::Arrows;

impl Arrows {
    /// Begins a search for the fewest arrows to turn.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "DDDD\nRRLL\nUUUU".parse()?;
    /// assert_eq!(arrows.repair().all()?.changes, 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn repair(&self) -> Repairer<'_> {
        Repairer { arrows: self, diagonal: false }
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

impl Repairer<'_> {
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

    /// Turns the fewest arrows so that no cell is trapped. It takes near-linear time, and under 48 bytes
    /// for each cell.
    ///
    /// ```
    /// let repair = "RLRL".parse::<gridway::Arrows>()?.repair().all()?;
    /// assert_eq!((repair.changes, repair.arrows.summary()?.trapped), (2, 0));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn all(self) -> Result<Repair> {
        self.apply(turns(&self.arrows.grid, None, self.diagonal)?.unwrap_or_default())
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
        let turns = turns(&self.arrows.grid, Some((start.into(), goal.into())), self.diagonal)?;
        turns.map(|turns| self.apply(turns)).transpose()
    }

    fn apply(&self, turns: Vec<(Cell, Arrow)>) -> Result<Repair> {
        let arrows = Arrows::new(
            self.arrows.grid.turned(&turns, Machine::current()?)?,
            self.arrows.metadata.inherited(),
        );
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
) -> Result<Option<Vec<(Cell, Arrow)>>> {
    match start_and_goal {
        Some((start, goal)) => grid.repair_path(start, goal, diagonal),
        None => grid.repair(diagonal, Machine::current()?).map(Some),
    }
}

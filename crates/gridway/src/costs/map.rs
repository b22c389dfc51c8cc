//! A cost map in memory.

use std::fmt;

use gridway_core::costs::CostGrid;
use gridway_core::walls::{Measure, Moves, Places, WallGrid};
use gridway_core::{Cell, Error, Length, Machine, Note, Result};
use gridway_io::Marks;

use crate::metadata::{Metadata, metadata_methods};

/// A grid in which each cell has a cost above 0, or cannot be entered.
///
/// A move costs the cell entered, times √2 for a diagonal. Costs are exact for whole numbers and straight moves, and
/// otherwise within 1 in a million. Nothing is prepared that a change would spoil, so cells may change between any two
/// searches.
///
/// ```
/// let mut land = gridway::CostMap::from_slice(2, 3, &[1, 9, 1, 1, 2, 1])?;
/// assert_eq!(land.route((0, 0), (0, 2))?.unwrap().cost, 5.0);
/// land.set((1, 1), f64::INFINITY)?;
/// assert_eq!(land.route((0, 0), (0, 2))?.unwrap().cost, 10.0);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct CostMap {
    pub(crate) grid: CostGrid,
    pub(crate) moves: Moves,
    pub(crate) mean: bool,
    pub(crate) radius: Option<Radius>,
    pub(crate) metadata: Metadata,
    pub(crate) marks: Marks,
}

/// A distance that routes keep.
#[derive(Clone)]
pub(crate) struct Radius {
    pub length: Length,
    /// The same length, in cells.
    pub cells: f64,
    /// What it is kept from: the cells that could not be entered before.
    pub walls: WallGrid,
}

impl CostMap {
    pub(crate) fn new(grid: CostGrid, metadata: Metadata, marks: Marks) -> Self {
        Self { grid, moves: Moves::default(), mean: false, radius: None, metadata, marks }
    }

    metadata_methods!();

    /// The same map with other moves, in place of those to the four neighbours. [`Moves::Diagonal`] needs both cells
    /// beside the move to be enterable.
    ///
    /// ```
    /// let land = gridway::CostMap::from_slice(2, 2, &[1; 4])?.with_moves(gridway::Moves::Diagonal);
    /// assert_eq!(land.route((0, 0), (1, 1))?.unwrap().cost, 2f64.sqrt());
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// The same map, on which a move costs the mean of its two cells times its length, as in GRASS and scikit-image.
    ///
    /// ```
    /// let land = gridway::CostMap::from_slice(1, 2, &[1, 4])?.with_mean(true);
    /// assert_eq!(land.route((0, 0), (0, 1))?.unwrap().cost, 2.5);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    #[must_use]
    pub fn with_mean(self, mean: bool) -> Self {
        Self { mean, ..self }
    }

    /// A map for a round body. Every point of a route on it, and of the lines between the route's waypoints, is at
    /// least `radius` from the square of every cell that cannot be entered here. The border is no wall.
    ///
    /// The new map cannot be changed: change this one, and call this again.
    ///
    /// # Errors
    /// If the radius is in metres and the grid has no place, or if this map has a radius already.
    ///
    /// ```
    /// let door = "#.#\n#.#".parse::<gridway::Walls>()?.cost_map(f64::INFINITY)?;
    /// assert!(door.with_radius("0.5cells".parse()?)?.route((0, 1), (1, 1))?.is_some());
    /// assert!(door.with_radius("0.6cells".parse()?)?.route((0, 1), (1, 1))?.is_none());
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn with_radius(&self, radius: Length) -> Result<Self> {
        self.refuse_radius("be given another")?;
        let (cells, notes) = self.metadata.in_cells(radius)?;
        let walls = self.grid.walls().try_clone()?;
        Ok(Self {
            grid: self.grid.closed_by(walls.grown(cells, Measure::FromSquare, Machine::current()?)?)?,
            moves: self.moves,
            mean: self.mean,
            radius: Some(Radius { length: radius, cells, walls }),
            metadata: self.metadata.with_notes(notes),
            marks: self.marks.clone(),
        })
    }

    fn refuse_radius(&self, what: &str) -> Result<()> {
        self.radius.as_ref().map_or(Ok(()), |Radius { length, .. }| {
            let fix = "go back to the map that it was made from, and then call `with_radius` again";
            Err(Error::argument(format!("this map keeps a radius of {length}, so it cannot {what}; {fix}")))
        })
    }

    /// What a cell costs to enter: infinity if it cannot be entered, and `None` outside the grid.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<f64> {
        Some(cell.into()).filter(|&cell| self.grid.shape().contains(cell)).map(|cell| self.grid.get(cell))
    }

    /// Changes a cell in place. Infinity and NaN cannot be entered.
    ///
    /// It takes constant time, except once where the map must widen the numbers that it holds its costs in.
    ///
    /// # Errors
    /// If the cell is outside the grid, or the cost is not above 0.
    pub fn set(&mut self, cell: impl Into<Cell>, cost: f64) -> Result<()> {
        self.refuse_radius("be changed")?;
        self.grid.set(cell.into(), cost)
    }

    /// The cells in which the grid's text had a symbol, as [`Walls::find`](crate::Walls::find) gives them.
    pub fn find(&self, symbol: char) -> Result<Vec<Cell>> {
        self.marks.find(symbol)
    }
}

// For gridway's own front ends: hidden, and so not promised.
#[doc(hidden)]
impl CostMap {
    /// Refuses what [`set`](Self::set) would, so that many changes can be made all or not at all.
    pub fn check_change(&self, cell: Cell, cost: f64) -> Result<()> {
        self.refuse_radius("be changed")?;
        self.grid.check_change(cell, cost)
    }

    /// The moves, and whether they pay the mean.
    pub fn rules(&self) -> (Moves, bool) {
        (self.moves, self.mean)
    }

    /// The grid's own start and goal.
    pub fn ends(&self) -> (Cell, Cell) {
        self.marks.ends_in(self.grid.shape())
    }

    /// A note on the cells among `places` that a search leaves out. `role` says what they were meant to be.
    pub fn closed_note(&self, places: &Places, role: &str) -> Option<Note> {
        let Places::Cells(cells) = places else { return None };
        let mut closed = cells.iter().copied().filter(|&cell| self.get(cell) == Some(f64::INFINITY));
        let cell = closed.next()?;
        let cause = match &self.radius {
            Some(radius) if radius.walls.is_open(cell) => {
                format!("is within the radius of {} of a cell that cannot be entered", radius.length)
            }
            _ => "cannot be entered".to_owned(),
        };
        Some(Note::new(match closed.count() {
            0 => format!("the {role} {cell} {cause}, so it is left out"),
            more => format!("the {role} {cell} {cause}, so it is left out, with {more} more"),
        }))
    }
}

impl fmt::Debug for CostMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("CostMap").field("shape", &self.shape()).finish_non_exhaustive()
    }
}

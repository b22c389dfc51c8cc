//! What a wall grid is like as a whole: its regions, how to join them, and the room between its walls.

use gridway_core::walls::{Connection, Measure, Moves, Places, Terrain, cells_of};
use gridway_core::{Cell, Length, Machine, Note, Result, memory};

use super::grid::Walls;
use crate::grid::Grid;

/// Of the `moves` that these methods take, only [`Moves::Squeeze`] makes a difference: cells that touch at a corner
/// are then joined, and a line may pass between two such walls.
impl Walls {
    /// Whether open cells lead from one place to another. It takes about a flood of the smaller side.
    ///
    /// # Errors
    /// If a cell is outside the grid.
    ///
    /// ```
    /// use gridway::{Moves, Walls};
    ///
    /// let walls: Walls = ".#\n#.".parse()?;
    /// assert!(!walls.connected((0, 0), (1, 1), Moves::Straight)? && walls.connected((0, 0), (1, 1), Moves::Squeeze)?);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn connected(&self, a: impl Into<Places>, b: impl Into<Places>, moves: Moves) -> Result<bool> {
        self.grid.connected(&a.into(), &b.into(), moves, Machine::current()?)
    }

    /// 1, 2, ... for the connected sets of open cells, in row order, and 0 elsewhere.
    ///
    /// ```
    /// assert_eq!("..#.".parse::<gridway::Walls>()?.regions(gridway::Moves::Straight)?.as_slice(), [1, 1, 0, 2]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn regions(&self, moves: Moves) -> Result<Grid<u32>> {
        let mut regions = memory::zeroed(self.grid.shape().cells())?;
        self.fill_regions(moves, &mut regions)?;
        Grid::result(regions, Some(0), self.metadata.inherited())
    }

    /// The walls to break so that all regions are one; `None` if solid cells bar that. They are the fewest possible
    /// for up to three regions. For more, none of them can be spared.
    ///
    /// ```
    /// let connection = ".#.##.".parse::<gridway::Walls>()?.connect(gridway::Moves::Straight)?.unwrap();
    /// assert_eq!(connection.walls, 3);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn connect(&self, moves: Moves) -> Result<Option<Connection>> {
        self.grid.connect(None, moves == Moves::Squeeze, Machine::current()?)
    }

    /// The same, for some places alone. Each cell is a place, and one that is a wall is broken. [`Places::Edge`] is
    /// one place, all of whose cells are joined outside the grid.
    ///
    /// # Errors
    /// If a cell is outside the grid.
    ///
    /// ```
    /// use gridway::{Moves, Places, Walls};
    ///
    /// let prison: Walls = "#####\n#.#.#\n#####".parse()?;
    /// let places = [Places::from([(1, 1), (1, 3)]), Places::Edge];
    /// assert_eq!(prison.connect_places(places, Moves::Straight)?.unwrap().walls, 2);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn connect_places(
        &self,
        places: impl IntoIterator<Item = impl Into<Places>>,
        moves: Moves,
    ) -> Result<Option<Connection>> {
        let places: Vec<Places> = places.into_iter().map(Into::into).collect();
        self.grid.connect(Some(&places), moves == Moves::Squeeze, Machine::current()?)
    }

    /// Whether the line between two centres is free. A cell that is not open blocks it if the line crosses its inside
    /// or, unless the moves squeeze, touches its corner.
    ///
    /// # Errors
    /// If a cell is outside the grid.
    ///
    /// ```
    /// assert!(!".#.".parse::<gridway::Walls>()?.visible((0, 0), (0, 2), gridway::Moves::Straight)?);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn visible(&self, a: impl Into<Cell>, b: impl Into<Cell>, moves: Moves) -> Result<bool> {
        self.grid.visible(a.into(), b.into(), moves == Moves::Squeeze)
    }

    /// The exact distance in cells from each cell's centre to the nearest centre of a cell that is not open; infinite
    /// if there is none. The border is no wall.
    ///
    /// ```
    /// assert_eq!("#..".parse::<gridway::Walls>()?.clearance()?.as_slice(), [0.0, 1.0, 2.0]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn clearance(&self) -> Result<Grid<f32>> {
        let mut clearance = memory::zeroed(self.grid.shape().cells())?;
        self.fill_clearance(&mut clearance)?;
        Grid::result(clearance, None, self.metadata.with_notes(self.metadata.shape_warning()))
    }

    /// A new grid, in which the open cells with a [clearance](Self::clearance) of `radius` or less are walls.
    ///
    /// To keep a whole route at a distance, see [`CostMap::with_radius`](crate::CostMap::with_radius).
    ///
    /// # Errors
    /// If the radius is in metres, and the grid has no place.
    ///
    /// ```
    /// assert_eq!("#....".parse::<gridway::Walls>()?.inflate("2cells".parse()?)?.wall_cells(), 3);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn inflate(&self, radius: Length) -> Result<Self> {
        let (cells, notes) = self.metadata.in_cells(radius)?;
        let grid = self.grid.grown(cells, Measure::FromCentre, Machine::current()?)?;
        let metadata = self.metadata.with_notes(notes.into_iter().chain(self.metadata.shape_warning()));
        Ok(Self { grid, metadata, marks: self.marks.clone() })
    }
}

// For gridway's own front ends, which own the memory: hidden, and so not promised.
#[doc(hidden)]
impl Walls {
    /// The note on a place that no connection can join.
    pub fn barred_note(&self, places: &[Places]) -> Option<Note> {
        let mut cells = places
            .iter()
            .filter(|&places| *places != Places::Edge)
            .flat_map(|places| cells_of(places, self.grid.shape()));
        let solid = cells.find(|&cell| self.get(cell) == Some(Terrain::Solid))?;
        Some(Note::new(format!("the place {solid} is solid, so nothing can be joined to it")))
    }

    /// Returns how many regions there are.
    pub fn fill_regions(&self, moves: Moves, regions: &mut [u32]) -> Result<u32> {
        self.grid.regions_into(moves == Moves::Squeeze, regions, Machine::current()?)
    }

    pub fn fill_clearance(&self, clearance: &mut [f32]) -> Result<()> {
        self.grid.clearance_into(clearance, Machine::current()?)
    }
}

//! Searches of a cost map.

use gridway_core::costs::{CostPath, CostQuery, CostRoute};
use gridway_core::walls::{Moves, Places};
use gridway_core::{Cell, Machine, Result, memory, progress};

use super::map::CostMap;
use crate::arrows::Arrows;
use crate::grid::Grid;
use crate::metadata::Metadata;

/// The trips that a thread takes at a time.
const TRIPS_PER_TASK: usize = 8;

/// A start or a goal is a cell, several cells or [`Places::Edge`]. One that cannot be entered is left out, and one
/// outside the grid is an error.
impl CostMap {
    /// A cheapest route from any start to any goal, or `None` if there is no way. Where several are best, the choice
    /// may change between releases.
    ///
    /// The search heads for the goal, so a short trip costs little however large the map is.
    ///
    /// ```
    /// let route = gridway::CostMap::from_slice(1, 3, &[7, 2, 3])?.route((0, 0), (0, 2))?.unwrap();
    /// assert_eq!((route.cost, route.waypoints.len()), (5.0, 2));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn route(&self, start: impl Into<Places>, goal: impl Into<Places>) -> Result<Option<CostRoute>> {
        self.max_cost(f64::INFINITY).route(start, goal)
    }

    /// The [`route`](Self::route) for each pair of a start and a goal, from all cores.
    ///
    /// ```
    /// let land = gridway::CostMap::from_slice(1, 3, &[7, 2, 3])?;
    /// let routes = land.routes([((0, 0), (0, 2)), ((0, 2), (0, 0))])?;
    /// assert_eq!(routes.iter().flatten().map(|route| route.cost).collect::<Vec<_>>(), [5.0, 9.0]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn routes(
        &self,
        trips: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Cell>)>,
    ) -> Result<Vec<Option<CostRoute>>> {
        self.max_cost(f64::INFINITY).routes(trips)
    }

    /// The least cost from any start to each cell; infinite where no path leads.
    ///
    /// ```
    /// assert_eq!(gridway::CostMap::from_slice(1, 3, &[7, 2, 3])?.costs((0, 0))?.as_slice(), [0.0, 2.0, 5.0]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn costs(&self, start: impl Into<Places>) -> Result<Grid<f64>> {
        self.max_cost(f64::INFINITY).costs(start)
    }

    /// A flow field: arrows that lead each cell to a start, by the route that is cheapest as walked that way. Starts
    /// are stops, and unreached cells are void.
    ///
    /// ```
    /// let arrows = gridway::CostMap::from_slice(1, 3, &[7, 2, 3])?.arrows((0, 0))?;
    /// assert_eq!(arrows.next((0, 2))?, (0, 1).into());
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn arrows(&self, start: impl Into<Places>) -> Result<Arrows> {
        self.max_cost(f64::INFINITY).arrows(start)
    }

    /// The cells that cost at most so much to reach, in row order, with their costs. Its time follows their number,
    /// and not the map's size.
    ///
    /// ```
    /// let near = gridway::CostMap::from_slice(1, 3, &[7, 2, 3])?.within((0, 0), 4.0)?;
    /// assert_eq!(near, [((0, 0).into(), 0.0), ((0, 1).into(), 2.0)]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn within(&self, start: impl Into<Places>, max_cost: f64) -> Result<Vec<(Cell, f64)>> {
        self.grid.within(self.max_cost(max_cost).query(&start.into()), Machine::current()?)
    }

    /// Begins a search that leaves unreached the cells that cost more than this.
    ///
    /// ```
    /// assert_eq!(gridway::CostMap::from_slice(1, 3, &[7, 2, 3])?.max_cost(4.0).route((0, 0), (0, 2))?, None);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn max_cost(&self, max_cost: f64) -> CostSearch<'_> {
        CostSearch { map: self, max_cost }
    }
}

/// The searches of a [`CostMap`], with a [limit](CostMap::max_cost) on the cost. They fail if it is negative or NaN.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CostSearch<'a> {
    map: &'a CostMap,
    max_cost: f64,
}

impl CostSearch<'_> {
    fn moves(&self) -> Moves {
        // Between two closed corners there is no room for any radius.
        let has_width = self.map.radius.as_ref().is_some_and(|radius| radius.cells > 0.0);
        if has_width && self.map.moves == Moves::Squeeze { Moves::Diagonal } else { self.map.moves }
    }

    fn query<'a>(&self, starts: &'a Places) -> CostQuery<'a> {
        CostQuery { starts, moves: self.moves(), mean: self.map.mean, max_cost: self.max_cost }
    }

    fn metadata(&self, starts: &Places) -> Metadata {
        self.map.metadata.with_notes(self.map.closed_note(starts, "start"))
    }

    fn route_along(&self, path: CostPath) -> Result<CostRoute> {
        let is_allowed =
            |a, b| self.map.radius.as_ref().is_none_or(|radius| radius.walls.keeps_away(a, b, radius.cells));
        self.map.grid.route_along(path, self.moves(), &is_allowed)
    }

    /// See [`CostMap::route`].
    pub fn route(&self, start: impl Into<Places>, goal: impl Into<Places>) -> Result<Option<CostRoute>> {
        let path = self.map.grid.path(self.query(&start.into()), &goal.into(), Machine::current()?)?;
        path.map(|path| self.route_along(path)).transpose()
    }

    /// See [`CostMap::routes`].
    pub fn routes(
        &self,
        trips: impl IntoIterator<Item = (impl Into<Cell>, impl Into<Cell>)>,
    ) -> Result<Vec<Option<CostRoute>>> {
        let trips: Vec<(Cell, Cell)> =
            trips.into_iter().map(|(start, goal)| (start.into(), goal.into())).collect();
        self.each_path(&trips, |path| self.route_along(path))
    }

    /// Keeps something of each trip's path.
    pub(crate) fn each_path<T: Send>(
        &self,
        trips: &[(Cell, Cell)],
        keep: impl Fn(CostPath) -> Result<T> + Sync,
    ) -> Result<Vec<Option<T>>> {
        let machine = Machine::current()?;
        let alone = Machine { threads: 1, ..machine };
        let per_task = (trips.len() / (4 * machine.thread_count())).clamp(1, TRIPS_PER_TASK);
        if trips.len() > 1 && self.map.grid.even_price().is_some() {
            self.map.grid.walls().prepare_jumps()?;
        }
        progress::begin("routing", trips.len())?;
        let parts = machine.each(trips.chunks(per_task), |trips| {
            let route = |&(start, goal): &(Cell, Cell)| {
                self.map.grid.path(self.query(&start.into()), &goal.into(), alone)?.map(&keep).transpose()
            };
            let routes = progress::aside(|| trips.iter().map(route).collect::<Result<Vec<_>>>())?;
            progress::advance(trips.len()).and_then(|()| progress::check()).map(|()| routes)
        })?;
        Ok(parts.into_iter().flatten().collect())
    }

    /// See [`CostMap::costs`].
    pub fn costs(&self, start: impl Into<Places>) -> Result<Grid<f64>> {
        let starts = start.into();
        let mut costs = memory::zeroed(self.map.grid.shape().cells())?;
        self.fill_costs(&starts, &mut costs)?;
        Grid::result(costs, Some(f64::INFINITY), self.metadata(&starts))
    }

    /// See [`CostMap::arrows`].
    pub fn arrows(&self, start: impl Into<Places>) -> Result<Arrows> {
        let starts = start.into();
        Ok(Arrows::new(
            self.map.grid.arrows(self.query(&starts), Machine::current()?)?,
            self.metadata(&starts),
        ))
    }

    /// Writes the costs into memory that the caller owns.
    #[doc(hidden)]
    pub fn fill_costs(&self, starts: &Places, costs: &mut [f64]) -> Result<()> {
        self.map.grid.costs_into(self.query(starts), costs, Machine::current()?)
    }
}

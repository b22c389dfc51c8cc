//! The cheapest route between starts and goals.

use super::CostGrid;
use super::field::{Field, Horizon, Spread};
use super::rules::{CostQuery, Rules};
use crate::arrows::STEPS;
use crate::ticker::Ticker;
use crate::walls::{Jumped, Moves, Places, Query, Trip, directions_in, length_of};
use crate::{Cell, Machine, Result, memory, progress};

/// The jump points after which a field takes less memory, and no more time.
const MAX_POINTS: usize = 1 << 20;

/// A cheapest path over a cost map.
///
/// ```
/// let land = gridway::CostMap::from_slice(2, 3, &[1, 9, 1, 1, 2, 1])?;
/// let route = land.route((0, 0), (0, 2))?.unwrap();
/// assert_eq!((route.cost, route.length, route.cells.len()), (5.0, 4.0, 5));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CostRoute {
    /// What its moves cost together.
    pub cost: f64,
    /// Its length: 1 for a straight move and √2 for a diagonal one.
    pub length: f64,
    /// Its cells, from the start to the goal.
    pub cells: Vec<Cell>,
    /// A few of its cells, with the start and the goal. The straight line from each to the next is free, and costs
    /// no more than the part of the route that it replaces.
    pub waypoints: Vec<Cell>,
}

/// The cells of a cheapest path, and its cost.
#[derive(Debug)]
pub struct CostPath {
    cells: Vec<Cell>,
    /// What its moves cost together.
    pub cost: f64,
}

impl CostGrid {
    /// A cheapest path from any start to any goal; `None` if there is no way within the limit.
    pub fn route(&self, query: CostQuery<'_>, goals: &Places, machine: Machine) -> Result<Option<CostRoute>> {
        self.path(query, goals, machine)?
            .map(|path| self.route_along(path, query.moves, &|_, _| true))
            .transpose()
    }

    /// The route along a path, where the line between two waypoints must also pass a test.
    pub fn route_along(
        &self,
        CostPath { cells, cost }: CostPath,
        moves: Moves,
        is_allowed: &dyn Fn(Cell, Cell) -> bool,
    ) -> Result<CostRoute> {
        Ok(CostRoute {
            cost,
            length: length_of(&cells),
            waypoints: self.waypoints(&cells, moves, is_allowed)?,
            cells,
        })
    }

    /// As [`route`](Self::route), without the work of finding waypoints.
    pub fn path(&self, asked: CostQuery<'_>, goals: &Places, machine: Machine) -> Result<Option<CostPath>> {
        // A route's sum may be rounded otherwise than a field's, and must reach every cell that a field does.
        let query = CostQuery { max_cost: asked.max_cost + (asked.max_cost * 1e-10).min(0.25), ..asked };
        asked.check(self)?;
        self.walls().check_places(goals)?;
        let starts = self.walls().open_among(query.starts)?;
        let goals = self.walls().open_among(goals)?;
        let price = self.even_price();
        let jumped = match price {
            Some(price) => {
                let max_length = query.max_cost / price;
                let trip = Trip {
                    starts: &starts,
                    goals: &goals,
                    moves: query.moves,
                    max_length,
                    max_points: MAX_POINTS,
                };
                self.walls().jump(trip, machine)?
            }
            None => Jumped::Declined,
        };
        let path = match jumped {
            Jumped::Path(cells) => price.map(|price| CostPath { cost: price * length_of(&cells), cells }),
            Jumped::NoWay => None,
            Jumped::Declined => self.by_field(query, &starts, &goals, machine)?,
        };
        let path = path.filter(|path| path.cost <= query.max_cost);
        self.check_exact(query.moves, path.iter().map(|path| path.cost))?;
        Ok(path.map(|path| CostPath { cost: path.cost.min(asked.max_cost), ..path }))
    }

    fn by_field(
        &self,
        query: CostQuery<'_>,
        starts: &[Cell],
        goals: &[Cell],
        machine: Machine,
    ) -> Result<Option<CostPath>> {
        let horizon = Horizon::towards(goals, query.max_cost, self, query.outward());
        let is_too_far = |&start: &Cell| horizon.promise(0.0, start) > horizon.first_limit();
        // A flood costs a hundredth of what a field of the same area does. It gets a visit for each 64 cells that the
        // limit lets the field cover.
        let reach = query.max_cost / self.least() / 4.0 + 4.0;
        let visits = (reach * reach * starts.len() as f64) as usize;
        let flood =
            Query { starts: starts.into(), goals: goals.into(), moves: query.moves, max_walls: Some(0) };
        if starts.iter().all(is_too_far)
            || (self.may_have_walls() && self.walls().is_cut_off(&flood, visits, machine)?)
        {
            return Ok(None);
        }
        let mut spread = Spread { starts, rules: query.outward(), horizon, is_strict: false };
        loop {
            let field = Field::new(self, &spread, machine)?;
            let reached = goals.iter().map(|&goal| (field.pages.get(goal), goal));
            let nearest = reached
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .filter(|it| it.0 <= query.max_cost && it.0.is_finite());
            let path = nearest
                .map(|(_, goal)| progress::aside(|| self.trace(&field, goal, spread.rules)))
                .transpose()?;
            field.recycle();
            match nearest.zip(path) {
                None => return Ok(None),
                Some(((cost, _), Some(cells))) => return Ok(Some(CostPath { cells, cost })),
                Some((_, None)) => {
                    assert!(!std::mem::replace(&mut spread.is_strict, true), "strict costs always rise")
                }
            }
        }
    }

    /// The cells from a start to a goal, found by going back along falling costs. `None` if they stop falling, as
    /// where a small price is lost in rounding a vast cost.
    fn trace(&self, field: &Field, goal: Cell, rules: Rules) -> Result<Option<Vec<Cell>>> {
        let mut cells = vec![goal];
        let mut cell = goal;
        let mut cost = field.pages.get(goal);
        let mut heading = 0;
        let mut ticker = Ticker::new();
        while cost > 0.0 {
            let source = |direction: usize| {
                let from = cell.moved(STEPS[direction]);
                let before = field.pages.get(from);
                let offer = rules.toll.after(before, self.get(from), self.get(cell), direction % 2 == 1);
                (before < cost && offer <= cost).then_some((direction, from, before))
            };
            // Of equal ways, that straight on makes the fewest turns.
            let exits = self.walls().exits(cell, rules.moves).rotate_right(heading as u32);
            let Some(found) = directions_in(exits).find_map(|turn| source((heading + turn) % 8)) else {
                return Ok(None);
            };
            (heading, cell, cost) = found;
            memory::reserve(&mut cells, 1)?;
            cells.push(cell);
            ticker.tick()?;
        }
        cells.reverse();
        Ok(Some(cells))
    }
}

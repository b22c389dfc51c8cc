//! The shortest among the cheapest paths.
//!
//! Where no wall need be broken, that is a job for jump point search.
//!
//! Otherwise the wavefront gives each cell a cost. A move is tight if it raises the cost by just what it pays, and
//! the cheapest paths are those of tight moves. A search by length over those moves does the rest.
//!
//! ```text
//! residues: while the fronts run, keep each cell's cost modulo 4
//! map:      as the search comes near a square, unpack those into a byte for each cell
//! shortest: search by length over the tight moves, and leave in each byte the arrow back
//! chips:    both of those for 64 cells at a time, where moves are straight and the search is long
//! ```

mod chips;
mod map;
mod residues;
mod shortest;

use self::chips::Chips;
use self::map::Map;
use self::residues::{Direction, PathCosts, Residues};
use super::atlas::Atlas;
use super::wavefront::{FORWARD, Meeting, Pace, Search};
use super::{Jumped, Moves, Places, Query, Route, Terrain, Trip, WallGrid, length_of};
use crate::arrows::ArrowGrid;
use crate::{Cell, Machine, Result, memory};

/// The jump points after which the search by length is the better one, since it keeps a byte for a cell where they
/// take 32. That of straight moves is nearly as fast on a map with so many.
const MAX_POINTS: usize = 1 << 21;
const MAX_POINTS_IF_STRAIGHT: usize = 1 << 14;
/// A search that enters one square in this many is long enough for chips.
const LONG_SHARE: usize = 64;

impl WallGrid {
    /// A path that breaks the fewest walls and is the shortest such; `None` if there is no way.
    pub fn route(&self, query: &Query, machine: Machine) -> Result<Option<Route>> {
        self.check_places(&query.starts)?;
        self.check_places(&query.goals)?;
        let may_break = query.max_walls != Some(0);
        // A search of open cells alone would look at all that it can reach before a wall is broken.
        match self.jump_for(query, if may_break { 0 } else { MAX_POINTS }, machine)? {
            Jumped::Path(cells) => return self.route_of(cells, 0).map(Some),
            Jumped::NoWay if !may_break => return Ok(None),
            _ => {}
        }
        let mut search = Search::new(self, query, machine)?;
        let mut residues = [Residues::default(), Residues::default()];
        let Some(meeting) = search.meet(Pace::MostlyForward, &mut residues)? else {
            search.recycle();
            return Ok(None);
        };
        let max_points = if query.moves == Moves::Straight { MAX_POINTS_IF_STRAIGHT } else { MAX_POINTS };
        // A front comes back to a square by going round a wall, and that takes a jump point too.
        let is_open = may_break && meeting.walls == 0 && search.fronts[FORWARD].revisits() < max_points;
        let cells = match is_open.then(|| self.jump_for(query, max_points, machine)).transpose()? {
            Some(Jumped::Path(cells)) => {
                search.recycle();
                cells
            }
            _ => self.tight_path(search, residues, meeting, query, machine)?,
        };
        self.route_of(cells, meeting.walls).map(Some)
    }

    /// The shortest path that breaks no wall.
    fn jump_for(&self, query: &Query, max_points: usize, machine: Machine) -> Result<Jumped> {
        let (Places::Cells(starts), Places::Cells(goals)) = (&query.starts, &query.goals) else {
            return Ok(Jumped::Declined);
        };
        let is_solid = |&start: &Cell| self.get(start) == Terrain::Solid;
        if starts.iter().any(is_solid) || !goals.iter().all(|&goal| self.is_open(goal)) {
            return Ok(Jumped::Declined);
        }
        self.jump(Trip { starts, goals, moves: query.moves, max_length: f64::INFINITY, max_points }, machine)
    }

    fn route_of(&self, cells: Vec<Cell>, walls: u64) -> Result<Route> {
        let mut broken = memory::with_capacity(walls as usize)?;
        broken.extend(cells[1..].iter().filter(|&&cell| !self.is_open(cell)).take(walls as usize));
        Ok(Route { walls, length: length_of(&cells), cells, broken })
    }

    /// Arrows that lead every cell back along its route. Starts are stops, and unreached cells void.
    pub fn arrows(&self, query: &Query, machine: Machine) -> Result<ArrowGrid> {
        let mut search = Search::new(self, query, machine)?;
        let mut residues = [Residues::default(), Residues::default()];
        search.spread(query.max_walls.unwrap_or(u64::MAX), &mut residues[FORWARD])?;
        let costs = PathCosts { grid: self, fronts: &search.fronts, residues: &residues, meeting: None };
        if chips::suit(self.shape(), query.moves) {
            let chips = Chips::search_all(&costs, &query.starts, machine)?;
            search.recycle();
            drop(residues);
            return chips.to_arrows(machine);
        }
        let mut map = Map::new(costs, None, machine)?;
        map.find_shortest(&query.starts, None, Direction::Forward, query.moves)?;
        let arrows = map.to_arrows();
        map.recycle();
        search.recycle();
        arrows
    }

    /// The shortest path of tight moves, once the fronts have met.
    fn tight_path(
        &self,
        search: Search<'_>,
        residues: [Residues; 2],
        meeting: Meeting,
        query: &Query,
        machine: Machine,
    ) -> Result<Vec<Cell>> {
        let costs =
            PathCosts { grid: self, fronts: &search.fronts, residues: &residues, meeting: Some(meeting) };
        // Walking back from the goals keeps to the cheapest paths; walking on covers the whole front.
        let (direction, seeds, targets) = if meeting.has_backward_front {
            (Direction::Backward, &query.goals, &query.starts)
        } else {
            (Direction::Forward, &query.starts, &query.goals)
        };
        let lone = |places: &Places| match places {
            Places::Cells(cells) if cells.len() == 1 => Some(cells[0]),
            _ => None,
        };
        let shape = self.shape();
        let is_long = costs.fronts[FORWARD].square_count() * LONG_SHARE >= Atlas::new(shape).len();
        // Chips take a byte for each cell of the grid, and the map only for those that it comes near.
        let has_room = || memory::check(shape.cells()).is_ok();
        let mut cells = match lone(seeds).zip(lone(targets)) {
            Some((seed, aim)) if is_long && chips::suit(shape, query.moves) && has_room() => {
                let chips = Chips::search_between(&costs, seed, aim, direction, machine)?;
                search.recycle();
                drop(residues);
                chips.into_path(aim)?
            }
            ends => {
                let mut map = Map::new(costs, Some(targets), machine)?;
                let found = map.find_shortest(seeds, ends.map(|ends| ends.1), direction, query.moves)?;
                let cells = map.path_to_seed(found.expect("the fronts met, so a tight path exists"))?;
                map.recycle();
                search.recycle();
                cells
            }
        };
        if direction == Direction::Forward {
            cells.reverse();
        }
        Ok(cells)
    }
}

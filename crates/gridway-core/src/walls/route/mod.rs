//! The shortest among the cheapest paths.
//!
//! The wavefront gives each cell a cost. A move is tight if it raises the cost by just what it pays, and
//! the cheapest paths are those of tight moves. A search by length over those moves does the rest.
//!
//! ```text
//! residues: while the fronts run, keep each cell's cost modulo 4
//! map:      as the search comes near a square, unpack those into a byte for each cell
//! shortest: search by length over the tight moves, and leave in each byte the arrow back
//! ```

mod map;
mod residues;
mod shortest;

use std::f64::consts::SQRT_2;

use self::map::Map;
use self::residues::{PathCosts, Residues};
use self::shortest::Direction;
use super::wavefront::{FORWARD, Pace, Search};
use super::{Query, Route, Terrain, WallGrid};
use crate::arrows::ArrowGrid;
use crate::{Machine, Result, memory};

impl WallGrid {
    /// A path that breaks the fewest walls and is the shortest such; `None` if there is no way.
    pub fn route(&self, query: &Query, machine: Machine) -> Result<Option<Route>> {
        let mut search = Search::new(self, query, machine)?;
        let mut residues = [Residues::default(), Residues::default()];
        let mut route = None;
        if let Some(meeting) = search.meet(Pace::MostlyForward, &mut residues)? {
            // Walking back from the goals keeps to the cheapest paths; walking on covers the whole front.
            let (direction, seeds, targets) = if meeting.has_backward_front {
                (Direction::Backward, &query.goals, &query.starts)
            } else {
                (Direction::Forward, &query.starts, &query.goals)
            };
            let costs =
                PathCosts { grid: self, fronts: &search.fronts, residues: &residues, meeting: Some(meeting) };
            let mut map = Map::new(costs, Some(targets), machine)?;
            let found = map
                .find_shortest(seeds, direction, query.moves)?
                .expect("the fronts met, so a tight path exists");
            let (mut cells, diagonals) = map.path_to_seed(found)?;
            if direction == Direction::Forward {
                cells.reverse();
            }
            let length = (cells.len() - 1 - diagonals) as f64 + diagonals as f64 * SQRT_2;
            let mut broken = memory::with_capacity(meeting.walls as usize)?;
            let walls = cells[1..].iter().filter(|&&cell| self.get(cell) == Terrain::Wall);
            broken.extend(walls.take(meeting.walls as usize));
            route = Some(Route { walls: meeting.walls, length, cells, broken });
            map.recycle();
        }
        search.recycle();
        Ok(route)
    }

    /// Arrows that lead every cell back along its route. Starts are stops, and unreached cells void.
    pub fn arrows(&self, query: &Query, machine: Machine) -> Result<ArrowGrid> {
        let mut search = Search::new(self, query, machine)?;
        let mut residues = [Residues::default(), Residues::default()];
        search.spread(query.max_walls.unwrap_or(u64::MAX), &mut residues[FORWARD])?;
        let costs = PathCosts { grid: self, fronts: &search.fronts, residues: &residues, meeting: None };
        let mut map = Map::new(costs, None, machine)?;
        map.find_shortest(&query.starts, Direction::Forward, query.moves)?;
        let arrows = map.to_arrows();
        map.recycle();
        search.recycle();
        arrows
    }
}

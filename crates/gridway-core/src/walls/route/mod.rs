//! The shortest among the cheapest paths.
//!
//! The wavefront gives each cell a cost. A move is tight if it raises the cost by just what it pays, and
//! the cheapest paths are those of tight moves. A search by length over those moves does the rest.

mod map;
mod residues;
mod shortest;

use std::f64::consts::SQRT_2;

use self::map::Map;
use self::residues::{Costs, Residues};
use self::shortest::Direction;
use super::wavefront::{Pace, Search};
use super::{Query, Route, WallGrid};
use crate::arrows::ArrowGrid;
use crate::{Machine, Result};

impl WallGrid {
    /// A path that breaks the fewest walls and is the shortest such; `None` if there is no way.
    pub fn route(&self, query: &Query, machine: Machine) -> Result<Option<Route>> {
        let (mut search, mut residues) =
            (Search::new(self, query, machine)?, [Residues::default(), Residues::default()]);
        let mut route = None;
        if let Some(meeting) = search.meet(Pace::MostlyForward, &mut residues)? {
            // Walking back from the goals keeps to the cheapest paths; walking on covers the whole front.
            let (direction, roots, targets) = if meeting.from_both_ends {
                (Direction::Backward, &query.goals, &query.starts)
            } else {
                (Direction::Forward, &query.starts, &query.goals)
            };
            let costs =
                Costs { grid: self, fronts: &search.fronts, residues: &residues, meeting: Some(meeting) };
            let mut map = Map::new(costs, Some(targets), machine)?;
            let end =
                map.search(roots, direction, query.moves)?.expect("the fronts met, so a tight path exists");
            let mut cells = map.path_to_root(end)?;
            if direction == Direction::Forward {
                cells.reverse();
            }
            let diagonals = cells
                .windows(2)
                .filter(|pair| pair[0].row != pair[1].row && pair[0].col != pair[1].col)
                .count();
            let length = (cells.len() - 1 - diagonals) as f64 + diagonals as f64 * SQRT_2;
            route = Some(Route { walls: meeting.walls, length, cells });
            map.end();
        }
        search.end();
        Ok(route)
    }

    /// Arrows that lead every cell back along its route. Starts are stops, and unreached cells void.
    pub fn arrows(&self, query: &Query, machine: Machine) -> Result<ArrowGrid> {
        let (mut search, mut residues) =
            (Search::new(self, query, machine)?, [Residues::default(), Residues::default()]);
        search.spread(query.max_walls.unwrap_or(u64::MAX), &mut residues[0])?;
        let costs = Costs { grid: self, fronts: &search.fronts, residues: &residues, meeting: None };
        let mut map = Map::new(costs, None, machine)?;
        map.search(&query.starts, Direction::Forward, query.moves)?;
        let arrows = map.to_arrows();
        map.end();
        search.end();
        arrows
    }
}

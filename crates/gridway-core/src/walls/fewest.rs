//! The fewest walls between starts and goals.

use super::wavefront::{Pace, Search};
use super::{Moves, Places, Query, Terrain, WallGrid};
use crate::{Cell, Machine, Result, progress};

impl WallGrid {
    /// The least cost from any start to any goal; `None` if there is no way within the limit.
    pub fn fewest(&self, query: &Query, machine: Machine) -> Result<Option<u64>> {
        if let (Places::Cells(starts), Places::Cells(goals)) = (&query.starts, &query.goals)
            && let ([start], [goal]) = (&starts[..], &goals[..])
            && self.shape().rows.min(self.shape().cols) == 1
        {
            let walls = self.along_line(*start, *goal)?;
            return Ok(walls.filter(|&walls| query.max_walls.is_none_or(|limit| walls <= limit)));
        }
        let mut search = Search::new(self, query, machine)?;
        let meeting = search.meet(Pace::Even, &mut [(), ()])?;
        search.recycle();
        Ok(meeting.map(|meeting| meeting.walls))
    }

    /// Whether open cells lead from any open cell of `starts` to one of `goals`.
    pub fn connected(&self, starts: &Places, goals: &Places, moves: Moves, machine: Machine) -> Result<bool> {
        let open = |places| {
            self.check_places(places).and_then(|()| Ok(Places::Cells(self.open_among(places)?.into_owned())))
        };
        let query = Query { starts: open(starts)?, goals: open(goals)?, moves, max_walls: Some(0) };
        Ok(self.fewest(&query, machine)?.is_some())
    }

    /// Whether so many visits are enough to show that there is no way to a goal.
    pub(crate) fn is_cut_off(&self, query: &Query, max_visits: usize, machine: Machine) -> Result<bool> {
        let mut search = progress::aside(|| Search::new(self, query, machine))?;
        search.max_visits = max_visits;
        let meeting = progress::aside(|| search.meet(Pace::Even, &mut [(), ()]))?;
        let visits: usize = search.fronts.iter().map(|front| front.visits).sum();
        search.recycle();
        Ok(meeting.is_none() && visits < max_visits)
    }

    /// A grid of one row or column has one path, and counting it beats a level for each wall.
    fn along_line(&self, start: Cell, goal: Cell) -> Result<Option<u64>> {
        self.shape().check(start)?;
        self.shape().check(goal)?;
        let from = self.shape().index(start);
        let to = self.shape().index(goal);
        let (walls, solids) = self.count(from.min(to), from.abs_diff(to) + 1);
        Ok((solids == 0).then(|| walls - u64::from(self.get(start) == Terrain::Wall)))
    }
}

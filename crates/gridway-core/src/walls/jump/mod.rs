//! The shortest path over open cells, by jump point search (Harabor and Grastien, 2011 and 2014).
//!
//! Many shortest paths differ only in the order of their moves. The search follows just the one that makes its
//! diagonal moves first or, without diagonals, its vertical ones. Such a path turns the other way only round the
//! corner of a wall, at a **jump point**. So the search is A* over jump points, and skips the cells between them by
//! scanning bits.
//!
//! ```text
//! lines:   the open cells as bits, laid out for each of the four straight directions
//! turns:   the directions in which a path may go on from a cell
//! agenda:  the jump points found so far, by how long a path through each would be
//! search:  takes the most promising, and scans from it for more
//! ```

mod agenda;
mod lines;
mod search;
mod turns;

pub(super) use lines::Lines;

use self::agenda::Agenda;
use self::search::{Jumper, Pause};
use super::{Moves, Places, Query, Terrain, WallGrid};
use crate::{Cell, Machine, Result, memory};

/// After so many jump points, a flood of so many visits looks whether the goal can be reached at all. The first
/// finds small pockets, and neither costs much beside the search so far.
const FLOODS: [(usize, usize); 2] = [(256, 24), (4096, usize::MAX)];

/// What jump point search made of a trip.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Jumped {
    /// The cells of a shortest path, from its start to its goal.
    Path(Vec<Cell>),
    /// There is no path within the limit.
    NoWay,
    /// The trip is one for another search: it has several starts and several goals, or too many jump points.
    Declined,
}

/// A search for the shortest path that enters only open cells.
#[derive(Clone, Copy)]
pub(crate) struct Trip<'a> {
    /// Where it may start. A start need not be open.
    pub starts: &'a [Cell],
    /// Where it may end. These must be open.
    pub goals: &'a [Cell],
    pub moves: Moves,
    /// Paths longer than this many straight moves need not be found.
    pub max_length: f64,
    /// The jump points after which the search declines. With 0, it only tries the straight way.
    pub max_points: usize,
}

impl WallGrid {
    /// Finds the shortest path over open cells. The trip's cells must be in the grid.
    pub(crate) fn jump(&self, trip: Trip<'_>, machine: Machine) -> Result<Jumped> {
        match (trip.starts, trip.goals) {
            ([], _) | (_, []) => Ok(Jumped::NoWay),
            _ if self.shape().rows.max(self.shape().cols) > i32::MAX as usize => Ok(Jumped::Declined),
            (_, &[goal]) => self.jump_to(goal, trip, machine),
            (&[start], _) if self.get(start) == Terrain::Open => {
                let mut jumped =
                    self.jump_to(start, Trip { starts: trip.goals, goals: trip.starts, ..trip }, machine)?;
                if let Jumped::Path(cells) = &mut jumped {
                    cells.reverse();
                }
                Ok(jumped)
            }
            _ => Ok(Jumped::Declined),
        }
    }

    fn jump_to(&self, goal: Cell, trip: Trip<'_>, machine: Machine) -> Result<Jumped> {
        if let &[start] = trip.starts
            && let Some(cells) = self.beeline(start, goal, trip.moves)?
        {
            return Ok(Jumped::Path(cells));
        }
        if trip.max_points == 0 {
            return Ok(Jumped::Declined);
        }
        let mut jumper = Jumper::new(self.lines()?, Agenda::take(self.shape())?, goal, trip)?;
        let mut floods = FLOODS.into_iter().filter(|&(points, _)| points < trip.max_points);
        let jumped = loop {
            let flood = floods.next();
            match (jumper.run(flood.map_or(trip.max_points, |flood| flood.0), machine)?, flood) {
                (Pause::Done, _) => break jumper.path()?.map_or(Jumped::NoWay, Jumped::Path),
                (Pause::Tired, None) => break Jumped::Declined,
                (Pause::Tired, Some((_, visits))) => {
                    let starts = Places::from(trip.starts);
                    let query = Query { starts, goals: goal.into(), moves: trip.moves, max_walls: Some(0) };
                    if self.is_cut_off(&query, visits, machine)? {
                        break Jumped::NoWay;
                    }
                }
            }
        };
        jumper.agenda.recycle();
        Ok(jumped)
    }

    /// A path that is as short as if there were no walls, if one that turns just once is free.
    fn beeline(&self, start: Cell, goal: Cell, moves: Moves) -> Result<Option<Vec<Cell>>> {
        let is_open = |row, col| self.is_open(Cell { row, col });
        let is_free = |from: Cell, to: Cell| {
            let may_pass =
                || moves != Moves::Diagonal || (is_open(from.row, to.col) & is_open(to.row, from.col));
            is_open(to.row, to.col) && (from.row == to.row || from.col == to.col || may_pass())
        };
        let mut from = start;
        if !leg(start, goal, moves).all(|to| is_free(std::mem::replace(&mut from, to), to)) {
            return Ok(None);
        }
        let mut cells = memory::with_capacity(1 + leg(start, goal, moves).len())?;
        cells.push(start);
        cells.extend(leg(start, goal, moves));
        Ok(Some(cells))
    }
}

/// The cells after `from` on the way to `to`, with the diagonal or else the vertical moves first.
#[inline(always)]
fn leg(from: Cell, to: Cell, moves: Moves) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator {
    let rows = from.row.abs_diff(to.row);
    let cols = from.col.abs_diff(to.col);
    let wait = if moves == Moves::Straight { rows } else { 0 };
    let towards = |from: usize, to: usize, by: usize| if from < to { from + by } else { from - by };
    (1..rows.max(wait + cols) + 1).map(move |made| Cell {
        row: towards(from.row, to.row, made.min(rows)),
        col: towards(from.col, to.col, made.saturating_sub(wait).min(cols)),
    })
}

//! A* over jump points.
//!
//! ```text
//! take the most promising point
//! for each direction in which a path may go on from it:
//!     a slow direction (diagonal, or vertical where there are no diagonals):
//!         move a cell at a time, and scan from each in the two fast directions next to it
//!     a fast direction:
//!         scan to the next jump point, and add that to the agenda
//! ```
//!
//! Neither kind of direction is followed far from the way to the goal. A point is left there, to go on from if
//! the search ever comes to it. So a short trip costs little in a large open map.

use super::agenda::{Agenda, NO_POINT, Point};
use super::turns::{Turns, turns_for};
use super::{Lines, Trip, leg};
use crate::arrows::{STEPS, STOP};
use crate::simd::vectorize;
use crate::ticker::Ticker;
use crate::walls::octile::{self, DIAGONAL, STRAIGHT};
use crate::walls::{Moves, directions_in};
use crate::{Cell, Machine, Result, memory};

/// The most words that one scan looks at.
const SCAN_WORDS: usize = 8;
/// How much promise a slow direction may lose before it is left for later.
const PATIENCE: u64 = 16 * STRAIGHT;

/// Why a search has returned.
pub(super) enum Pause {
    /// It has found the shortest path, or that there is none.
    Done,
    /// It has as many points as it was allowed.
    Tired,
}

pub(super) struct Jumper<'a> {
    lines: &'a Lines,
    pub agenda: Box<Agenda>,
    moves: Moves,
    turns: &'static Turns,
    goal: Cell,
    /// The goal's position in each bearing.
    goal_positions: [usize; 4],
    /// Only paths shorter than this are still of interest.
    best: u64,
    /// The last point on the best path so far, or [`NO_POINT`].
    last: u32,
}

/// A cell that a path has come to from a point, by slow moves alone.
#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    length: u64,
    parent: u32,
}

impl<'a> Jumper<'a> {
    pub fn new(lines: &'a Lines, mut agenda: Box<Agenda>, goal: Cell, trip: Trip<'_>) -> Result<Self> {
        let promise = |start| octile::between(start, goal, trip.moves);
        agenda.begin_at(trip.starts.iter().copied().map(promise).min().unwrap_or(0));
        trip.starts.iter().try_for_each(|&start| agenda.offer(start, 0, promise(start), NO_POINT, STOP))?;
        Ok(Self {
            lines,
            agenda,
            moves: trip.moves,
            turns: turns_for(trip.moves),
            goal,
            goal_positions: std::array::from_fn(|bearing| lines.position(bearing, goal)),
            best: ((trip.max_length + 1.0) * STRAIGHT as f64) as u64,
            last: NO_POINT,
        })
    }

    /// Goes on until the search is done, or has found so many points.
    pub fn run(&mut self, max_points: usize, machine: Machine) -> Result<Pause> {
        // No vectors are used, but the wider sets also have instructions for shifting and counting bits.
        vectorize!(machine.simd, _ => match self.moves {
            Moves::Straight => self.run_with(max_points, Moves::Straight),
            Moves::Diagonal => self.run_with(max_points, Moves::Diagonal),
            Moves::Squeeze => self.run_with(max_points, Moves::Squeeze),
        })
    }

    /// `moves` is a constant wherever this is inlined.
    #[inline(always)]
    fn run_with(&mut self, max_points: usize, moves: Moves) -> Result<Pause> {
        let slow: u8 = if moves == Moves::Straight { 0b0100_0100 } else { 0b1010_1010 };
        let mut ticker = Ticker::new();
        while self.agenda.points.len() < max_points.min(i32::MAX as usize / 2) {
            let Some((parent, point)) = self.agenda.pop().filter(|_| self.agenda.floor() < self.best) else {
                return Ok(Pause::Done);
            };
            let from = Step { cell: point.cell(), length: point.length, parent };
            if self.promise(from.cell, from.length, moves) >= self.best {
                continue;
            } else if from.cell == self.goal {
                self.arrive(from.length, parent);
                continue;
            }
            let directions = self.turns[usize::from(point.arrival)][self.lines.around(from.cell)];
            for direction in directions_in(directions & !slow) {
                self.scan(from, direction, moves)?;
            }
            for direction in directions_in(directions & slow) {
                self.walk(from, direction, moves)?;
            }
            ticker.tick()?;
        }
        Ok(Pause::Tired)
    }

    #[inline(always)]
    fn promise(&self, cell: Cell, length: u64, moves: Moves) -> u64 {
        length + octile::between(cell, self.goal, moves)
    }

    fn arrive(&mut self, length: u64, parent: u32) {
        if length < self.best {
            self.best = length;
            self.last = parent;
        }
    }

    /// Follows a fast direction.
    #[inline(always)]
    fn scan(&mut self, from: Step, direction: usize, moves: Moves) -> Result<()> {
        let bearing = direction / 2 % 4;
        let position = self.lines.position(bearing, from.cell);
        let scan = self.lines.scan(bearing, position, moves == Moves::Squeeze, SCAN_WORDS);
        let to_goal = self.goal_positions[bearing].wrapping_sub(position);
        if to_goal <= scan.moves {
            self.arrive(from.length + to_goal as u64 * STRAIGHT, from.parent);
        } else if !scan.is_dead_end {
            let cell = moved(from.cell, direction, scan.moves);
            let length = from.length + scan.moves as u64 * STRAIGHT;
            self.agenda.offer(
                cell,
                length,
                self.promise(cell, length, moves),
                from.parent,
                direction as u8,
            )?;
        }
        Ok(())
    }

    /// Follows a slow direction, whose first move is allowed.
    #[inline(always)]
    fn walk(&mut self, mut at: Step, direction: usize, moves: Moves) -> Result<()> {
        let (aside, move_length) = if moves == Moves::Straight { (2, STRAIGHT) } else { (1, DIAGONAL) };
        let sides = [(direction + aside) % 8, (direction + 8 - aside) % 8];
        let usual = 1 << direction | 1 << sides[0] | 1 << sides[1];
        let limit = self.agenda.floor() + PATIENCE;
        loop {
            at.cell = moved(at.cell, direction, 1);
            at.length += move_length;
            let promise = self.promise(at.cell, at.length, moves);
            let directions = self.turns[direction % 8][self.lines.around(at.cell)];
            let is_jump_point = moves == Moves::Squeeze && directions & !usual != 0;
            if promise >= self.best {
                return Ok(());
            } else if promise > limit || is_jump_point || at.cell == self.goal {
                return self.agenda.offer(at.cell, at.length, promise, at.parent, direction as u8);
            }
            self.scan(at, sides[0], moves)?;
            self.scan(at, sides[1], moves)?;
            if directions >> direction & 1 == 0 {
                return Ok(());
            }
        }
    }

    /// The cells of the path that a finished search has found.
    pub fn path(&self) -> Result<Option<Vec<Cell>>> {
        if self.last == NO_POINT {
            return Ok(None);
        }
        let mut cells = memory::with_capacity((self.best / STRAIGHT) as usize + 1)?;
        let mut to = self.goal;
        let point = |number: u32| self.agenda.points.get(number as usize);
        for from in std::iter::successors(point(self.last), |at| point(at.parent)).map(Point::cell) {
            cells.extend(leg(from, to, self.moves).rev());
            to = from;
        }
        cells.push(to);
        cells.reverse();
        Ok(Some(cells))
    }
}

#[inline(always)]
fn moved(cell: Cell, direction: usize, moves: usize) -> Cell {
    let (down, right) = STEPS[direction % 8];
    cell.moved((down * moves as isize, right * moves as isize))
}

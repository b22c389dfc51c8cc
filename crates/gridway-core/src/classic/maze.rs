//! What the wall searches share: the goals, the moves, and a mark on each cell that has been reached.

use crate::walls::{Moves, Query, Terrain, WallGrid, cells_of};
use crate::{Cell, Result, memory};

const REACHED: u8 = 1;
const GOAL: u8 = 2;

/// Right, down, left and up, then the diagonals.
const MOVES: [(isize, isize); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// A wall grid during one search.
#[derive(Debug)]
pub struct Maze<'a> {
    /// The walls.
    grid: &'a WallGrid,
    /// The starts, the goals, the moves and the limit.
    query: &'a Query,
    /// For each cell: whether it is [`REACHED`], and whether it is a [`GOAL`].
    marks: Vec<u8>,
}

impl<'a> Maze<'a> {
    /// Refuses a start or a goal outside the grid.
    pub fn new(grid: &'a WallGrid, query: &'a Query) -> Result<Self> {
        let shape = grid.shape();
        for cell in cells_of(&query.starts, shape).chain(cells_of(&query.goals, shape)) {
            shape.check(cell)?;
        }
        let mut marks = memory::zeroed(shape.cells())?;
        for goal in cells_of(&query.goals, shape) {
            marks[shape.index(goal)] = GOAL;
        }
        Ok(Self { grid, query, marks })
    }

    /// Marks the starts as reached, and returns each once. Solid ones are left out.
    pub fn starts(&mut self) -> impl Iterator<Item = Cell> {
        cells_of(&self.query.starts, self.grid.shape()).filter(|&cell| self.reach(cell).is_some())
    }

    /// The steps that lead from a cell to its neighbours.
    #[inline]
    pub fn moves(&self) -> &'static [(isize, isize)] {
        match self.query.moves {
            // A diagonal move between two open cells costs what the way through either of them does.
            Moves::Straight | Moves::Diagonal => &MOVES[..4],
            Moves::Squeeze => &MOVES,
        }
    }

    /// Takes one step, and returns the new cell and what it costs to enter: 0 or 1. There is none if the
    /// step leads off the grid, into a solid cell, or to a cell that was reached before.
    #[inline]
    pub fn enter(&mut self, from: Cell, step: (isize, isize)) -> Option<(Cell, u64)> {
        let cell = self.grid.shape().step(from, step)?;
        Some((cell, self.reach(cell)?))
    }

    /// Whether a path may end on this cell.
    #[inline]
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.marks[self.grid.shape().index(cell)] & GOAL != 0
    }

    /// Whether a path may break this many walls.
    #[inline]
    pub fn allows(&self, walls: u64) -> bool {
        self.query.max_walls.is_none_or(|most| walls <= most)
    }

    #[inline]
    fn reach(&mut self, cell: Cell) -> Option<u64> {
        let mark = &mut self.marks[self.grid.shape().index(cell)];
        if *mark & REACHED != 0 {
            return None;
        }
        *mark |= REACHED;
        let terrain = self.grid.get(cell);
        (terrain != Terrain::Solid).then_some(u64::from(terrain == Terrain::Wall))
    }
}

//! The textbook algorithms, one to a file, written to be read. None recurses.
//!
//! Each tells an [`Observer`] of every step. Pass `&mut ()` and those calls compile to nothing.

mod bfs;
mod deque;
mod dfs;
mod dijkstra;
mod maze;
mod observer;
mod reverse_bfs;
mod simulate;
#[cfg(test)]
mod tests;
mod union_find;

pub use maze::Maze;
pub use observer::{Observer, Step};
pub use simulate::MOVE_BUDGET;

use crate::arrows::{Arrow, ArrowGrid};
use crate::walls::{Query, WallGrid};
use crate::{Cell, Error, ErrorKind, Result};

/// A classic way to count the cells that escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EscapeAlgorithm {
    /// Walk from every cell afresh. Quadratic, so it gives up after [`MOVE_BUDGET`] moves.
    Simulate,
    /// Walk once and remember.
    Dfs,
    /// Walk forward with a queue, keep the way, and mark all of it.
    Bfs,
    /// Follow the arrows backwards from the exits.
    ReverseBfs,
    /// Join each cell to its successor.
    UnionFind,
}

impl EscapeAlgorithm {
    /// Every algorithm, in the order in which the manual teaches them.
    pub const ALL: [Self; 5] = [Self::Simulate, Self::Dfs, Self::Bfs, Self::ReverseBfs, Self::UnionFind];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Simulate => "simulate",
            Self::Dfs => "dfs",
            Self::Bfs => "bfs",
            Self::ReverseBfs => "reverse-bfs",
            Self::UnionFind => "union-find",
        }
    }

    /// The algorithm with this name, if there is one.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name() == name)
    }

    /// How many cells escape.
    pub fn run(self, grid: &ArrowGrid) -> Result<u64> {
        self.observe(grid, &mut ())
    }

    /// Like [`run`](Self::run), telling `observer` of each step.
    pub fn observe(self, grid: &ArrowGrid, observer: &mut impl Observer) -> Result<u64> {
        match self {
            Self::Simulate => simulate::escaping(grid, MOVE_BUDGET, observer),
            Self::Dfs => dfs::escaping(grid, observer),
            Self::Bfs => bfs::escaping(grid, observer),
            Self::ReverseBfs => reverse_bfs::escaping(grid, observer),
            Self::UnionFind => union_find::escaping(grid, observer),
        }
    }
}

/// A classic way to find the fewest walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BreachAlgorithm {
    /// 0-1 search: open cells to the front, walls to the back.
    Deque,
    /// The same with a priority queue.
    Dijkstra,
}

impl BreachAlgorithm {
    /// Every algorithm, in the order in which the manual teaches them.
    pub const ALL: [Self; 2] = [Self::Deque, Self::Dijkstra];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Deque => "deque",
            Self::Dijkstra => "dijkstra",
        }
    }

    /// The algorithm with this name, if there is one.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name() == name)
    }

    /// The fewest walls from any start to any goal, or `None` if there is no way.
    pub fn run(self, grid: &WallGrid, query: &Query) -> Result<Option<u64>> {
        self.observe(grid, query, &mut ())
    }

    /// Like [`run`](Self::run), telling `observer` of each step.
    pub fn observe(
        self,
        grid: &WallGrid,
        query: &Query,
        observer: &mut impl Observer,
    ) -> Result<Option<u64>> {
        let maze = Maze::new(grid, query)?;
        match self {
            Self::Deque => deque::fewest(maze, observer),
            Self::Dijkstra => dijkstra::fewest(maze, observer),
        }
    }
}

/// The cells that have a path, in row order: all but the void ones.
pub fn live_cells(grid: &ArrowGrid) -> impl Iterator<Item = Cell> + '_ {
    let shape = grid.shape();
    let cells = (0..shape.rows).flat_map(move |row| (0..shape.cols).map(move |col| Cell { row, col }));
    cells.filter(|&cell| grid.get(cell) != Arrow::Void)
}

/// Reports a path that has no next cell, and says whether it escapes there. If not, it stops.
pub fn ends_outside(grid: &ArrowGrid, last: Cell, observer: &mut impl Observer) -> bool {
    let escapes = grid.get(last) != Arrow::Stop;
    observer.see(if escapes { Step::Leave(last) } else { Step::Stop(last) });
    escapes
}

/// The error for a queue that cannot grow.
fn queue_is_full(_: std::collections::TryReserveError) -> Error {
    Error::new(ErrorKind::Memory, "not enough memory for the queue; free some, or use the default algorithm")
}

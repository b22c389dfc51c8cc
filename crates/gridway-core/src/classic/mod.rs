//! The textbook algorithms, one to a file, written to be read. None recurses.
//!
//! Each tells an [`Observer`] of every event. Pass `&mut ()` and those calls compile to nothing.
//! The `ticker` in each loop is no part of the algorithm: it lets a long run be cancelled.

mod bfs;
mod deque;
mod dfs;
mod dijkstra;
mod maze;
mod observer;
mod reverse_bfs;
mod shared;
mod simulate;
#[cfg(test)]
mod tests;
mod union_find;

pub use maze::Maze;
pub use observer::{Event, Observer};
pub use shared::{ends_outside, live_cells};
pub use simulate::MOVE_BUDGET;

use crate::arrows::ArrowGrid;
use crate::walls::{Query, WallGrid};
use crate::{Result, progress};

/// A classic way to count the cells that escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EscapeAlgorithm {
    /// Walk from every cell afresh. Quadratic, so it gives up after [`MOVE_BUDGET`] moves.
    Simulate,
    /// Walk once and remember.
    Dfs,
    /// Walk forward with a queue, keep the way, and mark all of it.
    Bfs,
    /// Follow the arrows backwards from the cells that point out.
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

    /// Like [`run`](Self::run), telling `observer` of each event.
    pub fn observe(self, grid: &ArrowGrid, observer: &mut impl Observer) -> Result<u64> {
        progress::begin("following paths", 0)?;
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

    /// Like [`run`](Self::run), telling `observer` of each event.
    pub fn observe(
        self,
        grid: &WallGrid,
        query: &Query,
        observer: &mut impl Observer,
    ) -> Result<Option<u64>> {
        let maze = Maze::new(grid, query)?;
        progress::begin("searching", grid.shape().cells())?;
        match self {
            Self::Deque => deque::fewest(maze, observer),
            Self::Dijkstra => dijkstra::fewest(maze, observer),
        }
    }
}

//! The wrong approaches that `explain` shows as traps. Like the classic algorithms, they report each event.

use std::collections::VecDeque;

use gridway_core::Cell;
use gridway_core::arrows::ArrowGrid;
use gridway_core::classic::{Event, Maze, Observer, ends_outside, live_cells};

/// Walks from every cell with no guard against loops. `None` stands for a walk that never ends.
pub fn unguarded(grid: &ArrowGrid, observer: &mut impl Observer) -> Option<u64> {
    live_cells(grid).map(|start| walk_unguarded(grid, start, observer).map(u64::from)).sum()
}

fn walk_unguarded(grid: &ArrowGrid, mut cell: Cell, observer: &mut impl Observer) -> Option<bool> {
    observer.see(Event::Begin(cell));
    // The mistake has no such bound. By then a walk has been round its loop twice, and the model can stop.
    for _ in 0..2 * grid.shape().cells() {
        let Some(next) = grid.next(cell) else {
            let escapes = ends_outside(grid, cell, observer);
            observer.see(Event::Finish(escapes));
            return Some(escapes);
        };
        observer.see(Event::Move(next));
        cell = next;
    }
    None
}

/// The ways to write one visited mark for all walks.
#[derive(Clone, Copy, Debug, Default)]
pub struct SharedVisited {
    /// A walk that escapes adds 1, not its length.
    counts_walks: bool,
    /// A walk may begin on a visited cell.
    restarts: bool,
    /// The first cell of a walk gets no mark.
    spares_start: bool,
    by_columns: bool,
}

/// One walk of such a program.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    pub length: u64,
    pub escapes: bool,
}

impl SharedVisited {
    pub fn all() -> impl Iterator<Item = Self> {
        let with = |style, way| Self {
            counts_walks: style >= 1,
            restarts: style >= 2,
            spares_start: style >= 3,
            ..way
        };
        (0..4).flat_map(move |style| Self::plainest().map(|way| with(style, way)))
    }

    /// By rows, and by columns.
    pub fn plainest() -> [Self; 2] {
        [Self::default(), Self { by_columns: true, ..Self::default() }]
    }

    /// Counts as if every visited cell were trapped.
    pub fn escaping(self, walks: &[Walk]) -> u64 {
        let escaping = walks.iter().filter(|walk| walk.escapes);
        escaping.map(|walk| if self.counts_walks { 1 } else { walk.length }).sum()
    }

    /// The walks, each of which ends at the first visited cell.
    pub fn walks(self, grid: &ArrowGrid, observer: &mut impl Observer) -> Vec<Walk> {
        let shape = grid.shape();
        let mut starts: Vec<Cell> = live_cells(grid).collect();
        if self.by_columns {
            starts.sort_by_key(|cell| cell.col);
        }
        let mut visited = vec![false; shape.cells()];
        let mut walks = Vec::new();
        for start in starts {
            if visited[shape.index(start)] && !self.restarts {
                continue;
            }
            observer.see(Event::Begin(start));
            visited[shape.index(start)] |= !self.spares_start;
            let mut cell = start;
            let mut length = 1;
            let escapes = loop {
                let Some(next) = grid.next(cell) else { break ends_outside(grid, cell, observer) };
                if std::mem::replace(&mut visited[shape.index(next)], true) {
                    observer.see(Event::Meet(next));
                    break false;
                }
                observer.see(Event::Move(next));
                cell = next;
                length += 1;
            };
            observer.see(Event::Finish(escapes));
            walks.push(Walk { length, escapes });
        }
        walks
    }
}

/// A search with a plain queue, which marks cells as it pushes them. It finds a way with the fewest
/// moves, and reports the walls on that.
pub fn plain_queue(mut maze: Maze, observer: &mut impl Observer) -> Option<u64> {
    let mut queue: VecDeque<_> = maze.starts().map(|start| (start, 0)).collect();
    queue.iter().for_each(|&(start, walls)| observer.see(Event::PushBack(start, walls)));
    while let Some((cell, walls)) = queue.pop_front() {
        observer.see(Event::Pop(cell, walls));
        if maze.is_goal(cell) {
            return Some(walls);
        }
        for (next, cost) in maze.moves().iter().filter_map(|&step| maze.enter(cell, step)) {
            queue.push_back((next, walls + cost));
            observer.see(Event::PushBack(next, walls + cost));
        }
    }
    None
}

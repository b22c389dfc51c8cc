//! Wrong approaches to arrow grids. `explain` shows the first two as traps.

use std::collections::VecDeque;

use gridway_core::arrows::ArrowGrid;
use gridway_core::classic::{Event, Observer, ends_outside, live_cells};
use gridway_core::{Cell, Result};

use super::model::Prediction;
use super::orders::{ORDERS, order};
use crate::board::{Board, direction};
use crate::judge::answers::path_lengths;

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

pub fn predict_unguarded(board: &Board, _: usize) -> Result<Prediction> {
    Ok(unguarded(&board.arrows()?, &mut ()).map_or(Prediction::NeverEnds, Prediction::Prints))
}

pub fn predict_unguarded_from_corner(board: &Board, _: usize) -> Result<Prediction> {
    let walk = walk_unguarded(&board.arrows()?, Cell::default(), &mut ());
    Ok(walk.map_or(Prediction::NeverEnds, |_| Prediction::Right))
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

pub const SHARED_VARIANTS: usize = 8;

impl SharedVisited {
    /// Counts as if every visited cell were trapped.
    pub fn count(self, grid: &ArrowGrid, observer: &mut impl Observer) -> u64 {
        let shape = grid.shape();
        let mut starts: Vec<Cell> = live_cells(grid).collect();
        if self.by_columns {
            starts.sort_by_key(|cell| cell.col);
        }
        let mut visited = vec![false; shape.cells()];
        let mut count = 0;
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
            count += u64::from(escapes) * if self.counts_walks { 1 } else { length };
        }
        count
    }
}

pub fn predict_shared_visited(board: &Board, variant: usize) -> Result<Prediction> {
    let style = variant / 2;
    let approach = SharedVisited {
        counts_walks: style >= 1,
        restarts: style >= 2,
        spares_start: style >= 3,
        by_columns: variant % 2 == 1,
    };
    Ok(Prediction::Prints(approach.count(&board.arrows()?, &mut ())))
}

/// What long paths do to a program that remembers nothing, or that recurses.
#[derive(Clone, Copy, Debug)]
pub struct Strain {
    /// The moves made by walking every path afresh.
    pub moves: u64,
    /// The calls on the stack at the end of the longest path.
    pub depth: u64,
}

pub fn strain(case: &[Board]) -> Result<Strain> {
    let mut strain = Strain { moves: 0, depth: 0 };
    for board in case {
        for length in path_lengths(board)? {
            strain = Strain { moves: strain.moves + length, depth: strain.depth.max(length) };
        }
    }
    Ok(strain)
}

/// A deque with each order of the neighbours, then a heap with each way to break ties.
pub const PUSH_VARIANTS: usize = ORDERS + 4;

/// The fewest turns, by a search that takes the first way to a cell for the best.
pub fn predict_mark_on_push(board: &Board, variant: usize) -> Result<Prediction> {
    let shape = board.shape;
    let heap_key = |&(cell, turns): &(Cell, u64)| {
        let (row, col) = (cell.row as isize, cell.col as isize);
        (turns, [(row, col), (col, row), (-row, -col), (-col, -row)][variant % 4])
    };
    let mut marked = vec![false; shape.cells()];
    marked[0] = true;
    let mut waiting = VecDeque::from([(Cell::default(), 0)]);
    while let Some((cell, turns)) = waiting.pop_front() {
        if cell == board.corner() {
            return Ok(Prediction::Prints(turns));
        }
        for arrow in order(variant % ORDERS) {
            let Some(next) = shape.step(cell, direction(arrow)) else { continue };
            if std::mem::replace(&mut marked[shape.index(next)], true) {
                continue;
            }
            let entry = (next, turns + u64::from(arrow != board.get(cell)));
            let index = match variant {
                ORDERS.. => waiting.partition_point(|other| heap_key(other) < heap_key(&entry)),
                _ if entry.1 == turns => 0,
                _ => waiting.len(),
            };
            waiting.insert(index, entry);
        }
    }
    Ok(Prediction::NoAnswer)
}

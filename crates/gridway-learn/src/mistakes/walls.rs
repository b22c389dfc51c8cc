//! Wrong approaches to wall grids. `explain` shows the first as a trap.

use std::collections::VecDeque;

use gridway_core::classic::{BreachAlgorithm, Event, Maze, Observer};
use gridway_core::{Result, Shape};

use super::model::Prediction;
use super::orders::order;
use crate::board::{Board, WALL, direction};
use crate::judge::answers::fewest_walls;

/// A search with a plain queue, which marks cells as it pushes them. It finds a way with the fewest
/// moves, and reports the walls on that. `variant` is the order in which it tries the neighbours.
pub fn plain_queue(mut maze: Maze, variant: usize, observer: &mut impl Observer) -> Option<u64> {
    let directions = order(variant).map(direction);
    let mut queue: VecDeque<_> = maze.starts().map(|start| (start, 0)).collect();
    queue.iter().for_each(|&(start, walls)| observer.see(Event::PushBack(start, walls)));
    while let Some((cell, walls)) = queue.pop_front() {
        observer.see(Event::Pop(cell, walls));
        if maze.is_goal(cell) {
            return Some(walls);
        }
        for (next, cost) in directions.into_iter().filter_map(|direction| maze.enter(cell, direction)) {
            queue.push_back((next, walls + cost));
            observer.see(Event::PushBack(next, walls + cost));
        }
    }
    None
}

/// `EXTRA` is what the problem adds to the number of walls.
pub fn predict_plain_queue<const EXTRA: u64>(board: &Board, variant: usize) -> Result<Prediction> {
    let (grid, query) = board.walls()?;
    let walls = plain_queue(Maze::new(&grid, &query)?, variant, &mut ());
    Ok(walls.map_or(Prediction::NoAnswer, |walls| Prediction::Prints(walls + EXTRA)))
}

/// The best of the ways that only go right and down.
pub fn predict_right_down(board: &Board, _: usize) -> Result<Prediction> {
    let mut above = vec![u64::MAX; board.shape.cols];
    above[0] = 0;
    for row in board.rows() {
        let mut left = u64::MAX;
        for (best, &code) in above.iter_mut().zip(row) {
            left = left.min(*best) + u64::from(code == WALL);
            *best = left;
        }
    }
    Ok(Prediction::Prints(above[board.shape.cols - 1]))
}

/// A right search of the same cells, cut into rows of the wrong length.
pub fn predict_swapped_size(board: &Board, _: usize) -> Result<Prediction> {
    let shape = Shape { rows: board.shape.cols, cols: board.shape.rows };
    Ok(Prediction::Prints(fewest_walls(&Board { shape, codes: board.codes.clone() })?[0] as u64))
}

/// A right search that answers when it first sees the goal as a neighbour, and so never looks at the start.
pub fn predict_first_touch(board: &Board, _: usize) -> Result<Prediction> {
    let (grid, query) = board.walls()?;
    let mut steps = Vec::new();
    BreachAlgorithm::Deque.observe(&grid, &query, &mut steps)?;
    let touch = steps.into_iter().skip(1).find_map(|step| match step {
        Event::PushFront(cell, walls) | Event::PushBack(cell, walls) if cell == board.corner() => Some(walls),
        _ => None,
    });
    Ok(touch.map_or(Prediction::NoAnswer, Prediction::Prints))
}

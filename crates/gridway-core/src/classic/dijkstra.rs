//! Dijkstra's algorithm: the same search as `deque`, with a priority queue to keep the order.
//!
//! A heap would cope with walls of any strength. As in `deque`, a cell costs the same from every side, so
//! it is pushed only once. Time: O(cells · log cells). Memory: 1 byte per cell, and the heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::shared::queue_is_full;
use super::{Event, Maze, Observer};
use crate::Result;
use crate::ticker::Ticker;

pub fn fewest(mut maze: Maze, observer: &mut impl Observer) -> Result<Option<u64>> {
    let mut ticker = Ticker::new();
    // Rust's heap gives the greatest first, and `Reverse` turns that round.
    let mut heap = BinaryHeap::new();
    for start in maze.starts() {
        heap.try_reserve(1).map_err(queue_is_full)?;
        heap.push(Reverse((0, start)));
        observer.see(Event::PushBack(start, 0));
    }

    while let Some(Reverse((walls, cell))) = heap.pop() {
        ticker.tick()?;
        if !maze.allows(walls) {
            break;
        }
        observer.see(Event::Pop(cell, walls));
        if maze.is_goal(cell) {
            return Ok(Some(walls));
        }
        heap.try_reserve(maze.moves().len()).map_err(queue_is_full)?;
        for &step in maze.moves() {
            let Some((next, cost)) = maze.enter(cell, step) else { continue };
            heap.push(Reverse((walls + cost, next)));
            observer.see(Event::PushBack(next, walls + cost));
        }
    }
    Ok(None)
}

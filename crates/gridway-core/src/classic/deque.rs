//! 0-1 search: open cells to the front, walls to the back.
//!
//! The deque stays sorted by cost, so cells come out cheapest first. A cell costs the same from every
//! side, so the first way to reach it is the best, and it can be marked when it is pushed. (Where the cost
//! sits on the move, that is wrong.) Time: O(cells). Memory: 1 byte per cell, and the deque.

use std::collections::VecDeque;

use super::shared::queue_is_full;
use super::{Event, Maze, Observer};
use crate::Result;
use crate::ticker::Ticker;

pub fn fewest(mut maze: Maze, observer: &mut impl Observer) -> Result<Option<u64>> {
    let mut ticker = Ticker::new();
    let mut deque = VecDeque::new();
    for start in maze.starts() {
        deque.try_reserve(1).map_err(queue_is_full)?;
        deque.push_back((start, 0));
        observer.see(Event::PushBack(start, 0));
    }

    while let Some((cell, walls)) = deque.pop_front() {
        ticker.tick()?;
        if !maze.allows(walls) {
            break;
        }
        observer.see(Event::Pop(cell, walls));
        if maze.is_goal(cell) {
            return Ok(Some(walls));
        }
        deque.try_reserve(maze.moves().len()).map_err(queue_is_full)?;
        for &step in maze.moves() {
            let Some((next, cost)) = maze.enter(cell, step) else { continue };
            if cost == 0 {
                deque.push_front((next, walls));
                observer.see(Event::PushFront(next, walls));
            } else {
                deque.push_back((next, walls + 1));
                observer.see(Event::PushBack(next, walls + 1));
            }
        }
    }
    Ok(None)
}

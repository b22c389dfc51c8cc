//! Start from the cells that point out, and follow the arrows backwards.
//!
//! No marks are needed: a cell has one arrow, so it is found once, from the cell that it points at.
//! Trapped cells are never touched. Time: O(cells). Memory: the queue.

use std::collections::VecDeque;

use super::shared::{live_cells, queue_is_full};
use super::{Event, Observer};
use crate::Result;
use crate::arrows::{Arrow, ArrowGrid, STEPS, STOP};
use crate::ticker::Ticker;

pub fn escaping(grid: &ArrowGrid, observer: &mut impl Observer) -> Result<u64> {
    let shape = grid.shape();
    let mut ticker = Ticker::new();
    let mut queue = VecDeque::new();
    for cell in live_cells(grid) {
        ticker.tick()?;
        if grid.next(cell).is_none() && grid.get(cell) != Arrow::Stop {
            observer.see(Event::Leave(cell));
            queue.try_reserve(1).map_err(queue_is_full)?;
            queue.push_back(cell);
            observer.see(Event::PushBack(cell, 0));
        }
    }

    // Diagonal arrows have odd codes. Without any, four neighbours are enough.
    let diagonal = grid.codes().iter().any(|&code| code < STOP && code % 2 == 1);
    let steps: Vec<_> = STEPS.into_iter().step_by(if diagonal { 1 } else { 2 }).collect();

    let mut count = 0;
    while let Some(cell) = queue.pop_front() {
        ticker.tick()?;
        observer.see(Event::Pop(cell, 0));
        count += 1;
        queue.try_reserve(steps.len()).map_err(queue_is_full)?;
        for &(down, right) in &steps {
            let Some(neighbour) = shape.step(cell, (down, right)) else { continue };
            if grid.get(neighbour).step() == Some((-down, -right)) {
                queue.push_back(neighbour);
                observer.see(Event::PushBack(neighbour, 0));
            }
        }
    }
    Ok(count)
}

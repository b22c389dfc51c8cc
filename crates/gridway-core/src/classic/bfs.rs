//! Walk forward with a queue, keep the way, and mark all of it as escaping or trapped.
//!
//! A cell has one successor, so the queue never holds more than one cell. It is the list of the way that
//! saves the time. Time: O(cells). Memory: 1 byte per cell, and 8 for each cell of the longest way.

use std::collections::VecDeque;

use super::shared::{ends_outside, live_cells};
use super::{Event, Observer};
use crate::arrows::ArrowGrid;
use crate::ticker::Ticker;
use crate::{Result, memory};

const UNSEEN: u8 = 0;
const ON_THE_WAY: u8 = 1;
/// Or bound for a stop: either way, the cell does not escape.
const TRAPPED: u8 = 2;
const ESCAPING: u8 = 3;

pub fn escaping(grid: &ArrowGrid, observer: &mut impl Observer) -> Result<u64> {
    let shape = grid.shape();
    let mut marks: Vec<u8> = memory::zeroed(shape.cells())?;
    let mut queue = VecDeque::new();
    let mut way = Vec::new();
    let mut ticker = Ticker::new();
    let mut count = 0;

    for start in live_cells(grid) {
        ticker.tick()?;
        if marks[shape.index(start)] != UNSEEN {
            continue;
        }
        queue.push_back(start);
        observer.see(Event::PushBack(start, 0));
        let mut escapes = false;

        while let Some(cell) = queue.pop_front() {
            ticker.tick()?;
            observer.see(Event::Pop(cell, 0));
            marks[shape.index(cell)] = ON_THE_WAY;
            memory::reserve(&mut way, 1)?;
            way.push(shape.index(cell));
            match grid.next(cell) {
                None => escapes = ends_outside(grid, cell, observer),
                Some(next) if marks[shape.index(next)] == UNSEEN => {
                    queue.push_back(next);
                    observer.see(Event::PushBack(next, 0));
                }
                Some(next) => {
                    observer.see(Event::Meet(next));
                    escapes = marks[shape.index(next)] == ESCAPING;
                }
            }
        }

        observer.see(Event::Finish(escapes));
        for index in way.drain(..) {
            ticker.tick()?;
            marks[index] = if escapes { ESCAPING } else { TRAPPED };
            count += u64::from(escapes);
        }
    }
    Ok(count)
}

//! Walk once and remember: unseen, trapped or escaping.
//!
//! A cell has one successor, so the search never branches and needs no stack. A walk marks its cells as
//! trapped while it goes. If it gets out after all, a second pass over the same cells corrects them.
//! Time: O(cells). Memory: 1 byte per cell.

use super::shared::{ends_outside, live_cells};
use super::{Event, Observer};
use crate::arrows::ArrowGrid;
use crate::ticker::Ticker;
use crate::{Result, memory};

const UNSEEN: u8 = 0;
/// Or bound for a stop: either way, the cell does not escape.
const TRAPPED: u8 = 1;
const ESCAPING: u8 = 2;

pub fn escaping(grid: &ArrowGrid, observer: &mut impl Observer) -> Result<u64> {
    let shape = grid.shape();
    let mut marks: Vec<u8> = memory::zeroed(shape.cells())?;
    let mut ticker = Ticker::new();
    let mut count = 0;

    for start in live_cells(grid) {
        ticker.tick()?;
        if marks[shape.index(start)] != UNSEEN {
            continue;
        }
        observer.see(Event::Begin(start));
        let mut cell = start;
        let escapes = loop {
            ticker.tick()?;
            marks[shape.index(cell)] = TRAPPED;
            let Some(next) = grid.next(cell) else { break ends_outside(grid, cell, observer) };
            if marks[shape.index(next)] != UNSEEN {
                // A cell of this very walk reads as trapped, which is right: the walk has closed a loop.
                observer.see(Event::Meet(next));
                break marks[shape.index(next)] == ESCAPING;
            }
            observer.see(Event::Move(next));
            cell = next;
        };
        observer.see(Event::Finish(escapes));

        let mut again = escapes.then_some(start);
        while let Some(cell) = again.filter(|&cell| marks[shape.index(cell)] == TRAPPED) {
            ticker.tick()?;
            marks[shape.index(cell)] = ESCAPING;
            count += 1;
            again = grid.next(cell);
        }
    }
    Ok(count)
}

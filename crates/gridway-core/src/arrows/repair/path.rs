//! Makes one path: a 0-1 search in which following an arrow is free and turning it costs 1.
//!
//! A level is the cells that take the same number of turns to reach.

use crate::arrows::sorting::in_row_order;
use crate::arrows::{ARROWS, Arrow, ArrowGrid, STEPS, VOID};
use crate::ticker::Ticker;
use crate::{Cell, Result, memory, progress};

/// Marks the start. Every other cell that is reached holds 1 more than the code of the arrow that led
/// into it.
const START: u8 = u8::MAX;

pub(super) fn repair(
    grid: &ArrowGrid,
    from: Cell,
    to: Cell,
    ways: &[Arrow],
) -> Result<Option<Vec<(Cell, Arrow)>>> {
    let shape = grid.shape();
    let codes = grid.codes();
    if [from, to].iter().any(|&cell| grid.get(cell) == Arrow::Void) {
        return Ok(None);
    }
    let mut arrivals: Vec<u8> = memory::zeroed(shape.cells())?;
    arrivals[shape.index(from)] = START;
    // Marks the cell that a step leads to, and returns it, unless it is void or has been reached.
    let enter = |arrivals: &mut [u8], cell: Cell, way: Arrow| {
        let next = shape.step(cell, way.step()?)?;
        let index = shape.index(next);
        if arrivals[index] != 0 || codes[index] == VOID {
            return None;
        }
        arrivals[index] = way as u8 + 1;
        Some(next)
    };

    // Each cell is followed once, and turned once.
    progress::begin("repairing", 2 * shape.cells())?;
    let mut ticker = Ticker::new();
    let mut level = vec![from];
    let mut next_level = Vec::new();
    while !level.is_empty() {
        // All that is free is taken before anything is paid for.
        let mut done = 0;
        while let Some(&cell) = level.get(done) {
            memory::reserve(&mut level, 1)?;
            if let Some(next) = enter(&mut arrivals, cell, grid.get(cell)) {
                level.push(next);
            }
            done += 1;
            ticker.tick()?;
        }
        if arrivals[shape.index(to)] != 0 {
            return turns_on_the_way(grid, &arrivals, to).map(Some);
        }
        for cell in level.drain(..).filter(|&cell| grid.get(cell) != Arrow::Stop) {
            memory::reserve(&mut next_level, ways.len())?;
            next_level.extend(ways.iter().filter_map(|&way| enter(&mut arrivals, cell, way)));
            ticker.tick()?;
        }
        std::mem::swap(&mut level, &mut next_level);
    }
    Ok(None)
}

/// Walks back from a cell to the start, and lists where the way differs from the arrows.
fn turns_on_the_way(grid: &ArrowGrid, arrivals: &[u8], mut cell: Cell) -> Result<Vec<(Cell, Arrow)>> {
    let shape = grid.shape();
    let mut turns = Vec::new();
    let mut ticker = Ticker::new();
    let mut arrival = arrivals[shape.index(cell)];
    while arrival != START {
        let way = arrival - 1;
        let (down, right) = STEPS[usize::from(way)];
        cell = Cell { row: cell.row.wrapping_add_signed(-down), col: cell.col.wrapping_add_signed(-right) };
        let index = shape.index(cell);
        if grid.codes()[index] != way {
            turns.push((cell, ARROWS[usize::from(way)]));
        }
        arrival = arrivals[index];
        ticker.tick()?;
    }
    let mut sorted = memory::with_capacity(turns.len())?;
    for turn in in_row_order(turns, shape)? {
        sorted.push(turn);
        ticker.tick()?;
    }
    Ok(sorted)
}

//! Makes one path: a 0-1 search in which following an arrow is free and turning it costs 1.

use crate::arrows::{ARROWS, Arrow, ArrowGrid, STEPS};
use crate::{Cell, Result, memory};

/// Marks the start. Every other cell that is reached holds 1 more than the code of the move into it.
const START: u8 = u8::MAX;

pub(super) fn repair(
    grid: &ArrowGrid,
    from: Cell,
    to: Cell,
    ways: &[Arrow],
) -> Result<Option<Vec<(Cell, Arrow)>>> {
    let shape = grid.shape();
    if [from, to].iter().any(|&cell| grid.get(cell) == Arrow::Void) {
        return Ok(None);
    }
    let mut moves: Vec<u8> = memory::zeroed(shape.cells())?;
    moves[shape.index(from)] = START;
    let enter = |moves: &mut [u8], cell: Cell, way: Arrow| {
        let next = shape.step(cell, way.step()?)?;
        let is_new = moves[shape.index(next)] == 0 && grid.get(next) != Arrow::Void;
        is_new.then(|| moves[shape.index(next)] = way as u8 + 1).map(|()| next)
    };

    let (mut level, mut next_level) = (vec![from], Vec::new());
    while !level.is_empty() {
        // All that is free is taken before anything is paid for.
        let mut done = 0;
        while let Some(&cell) = level.get(done) {
            memory::reserve(&mut level, 1)?;
            level.extend(enter(&mut moves, cell, grid.get(cell)));
            done += 1;
        }
        if moves[shape.index(to)] != 0 {
            return Ok(Some(turns_on_the_way(grid, &moves, to)));
        }
        for cell in level.drain(..).filter(|&cell| grid.get(cell) != Arrow::Stop) {
            memory::reserve(&mut next_level, ways.len())?;
            next_level.extend(ways.iter().filter_map(|&way| enter(&mut moves, cell, way)));
        }
        std::mem::swap(&mut level, &mut next_level);
    }
    Ok(None)
}

fn turns_on_the_way(grid: &ArrowGrid, moves: &[u8], mut cell: Cell) -> Vec<(Cell, Arrow)> {
    let mut turns = Vec::new();
    while moves[grid.shape().index(cell)] != START {
        let way = usize::from(moves[grid.shape().index(cell)] - 1);
        let (down, right) = STEPS[way];
        cell = Cell { row: cell.row.wrapping_add_signed(-down), col: cell.col.wrapping_add_signed(-right) };
        turns.extend((grid.get(cell) != ARROWS[way]).then_some((cell, ARROWS[way])));
    }
    turns.sort_unstable_by_key(|turn| turn.0);
    turns
}

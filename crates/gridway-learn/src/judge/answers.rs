//! The engine calls that more than one problem needs.

use std::collections::HashMap;

use gridway_core::{Machine, Result};

use crate::board::Board;

/// The numbers that a judge expects for one grid.
pub type Answer = Vec<i64>;

/// The fewest walls between the ends of the board. With no solid cell, there is always a way.
pub fn fewest_walls(board: &Board) -> Result<Answer> {
    let (grid, query) = board.walls()?;
    Ok(vec![grid.fewest(&query, Machine::current()?)?.map_or(-1, |walls| walls as i64)])
}

pub fn count_loops(board: &Board) -> Result<Answer> {
    Ok(vec![board.arrows()?.summary(Machine::current()?)?.loops as i64])
}

/// How many different cells the path of each cell visits, in row order.
pub fn path_lengths(board: &Board) -> Result<Vec<u64>> {
    let grid = board.arrows()?;
    let basins = grid.basins::<u64>(None, Machine::current()?)?;
    // The steps of a trapped cell end where it stands on its loop, and it goes on to visit all of that.
    let loops = grid.loops(Machine::current()?)?;
    let around: HashMap<u64, u64> =
        loops.iter().map(|ring| (basins[ring.cells[0]], ring.cells.len() as u64)).collect();
    let mut lengths = grid.steps::<u64>(Machine::current()?)?.into_vec();
    for (length, basin) in lengths.iter_mut().zip(basins.as_slice()) {
        *length += around.get(basin).unwrap_or(&0);
    }
    Ok(lengths)
}

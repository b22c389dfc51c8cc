//! Straightens one of two turned arrows that cross. The search prices a turn against the arrows as they were, and so
//! cannot see that.

use super::price::{Climbing, HeightOf, Price, crossed};
use crate::arrows::{ARROWS, Arrow, ArrowGrid};
use crate::ticker::Ticker;
use crate::{Cell, Machine, Result};

/// `turns` are in row order, and leave no loop. Both crossing arrows can point at the cells of the other, and at least
/// one of those four ways makes no loop: two paths cannot each lead through the other's first cell.
pub(super) fn uncross(
    grid: &ArrowGrid,
    turns: &mut [(Cell, Arrow)],
    heights: Option<HeightOf<'_>>,
    machine: Machine,
) -> Result<()> {
    let shape = grid.shape();
    let crossing = |turns: &[(Cell, Arrow)], nth: usize| {
        crossed(shape, turns[nth].0, turns[nth].1).find_map(|(cell, arrow)| {
            turns.binary_search_by_key(&cell, |turn| turn.0).ok().filter(|&other| turns[other].1 == arrow)
        })
    };
    let Some(first) = (0..turns.len()).find(|&nth| crossing(turns, nth).is_some()) else { return Ok(()) };
    let mut repaired = grid.turned(turns, machine)?;
    let mut ticker = Ticker::new();
    for nth in first..turns.len() {
        let Some(other) = crossing(turns, nth) else { continue };
        let ways =
            [nth, other].map(|turn| [7, 1].map(|by| (turn, ARROWS[(turns[turn].1 as usize + by) % 8])));
        let price = |&(turn, way): &(usize, Arrow)| Climbing::of(grid, heights, turns[turn].0, way);
        let mut ways = ways.concat();
        ways.sort_by(|one, other| price(one).partial_cmp(&price(other)).unwrap_or(std::cmp::Ordering::Equal));
        for (turn, way) in ways {
            let (cell, diagonal) = turns[turn];
            repaired.set(cell, way);
            let mut next = repaired.next(cell);
            while let Some(on_path) = next.filter(|&next| next != cell) {
                next = repaired.next(on_path);
                ticker.tick()?;
            }
            if next.is_none() && way != grid.get(cell) {
                turns[turn].1 = way;
                break;
            }
            repaired.set(cell, diagonal);
        }
    }
    Ok(())
}

//! Joins up to three places by the fewest walls.

use crate::walls::{Query, UNREACHED, WallGrid, moves_for};
use crate::{Cell, Machine, Result, memory};

/// The walls to break between open cells, some perhaps twice; `None` if solid cells bar the way.
pub(super) fn dig(
    grid: &WallGrid,
    places: &[Cell],
    squeeze: bool,
    machine: Machine,
) -> Result<Option<Vec<Cell>>> {
    let query = |start: Cell, goal: Cell| Query {
        starts: start.into(),
        goals: goal.into(),
        moves: moves_for(false, squeeze),
        max_walls: None,
    };
    let junction = match places {
        [] | [_] => return Ok(Some(Vec::new())),
        [first, _] => *first,
        _ => {
            let shape = grid.shape();
            let mut sums: Vec<u32> = memory::zeroed(shape.cells())?;
            let mut costs = memory::zeroed(shape.cells())?;
            for &place in places {
                grid.costs_into(&query(place, place), &mut costs, machine)?;
                sums.iter_mut().zip(&costs).for_each(|(sum, &cost)| *sum = sum.saturating_add(cost));
            }
            // Each of the three paths has paid for a wall at the junction, which is broken only once.
            let walls =
                |(index, &sum): (usize, &u32)| (sum - 2 * u32::from(!grid.is_open(shape.cell(index))), index);
            let least = sums.iter().copied().min().unwrap_or(UNREACHED);
            let near = sums.iter().enumerate().filter(|&(_, &sum)| sum != UNREACHED && sum - least < 2);
            let Some((_, index)) = near.map(walls).min() else { return Ok(None) };
            shape.cell(index)
        }
    };
    let mut broken = Vec::new();
    for &place in places {
        let Some(route) = grid.route(&query(place, junction), machine)? else { return Ok(None) };
        broken.extend(route.broken);
    }
    Ok(Some(broken))
}

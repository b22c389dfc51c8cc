//! Every result that has a value for each cell, the route, and the repair.
//!
//! Each is checked by the rule that ties a cell to its neighbours, which needs no second algorithm.

use gridway_bench::{ARROW_GRIDS, WALL_GRIDS};
use gridway_core::arrows::{ArrowGrid, Fate, STEPS};
use gridway_core::walls::{Query, Terrain, WallGrid};
use gridway_core::{Cell, Grid, Machine, Result, Shape};

use crate::table::{Table, best_of, check};
use crate::{Options, files, peak};

const OF_ARROWS: [&str; 5] = ["fates", "basins", "steps", "accumulation", "repair"];
const OF_WALLS: [&str; 4] = ["fewest", "costs", "route", "arrows"];

/// Nanoseconds, and the bytes touched beyond the input and the result.
type Cost = (f64, Option<f64>);

pub fn run(options: &Options, machine: Machine) -> Result<()> {
    let arrows = |name: &str| files::arrows(options, name, machine);
    tables(options, &ARROW_GRIDS, &OF_ARROWS, arrows, |grid, result| {
        of_arrows(grid, result, options.runs, machine)
    })?;
    let walls = |name: &str| files::walls(options, name, machine);
    tables(options, &WALL_GRIDS, &OF_WALLS, walls, |grid, result| {
        of_walls(grid, result, options.runs, machine)
    })
}

fn tables<G>(
    options: &Options,
    grids: &[&str],
    results: &[&str],
    load: impl Fn(&str) -> Result<G>,
    measure: impl Fn(&G, &str) -> Result<Cost>,
) -> Result<()> {
    let (grids, results) = (options.grid_names(grids), options.pick(results, &[&OF_ARROWS, &OF_WALLS]));
    if grids.is_empty() || results.is_empty() {
        return Ok(());
    }
    let (cells, mut table) = (options.shape()?.cells() as f64, Table::new("ns per cell", &results));
    let mut most_bytes: Vec<Option<f64>> = vec![None; results.len()];
    for name in grids {
        let grid = load(name)?;
        let costs: Vec<Cost> = results.iter().map(|result| measure(&grid, result)).collect::<Result<_>>()?;
        table.row(name, costs.iter().map(|cost| Some(cost.0 / cells)).collect());
        for (most, cost) in most_bytes.iter_mut().zip(costs) {
            *most = cost.1.map(|bytes| (bytes / cells).max(most.unwrap_or(0.0)));
        }
    }
    table.end_with_mean();
    Table::new("Beyond input and result", &results).row("most bytes per cell", most_bytes);
    Ok(())
}

fn measure<R>(runs: usize, bytes: impl Fn(&R) -> usize, work: impl Fn() -> Result<R>) -> Result<(Cost, R)> {
    let (rise, first) = peak::rise(&work)?;
    let extra = rise.map(|rise| rise - bytes(&first) as f64);
    drop(first);
    best_of(runs, work).map(|(time, result)| ((time, extra), result))
}

fn grid_bytes<T>(grid: &Grid<T>) -> usize {
    size_of_val(grid.as_slice())
}

fn check_each(what: &str, shape: Shape, holds: impl Fn(Cell) -> bool) -> Result<()> {
    let mut cells = (0..shape.rows).flat_map(|row| (0..shape.cols).map(move |col| Cell { row, col }));
    check(&format!("the first cell with wrong {what}"), cells.find(|&cell| !holds(cell)), None)
}

fn of_arrows(grid: &ArrowGrid, result: &str, runs: usize, machine: Machine) -> Result<Cost> {
    let (shape, summary) = (grid.shape(), grid.summary(machine)?);
    match result {
        "fates" => {
            let (cost, fates) = measure(runs, grid_bytes, || grid.fates(machine))?;
            check_each(result, shape, |cell| {
                fates[cell] == grid.next(cell).map_or(Fate::Escapes as u8, |next| fates[next])
            })?;
            let escaping = fates.as_slice().iter().filter(|&&fate| fate == Fate::Escapes as u8).count();
            check(result, escaping as u64, summary.escaping).map(|()| cost)
        }
        "basins" => {
            let (cost, basins) = measure(runs, grid_bytes, || grid.basins::<u32>(None, machine))?;
            check_each(result, shape, |cell| {
                grid.next(cell).is_none_or(|next| basins[next] == basins[cell])
            })?;
            check(result, basins.as_slice().iter().max().map(|&most| most.into()), Some(summary.basins))
                .map(|()| cost)
        }
        "steps" => {
            let (cost, steps) = measure(runs, grid_bytes, || grid.steps::<u32>(machine))?;
            let follows = |cell| grid.next(cell).map_or(1, |next| steps[next] + u32::from(steps[cell] > 0));
            check_each(result, shape, |cell| steps[cell] == follows(cell)).map(|()| cost)
        }
        "accumulation" => {
            let ((cost, sums), steps) = (
                measure(runs, grid_bytes, || grid.accumulation::<u32>(machine))?,
                grid.steps::<u32>(machine)?,
            );
            let inflow = |cell| {
                let around = STEPS.into_iter().filter_map(|step| shape.step(cell, step));
                around.filter(|&from| grid.next(from) == Some(cell)).map(|from| sums[from]).sum::<u32>()
            };
            let on_loop = |cell| grid.next(cell).is_some_and(|next| sums[next] == sums[cell]);
            check_each(result, shape, |cell| {
                if steps[cell] == 0 { on_loop(cell) } else { sums[cell] == 1 + inflow(cell) }
            })?;
            Ok(cost)
        }
        _ => {
            // The list of turns counts as working memory.
            let (cost, turns) = measure(runs.min(2), |_| 0, || grid.repair(false, machine))?;
            let mut repaired = grid.clone();
            turns.into_iter().for_each(|(cell, arrow)| repaired.set(cell, arrow));
            check(result, repaired.summary(machine)?.trapped, 0).map(|()| cost)
        }
    }
}

fn of_walls(grid: &WallGrid, result: &str, runs: usize, machine: Machine) -> Result<Cost> {
    let (shape, query) = (grid.shape(), Query::corners(grid.shape()));
    let wall = |cell| u32::from(grid.get(cell) == Terrain::Wall);
    let at_goal = |costs: &Grid<u32>| costs.as_slice().last().map(|&cost| u64::from(cost));
    match result {
        "fewest" => {
            let (cost, walls) = measure(runs, |_| 0, || grid.fewest(&query, machine))?;
            check(result, walls, at_goal(&grid.costs(&query, machine)?)).map(|()| cost)
        }
        "costs" => {
            let (cost, costs) = measure(runs, grid_bytes, || grid.costs(&query, machine))?;
            let cheapest = |cell| {
                STEPS.into_iter().step_by(2).filter_map(|step| Some(costs[shape.step(cell, step)?])).min()
            };
            check_each(result, shape, |cell| {
                cell == Cell::default() || cheapest(cell) == Some(costs[cell] - wall(cell))
            })?;
            Ok(cost)
        }
        "route" => {
            let cells = |route: &Option<gridway_core::walls::Route>| {
                route.as_ref().map_or(Vec::new(), |route| route.cells.clone())
            };
            let (cost, route) =
                measure(runs, |route| size_of_val(&cells(route)[..]), || grid.route(&query, machine))?;
            let cells = cells(&route);
            check(
                result,
                Some(cells.iter().skip(1).map(|&cell| u64::from(wall(cell))).sum()),
                grid.fewest(&query, machine)?,
            )?;
            check(
                result,
                cells.len(),
                grid.arrows(&query, machine)?.trace(shape.cell(shape.cells() - 1))?.len(),
            )
            .map(|()| cost)
        }
        _ => {
            let (cost, arrows) = measure(runs.min(2), |_| shape.cells(), || grid.arrows(&query, machine))?;
            let costs = grid.costs(&query, machine)?;
            check_each(result, shape, |cell| {
                costs[cell] == arrows.next(cell).map_or(0, |back| costs[back] + wall(cell))
            })?;
            check(result, arrows.summary(machine)?.stopping, shape.cells() as u64).map(|()| cost)
        }
    }
}

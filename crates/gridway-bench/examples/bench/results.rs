//! Every result that has a value for each cell, the route, and the repair.
//!
//! Each is checked by the rule that ties a cell to its neighbours, which needs no second algorithm.

use gridway_bench::{ARROW_GRIDS, COST_GRIDS, HEIGHT_GRIDS, WALL_GRIDS};
use gridway_core::arrows::{ArrowGrid, Fate, STEPS};
use gridway_core::numbers::Number;
use gridway_core::walls::{Query, Route, Terrain, WallGrid};
use gridway_core::{Cell, Grid, Machine, Result, Shape, memory};

use crate::cost_results::{OF_COSTS, of_costs};
use crate::height_results::{OF_HEIGHTS, of_heights};
use crate::table::{Table, best_of, check};
use crate::{Options, files, peak};

const OF_ARROWS: [&str; 5] = ["fates", "basins", "steps", "accumulation", "repair"];
const OF_WALLS: [&str; 7] = ["fewest", "costs", "route", "arrows", "regions", "clearance", "connect"];

pub fn run(options: &Options, machine: Machine) -> Result<()> {
    let arrows = |name: &str| files::arrows(options, name, machine);
    tables(options, &ARROW_GRIDS, &OF_ARROWS, arrows, |grid, result| {
        of_arrows(grid, result, options, machine)
    })?;
    let walls = |name: &str| files::walls(options, name, machine);
    tables(options, &WALL_GRIDS, &OF_WALLS, walls, |grid, result| of_walls(grid, result, options, machine))?;
    let prices = |name: &str| files::prices(options, name, machine);
    tables(options, &COST_GRIDS, &OF_COSTS, prices, |grid, result| of_costs(grid, result, options, machine))?;
    let heights = |name: &str| files::heights(options, name, machine);
    tables(options, &HEIGHT_GRIDS, &OF_HEIGHTS, heights, |grid, result| {
        of_heights(grid, result, options, machine)
    })
}

fn tables<G>(
    options: &Options,
    grids: &[&str],
    results: &[&str],
    load: impl Fn(&str) -> Result<G>,
    measure: impl Fn(&G, &str) -> Result<f64>,
) -> Result<()> {
    let (grids, results) =
        (options.grid_names(grids), options.pick(results, &[&OF_ARROWS, &OF_WALLS, &OF_COSTS, &OF_HEIGHTS]));
    if grids.is_empty() || results.is_empty() {
        return Ok(());
    }
    let (cells, mut table) = (options.shape()?.cells() as f64, Table::new("ns per cell", &results));
    let mut most_bytes: Vec<Option<f64>> = vec![None; results.len()];
    for name in grids {
        let grid = load(name)?;
        let times = results.iter().map(|result| Ok(Some(measure(&grid, result)? / cells)));
        table.row(name, times.collect::<Result<_>>()?);
        for (most, result) in most_bytes.iter_mut().zip(&results) {
            *most = peak::in_fresh_process(options, name, result)
                .map(|bytes| (bytes / cells).max(most.unwrap_or(0.0)));
        }
    }
    table.end_with_mean();
    Table::new("Beyond input and result", &results).row("most bytes per cell", most_bytes);
    Ok(())
}

/// The best time in nanoseconds, and the result, whose size is `bytes`.
pub fn measure<R>(
    options: &Options,
    bytes: impl Fn(&R) -> usize,
    work: impl Fn() -> Result<R>,
) -> Result<(f64, R)> {
    if options.peak { peak::report(bytes, work) } else { best_of(options.runs, work) }
}

/// A result that is written into the caller's memory.
fn filled<T: Number, R>(shape: Shape, fill: impl Fn(&mut [T]) -> Result<R>) -> Result<Grid<T>> {
    let mut values = memory::zeroed(shape.cells())?;
    fill(&mut values)?;
    Grid::from_vec(shape.rows, shape.cols, values)
}

fn grid_bytes<T>(grid: &Grid<T>) -> usize {
    size_of_val(grid.as_slice())
}

pub fn check_each(what: &str, shape: Shape, holds: impl Fn(Cell) -> bool) -> Result<()> {
    let mut cells = (0..shape.rows).flat_map(|row| (0..shape.cols).map(move |col| Cell { row, col }));
    check(&format!("the first cell with wrong {what}"), cells.find(|&cell| !holds(cell)), None)
}

fn of_arrows(grid: &ArrowGrid, result: &str, options: &Options, machine: Machine) -> Result<f64> {
    let (shape, summary) = (grid.shape(), || grid.summary(machine));
    match result {
        "fates" => {
            let (time, fates) = measure(options, grid_bytes, || grid.fates(machine))?;
            check_each(result, shape, |cell| {
                fates[cell] == grid.next(cell).map_or(Fate::Escapes as u8, |next| fates[next])
            })?;
            let escaping = fates.as_slice().iter().filter(|&&fate| fate == Fate::Escapes as u8).count();
            check(result, escaping as u64, summary()?.escaping).map(|()| time)
        }
        "basins" => {
            let (time, basins) = measure(options, grid_bytes, || grid.basins::<u32>(None, machine))?;
            check_each(result, shape, |cell| {
                grid.next(cell).is_none_or(|next| basins[next] == basins[cell])
            })?;
            check(result, basins.as_slice().iter().max().map(|&most| most.into()), Some(summary()?.basins))
                .map(|()| time)
        }
        "steps" => {
            let (time, steps) = measure(options, grid_bytes, || grid.steps::<u32>(machine))?;
            let follows = |cell| grid.next(cell).map_or(1, |next| steps[next] + u32::from(steps[cell] > 0));
            check_each(result, shape, |cell| steps[cell] == follows(cell)).map(|()| time)
        }
        "accumulation" => {
            let ((time, sums), steps) = (
                measure(options, grid_bytes, || grid.accumulation::<u32>(machine))?,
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
            Ok(time)
        }
        _ => {
            // The list of turns counts as working memory.
            let (time, turns) = measure(options, |_| 0, || grid.repair(false, None, machine))?;
            let mut repaired = grid.clone();
            turns.into_iter().for_each(|(cell, arrow)| repaired.set(cell, arrow));
            check(result, repaired.summary(machine)?.trapped, 0).map(|()| time)
        }
    }
}

fn of_walls(grid: &WallGrid, result: &str, options: &Options, machine: Machine) -> Result<f64> {
    let (shape, query) = (grid.shape(), Query::corners(grid.shape()));
    let wall = |cell| u32::from(grid.get(cell) == Terrain::Wall);
    let neighbours = |cell| STEPS.into_iter().step_by(2).filter_map(move |step| shape.step(cell, step));
    let at_goal = |costs: &Grid<u32>| costs.as_slice().last().map(|&cost| u64::from(cost));
    match result {
        "fewest" => {
            let (time, walls) = measure(options, |_| 0, || grid.fewest(&query, machine))?;
            check(result, walls, at_goal(&grid.costs(&query, machine)?)).map(|()| time)
        }
        "costs" => {
            let (time, costs) = measure(options, grid_bytes, || grid.costs(&query, machine))?;
            let cheapest = |cell| neighbours(cell).map(|next| costs[next]).min();
            check_each(result, shape, |cell| {
                cell == Cell::default() || cheapest(cell) == Some(costs[cell] - wall(cell))
            })?;
            Ok(time)
        }
        "route" => {
            let cells =
                |route: &Option<Route>| route.as_ref().map_or(Vec::new(), |route| route.cells.clone());
            let (time, route) =
                measure(options, |route| size_of_val(&cells(route)[..]), || grid.route(&query, machine))?;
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
            .map(|()| time)
        }
        "regions" => {
            let (time, regions) =
                measure(options, grid_bytes, || filled(shape, |out| grid.regions_into(false, out, machine)))?;
            let fits = |cell, next| !grid.is_open(next) || regions[next] == regions[cell];
            check_each(result, shape, |cell| match grid.is_open(cell) {
                true => regions[cell] > 0 && neighbours(cell).all(|next| fits(cell, next)),
                false => regions[cell] == 0,
            })
            .map(|()| time)
        }
        "clearance" => {
            let (time, clearance) =
                measure(options, grid_bytes, || filled(shape, |out| grid.clearance_into(out, machine)))?;
            check_each(result, shape, |cell| {
                (clearance[cell] > 0.0) == grid.is_open(cell)
                    && neighbours(cell).all(|next| clearance[next] <= clearance[cell] + 1.001)
            })
            .map(|()| time)
        }
        "connect" => {
            let (time, connection) = measure(options, |_| 0, || grid.connect(None, false, machine))?;
            let mut dug = grid.clone();
            connection.iter().flat_map(|it| &it.broken).try_for_each(|&cell| dug.set(cell, Terrain::Open))?;
            check(result, dug.regions_into(false, &mut vec![0; shape.cells()], machine)?, 1).map(|()| time)
        }
        _ => {
            let (time, arrows) = measure(options, |_| shape.cells(), || grid.arrows(&query, machine))?;
            let costs = grid.costs(&query, machine)?;
            check_each(result, shape, |cell| {
                costs[cell] == arrows.next(cell).map_or(0, |back| costs[back] + wall(cell))
            })?;
            check(result, arrows.summary(machine)?.stopping, shape.cells() as u64).map(|()| time)
        }
    }
}

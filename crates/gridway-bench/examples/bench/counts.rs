//! The default algorithms beside the classic ones.

use gridway_bench::{ARROW_GRIDS, WALL_GRIDS};
use gridway_core::classic::{BreachAlgorithm, EscapeAlgorithm};
use gridway_core::walls::Query;
use gridway_core::{ErrorKind, Machine, Result};

use crate::table::{Table, best_of, check};
use crate::{Options, files};

pub fn run(options: &Options, machine: Machine) -> Result<()> {
    let (cells, alone) = (options.shape()?.cells() as f64, Machine { threads: 1, ..machine });
    let slow_runs = options.runs.min(2);

    let classics = EscapeAlgorithm::ALL.map(EscapeAlgorithm::name);
    let mut table = Table::new("Escape, ns per cell", &[&["tiles", "one thread"], &classics[..]].concat());
    for name in options.grid_names(&ARROW_GRIDS) {
        let grid = files::arrows(options, name, machine)?;
        let fast = |machine| best_of(options.runs, || Ok(grid.summary(machine)?.escaping));
        let classics =
            EscapeAlgorithm::ALL.into_iter().map(|classic| best_of(slow_runs, || classic.run(&grid)));
        table.row(name, agreed(name, cells, [fast(machine), fast(alone)].into_iter().chain(classics))?);
    }
    table.end_with_mean();

    let classics = BreachAlgorithm::ALL.map(BreachAlgorithm::name);
    let mut table = Table::new("Breach, ns per cell", &[&["bitboard", "one thread"], &classics[..]].concat());
    for name in options.grid_names(&WALL_GRIDS) {
        let grid = files::walls(options, name, machine)?;
        let query = Query::corners(grid.shape());
        let fast = |machine| best_of(options.runs, || grid.fewest(&query, machine));
        let classics =
            BreachAlgorithm::ALL.into_iter().map(|classic| best_of(slow_runs, || classic.run(&grid, &query)));
        table.row(name, agreed(name, cells, [fast(machine), fast(alone)].into_iter().chain(classics))?);
    }
    table.end_with_mean();
    Ok(())
}

/// The time for each cell of runs that must all give one answer; `None` for one that gave up.
fn agreed<T: PartialEq + Copy + std::fmt::Debug>(
    name: &str,
    cells: f64,
    runs: impl Iterator<Item = Result<(f64, T)>>,
) -> Result<Vec<Option<f64>>> {
    let mut first = None;
    let figure = |run: Result<(f64, T)>| match run {
        Ok((time, answer)) => check(name, answer, *first.get_or_insert(answer)).map(|()| Some(time / cells)),
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        Err(error) => Err(error),
    };
    runs.map(figure).collect()
}

//! Times gridway, and checks every answer that it times. docs/performance.md describes the grids.

mod cost_results;
mod counts;
mod files;
mod height_results;
mod open_ground;
mod peak;
mod results;
mod scenarios;
mod short;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use gridway_bench::{ARROW_GRIDS, COST_GRIDS, HEIGHT_GRIDS, WALL_GRIDS};
use gridway_core::{Machine, Result, Shape};

/// Benchmarks gridway, checks its answers, and prints Markdown tables.
#[derive(Parser)]
struct Options {
    /// What to measure
    #[arg(default_values = ["counts", "results", "short"])]
    suites: Vec<Suite>,
    /// The rows of each grid, and its columns unless --cols is given
    #[arg(long, default_value_t = 4096)]
    side: usize,
    /// The columns of each grid
    #[arg(long)]
    cols: Option<usize>,
    /// The seed of the grids
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many runs the best is taken of
    #[arg(long, default_value_t = 5)]
    runs: usize,
    /// How many threads; 0 for all cores
    #[arg(long, default_value_t = 0)]
    threads: usize,
    /// Only these grids, or only these columns of `results`
    #[arg(long, value_name = "NAME", num_args = 1..)]
    only: Vec<String>,
    /// The folder of the grids, as NAME-SIDE.npy. Those that are missing are made
    #[arg(long, value_name = "FOLDER")]
    grids: Option<PathBuf>,
    /// The folder of the MovingAI maps, each with its .scen file
    #[arg(long, value_name = "FOLDER")]
    maps: Option<PathBuf>,
    /// Print only the memory of the first result
    #[arg(long, hide = true)]
    peak: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// The default algorithms beside the classic ones
    Counts,
    /// Every result that has a value for each cell, the route, and the repair
    Results,
    /// Short searches, beside the `pathfinding` crate
    Short,
    /// Routes that must cost little however large the map is
    OpenGround,
    /// Routes on the maps of --maps, on one thread, beside A* from the `pathfinding` crate
    Scenarios,
    /// Only write the grids, as .npy and as judge text
    Write,
}

impl Options {
    fn shape(&self) -> Result<Shape> {
        Shape::new(self.side, self.cols.unwrap_or(self.side))
    }

    /// The names that `--only` picks, or all if it picks none of them.
    fn pick<'a>(&self, names: &[&'a str], among: &[&[&str]]) -> Vec<&'a str> {
        let is_picked = |name: &&str| self.only.iter().any(|only| only == name);
        let picks_any = among.iter().copied().flatten().any(is_picked);
        names.iter().copied().filter(|name| !picks_any || is_picked(name)).collect()
    }

    fn grid_names<'a>(&self, names: &[&'a str]) -> Vec<&'a str> {
        self.pick(names, &[&ARROW_GRIDS, &WALL_GRIDS, &COST_GRIDS, &HEIGHT_GRIDS])
    }
}

fn run(options: &Options) -> Result<()> {
    let machine = Machine { threads: options.threads, ..Machine::current()? };
    println!(
        "{}, seed {}; {}, threads: {}",
        options.shape()?,
        options.seed,
        machine.simd,
        machine.thread_count()
    );
    options.suites.iter().try_for_each(|suite| match suite {
        Suite::Counts => counts::run(options, machine),
        Suite::Results => results::run(options, machine),
        Suite::Short => short::run(options, machine),
        Suite::OpenGround => open_ground::run(options, machine),
        Suite::Scenarios => scenarios::run(options, machine),
        Suite::Write => files::write_all(options, machine),
    })
}

fn main() -> ExitCode {
    run(&Options::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

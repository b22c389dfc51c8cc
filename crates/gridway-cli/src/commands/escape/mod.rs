//! `gridway escape`

mod grids;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::Args;
use gridway_core::arrows::blocks::Sinks;
use gridway_core::arrows::{Count, Request, Summary, counts_fit};
use gridway_core::classic::EscapeAlgorithm;
use gridway_core::numbers::Weights;
use gridway_core::window::Source;
use gridway_core::{Cell, Error, ErrorKind, Machine, Result, Shape, progress};
use gridway_io::{
    ArrowFile, Input, OutputKind, ReadOptions, open_arrows, open_raster, write_cells, write_loops,
};
use gridway_picture::Picture;

use serde_json::json;

use self::grids::{GridOutputs, GridWriters};
use super::doubt_encoding;
use crate::arguments::{self, Algorithm, EncodingArgs, GridArgs};
use crate::memory::{self, Limit};
use crate::report::{self, Outcome, counted, with_commas};
use crate::results::{PICTURE, Results};

#[derive(Args)]
#[command(after_help = "Each result is written in the format of its file's extension; `-` prints it as text.
Grids go to .npy, .tif, .asc, .csv or .txt, and lists to .json or .csv.")]
pub struct Escape {
    #[command(flatten)]
    grid: GridArgs,

    /// How the printed number is found
    #[arg(long, value_name = "NAME", default_value = "tiles")]
    #[arg(value_parser = arguments::algorithm("tiles", EscapeAlgorithm::ALL, EscapeAlgorithm::name))]
    algorithm: Algorithm<EscapeAlgorithm>,

    /// Keep the resident memory under a size such as 256M or 4G
    #[arg(long, value_name = "SIZE", value_parser = arguments::size)]
    memory: Option<u64>,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    wanted: ResultArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
struct ResultArgs {
    /// Each cell's fate: 0 void, 1 escapes, 2 stops, 3 trapped
    #[arg(long, value_name = "FILE")]
    fates: Option<PathBuf>,

    /// Each cell's basin, numbering the ends of the paths in row order
    #[arg(long, value_name = "FILE")]
    basins: Option<PathBuf>,

    /// Number the basins by these cells instead; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::cell, allow_hyphen_values = true, requires = "basins")]
    outlet: Vec<Cell>,

    /// The moves from each cell until it has left, stopped or reached its loop
    #[arg(long, value_name = "FILE")]
    steps: Option<PathBuf>,

    /// How many cells' paths visit each cell, its own included
    #[arg(long, value_name = "FILE")]
    accumulation: Option<PathBuf>,

    /// Accumulate this grid's values instead of counting cells
    #[arg(long, value_name = "FILE", requires = "accumulation")]
    weights: Option<PathBuf>,

    /// Every loop, with its cells and the size of its basin
    #[arg(long, value_name = "FILE")]
    loops: Option<PathBuf>,

    /// The cells of the path from --from
    #[arg(long, value_name = "FILE", requires = "from")]
    trace: Option<PathBuf>,

    /// Where --trace starts
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::cell, allow_hyphen_values = true, requires = "trace")]
    from: Option<Cell>,

    /// A picture of the fates, or of the basins and rivers (.png, .svg)
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

/// What the one pass over the grid works on.
struct Pass<'a> {
    file: &'a ArrowFile,
    weights: Option<&'a dyn Source<f64>>,
    loop_ends: Option<&'a Mutex<Vec<(Cell, u64)>>>,
    limit: Option<Limit>,
    machine: Machine,
}

impl Escape {
    pub fn run(self, machine: Machine) -> Result<Outcome> {
        self.run_with(machine, counts_fit::<u32>)
    }

    fn run_with(self, machine: Machine, fits_u32: fn(Shape) -> bool) -> Result<Outcome> {
        let (wanted, mut results) = (&self.wanted, Results::new(self.grid.json));
        let grids = GridOutputs::plan(wanted, &mut results)?;
        let (loops_to, trace_to) =
            (results.plan(&wanted.loops, OutputKind::List)?, results.plan(&wanted.trace, OutputKind::List)?);
        let picture_to = results.plan(&wanted.picture, PICTURE)?;
        let (input, weights) = self.inputs(&grids)?;
        results.begin(&[&input].into_iter().chain(&weights).collect::<Vec<_>>())?;

        let options = self.encoding.options();
        let read = ReadOptions { spool: self.memory.is_some(), ..self.grid.read_options() };
        let mut file = open_arrows(&input, &options, read, machine)?;
        let shape = file.shape();
        report::say_all(report::NOTE, std::mem::take(&mut file.notes));
        wanted.outlet.iter().chain(&wanted.from).try_for_each(|&cell| shape.check(cell))?;
        let weights = weights
            .map(|weights| open_raster(&weights, Some(shape), read, machine))
            .transpose()?
            .map(|file| {
                report::say_all(report::NOTE, file.notes);
                Weights::new(file.raster)
            });
        let limit = self.hold_or_stream(&mut file, !grids.is_empty(), machine)?;

        let loop_ends = Mutex::new(Vec::new());
        let pass = Pass {
            file: &file,
            weights: weights.as_ref().map(|weights| weights as _),
            loop_ends: loops_to.as_ref().map(|_| &loop_ends),
            limit,
            machine,
        };
        let solve = if fits_u32(shape) { Self::solve::<u32> } else { Self::solve::<u64> };
        let mut summary = solve(&self, &pass, &grids, &mut results)?;
        doubt_encoding(&file, &options, &summary, machine)?;
        report::say_all(report::WARNING, weights.and_then(|weights| weights.warning()));

        if self.needs_whole_grid().is_some() {
            let grid = file.load(machine)?;
            if let Algorithm::Classic(algorithm) = self.algorithm {
                progress::begin(algorithm.name(), 0)?;
                summary.escaping = algorithm.run(grid)?;
            }
            results.write(&loops_to, |output| {
                let loops =
                    grid.loops_from(loop_ends.into_inner().unwrap_or_else(PoisonError::into_inner))?;
                write_loops(output, loops.iter().map(|found| (&found.cells[..], found.basin_cells)))
            })?;
            results.write(&trace_to, |output| {
                write_cells(output, &grid.trace(wanted.from.unwrap_or_default())?)
            })?;
            results.draw(&picture_to, || Picture::escape(grid, machine))?;
        }

        let Summary { escaping, stopping, trapped, void, basins, loops, .. } = summary;
        let outcome = results.end(Some(escaping), || {
            json!({
                "rows": shape.rows, "cols": shape.cols, "escaping": escaping, "stopping": stopping,
                "trapped": trapped, "void": void, "basins": basins, "loops": loops,
            })
        })?;
        report::sum_up(|| in_words(shape, &summary));
        Ok(outcome)
    }

    /// The grid and the weights, once the flags are known to go together.
    fn inputs(&self, grids: &GridOutputs) -> Result<(Input, Option<Input>)> {
        if self.memory.is_some() {
            if let Some(flag) = self.needs_whole_grid() {
                return Err(Error::argument(format!(
                    "{flag} needs the whole grid in memory; leave out {flag} or --memory"
                )));
            }
            if let Some(output) = grids.iter().find(|output| output.gathers_in_memory()) {
                return Err(Error::argument("text is gathered in memory; with --memory, write .npy or .tif")
                    .in_file(output));
            }
        }
        let (input, weights) =
            (self.grid.input(), self.wanted.weights.as_deref().map(|path| Input::from_argument(Some(path))));
        if let (Input::Stdin, Some(Input::Stdin)) = (&input, &weights) {
            return Err(Error::argument(
                "the grid and --weights cannot both come from standard input; name a file",
            ));
        }
        Ok((input, weights))
    }

    /// The first flag that cannot be served a window at a time.
    fn needs_whole_grid(&self) -> Option<&'static str> {
        let flags = [
            ("--algorithm", matches!(self.algorithm, Algorithm::Classic(_))),
            ("--loops", self.wanted.loops.is_some()),
            ("--trace", self.wanted.trace.is_some()),
            ("--picture", self.wanted.picture.is_some()),
        ];
        flags.into_iter().find(|flag| flag.1).map(|flag| flag.0)
    }

    /// Loads the grid if that saves reading it twice and there is room. Returns the limit on memory.
    fn hold_or_stream(
        &self,
        file: &mut ArrowFile,
        is_read_twice: bool,
        machine: Machine,
    ) -> Result<Option<Limit>> {
        if let Some(bytes) = self.memory {
            return Ok(Some(Limit::Asked(bytes)));
        }
        let cells = file.shape().cells() as u64;
        let at_hand = (cells >= memory::SMALL_GRID).then(memory::at_hand);
        if self.needs_whole_grid().is_some() {
            file.load(machine)?;
        } else if is_read_twice && at_hand.is_none_or(|bytes| cells <= bytes / 4) {
            // Where there is no room after all, the grid is read by window.
            file.load(machine)
                .map(drop)
                .or_else(|error| if error.kind() == ErrorKind::Memory { Ok(()) } else { Err(error) })?;
        }
        Ok(at_hand.map(Limit::AtHand))
    }

    fn solve<T: Count>(
        &self,
        pass: &Pass<'_>,
        grids: &GridOutputs,
        results: &mut Results,
    ) -> Result<Summary> {
        let writers = GridWriters::<T>::new(grids, pass.file, pass.weights.is_some())?;
        let mut job = Request {
            sinks: Sinks { loop_ends: pass.loop_ends, ..writers.sinks() },
            summary: true,
            weights: pass.weights,
            outlets: Some(&self.wanted.outlet[..]).filter(|outlets| !outlets.is_empty()),
            ..Request::new(pass.file)
        };
        job.check()?;
        pass.limit.map(|limit| memory::fit(&mut job, limit, writers.cell_bytes())).transpose()?;
        let summary = job.run(pass.machine)?;
        progress::begin("writing", 0)?;
        writers.finish(grids, results)?;
        Ok(summary)
    }
}

fn in_words(shape: Shape, summary: &Summary) -> String {
    let parts = [
        (summary.stopping, "stopping".to_owned()),
        (summary.trapped, format!("trapped by {}", counted(summary.loops, "loop"))),
        (summary.void, "void".to_owned()),
    ];
    let others = parts
        .into_iter()
        .filter(|part| part.0 > 0)
        .map(|(count, words)| format!(", {} {words}", with_commas(count)));
    format!("{shape}: {} escaping{}", counted(summary.escaping, "cell"), others.collect::<String>())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Cli;
    use crate::commands::Command;

    /// What a grid of 2^32 cells gets, at a size that a test can afford.
    #[test]
    fn wide_counts_are_written_as_u64() {
        let folder = tempfile::tempdir().unwrap();
        let [grid, steps] =
            ["grid.txt", "steps.npy"].map(|name| folder.path().join(name).display().to_string());
        std::fs::write(&grid, "R".repeat(70_000) + ".").unwrap();
        let cli = Cli::parse_from(["gridway", "escape", &grid, "--memory", "200M", "--steps", &steps]);
        let Command::Escape(escape) = cli.command else { unreachable!() };
        escape.run_with(Machine::current().unwrap(), |_| false).unwrap();

        let written = std::fs::read(steps).unwrap();
        let expected: Vec<u8> = (1..=70_000).rev().chain([u64::MAX]).flat_map(u64::to_ne_bytes).collect();
        assert!(
            written.ends_with(&expected) && written.windows(3).take(64).any(|type_name| type_name == b"u8'")
        );
    }
}

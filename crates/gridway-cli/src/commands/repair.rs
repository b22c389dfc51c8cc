//! `gridway repair`

use std::path::PathBuf;

use clap::Args;
use gridway_core::{Cell, Machine, Result};
use gridway_io::{OutputKind, open_arrows, write_repaired};
use gridway_picture::Picture;
use serde_json::json;

use super::doubt_encoding;
use crate::arguments::{self, EncodingArgs, GridArgs};
use crate::report::{self, Outcome, counted};
use crate::results::{PICTURE, Results};

#[derive(Args)]
#[command(
    after_help = "Each result is written in the format of its file's extension; `-` prints it as text."
)]
pub struct Repair {
    #[command(flatten)]
    grid: GridArgs,

    /// Let a turned arrow be diagonal, even if no arrow of the grid is
    #[arg(long)]
    diagonal: bool,

    /// Make only the path from this cell reach --to
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::cell, allow_hyphen_values = true, requires = "to")]
    from: Option<Cell>,

    /// The cell that the path from --from must reach
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::cell, allow_hyphen_values = true, requires = "from")]
    to: Option<Cell>,

    #[command(flatten)]
    encoding: EncodingArgs,

    /// The input's values, with the turned arrows changed (.npy, .tif, .asc, .csv, .txt)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    output: Option<PathBuf>,

    /// A picture of the turned arrows (.png, .svg)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    picture: Option<PathBuf>,
}

impl Repair {
    pub fn run(self, machine: Machine) -> Result<Outcome> {
        let (input, options, mut results) =
            (self.grid.input(), self.encoding.options(), Results::new(self.grid.json));
        let (output_to, picture_to) =
            (results.plan(&self.output, OutputKind::Grid)?, results.plan(&self.picture, PICTURE)?);
        results.begin(&[&input])?;

        let mut file = open_arrows(&input, &options, self.grid.read_options(), machine)?;
        report::say_all(report::NOTE, std::mem::take(&mut file.notes));
        let grid = file.load(machine)?;
        let (shape, summary) = (grid.shape(), grid.summary(machine)?);
        let turns = match self.from.zip(self.to) {
            Some((from, to)) => grid.repair_path(from, to, self.diagonal)?,
            None => Some(grid.repair(self.diagonal, machine)?),
        };
        // On a no, nothing is turned.
        let turned = turns.as_deref().unwrap_or_default();
        results.draw(&picture_to, || Picture::repair(grid, turned, machine))?;
        results.write(&output_to, |output| write_repaired(output, &file, turned, machine))?;
        doubt_encoding(&file, &options, &summary, machine)?;

        let changes = turns.map(|turns| turns.len() as u64);
        let json =
            || json!({"rows": shape.rows, "cols": shape.cols, "loops": summary.loops, "changes": changes});
        let outcome = results.end(changes, json)?;
        report::sum_up(|| match changes {
            Some(changes) => {
                format!("{shape}, {}: {} to turn", counted(summary.loops, "loop"), counted(changes, "arrow"))
            }
            None => format!("{shape}: no way: stops and void cells bar every path"),
        });
        Ok(outcome)
    }
}

//! `gridway repair`

use std::path::PathBuf;

use clap::Args;
use gridway::internal::{Maybe, Shape};
use gridway::{ArrowsBuilder, Cell, RepairJob, RepairReport, Result};
use serde_json::json;

use crate::answer::{Answer, with_picture};
use crate::arguments::{self, EncodingArgs, GridArgs};
use crate::progress;
use crate::report::{Outcome, counted};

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

    /// An elevation model of the same ground: of the best repairs, take the one that climbs the least
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    dem: Option<PathBuf>,

    #[command(flatten)]
    encoding: EncodingArgs,

    /// The input's values, with the turned arrows changed (.npy, .tif, .asc, .csv, .txt)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    output: Option<PathBuf>,

    /// Each turned cell, with its old and its new arrow (.csv, .json)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    changes: Option<PathBuf>,

    /// A picture of the turned arrows (.png, .svg)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    picture: Option<PathBuf>,
}

impl Repair {
    pub fn run(self) -> Result<Outcome> {
        let answer =
            Answer::new(self.grid.json, self.output.iter().chain(&self.changes), self.picture.as_ref())?;
        let (input, heights) = (self.grid.input(), self.dem.as_deref().map(arguments::input));

        let job = RepairJob::new(input.clone())
            .reading(self.encoding.builder().maybe(self.grid.max_cells, ArrowsBuilder::max_cells))
            .diagonal(self.diagonal)
            .maybe(self.from.zip(self.to), |job, (start, goal)| job.path(start, goal))
            .maybe(heights.clone(), RepairJob::heights)
            .maybe(self.changes, RepairJob::changes)
            .maybe(self.output, RepairJob::output);
        let job = with_picture(job, self.picture.as_ref(), RepairJob::picture, RepairJob::terminal);
        let RepairReport { shape, loops, changes, .. } =
            progress::shown([&input].into_iter().chain(&heights), |on_note| job.run(on_note))?;

        let shape = Shape::from(shape);
        let json = || json!({"rows": shape.rows, "cols": shape.cols, "loops": loops, "changes": changes});
        answer.print(changes, json, || match changes {
            Some(changes) => {
                format!("{shape}, {}: {} to turn", counted(loops, "loop"), counted(changes, "arrow"))
            }
            None => format!("{shape}: no way: stops and void cells bar every path"),
        })
    }
}

//! `gridway connect`

use std::path::PathBuf;

use clap::Args;
use gridway::internal::{Maybe, moves_for};
use gridway::{ConnectJob, ConnectReport, Result, WallsBuilder};
use serde_json::{Value, json};

use crate::answer::{Answer, with_picture};
use crate::arguments::{self, End, GridArgs};
use crate::progress;
use crate::report::{Outcome, counted};
use crate::value_args::ValueArgs;

#[derive(Args)]
#[command(
    after_help = "The walls are the fewest possible for up to three places. For more, none of them can be spared."
)]
pub struct Connect {
    #[command(flatten)]
    grid: GridArgs,

    /// A place to join, `edge` or a symbol; may be repeated [default: all regions]
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::end, allow_hyphen_values = true)]
    from: Vec<End>,

    /// Count cells that touch at a corner as joined
    #[arg(long)]
    squeeze: bool,

    #[command(flatten)]
    values: ValueArgs,

    /// The broken walls (.json, .csv)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    broken: Option<PathBuf>,

    /// The grid with them open: 0 open, 1 a wall, 2 solid (.npy, .tif, .asc, .csv, .txt)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    output: Option<PathBuf>,

    /// A picture of the broken walls (.png, .svg)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    picture: Option<PathBuf>,
}

impl Connect {
    pub fn run(self) -> Result<Outcome> {
        let answer =
            Answer::new(self.grid.json, self.broken.iter().chain(&self.output), self.picture.as_ref())?;
        let input = self.grid.input();
        let job = ConnectJob::new(input.clone())
            .reading(self.values.builder()?.maybe(self.grid.max_cells, WallsBuilder::max_cells))
            .moves(moves_for(false, self.squeeze))
            .maybe(self.broken, ConnectJob::broken)
            .maybe(self.output, ConnectJob::output);
        let job = self
            .from
            .into_iter()
            .fold(job, |job, end| end.add_to(job, ConnectJob::place, ConnectJob::place_symbol));
        let job = with_picture(job, self.picture.as_ref(), ConnectJob::picture, ConnectJob::terminal);
        let report = progress::shown([&input], |on_note| job.run(on_note))?;
        answer.print(report.connection.as_ref().map(|it| it.walls), || json(&report), || in_words(&report))
    }
}

fn json(ConnectReport { grid, regions, connection, .. }: &ConnectReport) -> Value {
    let (rows, cols) = grid.shape();
    let walls = connection.as_ref().map(|it| it.walls);
    json!({"rows": rows, "cols": cols, "regions": regions, "walls": walls, "exact": connection.as_ref().is_none_or(|it| it.exact)})
}

fn in_words(ConnectReport { grid, regions, connection, .. }: &ConnectReport) -> String {
    let answer = match connection {
        Some(it) if it.exact => format!("{} to break, the fewest possible", counted(it.walls, "wall")),
        Some(it) => format!("{} to break, none of which can be spared", counted(it.walls, "wall")),
        None => "no way: solid cells keep the places apart".to_owned(),
    };
    format!("{}, in {}: {answer}", grid.metadata().shape(), counted(*regions, "region"))
}

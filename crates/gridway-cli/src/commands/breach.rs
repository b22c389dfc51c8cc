//! `gridway breach`

use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use gridway::internal::{Maybe, moves_for};
use gridway::{BreachJob, BreachReport, Result, WallsBuilder};
use serde_json::{Value, json};

use crate::answer::{Answer, with_picture};
use crate::arguments::{self, End, GridArgs};
use crate::progress;
use crate::report::{Outcome, counted};
use crate::value_args::ValueArgs;

#[derive(Args)]
#[command(
    after_help = "Each result is written in the format of its file's extension; `-` prints it as text."
)]
pub struct Breach {
    #[command(flatten)]
    grid: GridArgs,

    /// How the printed number is found
    #[arg(long, value_name = "NAME", default_value = BreachJob::algorithms().next())]
    #[arg(value_parser = PossibleValuesParser::new(BreachJob::algorithms()))]
    algorithm: String,

    /// A start, `edge` or a symbol; may be repeated [default: S, or top left]
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::end, allow_hyphen_values = true)]
    from: Vec<End>,

    /// A goal, `edge` or a symbol; may be repeated [default: E or G, or bottom right]
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::end, allow_hyphen_values = true)]
    to: Vec<End>,

    /// Also move diagonally, where both cells beside the move are open
    #[arg(long)]
    diagonal: bool,

    /// Move to all eight neighbours, even between corners that touch
    #[arg(long)]
    squeeze: bool,

    /// Answer no if more walls than this must break
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_walls: Option<u64>,

    #[command(flatten)]
    values: ValueArgs,

    /// The shortest path with the fewest walls (.json, .csv)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    route: Option<PathBuf>,

    /// The fewest walls to each cell (.npy, .tif, .asc, .csv, .txt)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    costs: Option<PathBuf>,

    /// Arrows that lead each cell back to a start, in the esri encoding
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    arrows: Option<PathBuf>,

    /// A picture of the route (.png, .svg)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    picture: Option<PathBuf>,
}

impl Breach {
    pub fn run(self) -> Result<Outcome> {
        let paths = [&self.route, &self.costs, &self.arrows].into_iter().flatten();
        let answer = Answer::new(self.grid.json, paths, self.picture.as_ref())?;
        let input = self.grid.input();

        let job = BreachJob::new(input.clone())
            .reading(self.values.builder()?.maybe(self.grid.max_cells, WallsBuilder::max_cells))
            .algorithm(self.algorithm)
            .moves(moves_for(self.diagonal, self.squeeze))
            .maybe(self.max_walls, BreachJob::max_walls)
            .maybe(self.route.as_ref(), BreachJob::route)
            .maybe(self.costs, BreachJob::costs)
            .maybe(self.arrows, BreachJob::arrows);
        let job = self
            .from
            .into_iter()
            .fold(job, |job, end| end.add_to(job, BreachJob::start, BreachJob::start_symbol));
        let job = self
            .to
            .into_iter()
            .fold(job, |job, end| end.add_to(job, BreachJob::goal, BreachJob::goal_symbol));
        let job = with_picture(job, self.picture.as_ref(), BreachJob::picture, BreachJob::terminal);
        let report = progress::shown([&input], |on_note| job.run(on_note))?;

        answer.print(
            report.walls,
            || json(&report, self.route.is_some()),
            || in_words(&report, self.max_walls),
        )
    }
}

fn json(BreachReport { grid, walls, route, .. }: &BreachReport, with_route: bool) -> Value {
    let (rows, cols) = grid.shape();
    let mut object = json!({"rows": rows, "cols": cols, "wall_cells": grid.wall_cells(), "walls": walls});
    if with_route {
        object["moves"] = json!(route.as_ref().map(|route| route.cells.len() - 1));
        object["length"] = json!(route.as_ref().map(|route| route.length));
    }
    object
}

fn in_words(BreachReport { grid, walls, route, .. }: &BreachReport, max_walls: Option<u64>) -> String {
    let answer = match (*walls, max_walls) {
        (Some(walls), _) => format!("{} to break", counted(walls, "wall")),
        (None, Some(limit)) => format!("no way that breaks at most {}", counted(limit, "wall")),
        (None, None) => "no way: solid cells bar every path".to_owned(),
    };
    let moves = route.as_ref().map(|route| format!(", in {}", counted(route.cells.len() as u64 - 1, "move")));
    format!("{}: {answer}{}", grid.metadata().shape(), moves.unwrap_or_default())
}

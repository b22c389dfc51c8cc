//! `gridway route`

use std::path::PathBuf;

use clap::Args;
use gridway::internal::{Maybe, moves_for};
use gridway::{CostMap, Length, Result, RouteJob, RouteReport, WallsBuilder};
use serde_json::{Value, json};

use crate::answer::{Answer, or_no, with_picture};
use crate::arguments::{self, End, GridArgs};
use crate::progress;
use crate::report::{Outcome, counted};
use crate::value_args::ValueArgs;

#[derive(Args)]
#[command(after_help = "Open cells cost 1, and walls cannot be entered, unless --cost says otherwise.\n\
    Each result is written in the format of its file's extension; `-` prints it as text.")]
pub struct Route {
    #[command(flatten)]
    grid: GridArgs,

    /// The side of a cell, such as 5cm, for a grid that has no place
    #[arg(long, value_name = "LENGTH", value_parser = arguments::parsed::<Length>)]
    #[arg(help_heading = "Reading", display_order = 799)]
    cell_size: Option<Length>,

    /// A start, `edge` or a symbol; may be repeated [default: S, or top left]
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::end, allow_hyphen_values = true)]
    from: Vec<End>,

    /// A goal, `edge` or a symbol; may be repeated [default: E or G, or bottom right]
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::end, allow_hyphen_values = true)]
    to: Vec<End>,

    /// A start in the grid's own coordinates, such as a robot's metres
    #[arg(long, value_name = "X,Y", value_parser = arguments::point, allow_hyphen_values = true)]
    from_xy: Vec<(f64, f64)>,

    /// A goal in the grid's own coordinates
    #[arg(long, value_name = "X,Y", value_parser = arguments::point, allow_hyphen_values = true)]
    to_xy: Vec<(f64, f64)>,

    /// What cells cost: `wall=10` to dig, `0=1,7=3.5` for values or symbols, `values` for each its own number
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    cost: Vec<String>,

    /// Also move diagonally, where both cells beside the move can be entered
    #[arg(long)]
    diagonal: bool,

    /// Move to all eight neighbours, even between corners that touch
    #[arg(long)]
    squeeze: bool,

    /// A move costs the mean of its two cells, and not the cell entered
    #[arg(long)]
    mean: bool,

    /// Answer no if the route would cost more than this
    #[arg(long, value_name = "COST", value_parser = arguments::number, allow_negative_numbers = true)]
    max_cost: Option<f64>,

    /// Keep this far from every cell that cannot be entered, such as 0.25m or 3cells
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    radius: Option<Length>,

    /// Write and draw the route as a few waypoints, with straight lines between
    #[arg(long)]
    smooth: bool,

    /// Print a cost for each trip of a MovingAI .scen, or of a CSV of from_row,from_col,to_row,to_col
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,

    #[command(flatten)]
    values: ValueArgs,

    /// The route's cells; on a placed grid, with x and y in a CSV (.json, .csv)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    route: Option<PathBuf>,

    /// The least cost of each cell (.npy, .tif, .asc, .csv, .txt)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    costs: Option<PathBuf>,

    /// Arrows that lead each cell to a start, in the esri encoding
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    arrows: Option<PathBuf>,

    /// A picture of the route over its ground or, with --costs, over those (.png, .svg)
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    picture: Option<PathBuf>,
}

impl Route {
    pub fn run(self) -> Result<Outcome> {
        let paths = [&self.route, &self.costs, &self.arrows].into_iter().flatten();
        let answer = Answer::new(self.grid.json, paths, self.picture.as_ref())?;
        let input = self.grid.input();
        let queries = self.queries.as_deref().map(arguments::input);

        let walls = self.values.builder()?.maybe(self.grid.max_cells, WallsBuilder::max_cells);
        let walls = walls.maybe(self.cell_size, WallsBuilder::cell_size);
        let job = RouteJob::new(input.clone())
            .reading(
                self.cost
                    .iter()
                    .try_fold(CostMap::builder().walls(walls), |builder, list| builder.cost_list(list))?,
            )
            .moves(moves_for(self.diagonal, self.squeeze))
            .mean(self.mean)
            .smooth(self.smooth)
            .maybe(self.max_cost, RouteJob::max_cost)
            .maybe(self.radius, RouteJob::radius)
            .maybe(queries.clone(), RouteJob::queries)
            .maybe(self.route, RouteJob::route)
            .maybe(self.costs, RouteJob::costs)
            .maybe(self.arrows, RouteJob::arrows);
        let job = self
            .from
            .into_iter()
            .fold(job, |job, end| end.add_to(job, RouteJob::start, RouteJob::start_symbol));
        let job =
            self.to.into_iter().fold(job, |job, end| end.add_to(job, RouteJob::goal, RouteJob::goal_symbol));
        let job = self.from_xy.into_iter().fold(job, |job, (x, y)| job.start_xy(x, y));
        let job = self.to_xy.into_iter().fold(job, |job, (x, y)| job.goal_xy(x, y));
        let job = with_picture(job, self.picture.as_ref(), RouteJob::picture, RouteJob::terminal);
        let report = progress::shown([&input].into_iter().chain(&queries), |on_note| job.run(on_note))?;

        let shape = report.map.metadata().shape();
        if queries.is_some() {
            let lines: Vec<String> = report.answers.iter().copied().map(or_no).collect();
            let found = report.answers.iter().flatten().count();
            return answer.print(
                Some(lines.join("\n")),
                || json!({"rows": shape.rows, "cols": shape.cols, "costs": report.answers}),
                || format!("{shape}: a way for {found} of {}", counted(lines.len() as u64, "trip")),
            );
        }
        answer.print(
            report.route.as_ref().map(|route| route.cost),
            || json(&report, self.smooth),
            || format!("{shape}: {}", in_words(&report, self.max_cost)),
        )
    }
}

fn json(RouteReport { map, route, metres, .. }: &RouteReport, smooth: bool) -> Value {
    let (rows, cols) = map.shape();
    let route = route.as_ref();
    let mut object = json!({
        "rows": rows,
        "cols": cols,
        "cost": route.map(|route| route.cost),
        "moves": route.map(|route| route.cells.len() - 1),
        "length": route.map(|route| route.length),
    });
    if map.transform().is_some() {
        object["length_m"] = json!(metres);
    }
    if smooth {
        object["waypoints"] = json!(route.map(|route| route.waypoints.len()));
    }
    object
}

fn in_words(RouteReport { route, metres, .. }: &RouteReport, max_cost: Option<f64>) -> String {
    match (route, max_cost) {
        (Some(route), _) => {
            let metres = metres.map(|metres| format!(", {metres:.2} m")).unwrap_or_default();
            format!(
                "the route costs {}, in {}{metres}",
                route.cost,
                counted(route.cells.len() as u64 - 1, "move")
            )
        }
        (None, Some(limit)) => format!("no way that costs at most {limit}"),
        (None, None) => "no way".to_owned(),
    }
}

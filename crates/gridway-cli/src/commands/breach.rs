//! `gridway breach`

use std::path::PathBuf;

use clap::Args;
use gridway_core::arrows::Encoding;
use gridway_core::classic::BreachAlgorithm;
use gridway_core::walls::{Places, Query, Route, UNREACHED, WallGrid, cells_of, moves_for};
use gridway_core::window::View;
use gridway_core::{Machine, Result, progress};
use gridway_io::{OutputKind, WallFile, read_walls, write_arrows, write_cells, write_grid};
use gridway_picture::Picture;
use serde_json::json;

use crate::arguments::{self, Algorithm, GridArgs, ValueArgs};
use crate::report::{self, Outcome, counted};
use crate::results::{PICTURE, Results};

#[derive(Args)]
#[command(
    after_help = "Each result is written in the format of its file's extension; `-` prints it as text."
)]
pub struct Breach {
    #[command(flatten)]
    grid: GridArgs,

    /// How the printed number is found
    #[arg(long, value_name = "NAME", default_value = "bitboard")]
    #[arg(value_parser = arguments::algorithm("bitboard", BreachAlgorithm::ALL, BreachAlgorithm::name))]
    algorithm: Algorithm<BreachAlgorithm>,

    /// A start, or `edge`; may be repeated [default: top left]
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::places, allow_hyphen_values = true)]
    from: Vec<Places>,

    /// A goal, or `edge`; may be repeated [default: bottom right]
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::places, allow_hyphen_values = true)]
    to: Vec<Places>,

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
    pub fn run(self, machine: Machine) -> Result<Outcome> {
        let (input, mut results) = (self.grid.input(), Results::new(self.grid.json));
        let (route_to, picture_to) =
            (results.plan(&self.route, OutputKind::List)?, results.plan(&self.picture, PICTURE)?);
        let (costs_to, arrows_to) =
            (results.plan(&self.costs, OutputKind::Grid)?, results.plan(&self.arrows, OutputKind::Grid)?);
        results.begin(&[&input])?;

        let WallFile { grid, place, notes, image } =
            read_walls(&input, &self.values.options(), self.grid.read_options(), machine)?;
        report::say_all(report::NOTE, notes);
        image.map(|image| results.protect(&image)).transpose()?;
        let query = self.query(&grid)?;

        let needs_route = route_to.is_some() || picture_to.is_some();
        let route = if needs_route { grid.route(&query, machine)? } else { None };
        let walls = match self.algorithm {
            Algorithm::Classic(algorithm) => {
                progress::begin(algorithm.name(), 0)?;
                algorithm.run(&grid, &query)?
            }
            Algorithm::Fast if needs_route => route.as_ref().map(|route| route.walls),
            Algorithm::Fast => grid.fewest(&query, machine)?,
        };
        results.write(&route_to, |output| {
            write_cells(output, route.as_ref().map_or(&[], |route| &route.cells))
        })?;
        results.draw(&picture_to, || Picture::breach(&grid, route.as_ref()))?;
        results.write(&costs_to, |output| {
            write_grid(output, &View::from(&grid.costs(&query, machine)?), Some(UNREACHED), &place, machine)
        })?;
        results.write(&arrows_to, |output| {
            write_arrows(output, &grid.arrows(&query, machine)?, Encoding::Esri, &place, machine)
        })?;

        let outcome = results.end(walls, || {
            let shape = grid.shape();
            let mut object = json!({"rows": shape.rows, "cols": shape.cols, "wall_cells": grid.wall_cells(), "walls": walls});
            if route_to.is_some() {
                object["moves"] = json!(route.as_ref().map(|route| route.cells.len() - 1));
                object["length"] = json!(route.as_ref().map(|route| route.length));
            }
            object
        })?;
        report::sum_up(|| in_words(&grid, &query, walls, route.as_ref()));
        Ok(outcome)
    }

    fn query(&self, grid: &WallGrid) -> Result<Query> {
        let corners = Query::corners(grid.shape());
        let gather = |named: &[Places], role, default| {
            for places in named {
                grid.check_places(places)?;
                report::say_all(report::NOTE, grid.solid_note(places, role));
            }
            Ok(match named {
                [] => default,
                [places] => places.clone(),
                _ => Places::Cells(named.iter().flat_map(|places| cells_of(places, grid.shape())).collect()),
            })
        };
        let moves = moves_for(self.diagonal, self.squeeze);
        let (starts, goals): (Result<_>, Result<_>) =
            (gather(&self.from, "start", corners.starts), gather(&self.to, "goal", corners.goals));
        Ok(Query { starts: starts?, goals: goals?, moves, max_walls: self.max_walls })
    }
}

fn in_words(grid: &WallGrid, query: &Query, walls: Option<u64>, route: Option<&Route>) -> String {
    let answer = match (walls, query.max_walls) {
        (Some(walls), _) => format!("{} to break", counted(walls, "wall")),
        (None, Some(limit)) => format!("no way that breaks at most {}", counted(limit, "wall")),
        (None, None) => "no way: solid cells bar every path".to_owned(),
    };
    let moves = route.map(|route| format!(", in {}", counted(route.cells.len() as u64 - 1, "move")));
    format!("{}: {answer}{}", grid.shape(), moves.unwrap_or_default())
}

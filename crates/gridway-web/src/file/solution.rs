//! The answer for each kind of grid, and its picture.

use gridway::{Arrows, Cell, Picture, Result};
use gridway_learn::{Phrase, say};
use web_time::Instant;

use super::grid::Grid;
use super::settings::Settings;

pub struct Solution {
    /// `None` if there is no way.
    pub number: Option<f64>,
    pub meaning: Phrase,
    pub details: Phrase,
    /// The start and the goal of a search.
    pub ends: Option<[Cell; 2]>,
    pub route: Vec<Cell>,
    /// The arrows that heights drain by.
    pub drainage: Option<Arrows>,
    /// What the answer took, without the picture.
    pub milliseconds: f64,
    pub picture: Picture,
}

/// What some work gives, and its milliseconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64() * 1000.0)
}

impl Solution {
    /// The grid's own arrows, or those that it drains by.
    pub fn arrows<'a>(&'a self, grid: &'a Grid) -> Option<&'a Arrows> {
        if let Grid::Arrows(arrows) = grid { Some(arrows) } else { self.drainage.as_ref() }
    }

    pub fn of(grid: &Grid, settings: &Settings) -> Result<Self> {
        let of_route = |cells: Option<&[Cell]>| {
            cells.map_or(say!(NO_WAY), |it| say!(ROUTE_DETAILS, moves = it.len() - 1))
        };
        Ok(match grid {
            Grid::Walls(walls) => {
                let ends @ [start, goal] = settings.ends((walls.start(), walls.goal()));
                let (route, milliseconds) =
                    timed(|| walls.search(start).to(goal).moves(settings.moves()).route());
                let route = route?;
                Self {
                    number: route.as_ref().map(|route| route.walls as f64),
                    meaning: say!(COUNTS_WALLS),
                    details: of_route(route.as_ref().map(|route| &*route.cells)),
                    ends: Some(ends),
                    route: route.as_ref().map(|route| route.cells.clone()).unwrap_or_default(),
                    drainage: None,
                    milliseconds,
                    picture: route.map_or_else(|| walls.picture(), |route| walls.route_picture(&route))?,
                }
            }
            Grid::Costs(map) => {
                let ends @ [start, goal] = settings.ends(map.ends());
                let (route, milliseconds) = timed(|| map.route(start, goal));
                let route = route?;
                Self {
                    number: route.as_ref().map(|route| route.cost),
                    meaning: say!(COUNTS_COST),
                    details: of_route(route.as_ref().map(|route| &*route.cells)),
                    ends: Some(ends),
                    route: route.as_ref().map(|route| route.cells.clone()).unwrap_or_default(),
                    drainage: None,
                    milliseconds,
                    picture: route.map_or_else(|| map.picture(), |route| map.route_picture(&route))?,
                }
            }
            Grid::Arrows(arrows) => {
                let (summary, milliseconds) = timed(|| arrows.summary());
                let summary = summary?;
                let trapped = say!(ESCAPE_DETAILS, trapped = summary.trapped, loops = summary.loops);
                let stopping =
                    (summary.stopping > 0).then(|| say!(STOPPING_DETAILS, stopping = summary.stopping));
                Self {
                    number: Some(summary.escaping as f64),
                    meaning: say!(COUNTS_ESCAPING),
                    details: Phrase::join(&Vec::from_iter(stopping.into_iter().chain([trapped])), ' '),
                    ends: None,
                    route: Vec::new(),
                    drainage: None,
                    milliseconds,
                    picture: arrows.picture()?,
                }
            }
            Grid::Heights(heights) => {
                let (drainage, milliseconds) = timed(|| heights.arrows());
                let drainage = drainage?;
                Self {
                    number: Some(drainage.summary()?.basins as f64),
                    meaning: say!(COUNTS_BASINS),
                    details: say!(DRAIN_DETAILS),
                    ends: None,
                    route: Vec::new(),
                    drainage: Some(drainage),
                    milliseconds,
                    picture: heights.picture()?,
                }
            }
        })
    }
}

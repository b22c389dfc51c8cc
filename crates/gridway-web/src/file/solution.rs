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
        Ok(match grid {
            Grid::Walls(walls) => {
                let ends @ [start, goal] = settings.ends((walls.start(), walls.goal()));
                let (route, milliseconds) =
                    timed(|| walls.search(start).to(goal).moves(settings.moves()).route());
                let route = route?;
                let picture = route.as_ref().map_or_else(|| walls.picture(), |it| walls.route_picture(it))?;
                let way = route.map(|route| (route.walls as f64, route.cells));
                Self::of_search(say!(COUNTS_WALLS), ends, way, milliseconds, picture)
            }
            Grid::Costs(map) => {
                let ends @ [start, goal] = settings.ends(map.ends());
                let (route, milliseconds) = timed(|| map.route(start, goal));
                let route = route?;
                let picture = route.as_ref().map_or_else(|| map.picture(), |it| map.route_picture(it))?;
                let way = route.map(|route| (route.cost, route.cells));
                Self::of_search(say!(COUNTS_COST), ends, way, milliseconds, picture)
            }
            Grid::Arrows(arrows) => {
                let (summary, milliseconds) = timed(|| arrows.summary());
                let summary = summary?;
                let trapped = say!(ESCAPE_DETAILS, trapped = summary.trapped, loops = summary.loops);
                let stopping =
                    (summary.stopping > 0).then(|| say!(STOPPING_DETAILS, stopping = summary.stopping));
                let details = Phrase::join(&Vec::from_iter(stopping.into_iter().chain([trapped])), ' ');
                Self::of_count(
                    say!(COUNTS_ESCAPING),
                    summary.escaping,
                    details,
                    milliseconds,
                    arrows.picture()?,
                )
            }
            Grid::Heights(heights) => {
                let (survey, milliseconds) = timed(|| heights.survey(None));
                let survey = survey?;
                let (basins, picture) = (survey.census.basins, survey.picture()?);
                let counted =
                    Self::of_count(say!(COUNTS_BASINS), basins, say!(DRAIN_DETAILS), milliseconds, picture);
                Self { drainage: Some(survey.arrows), ..counted }
            }
        })
    }

    /// `way` is the cost and the cells of the route, if there is one.
    fn of_search(
        meaning: Phrase,
        ends: [Cell; 2],
        way: Option<(f64, Vec<Cell>)>,
        milliseconds: f64,
        picture: Picture,
    ) -> Self {
        let (number, route) = way.unzip();
        let details =
            route.as_ref().map_or(say!(NO_WAY), |cells| say!(ROUTE_DETAILS, moves = cells.len() - 1));
        let route = route.unwrap_or_default();
        Self { number, meaning, details, ends: Some(ends), route, drainage: None, milliseconds, picture }
    }

    fn of_count(meaning: Phrase, count: u64, details: Phrase, milliseconds: f64, picture: Picture) -> Self {
        let number = Some(count as f64);
        Self {
            number,
            meaning,
            details,
            ends: None,
            route: Vec::new(),
            drainage: None,
            milliseconds,
            picture,
        }
    }
}

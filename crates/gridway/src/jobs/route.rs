//! The job of `gridway route`.

use std::path::PathBuf;

use gridway_core::costs::CostRoute;
use gridway_core::walls::{Moves, Places, cells_of};
use gridway_core::window::View;
use gridway_core::{Cell, Error, Length, Message, Note, Result, Shape, counted};
use gridway_io::{OutputKind, Queries, read_queries, write_route};
use gridway_picture::{CostScene, Picture as Drawing};

use super::ends::{End, end_methods, merged};
use super::outputs::{Outputs, PictureFile, picture_methods};
use crate::costs::{CostMap, CostMapBuilder};
use crate::files::Input;
use crate::walls::WallsBuilder;

/// Finds the cheapest route over a grid, and writes any further results.
///
/// Files are written as an [`EscapeJob`](crate::EscapeJob) writes them. The settings mean what they do for a
/// [`CostMap`].
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let way = folder.path().join("way.csv");
/// # std::env::set_current_dir("../..")?;
/// let job = gridway::RouteJob::new("samples/office.yaml").start_xy(-3.9, 1.9).goal_xy(-3.9, -1.9);
/// assert!(job.radius("0.2m".parse()?).smooth(true).route(&way).run(|note| eprintln!("{note}"))?.route.is_some());
/// assert!(std::fs::read_to_string(way)?.starts_with("row,col,x,y\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RouteJob {
    input: Input,
    reading: CostMapBuilder,
    starts: Vec<End>,
    goals: Vec<End>,
    moves: Moves,
    mean: bool,
    max_cost: f64,
    radius: Option<Length>,
    smooth: bool,
    queries: Option<Input>,
    route: Option<PathBuf>,
    costs: Option<PathBuf>,
    arrows: Option<PathBuf>,
    picture: PictureFile,
}

/// The answer of a [`RouteJob`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RouteReport {
    /// The map that was searched.
    pub map: CostMap,
    /// The route, or `None` if there is no way or the job had [queries](RouteJob::queries).
    pub route: Option<CostRoute>,
    /// The route's length in metres, on a placed grid.
    pub metres: Option<f64>,
    /// For each query: its cost, or `None` if there is no way.
    pub answers: Vec<Option<f64>>,
}

impl RouteJob {
    /// A job that reads a grid as walls, and finds a route over its open cells from the top left to the bottom right,
    /// or from a text's lone `S` to its lone `E` or `G`.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            reading: CostMap::builder().walls(WallsBuilder::default()),
            starts: Vec::new(),
            goals: Vec::new(),
            moves: Moves::default(),
            mean: false,
            max_cost: f64::INFINITY,
            radius: None,
            smooth: false,
            queries: None,
            route: None,
            costs: None,
            arrows: None,
            picture: PictureFile::default(),
        }
    }

    /// How the grid is read, and what its cells cost.
    pub fn reading(self, reading: CostMapBuilder) -> Self {
        Self { reading, ..self }
    }

    end_methods!();

    /// Adds as a start the cell that holds a point of the grid's own coordinate system.
    pub fn start_xy(mut self, x: f64, y: f64) -> Self {
        self.starts.push(End::Point(x, y));
        self
    }

    /// The same, for a goal.
    pub fn goal_xy(mut self, x: f64, y: f64) -> Self {
        self.goals.push(End::Point(x, y));
        self
    }

    /// How a path may move, in place of to the four neighbours.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Whether a move costs the mean of its two cells, and not the cell entered.
    pub fn mean(self, mean: bool) -> Self {
        Self { mean, ..self }
    }

    /// Leaves unreached the cells that cost more than this.
    pub fn max_cost(self, max_cost: f64) -> Self {
        Self { max_cost, ..self }
    }

    /// Keeps the route this far from every cell that cannot be entered.
    pub fn radius(self, radius: Length) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Whether the route is written and drawn as its waypoints, and not as all its cells.
    pub fn smooth(self, smooth: bool) -> Self {
        Self { smooth, ..self }
    }

    /// Answers many trips, on all cores, in place of one. They come as a MovingAI `.scen`, which implies diagonal
    /// moves, or as a CSV of `from_row,from_col,to_row,to_col`. The job can then have no start, goal or file to write.
    pub fn queries(self, queries: impl Into<Input>) -> Self {
        Self { queries: Some(queries.into()), ..self }
    }

    /// Writes the route, as `.json`, `.csv` or `.txt`. On a placed grid the CSV has `x` and `y` too. With no way, the
    /// list is empty.
    pub fn route(self, path: impl Into<PathBuf>) -> Self {
        Self { route: Some(path.into()), ..self }
    }

    /// Writes the cost of every cell, as `.npy`, `.tif`, `.asc`, `.csv` or `.txt`. The picture then shows these.
    pub fn costs(self, path: impl Into<PathBuf>) -> Self {
        Self { costs: Some(path.into()), ..self }
    }

    /// Writes the arrows that lead every cell to a start, in the `esri` encoding.
    pub fn arrows(self, path: impl Into<PathBuf>) -> Self {
        Self { arrows: Some(path.into()), ..self }
    }

    picture_methods!();

    /// Does the job. `on_note` hears each note as it comes up, so also those that come before an error.
    ///
    /// # Errors
    /// If the input or a setting is bad, or an output cannot be written. No file has then changed.
    pub fn run(&self, mut on_note: impl FnMut(Note)) -> Result<RouteReport> {
        let mut outputs = Outputs::new(&mut on_note);
        if let Some(queries) = &self.queries {
            return self.answer(queries, &mut outputs);
        }
        let route_to = outputs.plan_optional(self.route.as_deref(), OutputKind::List)?;
        let picture_to = outputs.plan_picture(&self.picture)?;
        let costs_to = outputs.plan_optional(self.costs.as_deref(), OutputKind::Grid)?;
        let arrows_to = outputs.plan_optional(self.arrows.as_deref(), OutputKind::Grid)?;
        outputs.begin([&self.input])?;
        let map = self.read(self.moves, &mut outputs)?;

        let (own_start, own_goal) = map.ends();
        let mut gather = |ends: &[End], own: Cell, role| -> Result<Places> {
            let named = ends.iter().map(|end| end.find(&map.metadata, &map.marks)).collect::<Result<_>>()?;
            let places = merged(named, map.grid.shape()).unwrap_or(own.into());
            outputs.tell(map.closed_note(&places, role));
            Ok(places)
        };
        let starts = gather(&self.starts, own_start, "start")?;
        let goals = gather(&self.goals, own_goal, "goal")?;
        let search = map.max_cost(self.max_cost);
        let ends: Vec<Cell> = [&starts, &goals]
            .into_iter()
            .filter_map(|places| cells_of(places, map.grid.shape()).next())
            .collect();
        let route = search.route(starts.clone(), goals)?;

        let waypoints = route.as_ref().filter(|_| self.smooth).map_or(&[][..], |route| &route.waypoints);
        let cells = route.as_ref().map_or(&[][..], |route| &route.cells);
        let transform = map.metadata.place.transform();
        outputs.write(route_to, |output| {
            write_route(output, if self.smooth { waypoints } else { cells }, transform)
        })?;
        let costs = costs_to.is_some().then(|| search.costs(starts.clone())).transpose()?;
        outputs.draw(picture_to, || {
            let field = costs.as_ref().map(|costs| View::from(&costs.values));
            Drawing::costs(CostScene {
                field,
                route: Some(route.as_ref().map_or((&ends, f64::INFINITY), |route| (cells, route.cost))),
                waypoints,
                ..map.scene()
            })
        })?;
        if let Some(costs) = costs {
            outputs.write_grid(costs_to, &costs)?;
        }
        if arrows_to.is_some() {
            outputs.write_flow_field(arrows_to, &search.arrows(starts)?)?;
        }
        outputs.commit()?;
        let metres = route.as_ref().and_then(|route| map.metadata.metres_along(&route.cells));
        Ok(RouteReport { map, route, metres, answers: Vec::new() })
    }

    fn read(&self, moves: Moves, outputs: &mut Outputs<'_>) -> Result<CostMap> {
        let mut reading = self.reading.clone();
        reading.marks.extend(self.starts.iter().chain(&self.goals).filter_map(End::symbol));
        let map = reading.read_from(&self.input)?.with_moves(moves).with_mean(self.mean);
        outputs.tell(map.metadata.notes().iter().cloned());
        outputs.protect(&map.metadata)?;
        let Some(radius) = self.radius else { return Ok(map) };
        let note =
            || Note::new("the radius is kept only from cells that cannot be entered, and walls have a cost");
        outputs.tell(self.reading.digs().then(note));
        let map = map.with_radius(radius)?;
        outputs.tell(map.metadata.notes().iter().cloned());
        Ok(map)
    }

    fn answer(&self, input: &Input, outputs: &mut Outputs<'_>) -> Result<RouteReport> {
        let has_files =
            [&self.route, &self.costs, &self.arrows, &self.picture.path].into_iter().any(Option::is_some);
        if has_files || !self.starts.is_empty() || !self.goals.is_empty() {
            let message =
                Message::default().setting("queries", "").text(" gives a cost for each of its own trips; ");
            return Err(Error::argument(message.text("leave out the starts, the goals and the results")));
        }
        outputs.begin([&self.input, input])?;
        let Queries { list, scenario, notes } = read_queries(&input.0)?;
        outputs.tell(notes);
        let moves =
            if scenario.is_some() && self.moves == Moves::Straight { Moves::Diagonal } else { self.moves };
        let map = self.read(moves, outputs)?;

        let shape = map.grid.shape();
        check_scenario(scenario, shape).map_err(|error| error.in_file(input))?;
        for query in &list {
            let checked = shape.check(query.start).and_then(|()| shape.check(query.goal));
            checked.map_err(|error| error.in_file(format!("{input}, line {}", query.line)))?;
        }
        let mut closed = list
            .iter()
            .filter(|query| [query.start, query.goal].iter().any(|&cell| !map.grid.walls().is_open(cell)));
        outputs.tell(closed.next().map(|first| {
            let count = counted(1 + closed.count(), "trip");
            Note::new(format!(
                "the start or the goal cannot be entered in {count}, first on line {} of {input}",
                first.line
            ))
        }));
        let trips: Vec<(Cell, Cell)> = list.iter().map(|query| (query.start, query.goal)).collect();
        let answers = map.max_cost(self.max_cost).each_path(&trips, |path| Ok(path.cost))?;
        Ok(RouteReport { map, route: None, metres: None, answers })
    }
}

fn check_scenario(declared: Option<Shape>, shape: Shape) -> Result<()> {
    match declared.filter(|&declared| declared != shape) {
        Some(declared) => Err(Error::input(format!(
            "the scenario is for a map of {declared}, but this one has {shape}; give the map that it names"
        ))),
        None => Ok(()),
    }
}

//! The job of `gridway breach`.

use std::path::PathBuf;

use gridway_core::Result;
use gridway_core::classic::BreachAlgorithm;
use gridway_core::walls::{Moves, Places, Route};
use gridway_io::{OutputKind, write_cells};
use gridway_picture::Picture as Drawing;

use super::algorithm;
use super::ends::{End, end_methods, merged};
use super::outputs::{Outputs, PictureFile, picture_methods};
use crate::files::Input;
use crate::walls::{Search, Walls, WallsBuilder};
use gridway_core::Note;

/// Finds the fewest walls to break in a wall grid, and writes any further results.
///
/// Files are written as an [`EscapeJob`](crate::EscapeJob) writes them. The settings mean what they do for
/// a [`Search`].
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let way = folder.path().join("way.csv");
/// # std::env::set_current_dir("../..")?;
/// let job = gridway::BreachJob::new("samples/office.yaml").start((4, 4)).goal((4, 35)).route(&way);
/// assert_eq!(job.run(|note| eprintln!("{note}"))?.walls, Some(1));
/// assert!(std::fs::read_to_string(way)?.starts_with("row,col\n4,4\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BreachJob {
    input: Input,
    reading: WallsBuilder,
    algorithm: Option<String>,
    starts: Vec<End>,
    goals: Vec<End>,
    moves: Moves,
    max_walls: Option<u64>,
    route: Option<PathBuf>,
    costs: Option<PathBuf>,
    arrows: Option<PathBuf>,
    picture: PictureFile,
}

/// The answer of a [`BreachJob`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BreachReport {
    /// The grid that was read.
    pub grid: Walls,
    /// The fewest walls to break, or `None` if there is no way.
    pub walls: Option<u64>,
    /// The route, if there is one and it or a picture was written.
    pub route: Option<Route>,
}

impl BreachJob {
    /// A job that only finds the fewest walls, from the grid's own [start](Walls::start) to its [goal](Walls::goal).
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            reading: WallsBuilder::default(),
            algorithm: None,
            starts: Vec::new(),
            goals: Vec::new(),
            moves: Moves::default(),
            max_walls: None,
            route: None,
            costs: None,
            arrows: None,
            picture: PictureFile::default(),
        }
    }

    /// How the grid is read: which values are walls, and the like.
    pub fn reading(self, reading: WallsBuilder) -> Self {
        Self { reading, ..self }
    }

    /// The names that [`algorithm`](Self::algorithm) takes, the default first.
    pub fn algorithms() -> impl Iterator<Item = &'static str> {
        ["bitboard"].into_iter().chain(BreachAlgorithm::ALL.map(BreachAlgorithm::name))
    }

    /// How the fewest walls are found. All else comes from the fast kernels.
    pub fn algorithm(self, name: impl Into<String>) -> Self {
        Self { algorithm: Some(name.into()), ..self }
    }

    end_methods!();

    /// How a path may move, in place of to the four neighbours.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Leaves unreached the cells that cost more than this.
    pub fn max_walls(self, walls: u64) -> Self {
        Self { max_walls: Some(walls), ..self }
    }

    /// Writes the cells of the route, as `.json`, `.csv` or `.txt`. With no way, the list is empty.
    pub fn route(self, path: impl Into<PathBuf>) -> Self {
        Self { route: Some(path.into()), ..self }
    }

    /// Writes the cost of every cell, as `.npy`, `.tif`, `.asc`, `.csv` or `.txt`.
    pub fn costs(self, path: impl Into<PathBuf>) -> Self {
        Self { costs: Some(path.into()), ..self }
    }

    /// Writes the arrows that lead every cell back to a start, in the `esri` encoding.
    pub fn arrows(self, path: impl Into<PathBuf>) -> Self {
        Self { arrows: Some(path.into()), ..self }
    }

    picture_methods!();

    /// Does the job. `on_note` hears each note as it comes up, so also those that come before an error.
    ///
    /// # Errors
    /// If the input or a setting is bad, or an output cannot be written. No file has then changed.
    pub fn run(&self, mut on_note: impl FnMut(Note)) -> Result<BreachReport> {
        let classic =
            algorithm::classic(self.algorithm.as_deref(), Self::algorithms(), BreachAlgorithm::from_name)?;
        let mut outputs = Outputs::new(&mut on_note);
        let route_to = outputs.plan_optional(self.route.as_deref(), OutputKind::List)?;
        let picture_to = outputs.plan_picture(&self.picture)?;
        let costs_to = outputs.plan_optional(self.costs.as_deref(), OutputKind::Grid)?;
        let arrows_to = outputs.plan_optional(self.arrows.as_deref(), OutputKind::Grid)?;
        outputs.begin([&self.input])?;

        let mut reading = self.reading.clone();
        reading.options.marks.extend(self.starts.iter().chain(&self.goals).filter_map(End::symbol));
        let grid = reading.read_from(&self.input)?;
        outputs.tell(grid.metadata.notes().iter().cloned());
        outputs.protect(&grid.metadata)?;
        let search = self.search(&grid, &mut outputs)?;

        let needs_route = route_to.is_some() || picture_to.is_some();
        let route = if needs_route { search.route()? } else { None };
        let walls = match classic {
            Some(classic) => classic.run(&grid.grid, &search.query)?,
            None if needs_route => route.as_ref().map(|route| route.walls),
            None => search.fewest()?,
        };
        outputs.write(route_to, |output| {
            write_cells(output, route.as_ref().map_or(&[], |route| &route.cells))
        })?;
        outputs.draw(picture_to, || Drawing::breach(&grid.grid, route.as_ref()))?;
        if costs_to.is_some() {
            outputs.write_grid(costs_to, &search.costs()?)?;
        }
        if arrows_to.is_some() {
            outputs.write_flow_field(arrows_to, &search.arrows()?)?;
        }
        outputs.commit()?;
        Ok(BreachReport { grid, walls, route })
    }

    /// Only the starts and goals that the user named get a note for being solid.
    fn search<'a>(&self, walls: &'a Walls, outputs: &mut Outputs<'_>) -> Result<Search<'a>> {
        let mut gather = |ends: &[End], role| -> Result<Option<Places>> {
            let named =
                ends.iter().map(|end| end.find(&walls.metadata, &walls.marks)).collect::<Result<Vec<_>>>()?;
            outputs
                .tell(named.iter().filter_map(|places| walls.grid.solid_note(places, role)).map(Note::new));
            Ok(merged(named, walls.grid.shape()))
        };
        let mut search =
            walls.search(gather(&self.starts, "start")?.unwrap_or(walls.start().into())).moves(self.moves);
        if let Some(goals) = gather(&self.goals, "goal")? {
            search = search.to(goals);
        }
        Ok(match self.max_walls {
            Some(limit) => search.max_walls(limit),
            None => search,
        })
    }
}

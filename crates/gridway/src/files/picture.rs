//! Pictures of grids and of their answers.

use std::fmt;
use std::path::Path;

use gridway_core::arrows::ARROWS;
use gridway_core::costs::CostRoute;
use gridway_core::walls::{Connection, Route};
use gridway_core::window::View;
use gridway_core::{Cell, Machine, Rect, Result};
use gridway_io::{Finished, Output, OutputKind};
use gridway_picture::{CostScene, Detail, Picture as Drawing};

use crate::arrows::Arrows;
use crate::costs::CostMap;
use crate::grid::Grid;
use crate::metadata::Metadata;
use crate::walls::Walls;

pub(crate) const PICTURE_FILE: OutputKind = OutputKind::Other(&["png", "svg"]);

/// How a picture is drawn as text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terminal {
    pub width: usize,
    pub colour: bool,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { width: 80, colour: false }
    }
}

/// Writes a picture in the form that the output's extension names. Standard output and devices get text.
pub(crate) fn write_picture(output: &Output, drawing: &Drawing, terminal: Terminal) -> Result<Finished> {
    output.write_bytes(&match output.extension() {
        "png" => drawing.png(),
        "svg" => drawing.svg().into_bytes(),
        _ => drawing.terminal(terminal.width, terminal.colour && output.is_stdout()).into_bytes(),
    })
}

/// An answer as a picture, with a caption and a legend. A large grid is scaled down so that its rivers,
/// loops and routes stay visible.
///
/// ```
/// let picture = "RRD\nRLD".parse::<gridway::Arrows>()?.picture()?;
/// assert!(picture.png().starts_with(b"\x89PNG"));
/// assert!(picture.terminal(80, false).contains("2 trapped by 1 loop"));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Picture {
    drawing: Drawing,
    metadata: Metadata,
}

impl Picture {
    pub(super) fn new(drawing: Drawing, of: &Metadata) -> Self {
        Self { drawing, metadata: of.inherited() }
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        self.drawing.png()
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        self.drawing.svg()
    }

    /// Lines of text, none wider than `width` columns (taken as at least 20). With `colour` they hold ANSI
    /// escapes; without, symbols stand for the colours.
    pub fn terminal(&self, width: usize, colour: bool) -> String {
        self.drawing.terminal(width, colour)
    }

    /// Writes a `.png` or an `.svg` file, as [`Grid::write`](crate::Grid::write) writes a grid.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        let write = |output: &Output| write_picture(output, &self.drawing, Terminal::default());
        self.metadata.write(path.as_ref(), PICTURE_FILE, write).map(drop)
    }
}

// For a viewer that pans and zooms.
#[doc(hidden)]
impl Picture {
    /// The map of some cells alone, with these arrows on them where there is room.
    pub fn detail(&self, area: Rect, arrows: Option<&Arrows>) -> Result<Detail> {
        let shape = self.metadata.shape();
        shape.check(Cell { row: area.bottom().wrapping_sub(1), col: area.right().wrapping_sub(1) })?;
        Ok(self.drawing.detail(area, arrows.map(|arrows| &arrows.grid)))
    }

    /// Each name of the legend, with its colours.
    pub fn key(&self) -> Vec<(&str, Vec<[u8; 3]>)> {
        self.drawing.key()
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Picture").finish_non_exhaustive()
    }
}

impl Arrows {
    /// Each cell's fate with the loops marked or, for a landscape, its basins and rivers.
    pub fn picture(&self) -> Result<Picture> {
        let drawing = Drawing::escape(&self.grid, Machine::current()?)?;
        Ok(Picture::new(drawing.measured(self.metadata.cell_sides()), &self.metadata))
    }

    /// The arrows that a repair of this grid has turned, and the cells that they free.
    ///
    /// # Errors
    /// If the repaired grid has another shape.
    ///
    /// ```
    /// let arrows: gridway::Arrows = "RRL".parse()?;
    /// assert!(arrows.repair_picture(&arrows.repair().all()?.arrows)?.svg().contains("1 arrow turned"));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn repair_picture(&self, repaired: &Self) -> Result<Picture> {
        let shape = self.grid.shape();
        shape.check_result(repaired.grid.shape())?;
        let pairs = self.grid.codes().iter().zip(repaired.grid.codes()).enumerate();
        let turns: Vec<_> = pairs
            .filter(|(_, (before, after))| before != after)
            .map(|(index, (_, &after))| (shape.cell(index), ARROWS[usize::from(after)]))
            .collect();
        let drawing = Drawing::repair(&self.grid, &turns, Machine::current()?)?;
        Ok(Picture::new(drawing.measured(self.metadata.cell_sides()), &self.metadata))
    }
}

impl Walls {
    /// The open, wall and solid cells.
    pub fn picture(&self) -> Result<Picture> {
        Ok(Picture::new(Drawing::breach(&self.grid, None)?, &self.metadata))
    }

    /// A route over the grid, with the walls that it breaks.
    ///
    /// # Errors
    /// If the route leaves the grid, as one of another grid may.
    ///
    /// ```
    /// let walls: gridway::Walls = "011\n110".parse()?;
    /// let route = walls.search((0, 0)).route()?.unwrap();
    /// assert!(walls.route_picture(&route)?.svg().contains("2 walls broken"));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn route_picture(&self, route: &Route) -> Result<Picture> {
        self.cells_picture(&route.cells, &route.broken)
    }

    /// The same, for a route that another language holds.
    #[doc(hidden)]
    pub fn cells_picture(&self, cells: &[Cell], broken: &[Cell]) -> Result<Picture> {
        Ok(Picture::new(Drawing::route(&self.grid, cells, broken)?, &self.metadata))
    }

    /// The walls that a connection breaks, over the grid.
    ///
    /// # Errors
    /// If one of them is outside the grid, as one of another grid may be.
    pub fn connection_picture(&self, connection: &Connection) -> Result<Picture> {
        self.broken_picture(&connection.broken)
    }

    /// The same, for a connection that another language holds.
    #[doc(hidden)]
    pub fn broken_picture(&self, broken: &[Cell]) -> Result<Picture> {
        Ok(Picture::new(Drawing::connection(&self.grid, broken)?, &self.metadata))
    }
}

impl CostMap {
    /// The ground, darker where it costs more.
    pub fn picture(&self) -> Result<Picture> {
        self.scene_picture(self.scene())
    }

    /// A route over the ground.
    ///
    /// # Errors
    /// If the route leaves the grid, as one of another grid may.
    ///
    /// ```
    /// let land = gridway::CostMap::from_slice(1, 3, &[1, 5, 2])?;
    /// assert!(land.route_picture(&land.route((0, 0), (0, 2))?.unwrap())?.svg().contains("costs 7"));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn route_picture(&self, route: &CostRoute) -> Result<Picture> {
        self.scene_picture(CostScene { route: Some((&route.cells, route.cost)), ..self.scene() })
    }

    /// A field of [`costs`](Self::costs), darker where they are higher.
    ///
    /// # Errors
    /// If the costs have another shape.
    pub fn costs_picture(&self, costs: &Grid<f64>) -> Result<Picture> {
        self.scene_picture(CostScene { field: Some(View::from(&costs.values)), ..self.scene() })
    }

    /// The ground alone.
    #[doc(hidden)]
    pub fn scene(&self) -> CostScene<'_> {
        let walls = self.radius.as_ref().map_or(self.grid.walls(), |radius| &radius.walls);
        CostScene { grid: &self.grid, walls, field: None, route: None, waypoints: &[] }
    }

    #[doc(hidden)]
    pub fn scene_picture(&self, scene: CostScene<'_>) -> Result<Picture> {
        Ok(Picture::new(Drawing::costs(scene)?, &self.metadata))
    }
}

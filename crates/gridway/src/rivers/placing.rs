//! Finds where each gauge is on a grid, and the cell to which it moves.

use gridway_core::rivers::{Flow, Search};
use gridway_core::{Area, Cell, Error, Length, Note, Rect, Result, Spacing, Transform};
use gridway_io::{Gauge, Place, Position, Projection, Ruler};

use crate::metadata::Metadata;

/// A row and a column, counted from the outer corner of cell (0, 0).
pub(super) type Point = (f64, f64);

pub(super) fn centre(cell: Cell) -> Point {
    (cell.row as f64 + 0.5, cell.col as f64 + 0.5)
}

pub(super) fn cell_at((row, col): Point) -> Cell {
    Cell { row: row as usize, col: col as usize }
}

/// Brings the positions of gauges onto one grid.
pub(super) struct Locator<'a> {
    grid: &'a Metadata,
    pub ruler: Option<Ruler>,
    /// The grid's own, if a gauge needs it.
    projection: Option<Projection>,
    /// That of the other system in which the gauges are given. One file has only one.
    foreign: Option<Projection>,
}

impl<'a> Locator<'a> {
    pub fn new(grid: &'a Metadata, gauges: &[Gauge]) -> Result<Self> {
        let crs = grid.crs();
        let foreign = gauges.iter().find_map(|gauge| match &gauge.position {
            Position::In(system, ..)
                if Place::default().with_crs(system).ok().and_then(|it| it.crs()) != crs =>
            {
                Some(system)
            }
            _ => None,
        });
        let foreign = foreign.map(|system| {
            let cause =
                "the coordinate system of the gauges cannot be converted; give them in WGS 84, or by x and y";
            Place::default().with_crs(system)?.projection().ok_or_else(|| Error::input(cause))
        });
        let foreign = foreign.transpose()?;
        let is_projected =
            foreign.is_some() || gauges.iter().any(|it| matches!(it.position, Position::LonLat(..)));
        let projection = is_projected.then(|| grid.place.needed_projection()).transpose()?;
        if grid.transform().is_none()
            && gauges.iter().any(|gauge| !matches!(gauge.position, Position::Cell(..)))
        {
            return Err(Error::argument(
                "the grid has no place, so it has no x and y; give gauges by row and col",
            ));
        }
        Ok(Self { grid, ruler: grid.place.ruler(grid.shape()).ok().flatten(), projection, foreign })
    }

    pub fn doubts(&self) -> impl Iterator<Item = Note> {
        self.projection.iter().chain(&self.foreign).filter_map(|projection| projection.doubt.clone())
    }

    /// `None` outside the grid.
    pub fn locate(&self, position: &Position) -> Option<Point> {
        let lon_lat = match *position {
            Position::Cell(row, col) => {
                return Some((row + 0.5, col + 0.5)).filter(|&point| self.holds(point));
            }
            Position::In(_, x, y) if self.foreign.is_some() => self.foreign.as_ref()?.to_lon_lat((x, y))?,
            Position::Xy(x, y) | Position::In(_, x, y) => return self.locate_xy((x, y)),
            Position::LonLat(lon, lat) => (lon, lat),
        };
        self.locate_xy(self.projection.as_ref()?.to_xy(lon_lat)?)
    }

    fn locate_xy(&self, (x, y): (f64, f64)) -> Option<Point> {
        let transform = self.grid.place.transform()?;
        // Longitudes may run from -180 or from 0.
        let turns: &[f64] =
            if self.ruler.is_some_and(|it| it.is_in_degrees()) { &[0.0, 360.0, -360.0] } else { &[0.0] };
        turns.iter().map(|turn| transform.locate(x + turn, y)).find(|&point| self.holds(point))
    }

    fn holds(&self, (row, col): Point) -> bool {
        (0.0..self.grid.shape().rows as f64).contains(&row)
            && (0.0..self.grid.shape().cols as f64).contains(&col)
    }

    /// Why a gauge may be outside the grid.
    pub fn advice(&self, position: &Position) -> String {
        let is_inside = |position| self.locate(&position).is_some();
        let extent = |transform: Transform| {
            format!("in the grid's own coordinates, {}", transform.extent(self.grid.shape()))
        };
        match *position {
            Position::LonLat(lon, lat) if is_inside(Position::LonLat(lat, lon)) => {
                format!("its longitude and latitude look swapped: try lon {lat} and lat {lon}")
            }
            Position::LonLat(lon, lat) if is_inside(Position::LonLat(-lon, lat)) => {
                format!("its longitude may have the wrong sign: west is negative, so try lon {}", -lon)
            }
            Position::LonLat(x, y) if is_inside(Position::Xy(x, y)) => {
                "its numbers look like the grid's own coordinates: name the columns x and y, or give the points their system".to_owned()
            }
            Position::Xy(x, y) if is_inside(Position::Xy(y, x)) => {
                format!("its x and y look swapped: try x {y} and y {x}")
            }
            Position::Xy(x, y) if self.is_inside_as_lon_lat(x, y) => {
                "its numbers look like a longitude and a latitude: name the columns lon and lat".to_owned()
            }
            Position::Cell(row, col) if is_inside(Position::Cell(col, row)) => {
                "its row and column look swapped".to_owned()
            }
            Position::Cell(..) => format!("the grid has {}, counted from 0", self.grid.shape()),
            _ => self.grid.place.transform().map(extent).unwrap_or_default(),
        }
    }

    fn is_inside_as_lon_lat(&self, lon: f64, lat: f64) -> bool {
        let may_be = lon.abs() <= 360.0 && lat.abs() <= 90.0;
        may_be && self.grid.place.projection().and_then(|it| self.locate_xy(it.to_xy((lon, lat))?)).is_some()
    }
}

/// How far gauges may move, and to what.
pub(super) struct Snap<'a> {
    pub distance: Length,
    pub min_area: Area,
    pub grid: Rect,
    /// Both are there if the distance is in metres.
    pub ruler: Option<Ruler>,
    pub spacing: Option<&'a Spacing>,
}

impl Snap<'_> {
    /// The cell to which each point moves, given its gauge's own area if that is known.
    pub fn cells(&self, flow: &Flow<'_>, points: &[(Point, Option<f64>)]) -> Result<Vec<Option<Cell>>> {
        if self.distance.cells().or(self.distance.metres()) == Some(0.0) {
            return Ok(points.iter().map(|&(point, _)| Some(cell_at(point))).collect());
        }
        let search =
            |&(point, area_km2): &(Point, _)| Search { window: self.window(cell_at(point)), area_km2 };
        let searches: Vec<_> = points.iter().map(search).collect();
        flow.snap(&searches, self.min_area, &|nth, cell| self.between(points[nth].0, cell))
    }

    /// How far a cell is from a point, unless it is too far. Cells are counted from the cell that holds the point.
    fn between(&self, point: Point, cell: Cell) -> Option<[f64; 2]> {
        let squared = |from: Point| (centre(cell).0 - from.0).powi(2) + (centre(cell).1 - from.1).powi(2);
        match (self.distance.metres().zip(self.ruler), self.distance.cells().unwrap_or_default()) {
            (Some((most, ruler)), _) => {
                let metres = ruler.between(point, centre(cell));
                (metres <= most * (1.0 + 1e-12) || cell == cell_at(point)).then_some([metres, 0.0])
            }
            (None, most) => {
                Some([squared(centre(cell_at(point))), squared(point)]).filter(|it| it[0] <= most * most)
            }
        }
    }

    /// A rectangle that holds all that is near enough to a cell.
    fn window(&self, cell: Cell) -> Rect {
        let cells = match self.distance.metres().zip(self.spacing) {
            // Towards a pole the cells narrow, so those that lie the furthest that way count.
            Some((metres, spacing)) => {
                let reach = |cell| {
                    let size = spacing.at(cell);
                    [size.steps[0], size.steps[2]].map(|side| 1.5 + metres * side / size.area)
                };
                let near = self.around(cell, reach(cell));
                let last = Cell { row: near.bottom() - 1, col: near.right() - 1 };
                [0, 1].map(|axis| 1.1 * reach(near.origin())[axis].max(reach(last)[axis]))
            }
            None => [self.distance.cells().unwrap_or_default(); 2],
        };
        self.around(cell, cells)
    }

    fn around(&self, cell: Cell, [rows, cols]: [f64; 2]) -> Rect {
        let lines = |at: usize, reach: f64, len: usize| {
            let first = at.saturating_sub(reach as usize);
            (first, at.saturating_add(reach as usize).min(len - 1) + 1 - first)
        };
        let ((top, rows), (left, cols)) =
            (lines(cell.row, rows, self.grid.rows), lines(cell.col, cols, self.grid.cols));
        Rect { top, left, rows, cols }
    }
}

//! Measures a placed grid in metres.

use std::f64::consts::FRAC_PI_2;

use gridway_core::{Cell, Error, ErrorKind, Result, Shape, Transform};

use super::tags::{MODEL, MODEL_GEOGRAPHIC};
use super::unit::Unit;
use super::{Place, System, keys};

/// Measures on the ellipsoid for a grid in degrees, and else in the plane of its coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Ruler {
    transform: Transform,
    shape: Shape,
    unit: Unit,
    assumes_metres: bool,
}

impl Place {
    /// The ruler for a grid of this shape. `None` if the grid has no transform.
    ///
    /// # Errors
    /// If there is a coordinate system whose unit cannot be told, or that the coordinates cannot be in.
    pub fn ruler(&self, shape: Shape) -> Result<Option<Ruler>> {
        let Some(transform) = self.transform() else { return Ok(None) };
        let is_geographic = self.tags.code(MODEL) == Some(MODEL_GEOGRAPHIC);
        let by_keys = || keys::linear_unit(&self.tags).filter(|it| !is_geographic && it.1.is_normal());
        let unit = match &self.system {
            Some(System::Metres) => Some(Unit::Metres(1.0)),
            Some(System::Wkt(text)) => Unit::of_text(text),
            Some(_) => self.to_prj().and_then(|text| Unit::of_text(&text)),
            None => (self.to_prj().and_then(|text| Unit::of_text(&text)))
                .or_else(|| by_keys().map(|(_, metres)| Unit::Metres(metres.abs()))),
        };
        if unit.is_none() && (self.has_system() || self.tags.has_linear_unit() || is_geographic) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "the unit of the grid's coordinate system cannot be told, so nothing can be measured in metres; \
                 give lengths in cells, or give the grid a coordinate system such as EPSG:32632",
            ));
        }
        let ruler = Ruler {
            transform,
            shape,
            unit: unit.unwrap_or(Unit::Metres(1.0)),
            assumes_metres: unit.is_none(),
        };
        ruler.check_latitudes().map(|()| Some(ruler))
    }
}

impl Ruler {
    /// The distance between the centres of two cells.
    pub fn metres(&self, a: Cell, b: Cell) -> f64 {
        let centre = |cell: Cell| (cell.row as f64 + 0.5, cell.col as f64 + 0.5);
        self.between(centre(a), centre(b))
    }

    /// The width and the height of a cell at the middle of the grid, in metres: a step along a row, and along a column.
    pub fn cell_sides(&self) -> (f64, f64) {
        let (row, col) = (self.shape.rows as f64 / 2.0, self.shape.cols as f64 / 2.0);
        (self.between((row, col - 0.5), (row, col + 0.5)), self.between((row - 0.5, col), (row + 0.5, col)))
    }

    /// Whether the coordinates are taken for metres only because nothing says what they are.
    pub fn assumes_metres(&self) -> bool {
        self.assumes_metres
    }

    /// Each point is a row and a column, counted from the outer corner of cell (0, 0).
    fn between(&self, from: (f64, f64), to: (f64, f64)) -> f64 {
        let [a, b, _, d, e, f] = self.transform.numbers();
        // Differences of cells keep the digits that differences of large coordinates would lose.
        let (rows, cols) = (to.0 - from.0, to.1 - from.1);
        let (x, y) = (a * cols + b * rows, d * cols + e * rows);
        match self.unit {
            Unit::Metres(metres) => libm::hypot(x, y) * metres,
            Unit::Radians(radians, ellipsoid) => {
                let latitude = d * from.1 + e * from.0 + f;
                ellipsoid.metres((0.0, latitude * radians), (x * radians, (latitude + y) * radians))
            }
        }
    }

    fn check_latitudes(&self) -> Result<()> {
        let Unit::Radians(radians, _) = self.unit else { return Ok(()) };
        let (row, col) = (self.shape.rows - 1, self.shape.cols - 1);
        let corners = [(0, 0), (0, col), (row, 0), (row, col)];
        if corners.iter().all(|&cell| self.transform.xy(cell.into()).1.abs() * radians <= FRAC_PI_2 + 1e-6) {
            return Ok(());
        }
        Err(Error::input(format!(
            "the grid's coordinate system is one of latitude and longitude, but {}, which is past a pole; give \
             lengths in cells, or give the grid the coordinate system that it is in",
            self.transform.extent(self.shape)
        )))
    }
}

//! Measures a placed grid in metres.

use std::f64::consts::FRAC_PI_2;

use gridway_core::arrows::STEPS;
use gridway_core::{Cell, CellSize, Error, ErrorKind, Rect, Result, Shape, Spacing, Transform, memory};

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
    /// The ruler for a grid of this shape. `None` if the grid has neither a transform nor a size of cells.
    ///
    /// # Errors
    /// If there is a coordinate system whose unit cannot be told, or that the coordinates cannot be in.
    pub fn ruler(&self, shape: Shape) -> Result<Option<Ruler>> {
        let transform = match (self.transform(), &self.system) {
            (Some(transform), _) => transform,
            (None, &Some(System::CellSize(side))) => Transform::new([side, 0.0, 0.0, 0.0, -side, 0.0])?,
            (None, _) => return Ok(None),
        };
        let is_geographic = self.tags.code(MODEL) == Some(MODEL_GEOGRAPHIC);
        let by_keys = || keys::linear_unit(&self.tags).filter(|it| !is_geographic && it.1.is_normal());
        let unit = match &self.system {
            Some(System::Metres | System::CellSize(_)) => Some(Unit::Metres(1.0)),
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

    /// Whether the grid is in Mercator's projection, and so far from the equator that its areas are over 1% too large.
    pub fn is_stretched(&self, shape: Shape) -> bool {
        const TRUE_WITHIN: f64 = 640e3;
        let middle = Cell { row: shape.rows / 2, col: shape.cols / 2 };
        if self.transform().is_none_or(|transform| transform.xy(middle).1.abs() < TRUE_WITHIN) {
            return false;
        }
        let text = self.to_prj().or_else(|| self.crs()).unwrap_or_default().to_lowercase();
        ["[\"mercator", "pseudo mercator", "pseudo_mercator"].iter().any(|name| text.contains(name))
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

    /// Whether the coordinates are longitude and latitude.
    pub fn is_in_degrees(&self) -> bool {
        matches!(self.unit, Unit::Radians(..))
    }

    /// The sizes of the cells of an area.
    pub fn spacing(&self, area: Rect) -> Result<Spacing> {
        let [a, b, _, d, e, f] = self.transform.numbers();
        let (radians, ellipsoid) = match self.unit {
            Unit::Radians(radians, ellipsoid) => (radians, ellipsoid),
            Unit::Metres(metres) => {
                let steps = STEPS.map(|(down, right)| self.between((0.0, 0.0), (down as f64, right as f64)));
                let area = self.transform.determinant().abs() * metres * metres;
                return Ok(Spacing::even(CellSize { steps, area }));
            }
        };
        // A line is a row or a column along which the latitude stays the same.
        let (by_columns, lines, width, height) = match (a, b, d, e) {
            (_, 0.0, 0.0, _) => (false, area.top..area.bottom(), a, e),
            (0.0, _, _, 0.0) => (true, area.left..area.right(), b, d),
            _ => {
                let cause =
                    "a grid in degrees cannot be measured if it is rotated; straighten it with gdalwarp";
                return Err(Error::new(ErrorKind::Unsupported, cause));
            }
        };
        let (width, height) = (width.abs() * radians, height * radians);
        let latitude = |line: f64| (f * radians + line * height).clamp(-FRAC_PI_2, FRAC_PI_2);
        let to_next = |line: f64| {
            [0.0, width].map(|across| ellipsoid.metres((0.0, latitude(line)), (across, latitude(line + 1.0))))
        };
        let mut before = to_next(lines.start as f64 - 0.5);
        let size = |line: usize| {
            let centre = line as f64 + 0.5;
            let along = [0.0, ellipsoid.metres((0.0, latitude(centre)), (width, latitude(centre)))];
            let after = to_next(centre);
            let to_lines = [std::mem::replace(&mut before, after), along, after];
            let steps = STEPS.map(|(down, right)| {
                let (lines, along) = if by_columns { (right, down) } else { (down, right) };
                to_lines[(lines + 1) as usize][along.unsigned_abs()]
            });
            CellSize { steps, area: ellipsoid.area(width, [latitude(centre - 0.5), latitude(centre + 0.5)]) }
        };
        let greatest_area = ellipsoid.area(width, [0.0, height.abs().min(FRAC_PI_2)]) * 2.0;
        Ok(Spacing {
            first: lines.start,
            sizes: memory::collect(lines.map(size))?,
            by_columns,
            greatest_area,
        })
    }

    /// The metres between two points, each a row and a column counted from the outer corner of cell (0, 0).
    pub fn between(&self, from: (f64, f64), to: (f64, f64)) -> f64 {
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

//! A gauge, as a user gives it.

use gridway_core::Cell;

/// A point whose catchment is wanted.
///
/// ```
/// # use gridway_io as gridway;
/// let gauge = gridway::Gauge::at_lon_lat(-79.1008, 36.1897).id("02085000").area_km2(171.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct Gauge {
    #[doc(hidden)]
    pub position: Position,
    #[doc(hidden)]
    pub given_id: Option<String>,
    #[doc(hidden)]
    pub given_km2: Option<f64>,
}

/// Where a gauge is said to be.
#[derive(Clone, Debug, PartialEq)]
pub enum Position {
    /// Longitude and latitude in WGS 84.
    LonLat(f64, f64),
    /// In the grid's own coordinate system.
    Xy(f64, f64),
    /// In a coordinate system that is named, as an older GeoJSON file may.
    In(std::sync::Arc<str>, f64, f64),
    /// A row and a column, which may be negative.
    Cell(f64, f64),
}

impl Gauge {
    /// At a longitude and a latitude in WGS 84.
    pub fn at_lon_lat(lon: f64, lat: f64) -> Self {
        Self::at(Position::LonLat(lon, lat))
    }

    /// At a point of the grid's own coordinate system.
    pub fn at_xy(x: f64, y: f64) -> Self {
        Self::at(Position::Xy(x, y))
    }

    /// At the centre of a cell.
    pub fn at_cell(cell: impl Into<Cell>) -> Self {
        let Cell { row, col } = cell.into();
        Self::at(Position::Cell(row as f64, col as f64))
    }

    pub(crate) fn at(position: Position) -> Self {
        Self { position, given_id: None, given_km2: None }
    }

    /// Its name, in place of its number from 1.
    pub fn id(self, id: impl Into<String>) -> Self {
        Self { given_id: Some(id.into()), ..self }
    }

    /// The area that is known to drain through it. It then moves to the cell whose area is nearest in ratio.
    pub fn area_km2(self, km2: f64) -> Self {
        Self { given_km2: Some(km2), ..self }
    }
}

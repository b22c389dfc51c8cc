//! Lines and polygons with their fields, as the writers of such files take them.

use gridway_core::rivers::{Polygon, Vertex};
use gridway_core::{Cell, Error, Result, Transform};

use crate::place::{Place, Projection};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum FieldType {
    Text,
    Whole,
    Real,
    Flag,
}

/// The value of one feature in one column.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Field<'a> {
    Missing,
    Text(&'a str),
    Whole(u64),
    Real(f64),
    Flag(bool),
}

impl Field<'_> {
    /// The same in JSON.
    pub fn to_json(self) -> serde_json::Value {
        match self {
            Self::Missing => serde_json::Value::Null,
            Self::Text(text) => text.into(),
            Self::Whole(number) => number.into(),
            Self::Real(number) => number.into(),
            Self::Flag(flag) => flag.into(),
        }
    }
}

/// A shape on the cells of a grid.
#[derive(Clone, Copy, Debug)]
pub enum Geometry<'a> {
    /// Through the centres.
    Line(&'a [Cell]),
    /// Along the edges. With none, the feature has no shape.
    Polygons(&'a [Polygon]),
}

/// A list of features that are alike.
pub trait Features: Sync {
    /// What they are called as a layer of a file.
    fn name(&self) -> &'static str;

    /// Whether their shapes are lines, and not polygons.
    fn are_lines(&self) -> bool;

    /// The name and the type of each field.
    fn columns(&self) -> &'static [(&'static str, FieldType)];

    /// How many there are.
    fn count(&self) -> usize;

    /// The fields of one, in the order of the columns.
    fn fields(&self, nth: usize) -> Vec<Field<'_>>;

    /// The shape of one.
    fn geometry(&self, nth: usize) -> Geometry<'_>;

    /// The fields of one as a JSON object.
    fn properties(&self, nth: usize) -> serde_json::Value {
        let named = self.columns().iter().zip(self.fields(nth));
        named.map(|((name, _), field)| (*name, field.to_json())).collect()
    }
}

pub(crate) type Point = [f64; 2];

/// A shape in the coordinates of a file. Rings are closed, the outer ones anticlockwise and the holes clockwise.
pub(crate) enum Drawn {
    Line(Vec<Point>),
    Polygons(Vec<Vec<Vec<Point>>>),
}

/// Turns shapes on cells into coordinates.
pub(crate) struct Drafter<'a> {
    transform: Transform,
    /// If they are to be longitude and latitude.
    projection: Option<&'a Projection>,
}

/// An edge of more cells is cut up if it bends in longitude and latitude, or it might cross others.
const LONGEST_EDGE: u32 = 32;

impl<'a> Drafter<'a> {
    /// A grid that lies nowhere has its columns for x and its rows for y, as in GDAL.
    pub fn new(place: &Place, projection: Option<&'a Projection>) -> Self {
        Self { transform: place.transform().unwrap_or(Transform::IDENTITY), projection }
    }

    pub fn draw(&self, geometry: Geometry<'_>) -> Result<Option<Drawn>> {
        let mut drawn = match geometry {
            Geometry::Polygons([]) => return Ok(None),
            Geometry::Line(cells) => Drawn::Line(
                cells.iter().map(|&cell| self.point(self.transform.xy(cell))).collect::<Result<_>>()?,
            ),
            Geometry::Polygons(polygons) => {
                let rings = |polygon: &Polygon| {
                    let holes = polygon.holes.iter().map(|hole| self.ring(hole));
                    [self.ring(&polygon.outside)].into_iter().chain(holes).collect()
                };
                Drawn::Polygons(polygons.iter().map(rings).collect::<Result<_>>()?)
            }
        };
        if self.projection.is_some() {
            wrap_longitudes(&mut drawn);
        }
        if let Drawn::Polygons(polygons) = &mut drawn {
            for (nth, ring) in polygons.iter_mut().flat_map(|rings| rings.iter_mut().enumerate()) {
                if is_anticlockwise(ring) != (nth == 0) {
                    ring.reverse();
                }
            }
        }
        Ok(Some(drawn))
    }

    fn ring(&self, vertices: &[Vertex]) -> Result<Vec<Point>> {
        let longest =
            if self.projection.is_none_or(Projection::keeps_lines) { u32::MAX } else { LONGEST_EDGE };
        let mut points = Vec::with_capacity(vertices.len() + 1);
        for (mut at, &to) in vertices.iter().copied().zip(vertices.iter().cycle().skip(1)) {
            while at != to {
                points.push(self.point(self.transform.apply(at.0.into(), at.1.into()))?);
                let towards =
                    |at: u32, to: u32| to.clamp(at.saturating_sub(longest), at.saturating_add(longest));
                at = (towards(at.0, to.0), towards(at.1, to.1));
            }
        }
        points.extend_from_within(..1);
        let jumps = || points.windows(2).filter(|pair| (pair[1][0] - pair[0][0]).abs() > 180.0).count();
        if longest == LONGEST_EDGE && jumps() % 2 == 1 {
            return Err(Error::input("a shape goes round a pole, which GeoJSON cannot show; write .gpkg"));
        }
        Ok(points)
    }

    #[inline]
    fn point(&self, (x, y): (f64, f64)) -> Result<Point> {
        let Some(projection) = self.projection else { return Ok([x, y]) };
        projection.to_lon_lat((x, y)).map(Point::from).ok_or_else(|| {
            Error::input(format!(
                "the point ({x}, {y}) has no longitude and latitude; write .gpkg, which keeps x and y"
            ))
        })
    }
}

impl Drawn {
    pub fn points(&self) -> Box<dyn Iterator<Item = &Point> + '_> {
        match self {
            Self::Line(points) => Box::new(points.iter()),
            Self::Polygons(polygons) => Box::new(polygons.iter().flatten().flatten()),
        }
    }
}

/// Brings a shape within 180 degrees of Greenwich, and rounds it to a tenth of a millimetre. One that crosses the date
/// line stays in one piece, and reaches past it.
fn wrap_longitudes(drawn: &mut Drawn) {
    let first = drawn.points().next().map_or(0.0, |point| point[0]);
    let (west, east) =
        drawn.points().fold((first, first), |(west, east), it| (west.min(it[0]), east.max(it[0])));
    let turns = |degrees: f64| 360.0 * (degrees / 360.0).round_ties_even();
    let lines = match drawn {
        Drawn::Line(points) => vec![points],
        Drawn::Polygons(polygons) => polygons.iter_mut().flatten().collect(),
    };
    // A projection gives longitudes that jump at the date line.
    let jumps = lines.iter().any(|line| line.windows(2).any(|pair| (pair[1][0] - pair[0][0]).abs() > 350.0));
    let is_torn = jumps && east - west < 360.0;
    for [lon, lat] in lines.into_iter().flatten() {
        *lon -= if is_torn { turns(*lon - first) } else { turns((west + east) / 2.0) };
        [*lon, *lat] = [*lon, *lat].map(|degrees| (degrees * 1e9).round_ties_even() / 1e9 + 0.0);
    }
}

fn is_anticlockwise(ring: &[Point]) -> bool {
    let [x, y] = ring[0];
    let twice_area =
        |pair: &[Point]| (pair[0][0] - x) * (pair[1][1] - y) - (pair[1][0] - x) * (pair[0][1] - y);
    ring.windows(2).map(twice_area).sum::<f64>() > 0.0
}

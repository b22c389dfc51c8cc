//! What lies behind `gridway.Rivers` and `gridway.Catchments`, and the other results that rest on rivers.

use std::path::PathBuf;

use gridway::internal::{Features, Maybe, Position};
use gridway::{CatchmentSearch, Catchments, Gauge, Gauges, Rivers};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::File;
use crate::arrows::ArrowGrid;
use crate::call::{run, warn};
use crate::convert::{Array, array_of_grid, named};
use crate::heights::HeightGrid;
use crate::metadata::Metadata;
use crate::picture::Picture;

#[pyfunction]
pub fn order<'py>(py: Python<'py>, arrows: &ArrowGrid, min_area: &str) -> PyResult<Array<'py, u8>> {
    let min_area = named(min_area)?;
    array_of_grid(py, &run(py, || arrows.0.order(min_area))?)
}

#[pyfunction]
pub fn hand<'py>(
    py: Python<'py>,
    arrows: &ArrowGrid,
    heights: &HeightGrid,
    min_area: &str,
) -> PyResult<Array<'py, f32>> {
    let min_area = named(min_area)?;
    array_of_grid(py, &run(py, || arrows.0.hand(&heights.0, min_area))?)
}

#[pyclass(frozen, module = "gridway._native")]
pub struct GaugeList(Gauges);

/// A gauge in a pickle: what its two numbers are (or their coordinate system), those numbers, its id and its km².
type Pickled = (String, f64, f64, Option<String>, Option<f64>);

#[pymethods]
impl GaugeList {
    #[new]
    fn unpickle(gauges: Vec<Pickled>) -> Self {
        let gauge = |(kind, first, second, id, km2): Pickled| {
            let mut gauge = Gauge::at_xy(first, second).maybe(id, Gauge::id).maybe(km2, Gauge::area_km2);
            gauge.position = match &*kind {
                "xy" => Position::Xy(first, second),
                "lon-lat" => Position::LonLat(first, second),
                "cell" => Position::Cell(first, second),
                system => Position::In(system.into(), first, second),
            };
            gauge
        };
        Self(gauges.into_iter().map(gauge).collect())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let pickled = |gauge: &Gauge| -> Pickled {
            let (kind, first, second) = match gauge.position {
                Position::Xy(x, y) => ("xy", x, y),
                Position::LonLat(lon, lat) => ("lon-lat", lon, lat),
                Position::Cell(row, col) => ("cell", row, col),
                Position::In(ref system, x, y) => (&**system, x, y),
            };
            (kind.to_owned(), first, second, gauge.given_id.clone(), gauge.given_km2)
        };
        (py.get_type::<Self>(), (Vec::from_iter(self.0.as_slice().iter().map(pickled)),)).into_pyobject(py)
    }

    #[staticmethod]
    fn read(py: Python<'_>, file: File) -> PyResult<Self> {
        let input = file.into();
        run(py, || Gauges::read_from(&input)).map(Self)
    }

    #[staticmethod]
    fn of_table(py: Python<'_>, header: Vec<String>, rows: Vec<Vec<String>>) -> PyResult<Self> {
        run(py, || Gauges::from_table(&header, &rows)).map(Self)
    }
}

/// The methods of a list of features, and further ones.
macro_rules! feature_methods {
    ($list:ident { $($further:tt)* }) => {
        #[pymethods]
        impl $list {
            fn metadata(&self) -> Metadata {
                Metadata(self.0.metadata().clone())
            }

            fn __len__(&self) -> usize {
                self.0.count()
            }

            /// The fields of one feature, as JSON.
            fn fields(&self, nth: usize) -> String {
                self.0.properties(nth).to_string()
            }

            /// All features as GeoJSON, in the grid's own coordinates.
            fn geojson(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
                run(py, || self.0.metadata().to_geojson(&self.0))
            }

            /// Writes them as a result of the grid that `of` describes.
            fn write(&self, py: Python<'_>, of: &Metadata, path: PathBuf) -> PyResult<()> {
                warn(py, &run(py, || self.0.metadata().write_features_of(&of.0, &path, &self.0))?)
            }

            $($further)*
        }
    };
}

#[pyclass(frozen, module = "gridway._native")]
pub struct ReachList(Rivers);

feature_methods!(ReachList {
    #[new]
    fn new(py: Python<'_>, arrows: &ArrowGrid, min_area: &str) -> PyResult<Self> {
        let min_area = named(min_area)?;
        let rivers = run(py, || arrows.0.rivers(min_area))?;
        warn(py, rivers.metadata().notes()).map(|()| Self(rivers))
    }

    /// The greatest order, and the length of all reaches.
    fn summary(&self) -> (u8, Option<f64>) {
        (self.0.order(), self.0.length_km())
    }

    fn picture(&self, py: Python<'_>, arrows: &ArrowGrid, heights: Option<&HeightGrid>) -> PyResult<Picture> {
        run(py, || arrows.0.rivers_picture(&self.0, heights.map(|it| &it.0))).map(Picture)
    }
});

#[pyclass(frozen, module = "gridway._native")]
pub struct CatchmentList(Catchments);

feature_methods!(CatchmentList {
    #[new]
    fn new(py: Python<'_>, arrows: &ArrowGrid, gauges: Option<&GaugeList>, snap: &str, min_area: &str) -> PyResult<Self> {
        let search = arrows.0.catchments().snap(named(snap)?).min_area(named(min_area)?);
        let found = run(py, || search.maybe(gauges.map(|it| &it.0), CatchmentSearch::gauges).find())?;
        warn(py, found.metadata().notes()).map(|()| Self(found))
    }

    fn basins<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u32>> {
        array_of_grid(py, &run(py, || self.0.basins())?)
    }

    fn picture(&self, py: Python<'_>, arrows: &ArrowGrid, heights: Option<&HeightGrid>) -> PyResult<Picture> {
        run(py, || arrows.0.catchments_picture(&self.0, heights.map(|it| &it.0))).map(Picture)
    }
});

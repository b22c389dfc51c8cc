//! What lies behind `gridway.Rivers` and `gridway.Catchments`, and the other results that rest on rivers.

use std::path::PathBuf;

use gridway::internal::{Features, Maybe};
use gridway::{CatchmentSearch, Catchments, Gauges, Rivers};
use pyo3::prelude::*;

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

#[pymethods]
impl GaugeList {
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

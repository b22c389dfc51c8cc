//! Draining a block at a time, from which `gridway.dask` builds its graph for heights.

use gridway::internal::height_blocks::{self, HeightChunk};
use gridway::internal::{Raster, Rect, Shape, with_number_type};
use gridway::{Cell, Heights};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::call::{exception, run, warn};
use crate::convert::{Array, Object, cells, filled};
use crate::metadata::Metadata;
use crate::raster::Numbers;

/// Where a chunk lies, and how its numbers are read. Each method takes those of the chunk and of the cells round it.
#[pyclass(frozen, module = "gridway._native")]
pub struct HeightBlock {
    grid: gridway::internal::Metadata,
    area: Rect,
    nodata: Vec<f64>,
    sinks: Vec<Cell>,
}

impl HeightBlock {
    fn with_chunk<T>(
        &self,
        numbers: &Numbers<'_>,
        work: impl FnOnce(&HeightChunk<'_>, &dyn Raster) -> PyResult<T>,
    ) -> PyResult<T> {
        let (raster, nodata) =
            Heights::builder().nodata_values(self.nodata.clone()).meaning_of(numbers.raster()?);
        let chunk = HeightChunk::new(&self.grid, self.area, &*raster, &nodata, self.sinks.clone());
        work(&chunk.map_err(exception)?, &*raster)
    }
}

#[pymethods]
impl HeightBlock {
    #[new]
    fn new(grid: &Metadata, area: [usize; 4], nodata: Vec<f64>, sinks: Object<'_, '_>) -> PyResult<Self> {
        let [top, left, rows, cols] = area;
        let sinks = cells(sinks, "sinks")?;
        sinks.iter().try_for_each(|&sink| grid.0.shape().check(sink)).map_err(exception)?;
        Ok(Self { grid: grid.0.clone(), area: Rect { top, left, rows, cols }, nodata, sinks })
    }

    /// The sinks as pairs, which can be pickled.
    fn sinks(&self) -> Vec<(usize, usize)> {
        self.sinks.iter().map(|sink| (sink.row, sink.col)).collect()
    }

    fn tilts(&self, py: Python<'_>, numbers: Numbers<'_>) -> PyResult<Vec<u8>> {
        self.with_chunk(&numbers, |chunk, _| run(py, || chunk.tilts()))
    }

    fn reduce(&self, py: Python<'_>, numbers: Numbers<'_>, tilts: Option<&[u8]>) -> PyResult<Vec<u8>> {
        self.with_chunk(&numbers, |chunk, _| run(py, || chunk.reduce(tilts)))
    }

    fn filled<'py>(
        &self,
        py: Python<'py>,
        numbers: Numbers<'py>,
        context: &[u8],
    ) -> PyResult<Bound<'py, PyAny>> {
        self.with_chunk(&numbers, |chunk, raster| {
            with_number_type!(raster.number_type(), T => {
                let (array, warning) = filled::<T, _>(py, Shape::from(self.area), |values| chunk.fill(context, values))?;
                warn(py, &warning).map(|()| array.into_any())
            })
        })
    }

    fn arrows<'py>(
        &self,
        py: Python<'py>,
        numbers: Numbers<'py>,
        tilts: &[u8],
        context: &[u8],
    ) -> PyResult<Array<'py, u8>> {
        self.with_chunk(&numbers, |chunk, _| {
            let (array, warning) = filled(py, self.area.into(), |codes| chunk.point(tilts, context, codes))?;
            warn(py, &warning).map(|()| array)
        })
    }
}

/// A chunk's tilts, with what it must know of those of the chunks round it.
#[pyfunction]
pub fn meet_tilts(py: Python<'_>, own: &[u8], neighbours: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
    run(py, || height_blocks::meet(own, &neighbours))
}

/// As `merge`, for heights.
#[pyfunction]
pub fn merge_heights(py: Python<'_>, rims: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
    run(py, || height_blocks::merge(&rims))
}

/// As `push_down`, for heights.
#[pyfunction]
pub fn push_down_heights(
    py: Python<'_>,
    rims: Vec<PyBackedBytes>,
    context: Option<&[u8]>,
) -> PyResult<Vec<Vec<u8>>> {
    run(py, || height_blocks::push_down(&rims, context))
}

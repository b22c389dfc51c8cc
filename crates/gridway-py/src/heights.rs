//! The grid behind `gridway.Heights`.

use gridway::internal::{Maybe, Shape, with_number_type, with_values};
use gridway::{Heights, HeightsBuilder};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{File, Heading, Place, axes, heights_builder};
use crate::arrows::ArrowGrid;
use crate::call::{run, warn};
use crate::convert::{Array, Object, cells, count, filled, overwritten};
use crate::metadata::Metadata;
use crate::picture::Picture;
use crate::raster::Numbers;

/// An elevation model, which never changes.
#[pyclass(frozen, module = "gridway._native")]
pub struct HeightGrid(pub Heights);

impl HeightGrid {
    /// Makes a grid, and warns of its notes.
    fn make(py: Python<'_>, make: impl FnOnce() -> gridway::Result<Heights> + Send) -> PyResult<Self> {
        let heights = run(py, make)?;
        warn(py, heights.metadata().notes()).map(|()| Self(heights))
    }

    fn shape(&self) -> Shape {
        self.0.metadata().shape()
    }

    fn with_sinks(&self, sinks: Option<Object<'_, '_>>) -> PyResult<Heights> {
        Ok(self.0.sinks(sinks.map(|sinks| cells(sinks, "sinks")).transpose()?.unwrap_or_default()))
    }
}

#[pymethods]
impl HeightGrid {
    #[new]
    fn unpickle(
        py: Python<'_>,
        numbers: Numbers<'_>,
        nodata: Vec<f64>,
        place: &[u8],
        version: u32,
        orientation: u8,
    ) -> PyResult<Self> {
        let raster = numbers.raster()?;
        let metadata = Metadata::unpickle(raster.shape(), (place, version, orientation))?;
        Self::make(py, || Heights::from_numbers(&*raster, nodata, metadata))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (values, nodata) = self.0.numbers();
        let array = with_values!(values, values => {
            let copy = |out: &mut [_]| {
                out.copy_from_slice(values);
                Ok(())
            };
            filled(py, self.shape(), copy)?.0.into_any()
        });
        let (place, version, orientation) = Metadata::pickled(self.0.metadata());
        let numbers = (array, py.None(), false, py.None());
        (py.get_type::<Self>(), (numbers, nodata, place, version, orientation)).into_pyobject(py)
    }

    #[staticmethod]
    fn decode(
        py: Python<'_>,
        numbers: Numbers<'_>,
        nodata: Vec<f64>,
        heading: Option<Heading>,
        place: Place,
    ) -> PyResult<Self> {
        let builder = heights_builder(nodata, place)?.maybe(heading.map(axes), HeightsBuilder::axes);
        let raster = numbers.raster()?;
        Self::make(py, || builder.raster(&*raster))
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        file: File,
        nodata: Vec<f64>,
        place: Place,
        max_cells: Option<Object<'_, '_>>,
    ) -> PyResult<Self> {
        let max_cells = max_cells.map(|limit| count(limit, "max_cells")).transpose()?;
        let builder = heights_builder(nodata, place)?.maybe(max_cells, HeightsBuilder::max_cells);
        let input = file.into();
        Self::make(py, || builder.read_from(&input))
    }

    fn metadata(&self) -> Metadata {
        Metadata(self.0.metadata().clone())
    }

    /// The filled heights, and their nodata.
    fn filled<'py>(&self, py: Python<'py>, sinks: Option<Object<'_, 'py>>) -> PyResult<Bound<'py, PyTuple>> {
        let heights = self.with_sinks(sinks)?;
        with_number_type!(heights.number_type(), T => {
            let (array, (nodata, notes)) = overwritten::<T, _>(py, self.shape(), |values| heights.fill(values))?;
            warn(py, &notes)?;
            (array, nodata).into_pyobject(py)
        })
    }

    fn arrows(&self, py: Python<'_>, sinks: Option<Object<'_, '_>>) -> PyResult<ArrowGrid> {
        let heights = self.with_sinks(sinks)?;
        ArrowGrid::make(py, || heights.arrows())
    }

    fn void<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        let mark = |flags: &mut [bool]| {
            let cells = self.shape().rect().each_cell();
            flags.iter_mut().zip(cells).for_each(|(is_void, cell)| *is_void = self.0.get(cell).is_none());
            Ok(())
        };
        Ok(filled(py, self.shape(), mark)?.0)
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        run(py, || self.0.picture()).map(Picture)
    }
}

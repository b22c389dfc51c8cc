//! What every kind of grid shares: its shape and its place, and the writing of its results.

use std::path::PathBuf;

use gridway::internal::{self, Maybe, Orientation, Shape};
use gridway::{Layer, Number};
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{Heading, Place, axes};
use crate::call::{exception, run, warn};
use crate::convert::{Array, cell_list, cells, filled, named};
use crate::raster::{for_each_number_type, view_of};

/// Whether a constructor would take these as `transform` and `crs`.
#[pyfunction]
pub fn is_place(transform: Option<[f64; 6]>, crs: Option<String>) -> bool {
    internal::Metadata::placed((1, 1).into(), transform, crs, None).is_ok()
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Metadata(pub internal::Metadata);

impl Metadata {
    /// What a pickle holds after its cells: a place, its version and an orientation.
    pub fn pickled(metadata: &internal::Metadata) -> (Vec<u8>, u32, u8) {
        (metadata.place_bytes(), internal::Metadata::PLACE_VERSION, metadata.orientation().to_byte())
    }

    pub fn unpickle(
        shape: Shape,
        (place, version, orientation): (&[u8], u32, u8),
    ) -> PyResult<internal::Metadata> {
        let metadata = internal::Metadata::from_place_bytes(shape, place, version).map_err(exception)?;
        Ok(metadata.with_orientation(Orientation::from_byte(orientation)))
    }

    fn write_typed<T: Number + Element>(
        &self,
        path: PathBuf,
        array: &Bound<'_, PyArray2<T>>,
        nodata: Option<f64>,
    ) -> PyResult<()> {
        let readable = array.try_readonly()?;
        let values = view_of(&readable)?;
        warn(
            array.py(),
            &run(array.py(), || self.0.write_values(&path, values, nodata.map(T::cast_from_f64)))?,
        )
    }
}

#[pymethods]
impl Metadata {
    #[new]
    #[pyo3(signature = (shape, place, heading = None))]
    fn new(shape: (usize, usize), place: Place, heading: Option<Heading>) -> PyResult<Self> {
        let (transform, crs, cell_size) = place;
        let cell_size = cell_size.as_deref().map(named).transpose()?;
        let placed = |shape| internal::Metadata::placed(shape, transform, crs, cell_size);
        let metadata = Shape::new(shape.0, shape.1).and_then(placed).map_err(exception)?;
        Ok(Self(metadata.maybe(heading.map(axes), internal::Metadata::with_orientation)))
    }

    /// Refuses a grid whose areas cannot be measured, and warns of what is assumed.
    fn check_areas(&self, py: Python<'_>) -> PyResult<()> {
        let first_cell = Shape::from((1, 1)).rect();
        warn(py, &self.0.spacing_of(first_cell, Layer::AREA).map_err(exception)?.1)
    }

    /// Where this grid's cells are in another, unless each is at its own row and column: the first cell, and
    /// the steps for a row down and a column right. Warns of what was found.
    fn line_up(&self, py: Python<'_>, other: &Self, what: &str) -> PyResult<Option<[(isize, isize); 3]>> {
        let (alignment, note) = self.0.line_up(&other.0, what).map_err(exception)?;
        warn(py, &note)?;
        Ok(alignment.map(|it| [(it.first.row as isize, it.first.col as isize), it.down, it.right]))
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.shape().rows, self.0.shape().cols)
    }

    fn check_result(&self, shape: (usize, usize)) -> PyResult<()> {
        self.0.shape().check_result(shape.into()).map_err(exception)
    }

    fn transform(&self) -> Option<(f64, f64, f64, f64, f64, f64)> {
        self.0.transform().map(Into::into)
    }

    fn crs(&self) -> Option<String> {
        self.0.crs()
    }

    fn without_place(&self) -> Self {
        Self(self.0.without_place())
    }

    fn wkt(&self) -> Option<String> {
        self.0.wkt()
    }

    fn cell(&self, x: f64, y: f64) -> PyResult<(usize, usize)> {
        self.0.cell(x, y).map(|cell| (cell.row, cell.col)).map_err(exception)
    }

    fn xy<'py>(&self, given: &Bound<'py, PyAny>) -> PyResult<Array<'py, f64>> {
        let points = self.0.xy(cells(given, "cells")?).map_err(exception)?;
        let fill = |pairs: &mut [f64]| {
            pairs.as_chunks_mut().0.iter_mut().zip(&points).for_each(|(pair, &point)| *pair = point.into());
            Ok(())
        };
        Ok(filled(given.py(), (points.len(), 2).into(), fill)?.0)
    }

    /// `array` is in row order.
    fn write_values(&self, path: PathBuf, array: &Bound<'_, PyAny>, nodata: Option<f64>) -> PyResult<()> {
        macro_rules! try_type {
            ($type:ty) => {
                if let Ok(array) = array.cast::<PyArray2<$type>>() {
                    return self.write_typed(path, array, nodata);
                }
            };
        }
        for_each_number_type!(try_type);
        Err(PyTypeError::new_err("expected a 2-D array of integers or floats"))
    }

    fn write_cells(&self, py: Python<'_>, path: PathBuf, cells: PyReadonlyArray2<'_, i64>) -> PyResult<()> {
        let cells = cell_list(&cells)?;
        warn(py, &run(py, || self.0.write_cells(&path, &cells))?)
    }

    fn write_route(&self, py: Python<'_>, path: PathBuf, cells: PyReadonlyArray2<'_, i64>) -> PyResult<()> {
        let cells = cell_list(&cells)?;
        warn(py, &run(py, || self.0.write_route(&path, &cells))?)
    }

    /// `loops` holds each loop's length and basin, and `cells` the cells of one loop after another.
    fn write_loops(
        &self,
        py: Python<'_>,
        path: PathBuf,
        cells: PyReadonlyArray2<'_, i64>,
        loops: PyReadonlyArray2<'_, u64>,
    ) -> PyResult<()> {
        let cells = cell_list(&cells)?;
        let mut rest = &cells[..];
        let pairs = loops.as_slice()?.as_chunks().0;
        let loops = pairs.iter().map_while(|&[len, basin]| Some((rest.split_off(..len as usize)?, basin)));
        warn(py, &run(py, || self.0.write_loops(&path, loops))?)
    }
}

//! What every kind of grid shares: its shape and its place, and the writing of its results.

use std::path::PathBuf;

use gridway::Number;
use gridway::internal::{self, View};
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::call::{exception, run, warn};
use crate::convert::{Array, cell_list, cells, filled};
use crate::raster::{for_each_number_type, view_of};

/// Whether a constructor would take these as `transform` and `crs`.
#[pyfunction]
pub fn is_place(transform: Option<[f64; 6]>, crs: Option<String>) -> bool {
    internal::Metadata::is_place(transform, crs)
}

#[pyclass(frozen, module = "gridway._native")]
pub struct Metadata(pub internal::Metadata);

impl Metadata {
    /// A pickle with no version is of the first.
    pub fn unpickle(codes: View<'_, u8>, place: &[u8], version: Option<u32>) -> PyResult<internal::Metadata> {
        internal::Metadata::from_place_bytes(codes.shape, place, version.unwrap_or(1)).map_err(exception)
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
        let cells = cell_list(&cells);
        warn(py, &run(py, || self.0.write_cells(&path, &cells))?)
    }

    /// `loops` holds each loop's length and basin, and `cells` the cells of one loop after another.
    fn write_loops(
        &self,
        py: Python<'_>,
        path: PathBuf,
        cells: PyReadonlyArray2<'_, i64>,
        loops: Vec<(usize, u64)>,
    ) -> PyResult<()> {
        let cells = cell_list(&cells);
        let mut rest = &cells[..];
        let loops = loops.iter().map_while(|&(len, basin)| Some((rest.split_off(..len)?, basin)));
        warn(py, &run(py, || self.0.write_loops(&path, loops))?)
    }
}

//! Writes results and pictures.

use std::path::{Path, PathBuf};

use gridway_core::numbers::Number;
use gridway_core::{Machine, Result, Shape};
use gridway_io::{Finished, Input, Output, OutputKind, Place, ReadOptions};
use gridway_picture::Picture;
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arrows::Arrows;
use crate::call::{exception, run, warn};
use crate::convert::{cell_list, count};
use crate::raster::{for_each_number_type, view_of};

pub fn read_options(max_cells: Option<&Bound<'_, PyAny>>) -> PyResult<ReadOptions> {
    let max_cells = max_cells.map(|limit| count(limit, "max_cells")).transpose()?;
    Ok(ReadOptions { max_cells, ..ReadOptions::default() })
}

/// What a result's file must know of the grid that it is for.
#[pyclass(frozen, module = "gridway._native")]
#[derive(Clone)]
pub struct Origin {
    pub shape: Shape,
    pub georef: Place,
    /// The files that the grid was read from, which no result may replace.
    pub inputs: Vec<Input>,
}

impl Origin {
    pub fn new<'a>(shape: Shape, georef: Place, paths: impl IntoIterator<Item = &'a Path>) -> Self {
        // The working directory may have changed by the time of a write.
        let inputs = paths.into_iter().filter_map(|path| std::path::absolute(path).ok()).map(Input::Path);
        Self { shape, georef, inputs: inputs.collect() }
    }

    pub fn unpickle(shape: Shape, georef: &[u8]) -> PyResult<Self> {
        let damaged = || PyValueError::new_err("this pickle is damaged, or from another release of gridway");
        Ok(Self::new(
            shape,
            Place::from_bytes(georef).or_else(|| Place::from_version_1(georef)).ok_or_else(damaged)?,
            [],
        ))
    }

    fn save(
        &self,
        py: Python<'_>,
        path: &Path,
        kind: OutputKind,
        write: impl FnOnce(&Output, Machine) -> Result<Finished> + Send,
    ) -> PyResult<()> {
        let notes = run(py, |machine| {
            let output = Output::check(path, kind)?;
            gridway_io::check_distinct(&[&output], &self.inputs.iter().collect::<Vec<_>>())?;
            write(&output, machine)?.commit()
        })?;
        warn(py, notes)
    }

    fn check_shape(&self, shape: Shape) -> PyResult<()> {
        self.shape.check_result(shape).map_err(exception)
    }

    fn write_array<T: Number + bytemuck::Pod + numpy::Element>(
        &self,
        path: &Path,
        array: PyReadonlyArray2<'_, T>,
        nodata: Option<T>,
    ) -> PyResult<()> {
        let view = view_of(&array)?;
        self.check_shape(view.shape)?;
        self.save(array.py(), path, OutputKind::Grid, |output, machine| {
            gridway_io::write_grid(output, &view, nodata, &self.georef, machine)
        })
    }
}

#[pymethods]
impl Origin {
    /// `content` is an arrow grid, a list of cells, or an array in row order with its nodata.
    fn write(&self, path: PathBuf, content: &Bound<'_, PyAny>, encoding: &str) -> PyResult<()> {
        let py = content.py();
        if let Ok(arrows) = content.cast::<Arrows>() {
            let (grid, encoding) = (&arrows.get().grid, encoding.parse().map_err(exception)?);
            self.check_shape(grid.shape())?;
            return self.save(py, &path, OutputKind::Grid, |output, machine| {
                gridway_io::write_arrows(output, grid, encoding, &self.georef, machine)
            });
        }
        if let Ok(cells) = content.extract() {
            let cells = cell_list(&cells);
            return self
                .save(py, &path, OutputKind::List, |output, _| gridway_io::write_cells(output, &cells));
        }
        let (array, nodata): (Bound<'_, PyAny>, Option<f64>) = content.extract()?;
        macro_rules! try_type {
            ($type:ty) => {
                if let Ok(array) = array.cast::<PyArray2<$type>>() {
                    return self.write_array(
                        &path,
                        array.try_readonly()?,
                        nodata.map(<$type>::cast_from_f64),
                    );
                }
            };
        }
        for_each_number_type!(try_type);
        Err(PyTypeError::new_err("expected a 2-D array of integers or floats"))
    }

    /// `loops` holds each loop's length and basin, and `cells` the cells of one loop after another.
    fn write_loops(
        &self,
        path: PathBuf,
        cells: PyReadonlyArray2<'_, i64>,
        loops: Vec<(usize, u64)>,
    ) -> PyResult<()> {
        let (py, cells) = (cells.py(), cell_list(&cells));
        self.save(py, &path, OutputKind::List, |output, _| {
            let mut rest = &cells[..];
            let loops = loops.iter().map_while(|&(len, basin)| Some((rest.split_off(..len)?, basin)));
            gridway_io::write_loops(output, loops)
        })
    }
}

/// A picture, ready to be shown or written.
#[pyclass(frozen, name = "Picture", module = "gridway._native")]
pub struct Drawing {
    picture: Picture,
    origin: Origin,
}

impl Drawing {
    pub fn new(
        py: Python<'_>,
        origin: &Origin,
        draw: impl FnOnce(Machine) -> Result<Picture> + Send,
    ) -> PyResult<Self> {
        Ok(Self { picture: run(py, draw)?, origin: origin.clone() })
    }
}

#[pymethods]
impl Drawing {
    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        run(py, |_| Ok(self.picture.png()))
    }

    fn write(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.origin.save(py, &path, OutputKind::Other(&["png", "svg"]), |output, _| {
            output.write_bytes(&match output.extension() {
                "png" => self.picture.png(),
                "svg" => self.picture.svg().into_bytes(),
                // Standard output, or a device.
                _ => self.picture.terminal(80, false).into_bytes(),
            })
        })
    }
}

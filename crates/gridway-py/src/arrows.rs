//! The grid behind `gridway.Arrows`.

use std::path::PathBuf;

use gridway::internal::{Maybe, Shape, Weights, memory, summary_fields, with_layer_type};
use gridway::{Arrows, ArrowsBuilder, Encoding, Layer, Repairer};
use numpy::{IntoPyArray, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::arguments::{ArrowSettings, Cells, File, Place, arrows_builder};
use crate::call::{exception, run, warn};
use crate::convert::{CellArray, Object, cell, cell_array, cells, count, filled, named};
use crate::heights::HeightGrid;
use crate::metadata::Metadata;
use crate::picture::Picture;
use crate::raster::{Numbers, view_of};

/// An arrow grid, which never changes.
#[pyclass(frozen, module = "gridway._native")]
pub struct ArrowGrid(pub Arrows);

impl ArrowGrid {
    /// Makes a grid, and warns of its notes.
    pub fn make(py: Python<'_>, make: impl FnOnce() -> gridway::Result<Arrows> + Send) -> PyResult<Self> {
        let arrows = run(py, make)?;
        warn(py, arrows.metadata().notes())?;
        Ok(Self(arrows))
    }

    fn shape(&self) -> Shape {
        self.0.metadata().shape()
    }
}

#[pymethods]
impl ArrowGrid {
    #[new]
    #[pyo3(signature = (codes, place, version = 1, orientation = 0))]
    fn unpickle(
        py: Python<'_>,
        codes: PyReadonlyArray2<'_, u8>,
        place: &[u8],
        version: u32,
        orientation: u8,
    ) -> PyResult<Self> {
        let codes = view_of(&codes)?;
        let metadata = Metadata::unpickle(codes.shape, (place, version, orientation))?;
        Self::make(py, || Arrows::from_codes(codes, metadata))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (codes, ()) = filled(py, self.shape(), |codes| {
            codes.copy_from_slice(self.0.codes());
            Ok(())
        })?;
        let (place, version, orientation) = Metadata::pickled(self.0.metadata());
        (py.get_type::<Self>(), (codes, place, version, orientation)).into_pyobject(py)
    }

    #[staticmethod]
    fn decode(py: Python<'_>, grid: Cells<'_>, settings: ArrowSettings, place: Place) -> PyResult<Self> {
        let builder = arrows_builder(settings, place)?;
        match grid {
            Cells::Text(text) => {
                let text = text.to_string_lossy();
                Self::make(py, || builder.parse(&text))
            }
            Cells::Numbers(numbers) => {
                let raster = numbers.raster()?;
                Self::make(py, || builder.raster(&*raster))
            }
        }
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        file: File,
        settings: ArrowSettings,
        place: Place,
        max_cells: Option<Object<'_, '_>>,
    ) -> PyResult<Self> {
        let max_cells = max_cells.map(|limit| count(limit, "max_cells")).transpose()?;
        let builder = arrows_builder(settings, place)?.maybe(max_cells, ArrowsBuilder::max_cells);
        let input = file.into();
        Self::make(py, || builder.read_from(&input))
    }

    fn metadata(&self) -> Metadata {
        Metadata(self.0.metadata().clone())
    }

    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        summary_fields(self.0.shape(), run(py, || self.0.summary())?).into_py_dict(py)
    }

    /// A layer by its name, and its nodata.
    #[pyo3(signature = (layer, outlets = None, weights = None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        layer: &str,
        outlets: Option<Object<'_, 'py>>,
        weights: Option<Numbers<'py>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let layer = named::<Layer>(layer)?.weighted_if(weights.is_some());
        let outlets = outlets.map(|outlets| cells(outlets, "outlets")).transpose()?;
        let weights = weights.as_ref().map(Numbers::raster).transpose()?;
        let weights = weights.as_deref().map(Weights::new);
        with_layer_type!(layer.number_type(self.shape()), T => {
            let fill = |values: &mut [T]| self.0.fill(layer, outlets.as_deref(), weights.as_ref(), values);
            let (array, note) = filled(py, self.shape(), fill)?;
            warn(py, &Vec::from_iter(weights.iter().flat_map(Weights::warnings).chain(note)))?;
            (array, layer.nodata::<T>()).into_pyobject(py)
        })
    }

    /// The rows and columns of all loops' cells, where each loop ends among them, and each one's basin.
    fn loops<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        /// What Python takes for a `Loop`, with its array.
        const BYTES_PER_LOOP: usize = 256;
        let (cells, ends, basins) = run(py, || self.0.flat_loops())?;
        memory::check(ends.len() * BYTES_PER_LOOP).map_err(exception)?;
        (cells.into_pyarray(py), ends.into_pyarray(py), basins.into_pyarray(py)).into_pyobject(py)
    }

    fn trace<'py>(&self, py: Python<'py>, start: Object<'_, 'py>) -> PyResult<CellArray<'py>> {
        let start = cell(start, "cell")?;
        let cells = run(py, || self.0.trace(start))?;
        cell_array(py, cells.len(), cells)
    }

    fn next<'py>(&self, py: Python<'py>, given: Object<'_, 'py>) -> PyResult<CellArray<'py>> {
        let next: gridway::Result<Vec<_>> =
            crate::convert::cells(given, "cells")?.into_iter().map(|cell| self.0.next(cell)).collect();
        crate::convert::array_of(py, &next.map_err(crate::call::exception)?)
    }

    /// The repaired grid, and its turned cells.
    fn repair<'py>(
        &self,
        py: Python<'py>,
        diagonal: bool,
        start: Option<Object<'_, 'py>>,
        goal: Option<Object<'_, 'py>>,
        heights: Option<&HeightGrid>,
    ) -> PyResult<Option<(Self, CellArray<'py>)>> {
        let repairer = self.0.repair().diagonal(diagonal).maybe(heights.map(|it| &it.0), Repairer::heights);
        let repair = match (start, goal) {
            (None, None) => Some(run(py, || repairer.all())?),
            (Some(start), Some(goal)) => {
                let (start, goal) = (cell(start, "start")?, cell(goal, "goal")?);
                run(py, || repairer.path(start, goal))?
            }
            _ => {
                return Err(PyValueError::new_err("give both start and goal, or neither to free every cell"));
            }
        };
        warn(py, repair.iter().flat_map(|it| it.arrows.metadata().notes()))?;
        repair.map(|it| Ok((Self(it.arrows), cell_array(py, it.cells.len(), it.cells)?))).transpose()
    }

    /// The numbers of an encoding, and their nodata.
    fn encode<'py>(&self, py: Python<'py>, encoding: &str) -> PyResult<Bound<'py, PyTuple>> {
        let encoding: Encoding = named(encoding)?;
        if Arrows::encodes_in_bytes(encoding) {
            filled::<u8, _>(py, self.shape(), |values| self.0.fill_encoded(encoding, values))?
                .into_pyobject(py)
        } else {
            filled::<i16, _>(py, self.shape(), |values| self.0.fill_encoded(encoding, values))?
                .into_pyobject(py)
        }
    }

    /// Writes these arrows as a result of the grid that `of` describes.
    fn write(&self, py: Python<'_>, of: &Metadata, path: PathBuf, encoding: &str) -> PyResult<()> {
        let encoding = named(encoding)?;
        warn(py, &run(py, || of.0.write_codes(&path, &self.0, encoding))?)
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        run(py, || self.0.picture()).map(Picture)
    }

    fn repair_picture(&self, py: Python<'_>, repaired: &Self) -> PyResult<Picture> {
        run(py, || self.0.repair_picture(&repaired.0)).map(Picture)
    }
}

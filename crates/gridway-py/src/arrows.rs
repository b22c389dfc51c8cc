//! The grid behind `gridway.Arrows`.

use std::path::PathBuf;

use gridway::internal::{self, Maybe, Shape, summary_fields, with_layer_type};
use gridway::{Arrows, ArrowsBuilder, Encoding, Layer};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::arguments::{Cells, File, Place};
use crate::call::{run, warn, warn_from};
use crate::convert::{CellArray, Object, cell, cell_array, cells, count, filled, named};
use crate::metadata::Metadata;
use crate::picture::Picture;
use crate::raster::{Numbers, view_of};

/// An arrow grid, which never changes.
#[pyclass(frozen, module = "gridway._native")]
pub struct ArrowGrid(Arrows);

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

fn builder(encoding: Option<&str>, nodata: Option<f64>, (transform, crs): Place) -> PyResult<ArrowsBuilder> {
    let builder = Arrows::builder().maybe(encoding.map(named).transpose()?, ArrowsBuilder::encoding);
    Ok(builder
        .maybe(nodata, ArrowsBuilder::nodata)
        .maybe(transform, ArrowsBuilder::transform)
        .maybe(crs, ArrowsBuilder::crs))
}

#[pymethods]
impl ArrowGrid {
    #[new]
    #[pyo3(signature = (codes, place, version = None))]
    fn unpickle(
        py: Python<'_>,
        codes: PyReadonlyArray2<'_, u8>,
        place: &[u8],
        version: Option<u32>,
    ) -> PyResult<Self> {
        let codes = view_of(&codes)?;
        let metadata = Metadata::unpickle(codes, place, version)?;
        Self::make(py, || Arrows::from_codes(codes, metadata))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (codes, ()) = filled(py, self.shape(), |codes| {
            codes.copy_from_slice(self.0.codes());
            Ok(())
        })?;
        let arguments = (codes, self.0.metadata().place_bytes(), internal::Metadata::PLACE_VERSION);
        (py.get_type::<Self>(), arguments).into_pyobject(py)
    }

    #[staticmethod]
    fn decode(
        py: Python<'_>,
        grid: Cells<'_>,
        encoding: Option<&str>,
        nodata: Option<f64>,
        place: Place,
    ) -> PyResult<Self> {
        let builder = builder(encoding, nodata, place)?;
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
        encoding: Option<&str>,
        nodata: Option<f64>,
        place: Place,
        max_cells: Option<Object<'_, '_>>,
    ) -> PyResult<Self> {
        let max_cells = max_cells.map(|limit| count(limit, "max_cells")).transpose()?;
        let builder = builder(encoding, nodata, place)?.maybe(max_cells, ArrowsBuilder::max_cells);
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
        with_layer_type!(layer.number_type(self.shape()), T => {
            let fill = |values: &mut [T]| self.0.fill(layer, outlets.as_deref(), weights.as_deref(), values);
            let (array, notes) = filled(py, self.shape(), fill)?;
            // A method of `Arrows` calls this through `_layer`.
            warn_from(py, &notes, 2)?;
            (array, layer.nodata::<T>()).into_pyobject(py)
        })
    }

    /// The cells of all loops, where each loop begins among them and the last ends, and each one's basin.
    fn loops<'py>(&self, py: Python<'py>) -> PyResult<(CellArray<'py>, Vec<usize>, Vec<u64>)> {
        let loops = run(py, || self.0.loops())?;
        let mut bounds = vec![0];
        loops.iter().for_each(|found| bounds.push(bounds[bounds.len() - 1] + found.cells.len()));
        let cells =
            cell_array(py, bounds[loops.len()], loops.iter().flat_map(|found| found.cells.iter().copied()))?;
        Ok((cells, bounds, loops.iter().map(|found| found.basin_cells).collect()))
    }

    fn trace<'py>(&self, py: Python<'py>, start: Object<'_, 'py>) -> PyResult<CellArray<'py>> {
        let start = cell(start, "cell")?;
        let cells = run(py, || self.0.trace(start))?;
        cell_array(py, cells.len(), cells)
    }

    /// The repaired grid, and its turned cells.
    fn repair<'py>(
        &self,
        py: Python<'py>,
        diagonal: bool,
        start: Option<Object<'_, 'py>>,
        goal: Option<Object<'_, 'py>>,
    ) -> PyResult<Option<(Self, CellArray<'py>)>> {
        let repairer = self.0.repair().diagonal(diagonal);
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

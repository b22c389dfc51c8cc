//! The grid behind `gridway.Arrows`.

use std::path::PathBuf;
use std::sync::OnceLock;

use gridway_core::arrows::blocks::Block;
use gridway_core::arrows::{self, ARROWS, ArrowDecoder, ArrowGrid, Encoding, Summary};
use gridway_core::numbers::{Number, Raster, Weights};
use gridway_core::window::Source;
use gridway_core::{Machine, Message, Result};
use gridway_io::{ArrowFile, ArrowOptions, Input, Place};
use gridway_picture::Picture;
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple};

use crate::call::{exception, run, warn};
use crate::convert::{Array, cell, cell_array, cells, filled};
use crate::files::{Drawing, Origin, read_options};
use crate::raster::{Numbers, view_of};
use crate::results::{Kind, Scope, solve};
use crate::wrong_encoding::is_suspect;

pub fn arrow_options(encoding: Option<&str>, nodata: Option<f64>) -> PyResult<ArrowOptions> {
    Ok(ArrowOptions { encoding: encoding.map(str::parse).transpose().map_err(exception)?, nodata })
}

/// An arrow grid, which never changes.
#[pyclass(frozen, name = "ArrowGrid", module = "gridway._native")]
pub struct Arrows {
    pub grid: ArrowGrid,
    origin: Origin,
    summary: OnceLock<Summary>,
}

impl Arrows {
    pub fn new(grid: ArrowGrid, origin: Origin) -> Self {
        Self { grid, origin, summary: OnceLock::new() }
    }

    fn from_file(
        mut file: ArrowFile,
        options: ArrowOptions,
        path: Option<&PathBuf>,
        machine: Machine,
    ) -> Result<(Self, Vec<Message>)> {
        let origin = Origin::new(file.shape(), file.place.clone(), path.map(PathBuf::as_path));
        let mut notes = std::mem::take(&mut file.notes);
        let Some(raster) = file.raster().filter(|_| options.encoding.is_none()) else {
            return Ok((Self::new(file.into_grid(machine)?, origin), notes));
        };
        let arrows = Self::new(ArrowGrid::from_source(&file, machine)?, origin);
        notes.extend(arrows.encoding_warning(raster, options.nodata, machine)?);
        Ok((arrows, notes))
    }

    fn from_raster(
        raster: &dyn Raster,
        options: ArrowOptions,
        machine: Machine,
    ) -> Result<(Self, Vec<Message>)> {
        let decoder =
            ArrowDecoder::new(raster, options.encoding.unwrap_or_default(), options.nodata, machine);
        let origin = Origin::new(raster.shape(), Place::default(), []);
        let arrows = Self::new(ArrowGrid::from_source(&decoder, machine)?, origin);
        let mut notes = Vec::new();
        if options.encoding.is_none() && is_suspect(&arrows.grid, machine)? {
            notes.extend(arrows.encoding_warning(raster, options.nodata, machine)?);
        }
        Ok((arrows, notes))
    }

    fn encoding_warning(
        &self,
        raster: &dyn Raster,
        nodata: Option<f64>,
        machine: Machine,
    ) -> Result<Option<Message>> {
        arrows::encoding_warning(raster, nodata, &self.counted(machine)?, machine)
    }

    fn counted(&self, machine: Machine) -> Result<Summary> {
        match self.summary.get() {
            Some(summary) => Ok(*summary),
            None => self.grid.summary(machine).map(|summary| *self.summary.get_or_init(|| summary)),
        }
    }

    fn encode_as<'py, T: Number + numpy::Element>(
        &self,
        py: Python<'py>,
        encoding: Encoding,
    ) -> PyResult<Array<'py, T>> {
        filled(py, self.grid.shape(), |values, _| self.grid.encode_into(encoding, values))
    }
}

#[pymethods]
impl Arrows {
    #[new]
    fn unpickle(py: Python<'_>, codes: PyReadonlyArray2<'_, u8>, georef: &[u8]) -> PyResult<Self> {
        let codes = view_of(&codes)?;
        let grid = run(py, |machine| ArrowGrid::from_codes(gridway_core::window::load(&codes, machine)?))?;
        Ok(Self::new(grid, Origin::unpickle(codes.shape, georef)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let shape = self.grid.shape();
        let codes = filled(py, shape, |codes, _| self.grid.read(shape.rect(), codes))?;
        (py.get_type::<Self>(), (codes, self.origin.georef.to_bytes())).into_pyobject(py)
    }

    #[staticmethod]
    fn decode(grid: &Bound<'_, PyAny>, encoding: Option<&str>, nodata: Option<f64>) -> PyResult<Self> {
        let (py, options) = (grid.py(), arrow_options(encoding, nodata)?);
        let (arrows, notes) = if let Ok(text) = grid.cast::<PyString>() {
            let text = text.to_string_lossy();
            run(py, |machine| {
                Self::from_file(gridway_io::parse_arrows(&text, &options, machine)?, options, None, machine)
            })?
        } else {
            let numbers: Numbers<'_> = grid.extract()?;
            let raster = numbers.raster(f64::NAN)?;
            run(py, |machine| Self::from_raster(&*raster, options, machine))?
        };
        warn(py, notes)?;
        Ok(arrows)
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        encoding: Option<&str>,
        nodata: Option<f64>,
        max_cells: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (options, limits) = (arrow_options(encoding, nodata)?, read_options(max_cells)?);
        let (arrows, notes) = run(py, |machine| {
            let file = gridway_io::open_arrows(&Input::Path(path.clone()), &options, limits, machine)?;
            Self::from_file(file, options, Some(&path), machine)
        })?;
        warn(py, notes)?;
        Ok(arrows)
    }

    fn shape(&self) -> (usize, usize) {
        (self.origin.shape.rows, self.origin.shape.cols)
    }

    fn origin(&self) -> Origin {
        self.origin.clone()
    }

    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Summary { escaping, stopping, trapped, void, basins, loops, .. } =
            run(py, |machine| self.counted(machine))?;
        let (rows, cols) = self.shape();
        let keys = ["rows", "cols", "escaping", "stopping", "trapped", "void", "basins", "loops"];
        keys.into_iter()
            .zip([rows as u64, cols as u64, escaping, stopping, trapped, void, basins, loops])
            .into_py_dict(py)
    }

    #[pyo3(signature = (result, outlets = None, weights = None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        result: Kind,
        outlets: Option<&Bound<'py, PyAny>>,
        weights: Option<Numbers<'py>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let outlets = outlets.map(|outlets| cells(outlets, "outlets")).transpose()?;
        let weights = weights.as_ref().map(Numbers::weights).transpose()?;
        let block =
            Block { weights: weights.as_ref().map(|weights| weights as _), ..Block::whole(&self.grid) };
        let array = solve(py, result, block, Scope::Whole(outlets.as_deref()))?;
        warn(py, weights.as_ref().and_then(Weights::warning))?;
        Ok(array)
    }

    /// The cells of all loops, where each loop begins among them and the last ends, and each one's basin.
    fn loops<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, i64>, Vec<usize>, Vec<u64>)> {
        let loops = run(py, |machine| self.grid.loops(machine))?;
        let mut bounds = vec![0];
        loops.iter().for_each(|found| bounds.push(bounds[bounds.len() - 1] + found.cells.len()));
        let cells =
            cell_array(py, bounds[loops.len()], loops.iter().flat_map(|found| found.cells.iter().copied()))?;
        Ok((cells, bounds, loops.iter().map(|found| found.basin_cells).collect()))
    }

    fn trace<'py>(&self, start: &Bound<'py, PyAny>) -> PyResult<Array<'py, i64>> {
        let (py, start) = (start.py(), cell(start, "cell")?);
        let cells = run(py, |_| self.grid.trace(start))?;
        cell_array(py, cells.len(), cells)
    }

    /// The repaired grid, and its turned cells.
    fn repair<'py>(
        &self,
        py: Python<'py>,
        diagonal: bool,
        start: Option<&Bound<'py, PyAny>>,
        goal: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Option<(Self, Array<'py, i64>)>> {
        let ends = match (start, goal) {
            (Some(start), Some(goal)) => Some((cell(start, "start")?, cell(goal, "goal")?)),
            (None, None) => None,
            _ => {
                return Err(PyValueError::new_err("give both start and goal, or neither to free every cell"));
            }
        };
        let found = run(py, |machine| {
            let turns = match ends {
                Some((start, goal)) => self.grid.repair_path(start, goal, diagonal)?,
                None => Some(self.grid.repair(diagonal, machine)?),
            };
            let Some(turns) = turns else { return Ok(None) };
            Ok(Some((self.grid.turned(&turns, machine)?, turns)))
        })?;
        let Some((grid, turns)) = found else { return Ok(None) };
        let cells = cell_array(py, turns.len(), turns.iter().map(|turn| turn.0))?;
        Ok(Some((Self::new(grid, self.origin.clone()), cells)))
    }

    fn encode<'py>(&self, py: Python<'py>, encoding: &str) -> PyResult<Bound<'py, PyAny>> {
        let encoding = encoding.parse().map_err(exception)?;
        if arrows::encodes_in_bytes(encoding) {
            self.encode_as::<u8>(py, encoding).map(Bound::into_any)
        } else {
            self.encode_as::<i16>(py, encoding).map(Bound::into_any)
        }
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Drawing> {
        Drawing::new(py, &self.origin, |machine| Picture::escape(&self.grid, machine))
    }

    fn repair_picture(&self, py: Python<'_>, repaired: &Self) -> PyResult<Drawing> {
        Drawing::new(py, &self.origin, |machine| {
            let codes = self.grid.codes().iter().zip(repaired.grid.codes()).enumerate();
            let turned = codes.filter(|(_, (before, after))| before != after);
            let turns: Vec<_> = turned
                .map(|(index, (_, &after))| (self.origin.shape.cell(index), ARROWS[usize::from(after)]))
                .collect();
            Picture::repair(&self.grid, &turns, machine)
        })
    }
}

//! The grid behind `gridway.Walls`.

use std::path::PathBuf;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use gridway_core::walls::{Legend, Moves, Query, TERRAINS, WallDecoder, WallGrid, moves_for};
use gridway_core::window::Source;
use gridway_core::{Cell, Machine, Message, Result};
use gridway_io::{Input, Place, WallFile, WallOptions};
use gridway_picture::{Picture, broken_walls};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arrows::Arrows;
use crate::call::{run, warn};
use crate::convert::{Array, cell, cell_array, cell_list, count, filled, places};
use crate::files::{Drawing, Origin, read_options};
use crate::raster::{Numbers, view_of};

/// What a masked cell is read as. No user's value is likely to be this one.
const MASKED: f64 = -1.234_567_890_123e300;

/// The values of walls, of open cells and of solid cells.
type Values = (Vec<f64>, Vec<f64>, Vec<f64>);
type Pair = (usize, usize);
type Object<'a, 'py> = &'a Bound<'py, PyAny>;
type Cells<'py> = Array<'py, i64>;

/// A wall grid, and the moves on it.
#[pyclass(frozen, name = "WallGrid", module = "gridway._native")]
pub struct Walls {
    /// Locked only while the interpreter is not, so the two cannot wait for each other.
    grid: RwLock<WallGrid>,
    moves: Moves,
    origin: Origin,
}

impl Walls {
    fn from_file(py: Python<'_>, file: WallFile, moves: Moves, path: Option<&PathBuf>) -> PyResult<Self> {
        warn(py, file.notes)?;
        let paths = path.into_iter().chain(&file.image).map(PathBuf::as_path);
        Ok(Self { origin: Origin::new(file.grid.shape(), file.place, paths), grid: file.grid.into(), moves })
    }

    fn grid(&self) -> RwLockReadGuard<'_, WallGrid> {
        self.grid.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn query(
        &self,
        start: Object<'_, '_>,
        goal: Option<Object<'_, '_>>,
        max_walls: Option<Object<'_, '_>>,
    ) -> PyResult<Query> {
        let mut query =
            Query { starts: places(start, "start")?, moves: self.moves, ..Query::corners(self.origin.shape) };
        query.max_walls = max_walls.map(|limit| count(limit, "max_walls")).transpose()?;
        if let Some(goal) = goal {
            query.goals = places(goal, "goal")?;
        }
        Ok(query)
    }

    /// Runs a search, and warns of the solid starts, and goals if `has_goals`, that it leaves out.
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        query: &Query,
        has_goals: bool,
        search: impl FnOnce(&WallGrid, Machine) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (found, notes): (T, [Option<Message>; 2]) = run(py, |machine| {
            let grid = self.grid();
            let goal_note = grid.solid_note(&query.goals, "goal").filter(|_| has_goals);
            Ok((search(&grid, machine)?, [grid.solid_note(&query.starts, "start"), goal_note]))
        })?;
        warn(py, notes.into_iter().flatten())?;
        Ok(found)
    }
}

#[pymethods]
impl Walls {
    #[new]
    fn unpickle(
        py: Python<'_>,
        codes: PyReadonlyArray2<'_, u8>,
        diagonal: bool,
        squeeze: bool,
        georef: &[u8],
    ) -> PyResult<Self> {
        let codes = view_of(&codes)?;
        let grid = run(py, |machine| WallGrid::from_source(&codes, machine))?.into();
        Ok(Self { grid, moves: moves_for(diagonal, squeeze), origin: Origin::unpickle(codes.shape, georef)? })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (diagonal, squeeze) = (self.moves == Moves::Diagonal, self.moves == Moves::Squeeze);
        (py.get_type::<Self>(), (self.codes(py)?, diagonal, squeeze, self.origin.georef.to_bytes()))
            .into_pyobject(py)
    }

    #[staticmethod]
    fn decode(grid: Object<'_, '_>, legend: Values, diagonal: bool, squeeze: bool) -> PyResult<Self> {
        let (py, moves, (wall, open, solid)) = (grid.py(), moves_for(diagonal, squeeze), legend);
        let mut legend = Legend { wall, open, solid };
        if let Ok(text) = grid.cast::<PyString>() {
            let (text, options) = (text.to_string_lossy(), WallOptions { legend, threshold: None });
            let file = run(py, |machine| gridway_io::parse_walls(&text, &options, machine))?;
            return Self::from_file(py, file, moves, None);
        }
        let numbers: Numbers<'_> = grid.extract()?;
        let raster = numbers.raster(MASKED)?;
        if numbers.is_masked() {
            legend.solid.push(MASKED);
        }
        let grid =
            run(py, |machine| WallGrid::from_source(&WallDecoder::new(raster, &legend, machine)?, machine))?;
        Ok(Self { origin: Origin::new(grid.shape(), Place::default(), []), grid: grid.into(), moves })
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        legend: Values,
        diagonal: bool,
        squeeze: bool,
        threshold: Option<f64>,
        max_cells: Option<Object<'_, '_>>,
    ) -> PyResult<Self> {
        let ((wall, open, solid), limits) = (legend, read_options(max_cells)?);
        let options = WallOptions { legend: Legend { wall, open, solid }, threshold };
        let file =
            run(py, |machine| gridway_io::read_walls(&Input::Path(path.clone()), &options, limits, machine))?;
        Self::from_file(py, file, moves_for(diagonal, squeeze), Some(&path))
    }

    fn shape(&self) -> Pair {
        (self.origin.shape.rows, self.origin.shape.cols)
    }

    fn origin(&self) -> Origin {
        self.origin.clone()
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let grid = run(py, |machine| WallGrid::from_source(&*self.grid(), machine))?;
        Ok(Self { grid: grid.into(), moves: self.moves, origin: self.origin.clone() })
    }

    fn codes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        filled(py, self.origin.shape, |codes, _| self.grid().read(self.origin.shape.rect(), codes))
    }

    fn get(&self, place: Object<'_, '_>) -> PyResult<u8> {
        let cell = cell(place, "cell")?;
        run(place.py(), |_| self.origin.shape.check(cell).map(|()| self.grid().get(cell) as u8))
    }

    /// Changes `counts` rows and columns, `steps` apart. If the first cell is in the grid, all must be.
    fn fill(&self, first: Object<'_, '_>, counts: Pair, steps: Pair, terrain: usize) -> PyResult<()> {
        let (py, first) = (first.py(), cell(first, "cell")?);
        run(py, |_| {
            self.origin.shape.check(first)?;
            let mut grid = self.grid.write().unwrap_or_else(PoisonError::into_inner);
            for row in (first.row..).step_by(steps.0).take(counts.0) {
                for col in (first.col..).step_by(steps.1).take(counts.1) {
                    grid.set(Cell { row, col }, TERRAINS[terrain])?;
                }
            }
            Ok(())
        })
    }

    fn fewest(
        &self,
        start: Object<'_, '_>,
        goal: Option<Object<'_, '_>>,
        max_walls: Option<Object<'_, '_>>,
    ) -> PyResult<Option<u64>> {
        let query = self.query(start, goal, max_walls)?;
        self.search(start.py(), &query, true, |grid, machine| grid.fewest(&query, machine))
    }

    /// The route's length, its cells, and those of them that are walls.
    fn route<'py>(
        &self,
        start: Object<'_, 'py>,
        goal: Option<Object<'_, 'py>>,
        max_walls: Option<Object<'_, 'py>>,
    ) -> PyResult<Option<(f64, Cells<'py>, Cells<'py>)>> {
        let (py, query) = (start.py(), self.query(start, goal, max_walls)?);
        let found = self.search(py, &query, true, |grid, machine| {
            Ok(grid.route(&query, machine)?.map(|route| (broken_walls(grid, &route), route)))
        })?;
        let Some((broken, route)) = found else { return Ok(None) };
        Ok(Some((
            route.length,
            cell_array(py, route.cells.len(), route.cells)?,
            cell_array(py, broken.len(), broken)?,
        )))
    }

    fn costs<'py>(
        &self,
        start: Object<'_, 'py>,
        max_walls: Option<Object<'_, 'py>>,
    ) -> PyResult<Array<'py, u32>> {
        let (py, query) = (start.py(), self.query(start, None, max_walls)?);
        self.search(py, &query, false, |_, _| Ok(()))?;
        filled(py, self.origin.shape, |costs, machine| self.grid().costs_into(&query, costs, machine))
    }

    fn arrows(&self, start: Object<'_, '_>, max_walls: Option<Object<'_, '_>>) -> PyResult<Arrows> {
        let query = self.query(start, None, max_walls)?;
        let grid = self.search(start.py(), &query, false, |grid, machine| grid.arrows(&query, machine))?;
        Ok(Arrows::new(grid, self.origin.clone()))
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Drawing> {
        Drawing::new(py, &self.origin, |_| Picture::breach(&self.grid(), None))
    }

    fn route_picture(
        &self,
        cells: PyReadonlyArray2<'_, i64>,
        broken: PyReadonlyArray2<'_, i64>,
    ) -> PyResult<Drawing> {
        let (py, cells, broken) = (cells.py(), cell_list(&cells), cell_list(&broken));
        Drawing::new(py, &self.origin, |_| Picture::route(&self.grid(), &cells, &broken))
    }
}

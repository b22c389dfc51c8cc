//! The grid behind `gridway.Walls`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridway::internal::{self, Marks, Maybe, TERRAINS, moves_for};
use gridway::{Cell, Moves, Result, Search, Walls, WallsBuilder};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Cells, File, Legend, Place, walls_builder};
use crate::arrows::ArrowGrid;
use crate::call::{exception, guarded, run, warn};
use crate::convert::{Array, CellArray, Object, cell, cell_array, cell_list, count, filled, named, places};
use crate::metadata::Metadata;
use crate::picture::Picture;
use crate::raster::view_of;

/// `diagonal` and `squeeze`.
type Switches = (bool, bool);
/// `threshold`, `unknown`, `layer` and `wall_property`.
type MapSettings = (Option<f64>, Option<String>, Option<String>, Option<String>);
type Pair = (usize, usize);
/// The fields of [`Marks`], as a pickle holds them.
type PickledMarks = (Vec<(char, Option<Vec<Pair>>)>, Option<[Pair; 2]>);
/// A start, a goal and `max_walls`, each if it was given.
type SearchArguments<'py> = (Given<'py>, Given<'py>, Given<'py>);
type Given<'py> = Option<Bound<'py, PyAny>>;

/// A wall grid, and the moves on it.
#[pyclass(frozen, module = "gridway._native")]
pub struct WallGrid {
    /// A search keeps the grid that it began with, and a change meanwhile goes to a copy. So nothing waits for
    /// a search, which after a `fork` would never end. The mutex is taken only under the interpreter's lock.
    walls: Mutex<Arc<Walls>>,
    moves: Moves,
    metadata: internal::Metadata,
}

impl WallGrid {
    fn new(walls: Walls, moves: Moves) -> Self {
        Self { metadata: walls.metadata().clone(), walls: Mutex::new(walls.into()), moves }
    }

    /// Makes a grid, and warns of its notes.
    fn make(py: Python<'_>, moves: Moves, make: impl FnOnce() -> Result<Walls> + Send) -> PyResult<Self> {
        let walls = run(py, make)?;
        warn(py, walls.metadata().notes())?;
        Ok(Self::new(walls, moves))
    }

    fn lock(&self, _: Python<'_>) -> MutexGuard<'_, Arc<Walls>> {
        self.walls.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The grid as it is now.
    fn current(&self, py: Python<'_>) -> Arc<Walls> {
        self.lock(py).clone()
    }

    fn search<'a>(
        &self,
        walls: &'a Walls,
        (start, goal, max_walls): SearchArguments<'_>,
    ) -> PyResult<Search<'a>> {
        let start = start.map_or_else(|| Ok(walls.start().into()), |start| places(&start, "start", walls))?;
        let max_walls = max_walls.map(|limit| count(&limit, "max_walls")).transpose()?;
        let goal = goal.map(|goal| places(&goal, "goal", walls)).transpose()?;
        Ok(walls.search(start).moves(self.moves).maybe(goal, Search::to).maybe(max_walls, Search::max_walls))
    }

    /// Runs a search that has goals, and warns of the solid starts and goals that it leaves out.
    fn search_to_goal<T: Send>(
        &self,
        py: Python<'_>,
        arguments: SearchArguments<'_>,
        work: impl FnOnce(&Search<'_>) -> Result<T> + Send,
    ) -> PyResult<T> {
        let walls = self.current(py);
        let search = self.search(&walls, arguments)?;
        let found = run(py, || work(&search))?;
        warn(py, search.start_note().iter().chain(&search.goal_note())).map(|()| found)
    }
}

fn pickled(Marks { symbols, ends }: &Marks) -> PickledMarks {
    let pair = |cell: &Cell| (cell.row, cell.col);
    let symbols = symbols
        .iter()
        .map(|(symbol, cells)| (*symbol, cells.as_ref().map(|it| it.iter().map(pair).collect())));
    (symbols.collect(), ends.map(|(start, goal)| [pair(&start), pair(&goal)]))
}

fn unpickled((symbols, ends): PickledMarks) -> Marks {
    let symbols = symbols
        .into_iter()
        .map(|(symbol, cells)| (symbol, cells.map(|it| it.into_iter().map(Cell::from).collect())));
    Marks { symbols: symbols.collect(), ends: ends.map(|[start, goal]| (start.into(), goal.into())) }
}

#[pymethods]
impl WallGrid {
    #[new]
    #[pyo3(signature = (codes, diagonal, squeeze, place, version = 1, orientation = 0, marks = None))]
    fn unpickle(
        codes: PyReadonlyArray2<'_, u8>,
        diagonal: bool,
        squeeze: bool,
        place: &[u8],
        version: u32,
        orientation: u8,
        marks: Option<PickledMarks>,
    ) -> PyResult<Self> {
        let view = view_of(&codes)?;
        let metadata = Metadata::unpickle(view.shape, (place, version, orientation))?;
        let marks = marks.map(unpickled).unwrap_or_default();
        Self::make(codes.py(), moves_for(diagonal, squeeze), || Walls::from_codes(view, metadata, marks))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let diagonal = self.moves == Moves::Diagonal;
        let squeeze = self.moves == Moves::Squeeze;
        let (place, version, orientation) = Metadata::pickled(&self.metadata);
        let marks = pickled(self.current(py).marks());
        let arguments = (self.codes(py)?, diagonal, squeeze, place, version, orientation, marks);
        (py.get_type::<Self>(), arguments).into_pyobject(py)
    }

    #[staticmethod]
    fn decode(
        py: Python<'_>,
        grid: Cells<'_>,
        legend: Legend,
        switches: Switches,
        place: Place,
    ) -> PyResult<Self> {
        let builder = walls_builder(legend, place)?;
        let moves = moves_for(switches.0, switches.1);
        match grid {
            Cells::Text(text) => {
                let text = text.to_string_lossy();
                Self::make(py, moves, || builder.parse(&text))
            }
            Cells::Numbers(numbers) => {
                let raster = numbers.raster()?;
                Self::make(py, moves, || builder.raster(&*raster))
            }
        }
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        file: File,
        legend: Legend,
        switches: Switches,
        place: Place,
        maps: MapSettings,
        max_cells: Option<Object<'_, '_>>,
    ) -> PyResult<Self> {
        let max_cells = max_cells.map(|limit| count(limit, "max_cells")).transpose()?;
        let (threshold, unknown, layer, wall_property) = maps;
        let builder = walls_builder(legend, place)?
            .maybe(threshold, WallsBuilder::threshold)
            .maybe(unknown.as_deref().map(named).transpose()?, WallsBuilder::unknown)
            .maybe(layer, WallsBuilder::layer)
            .maybe(wall_property, WallsBuilder::wall_property);
        let input = file.into();
        Self::make(py, moves_for(switches.0, switches.1), || {
            builder.maybe(max_cells, WallsBuilder::max_cells).read_from(&input)
        })
    }

    fn metadata(&self) -> Metadata {
        Metadata(self.metadata.clone())
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let walls = self.current(py);
        Ok(Self::new(run(py, || walls.try_clone())?, self.moves))
    }

    fn codes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        let walls = self.current(py);
        Ok(filled(py, self.metadata.shape(), |codes| walls.fill_codes(codes))?.0)
    }

    fn get(&self, py: Python<'_>, given: Object<'_, '_>) -> PyResult<u8> {
        let cell = cell(given, "cell")?;
        self.metadata.shape().check(cell).map_err(exception)?;
        Ok(self.lock(py).get(cell).unwrap_or_default() as u8)
    }

    /// Changes `counts` rows and columns, `steps` apart. If the first cell is in the grid, all must be.
    fn fill(
        &self,
        py: Python<'_>,
        first: Object<'_, '_>,
        counts: Pair,
        steps: Pair,
        terrain: usize,
    ) -> PyResult<()> {
        let first = cell(first, "cell")?;
        guarded(|| {
            self.metadata.shape().check(first)?;
            let mut shared = self.lock(py);
            if Arc::strong_count(&shared) > 1 {
                *shared = shared.try_clone()?.into();
            }
            let walls = Arc::make_mut(&mut shared);
            for row in (first.row..).step_by(steps.0).take(counts.0) {
                for col in (first.col..).step_by(steps.1).take(counts.1) {
                    walls.set((row, col), TERRAINS[terrain])?;
                }
            }
            Ok(())
        })
    }

    fn fewest(&self, py: Python<'_>, arguments: SearchArguments<'_>) -> PyResult<Option<u64>> {
        self.search_to_goal(py, arguments, |search| search.fewest())
    }

    /// The route's length, its cells, and those of them that are walls.
    fn route<'py>(
        &self,
        py: Python<'py>,
        arguments: SearchArguments<'py>,
    ) -> PyResult<Option<(f64, CellArray<'py>, CellArray<'py>)>> {
        let Some(route) = self.search_to_goal(py, arguments, |search| search.route())? else {
            return Ok(None);
        };
        let cells = cell_array(py, route.cells.len(), route.cells)?;
        Ok(Some((route.length, cells, cell_array(py, route.broken.len(), route.broken)?)))
    }

    /// The costs, and their nodata.
    fn costs<'py>(
        &self,
        py: Python<'py>,
        arguments: SearchArguments<'py>,
    ) -> PyResult<(Array<'py, u32>, u32)> {
        let walls = self.current(py);
        let search = self.search(&walls, arguments)?;
        let costs = filled(py, self.metadata.shape(), |costs| search.fill_costs(costs))?;
        warn(py, &search.start_note()).map(|()| costs)
    }

    fn arrows(&self, py: Python<'_>, arguments: SearchArguments<'_>) -> PyResult<ArrowGrid> {
        let walls = self.current(py);
        let search = self.search(&walls, arguments)?;
        ArrowGrid::make(py, || search.arrows())
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        let walls = self.current(py);
        run(py, || walls.picture()).map(Picture)
    }

    fn route_picture(
        &self,
        py: Python<'_>,
        cells: PyReadonlyArray2<'_, i64>,
        broken: PyReadonlyArray2<'_, i64>,
    ) -> PyResult<Picture> {
        let (walls, cells, broken) = (self.current(py), cell_list(&cells)?, cell_list(&broken)?);
        run(py, || walls.cells_picture(&cells, &broken)).map(Picture)
    }
}

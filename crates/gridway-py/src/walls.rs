//! The grid behind `gridway.Walls`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use gridway::internal::{self, Maybe, TERRAINS, moves_for};
use gridway::{Moves, Places, Result, Search, Walls, WallsBuilder};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Cells, File, Place};
use crate::arrows::ArrowGrid;
use crate::call::{is_in_handler, run, run_to_end, warn};
use crate::convert::{Array, CellArray, Object, cell, cell_array, cell_list, count, filled, places};
use crate::metadata::Metadata;
use crate::picture::Picture;
use crate::raster::view_of;

/// What a masked cell is read as. No user's value is likely to be this one.
const MASKED: f64 = -1.234_567_890_123e300;

/// The values of walls, of open cells and of solid cells.
type Legend = (Vec<f64>, Vec<f64>, Vec<f64>);
/// `diagonal` and `squeeze`.
type Switches = (bool, bool);
type Pair = (usize, usize);

/// A wall grid, and the moves on it.
#[pyclass(frozen, module = "gridway._native")]
pub struct WallGrid {
    /// Searches share this and changes take it alone, so a change waits for the searches under way. Like the
    /// mutex, it is taken only while the interpreter's lock is not held, so the two cannot wait for each other.
    gate: RwLock<()>,
    /// A signal's handler cannot wait for the search that it has interrupted. It passes the gate by, and its
    /// changes go to a copy.
    walls: Mutex<Arc<Walls>>,
    moves: Moves,
    metadata: internal::Metadata,
}

/// The arguments of a search.
struct SearchArguments {
    start: Places,
    goal: Option<Places>,
    max_walls: Option<u64>,
}

impl SearchArguments {
    fn new(
        start: Object<'_, '_>,
        goal: Option<Object<'_, '_>>,
        max_walls: Option<Object<'_, '_>>,
    ) -> PyResult<Self> {
        Ok(Self {
            start: places(start, "start")?,
            max_walls: max_walls.map(|limit| count(limit, "max_walls")).transpose()?,
            goal: goal.map(|goal| places(goal, "goal")).transpose()?,
        })
    }
}

impl WallGrid {
    fn new(walls: Walls, moves: Moves) -> Self {
        Self {
            metadata: walls.metadata().clone(),
            gate: RwLock::new(()),
            walls: Mutex::new(walls.into()),
            moves,
        }
    }

    /// Makes a grid, and warns of its notes.
    fn make(py: Python<'_>, moves: Moves, make: impl FnOnce() -> Result<Walls> + Send) -> PyResult<Self> {
        let walls = run(py, make)?;
        warn(py, walls.metadata().notes())?;
        Ok(Self::new(walls, moves))
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Walls>> {
        self.walls.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_walls<T>(&self, work: impl FnOnce(&Walls) -> Result<T>) -> Result<T> {
        let _shared = (!is_in_handler()).then(|| self.gate.read());
        let walls = self.lock().clone();
        work(&walls)
    }

    fn search<T>(&self, arguments: SearchArguments, work: impl FnOnce(Search<'_>) -> Result<T>) -> Result<T> {
        self.with_walls(|walls| {
            let search = walls.search(arguments.start).moves(self.moves);
            work(search.maybe(arguments.goal, Search::to).maybe(arguments.max_walls, Search::max_walls))
        })
    }

    /// Runs a search that has goals, and warns of the solid starts and goals that it leaves out.
    fn search_to_goal<T: Send>(
        &self,
        py: Python<'_>,
        arguments: SearchArguments,
        work: impl FnOnce(&Search<'_>) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (found, notes) = run(py, || {
            self.search(arguments, |search| Ok((work(&search)?, [search.start_note(), search.goal_note()])))
        })?;
        warn(py, notes.iter().flatten())?;
        Ok(found)
    }
}

fn builder((wall, open, solid): Legend, (transform, crs): Place) -> WallsBuilder {
    let builder = Walls::builder().wall(wall).open(open).solid(solid);
    builder.maybe(transform, WallsBuilder::transform).maybe(crs, WallsBuilder::crs)
}

#[pymethods]
impl WallGrid {
    #[new]
    #[pyo3(signature = (codes, diagonal, squeeze, place, version = None))]
    fn unpickle(
        py: Python<'_>,
        codes: PyReadonlyArray2<'_, u8>,
        diagonal: bool,
        squeeze: bool,
        place: &[u8],
        version: Option<u32>,
    ) -> PyResult<Self> {
        let codes = view_of(&codes)?;
        let metadata = Metadata::unpickle(codes, place, version)?;
        Self::make(py, moves_for(diagonal, squeeze), || Walls::from_codes(codes, metadata))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let diagonal = self.moves == Moves::Diagonal;
        let squeeze = self.moves == Moves::Squeeze;
        let place = self.metadata.place_bytes();
        let arguments = (self.codes(py)?, diagonal, squeeze, place, internal::Metadata::PLACE_VERSION);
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
        let builder = builder(legend, place);
        let moves = moves_for(switches.0, switches.1);
        match grid {
            Cells::Text(text) => {
                let text = text.to_string_lossy();
                Self::make(py, moves, || builder.parse(&text))
            }
            Cells::Numbers(numbers) => {
                let raster = numbers.raster_with(MASKED)?;
                let builder = builder.solid(numbers.is_masked().then_some(MASKED));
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
        threshold: Option<f64>,
        max_cells: Option<Object<'_, '_>>,
    ) -> PyResult<Self> {
        let max_cells = max_cells.map(|limit| count(limit, "max_cells")).transpose()?;
        let builder = builder(legend, place).maybe(threshold, WallsBuilder::threshold);
        let input = file.into();
        Self::make(py, moves_for(switches.0, switches.1), || {
            builder.maybe(max_cells, WallsBuilder::max_cells).read_from(&input)
        })
    }

    fn metadata(&self) -> Metadata {
        Metadata(self.metadata.clone())
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(Self::new(run(py, || self.with_walls(Walls::try_clone))?, self.moves))
    }

    fn codes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        Ok(filled(py, self.metadata.shape(), |codes| self.with_walls(|walls| walls.fill_codes(codes)))?.0)
    }

    fn get(&self, py: Python<'_>, given: Object<'_, '_>) -> PyResult<u8> {
        let cell = cell(given, "cell")?;
        run_to_end(py, || {
            self.metadata.shape().check(cell).map(|()| self.lock().get(cell).unwrap_or_default() as u8)
        })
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
        run_to_end(py, || {
            self.metadata.shape().check(first)?;
            let _alone = (!is_in_handler()).then(|| self.gate.write());
            let mut shared = self.lock();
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

    fn fewest(
        &self,
        py: Python<'_>,
        start: Object<'_, '_>,
        goal: Option<Object<'_, '_>>,
        max_walls: Option<Object<'_, '_>>,
    ) -> PyResult<Option<u64>> {
        self.search_to_goal(py, SearchArguments::new(start, goal, max_walls)?, |search| search.fewest())
    }

    /// The route's length, its cells, and those of them that are walls.
    fn route<'py>(
        &self,
        py: Python<'py>,
        start: Object<'_, 'py>,
        goal: Option<Object<'_, 'py>>,
        max_walls: Option<Object<'_, 'py>>,
    ) -> PyResult<Option<(f64, CellArray<'py>, CellArray<'py>)>> {
        let route =
            self.search_to_goal(py, SearchArguments::new(start, goal, max_walls)?, |search| search.route())?;
        let Some(route) = route else { return Ok(None) };
        let cells = cell_array(py, route.cells.len(), route.cells)?;
        Ok(Some((route.length, cells, cell_array(py, route.broken.len(), route.broken)?)))
    }

    /// The costs, and their nodata.
    fn costs<'py>(
        &self,
        py: Python<'py>,
        start: Object<'_, 'py>,
        max_walls: Option<Object<'_, 'py>>,
    ) -> PyResult<(Array<'py, u32>, u32)> {
        let arguments = SearchArguments::new(start, None, max_walls)?;
        let fill = |costs: &mut [u32]| {
            self.search(arguments, |search| Ok((search.fill_costs(costs)?, search.start_note())))
        };
        let (costs, (nodata, note)) = filled(py, self.metadata.shape(), fill)?;
        warn(py, &note)?;
        Ok((costs, nodata))
    }

    fn arrows(
        &self,
        py: Python<'_>,
        start: Object<'_, '_>,
        max_walls: Option<Object<'_, '_>>,
    ) -> PyResult<ArrowGrid> {
        let arguments = SearchArguments::new(start, None, max_walls)?;
        ArrowGrid::make(py, || self.search(arguments, |search| search.arrows()))
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        run(py, || self.with_walls(Walls::picture)).map(Picture)
    }

    fn route_picture(
        &self,
        py: Python<'_>,
        cells: PyReadonlyArray2<'_, i64>,
        broken: PyReadonlyArray2<'_, i64>,
    ) -> PyResult<Picture> {
        let (cells, broken) = (cell_list(&cells), cell_list(&broken));
        run(py, || self.with_walls(|walls| walls.cells_picture(&cells, &broken))).map(Picture)
    }
}

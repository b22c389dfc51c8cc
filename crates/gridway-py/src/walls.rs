//! The grid behind `gridway.Walls`.

use gridway::internal::{self, Maybe, TERRAINS, moves_for};
use gridway::{Moves, Places, Result, Search, Walls, WallsBuilder};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{
    Cells, File, Legend, MapSettings, PickledMarks, Place, Switches, for_maps, pickled, unpickled,
    walls_builder,
};
use crate::arrows::ArrowGrid;
use crate::call::{exception, run, warn};
use crate::convert::{Array, CellArray, Object, array_of, cell, cell_list, count, filled, length, places};
use crate::costs::CostGrid;
use crate::editable::{Editable, Picks};
use crate::metadata::Metadata;
use crate::picture::Picture;
use crate::raster::view_of;

/// A start, a goal and `max_walls`, each if it was given.
type SearchArguments<'py> = (Given<'py>, Given<'py>, Given<'py>);
type Given<'py> = Option<Bound<'py, PyAny>>;

/// A wall grid, and the moves on it.
#[pyclass(frozen, module = "gridway._native")]
pub struct WallGrid {
    walls: Editable<Walls>,
    moves: Moves,
    metadata: internal::Metadata,
}

impl WallGrid {
    fn new(walls: Walls, moves: Moves) -> Self {
        Self { metadata: walls.metadata().clone(), walls: Editable::new(walls), moves }
    }

    /// Makes a grid, and warns of its notes.
    fn make(py: Python<'_>, moves: Moves, make: impl FnOnce() -> Result<Walls> + Send) -> PyResult<Self> {
        let walls = run(py, make)?;
        warn(py, walls.metadata().notes())?;
        Ok(Self::new(walls, moves))
    }

    fn search<'a>(
        &self,
        walls: &'a Walls,
        (start, goal, max_walls): SearchArguments<'_>,
    ) -> PyResult<Search<'a>> {
        let start =
            start.map_or_else(|| Ok(walls.start().into()), |start| places(&start, "start", walls.marks()))?;
        let max_walls = max_walls.map(|limit| count(&limit, "max_walls")).transpose()?;
        let goal = goal.map(|goal| places(&goal, "goal", walls.marks())).transpose()?;
        Ok(walls.search(start).moves(self.moves).maybe(goal, Search::to).maybe(max_walls, Search::max_walls))
    }

    /// Runs a search that has goals, and warns of the solid starts and goals that it leaves out.
    fn search_to_goal<T: Send>(
        &self,
        py: Python<'_>,
        arguments: SearchArguments<'_>,
        work: impl FnOnce(&Search<'_>) -> Result<T> + Send,
    ) -> PyResult<T> {
        let walls = self.walls.current(py);
        let search = self.search(&walls, arguments)?;
        let found = run(py, || work(&search))?;
        warn(py, search.start_note().iter().chain(&search.goal_note())).map(|()| found)
    }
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
        let marks = pickled(self.walls.current(py).marks());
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
        let builder = for_maps(walls_builder(legend, place)?, maps)?;
        let input = file.into();
        Self::make(py, moves_for(switches.0, switches.1), || {
            builder.maybe(max_cells, WallsBuilder::max_cells).read_from(&input)
        })
    }

    fn metadata(&self) -> Metadata {
        Metadata(self.metadata.clone())
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let walls = self.walls.current(py);
        Ok(Self::new(run(py, || walls.try_clone())?, self.moves))
    }

    fn codes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        let walls = self.walls.current(py);
        Ok(filled(py, self.metadata.shape(), |codes| walls.fill_codes(codes))?.0)
    }

    fn get(&self, py: Python<'_>, given: Object<'_, '_>) -> PyResult<u8> {
        let cell = cell(given, "cell")?;
        self.metadata.shape().check(cell).map_err(exception)?;
        Ok(self.walls.current(py).get(cell).unwrap_or_default() as u8)
    }

    fn assign(&self, py: Python<'_>, picks: Picks<'_>, terrain: usize) -> PyResult<()> {
        picks.check(self.metadata.shape())?;
        self.walls.change(py, Walls::try_clone, |walls| {
            picks.cells().try_for_each(|cell| walls.set(cell, TERRAINS[terrain]))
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
        Ok(Some((route.length, array_of(py, &route.cells)?, array_of(py, &route.broken)?)))
    }

    /// The costs, and their nodata.
    fn costs<'py>(
        &self,
        py: Python<'py>,
        arguments: SearchArguments<'py>,
    ) -> PyResult<(Array<'py, u32>, u32)> {
        let walls = self.walls.current(py);
        let search = self.search(&walls, arguments)?;
        let costs = filled(py, self.metadata.shape(), |costs| search.fill_costs(costs))?;
        warn(py, &search.start_note()).map(|()| costs)
    }

    fn arrows(&self, py: Python<'_>, arguments: SearchArguments<'_>) -> PyResult<ArrowGrid> {
        let walls = self.walls.current(py);
        let search = self.search(&walls, arguments)?;
        ArrowGrid::make(py, || search.arrows())
    }

    fn connected(&self, py: Python<'_>, a: Object<'_, '_>, b: Object<'_, '_>) -> PyResult<bool> {
        let walls = self.walls.current(py);
        let (a, b) = (places(a, "a", walls.marks())?, places(b, "b", walls.marks())?);
        run(py, || walls.connected(a, b, self.moves))
    }

    fn visible(&self, py: Python<'_>, a: Object<'_, '_>, b: Object<'_, '_>) -> PyResult<bool> {
        self.walls.current(py).visible(cell(a, "a")?, cell(b, "b")?, self.moves).map_err(exception)
    }

    fn regions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u32>> {
        let walls = self.walls.current(py);
        Ok(filled(py, self.metadata.shape(), |regions| walls.fill_regions(self.moves, regions))?.0)
    }

    fn clearance<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let walls = self.walls.current(py);
        warn(py, &self.metadata.shape_warning())?;
        Ok(filled(py, self.metadata.shape(), |clearance| walls.fill_clearance(clearance))?.0)
    }

    fn inflate(&self, py: Python<'_>, radius: Object<'_, '_>) -> PyResult<Self> {
        let (walls, radius) = (self.walls.current(py), length(radius, "radius")?);
        Self::make(py, self.moves, || walls.inflate(radius))
    }

    /// The broken walls, and whether they are the fewest.
    fn connect<'py>(
        &self,
        py: Python<'py>,
        given: Option<Vec<Bound<'py, PyAny>>>,
    ) -> PyResult<Option<(CellArray<'py>, bool)>> {
        let walls = self.walls.current(py);
        let convert = |given: Vec<_>| {
            given.iter().map(|it| places(it, "places", walls.marks())).collect::<PyResult<Vec<Places>>>()
        };
        let named = given.map(convert).transpose()?;
        warn(py, &named.as_deref().and_then(|named| walls.barred_note(named)))?;
        let connection = run(py, || {
            named.map_or_else(|| walls.connect(self.moves), |named| walls.connect_places(named, self.moves))
        })?;
        connection.map(|connection| Ok((array_of(py, &connection.broken)?, connection.exact))).transpose()
    }

    fn cost_map(&self, py: Python<'_>, wall: f64) -> PyResult<CostGrid> {
        let walls = self.walls.current(py);
        CostGrid::make(py, || Ok(walls.cost_map(wall)?.with_moves(self.moves)))
    }

    fn broken_picture(&self, py: Python<'_>, broken: PyReadonlyArray2<'_, i64>) -> PyResult<Picture> {
        let (walls, broken) = (self.walls.current(py), cell_list(&broken)?);
        run(py, || walls.broken_picture(&broken)).map(Picture)
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        let walls = self.walls.current(py);
        run(py, || walls.picture()).map(Picture)
    }

    fn route_picture(
        &self,
        py: Python<'_>,
        cells: PyReadonlyArray2<'_, i64>,
        broken: PyReadonlyArray2<'_, i64>,
    ) -> PyResult<Picture> {
        let (walls, cells, broken) = (self.walls.current(py), cell_list(&cells)?, cell_list(&broken)?);
        run(py, || walls.cells_picture(&cells, &broken)).map(Picture)
    }
}

//! The grid behind `gridway.CostMap`.

use gridway::internal::{self, CostScene, Maybe, MemoryRaster, Source, moves_for};
use gridway::{Cell, CostMap, CostMapBuilder, CostRoute, Moves, Number, Places, Result};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{
    Cells, File, Legend, MapSettings, Name, PickledMarks, Place, for_maps, pickled, unpickled, walls_builder,
};
use crate::arrows::ArrowGrid;
use crate::call::{exception, run, warn};
use crate::convert::{
    Array, CellArray, Object, array_of, cell, cell_array, cell_list, cells, count, filled, length, named,
    places,
};
use crate::editable::{Editable, Picks};
use crate::metadata::Metadata;
use crate::picture::Picture;
use crate::raster::view_of;

/// `diagonal`, `squeeze` and `mean`.
type Rules = (bool, bool, bool);
/// The items of `costs`.
type Prices = Vec<(Name, f64)>;
/// A cost, a length, cells and waypoints.
type Route<'py> = (f64, f64, CellArray<'py>, CellArray<'py>);

#[pyclass(frozen, module = "gridway._native")]
pub struct CostGrid {
    map: Editable<CostMap>,
    metadata: internal::Metadata,
}

impl CostGrid {
    /// Makes a map, and warns of its notes.
    pub fn make(py: Python<'_>, make: impl FnOnce() -> Result<CostMap> + Send) -> PyResult<Self> {
        let map = run(py, make)?;
        warn(py, map.metadata().notes())?;
        Ok(Self::new(map))
    }

    fn new(map: CostMap) -> Self {
        Self { metadata: map.metadata().clone(), map: Editable::new(map) }
    }
}

fn builder(prices: Prices, (transform, crs, cell_size): Place) -> PyResult<CostMapBuilder> {
    let builder = CostMap::builder()
        .maybe(transform, CostMapBuilder::transform)
        .maybe(crs, CostMapBuilder::crs)
        .maybe(cell_size.as_deref().map(named).transpose()?, CostMapBuilder::cell_size);
    let priced = prices.into_iter().try_fold(builder, |builder, (name, cost)| match name {
        Name::Value(value) => Ok(builder.cost(value, cost)),
        Name::Word(word) => builder.word_cost(&word, cost),
    });
    priced.map_err(exception)
}

fn with_rules(map: CostMap, (diagonal, squeeze, mean): Rules) -> CostMap {
    map.with_moves(moves_for(diagonal, squeeze)).with_mean(mean)
}

/// Starts or goals, with a warning for those that cannot be entered.
fn ends(map: &CostMap, given: Object<'_, '_>, role: &str) -> PyResult<Places> {
    let places = places(given, role, map.marks())?;
    warn(given.py(), &map.closed_note(&places, role)).map(|()| places)
}

fn fields(py: Python<'_>, route: Option<CostRoute>) -> PyResult<Option<Route<'_>>> {
    route
        .map(|it| Ok((it.cost, it.length, array_of(py, &it.cells)?, array_of(py, &it.waypoints)?)))
        .transpose()
}

#[pymethods]
impl CostGrid {
    #[new]
    fn unpickle(
        prices: PyReadonlyArray2<'_, f64>,
        rules: Rules,
        is_whole: bool,
        radius: Option<(String, PyReadonlyArray2<'_, u8>)>,
        place: (Vec<u8>, u32, u8),
        marks: PickledMarks,
    ) -> PyResult<Self> {
        let view = view_of(&prices)?;
        let metadata = Metadata::unpickle(view.shape, (&place.0, place.1, place.2))?;
        let radius = radius
            .as_ref()
            .map(|(length, codes)| PyResult::Ok((named(length)?, view_of(codes)?)))
            .transpose()?;
        Self::make(prices.py(), || {
            let raster = MemoryRaster::new(view.shape.rows, view.shape.cols, f64::wrap(view.values))?;
            Ok(with_rules(
                CostMap::from_prices(&raster, is_whole, radius, metadata, unpickled(marks))?,
                rules,
            ))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let map = self.map.current(py);
        let (moves, mean) = map.rules();
        let rules = (moves == Moves::Diagonal, moves == Moves::Squeeze, mean);
        let shape = self.metadata.shape();
        let radius = map.radius().map(|(length, walls)| {
            PyResult::Ok((length.to_string(), filled(py, shape, |codes| walls.read(shape.rect(), codes))?.0))
        });
        let place = Metadata::pickled(&self.metadata);
        let arguments =
            (self.prices(py)?, rules, map.is_whole(), radius.transpose()?, place, pickled(map.marks()));
        (py.get_type::<Self>(), arguments).into_pyobject(py)
    }

    #[staticmethod]
    fn decode(py: Python<'_>, grid: Cells<'_>, prices: Prices, rules: Rules, place: Place) -> PyResult<Self> {
        let builder = builder(prices, place)?;
        match grid {
            Cells::Text(text) => {
                let text = text.to_string_lossy();
                Self::make(py, || Ok(with_rules(builder.parse(&text)?, rules)))
            }
            Cells::Numbers(numbers) => {
                let raster = numbers.raster()?;
                Self::make(py, || Ok(with_rules(builder.raster(&*raster)?, rules)))
            }
        }
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        file: File,
        prices: Prices,
        rules: Rules,
        place: Place,
        walls: Option<(Legend, MapSettings)>,
        max_cells: Option<Object<'_, '_>>,
    ) -> PyResult<Self> {
        let walls = walls
            .map(|(legend, maps)| for_maps(walls_builder(legend, (None, None, None))?, maps))
            .transpose()?;
        let max_cells = max_cells.map(|limit| count(limit, "max_cells")).transpose()?;
        let builder = builder(prices, place)?
            .maybe(walls, CostMapBuilder::walls)
            .maybe(max_cells, CostMapBuilder::max_cells);
        let input = file.into();
        Self::make(py, || Ok(with_rules(builder.read_from(&input)?, rules)))
    }

    fn metadata(&self) -> Metadata {
        Metadata(self.metadata.clone())
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let map = self.map.current(py);
        run(py, || map.try_clone()).map(Self::new)
    }

    fn with_radius(&self, py: Python<'_>, radius: Object<'_, '_>) -> PyResult<Self> {
        let (map, radius) = (self.map.current(py), length(radius, "radius")?);
        Self::make(py, || map.with_radius(radius))
    }

    fn prices<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        let map = self.map.current(py);
        Ok(filled(py, self.metadata.shape(), |prices| map.fill_prices(prices))?.0)
    }

    fn get(&self, py: Python<'_>, given: Object<'_, '_>) -> PyResult<f64> {
        let cell = cell(given, "cell")?;
        self.metadata.shape().check(cell).map_err(exception)?;
        Ok(self.map.current(py).get(cell).unwrap_or_default())
    }

    /// `prices` has one for all cells, or one for each. If any is refused, nothing changes.
    fn assign(&self, py: Python<'_>, picks: Picks<'_>, prices: PyReadonlyArray1<'_, f64>) -> PyResult<()> {
        picks.check(self.metadata.shape())?;
        let prices = prices.as_slice()?;
        self.map.change(py, CostMap::try_clone, |map| {
            picks.cells().zip(prices).try_for_each(|(cell, &price)| map.check_change(cell, price))?;
            picks.cells().zip(prices.iter().cycle()).try_for_each(|(cell, &price)| map.set(cell, price))
        })
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        start: Object<'_, 'py>,
        goal: Object<'_, 'py>,
        max_cost: f64,
    ) -> PyResult<Option<Route<'py>>> {
        let map = self.map.current(py);
        let (start, goal) = (ends(&map, start, "start")?, ends(&map, goal, "goal")?);
        fields(py, run(py, || map.max_cost(max_cost).route(start, goal))?)
    }

    /// A single start, or a single goal, serves every trip.
    fn routes<'py>(
        &self,
        py: Python<'py>,
        starts: Object<'_, 'py>,
        goals: Object<'_, 'py>,
        max_cost: f64,
    ) -> PyResult<Vec<Option<Route<'py>>>> {
        let map = self.map.current(py);
        let (starts, goals) = (cells(starts, "starts")?, cells(goals, "goals")?);
        let count = match (starts.len(), goals.len()) {
            (1, count) | (count, 1) => count,
            (starts, goals) if starts == goals => starts,
            (starts, goals) => {
                let message = format!(
                    "there are {starts} starts and {goals} goals; give a goal for each start, or one for all"
                );
                return Err(PyValueError::new_err(message));
            }
        };
        let trips: Vec<(Cell, Cell)> =
            starts.iter().copied().cycle().zip(goals.iter().copied().cycle()).take(count).collect();
        let notes = [map.closed_note(&starts.into(), "start"), map.closed_note(&goals.into(), "goal")];
        warn(py, notes.iter().flatten())?;
        run(py, || map.max_cost(max_cost).routes(trips))?.into_iter().map(|route| fields(py, route)).collect()
    }

    fn costs<'py>(
        &self,
        py: Python<'py>,
        start: Object<'_, 'py>,
        max_cost: f64,
    ) -> PyResult<Array<'py, f64>> {
        let map = self.map.current(py);
        let start = ends(&map, start, "start")?;
        Ok(filled(py, self.metadata.shape(), |costs| map.max_cost(max_cost).fill_costs(&start, costs))?.0)
    }

    fn arrows(&self, py: Python<'_>, start: Object<'_, '_>, max_cost: f64) -> PyResult<ArrowGrid> {
        let map = self.map.current(py);
        let start = places(start, "start", map.marks())?;
        ArrowGrid::make(py, || map.max_cost(max_cost).arrows(start))
    }

    fn within<'py>(
        &self,
        py: Python<'py>,
        start: Object<'_, 'py>,
        max_cost: f64,
    ) -> PyResult<(CellArray<'py>, Bound<'py, PyArray1<f64>>)> {
        let map = self.map.current(py);
        let start = ends(&map, start, "start")?;
        let found = run(py, || map.within(start, max_cost))?;
        let cells = cell_array(py, found.len(), found.iter().map(|it| it.0))?;
        Ok((cells, PyArray1::from_iter(py, found.into_iter().map(|it| it.1))))
    }

    fn picture(
        &self,
        py: Python<'_>,
        field: Option<PyReadonlyArray2<'_, f64>>,
        route: Option<(PyReadonlyArray2<'_, i64>, f64)>,
        waypoints: Option<PyReadonlyArray2<'_, i64>>,
    ) -> PyResult<Picture> {
        let map = self.map.current(py);
        let field = field.as_ref().map(view_of).transpose()?;
        let route = route.map(|(cells, cost)| PyResult::Ok((cell_list(&cells)?, cost))).transpose()?;
        let waypoints = waypoints.as_ref().map(cell_list).transpose()?.unwrap_or_default();
        let route = route.as_ref().map(|(cells, cost)| (&cells[..], *cost));
        run(py, || map.scene_picture(CostScene { field, route, waypoints: &waypoints, ..map.scene() }))
            .map(Picture)
    }
}

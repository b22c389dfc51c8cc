//! The engine's four operations on blocks, from which `gridway.dask` builds its graph.

use gridway_core::arrows::blocks::{self, Block, Context, Rim};
use gridway_core::arrows::{ArrowDecoder, counts_fit};
use gridway_core::window::Source;
use gridway_core::{Message, Result, Shape};
use numpy::{PyArrayDescr, PyReadonlyArray2, dtype};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arrows::arrow_options;
use crate::call::{exception, run, warn};
use crate::convert::{Array, filled};
use crate::raster::{Numbers, view_of};
use crate::results::{Kind, Scope, for_one_task, solve};

type Pair = (usize, usize);

/// Refuses an empty grid and an unknown encoding.
#[pyfunction]
pub fn check_job(shape: Pair, encoding: Option<&str>) -> PyResult<()> {
    Shape::new(shape.0, shape.1).map_err(exception)?;
    arrow_options(encoding, None).map(drop)
}

/// The type of an unweighted result over a grid of this shape.
#[pyfunction]
pub fn dtype_of(py: Python<'_>, result: Kind, shape: Pair) -> Bound<'_, PyArrayDescr> {
    match result {
        Kind::Fates => dtype::<u8>(py),
        _ if counts_fit::<u32>(shape.into()) => dtype::<u32>(py),
        _ => dtype::<u64>(py),
    }
}

/// A chunk's arrow codes.
#[pyfunction]
pub fn decode_block<'py>(
    py: Python<'py>,
    values: Numbers<'py>,
    origin: Pair,
    encoding: &str,
    nodata: Option<f64>,
) -> PyResult<Array<'py, u8>> {
    let encoding = encoding.parse().map_err(exception)?;
    let raster = values.raster(f64::NAN)?;
    let shape = raster.shape();
    filled(py, shape, |codes, machine| {
        let decoder = ArrowDecoder::new(raster, encoding, nodata, for_one_task(machine));
        decoder.at(origin.into()).read(shape.rect(), codes)
    })
}

/// Calls `work` with a chunk as a block, and returns its result and the warning about its weights.
fn with_block<T>(
    (grid, origin): (Pair, Pair),
    codes: &PyReadonlyArray2<'_, u8>,
    weights: Option<&Numbers<'_>>,
    work: impl FnOnce(Block<'_>) -> PyResult<T>,
) -> PyResult<(T, Option<Message>)> {
    let cells = view_of(codes)?;
    let weights = weights.map(Numbers::weights).transpose()?;
    let source = weights.as_ref().map(|weights| weights as &dyn Source<f64>);
    let result = work(Block { grid: grid.into(), origin: origin.into(), cells: &cells, weights: source })?;
    Ok((result, weights.and_then(|weights| weights.warning())))
}

/// A chunk's rim.
#[pyfunction]
pub fn reduce(
    py: Python<'_>,
    result: Kind,
    grid: Pair,
    origin: Pair,
    codes: PyReadonlyArray2<'_, u8>,
    weights: Option<Numbers<'_>>,
) -> PyResult<Vec<u8>> {
    let (rim, warning) = with_block((grid, origin), &codes, weights.as_ref(), |block| {
        run(py, |machine| Ok(blocks::reduce(block, result.wants(), for_one_task(machine))?.to_bytes()))
    })?;
    warn(py, warning)?;
    Ok(rim)
}

fn read_rims(rims: &[PyBackedBytes]) -> Result<Vec<Rim>> {
    rims.iter().map(|bytes| Rim::from_bytes(bytes)).collect()
}

/// The rim of a rectangle of blocks, which are in row order.
#[pyfunction]
pub fn merge(py: Python<'_>, rims: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
    run(py, |_| Ok(blocks::merge(&read_rims(&rims)?)?.to_bytes()))
}

/// The context of each block of a rectangle. The whole grid has none of its own.
#[pyfunction]
pub fn push_down(py: Python<'_>, rims: Vec<PyBackedBytes>, context: Option<&[u8]>) -> PyResult<Vec<Vec<u8>>> {
    run(py, |_| {
        let context = context.map(Context::from_bytes).transpose()?;
        Ok(blocks::push_down(&read_rims(&rims)?, context.as_ref())?.iter().map(Context::to_bytes).collect())
    })
}

/// A chunk of the result.
#[pyfunction]
pub fn finish<'py>(
    py: Python<'py>,
    result: Kind,
    grid: Pair,
    origin: Pair,
    codes: PyReadonlyArray2<'py, u8>,
    weights: Option<Numbers<'py>>,
    context: &[u8],
) -> PyResult<Bound<'py, PyAny>> {
    let context = Context::from_bytes(context).map_err(exception)?;
    let work = |block: Block<'_>| solve(py, result, block, Scope::Chunk(&context));
    Ok(with_block((grid, origin), &codes, weights.as_ref(), work)?.0)
}

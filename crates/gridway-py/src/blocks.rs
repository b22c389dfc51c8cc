//! The four operations on blocks, from which `gridway.dask` builds its graph.

use gridway::internal::blocks::{self, Chunk};
use gridway::internal::{Shape, with_layer_type};
use gridway::{Encoding, Layer};
use numpy::{PyArrayDescr, PyReadonlyArray2, dtype};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::call::{exception, run, warn};
use crate::convert::{Array, filled, named};
use crate::raster::{Numbers, view_of};

type Pair = (usize, usize);

/// The type of a layer over a grid of this shape. Refuses an empty grid and an unknown encoding.
#[pyfunction]
pub fn dtype_of<'py>(
    py: Python<'py>,
    layer: &str,
    shape: Pair,
    encoding: &str,
    has_weights: bool,
) -> PyResult<Bound<'py, PyArrayDescr>> {
    let shape = Shape::new(shape.0, shape.1).map_err(exception)?;
    named::<Encoding>(encoding)?;
    Ok(
        with_layer_type!(named::<Layer>(layer)?.weighted_if(has_weights).number_type(shape), T => dtype::<T>(py)),
    )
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
    let encoding = named(encoding)?;
    let raster = values.raster()?;
    Ok(filled(py, raster.shape(), |codes| blocks::decode(&*raster, origin.into(), encoding, nodata, codes))?
        .0)
}

/// Calls `work` with the layer and the chunk that the arguments describe.
fn with_chunk<T>(
    (layer, grid, origin): (&str, Pair, Pair),
    codes: &PyReadonlyArray2<'_, u8>,
    weights: Option<&Numbers<'_>>,
    work: impl FnOnce(Layer, Chunk<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let layer = named::<Layer>(layer)?.weighted_if(weights.is_some());
    let weights = weights.map(Numbers::raster).transpose()?;
    work(
        layer,
        Chunk {
            grid: grid.into(),
            origin: origin.into(),
            codes: view_of(codes)?,
            weights: weights.as_deref(),
        },
    )
}

/// A chunk's rim.
#[pyfunction]
pub fn reduce(
    py: Python<'_>,
    layer: &str,
    grid: Pair,
    origin: Pair,
    codes: PyReadonlyArray2<'_, u8>,
    weights: Option<Numbers<'_>>,
) -> PyResult<Vec<u8>> {
    with_chunk((layer, grid, origin), &codes, weights.as_ref(), |layer, chunk| {
        let (rim, warning) = run(py, || chunk.reduce(layer))?;
        warn(py, &warning).map(|()| rim)
    })
}

/// The rim of a rectangle of blocks, which are in row order.
#[pyfunction]
pub fn merge(py: Python<'_>, rims: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
    run(py, || blocks::merge(&rims))
}

/// The context of each block of a rectangle. The whole grid has none of its own.
#[pyfunction]
pub fn push_down(py: Python<'_>, rims: Vec<PyBackedBytes>, context: Option<&[u8]>) -> PyResult<Vec<Vec<u8>>> {
    run(py, || blocks::push_down(&rims, context))
}

/// A chunk of the layer.
#[pyfunction]
pub fn finish<'py>(
    py: Python<'py>,
    layer: &str,
    grid: Pair,
    origin: Pair,
    codes: PyReadonlyArray2<'py, u8>,
    weights: Option<Numbers<'py>>,
    context: &[u8],
) -> PyResult<Bound<'py, PyAny>> {
    with_chunk((layer, grid, origin), &codes, weights.as_ref(), |layer, chunk| {
        with_layer_type!(layer.number_type(chunk.grid), T => {
            Ok(filled::<T, _>(py, chunk.codes.shape, |values| chunk.finish(layer, context, values))?.0.into_any())
        })
    })
}

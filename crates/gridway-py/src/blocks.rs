//! The four operations on blocks, from which `gridway.dask` builds its graph.

use gridway::Layer;
use gridway::internal::blocks::{self, Chunk};
use gridway::internal::{Meaning, Orientation, Shape, with_layer_type};
use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arguments::{ArrowSettings, Place, arrows_builder};
use crate::call::{exception, run, warn};
use crate::convert::{Array, filled, named};
use crate::metadata::Metadata;
use crate::raster::{Numbers, view_of};

type Pair = (usize, usize);

/// The nodata of a layer over a grid of this shape, as an array of the layer's type. Refuses an empty grid.
#[pyfunction]
pub fn nodata_of<'py>(
    py: Python<'py>,
    layer: &str,
    shape: Pair,
    has_weights: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let shape = Shape::new(shape.0, shape.1).map_err(exception)?;
    let layer = named::<Layer>(layer)?.weighted_if(has_weights);
    Ok(
        with_layer_type!(layer.number_type(shape), T => PyArray1::from_slice(py, &[layer.nodata::<T>()]).into_any()),
    )
}

/// The orientation of a lazy grid, for `decode_block`. Refuses bad settings, and warns of a place that is followed.
#[pyfunction]
pub fn orientation_of(py: Python<'_>, settings: ArrowSettings, place: Place) -> PyResult<u8> {
    let (orientation, note) = arrows_builder(settings, place)?.lazy_orientation().map_err(exception)?;
    warn(py, &note).map(|()| orientation.to_byte())
}

/// A chunk's arrow codes.
#[pyfunction]
pub fn decode_block<'py>(
    py: Python<'py>,
    values: Numbers<'py>,
    origin: Pair,
    encoding: &str,
    nodata: Vec<f64>,
    orientation: u8,
) -> PyResult<Array<'py, u8>> {
    let meaning =
        Meaning { encoding: named(encoding)?, nodata, orientation: Orientation::from_byte(orientation) };
    let raster = values.raster()?;
    let (codes, notes) =
        filled(py, raster.shape(), |codes| blocks::decode(&*raster, origin.into(), meaning, codes))?;
    warn(py, &notes).map(|()| codes)
}

/// Calls `work` with the layer and the chunk that the arguments describe.
fn with_chunk<T>(
    (layer, grid, origin): (String, Pair, Pair),
    codes: &PyReadonlyArray2<'_, u8>,
    weights: Option<&Numbers<'_>>,
    place: Option<&Metadata>,
    work: impl FnOnce(Layer, Chunk<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let layer = named::<Layer>(&layer)?.weighted_if(weights.is_some());
    let weights = weights.map(Numbers::raster).transpose()?;
    work(
        layer,
        Chunk {
            grid: grid.into(),
            origin: origin.into(),
            codes: view_of(codes)?,
            weights: weights.as_deref(),
            place: place.map(|place| &place.0),
        },
    )
}

/// A chunk's rim.
#[pyfunction]
pub fn reduce(
    py: Python<'_>,
    block: (String, Pair, Pair),
    codes: PyReadonlyArray2<'_, u8>,
    weights: Option<Numbers<'_>>,
    place: Option<&Metadata>,
) -> PyResult<Vec<u8>> {
    with_chunk(block, &codes, weights.as_ref(), place, |layer, chunk| {
        let (rim, warnings) = run(py, || chunk.reduce(layer))?;
        warn(py, &warnings).map(|()| rim)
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
    block: (String, Pair, Pair),
    codes: PyReadonlyArray2<'py, u8>,
    weights: Option<Numbers<'py>>,
    place: Option<&Metadata>,
    context: &[u8],
) -> PyResult<Bound<'py, PyAny>> {
    with_chunk(block, &codes, weights.as_ref(), place, |layer, chunk| {
        with_layer_type!(layer.number_type(chunk.grid), T => {
            Ok(filled::<T, _>(py, chunk.codes.shape, |values| chunk.finish(layer, context, values))?.0.into_any())
        })
    })
}

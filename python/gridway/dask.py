"""Arrow grids on Dask: lazy results with the input's chunks, equal to those of `gridway.Arrows`.

Each function takes a Dask array or an xarray `DataArray`, and returns the same kind. Any chunking works, and
paths and loops may cross chunks any number of times.

>>> import dask.array as da
>>> flow = da.from_array(np.array([[1, 1, 4], [1, 16, 4]]), chunks=(1, 2))
>>> gridway.dask.accumulation(flow).compute().tolist()
[[1, 2, 3], [2, 2, 4]]
"""

from __future__ import annotations

from typing import Any

try:
    import dask.array as da
except ModuleNotFoundError:
    raise ImportError("gridway.dask needs Dask; install it with: pip install 'dask[array]'") from None

import numpy as np

from . import _native
from ._graph import build
from ._inputs import as_array, as_nodata, named, one_band
from ._xarray import Axes, bare_weights, fill_value, is_labelled

__all__ = ["accumulation", "basins", "fates", "steps"]

#: The attributes of a DataArray that say where it lies. The others describe its values, and are dropped.
_PLACE = ("crs", "grid_mapping", "res", "transform")


def fates(array: Any, *, encoding: str = "esri", nodata: float | None = None) -> Any:
    """As `Arrows.fates`: 1 where a path escapes, 2 where it stops, 3 where it is trapped, 0 at void."""
    return _lazy("fates", array, encoding, nodata)


def basins(array: Any, *, encoding: str = "esri", nodata: float | None = None) -> Any:
    """As `Arrows.basins`: the number of each path's end, with the ends in the whole grid's row order."""
    return _lazy("basins", array, encoding, nodata)


def steps(array: Any, *, encoding: str = "esri", nodata: float | None = None) -> Any:
    """As `Arrows.steps`: the moves until each path has left, or stands on its stop or its loop."""
    return _lazy("steps", array, encoding, nodata)


def accumulation(
    array: Any, *, weights: Any = None, encoding: str = "esri", nodata: float | None = None
) -> Any:
    """As `Arrows.accumulation`: the cells, or the `weights`, whose paths visit each cell."""
    return _lazy("accumulation", array, encoding, nodata, weights)


def _lazy(layer: str, array: Any, encoding: str, nodata: float | None, weights: Any = None) -> Any:
    if is_labelled(array):
        weights = bare_weights(weights, Axes.of_array(array))
        values = _lazy(layer, array.data, encoding, fill_value(array) if nodata is None else nodata, weights)
        place = {key: array.attrs[key] for key in _PLACE if key in array.attrs}
        labelled = type(array)(values, array.coords, array.dims, layer, place)
        labelled.encoding = {key: array.encoding[key] for key in _PLACE if key in array.encoding}
        return labelled

    weights = bare_weights(weights, None)
    array = _chunked(array, "the grid")
    grid = one_band(array, "the grid")
    # Whatever can be refused without a value being read is refused now.
    nodata = as_nodata(nodata, grid)
    dtype = _native.dtype_of(layer, grid.shape, named(encoding) or encoding, weights is not None)
    if weights is not None:
        weights = one_band(_chunked(weights, "the weights"), "the weights")
        if weights.shape != grid.shape:
            raise ValueError(
                f"the weights have the shape {weights.shape}, but the grid has {grid.shape}; "
                "give one weight for each cell"
            )
        weights = weights.rechunk(grid.chunks)
    values = build(layer, dtype, grid, weights, encoding, nodata)
    return values if array.ndim == 2 else values[None]


def _chunked(values: Any, what: str) -> Any:
    array = da.asanyarray(values if hasattr(values, "dtype") else as_array(values, what))
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what} must hold integers, floats or bools, not {array.dtype}")
    if np.isnan(array.shape).any():
        raise ValueError(f"the chunks of {what} have unknown sizes; call compute_chunk_sizes() first")
    return array

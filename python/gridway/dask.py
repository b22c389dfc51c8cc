"""Arrows and heights on Dask: lazy results with the input's chunks, equal to those in memory.

Each function takes a Dask array or an xarray `DataArray`, and returns the same kind. Any chunking works, and
paths and loops may cross chunks any number of times. The codes of a `DataArray` follow its place, unless
`first_row` says otherwise, and its result declares a `_FillValue`.

>>> import dask.array as da
>>> flow = da.from_array(np.array([[1, 1, 4], [1, 16, 4]]), chunks=(1, 2))
>>> gridway.dask.accumulation(flow).compute().tolist()
[[1, 2, 3], [2, 2, 4]]
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

try:
    import dask.array as da
except ModuleNotFoundError:
    raise ImportError("gridway.dask needs Dask; install it with: pip install 'dask[array]'") from None

import numpy as np

from . import _graph, _height_graph, _native
from ._arrows import arrow_settings
from ._graph import Chunked, Grid, Meaning
from ._height_graph import Reading
from ._inputs import as_array, as_values, one_band
from ._line_up import bare_weights
from ._nodata import fits
from ._xarray import Axes, crs_of, heading_of, is_labelled, place_of, transform_of
from ._xarray_values import unlabelled

if TYPE_CHECKING:
    from ._types import CellsLike, CrsLike, Place, TransformLike, Values

__all__ = ["accumulation", "area", "arrows", "basins", "fates", "filled", "steps"]

#: The attributes of a DataArray that say where it lies. The others describe its values, and are dropped.
_PLACE = ("crs", "grid_mapping", "res", "transform")


def fates(array: Any, *, encoding: str = "esri", nodata: Values = None, first_row: str | None = None) -> Any:
    """As `Arrows.fates`: 1 where a path escapes, 2 where it stops, 3 where it is trapped, 0 at void."""
    return _lazy("fates", array, arrow_settings(encoding, nodata, first_row, array))


def basins(array: Any, *, encoding: str = "esri", nodata: Values = None, first_row: str | None = None) -> Any:
    """As `Arrows.basins`: the number of each path's end, with the ends in the whole grid's row order."""
    return _lazy("basins", array, arrow_settings(encoding, nodata, first_row, array))


def steps(array: Any, *, encoding: str = "esri", nodata: Values = None, first_row: str | None = None) -> Any:
    """As `Arrows.steps`: the moves until each path has left, or stands on its stop or its loop."""
    return _lazy("steps", array, arrow_settings(encoding, nodata, first_row, array))


def accumulation(
    array: Any,
    *,
    weights: Any = None,
    encoding: str = "esri",
    nodata: Values = None,
    first_row: str | None = None,
) -> Any:
    """As `Arrows.accumulation`: the cells, or the `weights`, whose paths visit each cell."""
    return _lazy("accumulation", array, arrow_settings(encoding, nodata, first_row, array), weights)


def area(
    array: Any,
    *,
    encoding: str = "esri",
    nodata: Values = None,
    first_row: str | None = None,
    transform: TransformLike | None = None,
    crs: CrsLike | None = None,
    cell_size: str | None = None,
) -> Any:
    """As `Arrows.area`: the km² that drain through each cell, for a grid of direction codes.

    A `DataArray` brings its place. Any other array needs `transform` and `crs`, or `cell_size`.
    """
    settings = arrow_settings(encoding, nodata, first_row, array)
    return _lazy("area", array, settings, place=place_of(array, transform, crs, cell_size))


def filled(array: Any, *, nodata: Values = None, sinks: CellsLike | None = None) -> Any:
    """As `Heights.filled`: the heights with every depression filled, in their own type."""
    return _drained("filled", array, nodata, sinks, (None, None, None))


def arrows(
    array: Any,
    *,
    nodata: Values = None,
    sinks: CellsLike | None = None,
    transform: TransformLike | None = None,
    crs: CrsLike | None = None,
    cell_size: str | None = None,
) -> Any:
    """As `Heights.arrows`, as `esri` codes with 255 at void.

    Level ground that crosses chunks may be drained another way than in memory, by the same rules.

    >>> import dask.array as da
    >>> gridway.dask.arrows(da.from_array(np.array([[3, 2, 1], [4, 3, 2]]), chunks=2)).compute().tolist()
    [[1, 1, 1], [128, 128, 64]]
    """
    return _drained("arrows", array, nodata, sinks, place_of(array, transform, crs, cell_size))


def _lazy(
    layer: str, array: Any, settings: _native._ArrowSettings, weights: Any = None, place: Place | None = None
) -> Any:
    cells = _one_band(array, "the grid")
    grid = Grid(cells.array.shape, place or (transform_of(array), crs_of(array, warns=False), None))
    # Whatever can be refused without a value being read is refused now.
    (nodata,) = _native.nodata_of(layer, grid.shape, weights is not None)
    meaning = Meaning(settings[0] or "esri", settings[1], _native.orientation_of(settings, grid.place))
    if layer == "area":
        grid.metadata().check_areas()
    given = [cells]
    if weights is not None:
        weights, stated = bare_weights(weights, grid.metadata(), Axes.of_array(array))
        weights = one_band(_chunked(weights, "the weights"), "the weights")
        if weights.shape != grid.shape:
            raise ValueError(
                f"the weights have the shape {weights.shape}, but the grid has {grid.shape}; "
                "give one weight for each cell"
            )
        given.append(Chunked(weights.rechunk(cells.array.chunks), stated))
    return _like(array, _graph.build(layer, nodata.dtype, given, grid, meaning), layer, nodata)


def _drained(result: str, array: Any, nodata: Values, sinks: CellsLike | None, place: Place) -> Any:
    heights = _one_band(array, "the heights")
    grid = Grid(heights.array.shape, place, heading_of(array) if place[0] is None else None)
    values = as_values(nodata, "nodata", array)
    checked = _native.HeightBlock(
        grid.metadata(), (0, 0, *grid.shape), values, [] if sinks is None else sinks
    )
    fill, packing = heights.stated or (None, None)
    dtype: np.dtype[Any]
    if result == "arrows":
        dtype, void = np.dtype(np.uint8), 255.0
    elif packing:
        dtype, void = np.dtype(np.float64), np.nan
    else:
        dtype, void = heights.array.dtype, next(iter(values), np.nan if fill is None else fill)
    lazy = _height_graph.build(result, dtype, heights, Reading(grid, values, checked.sinks()))
    return _like(array, lazy, result, dtype.type(void) if dtype.kind != "b" and fits(void, dtype) else None)


def _one_band(array: Any, what: str) -> Chunked:
    data, stated = unlabelled(array) if is_labelled(array) else (array, None)
    return Chunked(one_band(_chunked(data, what), what), stated)


def _like(array: Any, values: Any, name: str, nodata: Any) -> Any:
    """A result with the dimensions of its input and, if that is a DataArray, with its place."""
    values = values if np.ndim(array) == 2 else values[None]
    if not is_labelled(array):
        return values
    attrs = {key: array.attrs[key] for key in _PLACE if key in array.attrs}
    attrs |= {} if nodata is None else {"_FillValue": nodata}
    labelled = type(array)(values, array.coords, array.dims, name, attrs)
    labelled.encoding = {key: array.encoding[key] for key in _PLACE if key in array.encoding}
    return labelled


def _chunked(values: Any, what: str) -> Any:
    array = da.asanyarray(values if hasattr(values, "dtype") else as_array(values, what))
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what} must hold integers, floats or bools, not {array.dtype}")
    if np.isnan(array.shape).any():
        raise ValueError(f"the chunks of {what} have unknown sizes; call compute_chunk_sizes() first")
    return array

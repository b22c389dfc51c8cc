"""What a `DataArray` says of its place and its nodata, and how a result says the same.

The conventions are those of CF and rioxarray: coordinates are the centres of cells, and a scalar coordinate,
the grid mapping, carries the coordinate system.
"""

from __future__ import annotations

import sys
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._place import as_crs, as_transform

if TYPE_CHECKING:
    from collections.abc import Hashable

    import xarray
    from numpy.typing import NDArray

    from ._types import CrsLike, Transform, TransformLike

_LONGITUDES, _LATITUDES = ("lon", "longitude"), ("lat", "latitude")
_GRID_MAPPING = "spatial_ref"
#: How far, in cells, a coordinate may lie from an even spacing; and from the transform that is stated.
_TOLERANCE, _STATED_TOLERANCE = 0.01, 1e-6


def is_labelled(array: object) -> bool:
    # Whoever holds a DataArray has imported xarray.
    return "xarray" in sys.modules and isinstance(array, sys.modules["xarray"].DataArray)


def fill_value(array: Any) -> float | None:
    """The nodata of a DataArray of numbers that has not been decoded to NaN. None for any other array."""
    if not is_labelled(array) or array.dtype.kind not in "iuf":
        return None
    stated = np.asarray(array.attrs.get("_FillValue", array.attrs.get("nodata")))
    return stated.item() if stated.size == 1 and stated.dtype.kind in "iuf" else None


@dataclass(frozen=True)
class Axes:
    """The dimensions of a grid's rows and columns, and the coordinates of those that have any."""

    dims: tuple[Hashable, Hashable]
    coords: dict[Hashable, NDArray[Any]]

    @classmethod
    def of_array(cls, array: Any) -> Axes | None:
        """A DataArray's own, so that results line up with it to the last digit."""
        if not is_labelled(array) or array.ndim < 2:
            return None
        dims = array.dims[-2:]
        return cls(dims, {dim: array[dim].values.copy() for dim in dims if dim in array.coords})

    @classmethod
    def of_transform(cls, transform: Transform | None, shape: tuple[int, int]) -> Axes:
        """A grid that is turned, or has no place, gets no coordinates along its dimensions."""
        if transform is None:
            return cls(("y", "x"), {})
        a, b, _, d, e, _ = transform
        rows, cols = map(np.arange, shape)
        if b == d == 0:
            return cls(
                ("y", "x"), {"y": _centres(transform, rows, 0)[1], "x": _centres(transform, 0, cols)[0]}
            )
        if a == e == 0:
            return cls(
                ("x", "y"), {"x": _centres(transform, rows, 0)[0], "y": _centres(transform, 0, cols)[1]}
            )
        return cls(("y", "x"), {})


def _centres(transform: Transform, rows: Any, cols: Any) -> tuple[Any, Any]:
    """Summed in rioxarray's order, since xarray lines two arrays up only where every bit agrees."""
    a, b, c, d, e, f = transform
    return a * cols + b * rows + (a * 0.5 + b * 0.5 + c), d * cols + e * rows + (d * 0.5 + e * 0.5 + f)


def lined_up(array: Any, axes: Axes | None, what: str) -> Any:
    """A DataArray with its dimensions in the grid's order. It must run the grid's way along each."""
    if axes is None:
        return array
    if array.dims[-2:] != axes.dims:
        array = array.transpose(..., *axes.dims, missing_dims="ignore")
    for dim in set(axes.coords) & set(array.indexes):
        ours, theirs = axes.coords[dim], array.indexes[dim]
        if min(len(ours), len(theirs)) > 1 and (ours[0] < ours[-1]) != (theirs[0] < theirs[-1]):
            raise ValueError(f"the {what} run the other way along {dim!r}; use {what}.reindex_like(grid)")
    return array


def bare_weights(weights: Any, axes: Axes | None) -> Any:
    """Weights that may be labelled as a bare array, lined up with the grid and with NaN for nodata."""
    if not is_labelled(weights):
        return weights
    weights, fill = lined_up(weights, axes, "weights"), fill_value(weights)
    return (weights if fill is None else weights.where(weights != fill)).data


def place_of(
    grid: object, transform: TransformLike | None, crs: CrsLike | None
) -> tuple[Transform | None, str | None]:
    """The place that the user gave for a grid, and else the one that the grid brings."""
    return as_transform(transform) or _transform_of(grid), as_crs(crs) or _crs_of(grid)


def _transform_of(array: Any) -> Transform | None:
    """The transform of a DataArray, if its cells are evenly spaced. Its coordinates count before its
    attributes, which go stale when it is sliced.
    """
    if not is_labelled(array) or array.ndim < 2:
        return None
    dims, stated = array.dims[-2:], _stated_transform(array)
    down, across = (array[dim] if dim in array.coords else None for dim in dims)
    if {"xc", "yc"} <= set(array.coords):
        x, y = array.coords["xc"], array.coords["yc"]
    elif down is None or across is None:
        return stated if down is None and across is None else None
    elif _counts_cells(down) and _counts_cells(across):
        return None
    else:
        x, y = (down, across) if _is_x(down) and not _is_x(across) else (across, down)
    a, b, c, d, e, f = stated or (np.nan,) * 6
    for_x, for_y = _fit(x, dims, a, b, c), _fit(y, dims, d, e, f)
    return (*for_x, *for_y) if for_x and for_y and _native.is_place((*for_x, *for_y), None) else None


def _counts_cells(axis: Any) -> bool:
    """Whether coordinates are 0, 1, 2, ..., or integers that are a slice of those."""
    first = axis.values[0] if axis.dtype.kind in "iu" and axis.size else 0
    return np.array_equal(axis, first + np.arange(axis.size))


def _is_x(axis: Any) -> bool:
    return str(axis.name).lower() in ("x", "easting", *_LONGITUDES) or axis.attrs.get("axis") == "X"


def _fit(
    coordinate: Any, dims: tuple[Hashable, Hashable], across: float, down: float, corner: float
) -> tuple[float, float, float] | None:
    """How a coordinate grows with each column and each row, and its value at the grid's outer corner.

    The stated three are taken as far as they fit, since they have lost no digits.
    """
    if coordinate.dtype.kind not in "iuf" or not coordinate.size or not set(coordinate.dims) <= set(dims):
        return None
    stored = coordinate.variable.set_dims(dims).values
    rounding = float(np.spacing(np.abs(stored).max())) if stored.dtype.kind == "f" else 0.0
    centres = stored.astype(np.float64)
    rows, cols = (indices + 0.5 for indices in np.indices(centres.shape, sparse=True))

    def steps(dim: Hashable, line: NDArray[Any], stated: float) -> tuple[float, float]:
        """The stated step along a dimension, and the one that is found."""
        if dim not in coordinate.dims:
            return 0.0, 0.0
        return stated, float(line[-1] - line[0]) / (len(line) - 1) if len(line) > 1 else stated

    down, found_down = steps(dims[0], centres[:, 0], down)
    across, found_across = steps(dims[1], centres[0], across)
    first = float(centres[0, 0])
    for *plane, tolerance in [
        (across, down, corner, _STATED_TOLERANCE),
        (across, down, first - (across + down) / 2, _STATED_TOLERANCE),
        (found_across, found_down, first - (found_across + found_down) / 2, _TOLERANCE),
    ]:
        error = np.abs(plane[0] * cols + plane[1] * rows + plane[2] - centres).max()
        if error <= tolerance * np.hypot(plane[0], plane[1]) + rounding:
            return plane[0], plane[1], plane[2]
    return None


def _grid_mapping(array: Any) -> dict[str, Any]:
    name = array.encoding.get("grid_mapping", array.attrs.get("grid_mapping", _GRID_MAPPING))
    return dict(array.coords[name].attrs) if isinstance(name, str) and name in array.coords else {}


def _stated_transform(array: Any) -> Transform | None:
    try:
        if text := _grid_mapping(array).get("GeoTransform"):
            c, a, b, f, d, e = map(float, str(text).split())
        else:
            a, b, c, d, e, f = as_transform(array.attrs.get("transform")) or (0.0,) * 6
    except (TypeError, ValueError):
        return None  # The attribute means something else.
    return (a, b, c, d, e, f) if _native.is_place((a, b, c, d, e, f), None) else None


def _crs_of(array: Any) -> str | None:
    """The coordinate system of a DataArray. With none stated, latitudes and longitudes are WGS 84."""
    if not is_labelled(array):
        return None
    mapping = _grid_mapping(array)
    stated = mapping.get("crs_wkt", mapping.get("spatial_ref", array.attrs.get("crs")))
    if isinstance(stated, int | np.integer):
        stated = f"EPSG:{stated}"
    if isinstance(stated, str) or hasattr(stated, "to_wkt"):
        crs = (as_crs(stated) or "").removeprefix("+init=")
        if crs and not _native.is_place(None, crs):
            fix = 'name it with crs=, as a code such as "EPSG:4326" or as well-known text'
            warnings.warn(f"the coordinate system {crs!r} is left out; {fix}", stacklevel=4)
            return None
        return crs or None
    names = {str(dim).lower() for dim in array.dims[-2:] if dim in array.coords}
    is_geographic = names.intersection(_LONGITUDES) and names.intersection(_LATITUDES)
    return "EPSG:4326" if is_geographic and stated is None else None


def labelled(
    values: NDArray[Any], nodata: float | None, axes: Axes | None, grid: _native.Metadata
) -> xarray.DataArray:
    """A result as a DataArray."""
    try:
        import xarray
    except ModuleNotFoundError:
        raise ImportError("to_xarray needs xarray; install it with: pip install xarray") from None

    transform, wkt = grid.transform(), grid.wkt()
    axes = axes or Axes.of_transform(transform, grid.shape())
    coords: dict[Hashable, Any] = dict(axes.coords)
    mapping = {} if wkt is None else {"crs_wkt": wkt, "spatial_ref": wkt}
    if transform is not None:
        a, b, c, d, e, f = transform
        mapping["GeoTransform"] = " ".join(map(repr, (c, a, b, f, d, e)))
        if (a or e) and (b or d):
            x, y = _centres(transform, *np.indices(grid.shape(), sparse=True))
            coords |= {"xc": (axes.dims, x), "yc": (axes.dims, y)}
    attrs: dict[str, Any] = {} if nodata is None else {"_FillValue": values.dtype.type(nodata)}
    if mapping:
        coords[_GRID_MAPPING] = (), 0, mapping
        # As an attribute, and not in the encoding, it is still a coordinate when a file is opened again.
        attrs["grid_mapping"] = _GRID_MAPPING
    return xarray.DataArray(values, coords, axes.dims, attrs=attrs)

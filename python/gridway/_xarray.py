"""What a `DataArray` says of its place.

The conventions are those of CF and rioxarray: coordinates are the centres of cells, and a scalar coordinate,
the grid mapping, carries the coordinate system.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from . import _native
from ._place import as_crs, as_quantity, as_transform

if TYPE_CHECKING:
    from collections.abc import Hashable

    from numpy.typing import NDArray

    from ._types import CrsLike, Heading, Place, Transform, TransformLike

_LONGITUDES, _LATITUDES = ("lon", "longitude", "degrees_east"), ("lat", "latitude", "degrees_north")
_X_MARKS = (*_LONGITUDES, "x", "easting", "rlon", "grid_longitude", "projection_x_coordinate")
GRID_MAPPING = "spatial_ref"
#: How far, in cells, a coordinate may lie from an even spacing; and from the transform that is stated.
_TOLERANCE, _STATED_TOLERANCE = 0.01, 1e-6


def is_labelled(array: object) -> TypeGuard[Any]:
    # Whoever holds a DataArray has imported xarray.
    return "xarray" in sys.modules and isinstance(array, sys.modules["xarray"].DataArray)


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

    def are_uneven(self) -> bool:
        steps = [np.diff(axis.astype(float)) for axis in self.coords.values() if axis.dtype.kind in "iuf"]
        return any(step.size and np.ptp(step) > abs(step.mean()) / 10 for step in steps)

    @classmethod
    def of_transform(cls, transform: Transform | None, shape: tuple[int, int]) -> Axes:
        """A grid that is turned, or has no place, gets no coordinates along its dimensions."""
        if transform is None:
            return cls(("y", "x"), {})
        a, b, _, d, e, _ = transform
        rows, cols = map(np.arange, shape)
        if b == d == 0:
            return cls(
                ("y", "x"), {"y": centres_of(transform, rows, 0)[1], "x": centres_of(transform, 0, cols)[0]}
            )
        if a == e == 0:
            return cls(
                ("x", "y"), {"x": centres_of(transform, rows, 0)[0], "y": centres_of(transform, 0, cols)[1]}
            )
        return cls(("y", "x"), {})


def centres_of(transform: Transform, rows: Any, cols: Any) -> tuple[Any, Any]:
    """Summed in rioxarray's order, since xarray lines two arrays up only where every bit agrees."""
    a, b, c, d, e, f = transform
    return a * cols + b * rows + (a * 0.5 + b * 0.5 + c), d * cols + e * rows + (d * 0.5 + e * 0.5 + f)


def place_of(
    grid: object, transform: TransformLike | None, crs: CrsLike | None, cell_size: str | None = None
) -> Place:
    """The place that the user gave for a grid, and else the one that the grid brings."""
    side = None if cell_size is None else as_quantity(cell_size, "cell_size", "30m")
    return as_transform(transform) or transform_of(grid), as_crs(crs) or crs_of(grid), side


def transform_of(array: Any) -> Transform | None:
    """The transform of a DataArray, if its cells are evenly spaced. Its coordinates count before its
    attributes, which go stale when it is sliced.
    """
    if not is_labelled(array) or array.ndim < 2:
        return None
    dims, stated = array.dims[-2:], _stated_transform(array)
    down, across = (_unwrapped(array[dim]) if dim in array.coords else None for dim in dims)
    if {"xc", "yc"} <= set(array.coords):
        x, y = array.coords["xc"], array.coords["yc"]
    elif geographic := _geographic_coordinates(array):
        x, y = geographic
    elif down is None or across is None:
        return stated if down is None and across is None else None
    elif _counts_cells(down) and _counts_cells(across):
        return None
    else:
        x, y = (down, across) if _is_x(down) and not _is_x(across) else (across, down)
    a, b, c, d, e, f = stated or (np.nan,) * 6
    for_x, for_y = _fit(x, dims, a, b, c), _fit(y, dims, d, e, f)
    return (*for_x, *for_y) if for_x and for_y and _native.is_place((*for_x, *for_y), None) else None


def heading_of(array: Any) -> Heading | None:
    """Which way a DataArray lies whose coordinates make no transform, as when they are unevenly spaced."""
    if not is_labelled(array) or array.ndim < 2:
        return None
    down, across = _lines(array)
    by_columns = _is_x(down) and not _is_x(across)

    def rises(axis: Any) -> bool | None:
        is_coordinate = axis.dtype.kind in "iuf" and axis.size > 1 and not _counts_cells(axis)
        return bool(axis.values[-1] > axis.values[0]) if is_coordinate else None

    x, y = map(rises, (down, across) if by_columns else (across, down))
    if transform_of(array) or (x is None and y is None):
        return None
    return (True, x is False, y is True) if by_columns else (False, y is True, x is False)


def _geographic_coordinates(array: Any) -> tuple[Any, Any] | None:
    """The longitudes and latitudes of a DataArray whose dimensions have no coordinates that place it."""
    dims = array.dims[-2:]
    spanning = [
        it
        for it in array.coords.values()
        if it.size > 1 and set(it.dims) <= set(dims) and it.name not in dims
    ]
    lon, lat = (
        next((it for it in spanning if _is_marked(it, marks)), None) for marks in (_LONGITUDES, _LATITUDES)
    )
    if lon is None or lat is None or not all(_counts_cells(array[dim]) for dim in dims):
        return None
    return (_unwrapped(lon), lat) if {lon.dtype.kind, lat.dtype.kind} <= set("iuf") else None


def _lines(array: Any) -> tuple[Any, Any]:
    """The coordinates that run down the first column, and across the first row."""
    dims = array.dims[-2:]
    if not (geographic := _geographic_coordinates(array)):
        return _unwrapped(array[dims[0]]), _unwrapped(array[dims[1]])
    (lon_down, lon_across), (lat_down, lat_across) = (
        [it.isel({other: 0}, missing_dims="ignore") for other in dims[::-1]] for it in geographic
    )
    by_columns = np.ptp(lat_across.values) > np.ptp(lat_down.values)
    return (lon_down, lat_across) if by_columns else (lat_down, lon_across)


def _unwrapped(axis: Any) -> Any:
    """Longitudes that cross the date line, counted on past it."""
    if axis.dtype.kind not in "iuf" or axis.size < 3 or not _is_marked(axis, _LONGITUDES):
        return axis
    has_jump = axis.shape[-1] > 1 and np.abs(np.diff(axis.values.astype(float))).max() > 180
    return axis.copy(data=np.unwrap(axis.values.astype(float), period=360)) if has_jump else axis


def _counts_cells(axis: Any) -> bool:
    """Whether coordinates are 0, 1, 2, ..., or integers that are a slice of those and no degrees."""
    is_placed = _is_marked(axis, _LONGITUDES + _LATITUDES) or GRID_MAPPING in axis.coords
    first = axis.values[0] if axis.dtype.kind in "iu" and axis.size and not is_placed else 0
    return np.array_equal(axis, first + np.arange(axis.size))


def _is_marked(axis: Any, marks: tuple[str, ...]) -> bool:
    """By its name, or by any of the attributes with which CF marks it."""
    own = (axis.name, *(axis.attrs.get(key) for key in ("axis", "standard_name", "units")))
    return any(str(mark).lower() in marks for mark in own)


def _is_x(axis: Any) -> bool:
    return _is_marked(axis, _X_MARKS)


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
    name = array.encoding.get("grid_mapping", array.attrs.get("grid_mapping", GRID_MAPPING))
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


def crs_of(array: Any, *, warns: bool = True) -> str | None:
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
            if warns:
                _native.warn_caller(f"the coordinate system {crs!r} is left out; {fix}")
            return None
        return crs or None
    names = {str(dim).lower() for dim in array.dims[-2:] if dim in array.coords}
    is_geographic = (names.intersection(_LONGITUDES) and names.intersection(_LATITUDES)) or (
        array.ndim > 1 and _geographic_coordinates(array)
    )
    return "EPSG:4326" if is_geographic and stated is None else None

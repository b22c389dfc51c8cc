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
#: How far a coordinate may lie from its place on an even axis, in cells.
_TOLERANCE = 0.01


def is_labelled(array: object) -> bool:
    # Whoever holds a DataArray has imported xarray.
    return "xarray" in sys.modules and isinstance(array, sys.modules["xarray"].DataArray)


def fill_value(array: Any) -> Any:
    """The nodata of a DataArray that has not been decoded to NaN. None for any other array."""
    return array.attrs.get("_FillValue", array.attrs.get("nodata")) if is_labelled(array) else None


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
        a, b, c, d, e, f = transform
        rows, cols = (np.arange(side) + 0.5 for side in shape)
        if b == d == 0:
            return cls(("y", "x"), {"y": e * rows + f, "x": a * cols + c})
        if a == e == 0:
            return cls(("x", "y"), {"x": b * rows + c, "y": d * cols + f})
        return cls(("y", "x"), {})


def place_of(
    grid: object, transform: TransformLike | None, crs: CrsLike | None
) -> tuple[Transform | None, str | None]:
    """The place that the user gave for a grid, and else the one that the grid brings."""
    return as_transform(transform) or _transform_of(grid), as_crs(crs) or _crs_of(grid)


def _transform_of(array: Any) -> Transform | None:
    """The transform of a DataArray, if its cells are evenly spaced. Its coordinates count before its
    attributes, which go stale when it is sliced.
    """
    if (axes := Axes.of_array(array)) is None:
        return None
    stated = _stated_transform(array)
    if len(axes.coords) < 2 or any(it.dtype.kind not in "iuf" or not it.size for it in axes.coords.values()):
        return stated
    if all(np.array_equal(values, np.arange(len(values))) for values in axes.coords.values()):
        return None

    rows_are_x = _is_x(array[axes.dims[0]]) and not _is_x(array[axes.dims[1]])
    x, y = (axes.coords[dim] for dim in (axes.dims if rows_are_x else axes.dims[::-1]))
    a, _, c, _, e, f = stated or (np.nan,) * 6
    across, down = _even_axis(x, a, c), _even_axis(y, e, f)
    if across is None or down is None:
        return None
    (width, left), (height, top) = across, down
    return (0.0, width, left, height, 0.0, top) if rows_are_x else (width, 0.0, left, 0.0, height, top)


def _is_x(axis: Any) -> bool:
    return str(axis.name).lower() in ("x", "easting", *_LONGITUDES) or axis.attrs.get("axis") == "X"


def _even_axis(centres: NDArray[Any], stated_step: float, stated_edge: float) -> tuple[float, float] | None:
    """The step and the first edge. Stated ones are taken where they fit, since they have lost no digits."""
    count, first, last = len(centres), float(centres[0]), float(centres[-1])
    found_step = (last - first) / (count - 1) if count > 1 else np.nan
    rounding = float(np.spacing(np.abs(centres).max())) if centres.dtype.kind == "f" else 0.0
    for step, edge, share in [
        (stated_step, stated_edge, 1e-6),
        (stated_step, first - stated_step / 2, 1e-6),
        (found_step, first - found_step / 2, _TOLERANCE),
    ]:
        error = np.abs(edge + step * (np.arange(count) + 0.5) - centres).max()
        if step and error <= share * abs(step) + rounding:
            return step, edge
    return None


def _grid_mapping(array: Any) -> dict[str, Any]:
    name = array.encoding.get("grid_mapping", array.attrs.get("grid_mapping", _GRID_MAPPING))
    return dict(array.coords[name].attrs) if name in array.coords else {}


def _stated_transform(array: Any) -> Transform | None:
    try:
        if text := _grid_mapping(array).get("GeoTransform"):
            c, a, b, f, d, e = map(float, str(text).split())
        else:
            a, b, c, d, e, f = as_transform(array.attrs.get("transform")) or (0.0,) * 6
    except (TypeError, ValueError):
        return None  # The attribute means something else.
    return (a, b, c, d, e, f) if _native.is_transform((a, b, c, d, e, f)) else None


def _crs_of(array: Any) -> str | None:
    """The coordinate system of a DataArray. With none stated, latitudes and longitudes are WGS 84."""
    if not is_labelled(array):
        return None
    mapping = _grid_mapping(array)
    stated = mapping.get("crs_wkt", mapping.get("spatial_ref", array.attrs.get("crs")))
    if isinstance(stated, str) or hasattr(stated, "to_wkt"):
        crs = (as_crs(stated) or "").removeprefix("+init=")
        if crs and not _native.is_crs(crs):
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
            rows, cols = np.indices(grid.shape(), sparse=True)
            coords["xc"] = axes.dims, a * (cols + 0.5) + b * (rows + 0.5) + c
            coords["yc"] = axes.dims, d * (cols + 0.5) + e * (rows + 0.5) + f
    if mapping:
        coords[_GRID_MAPPING] = (), 0, mapping
    attrs = {} if nodata is None else {"_FillValue": values.dtype.type(nodata)}
    array = xarray.DataArray(values, coords, axes.dims, attrs=attrs)
    array.encoding = {"grid_mapping": _GRID_MAPPING} if mapping else {}
    return array

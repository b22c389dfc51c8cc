"""What every kind of grid shares: a shape, and a place on the earth that its results inherit."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _native
from ._inputs import Numbers, as_nodata, as_numbers, named
from ._line_up import lined_up
from ._nodata import fits, own_nodata, spare_value
from ._to_xarray import labelled
from ._xarray import Axes, is_labelled
from ._xarray_values import fill_values

if TYPE_CHECKING:
    from collections.abc import Sequence

    import xarray
    from numpy.typing import ArrayLike, NDArray

    from ._types import CellsLike, PathLike, Transform


class Loop(NamedTuple):
    """A loop of arrows."""

    #: Its cells as n x 2 rows and columns, in path order from the first in row order.
    cells: NDArray[np.int64]
    #: How many cells it traps, its own included.
    basin_cells: int


Loop.__module__ = "gridway"


class Writable:
    """A result that can be written, though it is no array."""

    def _write(self, grid: _native.Metadata, path: str, encoding: str) -> None:
        raise NotImplementedError


class HasHeights:
    """An elevation model, as the grids that do not import it know it."""

    _grid: _native.HeightGrid


class BaseGrid:
    """A grid, which may lie somewhere on the earth."""

    _grid: _native.ArrowGrid | _native.WallGrid | _native.CostGrid | _native.HeightGrid
    #: Those of the DataArray that the grid was made from.
    _axes: Axes | None = None

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._grid.metadata().shape()

    @property
    def transform(self) -> Transform | None:
        """Where the grid lies, as six numbers in rasterio's order; None if it has no place.

        `rasterio.Affine(*grid.transform)` makes an `Affine` of them.

        >>> gridway.Arrows(["RD"], transform=(30, 0, 600000, 0, -30, 5100000)).transform
        (30.0, 0.0, 600000.0, 0.0, -30.0, 5100000.0)
        """
        return self._grid.metadata().transform()

    @property
    def crs(self) -> str | None:
        """The coordinate system, if there is one: a code such as "EPSG:32632", or well-known text."""
        return self._grid.metadata().crs()

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """The row and the column that hold a point of the grid's own coordinate system.

        A point outside the grid is an error.

        >>> gridway.Walls(["011", "110"], transform=(0.5, 0, 0, 0, -0.5, 1)).cell(1.2, 0.1)
        (1, 2)
        """
        return self._grid.metadata().cell(x, y)

    def xy(self, cells: CellsLike) -> NDArray[np.float64]:
        """The centres of cells, as n x 2 values of x and y. One cell gives one pair.

        >>> walls = gridway.Walls(["011", "110"], transform=(0.5, 0, 0, 0, -0.5, 1))
        >>> walls.xy([(0, 0), (1, 2)]).tolist(), walls.xy((0, 1)).tolist()
        ([[0.25, 0.75], [1.25, 0.25]], [0.75, 0.75])
        """
        points = self._grid.metadata().xy(cells)
        is_one_cell = len(points) == 1 and np.shape(cells) == (2,)  # type: ignore[arg-type]
        return points[0] if is_one_cell else points

    def to_xarray(self, result: ArrayLike, *, nodata: float | None = None) -> xarray.DataArray:
        """An array of the grid's shape as a `DataArray`, with the grid's coordinates and coordinate system.

        Its `_FillValue` is `nodata`, whose default is as for `write`. The values are not copied.

        >>> arrows = gridway.Arrows(["RRD", "RLD"], transform=(30, 0, 600000, 0, -30, 5100000))
        >>> int(arrows.to_xarray(arrows.accumulation()).sel(x=600075, y=5099955))
        4
        """
        result = self._lined_up(result)
        values, nodata = self._with_nodata(result, as_numbers(result, "the result"), as_nodata(nodata))
        return labelled(values, nodata, self._axes, self._grid.metadata())

    def write(
        self,
        path: PathLike,
        result: ArrayLike | Writable | Loop | Sequence[Loop],
        *,
        nodata: float | None = None,
        encoding: str = "esri",
    ) -> None:
        """Writes a result in the format of the path's extension, with the grid's place.

        An array of the grid's shape, or `Arrows` (as codes of `encoding`), goes to `.tif`, `.asc`, `.npy`,
        `.csv` or `.txt`; a route, cells or loops to `.json`, `.csv` or `.txt`; rivers or catchments to
        `.gpkg`, `.geojson` or `.csv`. An array's `nodata` is by default the value that gridway's results hold
        at void or unreached cells; for any other array, it is NaN or a value that only void or solid cells
        hold. A failure leaves an earlier file as it was.

        >>> arrows = gridway.Arrows(["RRD", "RLD"])
        >>> arrows.write("rivers.csv", arrows.accumulation())
        >>> print(pathlib.Path("rivers.csv").read_text(), end="")
        1,2,3
        2,2,4
        """
        path, result = os.fsdecode(path), self._lined_up(result)
        grid = self._metadata_for(path)
        nodata, encoding = as_nodata(nodata), named(encoding) or "esri"
        result = [result] if isinstance(result, Loop) else result
        if isinstance(result, list | tuple) and all(isinstance(loop, Loop) for loop in result):
            _write_loops(grid, path, result)
        elif isinstance(result, Writable):
            result._write(grid, path, encoding)
        elif _is_cell_list((numbers := as_numbers(result, "the result")).values, self.shape, path):
            self._write_cells(grid, path, numbers.values)
        else:
            values, nodata = self._with_nodata(result, numbers, nodata)
            grid.write_values(path, np.ascontiguousarray(values), nodata)

    def _write_cells(self, grid: _native.Metadata, path: str, cells: NDArray[np.int64]) -> None:
        grid.write_cells(path, cells)

    def _own_axes(self) -> Axes | None:
        """What a DataArray must agree with to be used on this grid."""
        transform = self.transform
        return self._axes or (transform and Axes.of_transform(transform, self.shape))

    def _lined_up(self, result: Any) -> Any:
        if not is_labelled(result):
            return result
        return lined_up(result, self._grid.metadata(), self._own_axes(), "values")

    def _metadata_for(self, path: str) -> _native.Metadata:
        """A place that only came along with a DataArray is no reason to refuse a format."""
        grid = self._grid.metadata()
        if self._axes and path.lower().endswith(".asc") and (transform := grid.transform()):
            a, b, _, d, e, _ = transform
            if b or d or not a > 0 > e:
                cause = "ESRI ASCII cannot place a grid that is rotated or has south at the top"
                _native.warn_caller(f"{path} has no place, since {cause}; write .tif to keep it")
                return grid.without_place()
        elif self._axes and self._axes.are_uneven() and path.lower().endswith((".asc", ".tif", ".tiff")):
            cause = "the grid's coordinates are not evenly spaced"
            _native.warn_caller(f"{path} has no place, since {cause}; to_xarray keeps them")
        return grid

    def _with_nodata(
        self, result: object, numbers: Numbers, nodata: float | None
    ) -> tuple[NDArray[Any], float | None]:
        """A result's values, in which masked cells hold its nodata, and that nodata."""
        values, mask = numbers.values, None if numbers.mask is None else numbers.mask != 0
        self._grid.metadata().check_result(values.shape)
        if nodata is None:
            nodata = own_nodata(values if is_labelled(result) else result)
        # A _FillValue outlives arithmetic, after which 0 is an everyday value. So that is left to be checked.
        if (
            nodata is None
            and (stated := next(iter(fill_values(result)), None))
            and fits(stated, values.dtype)
        ):
            nodata = stated
        if nodata is None and values.dtype.kind == "f":
            nodata = np.nan
        elif nodata is None:
            is_blank = self._blank() if mask is None else self._blank() | mask
            nodata = spare_value(values, self._usual_nodata(values), is_blank)
        elif not fits(nodata, values.dtype):
            raise ValueError(f"nodata={nodata:.15g} does not fit in the result's type, {values.dtype}")
        if mask is None:
            return values, nodata
        if nodata is None:
            raise ValueError(
                f"the result holds both the least and the greatest {values.dtype}, so neither can stand "
                "for its masked cells; name a value with nodata=, or use a wider type"
            )
        return np.where(mask, values.dtype.type(nodata), values), nodata

    def _usual_nodata(self, result: NDArray[Any]) -> list[int]:
        """The values that might mean nothing in a result of integers, the likeliest first."""
        limits = np.iinfo(result.dtype)
        return [limits.max, limits.min]

    def _blank(self) -> NDArray[np.bool_]:
        """Where cells are void, or solid."""
        raise NotImplementedError


def _write_loops(grid: _native.Metadata, path: str, loops: Sequence[Any]) -> None:
    cells = np.concatenate([np.empty((0, 2), np.int64), *(loop.cells for loop in loops)], dtype=np.int64)
    sizes = np.fromiter(((len(loop.cells), loop.basin_cells) for loop in loops), (np.uint64, 2), len(loops))
    grid.write_loops(path, cells, sizes)


def _is_cell_list(values: NDArray[Any], shape: tuple[int, int], path: str) -> bool:
    """Whether an array is a trace. One that also has the grid's shape is a grid, unless it goes to JSON."""
    is_json = path.lower().endswith(".json")
    if values.dtype != np.int64 or values.shape[1] != 2 or (values.shape == shape and not is_json):
        return False
    return bool(((values >= 0) & (values < shape)).all())

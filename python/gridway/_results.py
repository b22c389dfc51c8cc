"""What both kinds of grid share: a shape, and a place on the earth that written results inherit."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np

from ._inputs import as_nodata, as_numbers, named

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from . import _native
    from ._types import PathLike


class Writable:
    """A result that can be written, though it is no array."""

    def _written(self) -> _native.ArrowGrid | NDArray[np.int64]:
        raise NotImplementedError


class GridFile:
    """A grid that may have come from a file."""

    _grid: _native.ArrowGrid | _native.WallGrid

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._grid.shape()

    def write(
        self,
        path: PathLike,
        result: ArrayLike | Writable,
        *,
        nodata: float | None = None,
        encoding: str = "esri",
    ) -> None:
        """Writes a result in the format of the path's extension, with the georeferencing that was read.

        An array of the grid's shape, or `Arrows` (as codes of `encoding`), goes to `.tif`, `.asc`, `.npy`,
        `.csv` or `.txt`; a `Route` or a trace to `.json` or `.csv`. An array's `nodata` is by default the
        value that gridway's results hold at void or unreached cells. A failure leaves an earlier file as it
        was.

        >>> arrows = gridway.Arrows(["RRD", "RLD"])
        >>> arrows.write("rivers.csv", arrows.accumulation())
        >>> print(pathlib.Path("rivers.csv").read_text(), end="")
        1,2,3
        2,2,4
        """
        origin, nodata, encoding = self._grid.origin(), as_nodata(nodata), named(encoding) or "esri"
        if isinstance(result, Writable):
            origin.write(path, result._written(), encoding)
            return
        values, mask = as_numbers(result, "the result")
        if _is_cell_list(values, self.shape, path):
            origin.write(path, values, encoding)
            return
        if nodata is None:
            nodata = np.nan if values.dtype.kind == "f" else self._nodata(values)
        elif values.dtype.kind != "f" and not _holds(values.dtype, nodata):
            raise ValueError(f"nodata={nodata:.15g} does not fit in the result's type, {values.dtype}")
        if mask is not None:
            values = np.where(mask, values.dtype.type(nodata), values)
        origin.write(path, (np.ascontiguousarray(values), nodata), encoding)

    def _nodata(self, result: NDArray[Any]) -> int:
        """The value that means nothing in a result of integers."""
        return int(np.iinfo(result.dtype).max)


def _is_cell_list(values: NDArray[Any], shape: tuple[int, int], path: PathLike) -> bool:
    """Whether an array is a trace. One that also has the grid's shape is a grid, unless it goes to JSON."""
    is_json = os.fspath(path).lower().endswith(".json")
    if values.dtype != np.int64 or values.shape[1] != 2 or (values.shape == shape and not is_json):
        return False
    return bool(((values >= 0) & (values < shape)).all())


def _holds(dtype: np.dtype[Any], value: float) -> bool:
    return bool(np.iinfo(dtype).min <= value <= np.iinfo(dtype).max and value == int(value))

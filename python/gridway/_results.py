"""What both kinds of grid share: a shape, and a place on the earth that written results inherit."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from ._inputs import as_nodata, as_numbers, named

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import ArrayLike, NDArray

    from . import _native
    from ._types import PathLike


_Array = TypeVar("_Array", bound="NDArray[Any]")

#: By `id` and nodata, the results that hold it at cells that are not void. Values cannot tell them apart.
_WITH_UNREACHED: WeakValueDictionary[tuple[int, int], NDArray[Any]] = WeakValueDictionary()


def with_unreached(result: _Array, nodata: int) -> _Array:
    """Notes what a result holds at unreached cells, which are to be written as nodata."""
    _WITH_UNREACHED[id(result), nodata] = result
    return result


class Loop(NamedTuple):
    """A loop of arrows."""

    #: Its cells as n x 2 rows and columns, in path order from the first in row order.
    cells: NDArray[np.int64]
    #: How many cells it traps, its own included.
    basin_cells: int


Loop.__module__ = "gridway"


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
        result: ArrayLike | Writable | Loop | Sequence[Loop],
        *,
        nodata: float | None = None,
        encoding: str = "esri",
    ) -> None:
        """Writes a result in the format of the path's extension, with the georeferencing that was read.

        An array of the grid's shape, or `Arrows` (as codes of `encoding`), goes to `.tif`, `.asc`, `.npy`,
        `.csv` or `.txt`; a `Route`, a trace or loops to `.json`, `.csv` or `.txt`. An array's `nodata` is by
        default the value that gridway's results hold at void or unreached cells; for any other array, it is
        NaN or a value that only void or solid cells hold. A failure leaves an earlier file as it was.

        >>> arrows = gridway.Arrows(["RRD", "RLD"])
        >>> arrows.write("rivers.csv", arrows.accumulation())
        >>> print(pathlib.Path("rivers.csv").read_text(), end="")
        1,2,3
        2,2,4
        """
        origin, nodata, encoding = self._grid.origin(), as_nodata(nodata), named(encoding) or "esri"
        path, result = os.fsdecode(path), [result] if isinstance(result, Loop) else result
        if isinstance(result, list | tuple) and all(isinstance(loop, Loop) for loop in result):
            _write_loops(origin, path, result)
            return
        if isinstance(result, Writable):
            origin.write(path, result._written(), encoding)
            return
        values, mask = as_numbers(result, "the result")
        if _is_cell_list(values, self.shape, path):
            origin.write(path, values, encoding)
            return
        if nodata is None and values.dtype.kind == "f":
            nodata = np.nan
        elif nodata is None:
            own = [value for value in self._usual_nodata(values) if (id(result), value) in _WITH_UNREACHED]
            nodata = own[0] if own else self._spare_value(values, mask)
        elif values.dtype.kind != "f" and not _holds(values.dtype, nodata):
            raise ValueError(f"nodata={nodata:.15g} does not fit in the result's type, {values.dtype}")
        if mask is not None:
            if nodata is None:
                raise ValueError(
                    f"the result holds both the least and the greatest {values.dtype}, so neither can stand "
                    "for its masked cells; name a value with nodata=, or use a wider type"
                )
            values = np.where(mask, values.dtype.type(nodata), values)
        origin.write(path, (np.ascontiguousarray(values), nodata), encoding)

    def _spare_value(self, result: NDArray[Any], mask: NDArray[np.bool_] | None) -> int | None:
        """A value to mean nothing in a result of integers: one that only blank or masked cells hold."""
        if result.shape != self.shape:
            return 0  # The write is about to be refused.
        counts = ~self._blank() if mask is None else ~(self._blank() | mask)
        spare = (value for value in self._usual_nodata(result) if not (counts & (result == value)).any())
        return next(spare, None)

    def _usual_nodata(self, result: NDArray[Any]) -> list[int]:
        """The values that might mean nothing in a result of integers, the likeliest first."""
        limits = np.iinfo(result.dtype)
        return [limits.max, limits.min]

    def _blank(self) -> NDArray[np.bool_]:
        """Where cells are void, or solid."""
        raise NotImplementedError


def _write_loops(origin: _native.Origin, path: str, loops: Sequence[Any]) -> None:
    cells = np.concatenate([np.empty((0, 2), np.int64), *(loop.cells for loop in loops)], dtype=np.int64)
    origin.write_loops(path, cells, [(len(loop.cells), loop.basin_cells) for loop in loops])


def _is_cell_list(values: NDArray[Any], shape: tuple[int, int], path: str) -> bool:
    """Whether an array is a trace. One that also has the grid's shape is a grid, unless it goes to JSON."""
    is_json = path.lower().endswith(".json")
    if values.dtype != np.int64 or values.shape[1] != 2 or (values.shape == shape and not is_json):
        return False
    return bool(((values >= 0) & (values < shape)).all())


def _holds(dtype: np.dtype[Any], value: float) -> bool:
    return bool(np.iinfo(dtype).min <= value <= np.iinfo(dtype).max and value == int(value))

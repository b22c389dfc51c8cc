"""Brings whatever users hold into the few forms that the native module takes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _native
from ._xarray import is_labelled
from ._xarray_values import unlabelled

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._types import FileLike, FilesLike, GridLike, Names, Stated, Values

_native.prepare()


class Numbers(NamedTuple):
    """A grid of numbers, as the native module takes it."""

    #: Aligned, in two dimensions, and of a machine type.
    values: NDArray[Any]
    #: Not 0 where a cell is masked. None if no cell is.
    mask: NDArray[np.uint8] | None = None
    #: Whether the values are the bytes of bools.
    is_boolean: bool = False
    #: What a DataArray says of them.
    stated: Stated | None = None


#: No grid of symbols ends in one of these.
_EXTENSIONS = (
    ".asc",
    ".csv",
    ".gz",
    ".map",
    ".npy",
    ".pbm",
    ".pgm",
    ".png",
    ".tif",
    ".tiff",
    ".tmj",
    ".tmx",
    ".txt",
    ".vrt",
    ".yaml",
)


class _Unnamed(str):
    """A default that can be told from the same word given on purpose."""


#: Naming the encoding turns off the warning that it may be the wrong one.
ESRI: str = _Unnamed("esri")


def named(encoding: str) -> str | None:
    """The encoding, if the caller named one."""
    if not isinstance(encoding, str):
        raise TypeError(f'encoding must be a name such as "ldd", not {type(encoding).__name__}')
    return None if encoding is ESRI else encoding


def as_word(word: str | None, name: str, example: str) -> str | None:
    if not isinstance(word, str | None):
        raise TypeError(f'{name} must be a name such as "{example}", not {type(word).__name__}')
    return word


def as_file(file: FileLike) -> str | bytes:
    """A path as `str`, or the content of an open file as `bytes`."""
    if isinstance(file, str | bytes | os.PathLike) or not hasattr(file, "read"):
        return os.fsdecode(file)  # type: ignore[arg-type]
    content = file.read()
    return content.encode() if isinstance(content, str) else bytes(content)


def as_files(files: FilesLike) -> str | bytes | list[str]:
    """As `as_file`, or the paths of some tiles."""
    if isinstance(files, Iterable) and not isinstance(files, str | bytes) and not hasattr(files, "read"):
        return [os.fsdecode(path) for path in files]
    return as_file(files)  # type: ignore[arg-type]


def as_heights(grid: object) -> Numbers:
    """An elevation model as numbers."""
    if isinstance(grid, os.PathLike | str):
        raise TypeError(f"{os.fspath(grid)!r} is no array of heights; open a file with Heights.read")
    data, stated = unlabelled(grid) if is_labelled(grid) else (grid, None)
    return as_numbers(data, "the heights", stated)


def as_arrow_grid(grid: GridLike) -> Numbers | str:
    """A grid of arrows as numbers, or as text still to be parsed."""
    return _as_grid(grid, lambda symbols: _from_symbols(symbols.filled(".").tolist()))


def as_wall_grid(grid: GridLike) -> Numbers | str:
    """A grid of walls as numbers, or as text still to be parsed."""
    found = _as_grid(grid, _from_masked_walls)
    # To the parser, text that is all blank is an empty file.
    if isinstance(found, str) and not found.strip(" \r\n") and (lines := found.strip("\r\n").splitlines()):
        return Numbers(np.zeros((len(lines), max(map(len, lines))), np.uint8))
    return found


def as_cost_grid(grid: GridLike) -> Numbers | str:
    """A grid of costs as numbers, or as text still to be parsed."""
    return _as_grid(grid, lambda symbols: _from_symbols(symbols.filled("#").tolist()))


def _as_grid(grid: GridLike, from_masked_symbols: Callable[[Any], Numbers | str]) -> Numbers | str:
    if isinstance(grid, bytes):
        grid = _native.decode_text(grid)
    if isinstance(grid, os.PathLike) or (isinstance(grid, str) and _names_a_file(grid)):
        raise TypeError(
            f"{os.fspath(grid)!r} is a path, not a grid; open it with Arrows.read, Walls.read or CostMap.read"
        )
    if isinstance(grid, str):
        return grid
    if isinstance(grid, list | tuple) and grid and all(map(_is_text_row, grid)):
        return _from_symbols(grid)
    if is_labelled(grid) and grid.dtype.kind in "iuf":
        data, stated = unlabelled(grid)
        return as_numbers(data, "the grid", stated)
    array = as_array(grid, "the grid")
    if array.dtype.kind in "USOT" and (symbols := _masked_symbols(array)) is not None:
        try:
            numbers = symbols.filled("0").astype(np.float64)
        except ValueError:
            return from_masked_symbols(symbols)
        return Numbers(numbers, symbols.mask.view(np.uint8))
    if array.ndim <= 2 and array.dtype.kind in "USOT" and not np.ma.is_masked(array):
        rows = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
        if isinstance(rows, list) and rows and all(map(_is_text_row, rows)):
            return _from_symbols(rows)
    return as_numbers(array, "the grid")


def as_numbers(values: object, what: str, stated: Stated | None = None) -> Numbers:
    """Anything like an array as `Numbers`. It is copied only if the engine has no such type."""
    array = as_array(values, what)
    if array.dtype.kind not in "biuf":
        array = _from_objects(array, what)
    array = one_band(array, what)
    is_masked = type(array) is not np.ndarray and np.ma.is_masked(array)
    mask = np.ma.getmaskarray(array).view(np.uint8) if is_masked else None
    array = np.asarray(array)
    if array.dtype.kind == "b":
        return Numbers(array.view(np.uint8), mask, is_boolean=True)
    size = min(max(array.itemsize, 4), 8) if array.dtype.kind == "f" else array.itemsize
    return Numbers(np.require(array, f"={array.dtype.kind}{size}", "A"), mask, False, stated)


def as_weights(weights: object, stated: Stated | None) -> Numbers | None:
    return None if weights is None else as_numbers(weights, "the weights", stated)


def one_band(array: Any, what: str) -> Any:
    """The rows and columns of a NumPy or Dask array, which may be a stack of one band."""
    if array.ndim == 3 and array.shape[0] == 1:
        return array[0]
    if array.ndim != 2:
        fix = "pick one band, as in array[0]" if array.ndim == 3 else "give rows and columns"
        if array.ndim > 2 and sum(side > 1 for side in array.shape) == 2:
            fix = "drop those of length 1 with array.squeeze()"
        raise ValueError(f"{what} must have 2 dimensions, but the shape is {array.shape}; {fix}")
    return array


def as_nodata(nodata: float | None) -> float | None:
    """The one value that a result declares."""
    if isinstance(nodata, Iterable) and np.ndim(nodata):
        raise TypeError(f"nodata must be a number, not {nodata!r}")
    return None if nodata is None else as_values(nodata, "nodata")[0]


def as_names(names: Names, name: str, grid: object = None) -> Sequence[float | str]:
    """As `as_values`, where strings are symbols."""
    if names is None:
        return []
    if isinstance(names, str):
        return [names]
    listed: Any = list(names) if isinstance(names, Set | Iterator) else names
    if not isinstance(listed, list | tuple):
        return as_values(listed, name, grid)
    values = [value for value in listed if not isinstance(value, str)]
    return [*(word for word in listed if isinstance(word, str)), *as_values(values, name, grid)]


def as_legend(wall: Names, open: Names, solid: Names, grid: object = None) -> _native._Legend:
    return as_names(wall, "wall", grid), as_names(open, "open", grid), as_names(solid, "solid", grid)


def as_map_settings(
    threshold: float | None, unknown: str | None, layer: str | None, wall_property: str | None
) -> _native._MapSettings:
    tiles = as_word(layer, "layer", "Walls"), as_word(wall_property, "wall_property", "collides")
    return threshold, as_word(unknown, "unknown", "solid"), *tiles


def as_values(values: Values, name: str, grid: object = None) -> list[float]:
    """One number or several, as a list, and as `grid` would hold them."""
    if values is None:
        return []
    listed = np.asarray(list(values) if isinstance(values, Set | Iterator) else values)
    if listed.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be a number, not {values!r}")
    # The engine sees such a grid in a wider type, in which -999.9 is another number.
    dtype = getattr(grid, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind == "f" and dtype.itemsize < 8:
        with np.errstate(over="ignore"):
            listed = listed.astype(dtype)
    return [float(value) for value in listed.flat]


def as_array(values: object, what: str) -> NDArray[Any]:
    """Anything like an array as an array, with any mask that it or its rows have."""
    if type(values) is np.ndarray:
        return values
    values = [_computed(row) for row in values] if isinstance(values, list | tuple) else _computed(values)
    rows = values if isinstance(values, list) else []
    try:
        return np.ma.array(rows) if any(hasattr(row, "fill_value") for row in rows) else np.asanyarray(values)
    except ValueError as error:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
        for row, length in enumerate(lengths):
            if length != lengths[0]:
                cause = f"row {row} of {what} has length {length}, but row 0 has {lengths[0]}"
                raise ValueError(f"{cause}; make all rows equally long") from error
        raise


def _computed(values: Any) -> Any:
    # Asked for an array by NumPy, Dask drops the mask.
    return values.compute() if hasattr(values, "__dask_graph__") else values


def _from_objects(array: NDArray[Any], what: str) -> NDArray[Any]:
    if array.dtype.kind == "O" and np.ma.is_masked(array):
        array = np.ma.array(np.ma.filled(array, 0), mask=np.ma.getmaskarray(array))
    if (
        array.dtype.kind == "O"
        and array.ndim
        and all(isinstance(value, Real) for value in np.asarray(array).flat)
    ):
        try:
            return array.astype(np.float64)
        except OverflowError as error:
            raise ValueError(f"a number in {what} is too large for any array") from error
    found = f"an array of {array.dtype}" if array.ndim else type(array.item()).__name__
    raise TypeError(f"{what} must hold integers, floats or bools, not {found}")


def _names_a_file(text: str) -> bool:
    return text[-5:].lower().endswith(_EXTENSIONS) and "\n" not in text


def _is_text_row(row: object) -> bool:
    if isinstance(row, list | tuple):
        return bool(row) and all(isinstance(symbol, str) for symbol in row)
    return isinstance(row, str)


def _masked_symbols(array: NDArray[Any]) -> Any:
    """A masked array of strings as a 2-D one of `str`. None for any other array."""
    if not np.ma.is_masked(array):
        return None
    values, mask = np.asarray(array), np.ma.getmaskarray(array)
    if values.dtype.kind == "O" and not all(isinstance(value, str) for value in values[~mask]):
        return None
    symbols = values.astype(object).astype(str)
    return one_band(np.ma.array(symbols, mask=mask), "a masked grid")


def _from_masked_walls(symbols: Any) -> Numbers:
    """No symbol means solid, so these cannot go to the parser as text."""
    filled = symbols.filled(".")
    for row, col in np.argwhere(~np.isin(filled, list(" .#01")))[:1]:
        cause = f"cell ({row}, {col}) holds {str(filled[row, col])!r}, which is neither open nor a wall"
        raise ValueError(f"{cause}; use '.' or a space for open cells, and '#' for walls")
    return Numbers(np.isin(filled, list("#1")).view(np.uint8), symbols.mask.view(np.uint8))


def _from_symbols(rows: Sequence[Any]) -> Numbers | str:
    """Rows that are strings, or lists with a string for each cell, as `csv.reader` gives them."""
    if not any(isinstance(row, str) for row in rows):
        try:
            numbers = [[float(symbol) for symbol in row] for row in rows]
        except ValueError:
            pass
        else:
            return as_numbers(numbers, "the grid")
    return "\n".join(_line(row).rstrip("\r\n") for row in rows)


def _line(row: str | Sequence[str]) -> str:
    if isinstance(row, str):
        return row
    # Commas keep a cell that is empty, or too long, from shifting its neighbours.
    return ("" if all(len(symbol) == 1 for symbol in row) else ",").join(row)

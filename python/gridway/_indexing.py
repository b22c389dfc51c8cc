"""The cells that an index picks, as in `walls[2, :]`, `land[mask]` or `land[route.cells]`."""

from __future__ import annotations

import reprlib
from contextlib import suppress
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from . import _native


class Picked(NamedTuple):
    cells: _native._Picks
    #: The shape that NumPy would give them.
    shape: tuple[int, ...]
    #: The axes of that shape whose slices run backwards. `cells` always runs forwards.
    backwards: tuple[int, ...] = ()


def one_cell(cell: object, shape: tuple[int, int], name: str) -> tuple[int, int]:
    """The one cell that is read. `name` is what messages call the grid."""
    picked = picks(cell, shape, name)
    if picked.shape:
        raise TypeError(f"only single cells can be read; for slices, use {name}.to_numpy()")
    row, col = picked.cells[0]
    return int(row), int(col)


def picks(cells: object, shape: tuple[int, int], name: str) -> Picked:
    """Slices, negative numbers, masks and pairs of arrays are NumPy's. Any other list is one of cells."""
    parts = (..., ...) if cells is ... else cells
    if isinstance(parts, tuple) and len(parts) == 2:
        with suppress(TypeError):
            whole = [slice(None) if part is ... else part for part in parts]
            return _lattice([part if isinstance(part, slice) else index(part) for part in whole], shape)
        listed = _from_rows_and_columns(*parts, name)
    else:
        listed = _from_mask_or_list(cells, shape)
    if listed is None:
        raise TypeError(
            f"index with a row and a column, each an integer or a slice, as in {name}[2, 3] or {name}[2, :], "
            f"or with a mask or a list of cells, not {reprlib.repr(cells)}"
        )
    flat = listed.reshape(-1, 2)
    for row, col in flat[(flat < np.negative(shape)).any(axis=1)][:1].tolist():
        raise _outside(row, col)
    return Picked(np.where(flat < 0, flat + shape, flat), listed.shape[:-1])


def _lattice(parts: list[int | slice], shape: tuple[int, int]) -> Picked:
    axes, sides, backwards = [], list[int](), []
    for part, side in zip(parts, shape, strict=True):
        if isinstance(part, slice):
            picked = range(*part.indices(side))
            if picked.step < 0:
                picked = picked[::-1]
                backwards.append(len(sides))
            axes.append((picked.start if picked else 0, len(picked), min(picked.step, side)))
            sides.append(len(picked))
        else:
            axes.append((part + side if -side <= part < 0 else part, 1, 1))
    first, counts, steps = zip(*axes, strict=True)
    if not 0 <= min(first) <= max(first) < 2**63:
        raise _outside(*first)
    return Picked((first, counts, steps), tuple(sides), tuple(backwards))


def _from_rows_and_columns(rows: Any, cols: Any, name: str) -> NDArray[np.int64] | None:
    if all(isinstance(part, tuple | list) and len(part) == 2 for part in (rows, cols)):
        raise TypeError(
            f"{name}[{rows}, {cols}] could be two cells, or their rows and their columns; give a list "
            f"of cells, as in {name}[[{rows}, {cols}]], or two arrays"
        )
    with suppress(ValueError):
        parts = [_integers(np.asarray(part)) for part in (rows, cols)]
        if parts[0] is not None and parts[1] is not None:
            return np.stack(np.broadcast_arrays(parts[0], parts[1]), axis=-1)
    return None


def _from_mask_or_list(cells: Any, shape: tuple[int, int]) -> NDArray[np.int64] | None:
    try:
        array = np.asarray(list(cells) if isinstance(cells, set | frozenset) else np.ma.filled(cells, False))
    except ValueError:
        return None
    if array.dtype.kind == "b" and array.ndim:
        if array.shape != shape:
            raise ValueError(f"the mask has the shape {array.shape}, but the grid has {shape}")
        return np.argwhere(array).astype(np.int64, copy=False)
    if array.shape == (0,):
        return np.empty((0, 2), np.int64)
    return _integers(array) if array.ndim in (1, 2) and array.shape[-1] == 2 else None


def _integers(array: NDArray[Any]) -> NDArray[np.int64] | None:
    fits = array.size == 0 or (array.dtype.kind in "iu" and array.max() < 2**63)
    return array.astype(np.int64, copy=False) if fits else None


def _outside(row: int, col: int) -> ValueError:
    return ValueError(f"cell ({row}, {col}) is outside the grid; cells count from (0, 0) at the top left")

"""The Dask graph of one result: a tree over the engine's four operations on blocks.

Each chunk is *reduced* to a rim. Rims are *merged*, up to four at a time, until one group covers the grid.
Contexts are *pushed down* the same tree, and each chunk is *finished* alone.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from itertools import accumulate, product
from operator import getitem
from typing import TYPE_CHECKING, Any

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph

from . import _native
from ._inputs import as_numbers, as_weights

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import NDArray

    from ._native import _Result

Key = tuple[Any, ...]


@dataclass(frozen=True)
class _Block:
    """The tasks of one chunk."""

    result: _Result
    grid: tuple[int, int]
    origin: tuple[int, int]

    def decode(self, values: Any, *, encoding: str, nodata: float | None) -> NDArray[np.uint8]:
        return _native.decode_block(as_numbers(values, "the grid"), self.origin, encoding, nodata)

    def reduce(self, codes: NDArray[np.uint8], weights: Any = None) -> bytes:
        return _native.reduce(self.result, self.grid, self.origin, codes, as_weights(weights))

    def finish(self, context: bytes, codes: NDArray[np.uint8], weights: Any = None) -> NDArray[Any]:
        return _native.finish(self.result, self.grid, self.origin, codes, as_weights(weights), context)


def build(result: _Result, grid: Any, weights: Any, encoding: str, nodata: float | None) -> Any:
    """A lazy result for a 2-D Dask array. Weights, if any, have the same chunks."""
    inputs = [grid] if weights is None else [grid, weights]
    # Several results of one grid share its codes.
    codes_name = f"gridway-codes-{tokenize(grid.name, grid.chunks, encoding, nodata)}"
    token = tokenize(codes_name, result, [array.name for array in inputs])
    name = f"gridway-{result}-{token}"
    dtype = np.dtype(np.float64) if weights is not None else _native.dtype_of(result, grid.shape)

    # Dask allows chunks with no cell, which have no place in the tree.
    rows, cols = ([at for at, size in enumerate(sizes) if size] for sizes in grid.chunks)
    tasks: dict[Any, Any] = {
        (name, row, col): (partial(np.empty, (height, width), dtype),)
        for (row, height), (col, width) in product(*map(enumerate, grid.chunks))
        if not (height and width)
    }
    rims = [[(f"gridway-reduce-{token}", row, col) for col in cols] for row in rows]
    contexts = _add_tree(tasks, rims, token)

    tops, lefts = (list(accumulate(sizes, initial=0)) for sizes in grid.chunks)
    for rim, context in contexts.items():
        _, row, col = rim
        block = _Block(result, grid.shape, (tops[row], lefts[col]))
        decode = partial(block.decode, encoding=encoding, nodata=nodata)
        tasks[codes_name, row, col] = (decode, (grid.name, row, col))
        cells = [(codes_name, row, col), *((array.name, row, col) for array in inputs[1:])]
        tasks[rim] = (block.reduce, *cells)
        tasks[name, row, col] = (block.finish, context, *cells)

    graph = HighLevelGraph.from_collections(name, tasks, dependencies=inputs)
    return da.Array(graph, name, grid.chunks, meta=np.empty((0, 0), dtype))


def _add_tree(
    tasks: dict[Key, Any], rims: Sequence[Sequence[Key]], token: str, level: int = 0
) -> dict[Key, Key]:
    """Adds the merges above a table of rims and the way back down. Returns the key of each rim's context."""
    groups = [
        [
            [rim for row in rims[top : top + 2] for rim in row[left : left + 2]]
            for left in range(0, len(rims[0]), 2)
        ]
        for top in range(0, len(rims), 2)
    ]
    parents = [
        [(f"gridway-merge-{token}", level, row, col) for col in range(len(groups[0]))]
        for row in range(len(groups))
    ]
    is_root = len(groups) == len(groups[0]) == 1
    above = {} if is_root else _add_tree(tasks, parents, token, level + 1)

    contexts = {}
    for row, col in product(range(len(groups)), range(len(groups[0]))):
        parent, group = parents[row][col], groups[row][col]
        if not is_root:
            tasks[parent] = (_native.merge, group)
        pushed = (f"gridway-push-{token}", level, row, col)
        tasks[pushed] = (_native.push_down, group, above.get(parent))
        for place, rim in enumerate(group):
            contexts[rim] = (f"gridway-context-{token}", level, row, col, place)
            tasks[contexts[rim]] = (getitem, pushed, place)
    return contexts

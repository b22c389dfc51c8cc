"""The Dask graph of one result: a tree over the engine's four operations on blocks.

Each chunk is *reduced* to a rim. Rims are *merged*, up to 16 at a time, until one group covers the grid.
Contexts are *pushed down* the same tree, and each chunk is *finished* alone.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, product
from operator import getitem
from typing import TYPE_CHECKING, Any, NamedTuple

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph

from . import _native
from ._inputs import as_numbers, as_weights

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import NDArray

    from ._inputs import Numbers
    from ._types import Heading, Place, Stated

Key = tuple[Any, ...]
Chunks = tuple[tuple[int, ...], tuple[int, ...]]


class Grid(NamedTuple):
    """The size and the place of a whole grid, in a form that can go to the workers."""

    shape: tuple[int, int]
    place: Place
    heading: Heading | None = None

    def metadata(self) -> _native.Metadata:
        return _native.Metadata(*self)


class Meaning(NamedTuple):
    """How the numbers of a grid are read."""

    encoding: str
    nodata: list[float]
    orientation: int


class Chunked(NamedTuple):
    """A 2-D Dask array, and what its DataArray said of its values."""

    array: Any
    stated: Stated | None


@dataclass(frozen=True)
class _Block:
    """The tasks of one chunk."""

    layer: str
    grid: Grid
    origin: tuple[int, int]
    #: None once the values are the engine's codes.
    meaning: Meaning | None
    #: What is stated of the values, and of any weights.
    stated: list[Stated | None]

    def codes(self, values: Any) -> NDArray[np.uint8]:
        if self.meaning is None:
            return np.asarray(values)
        return _native.decode_block(
            as_numbers(values, "the grid", self.stated[0]), self.origin, *self.meaning
        )

    def reduce(self, values: Any, weights: Any = None) -> bytes:
        return _native.reduce(*self._chunk(values, weights))

    def finish(self, context: bytes, values: Any, weights: Any = None) -> NDArray[Any]:
        return _native.finish(*self._chunk(values, weights), context)

    def _chunk(
        self, values: Any, weights: Any
    ) -> tuple[_native._Block, NDArray[np.uint8], Numbers | None, _native.Metadata | None]:
        place = self.grid.metadata() if self.layer == "area" else None
        block = self.layer, self.grid.shape, self.origin
        return block, self.codes(values), as_weights(weights, self.stated[-1]), place


def build(layer: str, dtype: np.dtype[Any], given: list[Chunked], grid: Grid, meaning: Meaning) -> Any:
    """A lazy result for a grid and any weights, which have the same chunks."""
    inputs, stated = [it.array for it in given], [it.stated for it in given]
    chunks = inputs[0].chunks
    token = tokenize(layer, [array.name for array in inputs], chunks, tuple(grid), tuple(meaning), stated)
    graph = Graph(layer, token, chunks, dtype)
    for rim, context in graph.add_tree(_native.merge, _native.push_down).items():
        _, row, col = rim
        block = _Block(layer, grid, graph.area(row, col)[:2], meaning, stated)
        cells: list[Key] = [(array.name, row, col) for array in inputs]
        # Chunks wait on the workers between the two passes, so wide values are first cut to a byte each.
        if inputs[0].itemsize > 1:
            cells[0] = graph.add("codes", row, col, block.codes, cells[0])
            block = replace(block, meaning=None)
        graph.add("reduce", row, col, block.reduce, *cells)
        graph.add(layer, row, col, block.finish, context, *cells)
    return graph.to_array(inputs)


class Graph:
    """The tasks of one result. Each chunk needs one for the step "reduce", and one named as the result is."""

    def __init__(self, result: str, token: str, chunks: Chunks, dtype: np.dtype[Any]) -> None:
        self._result, self._token, self._chunks, self._dtype = result, token, chunks, dtype
        self._tops, self._lefts = (list(accumulate(sizes, initial=0)) for sizes in chunks)
        # Dask allows chunks with no cell, which have no place in the tree.
        self.rows, self.cols = ([at for at, size in enumerate(sizes) if size] for sizes in chunks)
        self._tasks: dict[Any, Any] = {
            self.key(result, row, col): (partial(np.empty, (height, width), dtype),)
            for (row, height), (col, width) in product(*map(enumerate, chunks))
            if not (height and width)
        }

    def key(self, step: str, *numbers: int) -> Key:
        return f"gridway-{step}-{self._token}", *numbers

    def area(self, row: int, col: int) -> tuple[int, int, int, int]:
        """A chunk's first row and column, and how many it has of each."""
        return self._tops[row], self._lefts[col], self._chunks[0][row], self._chunks[1][col]

    def add(self, step: str, row: int, col: int, *task: Any) -> Key:
        self._tasks[key := self.key(step, row, col)] = task
        return key

    def add_tree(self, merge: Callable[..., Any], push_down: Callable[..., Any]) -> dict[Key, Key]:
        """Adds the merges above the rims and the way back down. Returns the key of each rim's context."""
        rims = [[self.key("reduce", row, col) for col in self.cols] for row in self.rows]
        return self._add_level(rims, merge, push_down, 0)

    def _add_level(
        self, rims: list[list[Key]], merge: Callable[..., Any], push_down: Callable[..., Any], level: int
    ) -> dict[Key, Key]:
        downs, acrosses = _groups(len(rims)), _groups(len(rims[0]))
        parents = [
            [self.key("merge", level, row, col) for col in range(len(acrosses))] for row in range(len(downs))
        ]
        is_root = len(downs) == len(acrosses) == 1
        above = {} if is_root else self._add_level(parents, merge, push_down, level + 1)

        contexts: dict[Key, Key] = {}
        for (row, down), (col, across) in product(enumerate(downs), enumerate(acrosses)):
            parent, group = parents[row][col], [rim for band in rims[down] for rim in band[across]]
            if not is_root:
                self._tasks[parent] = (merge, group)
            pushed = self.key("push", level, row, col)
            self._tasks[pushed] = (push_down, group, above.get(parent))
            # A task for each context, so that a worker fetches only those that it needs.
            for index, rim in enumerate(group):
                contexts[rim] = self.key("context", level, row, col, index)
                self._tasks[contexts[rim]] = (getitem, pushed, index)
        return contexts

    def to_array(self, inputs: list[Any]) -> Any:
        (name,) = self.key(self._result)
        graph = HighLevelGraph.from_collections(name, self._tasks, dependencies=inputs)
        return da.Array(graph, name, self._chunks, meta=np.empty((0, 0), self._dtype))


def _groups(blocks: int) -> list[slice]:
    """Groups a row or a column of blocks by fours, or by halves where it is short."""
    size = min(max((blocks + 1) // 2, 2), 4)
    return [slice(first, first + size) for first in range(0, blocks, size)]

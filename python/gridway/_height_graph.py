"""The Dask graph that fills or drains an elevation model.

Each chunk gets the *ring* of cells round it from the edges of its neighbours. For arrows, it then measures
its level ground, and learns the *tilts* along theirs. From there on the graph is that of `_graph`.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from dask.base import tokenize

from . import _native
from ._graph import Chunked, Graph, Grid
from ._inputs import Numbers, as_numbers

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._types import Stated


class Reading(NamedTuple):
    """How the heights of a grid are read."""

    grid: Grid
    nodata: list[float]
    sinks: list[tuple[int, int]]


class _Edges(NamedTuple):
    top: Any
    bottom: Any
    left: Any
    right: Any


def _edges(values: Any) -> tuple[Any, ...]:
    """Copies, so that no neighbour holds on to the whole chunk."""
    return values[:1].copy(), values[-1:].copy(), values[:, :1].copy(), values[:, -1:].copy()


@dataclass(frozen=True)
class _Block:
    """The tasks of one chunk. Each takes its values, and the edges of its neighbours."""

    reading: Reading
    stated: Stated | None
    area: tuple[int, int, int, int]
    #: Where each neighbour lies.
    sides: list[tuple[int, int]]
    dtype: np.dtype[Any]

    def tilts(self, values: Any, edges: list[Any]) -> bytes:
        return self._native().tilts(self._with_ring(values, edges))

    def reduce(self, values: Any, edges: list[Any], tilts: bytes | None = None) -> bytes:
        return self._native().reduce(self._with_ring(values, edges), tilts)

    def finish(
        self, context: bytes, values: Any, edges: list[Any], tilts: bytes | None = None
    ) -> NDArray[Any]:
        numbers = self._with_ring(values, edges)
        if tilts is not None:
            return self._native().arrows(numbers, tilts, context)
        filled = self._native().filled(numbers, context)
        if np.ma.isMaskedArray(values):
            mask = np.ma.getmaskarray(values)
            return np.ma.array(np.where(mask, values.data, filled).astype(self.dtype), mask=mask)
        return filled.astype(self.dtype, copy=False)

    def _native(self) -> _native.HeightBlock:
        grid, nodata, sinks = self.reading
        return _native.HeightBlock(grid.metadata(), self.area, nodata, sinks)

    def _with_ring(self, values: Any, edges: list[Any]) -> Numbers:
        around = {side: _Edges(*theirs) for side, theirs in zip(self.sides, edges, strict=True)}
        top, left = int((-1, 0) in around), int((0, -1) in around)
        rows, cols = values.shape
        shape = top + rows + ((1, 0) in around), left + cols + ((0, 1) in around)
        is_masked = np.ma.isMaskedArray(values) or any(np.ma.isMaskedArray(it.top) for it in around.values())
        ringed = (np.ma.empty if is_masked else np.empty)(shape, values.dtype)
        in_rows = {-1: slice(0, 1), 0: slice(top, top + rows), 1: slice(-1, None)}
        in_cols = {-1: slice(0, 1), 0: slice(left, left + cols), 1: slice(-1, None)}
        ringed[in_rows[0], in_cols[0]] = values
        for (down, right), theirs in around.items():
            facing = {-1: theirs.bottom, 0: theirs.left if right > 0 else theirs.right, 1: theirs.top}[down]
            ringed[in_rows[down], in_cols[right]] = facing[
                :, {-1: np.s_[-1:], 0: np.s_[:], 1: np.s_[:1]}[right]
            ]
        return as_numbers(ringed, "the heights", self.stated)


def build(result: str, dtype: np.dtype[Any], heights: Chunked, reading: Reading) -> Any:
    """A lazy result: `filled` or `arrows`."""
    array = heights.array
    token = tokenize(result, array.name, array.chunks, tuple(reading), heights.stated)
    graph = Graph(result, token, array.chunks, dtype)
    contexts = graph.add_tree(_native.merge_heights, _native.push_down_heights)
    rows, cols = graph.rows, graph.cols
    for (down, row), (across, col) in product(enumerate(rows), enumerate(cols)):
        steps = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
        sides = [(i, j) for i, j in steps if 0 <= down + i < len(rows) and 0 <= across + j < len(cols)]
        neighbours = [(rows[down + i], cols[across + j]) for i, j in sides]
        block = _Block(reading, heights.stated, graph.area(row, col), sides, dtype)

        values = (array.name, row, col)
        graph.add("edges", row, col, _edges, values)
        given = [values, [graph.key("edges", *other) for other in neighbours]]
        if result == "arrows":
            own = graph.add("level", row, col, block.tilts, *given)
            theirs = [graph.key("level", *other) for other in neighbours]
            given.append(graph.add("tilts", row, col, _native.meet_tilts, own, theirs))
        rim = graph.add("reduce", row, col, block.reduce, *given)
        graph.add(result, row, col, block.finish, contexts[rim], *given)
    return graph.to_array([array])

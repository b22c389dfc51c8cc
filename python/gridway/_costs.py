"""Grids of costs."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

import numpy as np

from . import _native
from ._arrows import Arrows
from ._indexing import one_cell, picks
from ._inputs import as_cost_grid, as_file, as_legend, as_map_settings, as_values
from ._nodata import with_nodata
from ._pictured import Pictured
from ._results import BaseGrid, Writable
from ._xarray import Axes, place_of

if TYPE_CHECKING:
    from typing import SupportsIndex

    from numpy.typing import ArrayLike, NDArray

    from ._types import (
        CellsLike,
        Costs,
        CrsLike,
        FileLike,
        GridLike,
        Index,
        Names,
        PathLike,
        Places,
        TransformLike,
    )


class CostMap(Pictured, BaseGrid):
    """A grid in which each cell has a cost above 0, or cannot be entered.

    `grid` is a 2-D array, a string, or a list of strings. It is copied. Numbers are their own costs;
    infinity, NaN, nodata and masked cells cannot be entered. With `costs`, such as `{0: 1, 7: 3.5}`, each
    value costs what that says, and any other is an error. In a drawing `.` costs 1 and `#` cannot be entered,
    and `costs` prices its symbols, or "wall" and "open".

    A move costs the cell entered, times the square root of 2 for a diagonal. With `mean`, it costs the mean
    of both cells times that length. With `diagonal`, paths also move diagonally, when both cells beside the
    move can be entered; with `squeeze`, to all eight neighbours. A start or a goal is a `(row, column)` cell,
    several cells, "edge", or a symbol of the text. One that cannot be entered is left out, with a warning.

    `transform` and `crs` say where the grid lies, as for `Walls`.

    >>> land = gridway.CostMap([[1, 9, 1], [1, 2, 1]])
    >>> land.route((0, 0), (0, 2))
    <gridway.CostRoute cost=5 length=4 from (0, 0) to (0, 2)>
    >>> gridway.CostMap([".~.", ".#."], costs={"~": 3}).route((1, 0), (1, 2)).cost
    6.0
    """

    __module__ = "gridway"
    _grid: _native.CostGrid

    def __init__(
        self,
        grid: GridLike,
        *,
        costs: Costs = None,
        diagonal: bool = False,
        squeeze: bool = False,
        mean: bool = False,
        transform: TransformLike | None = None,
        crs: CrsLike | None = None,
        cell_size: str | None = None,
    ) -> None:
        rules = bool(diagonal), bool(squeeze), bool(mean)
        cells, place = as_cost_grid(grid), place_of(grid, transform, crs, cell_size)
        self._grid = _native.CostGrid.decode(cells, _prices(costs, grid), rules, place)
        self._axes = Axes.of_array(grid) if transform is None else None

    @classmethod
    def read(
        cls,
        path: FileLike,
        *,
        costs: Costs = None,
        diagonal: bool = False,
        squeeze: bool = False,
        mean: bool = False,
        threshold: float | None = None,
        unknown: Literal["open", "wall", "solid"] | None = None,
        layer: str | None = None,
        wall_property: str | None = None,
        wall: Names = None,
        open: Names = None,
        solid: Names = None,
        transform: TransformLike | None = None,
        crs: CrsLike | None = None,
        cell_size: str | None = None,
        max_cells: int | None = None,
    ) -> CostMap:
        """Reads a grid of numbers as the constructor does, and a map or an image as `gridway route` does.

        There, open cells cost 1, and walls and a ROS map's unknown cells cannot be entered, unless `costs`
        prices them. The arguments from `threshold` to `solid` are those of `Walls.read`; with any of them,
        a grid of numbers is read as walls too.

        >>> _ = pathlib.Path("hills.csv").write_text("1,4,2")
        >>> gridway.CostMap.read("hills.csv").costs((0, 0)).tolist()
        [[0.0, 4.0, 6.0]]
        """
        legend, maps = as_legend(wall, open, solid), as_map_settings(threshold, unknown, layer, wall_property)
        walls = (legend, maps) if any(legend) or any(setting is not None for setting in maps) else None
        rules, place = (bool(diagonal), bool(squeeze), bool(mean)), place_of(None, transform, crs, cell_size)
        return cls._wrap(
            _native.CostGrid.read(as_file(path), _prices(costs), rules, place, walls, max_cells), None
        )

    @classmethod
    def _wrap(cls, grid: _native.CostGrid, axes: Axes | None) -> CostMap:
        land = cls.__new__(cls)
        land._grid, land._axes = grid, axes
        return land

    def route(self, start: Places, goal: Places, *, max_cost: float | None = None) -> CostRoute | None:
        """A cheapest route from any start to any goal. None if there is no way, or none within `max_cost`.

        The search heads for the goal, so a short trip costs little however large the map is.

        >>> route = gridway.CostMap([[1, 1, 1], [1, 1, 1]], diagonal=True).route((0, 0), (1, 2))
        >>> round(route.cost, 3), route.waypoints.tolist()
        (2.414, [[0, 0], [1, 2]])
        """
        found = self._grid.route(start, goal, _limit(max_cost))
        return found and CostRoute(self, *found)

    def routes(
        self, starts: CellsLike, goals: CellsLike, *, max_cost: float | None = None
    ) -> list[CostRoute | None]:
        """The route from each start to its goal, from all cores. A single start or goal serves every trip.

        >>> routes = gridway.CostMap([[7, 2, 3]]).routes([(0, 0), (0, 2)], [(0, 2), (0, 0)])
        >>> [route.cost for route in routes]
        [5.0, 9.0]
        """
        return [
            found and CostRoute(self, *found) for found in self._grid.routes(starts, goals, _limit(max_cost))
        ]

    def costs(self, start: Places, *, max_cost: float | None = None) -> NDArray[np.float64]:
        """The least cost from any start to each cell; infinite where no path leads, or past `max_cost`.

        >>> gridway.CostMap([[7, 2, 3]]).costs((0, 0), max_cost=4).tolist()
        [[0.0, 2.0, inf]]
        """
        return with_nodata(self._grid.costs(start, _limit(max_cost)), math.inf)

    def arrows(self, start: Places, *, max_cost: float | None = None) -> Arrows:
        """A flow field: arrows that lead each cell to a start.

        Each takes the route that is cheapest as walked that way. Starts are stops,
        and unreached cells are void.

        >>> gridway.CostMap([[7, 2, 3]]).arrows((0, 0)).next([(0, 2), (0, 0)]).tolist()
        [[0, 1], [0, 0]]
        """
        return Arrows._wrap(self._grid.arrows(start, _limit(max_cost)), self._axes)

    def within(self, start: Places, max_cost: float) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The cells that cost at most `max_cost` to reach, as n x 2 in row order, and their costs.

        Its time follows their number, and not the map's size.

        >>> cells, costs = gridway.CostMap([[7, 2, 3]]).within((0, 0), 4)
        >>> cells.tolist(), costs.tolist()
        ([[0, 0], [0, 1]], [0.0, 2.0])
        """
        return self._grid.within(start, _limit(max_cost))

    def with_radius(self, radius: str) -> CostMap:
        """A map for a round body, whose radius has its unit, as in "0.25m" or "3cells".

        Every point of a route on it, and of the lines between the route's waypoints, is at least that far
        from the square of every cell that cannot be entered here. The new map cannot be changed.

        >>> door = gridway.CostMap(["#.#", "#.#"])
        >>> door.with_radius("0.5cells").route((0, 1), (1, 1)).cost
        1.0
        """
        return self._wrap(self._grid.with_radius(radius), self._axes)

    def to_numpy(self) -> NDArray[np.float64]:
        """What each cell costs to enter; infinite where it cannot be.

        >>> gridway.CostMap([".#"]).to_numpy().tolist()
        [[1.0, inf]]
        """
        return with_nodata(self._grid.prices(), math.inf)

    def write_picture(self, path: PathLike, *, costs: ArrayLike | None = None) -> None:
        """Writes a picture of the ground, or of a field of `costs`, as `.png` or `.svg`.

        >>> land = gridway.CostMap([[1, 9, 1], [1, 2, 1]])
        >>> land.write_picture("field.svg", costs=land.costs((0, 0)))
        """
        field = None if costs is None else np.ascontiguousarray(self._lined_up(costs), np.float64)
        if field is not None and field.shape != self.shape:
            raise ValueError(f"the costs have the shape {field.shape}, but the grid has {self.shape}")
        self._grid.picture(field, None, None).write(os.fsdecode(path))

    def __getitem__(self, cell: tuple[SupportsIndex, SupportsIndex]) -> float:
        """What a cell costs to enter; infinite if it cannot be."""
        return self._grid.get(one_cell(cell, self.shape, "land"))

    def __setitem__(self, cells: Index, cost: ArrayLike) -> None:
        """Changes costs in place: of one cell, slices, a mask or a list of cells, to one cost or to one each.

        >>> land = gridway.CostMap([[1, 1, 1], [1, 1, 1]])
        >>> land[:, 1] = float("inf")
        >>> land[[(1, 1)]] = 2.5
        >>> land.route((0, 0), (0, 2)).cost
        5.5
        """
        picked, given = picks(cells, self.shape, "land"), np.asanyarray(cost)
        if given.dtype.kind not in "iuf":
            raise TypeError(
                f"a cost must be a number, or math.inf where a cell cannot be entered, not {cost!r}"
            )
        prices = np.ma.filled(given.astype(np.float64), math.inf)
        if prices.size != 1:
            try:
                prices = np.flip(np.broadcast_to(prices, picked.shape), picked.backwards)
            except ValueError:
                cause = f"the costs have the shape {prices.shape}, but the cells have {picked.shape}"
                raise ValueError(f"{cause}; give one cost, or one for each cell") from None
        self._grid.assign(picked.cells, prices.ravel())

    def _write_cells(self, grid: _native.Metadata, path: str, cells: NDArray[np.int64]) -> None:
        grid.write_route(path, cells)

    def _blank(self) -> NDArray[np.bool_]:
        return np.asarray(np.isinf(self._grid.prices()))

    def _picture(self) -> _native.Picture:
        return self._grid.picture(None, None, None)

    def __copy__(self) -> CostMap:
        # As with an array, a change to a copy must not reach the original.
        return self._wrap(self._grid.copy(), self._axes)

    def __repr__(self) -> str:
        return "<gridway.CostMap {} x {}>".format(*self.shape)


def _limit(max_cost: float | None) -> float:
    if isinstance(max_cost, str | bytes):
        raise TypeError(f"max_cost must be a number, not {max_cost!r}")
    return math.inf if max_cost is None else max_cost


def _prices(costs: Costs, grid: object = None) -> _native._Prices:
    if costs is None:
        return []
    if not isinstance(costs, Mapping) or not costs:
        raise TypeError(f"costs must give values their costs, as in {{0: 1, 7: 3.5}}, not {costs!r}")
    return [
        (name, as_values([cost], f"the cost of {key!r}")[0])
        for key, cost in costs.items()
        for name in ([key] if isinstance(key, str) else as_values(key, "each key of costs", grid))
    ]


class CostRoute(Pictured, Writable):
    """The answer of `CostMap.route`.

    >>> route = gridway.CostMap([[1, 9, 1], [1, 2, 1]]).route((0, 0), (0, 2))
    >>> route.cost, route.cells.tolist()
    (5.0, [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])
    """

    __module__ = "gridway"

    #: What its moves cost together.
    cost: float
    #: 1 for each straight move, and the square root of 2 for each diagonal one.
    length: float
    #: Its cells from start to goal, as n x 2 rows and columns.
    cells: NDArray[np.int64]
    #: A few of its cells, with the start and the goal. The straight line from each to the next is free, and
    #: costs no more than the part of the route that it replaces.
    waypoints: NDArray[np.int64]

    def __init__(
        self, on: CostMap, cost: float, length: float, cells: NDArray[np.int64], waypoints: NDArray[np.int64]
    ) -> None:
        self._map, self.cost, self.length, self.cells, self.waypoints = on, cost, length, cells, waypoints

    def write_picture(self, path: PathLike, *, smooth: bool = False) -> None:
        """Writes a picture of the route, or with `smooth` of its waypoints, as `.png` or `.svg`.

        >>> route = gridway.CostMap([[1, 9, 1], [1, 2, 1]]).route((0, 0), (0, 2))
        >>> route.write_picture("way.svg", smooth=True)
        """
        self._picture(smooth).write(os.fsdecode(path))

    def _write(self, grid: _native.Metadata, path: str, encoding: str) -> None:
        grid.write_route(path, self.cells)

    def _picture(self, smooth: bool = False) -> _native.Picture:
        return self._map._grid.picture(None, (self.cells, self.cost), self.waypoints if smooth else None)

    def __repr__(self) -> str:
        start, goal = map(tuple, self.cells[[0, -1]].tolist())
        return f"<gridway.CostRoute cost={self.cost:.10g} length={self.length:.10g} from {start} to {goal}>"

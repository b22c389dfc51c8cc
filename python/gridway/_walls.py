"""Grids of walls."""

from __future__ import annotations

import math
from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, Literal

import numpy as np

from . import _native
from ._arrows import Arrows
from ._costs import CostMap
from ._indexing import one_cell, picks
from ._inputs import as_file, as_legend, as_map_settings, as_wall_grid
from ._nodata import with_nodata
from ._pictured import Pictured
from ._results import BaseGrid, Writable
from ._xarray import Axes, place_of

if TYPE_CHECKING:
    from typing import SupportsIndex

    from numpy.typing import NDArray

    from ._types import CellLike, CrsLike, FileLike, GridLike, Index, Names, Places, TransformLike


#: By the engine's code.
_TERRAINS = ("open", "wall", "solid")


class _Corner(tuple[int, int]):
    """A default that can be told from the same cell given on purpose."""

    __slots__ = ()


#: Stands for the grid's own start.
_START = _Corner((0, 0))


class Walls(Pictured, BaseGrid):
    """A grid in which each cell is open, a wall that can be broken, or solid.

    `grid` is a 2-D array, a string, or a list of strings. It is copied. In an array 0 is open and 1 a wall;
    `wall`, `open` and `solid` name other values, one or a list each, or a text's symbols, as a string.
    Given just one of `wall` and `open`, all else is the other. Masked cells and nodata are solid.

    Paths move to the four neighbours. With `diagonal` they also move diagonally, when both cells beside the
    move are open; with `squeeze`, to all eight neighbours. A path costs the walls it enters, so its start is
    free. A start or a goal is a `(row, column)` cell, several cells, "edge", or a symbol of the text. By
    default they are the top left and the bottom right, or a text's lone `S` and its lone `E` or `G`.

    `transform` (six numbers in rasterio's order, or an `Affine`) and `crs` ("EPSG:32632", well-known text, or
    an object with `to_wkt()`) say where the grid lies. A `DataArray` brings its own.

    >>> gridway.Walls([[0, 1], [1, 0]])
    <gridway.Walls 2 x 2>
    >>> gridway.Walls([[254, 0], [0, 254]], open=254, squeeze=True).fewest()
    0
    >>> gridway.Walls(["XXXXX", "XEXSX", "XXXXX"], wall="X").fewest()
    1
    """

    __module__ = "gridway"
    _grid: _native.WallGrid

    def __init__(
        self,
        grid: GridLike,
        *,
        wall: Names = None,
        open: Names = None,
        solid: Names = None,
        diagonal: bool = False,
        squeeze: bool = False,
        transform: TransformLike | None = None,
        crs: CrsLike | None = None,
        cell_size: str | None = None,
    ) -> None:
        legend = as_legend(wall, open, solid, grid)
        cells, place = as_wall_grid(grid), place_of(grid, transform, crs, cell_size)
        self._grid = _native.WallGrid.decode(cells, legend, (bool(diagonal), bool(squeeze)), place)
        self._axes = Axes.of_array(grid) if transform is None else None

    @classmethod
    def read(
        cls,
        path: FileLike,
        *,
        threshold: float | None = None,
        unknown: Literal["open", "wall", "solid"] | None = None,
        layer: str | None = None,
        wall_property: str | None = None,
        wall: Names = None,
        open: Names = None,
        solid: Names = None,
        diagonal: bool = False,
        squeeze: bool = False,
        transform: TransformLike | None = None,
        crs: CrsLike | None = None,
        cell_size: str | None = None,
        max_cells: int | None = None,
    ) -> Walls:
        """Reads an image, a ROS, MovingAI or Tiled map, or any file that `Arrows.read` takes.

        In an image, a pixel darker than `threshold` (0 to 255) is a wall. `unknown` says what the unknown
        cells of a ROS map are. `max_cells` raises the limit on a file's size.

        `layer` picks a tile layer of a Tiled map, whose tiles are walls unless values are named: a tile's ID
        plus its tileset's `firstgid`, or 0 for an empty cell. With `wall_property`, the walls are the tiles
        that have that property, in `layer` or else in any layer.

        >>> _ = pathlib.Path("room.txt").write_text("..#.")
        >>> gridway.Walls.read("room.txt").fewest()
        1
        """
        legend, place = as_legend(wall, open, solid), place_of(None, transform, crs, cell_size)
        moves = bool(diagonal), bool(squeeze)
        maps = as_map_settings(threshold, unknown, layer, wall_property)
        walls = cls.__new__(cls)
        walls._grid = _native.WallGrid.read(as_file(path), legend, moves, place, maps, max_cells)
        return walls

    def fewest(
        self, start: Places = _START, goal: Places | None = None, *, max_walls: int | None = None
    ) -> int | None:
        """The fewest walls to break from any start to any goal.

        None if there is no way, or none within `max_walls`.

        >>> walls = gridway.Walls(["011", "111", "110"])
        >>> walls.fewest(), walls.fewest((1, 1), "edge"), walls.fewest(max_walls=2)
        (3, 1, None)
        """
        return self._grid.fewest((_given(start), goal, max_walls))

    def route(
        self, start: Places = _START, goal: Places | None = None, *, max_walls: int | None = None
    ) -> Route | None:
        """A path that breaks the fewest walls and is, among those, the shortest. None as for `fewest`.

        >>> route = gridway.Walls(["011", "010"]).route()
        >>> route.walls, route.length, route.cells.tolist()
        (1, 3.0, [[0, 0], [1, 0], [1, 1], [1, 2]])
        """
        found = self._grid.route((_given(start), goal, max_walls))
        return found and Route(self, *found)

    def costs(self, start: Places = _START, *, max_walls: int | None = None) -> NDArray[np.uint32]:
        """The fewest walls from any start to each cell; the type's maximum where no path leads.

        >>> gridway.Walls(["011", "010"]).costs().tolist()
        [[0, 1, 2], [0, 1, 1]]
        """
        return with_nodata(*self._grid.costs((_given(start), None, max_walls)))

    def arrows(self, start: Places = _START, *, max_walls: int | None = None) -> Arrows:
        """Arrows that lead every cell back along a best route. Starts are stops; unreached cells are void.

        >>> gridway.Walls(["011", "010"]).arrows().trace((1, 2)).tolist()
        [[1, 2], [1, 1], [1, 0], [0, 0]]
        """
        return Arrows._wrap(self._grid.arrows((_given(start), None, max_walls)), self._axes)

    def connected(self, a: Places, b: Places) -> bool:
        """Whether open cells lead from one place to the other. It takes about a flood of the smaller side.

        >>> gridway.Walls([".#.", "..#"]).connected((0, 0), (0, 2))
        False
        """
        return self._grid.connected(a, b)

    def regions(self) -> NDArray[np.uint32]:
        """1, 2, ... for the connected sets of open cells, in row order; 0 elsewhere.

        >>> gridway.Walls([".#.", "..#"]).regions().tolist()
        [[1, 0, 2], [1, 1, 0]]
        """
        return with_nodata(self._grid.regions(), 0)

    def connect(self, places: Places | Iterable[Places] | None = None) -> Connection | None:
        """The walls to break so that some places, or else all regions, are joined.

        They are the fewest possible for up to three places; for more, none of them can be spared. Each cell
        is a place. So is "edge", all of whose cells are joined outside the grid. None if solid cells bar the
        way. The grid stays as it is.

        >>> prison = gridway.Walls(["#####", "#.#.#", "#####"])
        >>> prison.connect().walls, prison.connect([(1, 1), (1, 3), "edge"]).walls
        (1, 2)
        """
        found = self._grid.connect(None if places is None else _listed(places))
        return found and Connection(self, *found)

    def visible(self, a: CellLike, b: CellLike) -> bool:
        """Whether the line between two centres is free.

        A cell that is not open blocks it if the line crosses its inside or, without `squeeze`, touches its
        corner.

        >>> walls = gridway.Walls(["...", ".#.", "..."])
        >>> walls.visible((0, 0), (0, 2)), walls.visible((0, 0), (2, 2))
        (True, False)
        """
        return self._grid.visible(a, b)

    def clearance(self) -> NDArray[np.float32]:
        """The distance in cells from each centre to the nearest centre of a cell that is not open.

        It is infinite if there is none. The border is no wall.

        >>> gridway.Walls(["#.."]).clearance().tolist()
        [[0.0, 1.0, 2.0]]
        """
        return self._grid.clearance()

    def inflate(self, radius: str) -> Walls:
        """A new grid, in which the open cells with a clearance of `radius` or less are walls.

        `radius` has its unit, as in "0.25m" or "3cells". To keep a whole route at a distance, see
        `CostMap.with_radius`.

        >>> gridway.Walls(["#...."]).inflate("2cells").to_numpy().tolist()
        [[1, 1, 1, 0, 0]]
        """
        return self._like(self._grid.inflate(radius))

    def cost_map(self, *, wall: float = math.inf) -> CostMap:
        """A `CostMap` with the same moves, on which open cells cost 1 and walls cost `wall`. It is a copy.

        >>> gridway.Walls([".#."]).cost_map(wall=10).route((0, 0), (0, 2)).cost
        11.0
        """
        return CostMap._wrap(self._grid.cost_map(wall), self._axes)

    def to_numpy(self) -> NDArray[np.uint8]:
        """The grid as 0 for open, 1 for a wall and 2 for solid.

        >>> gridway.Walls([".#"]).to_numpy().tolist()
        [[0, 1]]
        """
        return self._grid.codes()

    def __getitem__(self, cell: tuple[SupportsIndex, SupportsIndex]) -> str:
        """What a cell holds: "open", "wall" or "solid"."""
        return _TERRAINS[self._grid.get(one_cell(cell, self.shape, "walls"))]

    def __setitem__(
        self,
        cells: Index,
        terrain: Literal["open", "wall", "solid"],
    ) -> None:
        """Makes cells "open", "wall" or "solid", in place: one cell, slices, a mask or a list of cells.

        >>> walls = gridway.Walls(["000", "000"])
        >>> walls[:, 1] = "solid"
        >>> walls.fewest() is None
        True
        >>> walls[0, 1] = "open"
        >>> walls.fewest()
        0
        """
        if not isinstance(terrain, str) or terrain not in _TERRAINS:
            raise ValueError(f'a cell can be "open", "wall" or "solid", not {terrain!r}')
        self._grid.assign(picks(cells, self.shape, "walls").cells, _TERRAINS.index(terrain))

    def _blank(self) -> NDArray[np.bool_]:
        return np.asarray(self._grid.codes() == _TERRAINS.index("solid"))

    def _picture(self) -> _native.Picture:
        return self._grid.picture()

    def __copy__(self) -> Walls:
        # As with an array, a change to a copy must not reach the original.
        return self._like(self._grid.copy())

    def _like(self, grid: _native.WallGrid) -> Walls:
        walls = type(self).__new__(type(self))
        walls._grid, walls._axes = grid, self._axes
        return walls

    def __repr__(self) -> str:
        return "<gridway.Walls {} x {}>".format(*self.shape)


def _given(start: Places) -> Places | None:
    """None if the start was left to the grid."""
    if start is None:
        raise TypeError('start must be a (row, column) cell, several cells, "edge" or a symbol, not None')
    return None if start is _START else start


def _listed(places: object) -> list[object]:
    """Places as a list, of which each item is one word, one cell or several cells."""
    if isinstance(places, np.ndarray | tuple) and not any(isinstance(item, str) for item in places):
        return [places]
    if isinstance(places, str) or not isinstance(places, Iterable):
        return [places]
    items = list(places)
    return [items] if any(isinstance(item, Integral) for item in items) else items


class Route(Pictured, Writable):
    """The answer of `Walls.route`.

    >>> route = gridway.Walls(["011", "010"]).route()
    >>> route
    <gridway.Route walls=1 length=3 from (0, 0) to (1, 2)>
    >>> route.broken.tolist()
    [[1, 1]]
    """

    __module__ = "gridway"

    #: How many walls it enters.
    walls: int
    #: 1 for each straight move, and the square root of 2 for each diagonal one.
    length: float
    #: Its cells from start to goal, as n x 2 rows and columns.
    cells: NDArray[np.int64]
    #: Those of its cells that are the walls it breaks.
    broken: NDArray[np.int64]

    def __init__(self, on: Walls, length: float, cells: NDArray[np.int64], broken: NDArray[np.int64]) -> None:
        self._map, self.length, self.cells, self.broken, self.walls = on, length, cells, broken, len(broken)

    def _write(self, grid: _native.Metadata, path: str, encoding: str) -> None:
        grid.write_cells(path, self.cells)

    def _picture(self) -> _native.Picture:
        return self._map._grid.route_picture(self.cells, self.broken)

    def __repr__(self) -> str:
        start, goal = map(tuple, self.cells[[0, -1]].tolist())
        return f"<gridway.Route walls={self.walls} length={self.length:.10g} from {start} to {goal}>"


class Connection(Pictured, Writable):
    """The answer of `Walls.connect`.

    >>> walls = gridway.Walls([".#.##."])
    >>> connection = walls.connect()
    >>> connection
    <gridway.Connection walls=3 exact=True>
    >>> walls[connection.broken] = "open"
    >>> int(walls.regions().max())
    1
    """

    __module__ = "gridway"

    #: How many walls are broken.
    walls: int
    #: Their cells in row order, as n x 2 rows and columns.
    broken: NDArray[np.int64]
    #: Whether no fewer would do. That is known for up to three places.
    exact: bool

    def __init__(self, on: Walls, broken: NDArray[np.int64], exact: bool) -> None:
        self._map, self.walls, self.broken, self.exact = on, len(broken), broken, exact

    def _write(self, grid: _native.Metadata, path: str, encoding: str) -> None:
        grid.write_cells(path, self.broken)

    def _picture(self) -> _native.Picture:
        return self._map._grid.broken_picture(self.broken)

    def __repr__(self) -> str:
        return f"<gridway.Connection walls={self.walls} exact={self.exact}>"

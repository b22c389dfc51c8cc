"""Grids of arrows."""

from __future__ import annotations

from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _native
from ._gauges import as_gauges
from ._inputs import ESRI, as_arrow_grid, as_files, as_heights, as_values, as_weights, as_word, named
from ._line_up import bare_weights, lined_up
from ._nodata import nodata_list, with_nodata
from ._pictured import Pictured
from ._place import as_quantity
from ._results import BaseGrid, HasHeights, Loop, Writable
from ._rivers import Catchments, Rivers
from ._xarray import Axes, heading_of, is_labelled, place_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._heights import Heights
    from ._types import CellLike, CellsLike, CrsLike, FilesLike, GridLike, TransformLike, Values


def arrow_settings(
    encoding: str, nodata: Values, first_row: str | None, grid: object = None
) -> _native._ArrowSettings:
    """How a grid's numbers are read, in memory or on Dask."""
    first_row = as_word(first_row, "first_row", "south")
    return named(encoding), as_values(nodata, "nodata", grid), first_row, heading_of(grid)


def _as_area(min_area: str) -> str:
    return as_quantity(min_area, "min_area", "100km2")


class Arrows(Pictured, BaseGrid, Writable):
    """A grid in which each cell holds one of eight arrows, a stop, or nothing.

    `grid` is a 2-D array of direction codes, a string, or a list of strings. It is copied. `encoding` says
    what the codes mean: esri, arcgis, merit, whitebox, ldd, taudem, grass, richdem, saga, agnps, backlink,
    pygeoprocessing or degree. Cells that hold NaN or `nodata` (one value or a list), and masked cells, are
    void.

    `transform` (six numbers in rasterio's order, or an `Affine`) and `crs` ("EPSG:32632", well-known text, or
    an object with `to_wkt()`) say where the grid lies. A `DataArray` brings its own. Codes are compass
    directions, so they follow that place, unless they plainly follow the stored order. `first_row`, "north"
    or "south", settles it. `cell_size`, such as "30m", measures a grid that has no place.

    A cell is `(row, column)`, counted from 0 at the top left. Results of type uint32 are uint64 for grids of
    2**32 - 1 cells or more.

    >>> gridway.Arrows([[1, 4], [64, 1]])
    <gridway.Arrows 2 x 2>
    >>> gridway.Arrows([[6, 2], [8, 6]], encoding="ldd").escaping()
    4
    """

    __module__ = "gridway"
    _grid: _native.ArrowGrid

    def __init__(
        self,
        grid: GridLike,
        *,
        encoding: str = ESRI,
        nodata: Values = None,
        first_row: Literal["north", "south"] | None = None,
        transform: TransformLike | None = None,
        crs: CrsLike | None = None,
        cell_size: str | None = None,
    ) -> None:
        cells, place = as_arrow_grid(grid), place_of(grid, transform, crs, cell_size)
        settings = arrow_settings(encoding, nodata, first_row, grid)
        self._grid = _native.ArrowGrid.decode(cells, settings, place)
        self._axes = Axes.of_array(grid) if transform is None else None

    @classmethod
    def read(
        cls,
        path: FilesLike,
        *,
        encoding: str = ESRI,
        nodata: Values = None,
        first_row: Literal["north", "south"] | None = None,
        transform: TransformLike | None = None,
        crs: CrsLike | None = None,
        cell_size: str | None = None,
        max_cells: int | None = None,
    ) -> Arrows:
        """Reads a GeoTIFF, VRT, ESRI ASCII, `.npy`, CSV or text file, gzipped or not, or a list of tiles.

        `path` may also be an open file, such as a `BytesIO`. `nodata`, `transform` and `crs` are used instead
        of the file's own. `max_cells` raises the limit on a file's size.

        >>> gridway.Arrows(["RD", "UR"]).write("flow.tif", gridway.Arrows(["RD", "UR"]))
        >>> gridway.Arrows.read("flow.tif").escaping()
        4
        """
        settings, place = (
            arrow_settings(encoding, nodata, first_row),
            place_of(None, transform, crs, cell_size),
        )
        return cls._wrap(_native.ArrowGrid.read(as_files(path), settings, place, max_cells), None)

    @classmethod
    def _wrap(cls, grid: _native.ArrowGrid, axes: Axes | None) -> Arrows:
        arrows = cls.__new__(cls)
        arrows._grid, arrows._axes = grid, axes
        return arrows

    def escaping(self) -> int:
        """How many cells have a path that steps off the grid or into a void cell.

        >>> gridway.Arrows(["RRD", "RLD"]).escaping()
        4
        """
        return self._grid.summary()["escaping"]

    def summary(self) -> dict[str, int]:
        """The counts that `gridway escape --json` prints. Later releases may add keys.

        >>> gridway.Arrows(["RRD", "RLD"]).summary()
        {'rows': 2, 'cols': 3, 'escaping': 4, 'stopping': 0, 'trapped': 2, 'void': 0, 'basins': 2, 'loops': 1}
        """
        return self._grid.summary()

    def fates(self) -> NDArray[np.uint8]:
        """What becomes of each cell's path: 1 it escapes, 2 it stops, 3 a loop traps it. 0 at void.

        >>> gridway.Arrows(["RRD", "RLD"]).fates()
        array([[1, 1, 1],
               [3, 3, 1]], dtype=uint8)
        """
        return self._layer("fates")

    def basins(self, *, outlets: CellsLike | None = None) -> NDArray[np.unsignedinteger[Any]]:
        """Numbers each cell by where its path ends: 1, 2, ... with the ends in row order. 0 at void.

        With `outlets`, a cell holds k if the k-th outlet (from 1) is the first that its path meets, else 0.

        >>> arrows = gridway.Arrows(["RRD", "RLD"])
        >>> arrows.basins().tolist()
        [[2, 2, 2], [1, 1, 2]]
        >>> arrows.basins(outlets=[(0, 1)]).tolist()
        [[1, 1, 0], [0, 0, 0]]
        """
        return self._layer("basins", outlets=outlets)

    def steps(self) -> NDArray[np.unsignedinteger[Any]]:
        """Moves until each path has left, stands on its stop, or stands on its loop.

        Void cells hold the type's maximum.

        >>> gridway.Arrows(["RRD", "RLD"]).steps().tolist()
        [[4, 3, 2], [0, 0, 1]]
        """
        return self._layer("steps")

    def accumulation(self, *, weights: ArrayLike | None = None) -> NDArray[Any]:
        """How many cells' paths visit each cell, its own included. 0 at void.

        With `weights`, an array of the grid's shape, it is the sum of those cells' weights, as float64 with
        NaN at void. A NaN or masked weight counts as 0, with a warning. A `DataArray` is lined up by its
        place, and its `_FillValue` and its scale are honoured.

        >>> arrows = gridway.Arrows(["RRD", "RLD"])
        >>> arrows.accumulation().tolist()
        [[1, 2, 3], [2, 2, 4]]
        >>> arrows.accumulation(weights=[[0.5, 0, 0], [1, 2, 0]]).tolist()
        [[0.5, 0.5, 0.5], [3.0, 3.0, 0.5]]
        """
        return self._layer("accumulation", weights=weights)

    def area(self) -> NDArray[np.float64]:
        """The km² that drain through each cell, on the ellipsoid for a grid in degrees. NaN at void.

        >>> gridway.Arrows(["RRR"], cell_size="500m").area().tolist()
        [[0.25, 0.5, 0.75]]
        """
        return self._layer("area")

    def length(self) -> NDArray[np.float64]:
        """The km along each path, as far as `steps` counts but for the move that leaves. NaN at void.

        >>> gridway.Arrows(["RRR"], cell_size="500m").length().tolist()
        [[1.0, 0.5, 0.0]]
        """
        return self._layer("length")

    def order(self, *, min_area: str = "500cells") -> NDArray[np.uint8]:
        """The Strahler order of each river cell, and 0 elsewhere.

        A river is a cell through which at least `min_area` drains, such as "100km2", and that is not trapped.

        >>> gridway.Arrows(["RDL", ".D."]).order(min_area="1cells").tolist()
        [[1, 2, 1], [0, 2, 0]]
        """
        return with_nodata(_native.order(self._grid, _as_area(min_area)), 0)

    def hand(self, heights: Heights | ArrayLike, *, min_area: str = "500cells") -> NDArray[np.float32]:
        """Each cell's height above the first river cell on its path, or NaN if it meets none.

        `heights` is a `Heights` or an array. They are taken as they are, and lined up by their place.

        >>> gridway.Arrows(["RRRR"]).hand([[9, 7, 4, 3]], min_area="3cells").tolist()
        [[5.0, 3.0, 0.0, 0.0]]
        """
        return _native.hand(self._grid, self._heights_of(heights), _as_area(min_area))

    def rivers(self, *, min_area: str = "500cells") -> Rivers:
        """The rivers as lines, each from a source or a confluence to the next confluence or the end."""
        return Rivers(self, _as_area(min_area))

    def catchments(
        self, gauges: Any = None, *, snap: str = "10cells", min_area: str = "500cells"
    ) -> Catchments:
        """The catchments of some gauges, as polygons. With none, those of the basins of at least `min_area`.

        `gauges` is a path, a mapping of columns (a data frame too), or anything with `__geo_interface__`.
        Columns are `lon` and `lat`, `x` and `y`, or `row` and `col`, and perhaps `id` and `area_km2`. A gauge
        moves to the nearest river within `snap` or, with an `area_km2`, to the cell that fits that best. Each
        that is not simply placed gets a warning.
        """
        listed, distance = None if gauges is None else as_gauges(gauges), as_quantity(snap, "snap", "150m")
        return Catchments(self, listed, distance, _as_area(min_area))

    def loops(self) -> list[Loop]:
        """Every loop, in the row order of their first cells.

        >>> [(loop.cells.tolist(), loop.basin_cells) for loop in gridway.Arrows(["RRL"]).loops()]
        [([[0, 1], [0, 2]], 3)]
        """
        numbers, ends, basins = self._grid.loops()
        cells, spans = numbers.reshape(-1, 2), pairwise(chain([0], ends.data))
        return [Loop(cells[a:b], basin) for (a, b), basin in zip(spans, basins.data, strict=True)]

    def trace(self, cell: CellLike) -> NDArray[np.int64]:
        """The cells of one path, each once, as n x 2 rows and columns. Empty for a void cell.

        >>> gridway.Arrows(["RRD", "RLD"]).trace((0, 1)).tolist()
        [[0, 1], [0, 2], [1, 2]]
        """
        return self._grid.trace(cell)

    def next(self, cells: CellsLike) -> NDArray[np.int64]:
        """Where the arrows of some cells lead, as n x 2: one step of many agents along a flow field.

        A cell with no next gives itself: a stop, a void cell, and one whose arrow escapes.

        >>> gridway.Arrows(["RR*"]).next([(0, 0), (0, 2)]).tolist()
        [[0, 1], [0, 2]]
        """
        return self._grid.next(cells)

    def repair(
        self,
        *,
        diagonal: bool = False,
        start: CellLike | None = None,
        goal: CellLike | None = None,
        heights: Heights | ArrayLike | None = None,
    ) -> Repair | None:
        """Turns the fewest arrows so that no cell is trapped. This grid stays as it is.

        Of such repairs it takes one with the fewest new outlets, then the fewest crossing diagonals, and
        then, with `heights`, the least climb.

        A turned arrow may be diagonal if some arrow already is, or with `diagonal`. With `start` and `goal`,
        only that one path is made, and the answer is None if stops and voids bar every way.

        >>> repair = gridway.Arrows(["DDDD", "RRLL", "UUUU"]).repair()
        >>> repair.changes, repair.arrows.escaping()
        (2, 12)
        """
        relief = None if heights is None else self._heights_of(heights)
        found = self._grid.repair(bool(diagonal), start, goal, relief)
        return found and Repair(self, Arrows._wrap(found[0], self._axes), found[1])

    def to_numpy(self, *, encoding: str = "esri") -> NDArray[np.integer[Any]]:
        """The grid as direction codes: uint8, or int16 for an encoding that needs it.

        >>> gridway.Arrows(["RD", "UL"]).to_numpy(encoding="ldd")
        array([[6, 2],
               [8, 4]], dtype=uint8)
        """
        codes, nodata = self._grid.encode(named(encoding) or "esri")
        return codes if nodata is None else with_nodata(codes, nodata)

    def _layer(self, name: str, outlets: CellsLike | None = None, weights: object = None) -> NDArray[Any]:
        """A row of the library's table of layers."""
        stated = None
        if is_labelled(weights):
            weights, stated = bare_weights(weights, self._grid.metadata(), self._own_axes())
        values, nodata = self._grid.solve(name, outlets, as_weights(weights, stated))
        # A 0 that only void cells hold is found by looking.
        return values if nodata == 0 and outlets is None else with_nodata(values, nodata)

    def _heights_of(self, heights: Heights | ArrayLike) -> _native.HeightGrid:
        if isinstance(heights, HasHeights):
            return heights._grid
        if is_labelled(heights):
            heights = lined_up(heights, self._grid.metadata(), self._own_axes(), "heights")
        return _native.HeightGrid.decode(as_heights(heights), nodata_list(heights), None, (None, None, None))

    def _usual_nodata(self, result: NDArray[Any]) -> list[int]:
        # For copies of results too: steps hold the maximum at void, and all others 0.
        most, least = super()._usual_nodata(result)
        return [most, 0, least] if result.max(initial=0) == most else [0, most, least]

    def _blank(self) -> NDArray[np.bool_]:
        codes, void = self._grid.encode("ldd")
        return np.asarray(codes == void)

    def _write(self, grid: _native.Metadata, path: str, encoding: str) -> None:
        self._grid.write(grid, path, encoding)

    def _picture(self) -> _native.Picture:
        return self._grid.picture()

    def __repr__(self) -> str:
        return "<gridway.Arrows {} x {}>".format(*self.shape)


class Repair(Pictured, Writable):
    """The answer of `Arrows.repair`.

    >>> gridway.Arrows(["RRL"]).repair()
    <gridway.Repair changes=1>
    """

    __module__ = "gridway"

    #: How many arrows were turned.
    changes: int
    #: The repaired grid, with the place of the original.
    arrows: Arrows
    #: The turned cells, as n x 2 rows and columns.
    cells: NDArray[np.int64]

    def __init__(self, before: Arrows, after: Arrows, cells: NDArray[np.int64]) -> None:
        self._before, self.arrows, self.cells, self.changes = before, after, cells, len(cells)

    def _write(self, grid: _native.Metadata, path: str, encoding: str) -> None:
        self.arrows._grid.write(grid, path, encoding)

    def _picture(self) -> _native.Picture:
        return self._before._grid.repair_picture(self.arrows._grid)

    def __repr__(self) -> str:
        return f"<gridway.Repair changes={self.changes}>"

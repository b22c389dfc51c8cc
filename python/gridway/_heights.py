"""Elevation models."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._arrows import Arrows
from ._inputs import as_files, as_heights, as_values
from ._nodata import nodata_list, with_nodata
from ._pictured import Pictured
from ._results import BaseGrid, HasHeights
from ._xarray import Axes, heading_of, place_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._types import CellsLike, CrsLike, FilesLike, TransformLike, Values


class Heights(Pictured, BaseGrid, HasHeights):
    """An elevation model: a height for each cell, in any type of number.

    `grid` is a 2-D array or a `DataArray`. It is copied. Cells that are masked, or hold NaN, infinity or
    `nodata` (one value or a list), are void. `transform`, `crs` and `cell_size` are as for `Arrows`; by them,
    slopes are taken over true distances.

    Water leaves at the outlets: the cells on the edge, those beside void, and any `sinks` that are named.

    >>> heights = gridway.Heights([[9, 9, 9, 9], [9, 1, 2, 5], [9, 9, 9, 9]])
    >>> heights.filled().tolist()
    [[9, 9, 9, 9], [9, 5, 5, 5], [9, 9, 9, 9]]
    >>> heights.arrows().trace((1, 1)).tolist()
    [[1, 1], [1, 2], [1, 3]]
    """

    __module__ = "gridway"
    _grid: _native.HeightGrid
    #: The type of an array that the engine holds in another, and whether it was a masked one.
    _given: tuple[np.dtype[Any], bool] | None = None

    def __init__(
        self,
        grid: ArrayLike,
        *,
        nodata: Values = None,
        transform: TransformLike | None = None,
        crs: CrsLike | None = None,
        cell_size: str | None = None,
    ) -> None:
        numbers, place = as_heights(grid), place_of(grid, transform, crs, cell_size)
        values = as_values(nodata, "nodata", grid) or nodata_list(grid)
        self._grid = _native.HeightGrid.decode(numbers, values, heading_of(grid), place)
        self._axes = Axes.of_array(grid) if transform is None else None
        if isinstance(grid, np.ndarray) and grid.dtype.kind in "iuf":
            self._given = grid.dtype.newbyteorder("="), np.ma.isMaskedArray(grid)

    @classmethod
    def read(
        cls,
        path: FilesLike,
        *,
        nodata: Values = None,
        transform: TransformLike | None = None,
        crs: CrsLike | None = None,
        cell_size: str | None = None,
        max_cells: int | None = None,
    ) -> Heights:
        """Reads a GeoTIFF, VRT, ESRI ASCII, `.npy` or CSV file, or a list of adjacent tiles.

        The arguments are as for `Arrows.read`.

        >>> _ = pathlib.Path("dem.csv").write_text("3,2,1\\n4,3,2\\n")
        >>> gridway.Heights.read("dem.csv", cell_size="30m")
        <gridway.Heights 2 x 3>
        """
        place = place_of(None, transform, crs, cell_size)
        heights = cls.__new__(cls)
        heights._grid = _native.HeightGrid.read(as_files(path), as_values(nodata, "nodata"), place, max_cells)
        return heights

    def filled(self, *, sinks: CellsLike | None = None) -> NDArray[Any]:
        """The least height to which water must rise at each cell to reach an outlet, in the input's type.

        Nothing is added to make it slope. Void cells keep their values, or are masked if the input was.

        >>> pit = gridway.Heights([[9, 9, 9], [9, 1, 7], [9, 9, 9]])
        >>> int(pit.filled()[1, 1]), int(pit.filled(sinks=[(1, 1)])[1, 1])
        (7, 1)
        """
        values, nodata = self._grid.filled(sinks)
        dtype, is_masked = self._given or (values.dtype, False)
        if is_masked:
            void = self._blank()
            return np.ma.array(np.where(void, 0, values).astype(dtype, copy=False), mask=void)
        values = values.astype(dtype, copy=False)
        return values if nodata is None else with_nodata(values, nodata)

    def arrows(self, *, sinks: CellsLike | None = None) -> Arrows:
        """Directions under which every cell reaches an outlet: the steepest descent on the filled surface.

        Under a lake a river keeps to its bed, and on level ground paths draw together. Each sink is a stop.

        >>> gridway.Heights([[3, 2, 1], [4, 3, 2]]).arrows().to_numpy().tolist()
        [[1, 1, 1], [128, 128, 64]]
        """
        return Arrows._wrap(self._grid.arrows(sinks), self._axes)

    def _usual_nodata(self, result: NDArray[Any]) -> list[int]:
        # A copy of the filled heights holds at void what the heights do.
        at_void = np.unique(np.asarray(result)[self._blank()]).tolist()
        return (at_void if len(at_void) == 1 else []) + super()._usual_nodata(result)

    def _blank(self) -> NDArray[np.bool_]:
        return self._grid.void()

    def _picture(self) -> _native.Picture:
        return self._grid.picture()

    def __repr__(self) -> str:
        return "<gridway.Heights {} x {}>".format(*self.shape)

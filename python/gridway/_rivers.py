"""Rivers and catchments: lines and polygons, with their fields."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._nodata import with_nodata
from ._pictured import Pictured
from ._results import Writable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ._arrows import Arrows
    from ._heights import Heights
    from ._types import PathLike

Fields = dict[str, Any]


def _ask_again(kind: Any, arrows: Arrows, question: tuple[Any, ...]) -> Any:
    """Unpickles features. They follow from the arrows, which their pictures need anyway."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return kind(arrows, *question)


class _Features(Pictured, Writable, Sequence[Fields]):
    """A list with a dict of fields for each feature, which `pandas.DataFrame` takes as it is."""

    _list: _native.ReachList | _native.CatchmentList
    _arrows: Arrows
    #: What was asked of the arrows.
    _question: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _ask_again, (type(self), self._arrows, self._question)

    def __len__(self) -> int:
        return len(self._list)

    @overload
    def __getitem__(self, index: int) -> Fields: ...
    @overload
    def __getitem__(self, index: slice) -> list[Fields]: ...
    def __getitem__(self, index: int | slice) -> Fields | list[Fields]:
        picked = range(len(self))[index]
        if isinstance(picked, range):
            return [self[nth] for nth in picked]
        return dict(json.loads(self._list.fields(picked)))

    @property
    def crs(self) -> str | None:
        """The grid's coordinate system, which `__geo_interface__` is in."""
        return self._list.metadata().crs()

    @property
    def __geo_interface__(self) -> Fields:
        """The features with their shapes, in the grid's own coordinates."""
        return dict(json.loads(self._list.geojson()))

    def write_picture(self, path: PathLike, *, heights: Heights | ArrayLike | None = None) -> None:
        """Writes a map as `.png` or `.svg`, over the shaded relief of any `heights`."""
        relief = None if heights is None else self._arrows._heights_of(heights)
        self._list.picture(self._arrows._grid, relief).write(os.fsdecode(path))

    def _picture(self) -> _native.Picture:
        return self._list.picture(self._arrows._grid, None)

    def _write(self, grid: _native.Metadata, path: str, encoding: str) -> None:
        self._list.write(grid, path)


class Rivers(_Features):
    """The answer of `Arrows.rivers`: a dict for each reach.

    The fields are `id`, `downstream_id`, `order`, `length_km` and `area_km2`.

    >>> rivers = gridway.Arrows(["RDL", ".D."], cell_size="1km").rivers(min_area="1cells")
    >>> rivers, rivers[0]["area_km2"]
    (<gridway.Rivers reaches=3 order=2>, 1.0)
    """

    __module__ = "gridway"

    #: The greatest Strahler order.
    order: int
    #: The length of all reaches; None if the grid has neither a place nor a size of cells.
    length_km: float | None

    def __init__(self, arrows: Arrows, min_area: str) -> None:
        reaches = _native.ReachList(arrows._grid, min_area)
        self._arrows, self._list, self._question = arrows, reaches, (min_area,)
        self.order, self.length_km = reaches.summary()

    def __repr__(self) -> str:
        return f"<gridway.Rivers reaches={len(self)} order={self.order}>"


class Catchments(_Features):
    """The answer of `Arrows.catchments`: a dict for each gauge, in their order.

    The fields are `id`, `status`, `row`, `col`, `x`, `y`, `moved_m`, `area_km2`, `own_km2`, `downstream_id`
    and `touches_edge`.

    >>> arrows = gridway.Arrows(["DDD", "RRR"], cell_size="1km")
    >>> found = arrows.catchments({"id": ["mill"], "row": [0], "col": [1]}, min_area="3cells")
    >>> [found[0][name] for name in ("id", "status", "row", "moved_m", "area_km2")]
    ['mill', 'placed', 1, 1000.0, 4.0]
    """

    __module__ = "gridway"
    _list: _native.CatchmentList

    def __init__(self, arrows: Arrows, gauges: _native.GaugeList | None, snap: str, min_area: str) -> None:
        self._list = _native.CatchmentList(arrows._grid, gauges, snap, min_area)
        self._arrows, self._question = arrows, (gauges, snap, min_area)

    def basins(self) -> NDArray[np.uint32]:
        """For each cell: the number, from 1, of the first gauge on its path, or 0 if it meets none."""
        return with_nodata(self._list.basins(), 0)

    def __repr__(self) -> str:
        return f"<gridway.Catchments gauges={len(self)}>"

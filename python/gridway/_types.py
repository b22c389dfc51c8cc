"""Names for annotations. Only type checkers import this module."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

GridLike: TypeAlias = ArrayLike | Sequence[str] | Sequence[Sequence[str]]
CellLike: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
CellsLike: TypeAlias = CellLike | Iterable[CellLike]
Places: TypeAlias = CellsLike | str
#: What may stand in the brackets of a grid: a row and a column, slices, a mask, or a list of cells.
Index: TypeAlias = object
Costs: TypeAlias = Mapping[Any, float] | None
PathLike: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
#: A path, or a file that is open for reading bytes.
FileLike: TypeAlias = PathLike | IO[bytes]
#: The same, or the paths of adjacent tiles.
FilesLike: TypeAlias = FileLike | Iterable[PathLike]
Transform: TypeAlias = tuple[float, float, float, float, float, float]
#: A transform, a coordinate system and the side of a cell, as the native module takes them.
Place: TypeAlias = tuple[Transform | None, str | None, str | None]
TransformLike: TypeAlias = Iterable[float]
Values: TypeAlias = float | Iterable[float] | None
Names: TypeAlias = float | str | Iterable[float | str] | None
#: What a DataArray says of its values: its nodata, and its scale and offset.
Stated: TypeAlias = tuple[float | None, tuple[float, float] | None]
#: Whether rows run from north to south, and whether the rows and the columns are in the unusual order.
Heading: TypeAlias = tuple[bool, bool, bool]


class _HasWkt(Protocol):
    def to_wkt(self) -> str: ...


CrsLike: TypeAlias = str | _HasWkt

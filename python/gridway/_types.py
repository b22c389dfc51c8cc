"""Names for annotations. Only type checkers import this module."""

import os
from collections.abc import Iterable, Sequence
from typing import IO, Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

GridLike: TypeAlias = ArrayLike | Sequence[str] | Sequence[Sequence[str]]
CellLike: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
CellsLike: TypeAlias = CellLike | Iterable[CellLike]
Places: TypeAlias = CellsLike | Literal["edge"]
PathLike: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
#: A path, or a file that is open for reading bytes.
FileLike: TypeAlias = PathLike | IO[bytes]
Transform: TypeAlias = tuple[float, float, float, float, float, float]
TransformLike: TypeAlias = Iterable[float]
Values: TypeAlias = float | Iterable[float] | None
#: An aligned 2-D array of a machine type, and its mask if any cell is masked.
Numbers: TypeAlias = tuple[NDArray[Any], NDArray[np.bool_] | None]


class _HasWkt(Protocol):
    def to_wkt(self) -> str: ...


CrsLike: TypeAlias = str | _HasWkt

"""Names for annotations. Only type checkers import this module."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

GridLike: TypeAlias = ArrayLike | Sequence[str] | Sequence[Sequence[str]]
CellLike: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
CellsLike: TypeAlias = CellLike | Iterable[CellLike]
Places: TypeAlias = CellsLike | Literal["edge"]
PathLike: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Values: TypeAlias = float | Iterable[float] | None
#: An aligned 2-D array of a machine type, and its mask if any cell is masked.
Numbers: TypeAlias = tuple[NDArray[Any], NDArray[np.bool_] | None]

"""What everything with a picture shares."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import _native
    from ._types import PathLike


class Pictured:
    """Shows as its picture in a notebook, and writes it to a file."""

    def _picture(self) -> _native.Picture:
        raise NotImplementedError

    def write_picture(self, path: PathLike) -> None:
        """Writes the picture that a notebook shows, as `.png` or `.svg`.

        >>> gridway.Walls(["011", "110"]).route().write_picture("way.svg")
        """
        self._picture().write(os.fsdecode(path))

    def _repr_png_(self) -> bytes:
        return self._picture().png()

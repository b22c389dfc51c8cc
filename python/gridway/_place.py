"""Where a grid lies, from the forms in which users hold that."""

from __future__ import annotations

import reprlib
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from ._types import CrsLike, Transform, TransformLike


def as_transform(transform: TransformLike | None) -> Transform | None:
    """Six numbers, or an `Affine`, which has nine: its last row is always 0, 0, 1."""
    if transform is None:
        return None
    if all(hasattr(transform, name) for name in "abcdef"):
        numbers = np.array([getattr(transform, name) for name in "abcdef"])
    else:
        numbers = np.array(transform, dtype=object).ravel()
    if numbers[6:].tolist() == [0, 0, 1]:
        numbers = numbers[:6]
    try:
        a, b, c, d, e, f = map(float, numbers)
    except (TypeError, ValueError):
        raise TypeError(
            f"transform must be six numbers in rasterio's order, or an Affine, not {reprlib.repr(transform)}"
        ) from None
    return a, b, c, d, e, f


def as_quantity(quantity: object, name: str, example: str) -> str:
    """A length or an area as text."""
    if isinstance(quantity, Real):
        raise ValueError(f'{name} is {quantity}; add its unit, as in {name}="{example}"')
    if not isinstance(quantity, str):
        raise TypeError(f'{name} must be text with a unit, such as "{example}", not {reprlib.repr(quantity)}')
    return quantity


def as_crs(crs: CrsLike | None) -> str | None:
    """A code, well-known text, or an object that can give the latter."""
    if crs is None or isinstance(crs, str):
        return crs
    if hasattr(crs, "to_wkt"):
        # rasterio has an empty CRS for a file that names none.
        return crs.to_wkt() or None
    raise TypeError(
        f'crs must be a code such as "EPSG:4326", well-known text, or an object with to_wkt(), not {crs!r}'
    )

"""Which value of an array means "no data", when it goes to a file or to xarray."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Iterable

    from numpy.typing import NDArray

_Array = TypeVar("_Array", bound="NDArray[Any]")


class _Label(weakref.ref[Any]):
    """Carries a result's nodata. Results are plain arrays that own their memory, and a weak reference is all
    that can be attached to one of those.
    """

    nodata: float


def with_nodata(result: _Array, nodata: float) -> _Array:
    """Labels a result with the nodata that the library gave for it."""
    label = _Label(result)
    label.nodata = nodata
    # The finalizer keeps the label for as long as the array lives.
    weakref.finalize(result, id, label)
    return result


def own_nodata(result: object) -> float | None:
    return next((ref.nodata for ref in weakref.getweakrefs(result) if isinstance(ref, _Label)), None)


def nodata_list(result: object) -> list[float]:
    """The nodata of a result, as a grid that is made of it takes that."""
    return [] if (own := own_nodata(result)) is None else [float(own)]


def spare_value(values: NDArray[Any], candidates: Iterable[int], is_blank: NDArray[np.bool_]) -> int | None:
    """The first candidate that only blank cells hold."""
    return next((value for value in candidates if not (~is_blank & (values == value)).any()), None)


def fits(nodata: float, dtype: np.dtype[Any]) -> bool:
    if dtype.kind == "f":
        return True
    return bool(np.iinfo(dtype).min <= nodata <= np.iinfo(dtype).max and nodata == int(nodata))

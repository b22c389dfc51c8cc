"""Lines a `DataArray` up with the grid that it is used on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._xarray import crs_of, is_labelled, transform_of
from ._xarray_values import unlabelled

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._types import Stated
    from ._xarray import Axes


def lined_up(array: Any, grid: _native.Metadata, axes: Axes | None, what: str) -> Any:
    """A DataArray with each value at the row and column of its cell. `what` names the values in warnings."""
    if array.ndim < 2 or not array.size:
        return array
    if axes is not None:
        array = _by_labels(array, axes)
    transform = transform_of(array)
    if axes is not None and not (transform and grid.transform()):
        _compare_labels(array, axes, what)
    found = grid.line_up(
        _native.Metadata(array.shape[-2:], (transform, crs_of(array, warns=False), None)), what
    )
    if found is None:
        return array
    first, down, right = found
    if not down[0]:
        array = array.transpose(..., *array.dims[:-3:-1])
        first, down, right = first[::-1], down[::-1], right[::-1]
    rows, cols = grid.shape()
    return array[..., first[0] :: down[0], first[1] :: right[1]][..., :rows, :cols]


def bare_weights(weights: Any, grid: _native.Metadata, axes: Axes | None) -> tuple[Any, Stated | None]:
    """Weights that may be labelled as a bare array that is lined up, and what they say of their values."""
    if not is_labelled(weights):
        return weights, None
    data, (fill, packing) = unlabelled(lined_up(weights, grid, axes, "weights"))
    # Arithmetic keeps attributes, so floats may have been scaled already.
    if packing and data.dtype.kind == "f":
        _native.warn_caller(
            "the weights were multiplied by their scale_factor of {}, and their add_offset of {} was added; "
            "if that was done already, remove those attributes".format(*packing)
        )
    return data, (fill, packing)


def _by_labels(array: Any, axes: Axes) -> Any:
    """Takes the grid's order of dimensions, and reverses those that have its coordinates backwards."""
    if array.dims[-2:] != axes.dims and set(axes.dims) <= set(array.dims):
        array = array.transpose(..., *axes.dims)
    for dim, ours in axes.coords.items():
        if dim in array.indexes and len(ours) > 1 and _agree(ours, array[dim].values[::-1]):
            array = array.isel({dim: slice(None, None, -1)})
    return array


def _compare_labels(array: Any, axes: Axes, what: str) -> None:
    """Warns of other coordinates, where they make no transform to go by."""
    for dim, ours in axes.coords.items():
        if (
            dim in array.indexes
            and len(theirs := array[dim].values) == len(ours)
            and not _agree(ours, theirs)
        ):
            _native.warn_caller(
                f"the {what} do not lie on the grid's cells: along {dim!r} theirs run from {theirs[0]} to "
                f"{theirs[-1]}, and the grid's from {ours[0]} to {ours[-1]}. They were taken cell by cell; "
                f"if that is wrong, use {what}.interp_like(grid)"
            )


def _agree(ours: NDArray[Any], theirs: NDArray[Any]) -> bool:
    if ours.shape != theirs.shape or not {ours.dtype.kind, theirs.dtype.kind} <= set("iuf"):
        return np.array_equal(ours, theirs)
    # A tenth of a cell, as between two transforms. A lone coordinate may have passed through 32 bits.
    steps = np.abs(np.diff(ours.astype(np.float64)))
    return np.allclose(
        ours, theirs, rtol=0 if steps.size else 1e-7, atol=steps.min() / 10 if steps.size else 0
    )

"""Gauges, from the forms in which users hold them."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _native
from ._inputs import as_file
from ._place import as_crs


def as_gauges(gauges: Any) -> _native.GaugeList:
    """A file, anything with `__geo_interface__`, GeoJSON as a dict, or a mapping of columns."""
    if isinstance(gauges, str | bytes | os.PathLike) or (hasattr(gauges, "read") and not _is_table(gauges)):
        return _native.GaugeList.read(as_file(gauges))
    if hasattr(gauges, "__geo_interface__"):
        return _of_shapes(gauges.__geo_interface__, as_crs(getattr(gauges, "crs", None)))
    if isinstance(gauges, Mapping) and isinstance(gauges.get("type"), str):
        return _of_shapes(gauges, None)
    if not _is_table(gauges):
        raise TypeError(
            'gauges must be a path, columns such as {"lon": [...], "lat": [...]}, a data frame, or have '
            f"__geo_interface__; a {type(gauges).__name__} does not say what its numbers are"
        )
    names = list(gauges.keys() if hasattr(gauges, "keys") else gauges.columns)
    columns = {str(name): _texts(gauges[name]) for name in names}
    # A data frame may have its ids as its index.
    if (name := getattr(getattr(gauges, "index", None), "name", None)) is not None:
        columns.setdefault(str(name), _texts(gauges.index))
    if len(lengths := {len(column) for column in columns.values()}) > 1:
        raise ValueError(
            f"the columns of the gauges have the lengths {sorted(lengths)}; make them equally long"
        )
    return _native.GaugeList.of_table(list(columns), list(zip(*columns.values(), strict=True)))


def _is_table(gauges: object) -> bool:
    return hasattr(gauges, "keys") or hasattr(gauges, "columns")


def _of_shapes(shapes: Mapping[str, Any], crs: str | None) -> _native.GaugeList:
    named = {} if crs is None else {"crs": {"properties": {"name": crs}}}
    # GeoPandas gives each feature the label of its row as an id, which is no name of a gauge.
    features = shapes.get("features")
    if features and all(feature.get("id") == str(row) for row, feature in enumerate(features)):
        shapes = {**shapes, "features": [{**feature, "id": None} for feature in features]}
    text = json.dumps(
        {**shapes, **named}, default=lambda it: it.tolist() if hasattr(it, "tolist") else str(it)
    )
    # JSON has no NaN.
    plain = json.dumps(json.loads(text, parse_constant=lambda _: None))
    return _native.GaugeList.read(plain.encode())


def _texts(column: Any) -> list[str]:
    """A column as a CSV would hold it. One value is a column of one."""
    values = [column] if isinstance(column, str) or np.ndim(column) == 0 else list(column)
    return [_text(value) for value in values]


def _text(value: Any) -> str:
    if value is None or value is np.ma.masked or str(value) in ("nan", "<NA>"):
        return ""
    if isinstance(value, float | np.floating):
        # A column of whole ids becomes floats where one is missing.
        return repr(float(value)).removesuffix(".0")
    return value.decode() if isinstance(value, bytes) else str(value)

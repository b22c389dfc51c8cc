"""Where the arrows of a grid lead, and the fewest walls to break on the way across one.

>>> import gridway
>>> gridway.Arrows(["RRD", "RLD"]).escaping()
4
>>> gridway.Walls(["011", "110"]).fewest()
2
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._native import __version__ as __version__
from ._native import set_threads

__all__ = [
    "Arrows",
    "Catchments",
    "Connection",
    "CostMap",
    "CostRoute",
    "Heights",
    "Loop",
    "Repair",
    "Rivers",
    "Route",
    "Walls",
    "set_threads",
]

if TYPE_CHECKING:
    from . import dask as dask
    from ._arrows import Arrows, Repair
    from ._costs import CostMap, CostRoute
    from ._heights import Heights
    from ._results import Loop
    from ._rivers import Catchments, Rivers
    from ._walls import Connection, Route, Walls
else:
    # Loaded on first use: the `gridway` command needs no NumPy, and Dask is optional.
    _HOMES = {
        "Arrows": "_arrows",
        "Catchments": "_rivers",
        "Connection": "_walls",
        "CostMap": "_costs",
        "CostRoute": "_costs",
        "Heights": "_heights",
        "Loop": "_results",
        "Repair": "_arrows",
        "Rivers": "_rivers",
        "Route": "_walls",
        "Walls": "_walls",
    }

    def __getattr__(name):
        if name == "dask":
            return import_module(".dask", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return value

    def __dir__():
        return sorted({*globals(), *__all__})

"""Filling and draining, from NumPy to NumPy. Each grid counts against the faster peer on it."""

from collections.abc import Callable
from statistics import geometric_mean
from typing import Any

import numpy as np
import pyflwdir
import richdem
import topotoolbox

import gridway

from .course import HEIGHT_GRIDS, Course, best_time, check, heading, row

ESCAPES = 1


def grid_object(heights: Any) -> Any:
    grid = topotoolbox.GridObject()
    # It works by columns, so the transpose spares it a copy.
    grid.z, grid.cellsize = heights.T, 1.0
    return grid


def fill_with_richdem(heights: Any) -> Any:
    grid = richdem.rdarray(heights, no_data=-9999, geotransform=(0, 1, 0, 0, 0, -1))
    return richdem.FillDepressions(grid, in_place=False)


#: For each result: our call, and those of the peers. A peer that returns filled heights has them checked.
CALLS: dict[str, tuple[Callable[[Any], Any], dict[str, Callable[[Any], Any]]]] = {
    "filled": (
        lambda heights: gridway.Heights(heights).filled(),
        {
            "TopoToolbox `fillsinks`": lambda heights: grid_object(heights).fillsinks().z.T,
            "RichDEM `FillDepressions`": fill_with_richdem,
        },
    ),
    "arrows": (
        lambda heights: gridway.Heights(heights).arrows().to_numpy(),
        {
            "TopoToolbox `FlowObject`": lambda heights: topotoolbox.FlowObject(grid_object(heights)),
            "pyflwdir `fill_depressions`": lambda heights: pyflwdir.dem.fill_depressions(heights)[0],
        },
    ),
}


def race(course: Course) -> None:
    for result in course.pick(list(CALLS)):
        columns = ["grid", "gridway", "gridway, 1 thread", *CALLS[result][1], "times faster", "with 1 thread"]
        heading(
            f"`{result}()`, ns per cell at side {course.side}",
            ["topotoolbox", "richdem2", "pyflwdir"],
            columns,
        )
        figures = [heat(name, course.grid(name), result) for name in course.pick(HEIGHT_GRIDS)]
        row("geometric mean", *(geometric_mean(column) for column in zip(*figures, strict=True)))


def heat(name: str, heights: Any, result: str) -> list[float]:
    ours, peers = CALLS[result]
    filled = np.asarray(gridway.Heights(heights).filled())

    def theirs(peer: str) -> float:
        # A small run compiles whatever the peer compiles just in time.
        peers[peer](heights[:64, :64].copy())
        seconds, answer = best_time(lambda: peers[peer](heights))
        # pyflwdir adds depths to heights, which rounds.
        tolerance = 1e-3 if "pyflwdir" in peer else 0
        check(
            not isinstance(answer, np.ndarray) or np.abs(answer - filled).max() <= tolerance,
            f"{peer} on {name}",
        )
        return seconds

    def own(threads: int) -> float:
        gridway.set_threads(threads)
        seconds, answer = best_time(lambda: ours(heights))
        check(
            result == "filled" or (gridway.Arrows(answer).fates() == ESCAPES).all(), f"the arrows of {name}"
        )
        return seconds

    peer_times, own_times = [theirs(peer) for peer in peers], [own(0), own(1)]
    figures = [seconds * 1e9 / heights.size for seconds in own_times + peer_times]
    figures += [min(peer_times) / seconds for seconds in own_times]
    row(name, *figures)
    return figures

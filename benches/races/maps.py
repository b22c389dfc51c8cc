"""Cost fields, routes, regions and clearance, from a NumPy array to a NumPy result, construction included."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
from scipy import ndimage

import gridway

from .course import COST_GRIDS, WALL_GRIDS, Course, heading, heat, last_cell, row


@dataclass(frozen=True)
class Race:
    name: str
    package: str
    grids: list[str]
    ours: Callable[[Any], Any]
    theirs: Callable[[Any], Any]
    #: Takes the grid, our answer and theirs.
    agrees: Callable[[Any, Any, Any], Any]


def same_field(grid: Any, ours: Any, theirs: Any) -> bool:
    """dijkstra3d adds in 32 bits."""
    return np.allclose(ours, theirs, rtol=1e-3)


def same_field_but_for_diagonals(grid: Any, ours: Any, theirs: Any) -> bool:
    """dijkstra3d charges a diagonal move as a straight one, so ours is checked by its neighbours too."""
    rows, cols = grid.shape
    padded, cheapest = np.pad(ours, 1, constant_values=np.inf), np.full(grid.shape, np.inf)
    for down, right in np.ndindex(3, 3):
        if length := math.hypot(down - 1, right - 1):
            offers = padded[down : down + rows, right : right + cols] + grid.astype(float) * length
            np.minimum(cheapest, offers, out=cheapest)
    cheapest[0, 0] = 0
    return np.allclose(ours, cheapest, rtol=1e-9) and bool(
        np.all((ours >= theirs * 0.999) & (ours <= theirs * 1.415))
    )


def same_cost(grid: Any, ours: Any, theirs: Any) -> bool:
    return math.isclose(ours.cost, grid[tuple(theirs[1:].T)].sum(dtype=float), rel_tol=1e-4)


RACES = [
    Race(
        "four-ways",
        "dijkstra3d",
        COST_GRIDS,
        lambda grid: gridway.CostMap(grid).costs((0, 0)),
        lambda grid: dijkstra3d.distance_field(grid, (0, 0), connectivity=4),
        same_field,
    ),
    Race(
        "eight-ways",
        "dijkstra3d",
        COST_GRIDS,
        lambda grid: gridway.CostMap(grid, squeeze=True).costs((0, 0)),
        lambda grid: dijkstra3d.distance_field(grid, (0, 0), connectivity=8),
        same_field_but_for_diagonals,
    ),
    Race(
        "cost-route",
        "pyastar2d",
        ["dice", "slope", "dig"],
        lambda grid: gridway.CostMap(grid).route((0, 0), last_cell(grid)),
        lambda grid: pyastar2d.astar_path(np.asarray(grid, np.float32), (0, 0), last_cell(grid)),
        same_cost,
    ),
    Race(
        "regions",
        "scipy",
        WALL_GRIDS,
        lambda grid: gridway.Walls(grid).regions(),
        lambda grid: ndimage.label(grid == 0)[0],
        lambda grid, ours, theirs: np.array_equal(ours, theirs),
    ),
    Race(
        "clearance",
        "scipy",
        WALL_GRIDS,
        lambda grid: gridway.Walls(grid).clearance(),
        lambda grid: ndimage.distance_transform_edt(grid == 0),
        lambda grid, ours, theirs: np.array_equal(ours, theirs.astype(np.float32)),
    ),
]


def race(course: Course) -> None:
    picked = course.pick([race.name for race in RACES])
    columns = ["grid", "gridway", "gridway, 1 thread", "peer", "times faster", "with 1 thread"]
    for race in RACES:
        names = course.pick(race.grids, COST_GRIDS + WALL_GRIDS)
        if names and race.name in picked:
            heading(
                f"{race.name} against {race.package}, ns per cell at side {course.side}",
                [race.package],
                columns,
            )
            figures = [heat(name, course.grid(name), race.ours, race.theirs, race.agrees) for name in names]
            row("**geometric mean**", *map(geometric_mean, zip(*figures, strict=True)))

"""From a NumPy array to a NumPy result, construction included, in one process."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

import dijkstra3d
import numpy as np
import pyflwdir
from skimage.graph import MCP, route_through_array

import gridway

from .course import ARROW_GRIDS, WALL_GRIDS, Course, best_time, heading, heat, last_cell, row

ESCAPES = 1


@dataclass(frozen=True)
class Rival:
    """A peer's way to one result."""

    package: str
    result: str
    call: str
    run: Callable[[Any], Any]
    #: Takes the grid, our answer and theirs.
    agrees: Callable[[Any, Any, Any], Any]
    #: Its way on all cores, if it has one. On each grid, the faster of the two counts.
    run_parallel: Callable[[Any], Any] | None = None


def flow(grid: Any) -> Any:
    return pyflwdir.from_array(grid, ftype="d8")


def dijkstra(grid: Any) -> Any:
    return dijkstra3d.dijkstra(grid, (0, 0), last_cell(grid), connectivity=4)


def walls_on(grid: Any, path: Any) -> int:
    return int(grid[tuple(np.asarray(path)[1:, :2].T)].sum())


def same_basins(grid: Any, ours: Any, theirs: Any) -> bool:
    """pyflwdir leaves trapped cells at 0, so its numbers differ. They must still pair up with ours."""
    free = gridway.Arrows(grid, encoding="esri").fates() == ESCAPES
    partner = np.zeros(int(theirs.max()) + 1, ours.dtype)
    partner[theirs[free]] = ours[free]
    is_one_to_one = len(np.unique(partner[1:])) == len(partner) - 1
    return is_one_to_one and np.array_equal(partner[theirs], np.where(free, ours, 0))


def same_accumulation(grid: Any, ours: Any, theirs: Any) -> bool:
    """pyflwdir accumulates nothing in the basins of loops."""
    free = gridway.Arrows(grid, encoding="esri").fates() == ESCAPES
    return np.array_equal(ours[free], theirs[free])


def same_costs(grid: Any, ours: Any, theirs: Any) -> bool:
    return np.array_equal(ours, theirs)


def no_worse_route(grid: Any, ours: Any, theirs: Any) -> bool:
    """The peers promise the fewest walls, but not the shortest such route."""
    return walls_on(grid, ours.cells) == ours.walls == walls_on(grid, theirs) and len(ours.cells) <= len(
        theirs
    )


RIVALS = [
    Rival("pyflwdir", "basins", "`from_array`, `basins`", lambda grid: flow(grid).basins(), same_basins),
    Rival(
        "pyflwdir",
        "accumulation",
        "`from_array`, `upstream_area`",
        lambda grid: flow(grid).upstream_area("cell"),
        same_accumulation,
        lambda grid: flow(grid).upstream_area("cell", parallel=True),
    ),
    Rival(
        "dijkstra3d",
        "costs",
        "`distance_field`",
        lambda grid: dijkstra3d.distance_field(grid, (0, 0), connectivity=4),
        same_costs,
    ),
    Rival("dijkstra3d", "route", "`dijkstra`", dijkstra, no_worse_route),
    Rival(
        "dijkstra3d", "fewest", "`dijkstra`", dijkstra, lambda grid, ours, path: ours == walls_on(grid, path)
    ),
    Rival(
        "scikit-image",
        "costs",
        "`MCP.find_costs`",
        lambda grid: MCP(grid, fully_connected=False).find_costs([(0, 0)])[0],
        same_costs,
    ),
    Rival(
        "scikit-image",
        "route",
        "`route_through_array`",
        lambda grid: route_through_array(grid, (0, 0), last_cell(grid), False, False)[0],
        no_worse_route,
    ),
]


def race(course: Course) -> None:
    results = course.pick([rival.result for rival in RIVALS])
    packages = course.pick([rival.package for rival in RIVALS])
    columns = ["gridway", "gridway, 1 thread", "peer", "times faster", "with 1 thread"]
    means = {}
    for rival in RIVALS:
        kind, names = (
            (gridway.Arrows, ARROW_GRIDS) if rival.package == "pyflwdir" else (gridway.Walls, WALL_GRIDS)
        )
        names = course.pick(names, ARROW_GRIDS + WALL_GRIDS)
        if names and rival.result in results and rival.package in packages:
            title = f"`{rival.result}()` against {rival.package} {rival.call}"
            heading(f"{title}, ns per cell at side {course.side}", [rival.package], ["grid", *columns])
            figures = [heat_on(name, course.grid(name), kind, rival) for name in names]
            means[title] = [geometric_mean(column) for column in zip(*figures, strict=True)]
    heading(f"Geometric means, ns per cell at side {course.side}", sorted(set(packages)), ["race", *columns])
    for title, figures in means.items():
        row(title, *figures)


def heat_on(name: str, grid: Any, kind: Any, rival: Rival) -> list[float]:
    # The parallel mode has a round for each step of the longest path, so a snake would take many minutes.
    modes = [run for run in (rival.run, None if "snake" in name else rival.run_parallel) if run]
    # A small run compiles whatever the peer compiles just in time.
    for run in modes:
        run(grid[:64, :64].copy())
    theirs = min(modes, key=lambda run: best_time(lambda: run(grid))[0]) if len(modes) > 1 else rival.run
    return heat(name, grid, lambda grid: getattr(kind(grid), rival.result)(), theirs, rival.agrees)

"""A thousand catchments as polygons, against one `basins` of the same grid."""

import tempfile
from pathlib import Path

import numpy as np

import gridway

from .course import Course, best_time, check, heading, row

GAUGES = 1000


def race(course: Course) -> None:
    arrows = gridway.Arrows(course.grid("rivers"), transform=(30, 0, 5e5, 0, -30, 52e5), crs="EPSG:32632")
    counts = np.asarray(arrows.accumulation())
    rivers = np.argwhere(counts >= 500)
    rows, cols = np.random.default_rng(0).choice(rivers, GAUGES, replace=False).T

    basins, _ = best_time(arrows.basins)
    seconds, found = best_time(lambda: arrows.catchments({"row": rows, "col": cols}))
    check(np.allclose([it["area_km2"] for it in found], counts[rows, cols] * 0.0009), "the catchments' areas")
    with tempfile.TemporaryDirectory() as folder:
        writing, _ = best_time(lambda: arrows.write(Path(folder, "found.gpkg"), found))
    columns = ["grid", "`basins`, s", "`catchments`, s", "times as long", "writing `.gpkg`, s"]
    heading(f"{GAUGES} catchments at side {course.side}", [], columns)
    row("rivers", basins, seconds, seconds / basins, writing)

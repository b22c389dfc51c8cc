"""Draining a large elevation model: under --memory and on two Dask workers, against the same in memory."""

import filecmp
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import gridway

from .course import Course, best_time, check, finished, heading, on_workers, row, two_workers
from .geotiff import measure, write

CHUNKS_ACROSS = 8
GRIDS = ["hills", "terraces", "lidar"]


def race(course: Course) -> None:
    if course.pick(["memory"], ["dask"]):
        columns = ["grid", "in memory, s", "peak MB", "under 256M, s", "peak MB", "times as long"]
        heading(f"GeoTIFF to GeoTIFF, `drain --arrows` at side {course.side}", ["rasterio"], columns)
        for name in course.pick(GRIDS):
            within_memory(name, course.grid(name))
    if course.pick(["dask"], ["memory"]):
        columns = ["grid and result", "in memory, s", "two workers, s", "times as long"]
        heading(f"Heights on Dask at side {course.side}", ["dask", "distributed"], columns)
        with two_workers() as client:
            for name in course.pick(GRIDS):
                on_dask(client, name, course.grid(name))


def within_memory(name: str, heights: Any) -> None:
    with tempfile.TemporaryDirectory() as folder:
        whole, bounded = Path(folder, "whole.tif"), Path(folder, "bounded.tif")
        command = [
            sys.executable,
            "-m",
            "gridway",
            "drain",
            write(Path(folder, "dem.tif"), heights),
            "--arrows",
        ]
        figures = [*measure(*command, whole), *measure(*command, bounded, "--memory", "256M")]
        check(filecmp.cmp(whole, bounded, shallow=False), f"{name} under --memory")
    row(name, *figures, figures[2] / figures[0])


def on_dask(client: Any, name: str, heights: Any) -> None:
    chunked = on_workers(client, heights, max(len(heights) // CHUNKS_ACROSS, 1))
    # Each run names another absent value as nodata, so that Dask reuses nothing of the run before.
    absent = iter(range(-30_000, 0))

    def heat(result: str) -> tuple[Any, Any]:
        alone, expected = best_time(lambda: getattr(gridway.Heights(heights), result)())
        shared, found = best_time(
            lambda: finished(getattr(gridway.dask, result)(chunked, nodata=next(absent)))
        )
        row(f"{name}, {result}", alone, shared, shared / alone)
        return expected, found.compute()

    check(np.array_equal(*heat("filled")), f"{name}, filled on Dask")
    check(gridway.Arrows(heat("arrows")[1]).escaping() == heights.size, f"{name}, drained on Dask")

"""From a tiled, deflated GeoTIFF to an accumulation GeoTIFF: whole processes, with their peak memory."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import rasterio

from .course import Course, check, heading, row

PEER = """
import sys, pyflwdir, rasterio
with rasterio.open(sys.argv[1]) as file:
    profile, flow = file.profile, pyflwdir.from_array(file.read(1), ftype="d8", transform=file.transform)
cells = flow.upstream_area("cell")
profile.update(dtype=cells.dtype, nodata=-9999, num_threads="all_cpus")
with rasterio.open(sys.argv[2], "w", **profile) as file:
    file.write(cells, 1)
"""

# A child's peak memory starts at its parent's, so a small process stands between the two.
METER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def measure(*command: str | Path) -> tuple[float, float]:
    """The seconds and the peak MB of a command."""
    printed = subprocess.check_output([sys.executable, "-S", "-c", METER, *command], text=True)
    seconds, megabytes = map(float, printed.split()[-2:])
    return seconds, megabytes


def write(path: Path, grid: Any) -> Path:
    place = {"crs": "EPSG:32632", "transform": rasterio.Affine(30, 0, 500000, 0, -30, 5200000)}
    layout = {"tiled": True, "blockxsize": 256, "blockysize": 256, "compress": "deflate"}
    with rasterio.open(path, "w", "GTiff", *grid.shape[::-1], 1, dtype=grid.dtype, **place, **layout) as file:
        file.write(grid, 1)
    return path


def race(course: Course) -> None:
    grid = course.grid("rivers")
    with tempfile.TemporaryDirectory() as name:
        ours, theirs = Path(name, "ours.tif"), Path(name, "theirs.tif")
        # This fills Numba's cache of compiled code.
        measure(sys.executable, "-c", PEER, write(Path(name, "small.tif"), grid[:64, :64]), theirs)
        source = write(Path(name, "rivers.tif"), grid)
        command = [sys.executable, "-m", "gridway", "escape", source, "--accumulation", ours]
        figures = [
            min(measure(*command) for _ in range(3)),
            min(measure(*command, "--threads", "1") for _ in range(3)),
            min(measure(sys.executable, "-c", PEER, source, theirs) for _ in range(2)),
        ]
        with rasterio.open(ours) as one, rasterio.open(theirs) as other:
            same_place = (one.transform, one.crs) == (other.transform, other.crs)
            check(same_place and np.array_equal(one.read(), other.read()), "the accumulation GeoTIFF")
        sizes = [path.stat().st_size / 2**20 for path in (ours, ours, theirs)]

    columns = ["program", "seconds", "peak MB", "output MB", "times faster", "share of the memory"]
    heading(f"GeoTIFF to GeoTIFF, `rivers` at side {course.side}", ["rasterio", "pyflwdir"], columns)
    programs = ["gridway", "gridway, 1 thread", "rasterio and pyflwdir"]
    for program, (seconds, peak), size in zip(programs, figures, sizes, strict=True):
        row(program, seconds, peak, size, figures[-1][0] / seconds, peak / figures[-1][1])

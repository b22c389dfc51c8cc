"""Flow accumulation of a chunked DataArray on two worker processes, against xarray-spatial's."""

from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np

import gridway

from .course import Course, best_time, check, finished, heading, on_workers, row, two_workers

CHUNKS_ACROSS = 4


def race(course: Course) -> None:
    if not find_spec("xrspatial"):
        print("\nSKIPPED: xarray-spatial has flow accumulation only for Python 3.12 and later")
        return
    import xarray as xr
    import xrspatial

    def run(accumulate: Any, chunked: Any) -> Any:
        # A new name for the input keeps Dask from reusing anything of the run before.
        fresh = chunked.map_blocks(np.asarray, name=f"input-{np.random.default_rng().integers(2**62)}")
        return finished(accumulate(xr.DataArray(fresh, dims=("y", "x"))).data)

    chunk = max(course.side // CHUNKS_ACROSS, 1)
    title = f"Accumulation on two workers at side {course.side}, in chunks of {chunk}"
    heading(title, ["xarray-spatial"], ["grid", "gridway, s", "xarray-spatial, s", "times faster"])
    rivals = [gridway.dask.accumulation, xrspatial.flow_accumulation]
    with two_workers() as client:
        for name in course.pick(["rivers", "drift"]):
            grid = course.grid(name)
            # Every process compiles the peer's code before the clock starts.
            for accumulate in rivals:
                run(accumulate, on_workers(client, grid[:64, :64], 16))
            chunked = on_workers(client, grid, chunk)
            (ours, found), (theirs, other) = (best_time(partial(run, rival, chunked)) for rival in rivals)
            check(np.array_equal(found.compute(), other.compute()), f"{name}, against xarray-spatial")
            row(name, ours, theirs, theirs / ours)

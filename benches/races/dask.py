"""`gridway.dask` on two worker processes, against the call in memory on all cores.

The chunks of the input and of the result stay on the workers, as the arrays of the other call stay in memory.
"""

from typing import Any

import numpy as np

import gridway

from .course import Course, best_time, check, finished, heading, on_workers, row, two_workers

CHUNKS_ACROSS = 8


def race(course: Course) -> None:
    chunk = max(course.side // CHUNKS_ACROSS, 1)
    columns = ["grid and result", "in memory, s", "two workers, s", "times as long", "MB between workers"]
    heading(f"Dask at side {course.side}, in chunks of {chunk}", ["dask", "distributed"], columns)
    with two_workers() as client:
        for name in course.pick(["uniform", "drift", "tall-snake"]):
            grid = course.grid(name)
            chunked = on_workers(client, grid, chunk)
            for result in course.pick(["fates", "basins", "steps", "accumulation"]):
                heat(client, f"{name}, {result}", result, grid, chunked)


def heat(client: Any, title: str, result: str, grid: Any, chunked: Any) -> None:
    alone, expected = best_time(lambda: getattr(gridway.Arrows(grid), result)())
    traffic = []

    def run() -> Any:
        # Each run names another absent value as nodata, so that Dask reuses nothing of the run before.
        traffic.append(received(client))
        return finished(getattr(gridway.dask, result)(chunked, nodata=-100 - len(traffic)))

    shared, found = best_time(run)
    megabytes = (received(client) - traffic[0]) / len(traffic) / 2**20
    check(np.array_equal(found.compute(), expected), f"{title} on Dask")
    row(title, alone, shared, shared / alone, megabytes)


def received(client: Any) -> int:
    """How many bytes the workers have fetched from each other so far."""
    logs = client.run(lambda dask_worker: sum(entry["total"] for entry in dask_worker.transfer_incoming_log))
    return sum(logs.values())

"""What all races share: grids, a stopwatch, a cluster and tables."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

import gridway

ARROW_GRIDS = ["uniform", "drift", "snake", "tall-snake", "forest", "rivers"]
WALL_GRIDS = ["walls30", "walls41", "walls50", "walls70", "solid", "caves", "maze"]
HEIGHT_GRIDS = ["hills", "terraces", "lidar", "noise", "trench"]
COST_GRIDS = ["dice", "slope", "dig", "pillars", "labyrinth"]


@dataclass(frozen=True)
class Course:
    """What the user has asked of one race."""

    side: int
    folder: Path
    only: list[str]

    def pick(self, names: Sequence[str], among: Sequence[str] = ()) -> list[str]:
        """The names that --only picks; all of them if it picks none of their kind."""
        picks_any = set(self.only) & {*names, *among}
        return [name for name in names if name in self.only or not picks_any]

    def grid(self, name: str) -> Any:
        path = self.folder.resolve() / f"{name}-{self.side}.npy"
        if not path.exists():
            generator = [str(Path(__file__).parents[2] / "scripts" / "bench"), "write"]
            grid = ["--side", str(self.side), "--grids", str(path.parent), "--only", name]
            subprocess.run(generator + grid, stdout=subprocess.DEVNULL, check=True)
        return np.load(path)


def best_time(run: Callable[[], Any]) -> tuple[float, Any]:
    """The seconds of the best run, and the answer.

    There are five runs, or as many as start within three seconds. Short ones go on for a second, so that a
    moment in which the host is busy does not decide.
    """
    times: list[float] = []
    answer = None
    while sum(times) < (3 if len(times) < 5 else 1):
        del answer
        start = time.perf_counter()
        answer = run()
        times.append(time.perf_counter() - start)
    return min(times), answer


def check(agrees: Any, what: str) -> None:
    if not agrees:
        raise SystemExit(f"the answers differ: {what}")


def last_cell(grid: Any) -> tuple[int, int]:
    return grid.shape[0] - 1, grid.shape[1] - 1


def heat(
    name: str,
    grid: Any,
    ours: Callable[[Any], Any],
    theirs: Callable[[Any], Any],
    agrees: Callable[[Any, Any, Any], Any],
) -> list[float]:
    """Prints and returns, for one grid: ns per cell on all cores, on one and for the peer, and two ratios."""
    peer, their_answer = best_time(lambda: theirs(grid))
    times: list[float] = []
    for threads in (1, 0):
        gridway.set_threads(threads)
        seconds, answer = best_time(lambda: ours(grid))
        check(agrees(grid, answer, their_answer), name)
        times.insert(0, seconds)
    figures = [seconds * 1e9 / grid.size for seconds in [*times, peer]] + [
        peer / seconds for seconds in times
    ]
    row(name, *figures)
    return figures


@contextmanager
def two_workers() -> Iterator[Any]:
    """The client of two worker processes of one thread each, on the loopback address."""
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    workers = {"n_workers": 2, "threads_per_worker": 1, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(**loopback, **workers) as cluster, Client(cluster) as client:
        yield client


def on_workers(client: Any, grid: Any, side: int) -> Any:
    """A grid as a Dask array whose square chunks the workers hold already."""
    import dask.array as da

    def chunk(top: int, left: int) -> Any:
        values = np.ascontiguousarray(grid[top : top + side, left : left + side])
        return da.from_delayed(client.scatter(values, hash=False), values.shape, values.dtype)

    rows, cols = (range(0, length, side) for length in grid.shape)
    return finished(da.block([[chunk(top, left) for left in cols] for top in rows]))


def finished(lazy: Any) -> Any:
    """Computes a Dask array, and leaves its chunks on the workers."""
    from distributed import wait

    held = lazy.persist()
    wait(held)
    return held


def heading(title: str, packages: Sequence[str], columns: Sequence[str]) -> None:
    versions = ", ".join(f"{package} {version(package)}" for package in ["gridway", *packages])
    print(f"\n{title} ({versions})\n")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def row(*cells: str | float) -> None:
    def spell(cell: str | float) -> str:
        return cell if isinstance(cell, str) else f"{cell:.{(cell < 100) + (cell < 10)}f}"

    print("| " + " | ".join(map(spell, cells)) + " |", flush=True)

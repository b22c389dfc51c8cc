"""The command as a whole process, beside the floor: a process that only reads the same file once."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np

import gridway

from .course import ARROW_GRIDS, WALL_GRIDS, Course, check, heading, row

COMMAND = Path(sys.executable).with_name("gridway")
COLUMNS = ["grid", "ms", "1 thread", "the floor", "times the floor"]
ROUNDS = 20
#: The judge's symbol for each Esri code of an arrow, and for each code of a wall grid.
SYMBOLS = {"escape": {1: "R", 4: "D", 16: "L", 64: "U"}, "breach": {0: "0", 1: "1"}}


def race(course: Course) -> None:
    # The judge has no diagonal arrows.
    jobs = {"escape": [name for name in ARROW_GRIDS if name != "rivers"], "breach": WALL_GRIDS}
    for job in course.pick(list(jobs)):
        names = course.pick(jobs[job], ARROW_GRIDS + WALL_GRIDS)
        if not names:
            continue
        heading(f"`gridway {job}` on judge text at side {course.side}", [], COLUMNS)
        figures = [heat(job, name, course.grid(name)) for name in names]
        row("geometric mean", *(geometric_mean(column) for column in zip(*figures, strict=True)))
        grid = course.grid(names[0])
        remark = ", counted and not searched" if job == "breach" else ""
        heat(job, f"{names[0]} as one row{remark}", grid.reshape(1, -1))
        heat(job, f"{names[0]} as one column{remark}", grid.reshape(-1, 1))
        heat(job, "2 x 2, which is the start alone", grid[:2, :2].copy())


def write_text(path: Path, job: str, grid: Any) -> None:
    table = np.zeros(256, np.uint8)
    table[list(SYMBOLS[job])] = [ord(symbol) for symbol in SYMBOLS[job].values()]
    rows, cols = grid.shape
    size = f"{rows} {cols}\n" if job == "escape" else f"{cols} {rows}\n"
    path.write_bytes(
        size.encode() + np.pad(table[grid], [(0, 0), (0, 1)], constant_values=ord("\n")).tobytes()
    )


def timed(command: Sequence[str | Path]) -> tuple[float, bytes]:
    start = time.perf_counter()
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    return 1000 * (time.perf_counter() - start), printed


def heat(job: str, name: str, grid: Any) -> list[float]:
    answer = (
        gridway.Arrows(grid, encoding="esri").escaping() if job == "escape" else gridway.Walls(grid).fewest()
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "grid.txt")
        write_text(path, job, grid)
        commands: list[list[str | Path]] = [
            [COMMAND, job, path],
            [COMMAND, job, path, "--threads", "1"],
            ["dd", f"if={path}", "of=/dev/null", "bs=131072"],
        ]
        # They take turns, so that a moment in which the host is busy slows all alike.
        runs = list(zip(*([timed(command) for command in commands] for _ in range(ROUNDS)), strict=True))
    check(all(int(printed) == answer for _, printed in runs[0] + runs[1]), name)
    figures = [min(run)[0] for run in runs]
    figures.append(figures[0] / figures[2])
    row(name, *figures)
    return figures

"""An accumulation from file to file under --memory, against the same with no limit."""

import filecmp
import tempfile
from pathlib import Path
from statistics import median

import numpy as np

from .commands import COMMAND
from .course import Course, check, heading, row
from .geotiff import measure

ROUNDS = 7


def race(course: Course) -> None:
    columns = ["grid", "no limit, s", "peak MB", "under 64M, s", "peak MB", "times as long", "at the most"]
    heading(f"`escape --accumulation` at side {course.side}, the median of {ROUNDS} turns", [], columns)
    for name in course.pick(["uniform", "drift", "tall-snake"]):
        with tempfile.TemporaryDirectory() as folder:
            source, whole, bounded = (Path(folder, f"{stem}.npy") for stem in ("grid", "whole", "bounded"))
            np.save(source, course.grid(name))
            turns = [[*run(source, whole), *run(source, bounded, "--memory", "64M")] for _ in range(ROUNDS)]
            check(filecmp.cmp(whole, bounded, shallow=False), f"{name} under --memory")
        ratios = [turn[2] / turn[0] for turn in turns]
        row(name, *map(median, zip(*turns, strict=True)), median(ratios), max(ratios))


def run(source: Path, output: Path, *flags: str) -> tuple[float, float]:
    # Freeing the last run's file would take a good part of the time.
    output.unlink(missing_ok=True)
    return measure(COMMAND, "escape", source, "--accumulation", output, *flags)

"""Times `gridway stress` on the tests' programs: benches/stress.py GRIDWAY [OTHER_GRIDWAY]

With a second command, the two take turns on the right programs. Compiling is not timed.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from programs.slips import RIGHT, SLIPS

RIGHT_PROGRAMS = ["boj1261_deque", "boj17090_dfs", "cf1607f_walk", "boj17090_walk"]
RUNS = 5


def command_for(name: str, source: str, folder: Path) -> list[str]:
    path = folder / name
    path.write_text(source, encoding="utf-8")
    if path.suffix == ".py":
        return [sys.executable, str(path)]
    subprocess.run(["g++", "-O2", "-w", path, "-o", path.with_suffix("")], check=True)
    return [str(path.with_suffix(""))]


def stress(gridway: str, name: str, command: list[str]) -> tuple[float, dict[str, Any]]:
    started = time.perf_counter()
    done = subprocess.run(
        [gridway, "stress", name.split("_")[0], "--json", "--", *command], capture_output=True
    )
    return time.perf_counter() - started, json.loads(done.stdout)


def time_right_programs(gridways: list[str], folder: Path) -> None:
    for path in sorted(RIGHT.iterdir()):
        if path.stem in RIGHT_PROGRAMS and path.suffix in (".cpp", ".py"):
            command = command_for(path.name, path.read_text(), folder)
            rounds = [[stress(gridway, path.name, command) for gridway in gridways] for _ in range(RUNS)]
            assert all(report["verdict"] == "AC" for turns in rounds for _, report in turns)
            medians = [
                statistics.median(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True)
            ]
            print(f"{path.name:24}", *(f"{seconds:6.2f} s" for seconds in medians))


def time_wrong_answers(gridway: str, folder: Path) -> None:
    for slip in SLIPS:
        # LeetCode's bare solutions cannot be compiled alone.
        if slip.base.endswith(".cpp") and not slip.base.startswith("lc"):
            seconds, report = stress(gridway, slip.base, command_for(slip.base, slip.source(), folder))
            if report["verdict"] == "WA":
                hint = ", ".join(report["mistakes"]) or "no hint"
                print(f"{slip.base:24} {seconds:6.2f} s  {slip.name}: {hint}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        time_right_programs(sys.argv[1:], Path(name))
        time_wrong_answers(sys.argv[1], Path(name))

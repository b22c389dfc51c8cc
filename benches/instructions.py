"""Counts the instructions of some small jobs, and fails if one needs clearly more than is recorded.

Unlike times, the counts hardly vary from run to run or between processors with AVX2. It needs Valgrind.
"""

import argparse
import json
import os
import platform
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SIDE = 700
#: Another compiler or C library moves a count by less than this share.
TOLERANCE = 0.10

#: The arguments of each job, in a folder that holds the grids.
JOBS = {
    "start": "escape tiny.txt",
    "escape": "escape uniform.txt",
    "basins": "escape drift.txt --basins out.npy",
    "accumulation": "escape drift.txt --accumulation out.npy",
    "breach": "breach walls.txt",
    "costs": "breach walls.txt --costs out.npy",
    "route": "breach walls.txt --route out.json",
    "arrows": "breach walls.txt --arrows out.npy",
}
#: The side of each grid, and the symbols that its cells are drawn from.
GRIDS = {"tiny": (2, "RD"), "uniform": (SIDE, "RDLU"), "drift": (SIDE, "RD"), "walls": (SIDE, "01")}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/count-instructions", description=__doc__)
    parser.add_argument("command", type=Path, help="a release build of the command")
    parser.add_argument("--record", action="store_true", help="take the counts as the new normal")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS), metavar="JOB")
    parser.add_argument("--counts", type=Path, default=Path(__file__).with_suffix(".json"), metavar="FILE")
    return parser.parse_args()


def write_grids(folder: Path) -> None:
    dice = random.Random(0)
    for name, (side, symbols) in GRIDS.items():
        rows = ("".join(dice.choices(symbols, k=side)) + "\n" for _ in range(side))
        (folder / f"{name}.txt").write_text(f"{side} {side}\n" + "".join(rows))


def count(command: Path, job: str, folder: Path) -> int:
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"]
    arguments = [*counter, str(command.resolve()), *JOBS[job].split(), "--threads", "1"]
    environment = {"PATH": os.environ["PATH"], "GRIDWAY_SIMD": "avx2"}
    done = subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{job} failed:\n{done.stderr}")
    return int(re.findall(r"^summary: (\d+)", (folder / "counts").read_text(), re.MULTILINE)[0])


def main() -> int:
    options = parse_options()
    if not shutil.which("valgrind"):
        raise SystemExit("valgrind is not on the PATH; install it")
    records = json.loads(options.counts.read_text()) if options.counts.exists() else {}
    recorded = records.setdefault(f"{platform.system()} {platform.machine()}", {})
    if not (options.record or set(options.only) <= set(recorded)):
        raise SystemExit(f"{options.counts} has no counts of these jobs for this system; use --record")

    risen = []
    print("| job | recorded | counted | change |\n| --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        write_grids(Path(folder))
        for job in options.only:
            counted = count(options.command, job, Path(folder))
            normal = recorded.get(job, counted)
            print(f"| {job} | {normal:,} | {counted:,} | {counted / normal - 1:+.1%} |", flush=True)
            risen += [job] * (counted > normal * (1 + TOLERANCE))
            recorded[job] = counted
    if options.record:
        options.counts.write_text(json.dumps(records, indent=2) + "\n")
    elif risen:
        raise SystemExit(f"more instructions than before: {', '.join(risen)}; if that is meant, use --record")
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""The most common jobs of the command, on small grids, under Valgrind."""

import os
import random
import shutil
import subprocess
from pathlib import Path

#: The arguments of each job, in a folder that holds the grids. The most common come first.
JOBS = {
    "start": "escape tiny.txt",
    "escape": "escape uniform.txt",
    "breach": "breach walls.txt",
    "route": "breach walls.txt --route out.json",
    "costs": "breach walls.txt --costs out.npy",
    "arrows": "breach walls.txt --arrows out.npy",
    "basins": "escape drift.txt --basins out.npy",
    "accumulation": "escape drift.txt --accumulation out.npy",
}


def write_grids(folder: Path, side: int) -> None:
    dice = random.Random(0)
    grids = {"tiny": (2, "RD"), "uniform": (side, "RDLU"), "drift": (side, "RD"), "walls": (side, "01")}
    for name, (length, symbols) in grids.items():
        rows = ("".join(dice.choices(symbols, k=length)) + "\n" for _ in range(length))
        (folder / f"{name}.txt").write_text(f"{length} {length}\n" + "".join(rows))


def profile(command: Path, job: str, folder: Path, threads: int) -> str:
    """Cachegrind's file for one job: the instructions of each function, by the name that the linker knows."""
    if not shutil.which("valgrind"):
        raise SystemExit("valgrind is not on the PATH; install it")
    tool = [
        "valgrind",
        "--tool=cachegrind",
        "--cache-sim=no",
        "--demangle=no",
        "--cachegrind-out-file=counts",
    ]
    arguments = [*tool, str(command.resolve()), *JOBS[job].split(), "--threads", str(threads)]
    environment = {"PATH": os.environ["PATH"], "GRIDWAY_SIMD": "avx2"}
    done = subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{job} failed:\n{done.stderr}")
    return (folder / "counts").read_text()

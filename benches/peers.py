"""Races gridway against the tools that people use today, compares the answers, and prints Markdown tables.

It builds the package and installs the peers into target/peers first. It needs Rust, a Unix, and for the
xarray-spatial race Python 3.12 or later.
"""

import argparse
import importlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

#: Each race, with the side of its grids.
RACES = {
    "commands": 4096,
    "arrays": 4096,
    "maps": 2048,
    "heights": 2048,
    "draining": 20000,
    "catchments": 8192,
    "geotiff": 8192,
    "memory": 16001,
    "dask": 16384,
    "xarray-spatial": 2048,
    "site": 2048,
    "import": None,
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/race-peers", description=__doc__)
    parser.add_argument("races", nargs="*", metavar="RACE", help=f"of {', '.join(RACES)}; by default all")
    parser.add_argument("--side", type=int, help="the side of the grids, in place of each race's own")
    parser.add_argument(
        "--only", nargs="+", default=[], metavar="NAME", help="only these grids, results or peers"
    )
    parser.add_argument(
        "--grids",
        type=Path,
        default=ROOT / "target" / "grids" / "seed-0",
        metavar="FOLDER",
        help="the folder of the grids, as NAME-SIDE.npy; those that are missing are made",
    )
    parser.add_argument("--no-install", action="store_true", help="race what this interpreter has installed")
    options = parser.parse_args()
    for race in set(options.races) - set(RACES):
        parser.error(f"there is no race named {race!r}; choose among {', '.join(RACES)}")
    return options


def install() -> Path:
    """Returns an interpreter that has the peers, and a release build of this checkout."""
    home = ROOT / "target" / "peers" / f"python{sys.version_info.major}.{sys.version_info.minor}"
    python = home / "bin" / "python"
    if not python.exists():
        venv.create(home, with_pip=True, symlinks=True)
    for arguments in (["pip>=25.1"], ["--group", "peers"], ["--force-reinstall", "--no-deps", "."]):
        subprocess.run([python, "-m", "pip", "install", "--quiet", *arguments], cwd=ROOT, check=True)
    return python


def main() -> int:
    options = parse_options()
    if not options.no_install:
        return subprocess.call([install(), __file__, "--no-install", *sys.argv[1:]])

    from races.course import Course

    for race in options.races or RACES:
        module = importlib.import_module("races." + {"import": "startup"}.get(race, race.replace("-", "_")))
        module.race(Course(options.side or RACES[race] or 0, options.grids, options.only))
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Counts the instructions of some small jobs, and fails if one needs clearly more than is recorded.

Unlike times, the counts hardly vary from run to run or between processors with AVX2. It needs Valgrind.
"""

import argparse
import json
import platform
import re
import sys
import tempfile
from pathlib import Path

from small_jobs import JOBS, profile, write_grids

SIDE = 700
#: Another compiler or C library moves a count by less than this share.
TOLERANCE = 0.10


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/count-instructions", description=__doc__)
    parser.add_argument("command", type=Path, help="a release build of the command")
    parser.add_argument("--record", action="store_true", help="take the counts as the new normal")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS), metavar="JOB")
    parser.add_argument("--counts", type=Path, default=Path(__file__).with_suffix(".json"), metavar="FILE")
    return parser.parse_args()


def count(command: Path, job: str, folder: Path) -> int:
    return int(re.findall(r"^summary: (\d+)", profile(command, job, folder, threads=1), re.MULTILINE)[0])


def main() -> int:
    options = parse_options()
    records = json.loads(options.counts.read_text()) if options.counts.exists() else {}
    recorded = records.setdefault(f"{platform.system()} {platform.machine()}", {})
    if not (options.record or set(options.only) <= set(recorded)):
        raise SystemExit(f"{options.counts} has no counts of these jobs for this system; use --record")

    risen = []
    print("| job | recorded | counted | change |\n| --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        write_grids(Path(folder), SIDE)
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

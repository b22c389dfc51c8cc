"""Writes the linker script that puts the functions of the most common jobs side by side. It needs Valgrind.

Linux maps a program 64 kB or more at a time, so scattered functions cost memory, and time at every start.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from small_jobs import JOBS, profile, write_grids

SCRIPT = Path(__file__).resolve().parent.parent / "crates" / "gridway-cli" / "link-order.ld"
#: Large enough for a second thread to start.
SIDE = 2500


def pattern(symbol: str) -> str:
    """Matches a function's section in any build, by leaving out the hashes and numbers in its name."""
    name = re.sub(r"(?<=17h)[0-9a-f]{16}E.*|\.\d+$", "", symbol)
    return ".text*." + re.sub(r"Cs[0-9A-Za-z]+_", "Cs*_", name) + "*"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/order-functions", description=__doc__)
    parser.add_argument("command", type=Path, help="a release build of the command")
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS), metavar="JOB")
    parser.add_argument("--script", type=Path, default=SCRIPT, metavar="FILE")
    options = parser.parse_args()

    own = set(subprocess.check_output(["nm", "--defined-only", options.command], text=True).split())
    placed: set[str] = set()
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        write_grids(Path(folder), SIDE)
        for job in options.only:
            counts = profile(options.command, job, Path(folder), threads=2)
            run = {pattern(name) for name in re.findall(r"^fn=(.+)", counts, re.MULTILINE) if name in own}
            lines += [f"/* {job} */", *(f"*({section})" for section in sorted(run - placed))]
            placed |= run
    lines += ["/* Valgrind cannot run these. */", "*(.text*vectorize_avx512*)"]
    options.script.write_text(
        "/* Written by scripts/order-functions. A name that no longer fits is passed over. */\n"
        "SECTIONS { .text.common : {\n" + "\n".join(lines) + "\n} } INSERT BEFORE .text;\n"
    )


if __name__ == "__main__":
    main()

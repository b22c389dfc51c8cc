"""What importing gridway adds to NumPy's own import."""

import subprocess
import sys
from statistics import median

from .course import Course, heading, row

TIMER = "import numpy, time; start = time.perf_counter(); {}; print(time.perf_counter() - start)"


def race(course: Course) -> None:
    heading("After `import numpy`, the median of 11 new processes", ["numpy"], ["statement", "ms"])
    for statement in ("import gridway", "from gridway import Arrows, Walls"):
        command = [sys.executable, "-c", TIMER.format(statement)]
        row(f"`{statement}`", 1000 * median(float(subprocess.check_output(command)) for _ in range(11)))

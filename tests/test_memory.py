"""Memory that runs out is an error, and a limit is kept or refused at the start."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from rasters import save

pytestmark = [
    pytest.mark.usefixtures("in_tmp_path"),
    pytest.mark.skipif(sys.platform != "linux", reason="the limits are those of Linux"),
]
MEGABYTE = 1 << 20


def facing_pairs(side):
    return np.tile(np.array([1, 16], "u1"), (side, side // 2))


def limited(megabytes, *command):
    """Runs a command with so much address space."""
    script = f'ulimit -v {megabytes * 1024}; exec "$@"'
    return subprocess.run(["sh", "-c", script, "sh", *command], capture_output=True, text=True, check=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "job",
    [
        "escape pairs.npy --loops out.json",
        "escape pairs.npy --picture out.png",
        "escape pairs.npy --basins out.tif",
        "escape pairs.npy --accumulation out.asc --weights pairs.npy",
        "escape snake.npy --trace out.csv --from 0,0",
        "repair pairs.npy --output out.npy",
        "drain walls.npy --filled out.npy --arrows out.tif",
        "rivers pairs.npy --cell-size 1m --output out.gpkg",
        "catchments snake.npy --cell-size 1m --output out.gpkg",
        "breach walls.npy --route out.json --costs out.npy --arrows out.tif --picture out.png",
    ],
)
def test_a_job_under_any_limit_succeeds_or_says_that_memory_ran_out(gridway_path, job):
    side = 2048
    snake = np.tile(np.array([[1], [16]], "u1"), (side // 2, side))
    snake[::2, -1] = snake[1::2, 0] = 4
    np.save("pairs.npy", facing_pairs(side))
    np.save("snake.npy", snake)
    np.save("walls.npy", np.random.default_rng(1).random((side, side)) < 0.4)
    for megabytes in (round(32 * 1.15**step) for step in range(26)):
        done = limited(megabytes, gridway_path, *job.split(), "--threads=3")
        if done.returncode == 0:
            return
        assert (done.returncode, "memory" in done.stderr) == (2, True), f"{megabytes} MB: {done.stderr}"
        assert not list(Path().glob("out.*"))
    pytest.fail("no limit was enough")


PYTHON_UNDER_LIMITS = """
import resource, numpy as np, gridway
pairs = np.tile(np.array([1, 16], "u1"), (1024, 512))
outcomes = set()
for spare in [2**power for power in range(18, 31)]:
    arrows, walls = gridway.Arrows(pairs), gridway.Walls(pairs == 1)
    held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (held + spare, -1))
    try:
        {call}
        outcomes.add("done")
    except MemoryError:
        outcomes.add("refused")
    resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
print(*sorted(outcomes))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        "arrows.loops()",
        "arrows.basins()",
        "arrows.repair()",
        "arrows.write_picture('a.png')",
        "walls.route()",
    ],
)
def test_python_gets_a_memory_error(call):
    script = PYTHON_UNDER_LIMITS.format(call=call)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "done refused\n"), done.stderr


def peak(*command):
    """Runs a command from a small parent, and gives its status, its errors and its greatest resident size."""
    script = (
        "import resource, subprocess, sys; status = subprocess.run(sys.argv[1:], stdout=-3).returncode; "
        "print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)"
    )
    done = subprocess.run(
        [sys.executable, "-Sc", script, *command], capture_output=True, text=True, check=True
    )
    status, size = map(int, done.stdout.split())
    return status, done.stderr, size


def one_line_of_esri_ascii():
    Path("flow.asc").write_text("ncols 5000\nnrows 5000\ncellsize 1\n" + "1 " * 25_000_000)
    return "flow.asc"


def one_line_of_csv():
    Path("flow.csv").write_text("1," * 25_000_000)
    return "flow.csv"


def one_strip_of_zstd():
    return save("flow.tif", np.ones((9000, 9000), "u1"), blockysize=9000, compress="zstd", zstd_level=22)


def many_strips():
    return save("flow.tif", np.ones((2_000_000, 4), "u1"), blockysize=1)


@pytest.mark.slow
@pytest.mark.parametrize("make", [one_line_of_esri_ascii, one_line_of_csv, one_strip_of_zstd, many_strips])
def test_a_budget_is_kept_or_refused_with_one_that_is(gridway_path, make):
    path, megabytes = make(), 32
    for _ in range(2):
        status, errors, size = peak(gridway_path, "escape", path, f"--memory={megabytes}M")
        assert size <= megabytes * MEGABYTE, errors
        if status == 0:
            return
        megabytes = int(re.findall(r"--memory (\d+)M", errors)[-1])
    pytest.fail(f"the advice leads on and on: {errors}")


@pytest.fixture
def container():
    """The words that run a command in a control group of 256 MB."""
    groups = dict(line.split(":", 2)[1:] for line in Path("/proc/self/cgroup").read_text().splitlines())
    root, limit = ("/memory", "memory.limit_in_bytes") if "memory" in groups else ("", "memory.max")
    group = Path(f"/sys/fs/cgroup{root}{groups[root[1:]]}") / f"gridway-test-{os.getpid()}"
    try:
        group.mkdir()
    except OSError:
        pytest.skip("no control group can be made here")
    try:
        if not (group / limit).exists():
            pytest.skip("control groups have no limit on memory here")
        (group / limit).write_text(str(256 * MEGABYTE))
        yield ["sh", "-c", f'echo $$ > {group}/cgroup.procs && exec "$@"', "sh"]
    finally:
        group.rmdir()


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(4400, 4400), (17_000_000, 1), (1, 17_000_000)])
@pytest.mark.parametrize("held", [0, 130])
def test_a_job_fits_its_container(gridway_path, container, shape, held):
    np.save("flow.npy", np.full(shape, 4, "u1"))
    holder = f"import subprocess, sys; held = b'x' * ({held} << 20); sys.exit(subprocess.call(sys.argv[1:]))"
    job = [
        gridway_path,
        "escape",
        "flow.npy",
        "--threads=64",
        "--steps=a.npy",
        "--basins=b.npy",
        "--accumulation=c.npy",
    ]
    done = subprocess.run(
        [*container, sys.executable, "-Sc", holder, *job], capture_output=True, text=True, check=False
    )
    if done.returncode == 2 and 1 in shape:
        assert "memory" in done.stderr
    else:
        assert (done.returncode, done.stdout) == (0, f"{shape[0] * shape[1]}\n"), done.stderr

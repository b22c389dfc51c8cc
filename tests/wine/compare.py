"""The command for Windows, under Wine, must do what the native one does: scripts/test-other-systems."""

import gzip
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
ALL_GRIDS = "--fates fates.npy --basins basins.tif --steps steps.npy --accumulation sums.tif"


@pytest.fixture(scope="session")
def wine():
    """The words that start the command for Windows."""
    prefix = Path(os.environ["WINEPREFIX"])
    prefix.mkdir(exist_ok=True)
    # Started here, Wine's own processes last for all tests, and hold no test's pipes open.
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "-p60"], check=False, **quiet)
    subprocess.run(["wine", "wineboot"], check=True, **quiet)
    return ["wine", os.environ["GRIDWAY_FOR_WINDOWS"]]


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    """The samples, and grids that are large enough for tiles, threads and temporary files."""
    folder = shutil.copytree(ROOT / "samples", tmp_path_factory.mktemp("inputs"), dirs_exist_ok=True)
    random = np.random.default_rng(1)
    np.save(folder / "arrows.npy", 1 << random.integers(8, size=(1500, 1300), dtype=np.uint8))
    np.save(folder / "weights.npy", random.integers(9, size=(1500, 1300)).astype(np.float32))
    np.save(folder / "walls.npy", random.integers(2, size=(700, 900), dtype=np.uint8))
    text = "\r\n".join(map("".join, random.choice(list("URDL"), (1400, 1000))))
    (folder / "arrows.txt").write_bytes(text.encode())
    (folder / "arrows.txt.gz").write_bytes(gzip.compress(text.encode(), 1))
    (folder / "미로 1.txt").write_text("→↓\n↑→\n", encoding="utf-16")
    (folder / "bad.txt").write_text("RDX\nURU\n")
    (folder / "earlier.csv").write_text("earlier")
    return folder


@pytest.fixture
def outcome(inputs, tmp_path_factory):
    """Runs a line of the shell in a copy of the inputs. Gives the status, what it printed, and all files."""

    def run(line):
        folder = shutil.copytree(inputs, tmp_path_factory.mktemp("run"), dirs_exist_ok=True)
        done = subprocess.run(line, shell=True, cwd=folder, input=b"", capture_output=True, timeout=600)
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
        shutil.rmtree(folder)
        return (done.returncode, done.stdout.decode(), done.stderr.decode()), files

    return run


@pytest.mark.parametrize(
    ("status", "line"),
    [
        (0, "gridway escape escape.txt"),
        (0, "gridway escape '미로 1.txt' --fates '운명 1.csv'"),
        (0, "gridway escape arrows.txt.gz --json"),
        (0, f"gridway escape arrows.npy {ALL_GRIDS} --loops loops.json --threads 3"),
        (0, f"GRIDWAY_SIMD=portable gridway escape arrows.npy {ALL_GRIDS} --threads 1"),
        (0, f"gridway escape arrows.npy {ALL_GRIDS} --memory 80M"),
        (0, "gridway escape arrows.npy --weights weights.npy --accumulation sums.npy"),
        (0, f"gridway escape valley.tif --encoding taudem {ALL_GRIDS} --picture rivers.png"),
        (0, f"gridway escape valley.tif --encoding taudem {ALL_GRIDS} --memory 80M"),
        (0, "gridway escape valley.tif --encoding taudem --basins basins.asc"),
        (0, "gridway escape escape.txt --steps earlier.csv --picture fates.svg --trace - --from 0,0"),
        (0, "gridway breach breach.txt"),
        (0, "gridway breach walls.npy --json --costs costs.tif --arrows arrows.asc --route way.json"),
        (0, "gridway breach office.yaml --from 4,4 --to 4,35 --route way.csv --picture way.png"),
        (1, "gridway breach breach.txt --max-walls 0"),
        (0, "gridway repair arrows.txt --json --output repaired.txt"),
        (0, "gridway repair valley.tif --encoding taudem --output repaired.tif --picture turned.png"),
        (0, "gridway generate 17090 --kind largest"),
        (0, "gridway explain deque --output deque.gif"),
        # A run that fails leaves every file as it was.
        (2, "gridway escape bad.txt --fates earlier.csv"),
        (2, "gridway escape escape.txt --fates earlier.csv --accumulation sums.npy --weights weights.npy"),
        (2, "gridway repair escape.txt --output escape.txt"),
        (2, "gridway escape ."),
        # Standard input, from a file or a pipe of Unix.
        (0, "gridway escape < escape.txt"),
        (0, "gridway escape --encoding taudem --basins basins.tif < valley.tif"),
        (0, "gridway solve 1261 < breach.txt"),
        (0, "cat breach.txt | gridway breach"),
        (0, "cat arrows.txt | gridway escape --memory 80M --accumulation sums.npy"),
        (2, "gridway escape < /dev/null"),
    ],
)
def test_a_job_prints_and_writes_the_same(outcome, wine, gridway_path, status, line):
    expected, expected_files = outcome(line.replace("gridway", shlex.quote(str(gridway_path))))
    found, files = outcome(line.replace("gridway", shlex.join(wine)))
    assert expected[0] == status, expected
    assert found == expected
    assert files.keys() == expected_files.keys()
    assert [name for name in files if files[name] != expected_files[name]] == []


@pytest.mark.parametrize(
    ("line", "source"),
    [
        ("gridway escape < arrows.txt", "arrows.txt"),
        ("gridway escape < NUL", "/dev/null"),
        ("type escape.txt | gridway escape", "escape.txt"),
        ("feed arrows.txt gridway escape", "arrows.txt"),
    ],
)
def test_standard_input_comes_from_windows(outcome, wine, gridway_path, programs, line, source):
    folders = shlex.quote(f"{Path(wine[1]).parent};{programs}")
    found, _ = outcome(f"WINEPATH={folders} wine cmd /c {shlex.quote(line)}")
    expected, _ = outcome(f"{shlex.quote(str(gridway_path))} escape < {source}")
    assert found == expected


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    """A folder with the learners' programs, each built for both systems, and `feed`."""
    folder = tmp_path_factory.mktemp("programs")
    for name in ("arrows", "walls"):
        source = ROOT / "tests" / "programs" / f"{name}.cpp"
        subprocess.run(["c++", "-O2", source, "-o", folder / name], check=True)
        # Windows fixes the size of the stack at link time, and the right program recurses deeply.
        flags = ["-O2", "-static", f"-Wl,--stack,{256 << 20}"]
        subprocess.run(["x86_64-w64-mingw32-g++", *flags, source, "-o", folder / f"{name}.exe"], check=True)
    feed = Path(__file__).with_name("feed.c")
    subprocess.run(["x86_64-w64-mingw32-gcc", feed, "-o", folder / "feed.exe"], check=True)
    return folder


@pytest.mark.parametrize(
    ("problem", "program", "approach", "flags", "verdict"),
    [
        ("boj17090", "arrows", "right", [], "AC"),
        ("boj1261", "walls", "right", [], "AC"),
        ("boj1261", "walls", "right-down", ["--shrink-time", "300"], "WA"),
        # No timeout is among these: Wine 8 does not tell the processor time of another process.
        ("boj17090", "arrows", "small-array", ["--shrink-time", "0"], "RE"),
    ],
)
def test_stress_gives_the_same_verdict(
    wine, gridway_path, programs, problem, program, approach, flags, verdict
):
    def report(command, program):
        words = ["stress", problem, "--json", "--cases", "20", *flags, "--", program, problem, approach]
        done = subprocess.run([*command, *words], cwd=programs, input=b"", capture_output=True, timeout=600)
        assert done.returncode == (0 if verdict == "AC" else 1), done.stderr
        found = json.loads(done.stdout)
        return {key: found.get(key) for key in ("verdict", "cases", "mistakes", "input", "expected")}

    expected = report([gridway_path], f"./{program}")
    assert expected["verdict"] == verdict
    assert report(wine, f".\\{program}.exe") == expected

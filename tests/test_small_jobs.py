"""The scripts that watch small jobs under Valgrind."""

import json
import shutil
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

BENCHES = Path(__file__).resolve().parent.parent / "benches"

pytestmark = pytest.mark.skipif(not shutil.which("valgrind"), reason="valgrind is not on the PATH")


def test_the_same_count_passes_and_a_rise_fails(gridway_path, tmp_path):
    counts = tmp_path / "counts.json"

    def run(*flags):
        script = [sys.executable, BENCHES / "instructions.py"]
        command = [*script, gridway_path, "--counts", counts, "--only", "start", *flags]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert "use --record" in run().stderr
    assert [run("--record").returncode, run().returncode] == [0, 0]
    [(system, recorded)] = json.loads(counts.read_text()).items()
    counts.write_text(json.dumps({system: {"start": recorded["start"] * 8 // 10}}))
    risen = run()
    assert (risen.returncode, "more instructions than before: start" in risen.stderr) == (1, True)


def test_the_link_order_holds_the_functions_that_run_on_two_threads(gridway_path, tmp_path):
    order = tmp_path / "order.ld"
    script = [sys.executable, BENCHES / "link_order.py"]
    subprocess.run([*script, gridway_path, "--script", order, "--only", "escape"], check=True)
    patterns = [line[2:-1] for line in order.read_text().splitlines() if line.startswith("*(")]
    symbols = subprocess.check_output(["nm", "--defined-only", gridway_path], text=True).split()

    def is_placed(word):
        named = [f".text.{symbol}" for symbol in symbols if word in symbol]
        assert named, word
        return any(fnmatchcase(section, pattern) for section in named for pattern in patterns)

    assert [is_placed("6Escape3run"), is_placed("thread_start"), is_placed("6Rivers3run")] == [
        True,
        True,
        False,
    ]

"""The check that counts instructions."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parent.parent / "benches" / "instructions.py"


@pytest.mark.skipif(not shutil.which("valgrind"), reason="valgrind is not on the PATH")
def test_the_same_count_passes_and_a_rise_fails(gridway_path, tmp_path):
    counts = tmp_path / "counts.json"

    def run(*flags):
        command = [sys.executable, SCRIPT, gridway_path, "--counts", counts, "--only", "start", *flags]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert "use --record" in run().stderr
    assert [run("--record").returncode, run().returncode] == [0, 0]
    [(system, recorded)] = json.loads(counts.read_text()).items()
    counts.write_text(json.dumps({system: {"start": recorded["start"] * 8 // 10}}))
    risen = run()
    assert (risen.returncode, "more instructions than before: start" in risen.stderr) == (1, True)

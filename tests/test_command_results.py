"""The results that the command writes, with their flags."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest

ESRI = np.array([1, 2, 4, 8, 16, 32, 64, 128, 0, 247], np.uint8)
GRIDS = ["fates", "basins", "steps", "accumulation"]


def mixed_arrows(rows, cols):
    """Mostly south-east, with loops, stops and voids."""
    shares = np.array([30, 30, 30, 2, 2, 2, 2, 2, 0.02, 0.5])
    return np.random.default_rng(rows).choice(ESRI, (rows, cols), p=shares / shares.sum())


def flags_for(results, prefix, extension="npy"):
    return [part for result in results for part in (f"--{result}", f"{prefix}-{result}.{extension}")]


def test_results_are_the_same_alone_and_together(gridway, tmp_path):
    np.save(tmp_path / "grid.npy", mixed_arrows(300, 530))
    together = [*flags_for(GRIDS, "all"), "--loops", "loops.json", "--json"]
    summary = json.loads(gridway("escape", "grid.npy", *together, cwd=tmp_path).stdout)
    for result in GRIDS:
        gridway(
            "escape",
            "grid.npy",
            *flags_for([result], "one"),
            "--threads",
            1,
            cwd=tmp_path,
            env={"GRIDWAY_SIMD": "portable"},
        )
        assert (tmp_path / f"one-{result}.npy").read_bytes() == (tmp_path / f"all-{result}.npy").read_bytes()
    fates, basins = np.load(tmp_path / "all-fates.npy"), np.load(tmp_path / "all-basins.npy")
    loops = json.loads((tmp_path / "loops.json").read_text())
    assert (fates.dtype, basins.dtype) == (np.uint8, np.uint32)
    assert list(np.bincount(fates.ravel())) == [
        summary[key] for key in ("void", "escaping", "stopping", "trapped")
    ]
    assert (basins.max(), len(loops)) == (summary["basins"], summary["loops"])
    assert sum(loop["basin_cells"] for loop in loops) == summary["trapped"]


def test_missing_weights_count_as_zero_with_a_warning(gridway, tmp_path):
    np.save(tmp_path / "weights.npy", [[0.5, np.nan, 2, 9]])
    done = gridway(
        "escape", "--accumulation", "sums.npy", "--weights", "weights.npy", stdin="RRR.", cwd=tmp_path
    )
    assert done.stdout == "3\n"
    assert done.stderr.startswith("warning:")
    np.testing.assert_array_equal(np.load(tmp_path / "sums.npy"), [[0.5, 0.5, 2.5, np.nan]])


def test_on_a_no_the_route_is_empty_and_the_grids_are_written(gridway, tmp_path):
    flags = ["--solid", 2, "--route", "route.json", *flags_for(["costs", "arrows"], "no")]
    done = gridway("breach", *flags, stdin="0,1,2,0", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "-1\n")
    assert json.loads((tmp_path / "route.json").read_text()) == []
    assert np.load(tmp_path / "no-costs.npy").tolist() == [[0, 1, 2**32 - 1, 2**32 - 1]]
    assert np.load(tmp_path / "no-arrows.npy").tolist() == [[0, 16, 247, 247]]


def test_solid_starts_are_left_out_with_a_note(gridway):
    done = gridway("breach", "--solid", 2, "--from", "0,0", "--from", "0,1", stdin="2,0,1")
    assert (done.stdout, done.stderr) == ("1\n", "note: the start (0, 0) is solid, so it is left out\n")
    assert gridway("breach", "--solid", 2, stdin="2,0,1").stderr == ""


@pytest.mark.parametrize("extension", ["npy", "tif", "asc", "csv", "txt"])
@pytest.mark.parametrize("moves", [[], ["--diagonal"], ["--squeeze"]])
def test_the_arrows_of_a_search_trap_nothing(gridway, tmp_path, extension, moves):
    np.save(tmp_path / "walls.npy", np.random.default_rng(1).choice([0, 0, 1, 1, 2], (40, 70)))
    flags = ["--solid", 2, "--from", "edge", "--arrows", f"back.{extension}", "--costs", "costs.npy", *moves]
    gridway("breach", "walls.npy", *flags, cwd=tmp_path)
    summary = json.loads(gridway("escape", f"back.{extension}", "--json", cwd=tmp_path).stdout)
    reached = int((np.load(tmp_path / "costs.npy") < 2**32 - 1).sum())
    assert (summary["stopping"], summary["void"]) == (reached, 40 * 70 - reached)


def test_a_repair_changes_only_what_it_counts(gridway, tmp_path):
    grid = mixed_arrows(90, 70).astype(np.int16)
    grid[grid == 247] = -9
    np.save(tmp_path / "grid.npy", grid)
    changes = int(gridway("repair", "grid.npy", "--output", "fixed.npy", cwd=tmp_path).stdout)
    fixed = np.load(tmp_path / "fixed.npy")
    assert (fixed.dtype, int((fixed != grid).sum())) == (grid.dtype, changes)
    assert changes > 0
    assert json.loads(gridway("escape", "fixed.npy", "--json", cwd=tmp_path).stdout)["trapped"] == 0
    done = gridway("repair", "--from", "0,0", "--to", "0,2", stdin="R*R")
    assert (done.returncode, done.stdout) == (1, "-1\n")


@pytest.mark.parametrize("extension", ["npy", "tif"])
@pytest.mark.parametrize(
    "extra", [[], ["--weights", "weights.npy", "--outlet", "900,700", "--outlet", "1200,1500"]]
)
def test_the_least_memory_is_named_and_gives_the_same_files(gridway, tmp_path, extension, extra):
    np.save(tmp_path / "grid.npy", mixed_arrows(1300, 1700))
    np.save(tmp_path / "weights.npy", np.random.default_rng(0).integers(9, size=(1300, 1700), dtype=np.uint8))

    def run(prefix, *flags):
        return gridway(
            "escape", "grid.npy", "--json", *flags_for(GRIDS, prefix, extension), *extra, *flags, cwd=tmp_path
        )

    refused = run("refused", "--memory", "1M")
    assert refused.returncode == 2
    assert not list(tmp_path.glob("refused*"))
    least = re.search(r"the least is --memory (\w+)", refused.stderr)[1]
    assert run("small", "--memory", least).stdout == run("whole").stdout != ""
    for result in GRIDS:
        assert (tmp_path / f"small-{result}.{extension}").read_bytes() == (
            tmp_path / f"whole-{result}.{extension}"
        ).read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_an_error_that_keeps_earlier_files(gridway_path, tmp_path):
    (tmp_path / "fates.npy").write_text("earlier")
    command = [gridway_path, "escape", "--fates", "fates.npy", "--steps", "/dev/full"]
    done = subprocess.run(command, input=b"RRR", cwd=tmp_path, capture_output=True, check=False)
    assert (done.returncode, (tmp_path / "fates.npy").read_text()) == (2, "earlier")
    assert b"/dev/full" in done.stderr

"""Of the repairs with the fewest turns, the one that keeps the water is taken."""

import csv
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import gridway
from plain import STEPS, STOP, crossings, rough_heights
from rasters import save

pytestmark = pytest.mark.usefixtures("in_tmp_path")
CODES = {step: code for code, step in STEPS.items()}


def test_a_loop_on_the_edge_is_led_to_the_pit(run):
    done = run("repair", "--encoding=ldd", "--output=-", stdin="6 4 2\n6 6 5\n")
    assert gridway.Arrows(np.loadtxt(done.stdout.splitlines(), int), encoding="ldd").fates().min() == 2


def test_the_rhine_still_reaches_its_mouth(shared):
    rhine = gridway.Arrows.read(shared / "data/rasters/pyflwdir/rhine_d8.tif", encoding="merit")
    codes = np.array(rhine.to_numpy(encoding="merit"))
    codes[21, 167] = 2
    repair = gridway.Arrows(codes, encoding="merit").repair()
    assert (repair.changes, np.asarray(repair.arrows.accumulation()).max()) == (1, 349_847)


@pytest.mark.parametrize("seed", range(0, 40, 2))
def test_a_reversed_river_is_mended_with_no_new_outlet_crossing_or_climb(seed):
    rows, cols = np.mgrid[:30, :40]
    land = gridway.Heights(rough_heights(seed, 30, 40) + abs(rows - 15) + cols)
    heights, arrows = np.asarray(land.filled()), land.arrows()
    codes, river = (
        np.array(arrows.to_numpy()),
        arrows.trace(np.unravel_index(arrows.steps().argmax(), arrows.shape)),
    )
    upper, lower = map(tuple, river[len(river) // 2 :][:2])
    codes[lower] = CODES[upper[0] - lower[0], upper[1] - lower[1]]
    repair = gridway.Arrows(codes).repair(heights=heights)
    mended = np.asarray(repair.arrows.to_numpy())
    (turned,) = np.argwhere(mended != codes)
    assert heights[tuple(repair.arrows.next([turned])[0])] <= heights[tuple(turned)]
    assert (crossings(mended), repair.arrows.basins().max()) == (0, arrows.basins().max())


def test_changes_list_each_turn(run):
    save("d8.tif", [[4, 4, 4, 4], [STOP, 1, 16, STOP], [64, 64, 64, 64]], "u1")
    save("dem.tif", [[9, 9, 9, 9], [7, 5, 5, 2], [9, 9, 9, 9]], "i2")
    run("repair", "d8.tif", "--dem=dem.tif", "--changes=changes.csv", "--output=mended.npy")
    assert_array_equal(np.load("mended.npy")[1], [STOP, 1, 1, STOP])
    (turn,) = csv.DictReader(Path("changes.csv").read_text().splitlines())
    assert [turn[name] for name in ("row", "col", "old", "new")] == ["1", "2", "16", "1"]

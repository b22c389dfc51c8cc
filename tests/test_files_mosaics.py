"""Adjacent tiles and VRTs read as one grid, or are refused by name."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from rasterio.transform import Affine

import gridway
from plain import rough_heights
from rasters import NORTH_UP, save

pytestmark = pytest.mark.usefixtures("in_tmp_path")
HEIGHTS = rough_heights(2, 45, 63).astype("f4")
UTM = {"crs": "EPSG:32632"}


def tile(top, left, rows, cols, **profile):
    place = UTM | {"transform": NORTH_UP @ Affine.translation(left, top)}
    return save(f"{top}-{left}.tif", HEIGHTS[top : top + rows, left : left + cols], **place | profile)


def gdal(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not on the PATH")
    subprocess.run([*command, "-q"], check=True)


def filled(grid):
    return np.asarray(
        (gridway.Heights if isinstance(grid, np.ndarray) else gridway.Heights.read)(grid).filled()
    )


@pytest.mark.parametrize(("step", "side"), [(30, 30), (5, 5), (20, 21)], ids=["few", "many", "sharing edges"])
def test_tiles_in_any_order_read_as_the_whole(run, step, side):
    tiles = [tile(top, left, side, side) for left in range(0, 63, step) for top in range(0, 45, step)][::-1]
    assert_array_equal(filled(tiles), filled(HEIGHTS), strict=True)
    assert gridway.Heights.read(tiles).transform == NORTH_UP[:6]
    run("drain", *tiles, "--filled=filled.npy", "--memory=64M")
    assert_array_equal(np.load("filled.npy"), filled(HEIGHTS))


def test_a_gap_is_void_in_tiles_and_in_their_vrt():
    tiles = [tile(0, 0, 45, 30), tile(0, 30, 20, 33)]
    expected = HEIGHTS.copy()
    expected[20:, 30:] = np.nan
    assert_array_equal(filled(tiles), filled(expected))
    gdal("gdalbuildvrt", "all.vrt", *tiles)
    assert_array_equal(filled("all.vrt"), filled(expected))


def test_a_vrt_may_cut_a_window_from_a_file_in_another_folder():
    Path("cuts").mkdir()
    gdal("gdal_translate", "-srcwin", "7", "3", "40", "30", tile(0, 0, 45, 63), "cuts/part.vrt")
    assert_array_equal(filled("cuts/part.vrt"), filled(HEIGHTS[3:33, 7:47]))


def test_tiles_of_arrows(run):
    for left in (0, 2):
        save(f"{left}.tif", [[1, 1]], "u1", transform=NORTH_UP @ Affine.translation(left, 0), **UTM)
    assert run("escape", "2.tif", "0.tif", "--accumulation=-").stdout == "1 2 3 4\n"


@pytest.mark.parametrize(
    "profile",
    [
        {"transform": NORTH_UP @ Affine.translation(30.5, 0)},
        {"transform": NORTH_UP @ Affine.translation(30, 0) @ Affine.scale(2)},
        {"crs": "EPSG:32633"},
    ],
    ids=["shifted", "coarser", "another system"],
)
def test_tiles_that_do_not_line_up_are_refused_by_name(gridway, profile):
    done = gridway("drain", tile(0, 0, 45, 30), tile(0, 30, 45, 33, **profile), "--filled=filled.tif")
    assert (done.returncode, "0-30.tif" in done.stderr, Path("filled.tif").exists()) == (2, True, False)


@pytest.mark.parametrize(
    "command",
    [
        "gdal_translate -scale 0 1 0 2",
        "gdal_translate -outsize 50% 50%",
        "gdalwarp -t_srs EPSG:4326",
    ],
)
def test_a_vrt_that_computes_is_refused(gridway, command):
    gdal(*command.split(), tile(0, 0, 45, 63), "made.vrt")
    done = gridway("drain", "made.vrt")
    assert (done.returncode, "made.vrt" in done.stderr, "gdal_translate" in done.stderr) == (2, True, True)


def test_tiles_whose_systems_have_no_code_are_compared_by_their_parameters(gridway):
    albers = "+proj=aea +lat_1=29.5 +lat_2=45.5 +lon_0=-96 +datum=NAD83 +lat_0="
    first = tile(0, 0, 45, 30, crs=albers + "24")
    assert gridway("drain", first, tile(0, 30, 45, 33, crs=albers + "24")).returncode == 0
    assert (
        "another coordinate system" in gridway("drain", first, tile(0, 30, 45, 33, crs=albers + "40")).stderr
    )


def test_a_missing_source_is_not_replaced_by_another_of_its_name(gridway):
    Path("east").mkdir()
    Path(tile(0, 30, 45, 33)).rename("east/0-0.tif")
    gdal("gdalbuildvrt", "all.vrt", "east/0-0.tif", tile(0, 0, 45, 30))
    Path("east/0-0.tif").unlink()
    assert "'east/0-0.tif' is not there" in gridway("drain", "all.vrt").stderr


def test_a_gap_stays_void_whatever_nodata_is_named(run):
    for left in (0, 3):
        place = {"transform": NORTH_UP @ Affine.translation(left, 0), "nodata": 0}
        save(f"{left}.tif", [[1, 1]], "u1", **UTM | place)
    for command in ("drain", "escape"):
        assert json.loads(run(command, "0.tif", "3.tif", "--nodata=255", "--json").stdout)["void"] == 1


@pytest.mark.parametrize("order", [1, -1])
def test_arrows_after_the_tiles_of_a_dem_are_no_tile(run, order):
    tiles = [tile(0, 0, 45, 30), tile(0, 30, 45, 33)][::order]
    run("drain", *tiles, "--arrows=d8.tif")
    flags = ["--hand=-", "--min-area=9cells", "--dem", *tiles]
    assert run("rivers", *flags, "d8.tif").stdout == run("rivers", *flags).stdout

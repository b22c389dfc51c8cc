"""Files and pictures, from Python."""

import io
import json
import os
import pickle
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
import rasterio
from numpy.testing import assert_array_equal
from PIL import Image

import gridway
from plain import NONE, VOID, mixed_arrows

PLACE = {"crs": "EPSG:32632", "transform": rasterio.Affine(30, 0, 500000, 0, -30, 5200000)}
FLOW = mixed_arrows(5, 300, 270)


def geotiff(path, values, **profile):
    rows, cols = values.shape
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, dtype=values.dtype, **PLACE, **profile) as file:
        file.write(values, 1)
    return path


@pytest.mark.parametrize("extension", ["tif", "asc"])
def test_results_keep_the_place_and_have_their_own_nodata(tmp_path, extension):
    source = geotiff(tmp_path / "flow.tif", np.where(FLOW == VOID, 200, FLOW), nodata=200)
    arrows, path = pickle.loads(pickle.dumps(gridway.Arrows.read(source))), tmp_path / f"out.{extension}"
    results = [arrows.fates(), arrows.basins(), arrows.steps(), arrows.accumulation()]
    for result in [*results, arrows.accumulation(weights=FLOW)]:
        arrows.write(path, result)
        with rasterio.open(path, **({"DATATYPE": "Float64"} if extension == "asc" else {})) as file:
            assert (file.transform, file.crs) == (PLACE["transform"], PLACE["crs"])
            found = file.read(1, masked=True)
        assert_array_equal(found.mask, FLOW == VOID)
        assert_array_equal(found.compressed(), result[FLOW != VOID])


@pytest.mark.parametrize(
    ("text", "result", "nodata"),
    [("RR*", "steps", NONE), ("R.*", "steps", NONE), ("RR*", "accumulation", 0), ("R.*", "basins", 0)],
)
def test_no_cell_with_a_value_is_declared_nodata(tmp_path, text, result, nodata):
    arrows = gridway.Arrows.read(geotiff(tmp_path / "flow.tif", gridway.Arrows(text).to_numpy()))
    arrows.write(tmp_path / "out.tif", getattr(arrows, result)())
    with rasterio.open(tmp_path / "out.tif") as file:
        assert file.nodata == nodata


def test_wall_results_and_repairs_are_written(tmp_path):
    walls = gridway.Walls.read(
        geotiff(tmp_path / "map.tif", np.array([[0, 7, 0, 9]], np.uint8)), wall=7, solid=9
    )
    walls.write(tmp_path / "costs.tif", walls.costs())
    with rasterio.open(tmp_path / "costs.tif") as file:
        assert (file.read(1).tolist(), file.nodata, file.crs) == ([[0, 1, 1, NONE]], NONE, PLACE["crs"])
    walls.write(tmp_path / "route.json", walls.route(goal=(0, 2)))
    assert json.loads((tmp_path / "route.json").read_text()) == [[0, 0], [0, 1], [0, 2]]
    back = walls.arrows()
    back.write(tmp_path / "back.tif", back.repair(), encoding="ldd")
    with rasterio.open(tmp_path / "back.tif") as file:
        assert (file.read(1).tolist(), file.nodata, file.crs) == ([[5, 4, 4, 255]], 255, PLACE["crs"])


def test_any_array_of_the_grids_shape_can_be_written(tmp_path):
    arrows, path = gridway.Arrows(["RR", "RR"]), tmp_path / "out.npy"
    arrows.write(path, np.ma.masked_equal(np.asfortranarray([[1, 2], [3, 4]], ">i2"), 2), nodata=-1)
    assert np.load(path).tolist() == [[1, -1], [3, 4]]
    with pytest.raises(ValueError, match="nodata=-1 does not fit"):
        arrows.write(path, arrows.fates(), nodata=-1)


def test_a_trace_is_written_as_a_list(tmp_path):
    arrows = gridway.Arrows(["RD", "UR"])
    arrows.write(tmp_path / "path.csv", arrows.trace((0, 0)))
    assert (tmp_path / "path.csv").read_text().split() == ["row,col", "0,0", "0,1", "1,1"]
    arrows.write(tmp_path / "path.json", arrows.trace((0, 1)))
    assert json.loads((tmp_path / "path.json").read_text()) == [[0, 1], [1, 1]]


def test_a_refused_write_changes_no_file(tmp_path):
    source = geotiff(tmp_path / "flow.tif", FLOW)
    arrows, before = gridway.Arrows.read(source), source.read_bytes()
    with pytest.raises(ValueError, match="also an input"):
        arrows.write(source, arrows.fates())
    with pytest.raises(ValueError, match="the result has 270 rows"):
        arrows.write(tmp_path / "out.tif", arrows.fates().T)
    with pytest.raises(ValueError, match=r"\.npy"):
        arrows.write(tmp_path / "out.jpg", arrows.fates())
    with pytest.raises(FileNotFoundError, match="make it first"):
        arrows.write(tmp_path / "none" / "out.tif", arrows.fates())
    assert (list(tmp_path.iterdir()), source.read_bytes()) == ([source], before)


def test_bad_files_are_explained(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"none\.tif"):
        gridway.Walls.read(tmp_path / "none.tif")
    source = geotiff(tmp_path / "flow.tif", FLOW)
    with pytest.raises(ValueError, match="max_cells=81000"):
        gridway.Arrows.read(source, max_cells=10)
    source.write_bytes(source.read_bytes()[:5000])
    with pytest.raises(ValueError, match=r"flow\.tif"):
        gridway.Arrows.read(source)


def test_a_threshold_decides_which_greys_are_walls(tmp_path):
    Image.fromarray(np.array([[255, 200, 50]], np.uint8)).save(tmp_path / "map.png")
    assert gridway.Walls.read(tmp_path / "map.png").fewest() == 1
    assert gridway.Walls.read(tmp_path / "map.png", threshold=210).fewest() == 2
    with pytest.raises(ValueError, match="threshold"):
        gridway.Walls.read(tmp_path / "map.png", threshold=300)


def test_the_wrong_encoding_is_named_for_real_rasters(tmp_path, shared):
    with pytest.raises(ValueError, match=r'first:\s+encoding="taudem"'):
        gridway.Arrows.read(shared / "data/rasters/taudem/enogeop.tif")
    rhine = gridway.Arrows.read(shared / "data/rasters/pyflwdir/rhine_d8.tif")
    rhine.write(tmp_path / "recoded.tif", rhine, encoding="whitebox")
    with pytest.warns(UserWarning, match='encoding="whitebox"'):
        gridway.Arrows.read(tmp_path / "recoded.tif")


def test_everything_shows_as_a_picture_and_writes_it(tmp_path):
    arrows, walls = gridway.Arrows(["RRL"]), gridway.Walls(["011", "110"])
    captions = {
        arrows: "3 trapped",
        arrows.repair(): "1 arrow turned",
        walls: "4 walls",
        walls.route(): "2 walls broken",
    }
    for thing, caption in captions.items():
        thing.write_picture(tmp_path / "out.png")
        thing.write_picture(tmp_path / "out.svg")
        assert (tmp_path / "out.png").read_bytes() == thing._repr_png_()
        assert Image.open(io.BytesIO(thing._repr_png_())).width > 400
        assert caption in ElementTree.parse(tmp_path / "out.svg").findtext("{*}title")


def test_a_route_still_shows_the_walls_it_broke_once_they_are_opened():
    walls = gridway.Walls("0110")
    route = walls.route()
    before = route._repr_png_()
    walls[:, :] = "open"
    assert route._repr_png_() == before


@pytest.mark.filterwarnings("ignore:Dataset has no geotransform")
@pytest.mark.parametrize(
    ("grid", "result", "nodata"),
    [
        (gridway.Arrows("RR.L"), lambda grid: grid.accumulation() > 1, 255),
        (gridway.Arrows("RR.L"), lambda grid: grid.accumulation() // 2, NONE),
        (gridway.Arrows("RR.L"), lambda grid: grid.accumulation().copy(), 0),
        (gridway.Arrows("RR.L"), lambda grid: grid.basins(outlets=(0, 1)), 0),
        (gridway.Arrows("RR.L"), lambda _: np.uint8([[255, 1, 0, 1]]), 0),
        (gridway.Arrows("RR.L"), lambda _: np.uint8([[255, 0, 0, 1]]), None),
        (gridway.Arrows("RR.L"), lambda _: np.int16([[32767, 0, 0, 1]]), -32768),
        (gridway.Arrows("RR.L"), lambda _: np.ma.masked_equal(np.uint8([[0, 7, 1, 1]]), 7), 255),
        (gridway.Walls("0100"), lambda grid: grid.costs(max_walls=0), NONE),
        (gridway.Walls("0100"), lambda grid: grid.to_numpy() * 255, None),
    ],
)
def test_an_array_of_the_users_loses_no_value_to_nodata(tmp_path, grid, result, nodata):
    grid.write(tmp_path / "out.tif", result(grid))
    with rasterio.open(tmp_path / "out.tif") as file:
        assert file.nodata == nodata


def test_masked_cells_need_a_value_to_spare(tmp_path):
    with pytest.raises(ValueError, match="nodata="):
        gridway.Arrows("RRR").write(tmp_path / "out.tif", np.ma.masked_equal(np.uint8([[0, 7, 255]]), 7))


@pytest.mark.parametrize("extension", ["json", "csv", "txt"])
@pytest.mark.parametrize("text", ["RRLRD\nRLRUL\n", "RR\n"])
def test_loops_are_written_as_the_command_writes_them(tmp_path, gridway_path, text, extension):
    arrows, ours, theirs = gridway.Arrows(text), tmp_path / f"a.{extension}", tmp_path / f"b.{extension}"
    subprocess.run([gridway_path, "escape", "--loops", theirs], input=text.encode(), check=True)
    arrows.write(ours, arrows.loops())
    assert ours.read_bytes() == theirs.read_bytes()


def test_one_loop_is_written_as_a_list_of_one(tmp_path):
    arrows = gridway.Arrows("RRLRL")
    arrows.write(tmp_path / "out.csv", arrows.loops()[1])
    assert (tmp_path / "out.csv").read_text().split() == ["loop,row,col,basin_cells", "1,0,3,2", "1,0,4,2"]


def test_a_path_may_be_bytes(tmp_path):
    arrows, path = gridway.Arrows("RR"), os.fsencode(tmp_path / "flow.npy")
    arrows.write(path, arrows)
    assert (gridway.Arrows.read(path).escaping(), gridway.Walls.read(path).fewest()) == (2, 1)
    arrows.write_picture(os.fsencode(tmp_path / "flow.png"))
    assert (tmp_path / "flow.png").read_bytes() == arrows._repr_png_()

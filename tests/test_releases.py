"""What each release offered is still offered, and what it wrote still opens. See `releases/record.py`.

The Rust surface is held by `crates/gridway/tests/released.rs`.
"""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import rasterio

import gridway
from releases import surface
from releases.record import CODES, PLACES

RELEASES = sorted(path.parent for path in (Path(__file__).parent / "releases").glob("*/surface.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def promised(release):
    return json.loads((release / "surface.json").read_text())


@pytest.fixture(params=[0, 2, 5])
def pickled(request, release):
    return pickle.loads((release / f"protocol-{request.param}.pickle").read_bytes())


def test_every_flag_stays(promised, gridway_path):
    now = surface.flags(gridway_path)
    for command, flags in promised["flags"].items():
        for flag, then in flags.items():
            assert now[command][flag]["takes_value"] == then["takes_value"], (command, flag)
            # An argument that no longer lists its names takes any.
            choices = now[command][flag]["choices"]
            assert not choices or set(then["choices"]) <= set(choices), (command, flag)


def test_every_json_key_stays(promised, gridway_path, tmp_path):
    now = surface.json_keys(gridway_path, tmp_path)
    for run, keys in promised["json"].items():
        assert keys.items() <= now[run].items(), run


def test_every_python_call_stays(promised):
    now = surface.python_names()
    for name, then in promised["python"].items():
        if then is None:
            assert now[name] is None, name
            continue
        by_position = [it for it in then if it["kind"] != "KEYWORD_ONLY"]
        assert now[name][: len(by_position)] == by_position, name
        assert all(it in now[name] for it in then), name
        assert all(it["default"] is not None for it in now[name] if it not in then), name


def assert_lies_at(grid, name, tmp_path):
    _, transform, crs = PLACES[name]
    grid.write(tmp_path / "out.tif", np.zeros(grid.shape, np.uint8))
    with rasterio.open(tmp_path / "out.tif") as file:
        assert file.transform == transform
        assert file.crs.to_dict() == rasterio.CRS.from_user_input(crs).to_dict()


@pytest.mark.parametrize("name", PLACES)
def test_pickled_arrows_keep_their_cells_and_their_place(pickled, name, tmp_path):
    assert pickled[name].to_numpy().tolist() == CODES.tolist()
    assert pickled[name].accumulation().tolist() == [[1, 2, 3], [2, 2, 0]]
    assert_lies_at(pickled[name], name, tmp_path)


def test_pickled_walls_keep_their_cells_their_moves_and_their_place(pickled, tmp_path):
    assert pickled["walls"].to_numpy().tolist() == [[0, 0, 1], [0, 1, 2]]
    assert pickled["walls"].route(goal=(1, 1)).length == 2**0.5
    assert pickled["squeeze"].fewest() == 0
    assert_lies_at(pickled["walls"], "epsg.tif", tmp_path)


def test_pickled_results_are_whole(pickled, tmp_path):
    repair, route, [loop] = pickled["repair"], pickled["route"], pickled["loops"]
    assert pickled["unplaced"].summary()["trapped"] == 2
    assert (repair.changes, len(repair.cells), repair.arrows.escaping()) == (1, 1, 5)
    assert (route.walls, route.cells.tolist(), route.broken.tolist()) == (1, [[0, 0], [1, 1]], [[1, 1]])
    assert (loop.cells.tolist(), loop.basin_cells) == ([[1, 0], [1, 1]], 2)
    assert all(thing._repr_png_().startswith(b"\x89PNG") for thing in (repair, route))
    assert_lies_at(repair.arrows, "epsg.tif", tmp_path)


@pytest.mark.parametrize("extension", ["tif", "asc", "npy", "csv", "txt"])
def test_written_grids_open(release, extension, tmp_path):
    arrows = gridway.Arrows.read(release / f"repaired.{extension}")
    assert (arrows.escaping(), int((arrows.to_numpy() != CODES).sum())) == (5, 1)
    if extension in ("tif", "asc"):
        assert_lies_at(arrows, "epsg.tif", tmp_path)

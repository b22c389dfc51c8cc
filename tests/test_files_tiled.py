"""Tiled maps, through the command and the package."""

import base64
import gzip
import io
import json
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from gridway import Walls

LEVEL = Path(__file__).resolve().parent.parent / "samples" / "level.tmx"


@pytest.fixture
def tiled(shared):
    return shared / "data" / "maps" / "tiled"


def wall_cells(run, *args, **options):
    return json.loads(run("breach", *args, "--json", **options).stdout)["wall_cells"]


@pytest.mark.parametrize(
    ("name", "flags", "expected"),
    [
        ("desert.tmx", "", 1600),
        ("desert.tmx", "--wall 30", 1183),
        ("desert.tmx", "--layer Ground --open 30", 417),
        ("orthogonal-outside.tmx", "--layer Fringe", 190),
        ("orthogonal-outside.tmx", "--layer Fringe --wall 160", 4),
    ],
)
def test_tileds_own_examples(run, tiled, name, flags, expected):
    assert wall_cells(run, tiled / name, *flags.split()) == expected


@pytest.mark.parametrize(
    ("name", "flags", "part"),
    [
        ("hexagonal-mini.tmx", "", "hexagonal"),
        ("desert.tsx", "", "tileset"),
        ("desert.tmx", "--wall-property solid", "no tile of the map has the property 'solid'"),
        ("orthogonal-outside.tmx", "", "'Ground', 'Fringe'"),
        ("orthogonal-outside.tmx", "--layer Objects", "object layer"),
        ("map_Objects.csv", "--layer Objects", "--layer is for"),
    ],
)
def test_refusals(gridway, tiled, name, flags, part):
    done = gridway("breach", tiled / name, *flags.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert part in done.stderr


def test_a_real_layer_cell_by_cell(tiled):
    path = tiled / "orthogonal-outside.tmx"
    data = ElementTree.parse(path).findtext("layer[@name='Fringe']/data")
    tiles = np.frombuffer(zlib.decompress(base64.b64decode(data)), "<u4").reshape(31, 45)
    assert (Walls.read(path, layer="Fringe").to_numpy() == (tiles != 0)).all()


def test_a_large_json_map(tmp_path):
    tiles = np.random.default_rng(1).integers(0, 4, (700, 500), dtype="<u4")
    flipped = tiles | np.random.default_rng(2).integers(0, 16, tiles.shape, dtype="<u4") << 28
    packed = base64.b64encode(gzip.compress(flipped.tobytes())).decode()
    size = {"height": 700, "width": 500}
    path = tmp_path / "map.json"
    for data in (
        {"data": flipped.ravel().tolist()},
        {"data": packed, "encoding": "base64", "compression": "gzip"},
    ):
        layers = [{"name": "a", "type": "tilelayer", **size, **data}]
        path.write_text(json.dumps({"layers": layers, "orientation": "orthogonal", **size}, sort_keys=True))
        assert (Walls.read(path, wall=[1, 3]).to_numpy() == tiles % 2).all()


def test_the_sample_has_flowers_that_are_no_walls(run):
    assert wall_cells(run, LEVEL, "--layer", "Things") == 29
    assert wall_cells(run, "--wall-property", "blocks", stdin=LEVEL.read_bytes()) == 22
    assert Walls.read(io.BytesIO(LEVEL.read_bytes()), wall_property="blocks").to_numpy().sum() == 22


def test_python_is_advised_in_its_own_terms():
    with pytest.raises(ValueError, match=r'layer="Things".*wall_property='):
        Walls.read(LEVEL)
    with pytest.raises(TypeError, match="layer must be a name"):
        Walls.read(LEVEL, layer=1)


@pytest.mark.usefixtures("in_tmp_path")
def test_no_output_replaces_a_tileset(gridway):
    tree = ElementTree.parse(LEVEL)
    tree.find("tileset").set("source", "tiles.json")
    tree.write("level.tmx")
    Path("tiles.json").write_text("{}")
    done = gridway("breach", "level.tmx", "--layer", "Things", "--route", "tiles.json")
    assert done.returncode == 2
    assert "also an input" in done.stderr
    assert Path("tiles.json").read_text() == "{}"

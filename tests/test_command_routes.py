"""`gridway route` and `gridway connect`."""

import json
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from conftest import ROOT

pytestmark = pytest.mark.usefixtures("in_tmp_path")

OFFICE = ROOT / "samples" / "office.yaml"
NO_DATA = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value 0\n2 0 3"
PRISON = "#######\n#$#.#$#\n#######\n"


@pytest.mark.parametrize(
    ("grid", "flags", "printed"),
    [
        (".#.\n...", [], "3"),
        ("S#E\n...", [], "4"),
        ("S#E\n...", ["--cost", "wall=1.5"], "2.5"),
        ("S#E\n...", ["--cost", "open=2,wall=9"], "8"),
        (".#\n#.", ["--diagonal"], "-1"),
        (".#\n#.", ["--squeeze"], "1.4142135623730951"),
        ("0,7,0", ["--cost", "0=1,7=3.5"], "4.5"),
        ("0,7,0", ["--cost", "7=3.5", "--cost", "0 = 2"], "5.5"),
        ("-1,7,-1", ["--cost=-1=2,7=1"], "3"),
        ("0,7,1,0", ["--cost", "7=3"], "-1"),
        ("A~T~B", ["--cost", "~=2,T=10", "--from", "A", "--to", "B"], "15"),
        ("5,2,8", ["--cost", "values"], "10"),
        ("5,2,8", ["--cost", "values", "--mean"], "8.5"),
        ("5,2,8", ["--cost", "values", "--max-cost", "9.9"], "-1"),
        ("5,0,8", ["--cost", "values,0=0.5"], "8.5"),
        ("5,0,8", ["--cost", "values", "--wall", "0"], "-1"),
        ("5,0,8", ["--cost", "values,wall=3", "--wall", "0"], "11"),
        (NO_DATA, ["--cost", "2=1,3=5"], "-1"),
        (NO_DATA, ["--cost", "0=1,2=1,3=5"], "6"),
        ("11637\n13813\n21365", ["--cost", "values"], "18"),
        ("...\n...\n...", ["--from", "1,1", "--to", "edge"], "1"),
    ],
)
def test_costs_and_moves(gridway, grid, flags, printed):
    done = gridway("route", *flags, stdin=grid + "\n")
    assert (done.stdout, done.returncode) == (printed + "\n", int(printed == "-1")), done.stderr


@pytest.mark.parametrize(
    ("grid", "flags", "words"),
    [
        ("5,0,8", ["--cost", "values"], "--cost values,0=inf"),
        ("5,7,8", ["--cost", "values,wall=3"], "applies to no cell"),
        ("5,7,8", ["--cost", "values,open=3", "--wall", "7"], "applies to no cell"),
        ("5,1e308", ["--cost", "values"], "could overflow"),
        ("0,7,0", [], "--cost 7=COST"),
        ("0,7,0", ["--cost", "7=0"], "must be above 0"),
        ("0,7,0", ["--cost", "7=3,5"], "with a point"),
        ("0,7,0", ["--cost", "mud=3"], "names nothing"),
        (".#.", ["--cost", "values"], "for a grid of numbers alone"),
        ("119\n1#1", ["--cost", "values,#=inf"], "for a grid of numbers alone"),
        (".#.", ["--from", "0,9"], "outside the grid"),
        (".#.", ["--from-xy", "0,0"], "give a row and a column"),
        (".#.", ["--radius", "2"], "add its unit"),
        (".#.", ["--radius", "2m"], "give it in cells"),
        (".#.", ["--max-cost", "-1"], "is no limit"),
        (".#.", ["--queries", "trips.csv", "--from", "0,0"], "leave out the starts"),
    ],
)
def test_errors_name_their_cause_and_leave_no_file(gridway, tmp_path, grid, flags, words):
    done = gridway("route", *flags, "--route", "way.csv", stdin=grid + "\n")
    assert done.returncode == 2
    assert words in done.stderr
    assert not list(tmp_path.iterdir())


def test_every_result(gridway, run, tmp_path):
    flags = ["--route", "way.json", "--costs", "costs.npy", "--arrows", "back.npy", "--picture", "way.svg"]
    done = run("route", "--cost", "values", "--json", *flags, stdin="1,9,1\n1,2,inf\n1,1,1\n")
    assert json.loads(done.stdout) == {"rows": 3, "cols": 3, "cost": 4, "moves": 4, "length": 4}
    assert json.loads((tmp_path / "way.json").read_text()) == [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]
    assert np.load("costs.npy").tolist() == [[0, 9, 10], [1, 3, np.inf], [2, 3, 4]]
    assert np.load("back.npy").tolist() == [[0, 16, 16], [64, 16, 247], [64, 16, 16]]

    done = gridway("route", "--json", *flags, stdin=".#.\n")
    assert json.loads(done.stdout) == {"rows": 1, "cols": 3, "cost": None, "moves": None, "length": None}
    assert (tmp_path / "way.json").read_text() == "[]\n"
    assert "no way" in (tmp_path / "way.svg").read_text()


def test_a_placed_grid_speaks_in_metres(gridway, run):
    done = run("route", OFFICE, "--from-xy", "-3.9,1.9", "--to-xy", "-3.9,-1.9", "--smooth", "--json")
    assert json.loads(done.stdout).items() >= {"cost": 15, "length_m": 3.75, "waypoints": 2}.items()
    done = gridway("route", OFFICE, "--from-xy", "50,0")
    assert done.returncode == 2
    assert "x runs from -5 to 5" in done.stderr


def test_a_radius_says_that_it_is_not_kept_from_walls_with_a_cost(run):
    done = run("route", "--radius", "2cells", "--cost", "wall=9", stdin=".#.\n")
    assert "walls have a cost" in done.stderr


def test_queries_name_their_line(gridway, run, tmp_path):
    (trips := tmp_path / "trips.csv").write_text("0,0,0,1\n0,0,0,3\n0,2,0,0\n")
    done = run("route", "--queries", trips, stdin="..#.\n")
    assert done.stdout == "1\n-1\n-1\n"
    assert "first on line 3" in done.stderr
    assert json.loads(run("route", "--queries", trips, "--json", stdin="..#.\n").stdout)["costs"] == [
        1,
        None,
        None,
    ]
    done = gridway("route", "--queries", trips, stdin="...\n")
    assert done.returncode == 2
    assert "line 2: cell (0, 3) is outside" in done.stderr


@pytest.mark.parametrize(
    "name",
    [
        "64room_000",
        "8room_000",
        "Berlin_0_1024",
        "maze512-1-0",
        "maze512-32-0",
        "random512-10-0",
        "random512-40-0",
    ],
)
def test_published_lengths_hold(run, shared, tmp_path, name):
    """`scripts/bench scenarios` checks every line. These are spread over all lengths."""
    grid = shared / "data" / "maps" / "movingai" / f"{name}.map"
    head, *lines = grid.with_suffix(".map.scen").read_text().splitlines()
    lines = lines[:: len(lines) // 150]
    (tmp_path / "some.scen").write_text("\n".join([head, *lines]))
    found = [float(cost) for cost in run("route", grid, "--queries", "some.scen").stdout.split()]
    assert found == pytest.approx([float(line.split()[-1]) for line in lines], rel=1e-5)


def test_a_robot_keeps_its_radius_from_walls_and_unknown_space(run, shared):
    folder = shared / "data" / "maps" / "ros"
    trip = ["--from-xy", "2,3", "--to-xy", "25,12", "--radius", "0.25m", "--smooth"]
    run("route", folder / "depot.yaml", *trip, "--route", "way.csv", "--picture", "way.png")
    way = np.loadtxt("way.csv", delimiter=",", skiprows=1)
    assert len(way) <= 8
    assert np.allclose(way[[0, -1], 2:], [[2, 3], [25, 12]], atol=0.026)
    closed = np.argwhere(np.array(Image.open(folder / "depot.pgm")) != 254)
    for a, b in pairwise(way[:, :2]):
        for point in np.linspace(a, b, 300):
            assert np.linalg.norm(np.maximum(abs(point - closed) - 0.5, 0), axis=1).min() >= 5 - 1e-9


@pytest.mark.parametrize(
    ("grid", "flags", "expected"),
    [
        (PRISON, ["--open", ".$"], {"regions": 3, "walls": 2, "exact": True}),
        (PRISON, ["--from", "$", "--from", "edge"], {"regions": 3, "walls": 2, "exact": True}),
        (PRISON, ["--open", ".$", "--from", "1,3", "--from", "edge"], {"walls": 1}),
        (".#.#.#.\n", [], {"regions": 4, "walls": 3, "exact": False}),
        (".#\n#.\n", ["--squeeze"], {"regions": 1, "walls": 0}),
        ("###\n", [], {"regions": 0, "walls": 0}),
        ("0,2,0\n", ["--solid", "2"], {"regions": 2, "walls": None}),
    ],
)
def test_connections(gridway, grid, flags, expected):
    done = gridway("connect", "--json", *flags, stdin=grid)
    assert json.loads(done.stdout).items() >= expected.items()
    assert done.returncode == (expected["walls"] is None)


def test_a_connected_level_is_one_region(run):
    level = np.random.default_rng(5).choice(np.uint8([0, 1, 1]), (40, 60))
    level[10:20, 10:20] = 2
    np.save("level.npy", level)
    done = run(
        "connect",
        "level.npy",
        "--solid",
        "2",
        "--broken",
        "broken.csv",
        "--output",
        "dug.tif",
        "--picture",
        "dug.png",
    )
    broken = np.loadtxt("broken.csv", int, delimiter=",", skiprows=1)
    assert len(broken) == int(done.stdout)
    assert (level[tuple(broken.T)] == 1).all()
    assert (
        json.loads(run("connect", "dug.tif", "--json").stdout).items() >= {"regions": 1, "walls": 0}.items()
    )

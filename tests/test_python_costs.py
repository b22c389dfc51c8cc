"""`CostMap`, and the methods of `Walls` that measure a grid."""

import heapq
import math
import warnings
from itertools import pairwise, product

import numpy as np
import pytest
import rasterio
import xarray as xr

import gridway
from plain import CLONES

INF = math.inf
METRES = {"transform": (0.05, 0, 0, 0, -0.05, 1), "crs": "EPSG:32632"}


def dijkstra(grid, start, diagonal=False, squeeze=False, mean=False):
    costs, heap = np.full(grid.shape, INF), [(0.0, start)]
    while heap:
        cost, (row, col) = heapq.heappop(heap)
        if cost >= costs[row, col]:
            continue
        costs[row, col] = cost
        for to in product(range(max(row - 1, 0), row + 2), range(max(col - 1, 0), col + 2)):
            if to[0] < grid.shape[0] and to[1] < grid.shape[1]:
                length = math.dist((row, col), to)
                if length == 1 or (
                    length and (squeeze or (diagonal and grid[row, to[1]] + grid[to[0], col] < INF))
                ):
                    price = (grid[row, col] + grid[to]) / 2 if mean else grid[to]
                    heapq.heappush(heap, (cost + price * length, to))
    return costs


def random_ground(seed, shape=(21, 37)):
    rng = np.random.default_rng(seed)
    grid = np.where(rng.random(shape) < 0.2, INF, rng.integers(1, 10, shape))
    grid[:2, :2] = 1
    return grid


@pytest.mark.parametrize(
    "rules", [{}, {"diagonal": True}, {"squeeze": True}, {"diagonal": True, "mean": True}]
)
def test_results_agree_with_a_plain_search(rules):
    grid = random_ground(1)
    land, expected = gridway.CostMap(grid, **rules), dijkstra(grid, (0, 0), **rules)
    assert np.allclose(land.costs((0, 0)), expected, rtol=1e-12)
    assert np.array_equal(np.isinf(land.costs((0, 0), max_cost=40.5)), expected > 40.5)
    cells, costs = land.within((0, 0), 40.5)
    assert np.array_equal(cells, np.argwhere(expected <= 40.5))
    assert np.allclose(costs, expected[tuple(cells.T)])

    goals = np.argwhere(np.isfinite(grid))[::7]
    for goal, route in zip(goals, land.routes((0, 0), goals), strict=True):
        assert (route.cost if route else INF) == pytest.approx(expected[tuple(goal)])
        assert not route or route.cells.tolist() == land.route((0, 0), goal).cells.tolist()
    units, field = np.argwhere(np.isfinite(expected)), land.arrows((0, 0))
    for _ in range(grid.size):
        units = field.next(units)
    assert not units.any()


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_route_reaches_every_cell_that_a_field_does(diagonal):
    land = gridway.CostMap(np.full((9, 30), 0.1), diagonal=diagonal)
    for cell, cost in zip(*land.within((0, 0), INF), strict=True):
        assert land.route((0, 0), cell, max_cost=cost).cost <= cost
    assert land.route((0, 0), (0, 6), max_cost=0.599999) is None


def test_arrows_price_the_way_as_it_is_walked():
    """From the middle, the left start is as near, and costs more to step on."""
    land = gridway.CostMap([[9, 1, 1, 1, 1, 2]])
    assert land.arrows([(0, 0), (0, 5)]).next((0, 1)).tolist() == [[0, 2]]


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u8", "f2", "f4", "f8"])
def test_any_array_gives_the_same_costs(dtype):
    grid = np.random.default_rng(2).integers(1, 100, (19, 23))
    expected = dijkstra(grid, (3, 4))
    for given in grid.astype(dtype), np.asfortranarray(grid.astype(dtype)), grid[::-1].astype(dtype)[::-1]:
        assert np.array_equal(gridway.CostMap(given).costs((3, 4)), expected)


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: gridway.CostMap([[1, np.nan, INF]]), [1, INF, INF]),
        (lambda: gridway.CostMap(np.ma.masked_equal([[1, 0, 3]], 0)), [1, INF, 3]),
        (lambda: gridway.CostMap([[0, 7, -1]], costs={0: 1, 7: 0.1, -1: INF}), [1, 0.1, INF]),
        (lambda: gridway.CostMap(np.float32([[0.1, np.nan]]), costs={0.1: 2}), [2, INF]),
        (lambda: gridway.CostMap(np.array([[True, False]]), costs={False: 1, True: 5}), [5, 1]),
        (lambda: gridway.CostMap([np.arange(300)], costs={n: n + 1 for n in range(300)}), [*range(1, 301)]),
        (lambda: gridway.CostMap(["119127"]), [1, 1, 9, 1, 2, 7]),
        (lambda: gridway.CostMap("1.5,2,inf"), [1.5, 2, INF]),
        (lambda: gridway.CostMap([".#~"], costs={"~": 3}), [1, INF, 3]),
        (lambda: gridway.CostMap([".#."], costs={"wall": 9, "open": 2}), [2, 9, 2]),
        (lambda: gridway.Walls([[0, 1, 2]], solid=2).cost_map(), [1, INF, INF]),
        (lambda: gridway.Walls([[0, 1, 2]], solid=2).cost_map(wall=0.5), [1, 0.5, INF]),
    ],
)
def test_what_cells_cost(make, expected):
    assert make().to_numpy().tolist() == [expected]


def test_files_of_numbers_are_costs_and_maps_are_walls(tmp_path):
    (path := tmp_path / "ground.csv").write_text("1,0,7\n")
    assert gridway.CostMap.read(path, costs={0: 5, 1: 2, 7: 3}).to_numpy().tolist() == [[2, 5, 3]]
    assert gridway.CostMap.read(path, solid=7).to_numpy().tolist() == [[INF, 1, INF]]
    with pytest.raises(ValueError, match=r"cell \(0, 1\) holds 0, which has no cost"):
        gridway.CostMap.read(path, costs={1: 2, 7: 3})
    (path := tmp_path / "image.pgm").write_text("P2 3 1 255 0 100 255")
    assert gridway.CostMap.read(path, costs={100: 4}).to_numpy().tolist() == [[INF, 4, 1]]


def test_a_geotiff_keeps_its_nodata_and_its_place(tmp_path):
    profile = {"driver": "GTiff", "width": 3, "height": 1, "count": 1, "dtype": "int16", "nodata": -9999}
    place = {"transform": rasterio.Affine(30, 0, 600000, 0, -30, 5100000), "crs": "EPSG:32632"}
    with rasterio.open(tmp_path / "ground.tif", "w", **profile, **place) as file:
        file.write(np.int16([[[2, 3, -9999]]]))
    land = gridway.CostMap.read(tmp_path / "ground.tif")
    land.write(tmp_path / "costs.tif", land.costs((0, 0)))
    with rasterio.open(tmp_path / "costs.tif") as file:
        assert (file.read(1, masked=True).tolist(), file.transform) == ([[0, 3, None]], place["transform"])
    land.write(tmp_path / "way.csv", land.route((0, 0), (0, 1)))
    assert (tmp_path / "way.csv").read_text() == "row,col,x,y\n0,0,600015,5099985\n0,1,600045,5099985\n"
    assert land.arrows((0, 0)).crs == "EPSG:32632"


@pytest.mark.parametrize("dims", [("y", "x"), ("x", "y")])
@pytest.mark.parametrize("y", [[15, 5], [5, 15]])
def test_a_data_array_brings_its_place_and_its_nodata(dims, y):
    ground = xr.DataArray(
        [[2, -1, 4], [1, 3, 5]], {"y": y, "x": [5, 15, 25]}, ("y", "x"), attrs={"_FillValue": -1}
    )
    land = gridway.CostMap(ground.transpose(*dims))
    start, goal = land.cell(5, y[0]), land.cell(25, y[0])
    costs = land.to_xarray(land.costs(start))
    assert costs.dims == dims
    assert costs.sel(y=y).transpose("y", "x").values.tolist() == [[0, INF, 13], [1, 4, 9]]
    way = [[5, y[0]], [5, y[1]], [15, y[1]], [25, y[1]], [25, y[0]]]
    assert land.xy(land.route(start, goal).cells).tolist() == way


MASK = np.arange(20).reshape(4, 5) % 3 == 0


@pytest.mark.parametrize(
    "index",
    [
        (1, 2),
        (-1, -2),
        np.s_[1:3, ::2],
        np.s_[::-1, 3],
        np.s_[2, ::-2],
        ...,
        MASK,
        np.where(MASK),
        (2, np.arange(3)),
    ],
)
def test_cells_change_as_in_numpy(index):
    grid = np.ones((4, 5))
    land, walls = gridway.CostMap(grid.astype(np.uint8)), gridway.Walls(grid)
    for cost in 0.1, INF, 2 + np.arange(grid[index].size).reshape(grid[index].shape):
        land[index] = grid[index] = cost
        assert np.array_equal(land.to_numpy(), grid)
    walls[index] = "open"
    assert np.array_equal(walls.to_numpy(), grid == 1)


@pytest.mark.parametrize("cells", [[(0, 1), (1, 0)], np.array([[0, 1], [1, 0]]), {(0, -1), (1, 0)}])
def test_a_list_is_one_of_cells(cells):
    land = gridway.CostMap(np.ones((2, 2)))
    land[cells] = 7
    land[[]] = 3
    assert land.to_numpy().tolist() == [[1, 7], [7, 1]]
    assert land[0, 1] == 7


@pytest.mark.parametrize(
    ("index", "cost", "error", "words"),
    [
        (np.s_[0, :], [2, 0, 2], ValueError, r"cell \(0, 1\) is given the cost 0"),
        ([(0, 0), (0, 3)], 2, ValueError, r"cell \(0, 3\) is outside"),
        ([(0, 0), (0, -4)], 2, ValueError, r"cell \(0, -4\) is outside"),
        (np.s_[0, :], [2, 2], ValueError, "one for each cell"),
        (np.ones((3, 1), bool), 2, ValueError, "the mask has the shape"),
        (((0, 0), (0, 1)), 2, TypeError, "could be two cells"),
        ((0, 0), "wall", TypeError, "must be a number"),
    ],
)
def test_a_change_that_is_refused_changes_nothing(index, cost, error, words):
    land = gridway.CostMap([[1, 1, 1]])
    with pytest.raises(error, match=words):
        land[index] = cost
    assert land.to_numpy().tolist() == [[1, 1, 1]]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda _: gridway.CostMap([[1, 0]]), ValueError, r"cell \(0, 1\) holds 0.*np.inf"),
        (lambda _: gridway.CostMap([[1, 1e308]]), ValueError, "could overflow"),
        (lambda _: gridway.CostMap(np.full((1, 4), 2**52)).costs((0, 0)), ValueError, "would overflow"),
        (lambda _: gridway.CostMap([[1, 2]], costs={1: 1}), ValueError, r"costs=\{2: COST\}"),
        (lambda _: gridway.CostMap([[1]], costs={1: -1}), ValueError, "must be above 0"),
        (lambda _: gridway.CostMap([[1]], costs=[1]), TypeError, "costs must give"),
        (lambda _: gridway.Walls([[1]]).cost_map(wall=0), ValueError, "walls are given the cost 0"),
        (lambda land: land.route((0, 0), (2, 0)), ValueError, "swapped"),
        (lambda land: land.costs((0, 0), max_cost=-1), ValueError, "max_cost=-1"),
        (lambda land: land.within((0, 0), math.nan), ValueError, "is no limit"),
        (lambda land: land.routes([(0, 0)] * 2, [(0, 1)] * 3), ValueError, "2 starts and 3 goals"),
        (lambda land: land.with_radius(0.25), ValueError, "add its unit"),
        (lambda land: land.with_radius("1m"), ValueError, "the grid has no place"),
        (lambda land: land.with_radius("1cells").__setitem__((0, 0), 2), ValueError, "cannot be changed"),
    ],
)
def test_errors_name_their_cause(call, error, words):
    with pytest.raises(error, match=words):
        call(gridway.CostMap([[1, 2, 3]]))


def test_warnings():
    land = gridway.CostMap([[INF, 1, 1]])
    with pytest.warns(UserWarning, match=r"the start \(0, 0\) cannot be entered, so it is left out"):
        assert land.route([(0, 0), (0, 1)], (0, 2)).cost == 1
    with pytest.warns(UserWarning, match=r"the goal \(0, 1\) is within the radius of 1cells"):
        assert land.with_radius("1cells").route((0, 2), (0, 1)) is None
    with pytest.warns(UserWarning, match="count as square"):
        gridway.CostMap([[1]], transform=(1, 0, 0, 0, -1.02, 5))


def gap(a, b, walls):
    """The least distance from many points of a line to the squares of some cells."""
    points = np.linspace(a, b, 400)[:, None]
    return np.linalg.norm(np.maximum(abs(points - walls) - 0.5, 0), axis=2).min()


@pytest.mark.parametrize("seed", range(12))
def test_a_route_and_its_waypoints_keep_the_radius(seed):
    rng = np.random.default_rng(seed)
    grid = np.where(rng.random((50, 70)) < 0.01, INF, 1 + seed % 2 * rng.random((50, 70)))
    grid[:6, :6] = grid[-6:, -6:] = 1
    radius = rng.uniform(0.3, 2.2)
    land = gridway.CostMap(grid, diagonal=seed % 3 == 1, squeeze=seed % 3 == 2, **METRES)
    route = land.with_radius(f"{radius * 0.05}m").route((0, 0), (49, 69))
    for line in route.cells, route.waypoints:
        assert min(gap(a, b, np.argwhere(grid == INF)) for a, b in pairwise(line)) >= radius - 1e-6
    assert len(route.waypoints) < len(route.cells)


@pytest.mark.parametrize("clone", CLONES)
def test_a_clone_is_whole_and_apart(clone):
    land = gridway.CostMap(random_ground(3), diagonal=True, mean=True, **METRES)
    for original in land.with_radius("1cm"), land:
        cloned = clone(original)
        routes = [it.route((0, 0), (20, 20)) for it in (original, cloned)]
        assert np.array_equal(cloned.costs((0, 0)), original.costs((0, 0)))
        assert cloned.crs == land.crs
        assert np.array_equal(routes[0].waypoints, clone(routes[1]).waypoints)
    cloned[0, 0] = 99
    assert land[0, 0] == 1


def test_pictures(tmp_path):
    land = gridway.CostMap([[1, 9, 1], [1, 2, 1]])
    drawings = {
        "cost 1 to 9": land.write_picture,
        "reached for 0 to 9": lambda path: land.write_picture(path, costs=land.costs((0, 0))),
        "the route costs 5 in 4 moves": land.route((0, 0), (0, 2)).write_picture,
        "waypoint": lambda path: land.route((0, 0), (0, 2)).write_picture(path, smooth=True),
        "joined by breaking 1 wall": gridway.Walls([".#."]).connect().write_picture,
    }
    for words, write in drawings.items():
        write(tmp_path / "picture.svg")
        assert words in (tmp_path / "picture.svg").read_text()
    assert land._repr_png_().startswith(b"\x89PNG")


def test_corners_join_only_where_moves_squeeze():
    for squeeze in False, True:
        walls = gridway.Walls([".#", "#."], diagonal=True, squeeze=squeeze)
        assert walls.connected((0, 0), (1, 1)) is walls.visible((0, 0), (1, 1)) is squeeze
        assert (walls.regions().max(), walls.connect().walls) == (2 - squeeze, 1 - squeeze)
        assert (walls.cost_map().route((0, 0), (1, 1)) is not None) is squeeze
    assert not walls.connected((0, 1), (0, 0))


@pytest.mark.parametrize(
    ("places", "walls"),
    [
        (None, 1),
        ([], 0),
        ((1, 1), 0),
        ([1, 1], 0),
        ("edge", 0),
        ("$", 1),
        (["$", "edge"], 2),
        (((1, 1), "edge"), 1),
        (((1, 1), (1, 3)), 1),
        (np.array([[1, 1], [0, 0]]), 2),
        (iter([(1, 1), (1, 3)]), 1),
    ],
)
def test_places_to_connect(places, walls):
    connection = gridway.Walls(["#####", "#$#$#", "#####"], open=".$").connect(places)
    assert (connection.walls, len(connection.broken), connection.exact) == (walls, walls, True)


def test_a_solid_place_cannot_be_connected():
    with pytest.warns(UserWarning, match=r"the place \(0, 1\) is solid"):
        assert gridway.Walls([[0, 2]], solid=2).connect([(0, 0), (0, 1)]) is None


def test_inflating_is_by_clearance_in_any_unit():
    walls = gridway.Walls(np.random.default_rng(4).random((30, 40)) < 0.01, **METRES)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for radius in "0.15m", "15cm", "3cells":
            assert np.array_equal(walls.inflate(radius).to_numpy(), walls.clearance() <= 3)
    assert walls.inflate("1cm").transform == walls.transform

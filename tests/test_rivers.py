"""Areas, lengths, orders, reaches and heights above rivers, against their definitions."""

import json

import numpy as np
import pyogrio.raw
import pyproj
import pytest
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import gridway
from plain import VOID, arrow_results, follow, mixed_arrows, river_network, rough_heights
from rasters import printed, save

pytestmark = pytest.mark.usefixtures("in_tmp_path")
OBLONG = {"transform": (30, 0, 500_000, 0, -40, 4_100_000), "crs": "EPSG:32632"}


def flow_grid(seed):
    """Even seeds give loops and stops, and odd ones long rivers. Some cross a tile's edge."""
    rows, cols = [(9, 14), (31, 27), (3, 270), (260, 4)][seed // 2 % 4]
    if seed % 2 == 0:
        return mixed_arrows(seed, rows, cols)
    heights = rough_heights(seed, rows, cols)
    return np.where(np.isnan(heights), VOID, gridway.Heights(heights).arrows().to_numpy())


def km_along(cells):
    return np.hypot(*(np.diff(cells, axis=0) * [0.04, 0.03]).T).sum()


@pytest.mark.parametrize("seed", range(16))
def test_areas_and_lengths(seed):
    grid = flow_grid(seed)
    arrows, (_, area) = gridway.Arrows(grid, **OBLONG), arrow_results(grid, np.full(grid.shape, 0.0012))
    length = np.full(grid.shape, np.nan)
    for cell in map(tuple, np.argwhere(grid != VOID)):
        path, _, _, moves = follow(grid, cell)
        length[cell] = km_along(path[: moves + 1])
    assert_allclose(np.asarray(arrows.area()), area, rtol=1e-9)
    assert_allclose(np.asarray(arrows.length()), length, rtol=1e-6)


@pytest.mark.parametrize("north", [0.5, 47, -70, 90])
def test_a_grid_in_degrees_is_measured_on_the_ellipsoid(north):
    arrows = gridway.Arrows(["D"] * 50, transform=(0.01, 0, 9, 0, -0.01, north), crs="EPSG:4326")
    earth, south = pyproj.Geod(ellps="WGS84"), north - 0.5
    area, _ = earth.polygon_area_perimeter([9, 9, 9.01, 9.01], [north, south, south, north])
    assert_allclose(arrows.area()[-1, 0], area / 1e6, rtol=1e-6)
    assert_allclose(arrows.length()[0, 0], earth.inv(9, north - 0.005, 9, south + 0.005)[2] / 1e3, rtol=1e-6)


def test_a_grid_in_feet_is_measured_in_km():
    arrows = gridway.Arrows(["RR"], transform=(3937, 0, 0, 0, -3937, 0), crs="EPSG:2264")
    assert_allclose([arrows.area()[0, 0], arrows.length()[0, 0]], [1.44, 1.2])


def test_km_need_a_place_or_a_size_of_cells(gridway, run):
    done = gridway("escape", "--area", "-", stdin="RR\n")
    assert (done.returncode, "--cell-size" in done.stderr) == (2, True), done.stderr
    assert printed(run("escape", "--area=-", "--cell-size=2km", stdin="RR\n")) == [[4, 8]]


@pytest.mark.parametrize("seed", range(24))
def test_orders_reaches_and_heights_above_rivers(seed):
    grid, least = flow_grid(seed), [1, 3, 6][seed % 3]
    arrows, min_area = gridway.Arrows(grid, **OBLONG), f"{least}cells"
    order, reaches = river_network(grid, least)
    assert_array_equal(np.asarray(arrows.order(min_area=min_area)), order, strict=True)

    features = arrows.rivers(min_area=min_area).__geo_interface__["features"]
    lines = {
        feature["properties"]["id"]: [
            (round((4_100_000 - y) / 40 - 0.5), round((x - 500_000) / 30 - 0.5))
            for x, y in feature["geometry"]["coordinates"]
        ]
        for feature in features
    }
    assert sorted(lines.values()) == sorted(reaches)
    starting_at, area = {line[0]: name for name, line in lines.items()}, arrows.area()
    inflows = [line[-1] for line in lines.values()]
    for fields in (feature["properties"] for feature in features):
        line = lines[fields["id"]]
        assert (fields["order"], fields["downstream_id"]) == (order[line[0]], starting_at.get(line[-1]))
        last = line[-2] if inflows.count(line[-1]) > 1 else line[-1]
        assert_allclose([fields["length_km"], fields["area_km2"]], [km_along(line), area[last]], rtol=1e-6)

    heights, hand = rough_heights(0, *grid.shape), np.full(grid.shape, np.nan, "f4")
    for cell in map(tuple, np.argwhere(grid != VOID)):
        for river in [step for step in follow(grid, cell)[0] if order[step]][:1]:
            hand[cell] = heights[cell] - heights[river]
    assert_array_equal(np.asarray(arrows.hand(heights, min_area=min_area)), hand, strict=True)


def test_results_that_are_likely_useless_are_warned_of():
    arrows = gridway.Arrows(["RRRR"])
    with pytest.warns(UserWarning, match="some heights are -9999"):
        arrows.hand([[9, 7, -9999, 3]], min_area="3cells")
    with pytest.warns(UserWarning, match="some heights are -9999"):
        gridway.Arrows(["RLRR"]).repair(heights=[[9, 7, -9999, 3]])
    for call in (arrows.order, arrows.rivers, lambda: arrows.hand([[4, 3, 2, 1]])):
        with pytest.warns(UserWarning, match="no river drains 500cells"):
            call()


@pytest.mark.parametrize("arrows", [[], ["d8.tif"]])
def test_undeclared_nodata_is_warned_of_once(run, arrows):
    save("dem.tif", [[9, 7, -9999, 3]], "i2")
    save("d8.tif", [[1, 1, 1, 1]], "u1")
    done = run(
        "rivers", *arrows, "--dem=dem.tif", "--min-area=2cells", "--hand=hand.tif", "--picture=map.png"
    )
    assert sum("-9999" in line for line in done.stderr.splitlines()) == 1


def test_a_threshold_in_km2_takes_a_cell_of_just_that_area():
    arrows = gridway.Arrows(["RRRR"], cell_size="100m")
    assert arrows.order(min_area="0.03km2").tolist() == [[0, 0, 1, 1]]


@pytest.mark.parametrize("name", ["rivers.gpkg", "rivers.geojson"])
def test_gdal_reads_the_reaches(run, name):
    save("dem.tif", rough_heights(2, 60, 70), "i2", crs="EPSG:32632")
    report = json.loads(
        run("rivers", "--dem=dem.tif", "--min-area=20cells", "--output", name, "--json").stdout
    )
    meta, _, shapes, columns = pyogrio.raw.read(name)
    fields, lines = dict(zip(meta["fields"], columns, strict=True)), shapely.from_wkb(shapes)
    assert list(fields) == ["id", "downstream_id", "order", "length_km", "area_km2"]
    assert (len(lines), fields["order"].max()) == (report["reaches"], report["order"])
    to_grid = pyproj.Transformer.from_crs(meta["crs"], "EPSG:32632", always_xy=True).transform
    lengths = shapely.length(shapely.transform(lines, to_grid, interleaved=False)) / 1e3
    assert_allclose(lengths, fields["length_km"], rtol=1e-3)
    assert_allclose(lengths.sum(), report["length_km"], rtol=1e-4)


def test_the_rhine(shared):
    rhine = gridway.Arrows.read(shared / "data/rasters/pyflwdir/rhine_d8.tif", encoding="merit")
    rivers = rhine.rivers(min_area="100km2")
    assert (round(np.nanmax(rhine.area()), 1), rivers.order) == (196_085.6, 6)
    # These two figures are pyflwdir's, on a sphere.
    assert_allclose([rivers.length_km, np.nanmax(rhine.length())], [19_105, 1_368], rtol=0.003)

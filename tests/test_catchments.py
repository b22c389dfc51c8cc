"""Gauges are placed by the rules, and their polygons hold the right cells, in every kind of file."""

import csv
import json
import warnings
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pyogrio.raw
import pyproj
import pytest
import rasterio
import shapely
from numpy.testing import assert_allclose, assert_array_equal

import gridway
from plain import CLONES, VOID, follow, mixed_arrows, neighbours, rough_heights

pytestmark = pytest.mark.usefixtures("in_tmp_path")
SAMPLES = Path(__file__).resolve().parent.parent / "samples"
KM = {"transform": (1000, 0, 0, 0, -1000, 0), "crs": "EPSG:3857"}
#: Two rivers that run east, in rows 1 and 5. The second is the greater.
TWO_RIVERS = ["D" * 9, "R" * 9, "D" * 9, "D" * 9, "D" * 9, "R" * 9]


def at_cells(cells, **columns):
    return {"row": [row for row, _ in cells], "col": [col for _, col in cells], **columns}


def squares(cells):
    return shapely.union_all([shapely.box(col, -row - 1, col + 1, -row) for row, col in cells])


@pytest.mark.parametrize("seed", range(30))
def test_a_catchment_is_a_valid_shape_of_the_cells_whose_paths_visit_its_gauge(seed):
    rows, cols = [(8, 11), (24, 30), (4, 262)][seed % 3]
    heights = rough_heights(seed // 2, rows, cols)
    drained = np.where(np.isnan(heights), VOID, gridway.Heights(heights).arrows().to_numpy())
    grid = drained if seed % 2 else mixed_arrows(seed, rows, cols)
    arrows = gridway.Arrows(grid, **KM)
    paths = {cell: follow(grid, cell)[0] for cell in np.ndindex(grid.shape) if grid[cell] != VOID}
    counts = np.asarray(arrows.accumulation())
    ranked = sorted(paths, key=lambda cell: -int(counts[cell]))
    gauges = [ranked[nth] for nth in np.random.default_rng(seed).permutation(len(ranked) // 4)[:12]]
    found = arrows.catchments(at_cells(gauges), snap="0cells")
    first = {cell: next((step for step in path if step in gauges), None) for cell, path in paths.items()}

    for gauge, feature in zip(gauges, found.__geo_interface__["features"], strict=True):
        cells = [cell for cell, path in paths.items() if gauge in path]
        shape = shapely.transform(shapely.geometry.shape(feature["geometry"]), lambda xy: xy / 1000)
        assert shape.is_valid
        assert shape.geom_type == "MultiPolygon"
        assert shape.equals(squares(cells))
        assert all(part.exterior.is_ccw for part in shape.geoms)
        assert not any(hole.is_ccw for part in shape.geoms for hole in part.interiors)
        fields, own = feature["properties"], list(first.values()).count(gauge)
        assert_allclose([fields["area_km2"], fields["own_km2"]], [len(cells), own])
        below = [str(gauges.index(step) + 1) for step in paths[gauge][1:] if step in gauges]
        assert fields["downstream_id"] == (below[0] if below else None)
        is_at_edge = [sum(near in paths for near in neighbours(cell, grid.shape)) < 8 for cell in cells]
        assert fields["touches_edge"] == any(is_at_edge)
    assert_array_equal(np.asarray(found.basins()), np.asarray(arrows.basins(outlets=gauges)))


def test_with_no_gauges_each_large_basin_is_a_catchment():
    found = gridway.Arrows(TWO_RIVERS, **KM).catchments(min_area="18km2")
    assert sorted((it["row"], it["col"], it["area_km2"]) for it in found) == [(1, 8, 18), (5, 8, 36)]
    assert len(gridway.Arrows(TWO_RIVERS, **KM).catchments(min_area="19km2")) == 1


@pytest.mark.parametrize(
    ("cell", "area", "snap", "expected", "warning"),
    [
        ((2, 6), None, "10cells", ("placed", 1, 6, 1000), None),
        ((2, 6), None, "0cells", ("placed", 2, 6, 0), None),
        ((2, 6), 28, "3km", ("placed", 5, 6, 3000), None),
        ((2, 6), 28, "1km", ("area differs", 1, 6, 1000), "28"),
        ((3, 6), None, "1500m", ("no river", None, None, None), "no river"),
        ((6, 3), None, "10cells", ("outside", None, None, None), "swapped"),
    ],
)
def test_snapping(cell, area, snap, expected, warning):
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        gauges = at_cells([cell], area_km2=[area])
        found = gridway.Arrows(TWO_RIVERS, **KM).catchments(gauges, snap=snap, min_area="6cells")
    assert tuple(found[0][name] for name in ("status", "row", "col", "moved_m")) == expected
    assert [warning in str(it.message) for it in heard] == [True] * bool(warning)
    assert (found.__geo_interface__["features"][0]["geometry"] is None) == (expected[1] is None)


@pytest.mark.parametrize("clone", CLONES)
def test_rivers_and_catchments_can_be_copied_and_pickled(clone):
    arrows = gridway.Arrows(TWO_RIVERS, **KM)
    degrees = {"lon": [0.05], "lat": [-0.02]}
    all_gauges = [None, at_cells([(2, 6)], id=["007"], area_km2=[28]), {"x": [500], "y": [-500]}, degrees]
    found = [arrows.catchments(gauges, min_area="6cells") for gauges in all_gauges]
    for features in [*found, arrows.rivers(min_area="6cells")]:
        assert clone(features).__geo_interface__ == features.__geo_interface__


def test_a_gauge_on_trapped_ground_is_told_to_repair():
    with pytest.warns(UserWarning, match=r"circles for ever; mend the arrows with `repair\(\)`"):
        gridway.Arrows(["RRL"], cell_size="1m").catchments({"row": 0, "col": 1}, min_area="2cells")


@pytest.mark.parametrize("crs", ["EPSG:3857", "EPSG:3395", pyproj.CRS(3857).to_wkt("WKT1_ESRI")])
def test_areas_in_mercator_are_warned_of(crs):
    arrows = gridway.Arrows(["RR"], transform=(30, 0, 1e6, 0, -30, 6e6), crs=crs)
    for call in (arrows.area, lambda: arrows.catchments(min_area="1cells")):
        with pytest.warns(UserWarning, match="Mercator"):
            call()


def test_a_sink_is_the_mouth_of_a_catchment(run):
    flags = ["--dem=-", "--sink=1,1", "--nodata=0", "--cell-size=1km", "--min-area=2cells", "--json"]
    (gauge,) = json.loads(run("catchments", *flags, stdin="9 9 9\n9 1 9\n9 9 0\n").stdout)["gauges"]
    assert (gauge["row"], gauge["col"], gauge["area_km2"]) == (1, 1, 8)


@pytest.fixture
def place(gridway):
    """Runs `catchments` on the sample, with gauges of some content."""

    def run(content, *flags):
        Path("gauges").write_bytes(content.encode() if isinstance(content, str) else content)
        return gridway("catchments", "--dem", SAMPLES / "dem.tif", "--gauges=gauges", *flags)

    return run


POINT = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [9.2256, 46.9329]}}


@pytest.mark.parametrize(
    "content",
    [
        "id,lon,lat\n007,9.2256,46.9329",
        "\ufeffLatitude;Remark;ID;LONGITUDE\r\n46,9329;a, b;007;9,2256\r\n;;;\r\n",
        'sep=;\n"id";"lon";"lat"\n"007";"9.2256";"46.9329"\n',
        "Gauges by latitude and longitude\n\nid\tlat\tlon\n007\t46.9329\t9.2256\n",
        "id, lon, lat, area_km2\n007, 9.2256, 46.9329,\n",
        "id,lon,lat\n007,9.2256,46.9329\n".encode("utf-16"),
        'name, id, lon, lat\n"Eno, NC", "007", 9.2256, 46.9329\n',
        "# USGS\nsite_no\tdec_lat_va\tdec_long_va\n15s\t16s\t16s\n007\t46.9329\t9.2256\n",
        json.dumps(POINT | {"id": "007", "crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::4979"}}}),
        json.dumps(POINT | {"id": "4", "properties": {"station": "007"}}),
        "id,x,y\n007,9.2256,46.9329\n",
        "col,row,id\n270,80,007\n",
        json.dumps(POINT | {"id": "007"}),
        json.dumps({"type": "FeatureCollection", "features": [POINT | {"properties": {"ID": "007"}}]}),
    ],
)
def test_gauges_as_people_save_them(place, content):
    done = place(content, "--json")
    assert done.stderr == ""
    assert [(it["id"], it["row"], it["col"]) for it in json.loads(done.stdout)["gauges"]] == [
        ("007", 79, 270)
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("lat,lon\n9.2256,46.9329\n", "look swapped: try lon 9.2256 and lat 46.9329"),
        ("lon,lat\n-9.2256,46.9329\n", "wrong sign"),
        ("9.2256,46.9329\n", "line 1: the header"),
        ("id,lon,lat\nMünster,9.2,46.9\n".encode("cp1252"), "is not in UTF-8"),
        (json.dumps(POINT | {"properties": {"area": 5}}), "'area' was not used"),
        ("lon,lat\n", "there is no gauge"),
        ("lon,lat\n9°13',46.9\n", "line 2: lon is"),
        ("lon,lat\n9,2256,46,9329\n", "line 2: it has 4 fields"),
        ('lon,lat,area_km2\n9.2,46.9,"1,250"\n', "decimals or thousands"),
        ("lon;lat;area_km2\n9,2;46,9;1.250\n", "decimals or thousands"),
        ("code,lon,lat\n3,9.2256,46.9329\n", "numbered from 1; if 'code' holds theirs"),
        (json.dumps(POINT | {"properties": {"code": 3}}), "numbered from 1; if 'code' holds theirs"),
        ('{"type": "LineString", "coordinates": []}', "give each gauge as one Point"),
    ],
)
def test_a_mistake_in_the_gauges_is_named(place, content, words):
    assert words in place(content).stderr


@pytest.mark.parametrize("name", ["out.gpkg", "out.geojson"])
def test_gdal_reads_valid_shapes_with_the_right_areas(place, name):
    place((SAMPLES / "gauges.csv").read_text() + "far,0,0\n", "--output", name)
    meta, _, shapes, columns = pyogrio.raw.read(name)
    fields, (*polygons, missing) = dict(zip(meta["fields"], columns, strict=True)), shapely.from_wkb(shapes)
    assert (meta["crs"], missing, list(fields["id"])) == ("EPSG:4326", None, ["0417", "0422", "0430", "far"])
    assert shapely.is_valid(polygons).all()
    earth = pyproj.Geod(ellps="WGS84")
    areas = [earth.geometry_area_perimeter(shapely.segmentize(it, 0.001))[0] / 1e6 for it in polygons]
    assert_allclose(areas, fields["area_km2"][:3], rtol=1e-5)


def test_the_text_of_an_id_stays_text(place):
    names = ["=1+1", "<b>&'\"; DROP TABLE x; --", "한강,\n댐"]
    features = [POINT | {"properties": {"id": name}} for name in names]
    for output in ("out.gpkg", "out.geojson", "out.csv"):
        assert (
            place(json.dumps({"features": features}), "--output", output, "--picture=map.svg").returncode == 0
        )
    for output in ("out.gpkg", "out.geojson"):
        assert list(pyogrio.raw.read(output, columns=["id"])[3][0]) == names
    with Path("out.csv").open(newline="", encoding="utf-8") as file:
        assert [row["id"] for row in csv.DictReader(file)] == ["'=1+1", *names[1:]]
    assert "=1+1" in "".join(ElementTree.parse("map.svg").getroot().itertext())


@pytest.mark.parametrize("spelling", ["code", "WKT1_ESRI"])
@pytest.mark.parametrize(
    "code",
    [2056, 2100, 2154, 2193, 2264, 3035, 3405, 3577, 4269, 5070, 5186, 25832, 27700, 28992, 31287, 32733],
)
def test_longitudes_and_latitudes_agree_with_proj(code, spelling):
    check_projection(code, spelling)


@pytest.mark.parametrize("code", [2048, 3303, 3413, 3844, 3857, 5514, 31281])
def test_so_do_those_of_systems_that_only_their_code_describes(code):
    check_projection(code, "code")


def check_projection(code, spelling):
    system = pyproj.CRS(code)
    crs = f"EPSG:{code}" if spelling == "code" else system.to_wkt(spelling)
    west, south, east, north = system.area_of_use.bounds
    lon, lat = (-100, 40) if west > east else (0.6 * west + 0.4 * east, 0.4 * south + 0.6 * north)
    x, y = pyproj.Transformer.from_crs(4326, system, always_xy=True).transform(lon, lat)
    side = 1e-5 if system.is_geographic else 1
    arrows = gridway.Arrows(
        ["*" * 41] * 41, transform=(side, 0, x - 20 * side, 0, -side, y + 20 * side), crs=crs
    )
    found = arrows.catchments({"lon": [lon], "lat": [lat]}, snap="0cells")
    assert_allclose([found[0]["row"], found[0]["col"]], 20, atol=12)
    arrows.write("out.geojson", found)
    centre = shapely.from_geojson(Path("out.geojson").read_text()).centroid
    assert pyproj.Geod(ellps="WGS84").inv(centre.x, centre.y, lon, lat)[2] < 2


def test_a_shape_round_a_pole_is_no_geojson():
    arrows = gridway.Arrows(TWO_RIVERS, transform=(1000, 0, -4500, 0, -1000, 4500), crs="EPSG:3031")
    with pytest.raises((ValueError, OSError), match=r"round a pole.*\.gpkg"):
        arrows.write("a.geojson", arrows.catchments(min_area="6cells"))


@pytest.mark.parametrize("crs", ['LOCAL_CS["Mine",UNIT["metre",1]]', "EPSG:5513", "EPSG:2065"])
def test_a_system_that_cannot_be_converted_still_serves_x_and_y(crs):
    arrows = gridway.Arrows(TWO_RIVERS, transform=KM["transform"], crs=crs)
    found = arrows.catchments({"x": [8500], "y": [-1500]}, min_area="6cells")
    for refused in (
        lambda: arrows.catchments({"lon": 1, "lat": 1}),
        lambda: arrows.write("a.geojson", found),
    ):
        with pytest.raises(ValueError, match=r"cannot be converted.*x and y.*\.gpkg"):
            refused()
    arrows.write("a.gpkg", found)
    assert shapely.from_wkb(pyogrio.raw.read("a.gpkg")[2][0]).area == 18e6
    assert [path.name for path in Path().iterdir()] == ["a.gpkg"]


def test_the_eno_has_the_catchment_that_taudem_gives(shared):
    arrows = gridway.Arrows.read(shared / "data/rasters/taudem/enogeop.tif", encoding="taudem")
    found = arrows.catchments(shared / "data/dems/eno/gauges.csv")
    assert [(it["row"], it["col"], round(it["area_km2"], 3)) for it in found] == [(533, 597, 13.198)]
    with rasterio.open(shared / "data/dems/eno/enogeogw.tif") as reference:
        assert_array_equal(np.asarray(found.basins()) == 1, reference.read_masks(1) > 0)


def test_the_gauges_of_the_logan(run, shared):
    folder = shared / "data/dems/logan"
    done = run(
        "catchments", folder / "loganp.tif", "--encoding=taudem", "--gauges", folder / "gauges.csv", "--json"
    )
    found = {it["id"]: it for it in json.loads(done.stdout)["gauges"]}
    assert found.pop("40")["status"] == "no river"
    assert "40" in done.stderr
    assert {name: (it["row"], it["col"], it["downstream_id"]) for name, it in found.items()} == {
        "10": (1364, 89, None),
        "20": (1270, 81, None),
        "30": (1343, 249, "10"),
        "50": (1186, 251, "20"),
    }
    areas = [found[name]["area_km2"] for name in sorted(found)]
    assert_allclose(areas, [558.07, 32.871, 8.021, 19.627], rtol=1e-4)

"""What a raster or a map says of its own cells is honoured, by the command and by Python."""

import json
from pathlib import Path

import numpy as np
import pytest
import rasterio
import rasterio.shutil
import rioxarray
import xarray as xr
from PIL import Image, TiffImagePlugin
from rasterio.control import GroundControlPoint
from rasterio.crs import CRS
from rasterio.warp import transform

import gridway as package
from gridway.dask import accumulation as lazy_accumulation
from rasters import NORTH_UP, printed, save

pytestmark = [
    pytest.mark.usefixtures("in_tmp_path"),
    pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning"),
]


@pytest.fixture
def summed(run):
    """The running sum of a row of weights."""

    def sum_up(path, cols):
        return printed(run("escape", "--weights", path, "--accumulation=-", stdin="R" * cols))[0]

    return sum_up


@pytest.fixture
def fewest(gridway):
    """The command's answer and its notes, once Python agrees."""

    def ask(path, **options):
        done = gridway("breach", path, *[f"--{name}={value}" for name, value in options.items()])
        walls = package.Walls.read(path, **options).fewest()
        assert int(done.stdout) == (-1 if walls is None else walls)
        return walls, done.stderr

    return ask


def metadata(path, band):
    xml = f'<PAMDataset><PAMRasterBand band="1">{band}</PAMRasterBand></PAMDataset>'
    Path(f"{path}.aux.xml").write_text(xml)


def test_scale_and_offset_apply_to_weights(summed):
    with rasterio.open(save("rain.tif", [[15, -1, 25]], "i2", nodata=-1), "r+") as raster:
        raster.scales, raster.offsets = [0.1], [2]
    assert summed("rain.tif", 3) == [3.5, 3.5, 8]
    with pytest.warns(UserWarning, match="count as 0"):
        sums = package.Arrows("RRR").accumulation(weights=rioxarray.open_rasterio("rain.tif"))
    assert sums.tolist() == [[3.5, 3.5, 8]]
    with pytest.warns(UserWarning, match="if that was done already"):
        package.Arrows("R").accumulation(weights=xr.DataArray([[1.5]], attrs={"scale_factor": 0.1}))
    metadata(save("beside.tif", [[15, 25]], "i2"), "<Scale>0.1</Scale>")
    assert summed("beside.tif", 2) == [1.5, 4]


@pytest.mark.parametrize(
    "tag", ["-3.40282e+38", "-3.4028235e+038", "-3.402823466385289e+38", "-3.40282306e38"]
)
def test_a_float_nodata_may_have_few_digits(summed, tag):
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags[42113] = tag
    Image.fromarray(np.array([[1, np.finfo("f4").min, 1]], "f4")).save("rain.tif", tiffinfo=tags)
    assert summed("rain.tif", 3) == [1, 1, 2]


def test_nodata_beside_the_file_and_by_default(summed):
    metadata(save("rain.tif", [[1, -9999, 1]], "f4"), "<NoDataValue>-9.99900000000000E+03</NoDataValue>")
    Path("rain.asc").write_text("ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 -9999 1\n")
    assert summed("rain.tif", 3) == summed("rain.asc", 3) == [1, 1, 2]


@pytest.mark.parametrize(
    "side", ["<PAMDataset><SRS>", "<a>" * 100_000, "\0\1\2"], ids=["cut", "deep", "binary"]
)
def test_a_side_file_that_cannot_be_read_gets_a_warning(run, side):
    Path("flow.tif.aux.xml").write_text(side)
    done = run("escape", save("flow.tif", [[1, 1]], "u1"))
    assert done.stdout == "2\n"
    assert "flow.tif.aux.xml was passed over" in done.stderr


@pytest.mark.filterwarnings("ignore:some weights")
@pytest.mark.parametrize("key", ["_FillValue", "missing_value"])
def test_a_fill_value_is_void_in_memory_and_on_dask(key):
    flow = xr.DataArray([[1, 1, 99, 1]], attrs={key: 99})
    rain = xr.DataArray([[1.0, -9, 5, 1]], attrs={key: -9})
    for sums in (package.Arrows(flow).accumulation(weights=rain), lazy_accumulation(flow, weights=rain)):
        np.testing.assert_array_equal(sums, [[1, 1, np.nan, 1]])


@pytest.mark.parametrize("is_inside", [True, False])
@pytest.mark.parametrize("layout", [{}, {"tiled": True, "compress": "deflate"}])
def test_a_mask_makes_cells_void(run, is_inside, layout):
    is_valid = np.random.default_rng(1).random((300, 270)) < 0.7
    save("flow.tif", np.zeros(is_valid.shape, "u1"), **layout)
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=is_inside), rasterio.open("flow.tif", "r+") as raster:
        raster.write_mask(is_valid)
        raster.build_overviews([2])
    assert json.loads(run("escape", "flow.tif", "--json").stdout)["void"] == (~is_valid).sum()
    assert np.array_equal(package.Arrows.read("flow.tif").fates() > 0, is_valid)
    assert np.array_equal(package.Walls.read("flow.tif").to_numpy() == 0, is_valid)


@pytest.mark.parametrize(("driver", "name"), [("AAIGrid", "walls.asc"), ("PNG", "walls.png")])
def test_a_mask_counts_beside_any_raster(driver, name):
    with rasterio.open(save("walls.tif", [[0, 0, 0]], "u1"), "r+") as raster:
        raster.write_mask(np.array([[True, False, True]]))
    rasterio.shutil.copy("walls.tif", name, driver=driver)
    assert package.Walls.read(name, open=0).to_numpy().tolist() == [[0, 2, 0]]


@pytest.mark.filterwarnings("ignore:.*(transparent|nodata)")
@pytest.mark.parametrize(("driver", "name"), [("PNM", "walls.pgm"), ("PNG", "walls.png")])
def test_the_nodata_of_an_image_gets_advice(fewest, driver, name):
    rasterio.shutil.copy(save("walls.tif", [[255, 100, 255]], "u1", nodata=100), name, driver=driver)
    assert "--solid 100" in fewest(name)[1]
    assert fewest(name, solid=100) == (None, "")


def test_the_least_double_is_nodata_though_its_digits_overflow(summed):
    metadata(
        save("rain.tif", [[1, np.finfo("f8").min, 1]]), "<NoDataValue>-1.79769313486232E+308</NoDataValue>"
    )
    assert summed("rain.tif", 3) == [1, 1, 2]


def test_the_header_of_esri_ascii_comes_before_its_side_file(summed):
    metadata(
        save("rain.asc", [[1, -5, 7]], "i2", driver="AAIGrid", nodata=-5), "<NoDataValue>7</NoDataValue>"
    )
    assert summed("rain.asc", 3) == [1, 1, 8]


@pytest.mark.parametrize("profile", ["geotiff", "baseline"])
def test_control_points_get_a_word(run, profile):
    points = [GroundControlPoint(row, col, col, row) for row, col in [(0, 0), (0, 2), (1, 0)]]
    save("flow.tif", [[1, 1]], "u1", transform=None, gcps=points, crs="EPSG:4326", profile=profile)
    assert "control points" in run("escape", "flow.tif").stderr


def test_side_files_place_a_plain_tiff(run):
    save("flow.tif", [[1, 1, 1]], "u1", crs="EPSG:32632", profile="baseline", tfw="yes")
    assert Path("flow.tfw").exists()
    run("escape", "flow.tif", "--accumulation=out.tif")
    arrows = package.Arrows.read("flow.tif")
    with rasterio.open("out.tif") as result:
        assert (result.transform, result.crs) == (NORTH_UP, CRS.from_epsg(32632))
        assert (arrows.transform, CRS.from_user_input(arrows.crs)) == (NORTH_UP[:6], result.crs)


@pytest.mark.parametrize(
    "crs",
    [
        "+proj=utm +zone=15 +datum=NAD83 +units=us-ft",
        "+proj=utm +zone=33 +south +datum=WGS84 +units=km",
        "+proj=tmerc +lat_0=38 +lon_0=127 +ellps=bessel +towgs84=-115.8,474.9,674.1,1.1,-2.3,-1.6,6.4",
        "+proj=utm +zone=30 +ellps=intl +towgs84=-87,-98,-121",
    ],
)
def test_a_unit_and_a_datum_shift_reach_the_prj(run, crs):
    small = rasterio.Affine(1, 0, 500, 0, -1, 4000)
    run("escape", save("flow.tif", [[1, 1]], "u1", crs=crs, transform=small), "--accumulation=out.asc")
    with rasterio.open("flow.tif") as before, rasterio.open("out.asc") as after:
        points = [transform(it.crs, "EPSG:4326", [it.bounds.left], [it.bounds.top]) for it in (before, after)]
    np.testing.assert_allclose(*points, atol=1e-8, rtol=0)


@pytest.mark.parametrize(
    ("crs", "is_lost"),
    [('LOCAL_CS["Site",UNIT["foot",0.3048]]', True), ("EPSG:32632+5773", True), ("EPSG:32632", False)],
)
def test_a_local_or_vertical_system_that_the_prj_lacks_gets_a_note(run, crs, is_lost):
    placed = save("flow.tif", [[1, 1]], "u1", crs=crs, transform=rasterio.Affine(1, 0, 500, 0, -1, 4000))
    assert ("could not be translated" in run("escape", placed, "--accumulation=out.asc").stderr) == is_lost
    assert "translated" not in run("escape", placed, "--accumulation=out.tif").stderr


def test_nodata_is_solid_unless_it_is_0_or_1_or_named(fewest):
    save("walls.tif", [[0, 1, 0], [0, 255, 0]], "u1", nodata=255)
    assert fewest("walls.tif", wall=1)[0] == fewest("walls.tif")[0] == 1
    assert package.Walls.read("walls.tif", open=[0, 255]).fewest() == 0
    assert fewest(save("zero.tif", [[0, 1, 0], [0, 0, 0]], "u1", nodata=0))[0] == 0


@pytest.mark.parametrize("compression", ["raw", "packbits", "tiff_lzw"])
def test_a_tiff_of_one_bit(compression):
    walls = np.random.default_rng(2).random((70, 45)) < 0.5
    Image.fromarray(walls).save("walls.tif", compression=compression)
    assert np.array_equal(package.Walls.read("walls.tif", wall=1).to_numpy(), walls)


def test_any_byte_but_0_is_true():
    walls = np.asarray(Image.fromarray(np.array([[0, 255, 0]], "u1")).convert("1"))
    assert walls.view("u1").max() == 255
    np.save("walls.npy", walls)
    assert package.Walls(walls, wall=True).fewest() == package.Walls.read("walls.npy", wall=1).fewest() == 1
    assert package.Arrows("RRR").accumulation(weights=walls).tolist() == [[0, 1, 1]]


def test_a_signed_byte_of_minus_128_is_north_east(run):
    codes = np.array([[247, 1], [128, 64]], "u1").view("i1")
    np.save("flow.npy", codes)
    assert printed(run("escape", "flow.npy", "--encoding=merit", "--accumulation=-")) == [[0, 3], [1, 1]]
    assert lazy_accumulation(codes, encoding="merit").compute().tolist() == [[0, 3], [1, 1]]


def ros_map(pixels, image="map.png", **settings):
    Image.fromarray(np.array([pixels], "u1")).save("map.png")
    usual = {"resolution": 0.05, "origin": [1, 2, 0], "occupied_thresh": 0.65, "free_thresh": 0.196}
    lines = [f"{key}: {value}\n" for key, value in ({"image": image} | usual | settings).items()]
    Path("map.yaml").write_text("".join(lines))
    return "map.yaml"


@pytest.mark.filterwarnings("ignore:the map's")
def test_a_ros_map_is_read_as_nav2_reads_it(fewest):
    white, clear = [255] * 4, [255, 255, 255, 0]
    assert fewest(ros_map([white, clear, white], mode="scale")) == (1, "")
    assert fewest(ros_map([255, 255, 255], mode="scale", free_thresh=0.0)) == (0, "")
    walls, note = fewest(ros_map([254, 205, 254], free_thresh=0.25))
    assert (walls, "makes unknown space (grey 205) open" in note) == (0, True)
    for free_thresh in (0.196, 0.25):
        path = ros_map([254, 205, 254], free_thresh=free_thresh)
        found = [fewest(path, unknown=word) for word in ("open", "wall", "solid")]
        assert found == [(0, ""), (1, ""), (None, "")]
    walls, note = fewest(ros_map([254, 0, 254], "/home/robot/maps/map.png"))
    assert (walls, "'map.png' beside it was read" in note) == (1, True)


def test_a_turned_ros_map_keeps_its_turn(gridway, run):
    done = gridway("breach", ros_map([254] * 3, origin=[1, 2, 0.3]), "--costs=c.asc")
    assert (done.returncode, "write .tif" in done.stderr, Path("c.asc").exists()) == (2, True, False)
    run("breach", "map.yaml", "--costs=c.tif")
    with rasterio.open("c.tif") as costs:
        corners = [costs.transform @ (0, 1), costs.transform @ (3, 1)]
    np.testing.assert_allclose(corners, [(1, 2), (1 + 0.15 * np.cos(0.3), 2 + 0.15 * np.sin(0.3))])
    run("breach", ros_map([254] * 3, origin="[1, 2, -nan]"), "--costs=c.asc")
    assert "xllcorner 1\nyllcorner 2\ncellsize 0.05\n" in Path("c.asc").read_text()

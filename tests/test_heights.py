"""`Heights` and `gridway drain`: types, voids, places and memory. The engine's own tests hold each rule."""

import json
import warnings
from pathlib import Path

import numpy as np
import pyproj
import pytest
import rasterio
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal
from rasterio.transform import Affine

import gridway
from plain import CLONES, STEPS, STOP, flooded, follow, rough_heights
from rasters import printed, save

pytestmark = pytest.mark.usefixtures("in_tmp_path")
SAMPLES = Path(__file__).resolve().parent.parent / "samples"
PIT = [[9, 9, 9], [9, 1, 7], [9, 9, 9]]


def band(path):
    with rasterio.open(path) as raster:
        return raster.read(1)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"])
def test_filled_heights_keep_their_type_and_their_voids(dtype):
    heights = rough_heights(3, 30, 41)
    given = np.nan_to_num(heights, nan=99).astype(dtype)
    expected = np.nan_to_num(flooded(heights), nan=99).astype(given.dtype.newbyteorder("="))
    assert_array_equal(np.asarray(gridway.Heights(given, nodata=99).filled()), expected, strict=True)
    masked = gridway.Heights(np.ma.masked_equal(given, 99)).filled()
    assert_array_equal(masked.filled(99), expected, strict=True)
    assert_array_equal(masked.mask, np.isnan(heights))


@pytest.mark.parametrize("seed", range(12))
def test_every_cell_drains_and_none_uphill(seed):
    heights = rough_heights(seed, 5 + seed * 3, 45 - seed)
    sinks = [(2, 3)] if seed % 4 == 0 else []
    land = gridway.Heights(np.asfortranarray(heights))
    filled, codes = np.asarray(land.filled(sinks=sinks)), land.arrows(sinks=sinks).to_numpy()
    assert_array_equal(filled, flooded(heights, sinks))
    assert np.argwhere(codes == STOP).tolist() == [list(sink) for sink in sinks]
    codes = np.where(np.isnan(heights), 247, codes)
    for cell in map(tuple, np.argwhere(~np.isnan(heights))):
        path, fate, _, _ = follow(codes, cell)
        assert fate != 3
        assert (np.diff([filled[step] for step in path]) <= 0).all()


def test_heights_too_close_for_single_precision_stay_apart():
    heights = 1e9 + np.array(PIT) * 1e-6
    assert gridway.Heights(heights).filled()[1, 1] == heights[1, 2]
    assert gridway.Heights(2**52 + np.array(PIT)).filled()[1, 1] == 2**52 + 7


def test_slopes_are_taken_over_true_distances():
    def arrow(**place):
        return gridway.Heights([[99, 99, 99], [99, 10, 7], [99, 6, 99]], **place).arrows().to_numpy()[1, 1]

    assert arrow() == arrow(transform=(0.01, 0, 0, 0, -0.01, 1), crs="EPSG:4326") == 4
    assert arrow(transform=(10, 0, 0, 0, -20, 0), crs="EPSG:32632") == 1
    assert arrow(transform=(0.01, 0, 0, 0, -0.01, 60), crs="EPSG:4326") == 1


def test_a_data_array_whose_first_row_is_south_gives_compass_codes():
    rising_north = xr.DataArray(
        np.arange(4.0)[:, None] * np.ones(3), {"y": [5, 15, 25, 35], "x": [5, 15, 25]}
    )
    arrows = gridway.Heights(rising_north).arrows()
    assert arrows.trace((3, 1)).tolist() == [[3, 1], [2, 1], [1, 1], [0, 1]]
    assert arrows.to_numpy()[2, 1] == 4


@pytest.mark.parametrize("clone", CLONES)
def test_heights_can_be_copied_and_pickled(clone):
    land = gridway.Heights(np.array([[5, 5, 5], [5, 1, 3], [-1, 5, 5]], "i2"), nodata=-1, cell_size="1km")
    assert_array_equal(clone(land).filled(), land.filled(), strict=True)
    assert_array_equal(clone(land).arrows().area(), land.arrows().area())


def test_bad_sinks_are_named():
    with pytest.raises((ValueError, IndexError), match=r"\(3, 0\)"):
        gridway.Heights(PIT).filled(sinks=[(3, 0)])
    with pytest.raises(ValueError, match=r"\(1, 1\).*void"):
        gridway.Heights(PIT, nodata=1).arrows(sinks=[(1, 1)])


def test_the_command_prints_the_cells_that_it_raises(run):
    text = "9 9 9\n9 1 7\n9 9 9\n"
    assert run("drain", stdin=text).stdout == "1\n"
    assert printed(run("drain", "--filled", "-", stdin=text))[1] == [9, 7, 7]
    assert printed(run("drain", "--arrows", "-", "--sink", "1,1", stdin=text))[1] == [1, 0, 16]
    report = json.loads(run("drain", "--json", stdin=text).stdout)
    assert report == {"rows": 3, "cols": 3, "void": 0, "raised": 1, "basins": 1}


RESULTS = ["filled", "arrows", "fates", "basins", "steps", "accumulation", "area", "length"]


def test_the_command_gives_what_the_package_gives(run):
    heights = np.nan_to_num(rough_heights(5, 70, 90), nan=-9999)
    save("dem.tif", heights, "f4", crs="EPSG:32632", nodata=-9999)
    run("drain", "dem.tif", *[f"--{name}={name}.tif" for name in RESULTS])
    land = gridway.Heights.read("dem.tif")
    assert_array_equal(band("filled.tif"), np.asarray(land.filled()), strict=True)
    assert_array_equal(gridway.Arrows.read("arrows.tif").to_numpy(), land.arrows().to_numpy())
    for name in RESULTS[2:]:
        assert_array_equal(band(f"{name}.tif"), np.asarray(getattr(land.arrows(), name)()), name)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 4])
def test_results_are_the_same_for_every_memory_budget(run, seed):
    coarse = rough_heights(seed, 100, 130)
    heights = np.kron(coarse, np.ones((17, 17))) + np.pad(
        rough_heights(seed, 900, 900), [(0, 800), (0, 1310)]
    )
    degrees = {"crs": "EPSG:4326", "transform": Affine(0.01, 0, 5, 0, -0.01, 60)}
    save("dem.tif", heights, "f4", tiled=True, **degrees)
    # The least that will do counts the program's own pages, and so varies from run to run, up to about 60M.
    reports = [
        run(
            "drain",
            "dem.tif",
            "--json",
            "--sink=1000,1000",
            *flags,
            *[f"--{it}={name}-{it}.npy" for it in RESULTS],
        )
        for name, flags in [("whole", []), ("parts", ["--memory=66M"])]
    ]
    assert reports[0].stdout == reports[1].stdout
    for name in RESULTS:
        assert_array_equal(np.load(f"parts-{name}.npy"), np.load(f"whole-{name}.npy"), name, strict=True)


@pytest.mark.parametrize(
    ("heights", "raised", "reference"),
    [
        ("eno/enogeo.tif", 20_050, "eno/enogeofel.tif"),
        ("logan/tiles/output.vrt", 2_132, "logan/loganvrtfel.tif"),
        ("logan/tiles/output?.tif", 2_132, "logan/loganvrtfel.tif"),
        ("other/MED_01_01.tif", 1_527, "other/MED_01_01fel.tif"),
        ("other/rhine_elv0.tif", 87, None),
        ("other/dem.tif", 0, None),
        ("other/roi.tif", 808, None),
    ],
)
def test_real_models_are_filled_as_taudem_fills_them(run, shared, heights, raised, reference):
    folder = shared / "data" / "dems"
    done = run("drain", *folder.glob(heights), "--filled=filled.npy", "--fates=fates.npy")
    fates = np.load("fates.npy")
    assert (done.stdout, fates.max()) == (f"{raised}\n", 1)
    if reference:
        assert_array_equal(np.load("filled.npy")[fates == 1], band(folder / reference)[fates == 1])


def test_the_eno_descends_as_in_taudem(shared):
    land = gridway.Heights.read(shared / "data/dems/eno/enogeo.tif")
    reference = gridway.Arrows.read(shared / "data/rasters/taudem/enogeop.tif", encoding="taudem")
    filled = np.asarray(land.filled(), float)
    width, _, _, _, height, north = land.transform
    latitudes = north + height * (np.arange(len(filled)) + 0.5)
    # In the order in which ties are broken.
    codes, earth, zeros = np.array([1, 4, 16, 64, 2, 8, 32, 128]), pyproj.Geod(ellps="GRS80"), 0 * latitudes
    slopes = np.array(
        [
            (filled - np.roll(filled, (-down, -right), (0, 1)))
            / earth.inv(zeros, latitudes, zeros + right * width, latitudes + down * height)[2][:, None]
            for down, right in map(STEPS.get, codes)
        ]
    )
    descends = np.pad(slopes.max(axis=0)[1:-1, 1:-1] > 0, 1)
    found = np.asarray(land.arrows().to_numpy())[descends]
    assert_array_equal(found, codes[slopes.argmax(axis=0)][descends])
    # TauDEM measures a little differently, which decides some near ties.
    assert (len(found), (found != np.asarray(reference.to_numpy())[descends]).sum()) == (580_296, 33)
    (gauge,) = land.arrows().catchments(shared / "data/dems/eno/gauges.csv")
    assert_allclose(gauge["area_km2"], 13.198, rtol=0.01)


def test_filled_heights_carry_their_nodata_on():
    land = gridway.Heights(np.array([[9, 7, -9999, 3]]), nodata=-9999)
    assert_array_equal(gridway.Heights(land.filled()).arrows().fates(), land.arrows().fates())
    assert np.isnan(gridway.Arrows(["RRRR"]).hand(land.filled(), min_area="4cells")[0, 2])
    land.write("copy.tif", land.filled().copy())
    with rasterio.open("copy.tif") as raster:
        assert raster.nodata == -9999


@pytest.mark.parametrize("dtype", ["i4", "f4", "f8"])
@pytest.mark.parametrize("value", [-32768, -9999, -999, 9999, 32767, 65535])
def test_a_usual_nodata_is_warned_of_unless_the_ground_comes_near_it(dtype, value):
    with pytest.warns(UserWarning, match=f"some cells hold {value}"):
        gridway.Heights(np.array([[400, 300, value]], dtype)).filled()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        gridway.Heights(np.array([[value - 20, value, value + 7]], dtype)).filled()


@pytest.mark.parametrize("encoding", ["esri", "taudem"])
def test_directions_that_are_given_as_heights_are_warned_of(run, encoding):
    run("drain", SAMPLES / "dem.tif", "--arrows=d8.tif", "--encoding", encoding)
    assert "look like the codes of flow directions" in run("drain", "d8.tif").stderr
    beside = run("rivers", "d8.tif", "--encoding", encoding, "--dem=d8.tif", "--hand=hand.tif")
    assert "look like the codes of flow directions" in beside.stderr
    save("coast.tif", np.add.outer(np.arange(80), np.arange(80)) // 20, "i2")
    assert run("drain", "coast.tif").stderr == ""


@pytest.mark.parametrize(
    ("words", "tip"),
    [
        ("drain --dem dem.tif", "without --dem"),
        ("drain dem.tif --output x.tif", "--filled, --arrows"),
        ("repair d8.tif --dem a.tif b.tif", "gdalbuildvrt"),
    ],
)
def test_a_flag_of_another_command_gets_a_tip(request, words, tip):
    assert tip in request.getfixturevalue("gridway")(*words.split()).stderr

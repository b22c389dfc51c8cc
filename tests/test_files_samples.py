"""Real rasters and maps give the answers that are recorded beside them."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest
import rasterio
from PIL import Image

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def entries(folder):
    """One case for each entry. Without the data there is a single case, which `shared` skips."""
    path = DATA / folder / "expected.json"
    listed = json.loads(path.read_text()) if path.exists() else [{"file": "absent"}]
    return pytest.mark.parametrize("entry", listed, ids=lambda entry: entry["file"])


@pytest.fixture
def rasters(shared):
    return shared / "data" / "rasters"


def answer(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def band(path):
    with rasterio.Env(AAIGRID_DATATYPE="Float64"), rasterio.open(path) as raster:
        return raster.read(1, masked=True)


@entries("rasters")
def test_direction_raster(gridway, rasters, tmp_path, entry):
    path, out = rasters / entry["file"], tmp_path / "out.npy"
    found = answer(gridway("escape", path, "--encoding", entry["encoding"], "--json", "--accumulation", out))
    names = {"rows": "rows", "cols": "cols", "escaping": "escape", "stopping": "sink", "trapped": "looped"}
    assert {key: found[key] for key in names} == {key: entry[name] for key, name in names.items()}
    assert found["loops"] == entry["loops"]
    assert found["rows"] * found["cols"] - found["void"] == entry["valid_cells"]
    accumulation = np.load(out)
    assert accumulation.max() == entry["max_accumulation"]

    if str(entry["reference"]).endswith(("ad8.tif", ".out", "uparea.tif")):
        reference = band(rasters / entry["reference"])
        if entry["reference"].endswith("uparea.tif"):
            reference = np.ma.round(reference / 1.4605829)
        elif entry["reference"].endswith(".out"):
            reference = np.ma.array(reference.filled(0))
        assert reference.count() == entry["cells_compared"]
        assert np.array_equal(reference.compressed(), accumulation[~np.ma.getmaskarray(reference)])

    if outlets := entry.get("outlets"):
        flags = [f"--outlet={outlet['row']},{outlet['col']}" for outlet in outlets]
        answer(gridway("escape", path, "--encoding", entry["encoding"], "--basins", out, *flags))
        basins = np.load(out)
        assert np.bincount(basins.ravel())[1:].tolist() == [outlet["cells"] for outlet in outlets]
        if entry["reference"]:
            ids = np.array([0] + [outlet["id"] for outlet in outlets])
            assert np.array_equal(ids[basins], band(rasters / entry["reference"]).filled(0))


def test_weights_give_the_upstream_area(gridway, rasters, tmp_path):
    folder, out = rasters / "hydromt_wflow", tmp_path / "area.tif"
    flags = ["--encoding", "ldd", "--weights", folder / "piave_cell_area.tif", "--accumulation", out]
    answer(gridway("escape", folder / "piave_ldd.tif", *flags))
    ours, theirs = band(out), band(folder / "piave_upstream_area.tif")
    assert ours.count() == 1653
    assert np.allclose(ours.compressed(), theirs.data[~ours.mask], rtol=2e-7, atol=0)


@entries("maps")
def test_map(gridway, shared, entry):
    path = shared / "data" / "maps" / entry["file"]
    legend = ["--open=-1"] if entry["file"].startswith("tiled") else []
    for query in entry["queries"]:
        ends = [f"--{end}={query[end][0]},{query[end][1]}" for end in ("from", "to")]
        expected = {key: entry[key] for key in ("rows", "cols", "wall_cells")} | {"walls": query["walls"]}
        assert answer(gridway("breach", path, "--json", *legend, *ends)) == expected


def read_as_weights(gridway, path, shape, folder):
    """Where every cell is a stop, the accumulation of weights is the weights themselves."""
    np.save(folder / "stops.npy", np.zeros(shape, "u1"))
    answer(gridway("escape", folder / "stops.npy", "--weights", path, "--accumulation", folder / "read.npy"))
    return np.load(folder / "read.npy")


COUNT = np.arange(256).reshape(16, 16)


@pytest.mark.parametrize(
    ("pattern", "files", "values"),
    [("8b", 8, COUNT), ("16b", 5, COUNT), ("i*", 3, COUNT - 128), ("??f", 4, COUNT / 255)],
)
def test_tiff_sequences(gridway, rasters, tmp_path, pattern, files, values):
    paths = sorted(rasters.glob(f"image-tiff/seq-1c-{pattern}-*"))
    assert len(paths) == files
    for path in paths:
        assert np.allclose(read_as_weights(gridway, path, (16, 16), tmp_path), values, rtol=2e-7), path


@pytest.mark.parametrize(
    ("name", "shape", "total"),
    [
        ("image-tiff/int16.tif", (64, 64), 354_396),
        ("image-tiff/int16_zstd.tif", (64, 64), 354_396),
        ("image-tiff/tiled-oversize-gray-i8.tif", (374, 499), 1_214_996),
        ("rasterio/byte.tif", (20, 20), 50_706),
        ("rasterio/byte_dxdy.asc", (20, 20), 50_706),
        ("rasterio/float.tif", (2, 3), 1.63),
        ("rasterio/float_nan.tif", (2, 3), 0.85),
        ("rasterio/float_raster_with_nodata.tif", (12, 13), 0.75),
        ("landlab/4_x_3.asc", (4, 3), 66),
        ("landlab/4_x_3_no_nodata_value.asc", (4, 3), 66),
        ("landlab/rainfall.asc", (55, 76), 120.8039),
        ("gdal/float64.asc", (5, 5), 1.234567890123),
        ("gdal/nodata_float.asc", (5, 5), 3209),
        ("gdal/nodata_nan.asc", (2, 3), 5),
        ("gdal/starting_with_nan.asc", (5, 5), 1),
        ("gdal/pixel_per_line_comma.asc", (12, 15), 62_487.71),
    ],
)
def test_format_sample(gridway, rasters, tmp_path, name, shape, total):
    values = read_as_weights(gridway, rasters / name, shape, tmp_path)
    assert values.sum() == pytest.approx(total, rel=1e-6)
    assert np.array_equal(values, np.nan_to_num(band(rasters / name).filled(0)))


def grey_over_white(path):
    image = Image.open(path)
    if image.mode == "I;16":
        return np.asarray(image) / 257
    *colour, alpha = np.moveaxis(np.asarray(image.convert("RGBA"), float), 2, 0)
    return np.tensordot([0.299, 0.587, 0.114], colour, 1) * alpha / 255 + 255 - alpha


def test_png_suite(gridway, shared):
    paths = sorted(shared.glob("data/maps/pngsuite/*.png"))
    assert len(paths) == 20
    for path in paths:
        grey = grey_over_white(path)
        # From a start beside it, a cell costs 1 if it is a wall.
        walls = np.zeros(grey.shape, int)
        for parity in (0, 1):
            starts = np.indices(grey.shape).sum(0) % 2 == parity
            flags = [f"--from={row},{col}" for row, col in np.argwhere(starts)]
            done = gridway("breach", path, "--costs", "-", *flags)
            walls += np.loadtxt(done.stdout.splitlines(), int)
        is_clear = abs(grey - 127.5) > (0 if "0g" in path.name else 1)
        assert np.array_equal(walls[is_clear], grey[is_clear] < 127.5), path


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("escape", "rasters/pyflwdir/rhine_d8.tif"),
        ("escape", "rasters/pysheds/dir.asc"),
        ("escape", "rasters/pyflwdir/flwdir1.asc"),
        ("breach", "maps/movingai/Berlin_0_1024.map"),
        ("breach", "maps/mazesolving/braid2k.png"),
        ("breach", "maps/ros/depot.pgm"),
    ],
)
def test_gzipped_and_piped(gridway, shared, tmp_path, command, name):
    path = shared / "data" / name
    zipped = gzip.compress(path.read_bytes(), 1)
    (tmp_path / "misnamed.txt").write_bytes(zipped)
    expected = answer(gridway(command, path, "--json"))
    assert answer(gridway(command, tmp_path / "misnamed.txt", "--json")) == expected
    assert answer(gridway(command, "--json", stdin=path.read_bytes())) == expected
    assert answer(gridway(command, "--json", stdin=zipped)) == expected


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("pyflwdir/rhine_d8.tif", "esri"),
        ("pysheds/dir.asc", "esri"),
        ("hydromt_wflow/flwdir.tif", "esri"),
        ("hydromt_wflow/piave_ldd.tif", "ldd"),
        ("mefa/small_fdr_power2.tif", "esri"),
        ("taudem/enogeop.tif", "taudem"),
        ("taudem/fdr.tif", "taudem"),
        ("taudem/fs_smallp.tif", "taudem"),
        ("taudem/ma2_ep.tif", "taudem"),
    ],
)
def test_georeferencing_carries_over(gridway, rasters, tmp_path, name, encoding):
    tif, asc = tmp_path / "out.tif", tmp_path / "out.asc"
    answer(gridway("escape", rasters / name, "--encoding", encoding, "--fates", tif, "--basins", asc))
    with rasterio.open(rasters / name) as source:
        for path in (tif, asc):
            with rasterio.open(path) as result:
                assert result.transform.almost_equals(source.transform, 1e-8)
                assert result.crs == source.crs

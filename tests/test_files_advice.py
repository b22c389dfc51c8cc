"""Each test takes the advice out of a message, follows it, and checks that the answer is then right."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gridway as package
from rasters import printed, save

pytestmark = pytest.mark.usefixtures("in_tmp_path")
needs_gdal = pytest.mark.skipif(not shutil.which("gdal_translate"), reason="GDAL's programs are missing")

#: All of its cells lead to one on the edge, which points off the grid.
FLOW = package.Walls(np.random.default_rng(6).random((24, 31)) < 0.4, squeeze=True).arrows((9, 0)).to_numpy()
FLOW[9, 0] = 16
RIVERS = package.Arrows(FLOW).accumulation().tolist()
ENCODINGS = ["ldd", "taudem", "grass", "richdem", "saga", "agnps", "backlink", "degree"]


def flags_in(message):
    """Each run of flags that a message offers, in order."""
    flag = r"--[a-z-]+[= ](?:(?:'[^']*'|\\')+|[^\s,;]+(?:,[^\s,;]+)*)"
    return [shlex.split(run.rstrip(".")) for run in re.findall(rf"{flag}(?: {flag})*", message)]


def arguments_in(message):
    """The same for Python's keyword arguments."""
    argument = r"""[a-z_]+=(?:"[^"]*"|\[[^]]*\]|[-\w.]*\w)"""
    return [eval(f"dict({run})") for run in re.findall(rf"{argument}(?:, {argument})*", message)]


def complaint(call):
    with pytest.raises(ValueError) as caught:  # noqa: PT011
        call()
    return str(caught.value)


@pytest.fixture
def follow(gridway, run):
    """Runs a command, and again with the first flags that it offers."""

    def run_twice(*args, **options):
        advice = gridway(*args, **options).stderr
        return run(*args, *flags_in(advice)[0], **options)

    return run_twice


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_right_encoding_is_offered_first(follow, encoding):
    codes = package.Arrows(FLOW).to_numpy(encoding=encoding)
    done = follow("escape", save("flow.tif", codes), "--accumulation=-")
    assert (printed(done), done.stderr) == (RIVERS, "")
    advice = arguments_in(complaint(lambda: package.Arrows(codes)))[0]
    assert package.Arrows(codes, **advice).accumulation().tolist() == RIVERS


def test_a_placed_grid_of_whitebox_is_offered_its_encoding(follow):
    flow = package.Arrows.read(Path(__file__).parent.parent / "samples" / "valley.tif", encoding="taudem")
    done = follow("escape", save("flow.tif", flow.to_numpy(encoding="whitebox")), "--accumulation=-")
    assert (printed(done), done.stderr) == (flow.accumulation().tolist(), "")


def test_a_placed_grid_that_is_upside_down_is_offered_its_first_row(follow):
    done = follow("escape", save("flow.tif", FLOW[::-1]), "--encoding=esri", "--accumulation=-")
    assert (printed(done)[::-1], done.stderr) == (RIVERS, "")


def test_the_sums_of_arcgis_are_offered_as_stops(follow):
    done = follow("escape", "--json", stdin="2 4 4 8\n1 5 20 16\n128 64 64 32\n")
    assert '"stopping":12' in done.stdout


@pytest.mark.parametrize("own", [None, -9999])
def test_every_nodata_is_offered_at_once(follow, own):
    codes = np.pad(FLOW.astype("i2"), ((0, 0), (0, 2)), constant_values=-9999)
    codes[:, -1] = -32768
    done = follow("escape", save("flow.tif", codes, nodata=own), "--accumulation=-")
    assert [row[:-2] for row in printed(done)] == RIVERS
    advice = arguments_in(complaint(lambda: package.Arrows.read("flow.tif")))[0]
    assert package.Arrows.read("flow.tif", **advice).summary()["void"] == 2 * len(FLOW)


@pytest.mark.parametrize("dtype", ["i2", "f4"])
@pytest.mark.parametrize("heights", [(900, 945), (3, 250), (-20, 3000)])
def test_heights_are_named_as_such(gridway, dtype, heights):
    values = np.random.default_rng(1).uniform(*heights, (40, 40)).astype(dtype)
    message = gridway("escape", save("dem.tif", values)).stderr
    assert "looks like heights" in message
    command = re.search("`gridway (.*?)`", message)[1].replace("FILE", "dem.tif")
    assert gridway(*command.split()).returncode == gridway("escape", "d8.tif").returncode == 0


def test_radians_get_a_conversion(gridway, run):
    a = package.Arrows(FLOW).to_numpy(encoding="pygeoprocessing") * np.pi / 4
    np.save("flow.npy", a.astype("f4"))
    message = gridway("escape", "flow.npy").stderr
    np.save("flow.npy", eval(re.search("`(.*)`", message)[1], {"numpy": np, "a": np.load("flow.npy")}))
    assert printed(run("escape", "flow.npy", *flags_in(message)[0], "--accumulation=-")) == RIVERS


def convert(message, path):
    command = re.search("`(.*)`", message)[1].replace("FILE", shlex.quote(path))
    subprocess.run(command.replace("VARIABLE", "Band1"), shell=True, check=True, capture_output=True)


@needs_gdal
def test_the_conversion_of_grass_ascii_keeps_its_voids(gridway, run):
    Path("flow.txt").write_text("north: 1\nsouth: 0\neast: 3\nwest: 0\nrows: 1\ncols: 3\n8 -8 *\n")
    convert(gridway("escape", "flow.txt").stderr, "flow.txt")
    assert printed(run("escape", "grid.tif", "--encoding=grass", "--fates=-")) == [[1, 1, 0]]


@needs_gdal
@pytest.mark.parametrize(
    ("driver", "written", "given", "name"),
    [
        ("SAGA", "a b.sdat", "a b.sdat", "SAGA"),
        ("SAGA", "flow.sdat", "flow.sgrd", "SAGA"),
        ("EHdr", "flow.bil", "flow.bil", ".bil"),
        ("EHdr", "flow.bil", "flow.hdr", ".bil"),
        ("ENVI", "flow.dat", "flow.dat", "ENVI"),
        ("RST", "flow.rst", "flow.rst", "Idrisi"),
        ("RRASTER", "flow.grd", "flow.grd", "R's"),
        ("RRASTER", "flow.grd", "flow.gri", "R's"),
        ("HFA", "flow.img", "flow.img", "ERDAS"),
        ("netCDF", "flow.nc", "flow.nc", "NetCDF"),
        ("GPKG", "flow.gpkg", "flow.gpkg", "GeoPackage"),
    ],
)
def test_a_refused_format_is_named_and_its_conversion_works(gridway, run, driver, written, given, name):
    save("source.tif", FLOW, "i2", crs="EPSG:32632")
    subprocess.run(["gdal_translate", "-q", "-of", driver, "source.tif", written], check=True)
    message = gridway("escape", given).stderr
    assert name in message
    convert(message, given)
    assert printed(run("escape", "grid.tif", "--accumulation=-")) == RIVERS


@needs_gdal
@pytest.mark.parametrize("profile", [{"count": 3}, {"compress": "lerc"}, {"compress": "lzma"}])
def test_the_conversion_of_a_tiff_works(gridway, run, profile):
    convert(gridway("escape", save("flow.tif", FLOW, **profile)).stderr, "flow.tif")
    assert printed(run("escape", "grid.tif", "--accumulation=-")) == RIVERS


@needs_gdal
def test_taking_one_band_keeps_the_voids_of_an_alpha_band(gridway, run):
    save("flow.tif", [[1, 247, 0]], "u1", nodata=247)
    subprocess.run(["gdalwarp", "-q", "-dstalpha", "flow.tif", "warped.tif"], check=True)
    convert(gridway("escape", "warped.tif").stderr, "warped.tif")
    assert printed(run("escape", "grid.tif", "--fates=-")) == [[1, 0, 2]]


@pytest.mark.parametrize(
    ("text", "flags", "walls"),
    [
        ("-1,-2147483641,-1", ["--wall=7"], 1),
        ("-1,7,-1", [], 1),
        ("XXXXX\nOOXOO\nXXXXX", ["--from=1,0", "--to=1,4"], 1),
        ("..*..", [], 1),
        ("..'..", [], 1),
        ("..-..", [], 1),
        ("..|..", [], 1),
        ("0,,0\n1,1,0", [], 0),
    ],
)
def test_advice_on_walls(follow, text, flags, walls):
    assert follow("breach", *flags, stdin=text).stdout == f"{walls}\n"


@pytest.mark.parametrize("value", [np.inf, -np.inf, 254, -0.5, 1e300])
def test_each_way_to_name_a_value_works_in_python(value):
    advice = re.findall(r"(wall|open|solid)=([-\w.]*\w)", complaint(lambda: package.Walls([[0, value]])))
    assert len(advice) == 3
    for name, spelled in advice:
        assert package.Walls([[0, value]], **{name: eval(spelled)})[0, 1] == name


def test_advice_on_an_empty_row(gridway, run):
    warning = gridway("escape", stdin="4.0,4.0\n,\n64.0,64.0\n").stderr
    assert 'na_rep="nan"' in warning
    table = pd.DataFrame([[4, 4], [np.nan] * 2, [64, 64]])
    assert run("escape", stdin=table.to_csv(header=False, index=False, na_rep="nan")).stdout == "4\n"


@pytest.mark.parametrize(
    "table", ["0,1,2,3\n0,1,1,0\n0,1,0,0\n0,0,0,0\n", "0,1,1,0\n1,0,0,0\n2,1,0,0\n3,0,0,1\n"]
)
def test_a_size_line_keeps_a_count_as_cells(run, table):
    assert "put the grid's size on a line above it" in run("breach", "--wall=1", stdin=table).stderr
    done = run("breach", "--wall=1", "--json", stdin="4 4\n" + table)
    assert ('"rows":4,"cols":4' in done.stdout, done.stderr) == (True, "")

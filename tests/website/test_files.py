"""Open a file, and the engine's answers against the native ones."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
import rasterio
from PIL import Image

from .steps import answer, downloaded, open_file, settled

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
#: On both sides of the edges of strips, chips, squares and tiles.
SHAPES = [(1, 300), (300, 1), (15, 17), (63, 65), (64, 64), (127, 129), (257, 255), (513, 1100)]


@pytest.fixture(scope="module")
def page(visit):
    return visit("part=file")


def saved(page, result):
    page.select_option("#result", result)
    return downloaded(page, "#save-result")[1]


def change(page, name, value):
    page.locator(f"#settings [name={name}]").evaluate("it => it.closest('details')?.setAttribute('open', '')")
    page.fill(f"#settings [name={name}]", value)
    page.press(f"#settings [name={name}]", "Tab")
    return settled(page)


def test_an_elevation_model_is_drawn_zoomed_and_saved(visit, device, run, tmp_path):
    page = visit("part=file", device)
    assert open_file(page, SAMPLES / "dem.tif") is None
    files = {
        name: tmp_path / name for name in ["filled.tif", "arrows.tif", "accumulation.npy", "picture.png"]
    }
    flags = [word for name, path in files.items() for word in (f"--{name[:-4]}", path)]
    assert (
        answer(page, "file")
        == json.loads(run("drain", SAMPLES / "dem.tif", "--json", *flags).stdout)["basins"]
    )
    assert re.fullmatch(r"Read in [\d.]+ ms, and solved in [\d.]+ ms\.", page.inner_text("#file-time"))
    for name in ["filled.tif", "arrows.tif", "accumulation.npy"]:
        assert saved(page, name) == files[name].read_bytes(), name
    assert Image.open(io.BytesIO(saved(page, "picture.png"))).size == Image.open(files["picture.png"]).size

    def seen():
        return page.locator("#viewer").evaluate("it => it.toDataURL()")

    whole = seen()
    page.click("#zoom-in")
    zoomed = seen()
    page.press("#viewer", "ArrowRight")
    assert len({whole, zoomed, seen()}) == 3
    page.click("#zoom-fit")
    assert seen() == whole


def test_a_dropped_image_is_routed_between_picked_cells(visit, device, run):
    page = visit(device=device)
    drop = """bytes => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "<b>plan.pgm"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.evaluate(drop, list((SAMPLES / "office.pgm").read_bytes()))
    assert settled(page) is None
    assert page.inner_text("#file-size").startswith("<b>plan.pgm: ")
    change(page, "from", "4, 4")
    page.get_by_role("button", name="Pick the goal").click()
    page.click("#viewer")
    settled(page)
    goal = page.input_value("#settings [name=to]")
    expected = run("breach", SAMPLES / "office.pgm", "--from", "4,4", "--to", goal, "--route", "-").stdout
    assert json.loads(saved(page, "route.json"))[-1] == json.loads(f"[{goal}]")
    assert len(saved(page, "route.csv").splitlines()) == 1 + len(re.findall(r"^\d+\D+\d+$", expected, re.M))


@pytest.mark.parametrize(("sample", "expected"), [("level.tmx", 57), ("office.pgm", 1)])
def test_the_samples_have_the_readmes_answers(visit, sample, expected):
    page = visit("part=file")
    page.click(f"#samples [value='{sample}']")
    page.wait_for_selector("#opened")
    assert (settled(page), answer(page, "file")) == (None, expected)


def test_a_save_waits_for_the_setting_that_was_just_typed(page):
    open_file(page, SAMPLES / "office.pgm")
    page.select_option("#result", "route.json")
    page.fill("#settings [name=from]", "(4, 7)")
    assert json.loads(downloaded(page, "#save-result")[1])[0] == [4, 7]


def test_directions_in_another_encoding_are_not_taken_for_heights(page):
    assert "--encoding taudem" in open_file(page, SAMPLES / "valley.tif")
    page.get_by_label("--encoding").select_option("taudem")
    assert (settled(page), answer(page, "file")) == (None, 2568)


def test_a_pale_maze_has_walls_at_a_higher_threshold(page, tmp_path):
    (tmp_path / "pale.pgm").write_text("P2 4 1 255 255 0 205 255")
    assert (open_file(page, tmp_path / "pale.pgm"), answer(page, "file")) == (None, 1)
    assert (change(page, "threshold", "250"), answer(page, "file")) == (None, 2)
    assert "--threshold cannot take" in change(page, "threshold", "pale")


def test_directions_can_start_in_the_south(page, tmp_path):
    np.save(tmp_path / "codes.npy", np.array([[4], [64]], np.uint8))
    assert (open_file(page, tmp_path / "codes.npy"), answer(page, "file")) == (None, 0)
    page.locator("#reading").evaluate("it => it.open = true")
    page.get_by_label("--first-row").select_option("south")
    assert (settled(page), answer(page, "file")) == (None, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_text_is_read_as_windows_saves_it(page, tmp_path, encoding):
    (tmp_path / "grid.txt").write_bytes("2 3\r\nRRD\r\nRLD\r\n".encode(encoding))
    assert (open_file(page, tmp_path / "grid.txt"), answer(page, "file")) == (None, 4)


@pytest.mark.parametrize("crs", ["EPSG:4807", "EPSG:4267", "EPSG:2263", "EPSG:32632"])
def test_the_short_table_of_systems_measures_as_the_full_one(page, run, tmp_path, crs):
    path, heights = tmp_path / "dem.tif", 1000 + 50 * np.random.default_rng(0).random((40, 40))
    place = {"crs": crs, "transform": rasterio.Affine(0.1, 0, 5, 0, -0.1, 70)}
    with rasterio.open(path, "w", width=40, height=40, count=1, dtype="float64", **place) as file:
        file.write(heights, 1)
    run("drain", path, "--arrows", tmp_path / "arrows.tif")
    assert open_file(page, path) is None
    assert saved(page, "arrows.tif") == (tmp_path / "arrows.tif").read_bytes()


def test_bad_and_huge_files_get_a_message(page, tmp_path):
    (tmp_path / "cut.tif").write_bytes((SAMPLES / "dem.tif").read_bytes()[:9000])
    assert "cut short" in open_file(page, tmp_path / "cut.tif")
    assert "open what it names" in open_file(page, SAMPLES / "office.yaml")
    Image.new("1", (9000, 9000)).save(tmp_path / "wide.png")
    with (tmp_path / "long.npy").open("wb") as file:
        file.truncate(600 << 20)
    # Its cells would wrap round to 0 in the 32 bits of WebAssembly.
    (tmp_path / "wraps.pgm").write_bytes(b"P5 65536 65536 255 ")
    for name in ["wide.png", "long.npy", "wraps.pgm"]:
        assert re.search("too large for a browser|cut short", open_file(page, tmp_path / name)), name


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_the_vector_kernels_agree_with_the_native_ones(page, run, tmp_path, shape):
    assert page.get_attribute("html", "data-kernels") == "simd128"
    random, path, result = np.random.default_rng(shape), tmp_path / "grid.npy", tmp_path / "result.npy"
    jobs = [
        ("escape", random.choice([1, 4, 16, 64], shape), ["basins", "accumulation"]),
        (
            "escape",
            random.choice([1, 2, 4, 8, 128, 0], shape, p=[0.3, 0.3, 0.3, 0.05, 0.04, 0.01]),
            ["fates"],
        ),
        ("breach", random.random(shape) < 0.5, ["costs"]),
        ("drain", 1000 + random.integers(50, size=shape), ["arrows"]),
    ]
    for command, grid, results in jobs:
        np.save(path, grid.astype(np.float32 if command == "drain" else np.uint8))
        assert open_file(page, path) is None
        for name in results:
            printed = json.loads(run(command, path, "--json", f"--{name}", result).stdout)
            assert (
                answer(page, "file")
                == printed[{"escape": "escaping", "breach": "walls"}.get(command, "basins")]
            )
            assert saved(page, f"{name}.npy") == result.read_bytes(), (command, name)

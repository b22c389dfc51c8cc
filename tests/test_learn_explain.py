"""`gridway explain`: its text, its GIF, and its page in a real browser."""

import os
import re
import shutil
import subprocess

import pytest
from PIL import Image, ImageChops

LESSONS = [
    "simulate",
    "dfs",
    "bfs",
    "reverse-bfs",
    "union-find",
    "deque",
    "dijkstra",
    "unguarded",
    "shared-visited",
    "plain-queue",
]
OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def last_step(text):
    return int(re.findall(r"^Step (\d+) of", text, re.MULTILINE)[-1])


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_has_an_example_in_both_languages(gridway, lesson):
    english, korean = gridway("explain", lesson), gridway("explain", lesson, "--locale", "ko")
    assert (english.returncode, korean.returncode) == (0, 0)
    assert korean.stdout.count("\n단계 ") == last_step(english.stdout) + 1
    assert set(re.findall("[A-Za-z-]{3,}", korean.stdout)) <= set(LESSONS)


@pytest.mark.skipif(os.name == "nt", reason="Windows gets the note for all but a terminal")
def test_a_note_says_that_standard_input_is_not_read(gridway_path, tmp_path):
    def notes(stdin):
        command = [gridway_path, "explain", "dfs"]
        return subprocess.run(command, stdin=stdin, capture_output=True, timeout=60, check=True).stderr

    note = b"note: this shows the built-in example; `gridway explain dfs -` reads standard input\n"
    reader, writer = os.pipe()
    with open(reader) as idle, open(writer, "w"):
        assert notes(idle) == note
    for text, expected in [("RD\nUL", note), ("", b"")]:
        (tmp_path / "grid.txt").write_text(text)
        with (tmp_path / "grid.txt").open() as file:
            assert notes(file) == expected
    assert notes(subprocess.DEVNULL) == b""


@pytest.mark.parametrize("lesson", ["deque", "dijkstra", "plain-queue"])
def test_the_advice_on_values_can_be_followed(gridway, lesson):
    assert "--solid 2" in gridway("explain", lesson, "-", stdin="020\n010").stderr
    for grid in ["020\n010", "020\n020", "20\n00"]:
        done = gridway("explain", lesson, "-", "--solid", "2", stdin=grid)
        assert (done.returncode, done.stderr) == (0, "")


def test_with_no_name_the_lessons_are_listed(gridway):
    lines = gridway("explain").stdout.splitlines()
    assert [line.split()[0] for line in lines] == LESSONS


def test_simulate_is_quadratic_on_a_snake_and_dfs_is_not(gridway):
    snake = gridway("generate", "17090", "--kind", "longest-path", "--rows", "6", "--cols", "6").stdout
    assert gridway("explain", "simulate", "-", stdin=snake).stdout.endswith("Moves: 666\n")
    assert gridway("explain", "dfs", "-", stdin=snake).stdout.endswith("Moves: 36\n")


@pytest.mark.parametrize(
    ("lesson", "grid", "cause"),
    [
        ("dfs", "R" * 25, "limit is 24 rows and 24 columns"),
        ("deque", "0\n" * 25, "limit is 24 rows and 24 columns"),
        ("dfs", "010\n000\n", "wall"),
        ("deque", "RD\nUL\n", "arrow"),
    ],
)
def test_a_refusal_leaves_an_earlier_file_alone(gridway, tmp_path, lesson, grid, cause):
    (tmp_path / "old.gif").write_text("old")
    result = gridway("explain", lesson, "-", "--output", tmp_path / "old.gif", stdin=grid)
    assert (result.returncode, (tmp_path / "old.gif").read_text()) == (2, "old")
    assert cause in result.stderr


@pytest.mark.parametrize(("lesson", "row"), [("dfs", "RD"), ("deque", "01")])
def test_a_file_past_the_limit_on_cells_gets_the_limit_of_explain(gridway, lesson, row):
    result = gridway("explain", lesson, "-", stdin=f"999999999 999999999\n{row}\n")
    assert result.returncode == 2
    assert "too large to follow; the limit is 24 rows and 24 columns" in result.stderr
    assert "--max-cells" not in result.stderr


def test_the_output_is_chosen_by_its_extension_and_is_never_the_input(gridway, tmp_path):
    grid = tmp_path / "grid.txt"
    grid.write_text("RD\nUL\n")
    assert gridway("explain", "dfs", grid, "--output", tmp_path / "steps.txt").stdout == ""
    assert (tmp_path / "steps.txt").read_text(encoding="utf-8") == gridway("explain", "dfs", grid).stdout
    assert ".html" in gridway("explain", "dfs", "--output", tmp_path / "steps.pdf").stderr
    assert gridway("explain", "dfs", grid, "--output", grid).returncode == 2
    assert grid.read_text() == "RD\nUL\n"


def test_the_gif_has_a_different_picture_for_each_step(gridway, tmp_path):
    gridway("explain", "deque", "--locale", "ko", "--output", tmp_path / "deque.gif")
    with Image.open(tmp_path / "deque.gif") as gif:
        assert gif.n_frames == last_step(gridway("explain", "deque").stdout) + 1
        for frame in range(1, gif.n_frames):
            before = gif.convert("RGB")
            gif.seek(frame)
            assert ImageChops.difference(before, gif.convert("RGB")).getbbox()


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or pytest.skip("chromium is not on the PATH")
    api = pytest.importorskip("playwright.sync_api")
    # Chromium refuses to run as root with its sandbox on.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=OFFLINE_FLAGS, chromium_sandbox=not is_root
        )


@pytest.fixture
def open_page(gridway, browser, tmp_path):
    """Opens an explanation, on a clock that the test moves. No page may fail, or ask for anything else."""
    trouble, path = [], tmp_path / "steps.html"

    def open_page(*arguments, stdin=None, **device):
        assert gridway("explain", *arguments, "--output", path, stdin=stdin).returncode == 0
        page = browser.new_page(offline=True, **device)
        page.on("pageerror", trouble.append)
        page.on("console", trouble.append)
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
        page.clock.install(time=0)
        page.goto(path.as_uri())
        page.clock.pause_at(3600)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert trouble == []


def step(page):
    return int(re.search(r"\d+", page.inner_text("#position"))[0])


@pytest.mark.slow
def test_the_buttons_slider_and_speed_work(open_page):
    page = open_page("simulate")
    for name, expected in [("Next", 1), ("Next", 2), ("Back", 1), ("Play", 2)]:
        page.get_by_role("button", name=name).click()
        assert step(page) == expected
    page.clock.run_for(3300)
    assert step(page) == 4
    page.get_by_label("Speed").select_option("4")
    page.clock.run_for(3300)
    assert step(page) == 12
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(3300)
    assert step(page) == 12
    page.get_by_role("slider").fill("70")
    assert step(page) == 70
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(60_000)
    assert (page.inner_text("#position"), page.inner_text("#play")) == ("Step 78 of 78", "Play")


@pytest.mark.slow
def test_the_keyboard_works_wherever_the_focus_is(open_page):
    page = open_page("simulate")
    for control in ["#play", "#slider", "#speed"]:
        page.focus(control)
        for key, expected in [("End", 78), ("ArrowRight", 78), ("ArrowLeft", 77), ("Home", 0), ("Space", 1)]:
            page.keyboard.press(key)
            assert step(page) == expected
        assert page.inner_text("#play") == "Pause"
        page.keyboard.press("Space")
        assert page.inner_text("#play") == "Play"
    page.keyboard.press("+")
    assert page.input_value("#speed") == "2"


@pytest.mark.slow
def test_the_page_shows_what_the_text_does_in_either_direction(gridway, open_page):
    page, frames = open_page("union-find"), gridway("explain", "union-find").stdout.split("\n\n")[1:]
    for number in [*range(len(frames)), *reversed(range(len(frames)))]:
        page.get_by_role("slider").fill(str(number))
        shown = page.locator(".cell").evaluate_all("all => all.map(c => c.textContent + c.dataset.sign)")
        rows = [line for line in frames[number].splitlines() if line.startswith("  ")]
        assert "".join(shown).replace(" ", "") == re.sub(r"[][ ]", "", "".join(rows))
        assert page.inner_text("#sentence") in frames[number].replace("\n", " ")


@pytest.mark.parametrize("locale", ["en", "ko"])
@pytest.mark.slow
def test_the_page_fits_a_small_phone(open_page, locale):
    grid = "010011000101001100010100\n" * 24
    page = open_page("deque", "-", "--locale", locale, stdin=grid, viewport={"width": 320, "height": 640})
    page.get_by_role("slider").fill("200")
    assert page.get_attribute("html", "lang") == locale
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for control in ["#back", "#play", "#forward", "#speed"]:
        box = page.locator(control).bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["y"] + box["height"] <= 640


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_text_stands_out_in_both_colour_schemes(open_page, scheme):
    def luminance(colour):
        red, green, blue = ((int(part) / 255) ** 2.2 for part in re.findall(r"\d+", colour))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    for lesson, number in [("dfs", "19"), ("deque", "12")]:
        page = open_page(lesson, color_scheme=scheme)
        page.get_by_role("slider").fill(number)
        pairs = page.locator("html, .cell, #key b, li, button").evaluate_all(
            "all => all.map(each => getComputedStyle(each)).map(s => [s.backgroundColor, s.color])"
        )
        assert (luminance(pairs[0][0]) < 0.1) == (scheme == "dark")
        for pair in pairs:
            darker, lighter = sorted(map(luminance, pair))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair

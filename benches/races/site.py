"""The site in Chromium: its size, a stroke, its count beside the native one and JavaScript's, and a test."""

import functools
import gzip
import http.server
import os
import re
import shutil
import statistics
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

import gridway

from .commands import write_text
from .course import ARROW_GRIDS, Course, check, heading, row

DIST = Path(__file__).parents[2] / "web" / "dist"
OFFLINE_FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
OPENINGS = 8

#: A memoised walk on flat, padded typed arrays. It gives the count, and the milliseconds of its best run.
PLAIN_JAVASCRIPT = """async ([side, runs]) => {
    const bytes = new Uint8Array(await document.querySelector("#raced").files[0].arrayBuffer());
    const codes = bytes.subarray(bytes.indexOf(10) + 1), width = side + 2, moves = new Int32Array(128);
    [1, width, -1, -width].forEach((move, way) => { moves["RDLU".charCodeAt(way)] = move; });
    function count() {
        const arrows = new Uint8Array(width * width), fates = new Uint8Array(width * width).fill(2);
        for (let row = 0; row < side; row++) {
            arrows.set(codes.subarray(row * (side + 1), row * (side + 1) + side), (row + 1) * width + 1);
            fates.fill(0, (row + 1) * width + 1, (row + 2) * width - 1);
        }
        let escaping = 0;
        for (let start = 0; start < fates.length; start++) {
            let at = start, length = 0;
            for (; fates[at] === 0; at += moves[arrows[at]], length++) fates[at] = 1;
            if (fates[at] !== 2) continue;
            escaping += length;
            for (at = start; length > 0; at += moves[arrows[at]], length--) fates[at] = 2;
        }
        return escaping;
    }
    let best = Infinity, escaping;
    for (let run = 0; run < runs; run++) {
        const started = performance.now();
        escaping = count();
        best = Math.min(best, performance.now() - started);
    }
    return [escaping, best];
}"""

#: Times each move of the pointer, from its event until its pixels can be read back from the canvas.
TIME_STROKES = """() => {
    const pen = document.querySelector("#board").getContext("2d");
    window.strokes = [];
    addEventListener("pointermove", () => { window.began = performance.now(); }, true);
    addEventListener("pointermove", () => {
        pen.getImageData(0, 0, 1, 1);
        strokes.push(performance.now() - began);
    });
}"""


class Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def race(course: Course) -> None:
    if not (DIST.is_dir() and shutil.which("chromium")):
        print("\nThe site is skipped: it needs `scripts/build-web`, and chromium on the PATH.")
        return
    files = [path for path in DIST.rglob("*") if path.is_file() and "pyodide" not in path.parts]
    size = sum(len(gzip.compress(path.read_bytes())) for path in files)
    print(f"\nWithout Pyodide, the site is {size / 1000:.0f} kB gzipped.")

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=DIST))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        options = {"executable_path": shutil.which("chromium"), "args": OFFLINE_FLAGS}
        browser = playwright.chromium.launch(**options, chromium_sandbox=os.geteuid() != 0)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.wait_for_selector("#board")
        shown = page.evaluate("performance.now()")
        print(f"In Chromium {browser.version}, the first answer shows after {shown:.0f} ms.")
        strokes(page)
        counts(page, course)
        wrong_answer(page)
    server.shutdown()


def strokes(page: Page) -> None:
    heading("A move of the pointer at 200 a side, answered and drawn", [], ["grid", "median ms", "slowest"])
    page.evaluate(TIME_STROKES)
    for question, fill in [("breach", "noise"), ("breach", "maze"), ("escape", "noise"), ("escape", "snake")]:
        page.click(f"#question [value={question}]")
        for side in ("#rows", "#cols"):
            page.fill(side, "200")
            page.press(side, "Tab")
        page.click(f"#fills [value={fill}]")
        box = page.locator("#board").bounding_box() or {}
        page.mouse.move(box["x"] + 40, box["y"] + 60)
        page.mouse.down()
        page.evaluate("strokes.length = 0")
        page.mouse.move(box["x"] + 400, box["y"] + 360, steps=100)
        page.mouse.up()
        times = page.evaluate("strokes")
        row(f"{question}, {fill}", statistics.median(times), max(times))


def counts(page: Page, course: Course) -> None:
    columns = [
        "grid",
        "site, ms",
        "native, one thread",
        "JavaScript",
        "times the native time",
        "times as fast as JavaScript",
    ]
    heading(f"Counting arrows at side {course.side}", [], columns)
    page.click("nav [value=file]")
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('input'), {id: 'raced', type: 'file'}))"
    )
    gridway.set_threads(1)
    figures = []
    for name in course.pick([name for name in ARROW_GRIDS if name != "rivers"], ARROW_GRIDS):
        grid = course.grid(name)
        native, expected = min(counted_natively(grid) for _ in range(5 * OPENINGS))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "grid.txt")
            write_text(path, "escape", grid)
            site = min(opened(page, path) for _ in range(OPENINGS))
            page.set_input_files("#raced", path)
            escaping, plain = page.evaluate(PLAIN_JAVASCRIPT, [course.side, OPENINGS])
        check(int(page.inner_text("#file-answer .number").replace(",", "")) == escaping == expected, name)
        figures.append([site, 1000 * native, plain, site / 1000 / native, plain / site])
        row(name, *figures[-1])
    row("geometric mean", *(statistics.geometric_mean(column) for column in zip(*figures, strict=True)))
    gridway.set_threads(0)


def counted_natively(grid: Any) -> tuple[float, int]:
    """The seconds and the count, of arrows that have not kept it from an earlier time."""
    arrows = gridway.Arrows(grid, encoding="esri")
    started = time.perf_counter()
    escaping = arrows.escaping()
    return time.perf_counter() - started, escaping


def opened(page: Page, path: Path) -> float:
    """The milliseconds that the page gives for solving a file."""
    page.set_input_files("#file-input", path)
    page.wait_for_selector("#file-progress", state="hidden")
    return float(re.findall(r"[\d.]+(?= ms)", page.inner_text("#file-time"))[1])


def wrong_answer(page: Page) -> None:
    page.click("nav [value=test]")
    started = time.perf_counter()
    page.click("#example")
    page.wait_for_function(
        "() => !document.querySelector('#stage').textContent.startsWith('Loading')", polling=10
    )
    loaded = time.perf_counter()
    page.wait_for_function("() => document.querySelector('#report').textContent", polling=10)
    check("right-down" in page.inner_text("#report"), "the hint")
    loading, naming = loaded - started, time.perf_counter() - loaded
    print(f"\nPython loads in {loading:.1f} s. The wrong answer to 1261 is named {naming:.1f} s later.")

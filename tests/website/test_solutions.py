"""Test."""

import re
from pathlib import Path

import pytest

from .steps import downloaded, player, report_on, start_test

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "tests" / "programs"

#: The end of a right solution of 2665, after `lines` has been read.
JAVASCRIPT = """
function solve(lines) {
  const n = Number(lines.shift()), best = lines.map(() => Array(n).fill(1e9)), queue = [[0, 0]];
  best[0][0] = 0;
  for (const [r, c] of queue) for (const [a, b] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]) {
    const cost = best[r][c] + (lines[a]?.[b] === "0");
    if (cost < best[a]?.[b]) { best[a][b] = cost; queue.push([a, b]); }
  }
  return best[n - 1][n - 1];
}"""
JAVASCRIPT_READERS = {
    "a file": 'console.log(solve(require("fs").readFileSync("/dev/stdin").toString().trim().split("\\n")));',
    "events": 'location = [];  lines = location; require("readline").createInterface({input: process.stdin})'
    '.on("line", l => lines.push(l))'
    '.on("close", () => { console.log("%d", solve(lines)); process.exit(); });',
    "await": '(async () => { const all = []; for await (const l of require("node:readline").createInterface('
    "{input: process.stdin})) all.push(l); process.stdout.write(`${solve(all)}\\n`); })();",
    "a descriptor": 'const fs = require("fs"), {count} = require("console"), {get} = require("http");'
    'Object.defineProperty(Array.prototype, "last", {get() { return this.at(-1); }});'
    'const bytes = Buffer.alloc(fs.fstatSync(0).size); fs.readSync(fs.openSync("/dev/stdin"), bytes);'
    'console.log([solve(bytes.toString().trim().split("\\n"))].last);',
    "a stream": 'var text = globalThis.left ?? ""; left = "x"; process.stdin.on("data", d => text += d);'
    'process.stdin.on("end", () => console.log(solve(text.trim().split("\\n"))));',
}
PYTHON = """
def solve(lines):
    n = int(lines.pop(0))
    best, queue = {(0, 0): 0}, [(0, 0)]
    for r, c in queue:
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= a < n and 0 <= b < n and best[r, c] + (lines[a][b] == "0") < best.get((a, b), 999):
                best[a, b] = best[r, c] + (lines[a][b] == "0")
                queue.append((a, b))
    return best[n - 1, n - 1]
"""
PYTHON_READERS = {
    "open(0)": "out = open(1, 'w'); out.write(str(solve(open(0).read().split())))",
    "fileinput": "import fileinput; lines = fileinput.input(); n = next(lines)\n"
    "print(solve([n] + [next(lines) for _ in range(int(n))]))",
    "the buffer": "import sys; print(solve(sys.stdin.buffer.read().decode().split())); exit()",
    "the descriptor": "import os\n"
    "os.write(1, b'%d' % solve(os.read(0, os.fstat(0).st_size).decode().split()))",
    "a thread": "import resource, sys, threading; threading.stack_size(1 << 26)\n"
    "resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY,) * 2)\n"
    "threading.Thread(target=lambda: print(solve(list(sys.stdin)))).start()",
}


@pytest.fixture(scope="module")
def page(visit):
    """One page for most tests, so that Python is loaded once, and must recover from each program."""
    return visit("part=test")


@pytest.mark.parametrize("language", ["py", "js"])
def test_the_example_is_shrunk_named_and_opened_in_the_player(visit, device, stress_source, language):
    expected = stress_source("1261", ROOT / "examples" / f"breach_wrong.{language}")
    page = visit("part=test", device)
    page.select_option("#language", language)
    page.click("#example")
    page.wait_for_selector("#report .verdict", timeout=120_000)
    assert page.inner_text("#report h2") == f"{expected['verdict']}: {expected['reason']}"
    assert page.inner_text(".advice p") == expected["hints"][0].replace("`", "")
    assert downloaded(page, "#save-failing") == ("boj1261-wa.in", expected["input"].encode())
    page.click("#locale")
    assert page.inner_text("#report h2") == "WA: 틀렸습니다"
    page.click("#watch-failing")
    assert player(page).locator(".stage .cell").count() == len("".join(expected["input"].split()[2:]))
    page.click("nav [value=draw]")
    page.click("#to-watch")
    assert player(page).locator(".stage .cell").count() == 11 * 15


@pytest.mark.parametrize("reader", JAVASCRIPT_READERS)
def test_javascript_reads_in_the_usual_ways(page, reader):
    assert report_on(page, "boj2665", "js", JAVASCRIPT_READERS[reader] + JAVASCRIPT).startswith("AC: ")


@pytest.mark.parametrize("reader", PYTHON_READERS)
def test_python_reads_in_the_usual_ways(page, reader):
    assert report_on(page, "boj2665", "py", PYTHON + PYTHON_READERS[reader]).startswith("AC: ")


@pytest.mark.parametrize(("problem", "path"), [("lc2290", "lc2290_layers.js"), ("lc1368", "lc1368_heap.py")])
def test_a_bare_solution_is_called_as_on_leetcode(page, problem, path):
    source = (PROGRAMS / "right" / path).read_text(encoding="utf-8")
    assert report_on(page, problem, path[-2:], source).startswith("AC: ")


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("py", "x = 1\nprint(x", ["CE: ", "line 2", "never closed"]),
        ("js", "let x;\nlet x;", ["CE: ", "Main.js:2", "already been declared"]),
        ("py", "\n[][1]", ["RE: ", "line 2", "IndexError", "An index lies outside"]),
        ("js", "\n[][1][1]", ["RE: ", "Main.js:2", "An index lies outside"]),
        ("js", "(async () => { await 0; null.x })()", ["RE: ", "TypeError"]),
        ("py", "import os; os._exit(3)", ["RE: ", "exit status 3"]),
        ("py", "while True: print('<img src=x>' * 99)", ["WA: ", "4 MB of output", "<img src=x>"]),
        ("js", "for (;;) console.log('<img src=x>'.repeat(99))", ["WA: ", "4 MB of output", "<img src=x>"]),
        ("py", "def f(): f()\nf()", ["RE: ", "RecursionError", "the recursion never ends"]),
        ("js", "(function f() { f() })()", ["RE: ", "call stack", "the recursion never ends"]),
        ("js", "console.log([1n, 'a'])", ["WA: ", "[ 1n, 'a' ]"]),
    ],
)
def test_a_faulty_program_gets_its_verdict_and_its_output_stays_text(page, language, source, expected):
    report = report_on(page, "boj2665", language, source)
    assert [words for words in expected if words not in report] == [], report
    assert page.locator("#report img").count() == 0


UNGUARDED = """const [size, ...grid] = require("fs").readFileSync(0, "utf8").trim().split("\\n");
let count = 0;
grid.forEach((line, row) => [...line].forEach((_, col) => {
  for (let r = row, c = col, d; d = grid[r]?.[c]; r += (d == "D") - (d == "U"), c += (d == "R") - (d == "L"));
  count++;
}));
console.log(count);"""


def test_a_program_that_hangs_is_ended_and_named(page):
    report = report_on(page, "boj17090", "js", UNGUARDED)
    assert (report[:3], "Hint (unguarded)" in report) == ("TLE", True)


def test_the_page_answers_while_python_hangs_and_stop_ends_it(page):
    start_test(page, "boj1261", "py", "while True: pass")
    page.wait_for_selector("#runs")
    page.click("#theme", timeout=2000)
    page.get_by_role("button", name="Stop").click(timeout=2000)
    assert page.inner_text("#test-message") == "Stopped."
    assert report_on(page, "boj1261", "py", "print(0)").startswith("WA: ")


def test_deep_recursion_is_blamed_only_where_a_judge_would(page):
    report = report_on(page, "boj17090", "js", (PROGRAMS / "faults" / "node_recursive.js").read_text())
    assert (report.startswith("No mistake found"), "browser's limit and not a mistake" in report) == (
        True,
        True,
    )
    report = report_on(page, "boj17090", "py", (ROOT / "examples" / "escape_recursive.py").read_text())
    assert (report[:3], "Hint (recursion)" in report) == ("RE:", True)


def test_python_is_not_blamed_for_the_browsers_stack(page):
    """One large grid recurses through C, which ends the interpreter, and the others exit from deep down."""
    source = """import functools, sys
sys.setrecursionlimit(10**6)
def through_c(depth): return depth and functools.cache(through_c)(depth - 1)
def leave(depth): return leave(depth - 1) if depth else exit()
lines = sys.stdin.read().split()
through_c(10**5 * (lines[1:] == ["1" * 50] * 50))
print(solve(lines))
leave(10**5 * (len(lines) > 50))"""
    report = report_on(page, "boj2665", "py", PYTHON + source)
    assert re.match(r"No mistake found: right on the \d+ of \d+ cases.*On 1 of the larger", report, re.S), (
        report
    )


def test_other_languages_get_the_command_and_the_code_stays_in_the_browser(visit):
    page = visit("part=test")
    page.select_option("#problem", "boj17090")
    page.select_option("#language", "cpp")
    page.fill("#source", "int main() { secret }")
    page.reload()
    page.wait_for_selector("#test")
    assert page.input_value("#source") == "int main() { secret }"
    assert (page.inner_text("#command-line"), page.is_visible("#run")) == (
        "gridway stress boj17090 main.cpp",
        False,
    )
    assert "secret" not in page.url

"""`gridway stress` on programs that are right, and on programs that are wrong in known and unknown ways."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"
EXAMPLES = Path(__file__).parent.parent / "examples"
WALL_PROBLEMS = ["boj1261", "boj2665", "boj14497", "lc2290"]
ARROW_PROBLEMS = ["boj17090", "boj16724", "boj15559", "lc1368", "cf1607f", "abc265c"]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """Gives the command for a compiled solution to a problem, by some approach."""
    compiler = shutil.which("c++") or pytest.skip("no C++ compiler is on the PATH")
    folder = tmp_path_factory.mktemp("programs")
    for name in ["arrows", "walls"]:
        subprocess.run([compiler, "-O2", "-o", folder / name, PROGRAMS / f"{name}.cpp"], check=True)
    return lambda problem, approach: [
        folder / ("walls" if problem in WALL_PROBLEMS else "arrows"),
        problem,
        *approach.split(),
    ]


@pytest.fixture
def stress(gridway):
    def run(problem, command, *flags):
        result = gridway("stress", problem, "--json", *flags, "--", *command)
        report = json.loads(result.stdout)
        assert result.returncode == (0 if report["verdict"] == "AC" else 1)
        return report

    return run


def without_usage(report):
    return {key: value for key, value in report.items() if key not in ("seconds", "peak_mb", "repeat")}


def cells(problem, text):
    if problem.startswith("lc"):
        return len(re.findall(r"\d", text))
    if problem in WALL_PROBLEMS:
        return sum(map(len, text.splitlines()[2 if problem == "boj14497" else 1 :]))
    return len(re.findall("[A-Z]", text))


@pytest.mark.parametrize("problem", WALL_PROBLEMS + ARROW_PROBLEMS)
@pytest.mark.slow
def test_a_right_program_is_accepted(stress, program, problem):
    """The one for boj17090 recurses deeply, and the one for cf1607f names other starts than gridway's."""
    report = stress(problem, program(problem, "right"))
    assert report["verdict"] == "AC"
    assert report["cases"] > 200


@pytest.mark.parametrize(
    ("problem", "approach", "mistakes"),
    [
        ("boj17090", "shared-visited", ["shared-visited"]),
        ("boj17090", "shared-visited-by-walks", ["shared-visited"]),
        ("boj1261", "swapped-size", ["swapped-size"]),
        ("boj1261", "right-down", ["right-down"]),
        ("boj1261", "first-touch", ["first-touch"]),
        *[("boj1261", f"plain-queue {order}", ["plain-queue"]) for order in ["0123", "3210", "2031", "1302"]],
        *[
            ("lc1368", f"mark-on-push {order}", ["mark-on-push"])
            for order in ["0123", "3210", "2031", "1302"]
        ],
        ("boj2665", "right-down", ["right-down"]),
        ("boj14497", "plain-queue", ["plain-queue"]),
        ("lc2290", "plain-queue", ["plain-queue"]),
        ("boj1261", "one-too-many", ["off-by-one"]),
        # No hint is better than a wrong one.
        ("boj17090", "skips-last-cell", []),
        ("boj17090", "counts-trapped", []),
        ("boj1261", "walls-first", []),
        ("boj1261", "fails-when-thin", []),
        ("cf1607f", "forgets-loops", []),
    ],
)
def test_a_wrong_answer_is_shrunk_and_named(gridway, stress, program, problem, approach, mistakes):
    report = stress(problem, program(problem, approach))
    assert (report["verdict"], report["mistakes"], report["minimal"]) == ("WA", mistakes, True)
    assert len(report["hints"]) == len(mistakes)
    assert cells(problem, report["input"]) <= 25

    solved = gridway("solve", problem, stdin=report["input"])
    actual = subprocess.run(program(problem, approach), input=report["input"], capture_output=True, text=True)
    assert (solved.stdout, solved.stderr) == (report["expected"], "")
    assert actual.stdout == report["actual"] != report["expected"]


@pytest.mark.parametrize(
    ("problem", "approach", "verdict", "mistakes"),
    [
        ("boj17090", "unguarded", "TLE", ["unguarded"]),
        ("abc265c", "unguarded", "TLE", ["unguarded"]),
        ("boj17090", "afresh", "TLE", ["afresh"]),
        ("boj17090", "slow-when-large", "TLE", []),
        ("boj17090", "small-array", "RE", ["size-limit"]),
    ],
)
@pytest.mark.slow
def test_a_timeout_or_crash_is_named_from_its_shape(stress, program, problem, approach, verdict, mistakes):
    report = stress(problem, program(problem, approach), "--time-limit", "1", "--shrink-time", "1")
    assert (report["verdict"], report["mistakes"]) == (verdict, mistakes)


@pytest.mark.slow
def test_a_crash_on_a_long_path_points_to_recursion(stress):
    command = [sys.executable, EXAMPLES / "escape_recursive.py"]
    report = stress("17090", command, "--cases", "5", "--shrink-time", "2")
    assert (report["verdict"], report["mistakes"]) == ("RE", ["recursion"])
    assert "RecursionError" in report["stderr"]
    assert cells("boj17090", report["input"]) < 500 * 500


@pytest.mark.slow
def test_walking_afresh_is_named_where_even_short_paths_are_slow(stress):
    source = """
rows, cols = map(int, input().split())
grid, count = [input() for _ in range(rows)], 0
for start in range(rows * cols):
    row, col = divmod(start, cols)
    for _ in range(rows * cols):
        down, right = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}[grid[row][col]]
        row, col = row + down, col + right
        if not (0 <= row < rows and 0 <= col < cols):
            count += 1
            break
print(count)
"""
    flags = ["--cases", "5", "--time-limit", "2", "--shrink-time", "0"]
    report = stress("17090", [sys.executable, "-S", "-c", source], *flags)
    assert (report["verdict"], report["mistakes"]) == ("TLE", ["afresh"])


def test_swapped_sizes_are_named_when_they_crash_the_program(stress):
    source = (EXAMPLES / "breach_right.py").read_text().replace("cols, rows =", "rows, cols =")
    report = stress("1261", [sys.executable, "-S", "-c", source])
    assert (report["verdict"], report["mistakes"]) == ("RE", ["swapped-size"])


@pytest.mark.parametrize("approach", ["right-down", "plain-queue"])
def test_a_large_given_input_is_shrunk(gridway, stress, program, tmp_path, approach):
    given = tmp_path / "given.in"
    given.write_text(gridway("generate", "1261", "--kind", "largest").stdout)
    report = stress("1261", program("boj1261", approach), "--input", given)
    assert (report["cases"], report["mistakes"]) == (1, [approach])
    assert cells("boj1261", report["input"]) <= 25


def test_an_input_that_the_judge_would_not_give_is_refused(gridway, tmp_path):
    (tmp_path / "tiny.in").write_text("2 2\nRD\nUL\n")
    result = gridway("stress", "17090", "--input", tmp_path / "tiny.in", "--", sys.executable)
    assert result.returncode == 2
    assert "tiny.in" in result.stderr
    assert "from 3 to 500" in result.stderr


def test_saving_overwrites_nothing(stress, program, tmp_path):
    (tmp_path / "boj1261-wa-1.out").write_text("mine")
    reports = [stress("1261", program("boj1261", "right-down"), "--save", tmp_path) for _ in range(2)]
    case, answer = reports[0]["input"], reports[0]["expected"]
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "boj1261-wa-1.out": "mine",
        "boj1261-wa-2.in": case,
        "boj1261-wa-2.out": answer,
        "boj1261-wa-3.in": case,
        "boj1261-wa-3.out": answer,
    }


def test_the_printed_command_repeats_the_run(gridway, gridway_path, stress):
    command = [sys.executable, "-c", "print(len('$HOME; \"quoted\"'))"]
    report = stress("1261", command, "--seed", "5", "--cases", "7", "--locale", "ko")
    line = report["repeat"].replace("gridway stress", f"{gridway_path} stress --json", 1)
    again = json.loads(subprocess.run(line, shell=True, capture_output=True).stdout)
    assert without_usage(again) == without_usage(report)


@pytest.mark.parametrize(
    ("problem", "approach"), [("boj1261", "walls-first"), ("boj17090", "shared-visited")]
)
def test_the_report_is_the_same_however_many_run_at_once(stress, program, problem, approach):
    reports = [stress(problem, program(problem, approach), "--threads", count) for count in (1, 2, 7)]
    assert without_usage(reports[0]) == without_usage(reports[1]) == without_usage(reports[2])


@pytest.mark.parametrize(
    ("problem", "approach", "seen"),
    [
        ("boj1261", "fails-when-thin", "only with one row or one column"),
        ("boj1261", "fails-with-one-row", "only with one row."),
        ("boj1261", "fails-when-oblong", "only on grids that are not square."),
        ("boj1261", "walls-first", "always too high"),
        ("boj17090", "skips-last-cell", "always too low"),
        ("boj17090", "counts-trapped", "cells that do not escape"),
        ("cf1607f", "forgets-loops", "always too low"),
    ],
)
def test_a_failure_with_no_hint_says_what_was_seen(stress, program, problem, approach, seen):
    report = stress(problem, program(problem, approach))
    assert report["mistakes"] == []
    assert seen in " ".join(report["observations"])


@pytest.mark.parametrize("problem", WALL_PROBLEMS + ARROW_PROBLEMS)
@pytest.mark.parametrize("script", ["echo 0", "echo -1", "echo 1000000000", "echo oops", "exit 1"])
def test_a_program_that_ignores_its_input_gets_no_hint(stress, problem, script):
    assert stress(problem, ["sh", "-c", script])["mistakes"] == []


def test_the_shrunk_case_is_explained(gridway, stress, program, tmp_path):
    report = stress("2665", program("boj2665", "right-down"), "--explain", tmp_path / "why.txt")
    assert report["explained"] == str(tmp_path / "why.txt")
    assert (tmp_path / "why.txt").read_text(encoding="utf-8") == gridway(
        "explain", "2665", "-", stdin=report["input"]
    ).stdout


def test_a_case_too_large_to_explain_is_still_reported(gridway, program, tmp_path):
    flags = ["--cases", "0", "--shrink-time", "0", "--explain", tmp_path / "why.html"]
    done = gridway("stress", "17090", *flags, "--", *program("boj17090", "small-array"))
    assert (done.returncode, done.stdout[:3], list(tmp_path.iterdir())) == (1, "RE:", [])
    assert "why.html was not written: a grid of" in done.stderr


def test_hints_come_in_korean(gridway, program):
    result = gridway("stress", "1261", "--locale", "ko", "--", *program("boj1261", "right-down"))
    assert result.stdout.startswith("WA: 틀렸습니다\n")
    assert "힌트 (right-down)" in result.stdout


def test_a_command_with_no_dashes_before_it_gets_a_tip(gridway):
    tip = "put `--` before the command"
    for words in (["python3", "a.py"], ["--seed", "2", "python3", "-u", "a.py"], ["./a.out"]):
        done = gridway("stress", "1261", *words)
        assert (done.returncode, tip in done.stderr) == (2, True)
    assert tip not in gridway("stress", "1261", "--sed", "2").stderr + gridway("escape", "a", "b").stderr

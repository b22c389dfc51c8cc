"""`gridway explain`: its text and its GIF."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from test_learn_judges import PROBLEMS

FAULTS = Path(__file__).parent / "programs" / "faults"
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


def last_step(text):
    return int(re.findall(r"^Step (\d+) of", text, re.MULTILINE)[-1])


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_has_an_example_in_both_languages(gridway, lesson):
    english, korean = gridway("explain", lesson), gridway("explain", lesson, "--locale", "ko")
    assert (english.returncode, korean.returncode) == (0, 0)
    assert korean.stdout.count("\n단계 ") == last_step(english.stdout) + 1
    assert set(re.findall("[A-Za-z-]{3,}", korean.stdout)) <= {*LESSONS, "BFS", "DFS"}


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


def last_sentence(text):
    lines = re.split(r"^Step \d+ of \d+.*\n", text, flags=re.MULTILINE)[-1].splitlines()
    return " ".join(
        lines[: next(index for index, line in enumerate(lines) if line.startswith(("   ", "Wrong")))]
    )


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_problem_ends_on_the_judges_answer(run, problem):
    inputs = [run("generate", problem, "--seed", seed).stdout for seed in (1, 2)]
    inputs += [path.read_text() for path in FAULTS.glob(f"{problem.lstrip('bojlc')}.in")]
    for text in inputs:
        answer = run("solve", problem, stdin=text).stdout.strip()
        assert last_sentence(run("explain", problem, "-", stdin=text).stdout).endswith(f"answer is {answer}.")
    assert "The judge's answer is" in last_sentence(run("explain", problem).stdout)


def test_each_grid_of_an_input_is_explained(run):
    text = run("explain", "1607f", "-", stdin="2\n\n1 3\nRRL\n\n2 2\nUD\nRU\n").stdout
    assert "Now grid 2 of 2" in text
    assert last_sentence(text).endswith("answer is 1 1 3 / 2 1 3.")


def test_another_algorithm_can_be_picked_if_it_fits(gridway, run):
    assert run("explain", "1261").stdout.startswith("0-1 BFS: how few walls must break?\n")
    assert run("explain", "1368", "--algorithm", "dijkstra").stdout.startswith(
        "Dijkstra's algorithm: how few arrows"
    )
    for arguments, cause in [
        (["1261", "--algorithm", "dfs"], "choose one of deque, dijkstra, plain-queue"),
        (["dfs", "--algorithm", "bfs"], "goes with a problem"),
        (["1261", "--wall", "0"], "fixed symbols"),
        (["1261", FAULTS / "missing_up.cpp"], "gridway stress boj1261 FILE --explain"),
        (["dsf"], "choose one of boj17090"),
    ]:
        done = gridway("explain", *arguments)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_search_goes_between_the_marks_of_a_maze_as_breach_does(run):
    maze = "#####\n#S#E#\n#####\n"
    assert run("breach", stdin=maze).stdout == "1\n"
    assert last_sentence(run("explain", "deque", "-", stdin=maze).stdout).endswith("is 1.")


def test_a_gif_pauses_at_the_mistake(run, tmp_path):
    run("explain", "plain-queue", "--output", tmp_path / "trap.gif")
    mistake = int(re.search(r"Step (\d+) of \d+ !!!", run("explain", "plain-queue").stdout)[1])
    with Image.open(tmp_path / "trap.gif") as gif:
        pauses = [step for step in range(gif.n_frames) if gif.seek(step) or gif.info["duration"] >= 4000]
        assert pauses == [0, mistake, gif.n_frames - 1]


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

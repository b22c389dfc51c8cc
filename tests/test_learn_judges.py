"""`gridway solve` and `gridway generate`."""

import json
import os
import subprocess
import sys

import pytest

PROBLEMS = [
    "boj17090",
    "boj1261",
    "boj2665",
    "boj14497",
    "boj16724",
    "boj15559",
    "lc2290",
    "lc1368",
    "cf1607f",
    "abc265c",
]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_every_published_case_gets_its_answer(gridway, shared, problem):
    cases = sorted((shared / "data" / "judge" / problem).glob("*.in"))
    assert cases
    for case in cases:
        result = gridway("solve", problem, case)
        assert (result.returncode, result.stderr) == (0, ""), case
        assert result.stdout == case.with_suffix(".out").read_text(), case


@pytest.mark.parametrize("command", ["solve", "generate", "stress"])
def test_with_no_name_the_problems_are_listed(gridway, command):
    result = gridway(command)
    assert [line.split()[0] for line in result.stdout.splitlines()] == PROBLEMS


def at_a_terminal(gridway_path, *arguments, language):
    """All that the command says, where the system speaks this language."""
    pty = pytest.importorskip("pty")
    reader, terminal = pty.openpty()
    env = {"PATH": os.environ["PATH"], "LANG": language, "NO_COLOR": "1"}
    subprocess.run(
        [gridway_path, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=terminal,
        stderr=terminal,
        env=env,
        timeout=60,
    )
    os.write(terminal, b"\0")
    said = b""
    while not said.endswith(b"\0"):
        said += os.read(reader, 4096)
    os.close(reader)
    os.close(terminal)
    return said.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not take their language from LANG")
def test_a_terminal_gets_the_language_of_the_system_unless_another_is_asked_for(gridway, gridway_path):
    def is_korean(*arguments, language="ko_KR.UTF-8"):
        return any(
            "가" <= letter <= "힣" for letter in at_a_terminal(gridway_path, *arguments, language=language)
        )

    for arguments in (
        ["solve"],
        ["explain"],
        ["generate", "9"],
        ["stress", "1261", "gone.py"],
        ["solve", "--x"],
    ):
        assert is_korean(*arguments)
        assert not is_korean(*arguments, "--locale", "en")
        assert not is_korean(*arguments, language="de_DE.UTF-8")
        assert is_korean(*arguments, "--locale", "ko", language="C")
        piped = gridway(*arguments, env={"LANG": "ko_KR.UTF-8", "LC_ALL": "ko_KR.UTF-8"})
        assert (piped.stdout + piped.stderr).isascii()
    assert not is_korean("stress", "1261", "--json", "--cases", "0", "--", "true")


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["solve", "1000"], ""),
        (["solve", "1261"], "2 4\n0001\n1000\n"),
        (["solve", "1261"], "2 1\n0x\n"),
        (["solve", "1261"], "1 2\n0\n"),
        (["solve", "1261", "0"], ""),
        (["solve", "1368"], "[[1,5]]"),
        (["generate", "17090", "--rows", "501"], ""),
        (["generate", "17090", "--rows", "0.5"], ""),
        (["stress", "1261"], ""),
        (["stress", "1261", "a", "b"], ""),
        (["stress", "1261", "--input", "-"], "2 1\n01\n"),
        (["explain", "1261", "-"], "25 1\n" + "0" * 25),
        (["explain", "1261", "--algorithm", "dfs"], ""),
    ],
)
def test_errors_come_in_korean(gridway, arguments, stdin):
    done = gridway(*arguments, "--locale", "ko", stdin=stdin)
    assert (done.returncode, done.stderr[:4]) == (2, "오류: ")
    assert not {"the", "is", "a", "cannot", "expected"} & set(done.stderr.split())


def test_an_input_is_read_as_people_paste_it(gridway):
    assert gridway("solve", "17090", stdin="3 3\rRDU\rURU\rDRL\r").stdout == "7\n"
    assert gridway("solve", "lc2290", stdin="Input: grid = [[0,1,0]]").stdout == "1\n"


def test_the_judges_initials_are_optional(gridway):
    for name in ["17090", "boj17090", "BOJ17090"]:
        assert gridway("solve", name, stdin="3 3\nRDU\nURU\nDRL\n").stdout == "7\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["solve", "1000"], "", "choose one of boj17090"),
        (["solve", "1261"], "2 4\n0001\n1000\n", "swapped"),
        (["solve", "1261"], "", "empty"),
        (["solve", "1261"], b"\0\1\2\3", "binary file; a judge's input is plain text"),
        (["solve", "1261"], b"1 1\n\xff\n", "line 2, column 1"),
        (["solve", "1261", "missing.txt"], "", "missing.txt"),
        (["generate", "17090", "--rows", "501"], "", "from 3 to 500"),
        (["generate", "17090", "--kind", "spiral"], "", "longest-path"),
        (["generate", "1261", "--kind", "one-row", "--rows", "2"], "", "--rows 1"),
    ],
)
def test_bad_requests_exit_with_2_and_the_cause(gridway, arguments, stdin, cause):
    result = gridway(*arguments, stdin=stdin)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_how_a_file_was_saved_does_not_matter(gridway, encoding):
    saved = "\ufeff\r\n3 3 \r\nRDU\u00a0\r\n\r\nU R U\r\nDRL".encode(encoding)
    assert gridway("solve", "17090", stdin=saved).stdout == "7\n"
    report = gridway(
        "stress",
        "17090",
        "--json",
        "--input",
        "-",
        "--shrink-time",
        "0",
        "--",
        sys.executable,
        "-V",
        stdin=saved,
    )
    assert json.loads(report.stdout)["input"] == "3 3\nRDU\nURU\nDRL\n"


def test_a_grid_beyond_the_limits_is_answered_with_a_warning(gridway):
    result = gridway("solve", "17090", stdin="2 2\nRD\nUL\n")
    assert (result.returncode, result.stdout) == (0, "0\n")
    assert "from 3 to 500" in result.stderr


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.slow
def test_every_listed_kind_is_valid_input(gridway, problem):
    kinds = [line.split()[0] for line in gridway("generate", problem, "--list").stdout.splitlines()]
    assert {"random", "longest-path", "many-loops", "one-row", "one-column", "smallest", "largest"} <= set(
        kinds
    )
    for kind in kinds:
        result = gridway("solve", problem, stdin=gridway("generate", problem, "--kind", kind).stdout)
        assert (result.returncode, result.stderr) == (0, ""), kind


def test_the_seed_and_size_decide_the_grid(gridway):
    def generate(seed):
        return gridway("generate", "1261", "--rows", "4", "--cols", "30", "--seed", seed).stdout

    assert generate("1").startswith("30 4\n")
    assert generate("1") == generate("1") != generate("2")


def test_the_longest_path_visits_every_cell(gridway):
    snake = gridway("generate", "1607f", "--kind", "longest-path").stdout
    assert gridway("solve", "1607f", stdin=snake).stdout == "1 1 4000000\n"

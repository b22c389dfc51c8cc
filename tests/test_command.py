"""What all commands share: answers, exit statuses, flags and outputs."""

import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

ESCAPE = ["tiles", "simulate", "dfs", "bfs", "reverse-bfs", "union-find"]
BREACH = ["bitboard", "deque", "dijkstra"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.mark.parametrize(
    ("command", "problem", "algorithms"), [("escape", "boj17090", ESCAPE), ("breach", "boj1261", BREACH)]
)
def test_every_algorithm_gives_the_judges_answers(gridway, shared, command, problem, algorithms):
    cases = sorted((shared / "data" / "judge" / problem).glob("*.in"))
    assert cases
    for case in cases:
        for algorithm in algorithms:
            done = gridway(command, case, "--algorithm", algorithm)
            assert (done.returncode, done.stdout) == (0, case.with_suffix(".out").read_text()), (
                case,
                algorithm,
            )


@pytest.mark.parametrize("algorithm", ESCAPE)
@pytest.mark.parametrize(("grid", "answer"), [("RD\nUL", 0), ("RDU\nURU\nDRL", 7), ("R*R.\n↗↑←←", 1)])
def test_escape_prints_one_number(gridway, algorithm, grid, answer):
    done = gridway("escape", "--algorithm", algorithm, stdin=grid)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{answer}\n", "")


@pytest.mark.parametrize("algorithm", BREACH)
def test_a_single_cell_costs_nothing(gridway, algorithm):
    assert [
        gridway("breach", "-", "--algorithm", algorithm, stdin=f"1 1\n{cell}").stdout for cell in "01"
    ] == ["0\n"] * 2


def test_json_has_the_promised_keys(gridway):
    def keys(*args, stdin):
        return json.loads(gridway(*args, "--json", stdin=stdin).stdout)

    counts = {"escaping": 1, "stopping": 1, "trapped": 3, "void": 1, "basins": 3, "loops": 1}
    assert keys("escape", stdin="RRL\n*.R") == {"rows": 2, "cols": 3} | counts
    assert keys("breach", stdin="011\n110") == {"rows": 2, "cols": 3, "wall_cells": 4, "walls": 2}
    assert keys("breach", "--max-walls", 1, stdin="011\n110")["walls"] is None
    assert keys("repair", stdin="DDDD\nRRLL\nUUUU") == {"rows": 3, "cols": 4, "loops": 1, "changes": 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("3 3\nRRR\nRRR\n", "3"),
        ("999999999 999999999\nRR\n", "999999999"),
        (bytes(range(256)) * 9, "binary"),
        ("3 3\n011\n111\n110\n", "wall"),
        ("RDX\nURU\nDRL\n", "line 1"),
    ],
)
def test_bad_input_names_its_cause(gridway, text, cause):
    done = gridway("escape", stdin=text)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["escape", "--threads", "0"], "1 or more"),
        (["escape", "--algorithm", "deque"], "union-find"),
        (["escape", "--outlet", "0,0"], "--basins"),
        (["escape", "--trace", "-"], "--from"),
        (["escape", "--trace", "-", "--from", "2,1"], "2 rows of 3 columns; row and column look swapped"),
        (["escape", "--trace", "-", "--from", "-1,1"], "ROW,COL"),
        (["escape", "--fates", "-", "--json"], "standard output"),
        (["escape", "--fates", "-", "--steps", "-"], "two results"),
        (["escape", "--fates", "fates.docx"], ".npy"),
        (["escape", "--fates", "no/such/fates.npy"], "does not exist"),
        (["escape", "--accumulation", "-", "--weights", "-"], "standard input"),
        (["escape", "--memory", "lots"], "256M"),
        (["escape", "--memory", "1G", "--loops", "-"], "--loops needs the whole grid"),
        (["escape", "--memory", "1G", "--steps", "steps.csv"], ".npy or .tif"),
        (["repair", "--from", "0,0"], "--to"),
    ],
)
def test_bad_usage_names_its_fix(gridway, tmp_path, args, cause):
    done = gridway(*args, stdin="RRR\nLLL", cwd=tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in done.stderr


def test_simulate_gives_up_on_a_long_snake(gridway):
    snake = ["R" * 499 + "D", "D" + "L" * 499] * 250
    done = gridway("escape", "--algorithm", "simulate", stdin="\n".join(snake))
    assert done.returncode == 2
    assert "dfs" in done.stderr


def test_the_instruction_set_can_be_capped(gridway):
    assert gridway("--version", env={"GRIDWAY_SIMD": "portable"}).stdout.endswith("(portable)\n")
    done = gridway("escape", stdin="R", env={"GRIDWAY_SIMD": "sse9"})
    assert done.returncode == 2
    assert "GRIDWAY_SIMD" in done.stderr


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_completions_know_the_flags(gridway, shell):
    assert "accumulation" in gridway("completions", shell).stdout


def test_a_failed_run_leaves_earlier_files_as_they_were(gridway, tmp_path):
    grid, fates, sums = tmp_path / "grid.txt", tmp_path / "fates.npy", tmp_path / "sums.npy"
    grid.write_text("RRR\nLLL\n")
    fates.write_text("earlier")
    np.save(tmp_path / "weights.npy", np.ones((3, 2)))
    done = gridway(
        "escape", grid, "--fates", fates, "--accumulation", sums, "--weights", tmp_path / "weights.npy"
    )
    assert done.returncode == 2
    assert "the weights have 3 rows of 2 columns" in done.stderr
    assert gridway("repair", grid, "--output", grid).returncode == 2
    assert (fates.read_text(), grid.read_text(), sums.exists()) == ("earlier", "RRR\nLLL\n", False)


def test_a_closed_pipe_ends_quietly_and_loses_no_file(gridway_path, tmp_path):
    np.save(tmp_path / "grid.npy", np.ones((700, 700), np.uint8))
    for flags in [[], ["--steps", "-", "--fates", "fates.npy"]]:
        read_end, write_end = os.pipe()
        os.close(read_end)
        command = [gridway_path, "escape", "grid.npy", *flags]
        done = subprocess.run(command, cwd=tmp_path, stdout=write_end, stderr=subprocess.PIPE, check=False)
        os.close(write_end)
        assert (done.returncode, done.stderr) == (0, b"")
    assert np.load(tmp_path / "fates.npy").all()


def at_terminal(command, feed):
    """What standard error shows at a terminal, while `feed` writes standard input."""
    import pty

    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=theirs, env=env
    ) as process:
        os.close(theirs)
        shown = feed(ours)
        process.communicate(b"R*\n")
    try:
        while chunk := os.read(ours, 4096):
            shown += chunk
    except OSError:
        pass
    os.close(ours)
    return shown.decode()


@posix
def test_a_terminal_gets_a_summary_and_for_long_work_progress(gridway_path):
    assert "0 cells escaping, 2 stopping" in at_terminal([gridway_path, "escape"], lambda _: b"")
    # The input is held back until something shows.
    assert "reading" in at_terminal([gridway_path, "escape"], lambda terminal: os.read(terminal, 4096))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without a name")
def test_an_interrupted_run_leaves_nothing_behind(gridway_path, tmp_path):
    (tmp_path / "sums.npy").write_text("earlier")
    command = [gridway_path, "escape", "--memory", "200M", "--accumulation", "sums.npy"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdin=subprocess.PIPE) as process:
        process.stdin.write((b"R" * 1000 + b"\n") * 5000)
        process.stdin.flush()
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.wait() != 0
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("sums.npy", "earlier")]


def test_a_closed_pipe_does_not_turn_no_into_yes(gridway_path):
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = [gridway_path, "breach", "--max-walls", "0"]
    done = subprocess.run(command, input=b"010", stdout=write_end, stderr=subprocess.PIPE, check=False)
    os.close(write_end)
    assert (done.returncode, done.stderr) == (1, b"")

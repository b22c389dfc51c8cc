"""`gridway stress` on programs that misbehave."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests look for processes in /proc")

# Each process of a script below adds its id to the file that `$0` names.
SLEEPER = 'sh -c \'echo $$ >> "$0"; exec sleep 300\' "$0"'


@pytest.fixture(params=["alone", "inside Python"])
def launcher(request, gridway_path):
    """The words that start the command."""
    return [gridway_path] if request.param == "alone" else [sys.executable, "-m", "gridway"]


def recorded(path):
    return path.read_text().split() if path.exists() else []


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("script", "verdict", "reason"),
    [
        pytest.param("trap '' TERM INT; exec sleep 300", "TLE", "time limit", id="hangs"),
        pytest.param("exec sleep 300 >&- 2>&-", "TLE", "time limit", id="closes its output and hangs"),
        pytest.param("kill -STOP $$", "TLE", "time limit", id="stops itself"),
        pytest.param(f"{SLEEPER} & {SLEEPER} & wait", "TLE", "time limit", id="forks and waits"),
        pytest.param(f"{SLEEPER} & sleep 0.05; echo -5", "WA", "wrong answer", id="leaves a child"),
        pytest.param(f"setsid env -i {SLEEPER} & sleep 0.05; echo -5", "WA", "wrong", id="leaves a daemon"),
        pytest.param("exec yes", "WA", "4 MB of output", id="floods standard output"),
        pytest.param("exec yes >&2", "TLE", "time limit", id="floods standard error"),
        pytest.param("echo oops >&2; exit 3", "RE", "exit status 3", id="exits with a status"),
        pytest.param("kill -SEGV $$", "RE", "SIGSEGV", id="dies of a signal"),
    ],
)
@pytest.mark.slow
def test_nothing_is_left_behind(gridway, tmp_path, script, verdict, reason):
    ids = tmp_path / "ids"
    command = ["sh", "-c", f'echo $$ >> "$0"; {script}', ids]
    result = gridway("stress", "1261", "--json", "--time-limit", "0.2", "--", *command)
    report = json.loads(result.stdout)
    assert (result.returncode, report["verdict"], report["hints"]) == (1, verdict, [])
    assert reason in report["reason"]
    assert len(result.stdout) < 1_000_000
    assert recorded(ids)
    assert not [process for process in recorded(ids) if is_running(process)]


@pytest.mark.slow
def test_nothing_is_left_behind_by_runs_that_go_on_at_once(gridway, gridway_path, tmp_path):
    """Each run needs its own daemon to outlive it, while other runs end and theirs are swept away."""
    ids = tmp_path / "ids"
    daemon = 'own=$(setsid sleep 300 >&- 2>&- & echo $!); echo $own >> "$0"'
    command = ["sh", "-c", f'{daemon}; sleep 0.1; kill -0 $own && exec "$1" solve 1261', ids, gridway_path]
    report = json.loads(
        gridway("stress", "1261", "--json", "--cases", "20", "--threads", "4", "--", *command).stdout
    )
    assert report["verdict"] == "AC"
    assert len(recorded(ids)) > 20
    assert not [process for process in recorded(ids) if is_running(process)]


def test_a_program_that_keeps_a_file_of_its_own_is_not_blamed_for_running_beside_itself(
    gridway, gridway_path, tmp_path
):
    command = [
        "sh",
        "-c",
        'cat > "$1"; sleep 0.02; exec "$0" solve 1261 "$1"',
        gridway_path,
        tmp_path / "in.txt",
    ]
    done = gridway("stress", "1261", "--cases", "5", "--threads", "4", "--", *command)
    assert (done.returncode, "one run at a time" in done.stderr) == (0, True)


@pytest.mark.slow
def test_time_spent_waiting_is_not_counted(gridway, gridway_path):
    command = ["sh", "-c", 'sleep 0.7; exec "$0" solve 1261', gridway_path]
    flags = ["--json", "--cases", "0", "--time-limit", "0.5", "--threads", "8"]
    report = json.loads(gridway("stress", "1261", *flags, "--", *command).stdout)
    assert report["verdict"] == "AC"
    assert report["seconds"] <= 0.5


@pytest.mark.slow
def test_on_a_busy_machine_processor_time_decides(gridway, gridway_path):
    """Eight runs share one core, so each takes four times the limit by the clock."""
    spin = "import os, time\nwhile time.process_time() < 0.15: pass\n"
    spin += f"os.execv({str(gridway_path)!r}, ['gridway', 'solve', '1261'])"
    flags = ["--json", "--cases", "0", "--time-limit", "0.3", "--threads", "8"]
    core = {min(os.sched_getaffinity(0))}
    done = gridway(
        "stress",
        "1261",
        *flags,
        "--",
        sys.executable,
        "-S",
        "-c",
        spin,
        preexec_fn=lambda: os.sched_setaffinity(0, core),
    )
    assert json.loads(done.stdout)["verdict"] == "AC"


@pytest.mark.slow
def test_the_time_of_a_child_counts(gridway):
    command = ["sh", "-c", "sh -c 'while :; do :; done'; echo 0"]
    report = json.loads(gridway("stress", "1261", "--json", "--time-limit", "0.2", "--", *command).stdout)
    assert (report["verdict"], report["reason"]) == ("TLE", "still running at the time limit of 0.2 s")
    assert report["seconds"] > 0.2


def test_a_program_need_not_read_its_input(gridway, tmp_path):
    (tmp_path / "large.in").write_text(gridway("generate", "17090", "--kind", "longest-path").stdout)
    result = gridway("stress", "17090", "--json", "--input", tmp_path / "large.in", "--", "echo", "250000")
    report = json.loads(result.stdout)
    assert (report["verdict"], report["cases"]) == ("WA", 2)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_the_program_first(gridway_path, tmp_path, number):
    ids = tmp_path / "ids"
    script = f'trap "" INT TERM; echo $$ >> "$0"; {SLEEPER} & setsid {SLEEPER} & wait'
    command = [gridway_path, "stress", "1261", "--time-limit", "200", "--", "sh", "-c", script, ids]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: len(recorded(ids)) == 3)
        process.send_signal(number)
        assert process.communicate(timeout=30)[0] == b""
    assert process.returncode in (-number, 128 + number)
    assert not [process for process in recorded(ids) if is_running(process)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_gridway_dies_of_the_signal_once_the_program_is_gone(launcher, tmp_path, number):
    ids = tmp_path / "ids"
    script = f"{SLEEPER} & setsid {SLEEPER} & wait"
    command = [*launcher, "stress", "1261", "--time-limit", "200", "--", "sh", "-c", script, ids]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        wait_for(lambda: len(recorded(ids)) == 2)
        process.send_signal(number)
        assert process.wait(timeout=30) == -number
    assert not [process for process in recorded(ids) if is_running(process)]


def test_a_signal_ends_gridway_while_it_prints_the_report(launcher):
    # The report is longer than a pipe holds.
    command = [*launcher, "stress", "1261", "--json", "--shrink-time", "0", "--", "yes"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout.read(1) == b"{"
        process.terminate()
        assert process.wait(timeout=30) == -signal.SIGTERM


def test_a_hang_up_is_ignored_under_nohup(launcher):
    command = [
        "nohup",
        *launcher,
        "stress",
        "1261",
        "--json",
        "--",
        "sh",
        "-c",
        "kill -HUP $PPID $$; echo -5",
    ]
    result = subprocess.run(command, capture_output=True, timeout=120, check=False)
    assert (result.returncode, json.loads(result.stdout)["actual"]) == (1, "-5\n")


def test_a_handler_of_pythons_own_still_hears_its_signal():
    host = (
        "import signal; from gridway.__main__ import main;"
        "signal.signal(signal.SIGTERM, lambda *_: print('heard')); print(main())"
    )
    command = [sys.executable, "-c", host, "stress", "1261", "--", "sh", "-c", "kill $PPID; exec sleep 300"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (result.returncode, result.stdout, result.stderr) == (0, "heard\n2\n", "error: interrupted\n")


def test_the_program_has_a_large_stack_and_writes_no_core_file(gridway):
    result = gridway("stress", "1261", "--json", "--", "sh", "-c", "ulimit -Hs; ulimit -s; ulimit -Hc")
    most, stack, core = json.loads(result.stdout)["actual"].split()
    assert int(stack) == (512 * 1024 if most == "unlimited" else min(512 * 1024, int(most)))
    assert core == "0"


def test_the_program_dies_with_a_killed_gridway(gridway_path, tmp_path):
    ids = tmp_path / "ids"
    script = 'echo $$ >> "$0"; exec sleep 300'
    command = [gridway_path, "stress", "1261", "--time-limit", "200", "--", "sh", "-c", script, ids]
    with subprocess.Popen(command) as process:
        wait_for(lambda: recorded(ids))
        process.kill()
    wait_for(lambda: not is_running(recorded(ids)[0]))


@pytest.mark.slow
def test_a_program_that_hoards_memory_is_stopped(gridway):
    hoard = "import time; kept = [b'x' * 2**20 for _ in range(2300)]; time.sleep(100)"
    flags = ["--json", "--shrink-time", "0", "--time-limit", "60"]
    report = json.loads(gridway("stress", "16724", *flags, "--", sys.executable, "-c", hoard).stdout)
    assert (report["verdict"], report["minimal"]) == ("RE", False)
    assert "2048 MB" in report["reason"]


def test_output_cannot_command_the_terminal(gridway):
    result = gridway("stress", "1261", "--", "printf", r"\033[2J\377")
    assert "\033" not in result.stdout
    assert "[2J" in result.stdout


def test_a_command_that_cannot_start_is_a_usage_error(gridway, tmp_path):
    source = tmp_path / "main.py"
    source.write_text("print(0)\n")
    os.chmod(source, 0o755)
    for command, cause in [
        ([tmp_path / "a.out"], "no such program"),
        (["python3 main.py"], "without a shell"),
        ([source], "source code"),
        ([tmp_path], "not an executable"),
        ([], "after `--`"),
        (["g++", source.with_suffix(".cpp")], "it is a compiler"),
        ([sys.executable, "-u", "typo.py"], "there is no file typo.py"),
    ]:
        result = gridway("stress", "1261", "--", *command)
        assert (result.returncode, result.stdout) == (2, "")
        assert cause in result.stderr


def test_flags_are_checked_before_the_program_runs(gridway, tmp_path):
    (tmp_path / "file").touch()
    limits = [[f"--time-limit={seconds}"] for seconds in ["0", "-1", "nan", "inf", "1e30"]]
    for flags in [
        ["--save", tmp_path / "file"],
        ["--input", tmp_path / "missing"],
        ["--explain", tmp_path / "why.pdf"],
        *limits,
    ]:
        assert gridway("stress", "1261", *flags, "--", "touch", tmp_path / "ran").returncode == 2
    assert not (tmp_path / "ran").exists()

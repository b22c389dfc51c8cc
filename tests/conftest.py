"""Fixtures for the tests that use gridway from the outside."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session", autouse=True)
def interrupts():
    """A shell's background job ignores Ctrl-C, and so would every program that the tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def gridway_path():
    """The command that `cargo build` makes, unless GRIDWAY_COMMAND names another."""
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
    built = target / "debug" / ("gridway.exe" if os.name == "nt" else "gridway")
    path = Path(os.environ.get("GRIDWAY_COMMAND", built)).resolve()
    assert path.exists(), f"{path} is missing: run scripts/test, or cargo build"
    return path


@pytest.fixture(scope="session")
def gridway(gridway_path):
    """Runs the command. `stdin` is text or bytes, and the output is text."""

    def run(*args, stdin=None, env=None, timeout=120, **options):
        done = subprocess.run(
            [gridway_path, *map(str, args)],
            input=stdin.encode() if isinstance(stdin, str) else stdin or b"",
            capture_output=True,
            env=os.environ | (env or {}),
            timeout=timeout,
            check=False,
            **options,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "panicked" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def run(gridway):
    """Runs the command, which must succeed."""

    def succeed(*args, **options):
        done = gridway(*args, **options)
        assert done.returncode == 0, done.stderr
        return done

    return succeed


@pytest.fixture
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def shared():
    """The folder `shared` beside the checkout, whose `data` belongs to others."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the sample data is not beside the checkout")
    return folder


@pytest.fixture(scope="session")
def stress_source(gridway):
    """Gives the report of `gridway stress` on a source file, or skips the test if its compiler is missing."""

    def stress(problem, path, *flags):
        done = gridway("stress", problem, path, "--json", *flags, timeout=600)
        if "which is not on the PATH" in done.stderr:
            pytest.skip(done.stderr.strip())
        assert done.stdout, done.stderr
        report = json.loads(done.stdout)
        assert done.returncode == (0 if report["verdict"] == "AC" else 1)
        return report

    return stress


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

"""Ctrl-C, and any other signal whose handler raises, stops a long call.

No test measures time. Each call reads from a pipe that never ends, so only a signal can make it return.
"""

import contextlib
import os
import signal
import threading

import pytest

import gridway

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")


@contextlib.contextmanager
def endless(tmp_path, row):
    """A pipe that gives rows until it is closed. Its reader gets SIGINT once it has begun."""
    path = tmp_path / "pipe"
    os.mkfifo(path)

    def feed():
        with contextlib.suppress(BrokenPipeError), path.open("wb", buffering=0) as pipe:
            pipe.write(row * 1000)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            # Enough to outlast any delay, and then an end, so that a failure is no hang.
            for _ in range(3000):
                pipe.write(row * 100)
                threading.Event().wait(0.01)
            ran_dry.append(True)

    ran_dry, feeder = [], threading.Thread(target=feed)
    feeder.start()
    try:
        yield path
    finally:
        feeder.join()
    assert not ran_dry


@contextlib.contextmanager
def handled_by(handler):
    earlier = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize(
    ("kind", "row"),
    [(gridway.Arrows, b"R" * 999 + b"\n"), (gridway.Walls, b"0" * 999 + b"\n")],
    ids=["arrows", "walls"],
)
def test_ctrl_c_stops_a_call(tmp_path, kind, row):
    with (
        handled_by(signal.default_int_handler),
        endless(tmp_path, row) as path,
        pytest.raises(KeyboardInterrupt),
    ):
        kind.read(path)
    assert kind(row.decode()).shape == (1, 999)


def test_a_handler_may_use_gridway_and_raise_its_own_error(tmp_path):
    walls = gridway.Walls("010")

    def handler(*_):
        walls[0, 1] = "open"
        raise TimeoutError(walls.fewest())

    with (
        handled_by(handler),
        endless(tmp_path, b"R" * 999 + b"\n") as path,
        pytest.raises(TimeoutError, match="0"),
    ):
        gridway.Arrows.read(path)

"""Ctrl-C, and any other signal whose handler raises, stops a long call.

No test measures time. A call that reads from a pipe with no end can return only through a signal.
"""

import contextlib
import os
import signal
import threading

import numpy as np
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


def test_a_handler_may_change_the_walls_that_are_being_searched():
    walls, changes = gridway.Walls(np.zeros((2000, 2000), np.uint8)), []

    def handler(*_):
        walls[0, len(changes) % 1000 + 1] = "wall"
        changes.append(walls.fewest(goal=(1, 0)))

    # The timer fires all through the search. Were the handler to wait for the search, this would never end.
    earlier = signal.signal(signal.SIGVTALRM, handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.01, 0.01)
    try:
        while len(changes) < 3:
            assert walls.arrows().escaping() == 0
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
    assert (set(changes), walls[0, 1]) == ({0}, "wall")

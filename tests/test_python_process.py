"""The package as part of a process: threads, children, imports, its command and its docstrings."""

import doctest
import importlib
import importlib.metadata
import multiprocessing
import pathlib
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import gridway
from plain import mixed_arrows


@pytest.fixture(scope="module")
def large():
    return gridway.Arrows(mixed_arrows(3, 1500, 1500))


def python(*arguments, text=""):
    return subprocess.run(
        [sys.executable, *arguments], input=text, capture_output=True, text=True, timeout=60
    )


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_child_process_works_after_the_parent_has_used_threads(large, method):
    expected = large.accumulation()
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert_array_equal(pool.apply_async(gridway.Arrows.accumulation, [large]).get(60), expected)


def edit_and_search(walls):
    walls[0, 1] = "solid"
    assert walls.fewest(goal=(0, 1)) is None
    assert gridway.Arrows(np.full((1500, 1500), 4)).escaping() == 1500**2


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork here")
def test_a_child_that_is_forked_during_a_search_goes_on():
    walls, is_over = gridway.Walls(np.random.default_rng(1).random((1500, 1500)) < 0.4), threading.Event()

    def search():
        while not is_over.is_set():
            walls.costs(), walls.arrows().accumulation()

    with ThreadPoolExecutor(1) as pool:
        searching = pool.submit(search)
        children = [
            multiprocessing.get_context("fork").Process(target=edit_and_search, args=[walls])
            for _ in range(8)
        ]
        try:
            for child in children:
                child.start()
                child.join(60)
                assert child.exitcode == 0
        finally:
            is_over.set()
            for child in multiprocessing.active_children():
                child.kill()
    searching.result()


def test_results_do_not_depend_on_the_number_of_threads(large):
    expected = large.basins()
    try:
        for threads in (1, 3, 10**30):
            gridway.set_threads(threads)
            assert_array_equal(large.basins(), expected)
    finally:
        gridway.set_threads(0)
    with pytest.raises(ValueError, match="threads must be a whole number from 0 up, not -1"):
        gridway.set_threads(-1)


def test_other_threads_run_while_a_kernel_does(large):
    # With no forced switches, the other thread can run only while this one lets go of the interpreter.
    interval, go, ran = sys.getswitchinterval(), threading.Event(), []
    other = threading.Thread(target=lambda: go.wait() and ran.append(True))
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any(large._grid.repair(False, None, None, None) and ran for _ in range(20))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_doors_open_while_other_threads_search():
    walls = gridway.Walls(np.zeros((300, 300), np.uint8))

    def use(turn):
        walls[:, 150] = "wall" if turn % 2 else "open"
        return walls.fewest()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(use, range(400))) == {0, 1}


def test_numpy_is_the_only_dependency():
    script = "import sys, gridway; gridway.Walls('01').route(); print(*sys.modules)"
    bare = python("-c", "import sys, numpy; print(*sys.modules)").stdout.split()
    added = {name.split(".")[0] for name in set(python("-c", script).stdout.split()) - set(bare)}
    assert added - sys.stdlib_module_names - {"numpy"} == {"gridway"}
    needs = [need for need in importlib.metadata.requires("gridway") if "extra" not in need]
    assert [need.split(">")[0] for need in needs] == ["numpy"]


def test_without_dask_the_error_says_what_to_install():
    script = "import sys; sys.modules['dask'] = None; import gridway; gridway.dask"
    assert "pip install" in python("-c", script).stderr


def test_the_command_answers_and_passes_on_its_exit_status():
    answered = python("-m", "gridway", "escape", text="RD\nUR\n")
    assert (answered.returncode, answered.stdout) == (0, "4\n")
    assert python("-m", "gridway", "breach", "--max-walls", "0", text="01\n10\n").returncode == 1
    refused = python("-m", "gridway", "escape", "--no-such-flag")
    assert refused.returncode == 2
    assert "gridway escape" in refused.stderr
    assert gridway.__version__ in python("-m", "gridway", "--version").stdout


def test_the_command_starts_without_numpy():
    assert python("-c", "import sys, gridway.__main__; print('numpy' in sys.modules)").stdout == "False\n"


@pytest.mark.parametrize("name", ["", "._arrows", "._native", "._pictured", "._results", "._walls", ".dask"])
def test_docstring_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module, runner = importlib.import_module("gridway" + name), doctest.DocTestRunner()
    names = {"gridway": gridway, "np": np, "pathlib": pathlib}
    # The public classes call `gridway` their module, so the finder must not ask where a thing is from.
    own = [thing for key, thing in vars(module).items() if is_own(thing) and not key.startswith("__")]
    tests = [doctest.DocTestParser().get_doctest(module.__doc__ or "", dict(names), name, None, None)]
    for thing in own:
        tests += doctest.DocTestFinder().find(thing, module=False, globs=names)
    results = [runner.run(test) for test in tests]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def is_own(thing):
    return callable(thing) and str(getattr(thing, "__module__", "")).startswith("gridway")

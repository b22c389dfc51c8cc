"""Runs a program many times in one interpreter, each time as if in a new process."""

import atexit
import builtins
import collections
import contextlib
import gc
import os
import site
import sys
import threading
import traceback
import types
import warnings
from pathlib import Path

STREAMS = [("/dev/stdin", os.O_RDONLY), ("/dev/stdout", os.O_WRONLY), ("/dev/stderr", os.O_WRONLY)]
#: Python's own, and room for the calls of this file.
RECURSION_LIMIT = 1000 + 2
#: The status that stands for a full stack of the browser's.
OUT_OF_STACK = -1
SHOWN_FRAMES = 20
#: What a program finds at its start, whatever the last one changed.
BUILTINS: dict[str, object] = {}
#: The error that has ended the present run, if one has.
UNCAUGHT: list[BaseException] = []


def run_thread_at_once(thread: threading.Thread) -> None:
    """A browser has no threads to give. Programs start one only for its larger stack."""
    thread.run()


def prepare(input_file: str) -> None:
    """Sets up what all runs share."""
    site.setquit()
    sys.setrecursionlimit(RECURSION_LIMIT)
    warnings.simplefilter("ignore")
    Path("dev").mkdir()
    Path("/dev/stdin").unlink()
    # Baekjoon runs programs in the root folder, and some leave out the first slash.
    for link in ("/dev/stdin", "dev/stdin"):
        Path(link).symlink_to(input_file)
    for name, stand_in in [("start", run_thread_at_once), ("join", lambda *_, **__: None)]:
        setattr(threading.Thread, name, stand_in)
    vars(threading)["stack_size"] = lambda size=0: 0
    # The real one would end the interpreter. Programs call it to skip freeing their memory.
    vars(os)["_exit"] = sys.exit
    # Nor is there a limit on the stack to raise.
    limits = {
        "RLIMIT_STACK": 3,
        "RLIM_INFINITY": -1,
        "getrlimit": lambda _: (-1, -1),
        "setrlimit": lambda *_: None,
    }
    vars(sys.modules.setdefault("resource", types.ModuleType("resource"))).update(limits)
    BUILTINS.update(vars(builtins))
    # What exists now is never garbage, so that collecting after each run is quick.
    gc.freeze()


def refusal(name: str) -> str | None:
    """The compiler's words, if it refuses a source file."""
    try:
        compile(Path(name).read_bytes(), name, "exec")
    except (SyntaxError, ValueError) as error:
        return "".join(traceback.format_exception_only(error))
    return None


def open_streams() -> None:
    for number, (path, flags) in enumerate(STREAMS):
        opened = os.open(path, flags)
        if opened != number:
            os.dup2(opened, number)
            os.close(opened)
    for number, (name, mode) in enumerate([("stdin", "r"), ("stdout", "w"), ("stderr", "w")]):
        stream = open(number, mode, encoding="utf-8", closefd=False)  # noqa: SIM115 (it lasts as long as the run)
        vars(sys).update({name: stream, f"__{name}__": stream})


def execute(entry: str) -> None:
    """Runs a file. Only this call can be interrupted, so an error is left for `conclude`."""
    open_streams()
    sys.argv = [entry]
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = entry
    try:
        exec(compile(Path(entry).read_bytes(), entry, "exec"), vars(main))
    except BaseException as error:
        UNCAUGHT.append(error)
    atexit._run_exitfuncs()


def conclude() -> int:
    """Prints what ended the program, as Python would, and gives the exit status."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    status = 0
    if UNCAUGHT:
        status = report(UNCAUGHT[0])
        release_frames(UNCAUGHT.pop())
    for stream in (sys.stdout, sys.__stdout__, sys.stderr, sys.__stderr__):
        with contextlib.suppress(Exception):
            stream.flush()  # type: ignore[union-attr]
    return status


def report(error: BaseException) -> int:
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return (error.code or 0) % 256
        print(error.code, file=sys.__stderr__)
        return 1
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    last = collections.deque(traceback.walk_tb(frames), SHOWN_FRAMES)
    lines = traceback.StackSummary.extract(iter(last)).format() + traceback.format_exception_only(error)
    print("Traceback (most recent call last):", "".join(lines), sep="\n", end="", file=sys.__stderr__)
    # Calls that pass through C, as those of `functools.cache` do, fill the browser's stack much sooner.
    return OUT_OF_STACK if isinstance(error, RecursionError) and "Stack overflow" in str(error) else 1


def release_frames(error: BaseException) -> None:
    """Frees a traceback from its inner end. Else a long one is freed by recursion, too deep for a browser."""
    links = []
    link, error.__traceback__ = error.__traceback__, None
    while link:
        links.append(link)
        link, links[-1].tb_next = link.tb_next, None
    while links:
        links.pop()


def clean_up() -> None:
    """Ends a run as the end of its process would."""
    vars(builtins).update(BUILTINS)
    for name in vars(builtins).keys() - BUILTINS.keys():
        delattr(builtins, name)
    atexit._clear()
    # It keeps its place in the input.
    sys.modules.pop("fileinput", None)
    # Files that the program opened are flushed and closed now, and not in the middle of the next run.
    vars(sys).update(stdin=sys.__stdin__, stdout=sys.__stdout__, stderr=sys.__stderr__)
    vars(sys.modules.pop("__main__")).clear()
    gc.enable()
    gc.collect()

"""Describes what a build offers to programs: its flags, its JSON keys and its Python signatures."""

import inspect
import json
import re
import subprocess
import sys

import gridway
import gridway.dask

#: For each way to get JSON: the arguments, and the standard input.
JSON_RUNS = {
    "escape": (["escape"], "RRL\n*.R"),
    "breach": (["breach"], "011\n110"),
    "breach --route": (["breach", "--route", "route.json"], "011\n110"),
    "repair": (["repair"], "DDDD\nRRLL\nUUUU"),
    "stress": (["stress", "1261", "--cases", "1", "--shrink-time", "0", "--save", "saved"], ""),
}


def flags(command):
    """For each subcommand and flag: whether it takes a value, and the names that it accepts."""

    def help_of(*words):
        return subprocess.run([command, *words, "-h"], capture_output=True, text=True, check=True).stdout

    found = {}
    for name in re.findall(r"^  ([a-z]+)  ", help_of(), re.M):
        if name == "help":
            continue
        entries = re.findall(
            r"^ +(?:-\w, )?(--[\w-]+|[\[<][A-Z]+)( <)?(.*(?:\n {10}.*)*)", help_of(name), re.M
        )
        found[name] = {}
        positions = (f"argument {number}" for number in range(1, 9))
        for flag, value, about in entries:
            choices = re.search(r"\[possible values: (.*?)]", " ".join(about.split()))
            found[name][flag if flag.startswith("--") else next(positions)] = {
                "takes_value": bool(value),
                "choices": choices[1].split(", ") if choices else [],
            }
    return found


def json_keys(command, folder):
    """The type of each key's value, for each of `JSON_RUNS`."""
    found = {}
    for name, (words, text) in JSON_RUNS.items():
        program = ["--", sys.executable, "-c", "print(-5)"] if name == "stress" else []
        done = subprocess.run(
            [command, *words, "--json", *program], input=text, capture_output=True, text=True, cwd=folder
        )
        found[name] = {key: type(value).__name__ for key, value in json.loads(done.stdout).items()}
    return found


def python_names():
    """The parameters of each public callable, and None for each other attribute."""
    arrows, walls = gridway.Arrows("RL"), gridway.Walls("010")
    found = {"set_threads": parameters(gridway.set_threads), "__version__": None}
    found |= {f"dask.{name}": parameters(getattr(gridway.dask, name)) for name in gridway.dask.__all__}
    found |= {kind.__name__: parameters(kind) for kind in (gridway.Arrows, gridway.Walls, gridway.Loop)}
    special = ("__getitem__", "__setitem__", "__copy__", "_repr_png_")
    for thing in (arrows, walls, arrows.repair(), walls.route(), arrows.loops()[0]):
        for name in dir(thing):
            is_inherited = isinstance(thing, tuple) and hasattr(tuple, name)
            if (name in special or not name.startswith("_")) and not is_inherited:
                member = getattr(thing, name)
                found[f"{type(thing).__name__}.{name}"] = parameters(member) if callable(member) else None
    return found


def parameters(function):
    return [
        {
            "name": it.name,
            "kind": it.kind.name,
            "default": None if it.default is it.empty else repr(it.default),
        }
        for it in inspect.signature(function).parameters.values()
    ]

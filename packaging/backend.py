"""Builds the Python package as maturin does, and then puts the native command in the wheel.

maturin can install only a script that starts Python first, which takes many times as long as a small job.
That script stays in an editable install, and where there is no Cargo on the PATH. For a wheel that maturin
has built:

    python packaging/backend.py WHEEL COMMAND
"""

import json
import shutil
import stat
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipInfo

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)
from wheel.wheelfile import WheelFile

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    name: str = maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    if shutil.which("cargo"):
        add_command(Path(wheel_directory, name), build_command())
    return name


def build_command() -> Path:
    build = ["cargo", "build", "--release", "-p", "gridway-cli", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return Path(next(filter(None, (json.loads(message).get("executable") for message in messages))))


def add_command(wheel: Path, command: Path) -> None:
    """Rewrites a wheel with the command in place of the script."""
    with tempfile.TemporaryDirectory() as folder:
        with WheelFile(wheel) as old, WheelFile(Path(folder, wheel.name), "w") as new:
            script = ZipInfo(f"{old.dist_info_path.removesuffix('.dist-info')}.data/scripts/{command.name}")
            script.external_attr, script.compress_type = (stat.S_IFREG | 0o755) << 16, ZIP_DEFLATED
            new.writestr(script, command.read_bytes())
            for entry in old.infolist():
                if entry.filename not in (old.record_path, f"{old.dist_info_path}/entry_points.txt"):
                    new.writestr(entry, old.read(entry))
        shutil.move(Path(folder, wheel.name), wheel)


if __name__ == "__main__":
    add_command(*map(Path, sys.argv[1:]))

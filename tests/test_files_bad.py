"""Bad files are named with their cause in little memory, and failed writes harm nothing."""

import gzip
import io
import os
import signal
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and unnamed files")


def limit(name, size):
    """Options that start the command under a resource limit."""
    if sys.platform != "linux":
        return {}
    import resource

    def apply():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(getattr(resource, name), (size, size))

    return {"preexec_fn": apply}


def npy(shape, body=b"\1" * 100, descr="|u1"):
    out = io.BytesIO()
    np.lib.format.write_array_header_1_0(out, {"descr": descr, "fortran_order": False, "shape": shape})
    return out.getvalue() + body


def tiff(rows, cols, body, changes=()):
    """One strip of bytes, with some tags changed."""
    tags = {256: cols, 257: rows, 258: 8, 259: 1, 273: 200, 278: rows, 279: len(body)} | dict(changes)
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in sorted(tags.items()))
    return (b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries).ljust(200, b"\0") + body


def png(rows, cols, pixels):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", cols, rows, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(pixels)) + chunk(b"IEND")


def pillow(mode, format, **options):
    out = io.BytesIO()
    Image.new(mode, (16, 16)).save(out, format, **options)
    return out.getvalue()


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 0x10]) + data[place + 1 :]


def bomb(head, unit):
    """A few megabytes of gzip that inflate to gigabytes."""
    return gzip.compress(head) + gzip.compress(unit * ((4 << 20) // len(unit))) * 800


DEFLATE = {259: 8}
PACKED = zlib.compress(b"\1" * 10_000)
HUGE = 2_000_000_000

BAD_ARROWS = {
    "empty": (b"", "empty"),
    "binary": (bytes(range(256)), "binary"),
    "text-huge": (b"999999999 999999999\nRD\n", "--max-cells"),
    "text-short": (b"60000 60000\n" + b"R" * 60000 + b"\n", "cut short"),
    "text-typo-late": (
        b"300 300\n" + (b"R" * 300 + b"\n") * 299 + b"R" * 299 + b"X\n",
        "line 301, column 300",
    ),
    "asc-huge": (b"ncols 9999999\nnrows 9999999\n1", "--max-cells"),
    "asc-short": (b"ncols 60000\nnrows 60000\n1 1", "cut short"),
    "npy-huge": (npy((HUGE, HUGE)), "--max-cells"),
    "npy-short": (npy((60_000, 60_000)), "cut short"),
    "npy-long-header": (b"\x93NUMPY\2\0\xff\xff\xff\xff{", "header"),
    "npy-objects": (npy((2, 2), descr="|O"), "object array"),
    "npy-cube": (npy((2, 5, 10)), "2 dimensions"),
    "npy-empty": (npy((0, 5), b""), "empty"),
    "tiff-huge": (tiff(HUGE, HUGE, PACKED, DEFLATE), "--max-cells"),
    "tiff-claims-more": (tiff(60_000, 60_000, PACKED, DEFLATE), "too few bytes"),
    "tiff-cut": (tiff(100, 100, b"\1" * 10_000)[:-1], "cut short"),
    "tiff-lacks-strips": (tiff(100, 100, b"\1" * 5000, {278: 50}), "take 2 blocks"),
    "tiff-lacks-rows": (tiff(101, 100, PACKED, DEFLATE), "corrupt"),
    "tiff-inflates-past": (tiff(10, 100, PACKED, DEFLATE), "more than its cells"),
    "tiff-bad-checksum": (tiff(100, 100, flipped(PACKED, len(PACKED) - 1), DEFLATE), "corrupt"),
    "tiff-bad-lzw": (tiff(10, 10, b"\xff" * 50, {259: 5}), "corrupt"),
    "tiff-huge-tile": (tiff(9, 9, PACKED, {259: 8, 322: 1 << 20, 323: 1 << 20}), "tiles of"),
    "tiff-bands": (pillow("RGB", "TIFF"), "gdal_translate -b 1"),
    "tiff-jpeg": (tiff(10, 10, b"\xff\xd8", {259: 7}), "JPEG compression"),
    "netcdf": (b"CDF\1" + bytes(40), "NetCDF"),
    "netcdf4": (b"\x89HDF\r\n\x1a\n" + bytes(40), "NetCDF"),
    "gzip-cut": (gzip.compress(b"3 3\nRDU\nURU\nDRL\n")[:-6], "gzip"),
    "gzip-bad-checksum": (flipped(gzip.compress(npy((300, 300), b"\1" * 90_000), 0), 500), "gzip"),
    "bomb-of-zeros": (bomb(b"", b"\0"), "binary"),
    "bomb-of-one-line": (bomb(b"", b"R"), "--max-cells"),
    "bomb-past-its-size": (bomb(b"3 3\n", b"RRR\n"), "should end after 3 rows"),
    "bomb-of-text": (bomb(b"100000 100000\n", b"R" * 100_000 + b"\n"), "--max-cells"),
    "bomb-of-npy": (bomb(npy((100_000, 100_000), b""), b"\1"), "--max-cells"),
    "bomb-of-tiff": (bomb(tiff(HUGE, HUGE, b""), b"\1"), "--max-cells"),
}

BAD_WALLS = {
    "png-huge": (png(HUGE, HUGE, bytes(100)), "--max-cells"),
    "png-claims-more": (png(60_000, 60_000, bytes(100)), "cut short"),
    "png-lacks-rows": (png(10, 9, bytes(50)), "cut short"),
    "png-corrupt": (flipped(png(10, 9, bytes(100)), 45), "corrupt"),
    "pgm-huge": (b"P5 9999999 9999999 255\n", "--max-cells"),
    "pgm-short": (b"P5 60000 60000 255\n" + bytes(100), "cut short"),
    "pgm-too-bright": (b"P5 1 1 15\n\x10", "above 15"),
    "pbm-short": (b"P1 2 2\n0 1 1", "cut short"),
    "map-huge": (b"type octile\nheight 9999999\nwidth 9999999\nmap\n.", "--max-cells"),
    "map-short": (b"type octile\nheight 60000\nwidth 2\nmap\n..", "declares 60000 rows"),
    "yaml-no-image": (b"image: gone.pgm\nfree_thresh: 0.2\n", "gone.pgm"),
    "yaml-no-threshold": (b"image: gone.pgm\nresolution: 1\n", "free_thresh"),
    "jpeg": (pillow("L", "JPEG"), "JPEG"),
    "bmp": (pillow("L", "BMP"), "BMP"),
}


@pytest.mark.parametrize("name", BAD_ARROWS | BAD_WALLS)
def test_bad_file(gridway, tmp_path, name):
    content, cause = (BAD_ARROWS | BAD_WALLS)[name]
    command, path = "escape" if name in BAD_ARROWS else "breach", tmp_path / "input.dat"
    path.write_bytes(content)
    # The limit is on memory asked for, which for a vector that doubles is up to twice that in use.
    small = limit("RLIMIT_DATA", 400 << 20)
    for done, place in [
        (gridway(command, path, "--threads=2", **small), path),
        (gridway(command, "--threads=2", stdin=content, **small), "standard input"),
    ]:
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr.partition(f"{place}: ")[2], done.stderr


def test_the_flag_raises_the_limit(gridway):
    assert "--max-cells 9" in gridway("escape", "--max-cells", 8, stdin="3 3\nRDU\nURU\nDRL").stderr
    assert gridway("escape", "--max-cells", 9, stdin="3 3\nRDU\nURU\nDRL").stdout == "7\n"


@on_linux
def test_a_grid_too_large_for_memory_gets_a_message(gridway, tmp_path):
    path = tmp_path / "large.npy"
    path.write_bytes(npy((66_000, 66_000), b""))
    os.truncate(path, path.stat().st_size + 66_000**2)
    done = gridway("breach", path, **limit("RLIMIT_DATA", 200 << 20))
    assert (done.returncode, "not enough memory" in done.stderr) == (2, True)


@pytest.fixture
def grid(tmp_path):
    np.save(tmp_path / "grid.npy", np.random.default_rng(1).choice([1, 4, 16, 64], (600, 600)).astype("u1"))
    return tmp_path / "grid.npy"


@on_linux
@pytest.mark.parametrize("extension", ["npy", "tif", "asc", "csv"])
def test_a_failed_write_leaves_all_earlier_files(gridway, grid, tmp_path, extension):
    outputs = {"trace": tmp_path / "trace.json", "basins": tmp_path / f"basins.{extension}"}
    for path in outputs.values():
        path.write_text("earlier")
    flags = [f"--{name}={path}" for name, path in outputs.items()]
    done = gridway("escape", grid, "--from=0,0", *flags, **limit("RLIMIT_FSIZE", 100_000))
    assert (done.returncode, done.stdout) == (2, "")
    assert f"basins.{extension}: cannot be written" in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir() if path != grid} == {
        path.name: "earlier" for path in outputs.values()
    }


@on_linux
@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_no_trace(gridway_path, grid, tmp_path, signal_name):
    (tmp_path / "fates.tif").write_text("earlier")
    flags = ["--fates", tmp_path / "fates.tif", "--basins", tmp_path / "new.npy", "--accumulation", "-"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([gridway_path, "escape", grid, *flags], stdout=subprocess.PIPE, env=env) as process:
        # The pipe fills, which holds the run after it has written the files and before it commits them.
        assert process.stdout.read(1)
        process.send_signal(getattr(signal, signal_name))
        assert process.wait() != 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["fates.tif", "grid.npy"]
    assert (tmp_path / "fates.tif").read_text() == "earlier"


def test_an_output_that_is_an_input_is_refused(gridway, gridway_path, grid, tmp_path):
    before = grid.read_bytes()
    with grid.open("rb") as stdin:
        done = subprocess.run(
            [gridway_path, "escape", "--fates", grid], stdin=stdin, capture_output=True, check=False
        )
    assert (done.returncode, grid.read_bytes()) == (2, before)

    Image.new("L", (3, 3)).save(tmp_path / "map.png")
    (tmp_path / "map.yaml").write_text("image: map.png\nfree_thresh: 0.2\n")
    assert (
        "also an input" in gridway("breach", tmp_path / "map.yaml", "--picture", tmp_path / "map.png").stderr
    )


@on_linux
@pytest.mark.parametrize("extension", ["npy", "tif"])
def test_a_named_pipe_gets_what_a_file_would(gridway, grid, tmp_path, extension):
    pipe, copy, file = (tmp_path / f"{name}.{extension}" for name in ("pipe", "copy", "file"))
    os.mkfifo(pipe)
    assert gridway("escape", grid, "--steps", file).returncode == 0
    with copy.open("wb") as out, subprocess.Popen(["timeout", "60", "cat", pipe], stdout=out):
        assert gridway("escape", grid, "--steps", pipe).returncode == 0
    assert copy.read_bytes() == file.read_bytes()

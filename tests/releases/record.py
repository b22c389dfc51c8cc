"""Records a release: its surface, and files that it wrote. `test_releases.py` holds later builds to them.

Run it with that release's package installed, in `tests`: python -m releases.record COMMAND FOLDER
"""

import json
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import rasterio

import gridway

from . import surface

CODES = np.array([[1, 1, 4], [1, 16, 247]], np.uint8)
UTM = rasterio.Affine(30, 0, 500000, 0, -30, 5200000)
ALBERS = "+proj=aea +lat_0=23 +lon_0=-96 +lat_1=29.5 +lat_2=45.1 +datum=NAD83 +units=m"
#: One input for each way in which a place is held: the driver, the transform and the coordinate system.
PLACES = {
    "epsg.tif": ("GTiff", UTM, "EPSG:32632"),
    "turned.tif": ("GTiff", rasterio.Affine(30, 5, 500000, 5, -30, 5200000), "EPSG:32632"),
    "custom.tif": ("GTiff", UTM, ALBERS),
    "degrees.asc": ("AAIGrid", rasterio.Affine(0.25, 0, 7.5, 0, -0.25, 47), "EPSG:4326"),
}


def placed(folder, name):
    driver, transform, crs = PLACES[name]
    with rasterio.open(folder / name, "w", driver, 3, 2, 1, crs, transform, CODES.dtype) as file:
        file.write(CODES, 1)
    return folder / name


def objects(folder):
    """One of everything that pickles."""
    arrows = gridway.Arrows.read(placed(folder, "epsg.tif"))
    walls = gridway.Walls.read(placed(folder, "epsg.tif"), wall=[4, 16], solid=247, diagonal=True)
    return {name: gridway.Arrows.read(placed(folder, name)) for name in PLACES} | {
        "unplaced": gridway.Arrows(CODES),
        "repair": arrows.repair(),
        "loops": arrows.loops(),
        "walls": walls,
        "squeeze": gridway.Walls(["01", "10"], squeeze=True),
        "route": walls.route(goal=(1, 1)),
    }


def record(command, folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        found = {
            "flags": surface.flags(command),
            "json": surface.json_keys(command, scratch),
            "python": surface.python_names(),
        }
        (folder / "surface.json").write_text(json.dumps(found, indent=1) + "\n")
        for protocol in (0, 2, 5):
            (folder / f"protocol-{protocol}.pickle").write_bytes(pickle.dumps(objects(scratch), protocol))
        for extension in ("tif", "asc", "npy", "csv", "txt"):
            output = folder / f"repaired.{extension}"
            subprocess.run([command, "repair", placed(scratch, "epsg.tif"), "--output", output], check=True)


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))

"""Whatever form a grid comes in, it gives the answer of a clean array."""

from pathlib import Path

import dask.array as da
import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_array_equal

import gridway
import gridway.dask
from plain import VOID, mixed_arrows

FLOW = mixed_arrows(1, 150, 290)
BLOCKS = (FLOW > 8).astype(np.uint8)


class ArrayLike:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def record_field(array):
    """Unaligned, and with strides that are no multiple of the size of a value."""
    records = np.zeros(array.shape, [("pad", "u1"), ("value", "f8")])
    records["value"] = array
    return records["value"]


FORMS = {
    **{
        order + kind: lambda array, dtype=order + kind: array.astype(dtype)
        for order in "<>"
        for kind in ["i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "g"]
    },
    "fortran": np.asfortranarray,
    "fortran floats": lambda array: np.asfortranarray(array, np.float32),
    "every other": lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "window": lambda array: np.pad(array, 5, constant_values=99)[5:-5, 5:-5],
    "backwards": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "upside down": lambda array: array[::-1].copy()[::-1],
    "backwards fortran": lambda array: np.asfortranarray(array[::-1])[::-1],
    "record field": record_field,
    "read-only": read_only,
    "band": lambda array: array[None],
    "lists": lambda array: array.tolist(),
    "rows": list,
    "objects": lambda array: array.astype(object),
    "nothing masked": np.ma.array,
    "__array__": ArrayLike,
    "buffer": memoryview,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_form_equals_a_clean_array(form):
    arrows = gridway.Arrows(form(FLOW))
    assert_array_equal(arrows.to_numpy(), FLOW)
    assert_array_equal(gridway.Walls(form(BLOCKS)).to_numpy(), BLOCKS)
    assert_array_equal(arrows.accumulation(weights=form(FLOW)), arrows.accumulation(weights=FLOW))


@pytest.mark.parametrize("shape", [(1, 40000), (40000, 1), (3, 20000), (20000, 3), (1500, 1700)])
def test_strided_and_masked_arrays_of_any_shape(shape):
    flow = mixed_arrows(2, *shape)
    for form in (FORMS["backwards"], FORMS["backwards fortran"]):
        assert_array_equal(gridway.Arrows(form(flow), encoding="esri").to_numpy(), flow)
        masked = np.ma.array(form(flow) & 1, mask=form(flow == 4))
        assert_array_equal(gridway.Walls(masked).to_numpy(), np.where(flow == 4, 2, flow & 1))


def test_bools_signed_bytes_broadcasts_and_memory_maps(tmp_path):
    assert_array_equal(gridway.Walls(BLOCKS.astype(bool)).to_numpy(), BLOCKS)
    assert gridway.Arrows(np.array([[1, -1, -9]], np.int8)).fates().tolist() == [[2, 2, 0]]
    assert gridway.Arrows(np.broadcast_to(4, (300, 200))).escaping() == 60000
    np.save(tmp_path / "flow.npy", FLOW)
    assert_array_equal(gridway.Arrows(np.load(tmp_path / "flow.npy", mmap_mode="r")).to_numpy(), FLOW)


@pytest.mark.parametrize("dtype", ["u1", ">i2", "f4", "O"])
def test_masked_cells_are_void_or_solid_whatever_lies_beneath(dtype):
    mask = np.random.default_rng(0).random(FLOW.shape) < 0.2
    flow, blocks = (np.ma.array(np.where(mask, 99, grid).astype(dtype), mask=mask) for grid in (FLOW, BLOCKS))
    assert_array_equal(gridway.Arrows(flow[None]).to_numpy(), np.where(mask, VOID, FLOW))
    assert_array_equal(gridway.Arrows(list(flow)).to_numpy(), np.where(mask, VOID, FLOW))
    assert_array_equal(gridway.Walls(blocks).to_numpy(), np.where(mask, 2, BLOCKS))
    assert_array_equal(gridway.Walls(blocks, wall=[0, 99]).to_numpy(), np.where(mask, 2, 1 - BLOCKS))


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
@pytest.mark.parametrize("mask", [False, [[False, False, False, True]]])
def test_a_named_float_means_the_nearest_of_the_arrays_type(dtype, mask):
    grid = np.ma.array([[1, -999.9, np.nan, 1]], dtype, mask=mask)
    assert gridway.Arrows(grid, nodata=-999.9).fates()[0, :3].tolist() == [1, 0, 0]
    assert gridway.Walls(grid, open=-999.9, solid=np.nan).to_numpy()[0, :3].tolist() == [1, 0, 2]


@pytest.mark.parametrize(
    "text",
    [
        "RD\nUL",
        "2 2\r\nRD\r\nUL\r\n",
        "\n    > v\n    ^ <\n",
        b"RD\nUL",
        ["RD", "UL"],
        ("RD\n", "UL\n"),
        [["R", "D"], ["U", "L"]],
        [["1", "4"], ["64", "16"]],
        np.array([["→", "↓"], ["↑", "←"]]),
        np.array([b"RD", b"UL"]),
    ],
)
@pytest.mark.filterwarnings("ignore:read as esri")
def test_text_comes_in_any_form(text):
    assert gridway.Arrows(text).to_numpy().tolist() == [[1, 4], [64, 16]]


def test_a_grid_with_dots_is_not_taken_for_a_file_name():
    assert gridway.Arrows("RR.LL").fates().tolist() == [[1, 1, 0, 1, 1]]


def test_the_input_and_the_object_are_independent():
    flow, blocks = FLOW.copy(), BLOCKS.copy()
    arrows, walls = gridway.Arrows(flow), gridway.Walls(blocks)
    arrows.repair()
    walls[0, :] = "solid"
    assert_array_equal(flow, FLOW)
    assert_array_equal(blocks, BLOCKS)
    flow[:] = blocks[:] = arrows.to_numpy()[:] = 0
    assert_array_equal(arrows.to_numpy(), FLOW)
    assert_array_equal(walls.to_numpy()[1:], BLOCKS[1:])


@pytest.mark.parametrize("kind", [gridway.Arrows, gridway.Walls])
@pytest.mark.parametrize(
    ("grid", "error", "message"),
    [
        (None, TypeError, "not NoneType"),
        ({"a": 1}, TypeError, "not dict"),
        (np.ones((2, 2), complex), TypeError, "complex128"),
        ([[1, None]], TypeError, "integers, floats or bools"),
        (Path("flow.tif"), TypeError, r"\.read"),
        ("data/flow.tif", TypeError, r"\.read"),
        (b"data/flow.tif", TypeError, r"\.read"),
        (np.ma.array(["RD", "UL"], mask=[0, 1]), ValueError, "a masked grid must have 2 dimensions"),
        (np.ma.array([["R", "?"]], mask=[[1, 0]]), ValueError, r"\?"),
        (7, ValueError, "2 dimensions"),
        ([1, 1], ValueError, "2 dimensions"),
        (np.ones((3, 2, 2)), ValueError, "pick one band"),
        ([[1, 1], [1]], ValueError, "row 1 of the grid has length 1"),
        ([], ValueError, "2 dimensions"),
        (np.ones((0, 3)), ValueError, "empty"),
        ("", ValueError, "empty|no grid|no cell"),
        ("\ud800?", ValueError, "line 1"),
        ([[1, 1], [1, 77]], ValueError, r"cell \(1, 1\) holds 77"),
        ([[1, 10**400]], ValueError, "too large"),
        (np.asfortranarray([[1, 1], [77, 1]]), ValueError, r"cell \(1, 0\) holds 77"),
        (np.broadcast_to(np.uint8(1), (2**30, 2**30)), MemoryError, "not enough memory"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_what_is_no_grid_is_explained(kind, grid, error, message):
    with pytest.raises(error, match=message):
        kind(grid)


def test_messages_speak_python():
    with pytest.raises(ValueError, match=r'encoding="merit"') as caught:
        gridway.Arrows([[1, 255]])
    assert "nodata=255" in str(caught.value)
    assert "--" not in str(caught.value)
    with pytest.raises(TypeError, match="encoding must be a name"):
        gridway.Arrows([[1]], encoding=None)
    with pytest.raises(TypeError, match="nodata must be a number"):
        gridway.Arrows([[1]], nodata="none")


@pytest.mark.parametrize("hits", range(4))
def test_rows_and_columns_are_never_taken_for_two_cells(hits):
    walls, arrows = gridway.Walls(["011", "110"]), gridway.Arrows(["RRD", "RLD"])
    found = np.where(np.arange(6).reshape(2, 3) < hits)
    calls = [walls.fewest, walls.route, walls.costs, walls.arrows]
    for call in [*calls, lambda goal: walls.fewest(goal=goal), lambda cells: arrows.basins(outlets=cells)]:
        with pytest.raises(TypeError, match=r"np\.argwhere"):
            call(found)


@pytest.mark.parametrize(
    "cells",
    [((0, 1), (1, 2)), ([0, 1], [1, 2]), [np.array([0, 1]), np.array([1, 2])], np.array([[0, 1], [1, 2]])],
)
def test_two_cells_come_in_any_other_form(cells):
    assert gridway.Arrows(["RRD", "RLD"]).basins(outlets=cells).tolist() == [[1, 1, 2], [0, 0, 2]]


@pytest.mark.parametrize("form", [lambda array: array, list, xr.DataArray], ids=["array", "rows", "xarray"])
def test_a_dask_array_keeps_its_mask(form):
    lazy = form(da.ma.masked_equal(da.from_array(np.array([[1, 16]])), 16))
    assert gridway.Arrows(lazy).fates().tolist() == [[1, 0]]
    assert gridway.dask.fates(lazy).compute().data.tolist() == [[1, 0]]
    # xarray turns masked cells to NaN.
    assert gridway.Walls(lazy, solid=np.nan).to_numpy().tolist() == [[1, 2]]
    with pytest.warns(UserWarning, match="weight"):
        assert gridway.Arrows("RR").accumulation(weights=lazy).tolist() == [[1, 1]]


@pytest.mark.parametrize(
    "text", [["   ", "   "], [[" "] * 3] * 2, np.full((2, 3), " "), "   \n   \n", [" ", "   "]]
)
def test_spaces_alone_are_an_open_grid(text):
    assert gridway.Walls(text).to_numpy().tolist() == [[0, 0, 0], [0, 0, 0]]


@pytest.mark.filterwarnings("ignore:every space is a cell")
def test_rows_of_spaces_around_walls_are_kept():
    assert gridway.Walls(["  ", " #", "  "]).to_numpy().tolist() == [[0, 0], [0, 1], [0, 0]]


@pytest.mark.parametrize("dtype", ["U", "S", "O"])
def test_masked_symbols_are_void_or_solid(dtype):
    def masked(*symbols):
        return np.ma.array(np.array([symbols], dtype), mask=[[0, 1, 0]])

    for symbols in ["R?L", ">v<", ("1", "?", "16")]:
        assert gridway.Arrows(masked(*symbols)).to_numpy().tolist() == [[1, VOID, 16]]
    for symbols in [".?#", " ##", "0?1"]:
        assert gridway.Walls(masked(*symbols)).to_numpy().tolist() == [[0, 2, 1]]


def test_anything_may_lie_under_a_mask():
    for row in (["→", None], [1, None]):
        assert gridway.Arrows(np.ma.array([row], mask=[[0, 1]])).fates().tolist() == [[1, 0]]

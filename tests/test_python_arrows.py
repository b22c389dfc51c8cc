"""`gridway.Arrows` against plain answers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import gridway
from plain import CLONES, VOID, arrow_results, follow, mixed_arrows, one_long_loop

SHAPES = [(1, 1), (1, 70), (70, 1), (9, 13), (33, 67), (66, 35)]


@pytest.mark.parametrize(("seed", "shape"), list(enumerate(SHAPES * 2)))
def test_every_result_equals_the_plain_one(seed, shape):
    grid, weights = mixed_arrows(seed, *shape), np.random.default_rng(seed).normal(size=shape)
    expected, weighted = arrow_results(grid, weights)
    arrows = gridway.Arrows(grid, encoding="esri")
    assert arrows.shape == shape
    for name, values in expected.items():
        found = getattr(arrows, name)()
        assert_array_equal(found, values, strict=True)
        assert found.flags.owndata
        assert found.flags.writeable
    assert_allclose(arrows.accumulation(weights=weights), weighted, atol=1e-9)
    void, escaping, stopping, trapped = np.bincount(expected["fates"].flat, minlength=4)
    assert arrows.escaping() == escaping
    assert arrows.summary() == {
        **{
            "rows": shape[0],
            "cols": shape[1],
            "basins": expected["basins"].max(),
            "loops": len(arrows.loops()),
        },
        **{"escaping": escaping, "stopping": stopping, "trapped": trapped, "void": void},
    }
    assert_array_equal(arrows.to_numpy(), grid, strict=True)


def test_traces_loops_and_outlets_follow_the_paths():
    grid = mixed_arrows(11, 20, 30)
    arrows, outlets = gridway.Arrows(grid), np.argwhere(grid != VOID)[::17]
    basins, ends = arrows.basins(outlets=outlets), []
    numbers = {tuple(cell): number for number, cell in enumerate(outlets.tolist(), 1)}
    for cell in map(tuple, np.argwhere(grid != VOID).tolist()):
        path, fate, end, _ = follow(grid, cell)
        assert list(map(tuple, arrows.trace(cell).tolist())) == path
        assert basins[cell] == next((numbers[met] for met in path if met in numbers), 0)
        ends += [end] * (fate == 3)
    expected = [(follow(grid, end)[0], ends.count(end)) for end in sorted(set(ends))]
    assert expected
    assert [(list(map(tuple, cells.tolist())), size) for cells, size in arrows.loops()] == expected
    assert arrows.trace(np.argwhere(grid == VOID)[0]).shape == (0, 2)
    assert not arrows.basins(outlets=[]).any()


def test_a_repair_frees_everything_and_leaves_the_original():
    grid = mixed_arrows(11, 40, 40)
    arrows = gridway.Arrows(grid)
    repair = arrows.repair()
    assert repair.changes >= arrows.summary()["loops"] > 0
    assert repair.arrows.summary()["trapped"] == 0
    assert_array_equal(np.argwhere(repair.arrows.to_numpy() != grid), repair.cells)
    assert_array_equal(arrows.to_numpy(), grid)
    assert gridway.Arrows("RR").repair().changes == 0


def test_a_repair_of_one_path():
    arrows = gridway.Arrows(["RRR", "LLL", "LLL"])
    assert arrows.repair(start=(0, 0), goal=(1, 1)).changes == 1
    assert arrows.repair(start=(2, 0), goal=(0, 2)).changes == 2
    assert arrows.repair(start=(2, 0), goal=(1, 1)).changes == 2
    assert arrows.repair(start=(2, 0), goal=(1, 1), diagonal=True).changes == 1
    assert gridway.Arrows("R*R").repair(start=(0, 0), goal=(0, 2)) is None
    with pytest.raises(ValueError, match="both start and goal"):
        arrows.repair(start=(0, 0))


@pytest.mark.parametrize(
    ("encoding", "codes"),
    [
        ("whitebox", [2, 4, 8, 16, 32, 64, 128, 1]),
        ("ldd", [6, 3, 2, 1, 4, 7, 8, 9]),
        ("taudem", [1, 8, 7, 6, 5, 4, 3, 2]),
        ("degree", [360, 315, 270, 225, 180, 135, 90, 45]),
    ],
)
def test_encodings_convert_both_ways(encoding, codes):
    assert gridway.Arrows("→↘↓↙←↖↑↗").to_numpy(encoding=encoding).tolist() == [codes]
    assert gridway.Arrows([codes], encoding=encoding).to_numpy().tolist() == [[1, 2, 4, 8, 16, 32, 64, 128]]


def test_an_encoding_with_no_code_for_a_cell_is_refused():
    with pytest.raises(ValueError, match=r'a stop.*encoding="esri"'):
        gridway.Arrows("R*").to_numpy(encoding="taudem")


@pytest.mark.parametrize("side", [20, 1100])
def test_whitebox_codes_warn_unless_an_encoding_is_named(side, recwarn):
    snake = one_long_loop(side, side)
    snake[0, 0] = 64
    codes = gridway.Arrows(snake).to_numpy(encoding="whitebox")
    gridway.Arrows(codes, encoding="esri")
    gridway.Arrows(mixed_arrows(0, side, side))
    assert not recwarn
    with pytest.warns(UserWarning, match='encoding="whitebox"') as caught:
        gridway.Arrows(codes)
    assert caught[0].filename == __file__


def test_whitebox_codes_in_one_corner_of_a_large_array_warn():
    codes = np.full((1100, 1100), -32768, np.int16)
    codes[0, :2] = 1, 16
    with pytest.warns(UserWarning, match='encoding="whitebox"'):
        gridway.Arrows(codes, nodata=-32768)


def test_missing_weights_count_as_zero_with_a_warning():
    for weights in ([[1.0, np.nan, 4.0]], np.ma.masked_equal([[1, 9, 4]], 9)):
        with pytest.warns(UserWarning, match="count as 0"):
            assert gridway.Arrows("RRR").accumulation(weights=weights).tolist() == [[1, 1, 5]]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda arrows: arrows.trace((2, 0)), ValueError, r"1 row of 3 columns.*swapped.*\(0, 2\)"),
        (lambda arrows: arrows.trace((-1, 0)), ValueError, r"cell \(-1, 0\) is outside"),
        (lambda arrows: arrows.trace((0, 2**70)), ValueError, "outside"),
        (lambda arrows: arrows.trace((0.0, 1.0)), TypeError, r"\(row, column\) pair of integers"),
        (lambda arrows: arrows.trace(1), TypeError, "pair"),
        (lambda arrows: arrows.basins(outlets=[(0, 0), (0, 3)]), ValueError, r"\(0, 3\) is outside"),
        (lambda arrows: arrows.basins(outlets=[(0, 0, 0)]), TypeError, "outlets must be"),
        (lambda arrows: arrows.accumulation(weights=np.ones((3, 1))), ValueError, "transposed"),
        (lambda arrows: arrows.accumulation(weights=2.0), ValueError, "2 dimensions"),
        (lambda arrows: arrows.to_numpy(encoding="d8"), ValueError, "choose one of esri"),
    ],
)
def test_bad_arguments_are_explained(call, error, message):
    with pytest.raises(error, match=message):
        call(gridway.Arrows("RRR"))


@pytest.mark.parametrize("clone", CLONES)
def test_objects_copy_and_pickle(clone):
    arrows = gridway.Arrows(mixed_arrows(11, 20, 30))
    assert_array_equal(clone(arrows).basins(), arrows.basins())
    assert_array_equal(clone(arrows.repair()).arrows.to_numpy(), arrows.repair().arrows.to_numpy())
    assert_array_equal(clone(arrows.loops())[0].cells, arrows.loops()[0].cells)

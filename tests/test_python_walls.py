"""`gridway.Walls` against plain answers."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import gridway
from plain import CLONES, NONE, best_ways


@pytest.mark.parametrize("moves", [{}, {"diagonal": True}, {"squeeze": True}])
@pytest.mark.parametrize("seed", range(6))
def test_every_result_equals_the_plain_one(seed, moves):
    rng = np.random.default_rng(seed)
    terrain = rng.choice(3, rng.integers(3, 40, 2), p=[0.5, 0.35, 0.15])
    *starts, goal = map(tuple, rng.choice(np.argwhere(terrain != 2), 3).tolist())
    best = best_ways(terrain, starts, **moves)
    walls = gridway.Walls(terrain, solid=2, **moves)
    assert_array_equal(walls.to_numpy(), terrain)

    costs = np.full(terrain.shape, NONE, np.uint32)
    for cell, (cost, _) in best.items():
        costs[cell] = cost
    assert_array_equal(walls.costs(starts), costs, strict=True)
    assert walls.costs(starts).flags.owndata
    assert_array_equal(walls.costs(starts, max_walls=1), np.where(costs > 1, NONE, costs))
    assert_array_equal(walls.arrows(starts).fates(), np.where(costs == NONE, 0, 2))
    border = np.concatenate([costs[0], costs[-1], costs[:, 0], costs[:, -1]])
    assert walls.fewest(starts, "edge") == border.min()

    route = walls.route(starts, goal)
    assert (route.walls, route.length) == pytest.approx(best[goal])
    assert walls.fewest(starts, goal) == route.walls
    assert tuple(route.cells[0]) in starts
    assert tuple(route.cells[-1]) == goal
    assert np.hypot(*np.diff(route.cells, axis=0).T).sum() == pytest.approx(route.length)
    assert route.broken.tolist() == [cell for cell in route.cells[1:].tolist() if terrain[tuple(cell)]]


def test_no_way_is_none():
    walls = gridway.Walls([[0, 1, 2, 0]], solid=2)
    assert (walls.fewest(), walls.route()) == (None, None)
    assert [walls.fewest(goal=(0, 1), max_walls=limit) for limit in (0, 1, 10**30)] == [None, 1, 1]


def test_solid_starts_and_goals_are_left_out_with_a_warning():
    walls = gridway.Walls([[2, 0, 2]], solid=2)
    with pytest.warns(UserWarning, match=r"the start \(0, 0\) is solid"):
        assert walls.fewest([(0, 0), (0, 1)], (0, 1)) == 0
    with pytest.warns(UserWarning, match=r"the goal \(0, 2\) is solid"):
        assert walls.route((0, 1)) is None


@pytest.mark.parametrize(
    "start",
    [(0, 1), [0, 1], np.array([0, 1], np.uint8), [(0, 1)], {(0, 1)}, np.array([[0, 1]]), iter([(0, 1)])],
)
def test_a_cell_comes_in_any_form(start):
    assert gridway.Walls("0101").fewest(start) == 1


@pytest.mark.parametrize(
    ("legend", "terrain"),
    [
        ({"open": 254}, [0, 1, 1]),
        ({"wall": [0, 205]}, [0, 1, 1]),
        ({"wall": {0}, "solid": np.array([205])}, [0, 1, 2]),
        ({"open": range(200, 256), "wall": np.uint8(0)}, [0, 1, 0]),
    ],
)
def test_values_can_be_named(legend, terrain):
    assert gridway.Walls([[254, 0, 205]], **legend).to_numpy().tolist() == [terrain]


def test_changes_in_place_follow_numpy():
    rng, terrain = np.random.default_rng(0), np.zeros((7, 40), np.uint8)
    walls = gridway.Walls(terrain)

    def pick(side):
        ends = [None if rng.random() < 0.3 else rng.integers(-2 * side, 2 * side) for _ in range(2)]
        return (
            rng.integers(-side, side)
            if rng.random() < 0.4
            else slice(*ends, rng.choice([1, 1, 3, -1, -2, 99]))
        )

    for _ in range(500):
        cells, code = (pick(7), pick(40)), rng.integers(3)
        terrain[cells], walls[cells] = code, ["open", "wall", "solid"][code]
        assert_array_equal(walls.to_numpy(), terrain)
    assert walls[-1, 3] == ["open", "wall", "solid"][terrain[-1, 3]]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda walls: walls.fewest((0, 5)), ValueError, "outside the grid of 1 row of 3 columns"),
        (lambda walls: walls.route(goal=(2, 0)), ValueError, "swapped"),
        (lambda walls: walls.fewest("border"), ValueError, '"edge"'),
        (lambda walls: walls.fewest(None), TypeError, "start must be"),
        (lambda walls: walls.costs(max_walls=-1), ValueError, "max_walls must be a whole number"),
        (lambda walls: walls.arrows(max_walls=1.5), TypeError, "max_walls must be a whole number"),
        (lambda walls: walls[0, 3], ValueError, "outside"),
        (lambda walls: walls[0, -4], ValueError, "outside"),
        (lambda walls: walls[0], TypeError, "a row and a column"),
        (lambda walls: walls[0, :], TypeError, "to_numpy"),
        (lambda walls: walls[..., 0], TypeError, "to_numpy"),
        (lambda walls: walls[0, 1.0], TypeError, "an integer or a slice"),
        (lambda walls: walls.__setitem__(([0, 0], [0, 1]), "wall"), TypeError, "could be two cells"),
        (lambda walls: walls.__setitem__((None, 0), "wall"), TypeError, "an integer or a slice"),
        (lambda walls: walls.__setitem__((1, slice(None)), "wall"), ValueError, "outside"),
        (lambda walls: walls.__setitem__((0, 0), 1), ValueError, '"open", "wall" or "solid"'),
        (lambda _: gridway.Walls([[0, 254]]), ValueError, r"cell \(0, 1\) holds 254.*open=254"),
        (lambda _: gridway.Walls([[0]], wall=1, open=1), ValueError, "one meaning"),
        (lambda _: gridway.Walls([[0]], wall="#"), ValueError, "name its values as numbers"),
    ],
)
def test_bad_arguments_are_explained(call, error, message):
    with pytest.raises(error, match=message):
        call(gridway.Walls("010"))


@pytest.mark.parametrize("clone", CLONES)
def test_a_copy_keeps_cells_and_moves_and_is_its_own(clone):
    walls = gridway.Walls([[0, 2], [1, 0]], solid=2, squeeze=True)
    other = clone(walls)
    assert (other.fewest(), other[0, 1]) == (0, "solid")
    other[1, 1] = "wall"
    assert (walls.fewest(), other.fewest()) == (0, 1)
    assert repr(clone(walls.route())) == repr(walls.route())


def test_an_ellipsis_is_a_whole_side():
    walls = gridway.Walls(["00", "00"])
    walls[...] = "solid"
    walls[..., 0] = "wall"
    walls[1, ...] = "open"
    assert walls.to_numpy().tolist() == [[1, 2], [0, 0]]

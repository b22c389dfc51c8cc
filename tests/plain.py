"""Slow and plain answers, straight from the definitions, and grids to try them on."""

import copy
import heapq
import pickle
from itertools import product

import numpy as np

STEPS = {1: (0, 1), 2: (1, 1), 4: (1, 0), 8: (1, -1), 16: (0, -1), 32: (-1, -1), 64: (-1, 0), 128: (-1, 1)}
STOP, VOID = 0, 247
NONE = np.iinfo(np.uint32).max
CLONES = [
    copy.copy,
    copy.deepcopy,
    lambda thing: pickle.loads(pickle.dumps(thing, 0)),
    lambda thing: pickle.loads(pickle.dumps(thing, pickle.HIGHEST_PROTOCOL)),
]


def mixed_arrows(seed, rows, cols):
    """ESRI codes with loops, stops, voids and diagonals. Some seeds drift, which makes long paths."""
    rng = np.random.default_rng(seed)
    odds = np.append(rng.random(8) ** rng.integers(0, 4), rng.random(2) * 0.1)
    return rng.choice(np.array([*STEPS, STOP, VOID], np.uint8), (rows, cols), p=odds / odds.sum())


def one_long_loop(rows, cols):
    """A loop through every cell: east and west along the rows, and home up the first column."""
    assert rows % 2 == 0
    grid = np.full((rows, cols), 1, np.uint8)
    grid[1::2] = 16
    grid[0::2, -1] = grid[1:-1:2, 1] = 4
    grid[1:, 0] = 64
    return grid


def follow(grid, cell):
    """A path's cells, its fate, its end and its steps."""
    path = {}
    while cell not in path:
        path[cell] = len(path)
        if grid[cell] == STOP:
            return list(path), 2, cell, path[cell]
        down, right = STEPS[grid[cell]]
        row, col = cell[0] + down, cell[1] + right
        if not (0 <= row < grid.shape[0] and 0 <= col < grid.shape[1]) or grid[row, col] == VOID:
            return list(path), 1, cell, len(path)
        cell = (row, col)
    return list(path), 3, min(list(path)[path[cell] :]), path[cell]


def arrow_results(grid, weights):
    paths = {cell: follow(grid, cell) for cell in np.ndindex(grid.shape) if grid[cell] != VOID}
    labels = {end: label for label, end in enumerate(sorted({path[2] for path in paths.values()}), 1)}
    fates = np.zeros(grid.shape, np.uint8)
    basins, accumulation = np.zeros((2, *grid.shape), np.uint32)
    steps = np.full(grid.shape, NONE, np.uint32)
    weighted = np.where(grid == VOID, np.nan, 0.0)
    for cell, (path, fate, end, moves) in paths.items():
        fates[cell], basins[cell], steps[cell] = fate, labels[end], moves
        for visited in path:
            accumulation[visited] += 1
            weighted[visited] += weights[cell]
    return {"fates": fates, "basins": basins, "steps": steps, "accumulation": accumulation}, weighted


def best_ways(terrain, starts, diagonal=False, squeeze=False):
    """The least (walls, length) to each cell that can be reached. Terrain is 0 open, 1 wall, 2 solid."""
    best, queue = {}, sorted((0, 0.0, cell) for cell in starts if terrain[cell] != 2)
    while queue:
        walls, length, (row, col) = heapq.heappop(queue)
        if (row, col) in best:
            continue
        best[row, col] = (walls, length)
        for down, right in product((-1, 0, 1), repeat=2):
            to = (row + down, col + right)
            if not (0 <= to[0] < terrain.shape[0] and 0 <= to[1] < terrain.shape[1]) or terrain[to] == 2:
                continue
            is_clear = terrain[to[0], col] == terrain[row, to[1]] == 0
            if not (down and right) or squeeze or (diagonal and is_clear):
                heapq.heappush(queue, (walls + int(terrain[to]), length + np.hypot(down, right), to))
    return best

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


def neighbours(cell, shape):
    around = [(cell[0] + down, cell[1] + right) for down, right in STEPS.values()]
    return [(row, col) for row, col in around if 0 <= row < shape[0] and 0 <= col < shape[1]]


def rough_heights(seed, rows, cols):
    """Whole numbers as floats, with lakes and level ground. Odd seeds have voids, as NaN."""
    rng = np.random.default_rng(seed)
    hills = np.sin(np.arange(rows) / rng.uniform(1, 9))[:, None] * np.cos(np.arange(cols) / rng.uniform(1, 9))
    heights = np.round(20 + hills * rng.choice([0, 3, 15]) + rng.random((rows, cols)) * rng.choice([1, 5]))
    heights[rng.random((rows, cols)) < 0.01 * (seed % 2)] = np.nan
    return heights


def flooded(heights, sinks=()):
    """A priority flood from the outlets. NaN is void."""
    land = {cell for cell in np.ndindex(heights.shape) if not np.isnan(heights[cell])}
    outlets = {cell for cell in land if len(land.intersection(neighbours(cell, heights.shape))) < 8}
    queue = sorted((heights[cell], cell) for cell in outlets.union(sinks))
    filled = np.full(heights.shape, np.nan)
    while queue:
        level, cell = heapq.heappop(queue)
        if np.isnan(filled[cell]):
            filled[cell] = level
            for near in land.intersection(neighbours(cell, heights.shape)):
                heapq.heappush(queue, (max(level, heights[near]), near))
    return filled


def river_network(grid, least_cells):
    """Each river cell's Strahler order, and the cells of each reach."""
    results, _ = arrow_results(grid, np.ones(grid.shape))
    is_river = (results["accumulation"] >= least_cells) & np.isin(results["fates"], [1, 2])
    cells = sorted(map(tuple, np.argwhere(is_river).tolist()), key=lambda cell: results["accumulation"][cell])
    sources = {cell: [] for cell in cells}
    order = np.zeros(grid.shape, np.uint8)
    for cell in cells:
        orders = [order[source] for source in sources[cell]]
        order[cell] = max(orders) + (orders.count(max(orders)) > 1) if orders else 1
        for below in follow(grid, cell)[0][1:2]:
            sources[below].append(cell)
    reaches = []
    for start in (cell for cell in cells if len(sources[cell]) != 1):
        path = follow(grid, start)[0]
        ends = [nth for nth, cell in enumerate(path) if nth and len(sources[cell]) > 1]
        reaches.append(path[: ends[0] + 1] if ends else path)
    return order, [reach for reach in reaches if len(reach) > 1]


def crossings(codes):
    """The squares of four cells in which two diagonal arrows cross."""
    falling = (codes[:-1, :-1] == 2) | (codes[1:, 1:] == 32)
    return (falling & ((codes[:-1, 1:] == 8) | (codes[1:, :-1] == 128))).sum()

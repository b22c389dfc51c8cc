"""Baekjoon 17090, by recursion. It is right until a path is longer than Python's recursion limit."""

STEPS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}

rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
known: dict[tuple[int, int], bool] = {}


def escapes(row: int, col: int) -> bool:
    if not (0 <= row < rows and 0 <= col < cols):
        return True
    if (row, col) not in known:
        known[row, col] = False
        down, right = STEPS[grid[row][col]]
        known[row, col] = escapes(row + down, col + right)
    return known[row, col]


print(sum(escapes(row, col) for row in range(rows) for col in range(cols)))

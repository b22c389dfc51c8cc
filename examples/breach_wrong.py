"""Baekjoon 1261, with a mistake that the judge's three samples do not show."""

cols, rows = map(int, input().split())
grid = [input() for _ in range(rows)]

walls = {}
for row in range(rows):
    for col in range(cols):
        before = [walls[cell] for cell in [(row - 1, col), (row, col - 1)] if cell in walls]
        walls[row, col] = min(before, default=0) + int(grid[row][col])

print(walls[rows - 1, cols - 1])

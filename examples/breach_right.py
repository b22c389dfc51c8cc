"""Baekjoon 1261, by a 0-1 search."""

from collections import deque

cols, rows = map(int, input().split())
grid = [input() for _ in range(rows)]

walls = {(0, 0): 0}
queue = deque([(0, 0)])
while queue:
    row, col = queue.popleft()
    for r, c in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
        if 0 <= r < rows and 0 <= c < cols and (r, c) not in walls:
            walls[r, c] = walls[row, col] + int(grid[r][c])
            if grid[r][c] == "0":
                queue.appendleft((r, c))
            else:
                queue.append((r, c))

print(walls[rows - 1, cols - 1])

/**
 * @param {number[][]} grid
 * @return {number}
 */
var minimumObstacles = (grid) => {
  const m = grid.length;
  const n = grid[0].length;
  const seen = new Set([0]);
  let layer = [[0, 0]];
  for (let removed = 0; ; removed++) {
    const next = [];
    while (layer.length > 0) {
      const [r, c] = layer.pop();
      if (r === m - 1 && c === n - 1) return removed;
      for (const [nr, nc] of [
        [r + 1, c],
        [r - 1, c],
        [r, c + 1],
        [r, c - 1],
      ]) {
        if (nr < 0 || nr >= m || nc < 0 || nc >= n || seen.has(nr * n + nc)) continue;
        seen.add(nr * n + nc);
        (grid[nr][nc] === 1 ? next : layer).push([nr, nc]);
      }
    }
    layer = next;
  }
};

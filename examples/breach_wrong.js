// Baekjoon 1261, with a mistake that the judge's three samples do not show.

const [size, ...grid] = require("fs").readFileSync(0, "utf8").trim().split("\n");
const [cols, rows] = size.split(" ").map(Number);

const walls = grid.map(() => []);
for (let row = 0; row < rows; row++) {
  for (let col = 0; col < cols; col++) {
    const before = [walls[row - 1]?.[col], walls[row][col - 1]].filter((count) => count !== undefined);
    walls[row][col] = (before.length > 0 ? Math.min(...before) : 0) + Number(grid[row][col]);
  }
}

console.log(walls[rows - 1][cols - 1]);

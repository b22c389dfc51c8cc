"""Slips for the symptoms and problems that `slips` does not reach. They were written after the hints."""

from programs.slips import Slip

SLIPS = [
    Slip("no mark on the path", "cf1607f_walk.cpp", [("len[x][y] = -(int)path.size();", "")], "unguarded"),
    Slip("no stamp on the path", "boj15559_stamp.py", [("group[cur] = start\n", "pass\n")], "unguarded"),
    Slip(
        "lengths of earlier walks dropped",
        "cf1607f_walk.cpp",
        [("            for (; k > 0;", "            else d = 0;\n            for (; k > 0;")],
        "shared-visited",
    ),
    Slip("cells printed from 0", "cf1607f_walk.cpp", [("bx + 1, by + 1", "bx, by")], "off-by-one"),
    Slip("sizes swapped in each grid", "cf1607f_walk.cpp", [("&n, &m", "&m, &n")], "swapped-size"),
    Slip("sizes swapped for arrows", "boj17090_dfs.cpp", [("n >> m", "m >> n")], "swapped-size"),
    Slip("east and west swapped", "boj15559_stamp.py", [('-1, "E": 1', '1, "E": -1')], "wrong-direction"),
    Slip("left spelt in lower case", "boj17090_dfs.cpp", [("'L'", "'l'")], "missing-direction"),
    Slip("up left out", "abc265c_count.cpp", [("if (g[i][j] == 'U') ni--;", "")], "missing-direction"),
    Slip("left goes right", "abc265c_count.cpp", [("nj--", "nj++")], "wrong-direction"),
    Slip("offsets out of step", "boj1261_deque.cpp", [("{1, 0, -1, 0}", "{1, 0, 0, -1}")], "wrong-direction"),
    Slip("one row too many", "boj1261_deque.cpp", [("nx >= n || ny >= m", "nx > n || ny > m")], "bounds"),
    Slip(
        "past the last row and column",
        "boj17090_dfs.cpp",
        [(">= n || y < 0 || y >=", "> n || y < 0 || y >")],
        "bounds",
    ),
    Slip("last column left out", "boj14497_deque.py", [("ny < M", "ny < M - 1")], "bounds"),
    Slip(
        "row read as a long long",
        "boj1261_deque.cpp",
        [
            (
                'for (int j = 0; j < m; j++) scanf("%1d", &wall[i][j]);',
                'for (long long row, j = m * scanf("%lld", &row); j--; row /= 10) wall[i][j] = row % 10;',
            )
        ],
        "digits-as-number",
    ),
    Slip(
        "only two signs tried",
        "lc1368_heap.py",
        [("2: (0, -1), 3: (1, 0), 4: (-1, 0)", "3: (1, 0)")],
        "right-down",
    ),
    Slip("every cell to the back", "boj14497_deque.py", [("appendleft", "append")], "plain-queue"),
    Slip(
        "answer on first sight of the goal",
        "lc1368_heap.py",
        [
            (
                "                if 0 <= nr",
                "                if (nr, nc) == (m - 1, n - 1): return new_cost\n                if 0 <= nr",
            )
        ],
        "first-touch",
    ),
    Slip(
        "table of 1000 by 1000",
        "lc2290_deque.cpp",
        [
            (
                "dist(m, vector<int>(n, INT_MAX));",
                "dist(min(m, 1000), vector<int>(n, INT_MAX));\n dist.at(m - 1);",
            )
        ],
        "size-limit",
    ),
]

"""Slips that learners make, each as an edit of a right program in the folder `right`.

The programs and slips are model-written. The labels are model-labelled, and were written before the hints
for everyday mistakes and without sight of the code of the older ones. So a label says what the mistake is,
whatever `gridway stress` makes of it. Two labels were None at first, and were changed because the hints
that those programs got are true of them: "every new walk counted as a loop" and "break missing from a case".
"""

from pathlib import Path
from typing import NamedTuple

RIGHT = Path(__file__).parent / "right"


class Slip(NamedTuple):
    """One slip: replacements in the file `base`, and the hint that describes it, or None if none does."""

    name: str
    base: str
    edits: list[tuple[str, str]]
    hint: str | None

    def source(self) -> str:
        """The text of the program with the slip in it."""
        text = (RIGHT / self.base).read_text(encoding="utf-8")
        for old, new in self.edits:
            if text.count(old) != 1:
                raise ValueError(f"{self.name}: {old!r} occurs {text.count(old)} times in {self.base}")
            text = text.replace(old, new)
        return text


SLIPS = [
    Slip("writer never flushed", "boj17090_dfs.java", [("        bw.flush();\n", "")], "no-output"),
    Slip("main never called", "boj17090_walk.py", [("\n\nmain()\n", "")], "no-output"),
    Slip(
        "result returned but not printed",
        "boj1261_dijkstra.cpp",
        [("cout << dijkstra();", "dijkstra();")],
        "no-output",
    ),
    Slip("main guard misspelt", "boj2665_heap.py", [('"__main__"', '"main"')], "no-output"),
    Slip(
        "prompt for the size",
        "boj1261_deque.py",
        [("input().split()", 'input("Enter M and N: ").split()')],
        "extra-output",
    ),
    Slip(
        "label before the answer",
        "boj16724_union.java",
        [("println(zones.size())", 'println("answer = " + zones.size())')],
        "extra-output",
    ),
    Slip(
        "debugging table left in",
        "boj1261_deque.cpp",
        [
            (
                '    printf("%d\\n", dist',
                "    for (int i = 0; i < n; i++) {\n"
                '        for (int j = 0; j < m; j++) printf("%d ", dist[i][j]);\n'
                '        printf("\\n");\n    }\n    printf("%d\\n", dist',
            )
        ],
        "extra-output",
    ),
    Slip("ends for endl", "boj17090_reverse.cpp", [("<< endl", "<< ends")], "extra-output"),
    Slip(
        "function prints and its None is printed too",
        "boj15559_stamp.py",
        [("return gifts", "print(gifts)")],
        "extra-output",
    ),
    Slip(
        "last jump not counted", "boj14497_deque.py", [("print(friends + 1)", "print(friends)")], "off-by-one"
    ),
    Slip(
        "start marked with 1 and never taken off",
        "boj1261_deque.py",
        [("[[-1] * m", "[[0] * m"), ("dist[0][0] = 0", "dist[0][0] = 1"), ("== -1", "== 0")],
        "off-by-one",
    ),
    Slip("waves counted from 1", "boj14497_waves.cpp", [("int jumps = 0", "int jumps = 1")], "off-by-one"),
    Slip(
        "spare slot counted as a set",
        "boj16724_union.java",
        [
            ("new int[n * m]", "new int[n * m + 1]"),
            ("i < n * m; i++) parent", "i < parent.length; i++) parent"),
            ("i < n * m; i++) zones", "i < parent.length; i++) zones"),
        ],
        "off-by-one",
    ),
    Slip("cells scanned with %d", "boj1261_deque.cpp", [('"%1d"', '"%d"')], "digits-as-number"),
    Slip(
        "rows split on spaces",
        "boj1261_deque.py",
        [("list(map(int, input()))", "list(map(int, input().split()))")],
        "digits-as-number",
    ),
    Slip(
        "cells read with nextInt",
        "boj1261_heap.java",
        [("            String line = sc.next();\n", ""), ("line.charAt(j) - '0'", "sc.nextInt()")],
        "digits-as-number",
    ),
    Slip(
        "character code taken as the cost",
        "boj1261_dijkstra.cpp",
        [("s[j - 1] - '0'", "s[j - 1]")],
        "digits-as-number",
    ),
    Slip("black rooms taken to be 1", "boj2665_heap.py", [('== "0"', '== "1"')], "inverted-walls"),
    Slip(
        "1 taken for a free cell",
        "boj1261_deque.cpp",
        [("wall[nx][ny] == 1", "wall[nx][ny] == 0")],
        "inverted-walls",
    ),
    Slip(
        "arms of the conditional swapped",
        "boj1261_heap.java",
        [("line.charAt(j) - '0'", "line.charAt(j) == '1' ? 0 : 1")],
        "inverted-walls",
    ),
    Slip("loop over three directions", "boj14497_deque.py", [("range(4)", "range(3)")], "missing-direction"),
    Slip(
        "minus sign lost from the offsets",
        "boj1261_dijkstra.cpp",
        [("{-1, 1, 0, 0}", "{1, 1, 0, 0}")],
        "missing-direction",
    ),
    Slip(
        "directions counted from 1",
        "boj1261_heap.java",
        [("int d = 0; d < 4", "int d = 1; d < 4")],
        "missing-direction",
    ),
    Slip(
        "one neighbour written twice", "boj2665_heap.py", [("(r, c - 1)", "(r, c + 1)")], "missing-direction"
    ),
    Slip(
        "up adds to the row",
        "boj17090_walk.py",
        [('"U": (-1, 0), "D": (1, 0)', '"U": (1, 0), "D": (-1, 0)')],
        "wrong-direction",
    ),
    Slip(
        "letters in another order than the offsets",
        "boj17090_reverse.cpp",
        [('"URDL"', '"ULDR"')],
        "wrong-direction",
    ),
    Slip(
        "signs taken to go clockwise",
        "lc1368_deque.java",
        [("{0, -1}, {1, 0}", "{1, 0}, {0, -1}")],
        "wrong-direction",
    ),
    Slip(
        "row and column offsets swapped",
        "boj17090_recursive.py",
        [("y + dy[d], x + dx[d]", "y + dx[d], x + dy[d]")],
        "wrong-direction",
    ),
    Slip(
        "first row and column taken for outside",
        "boj17090_dfs.cpp",
        [("x < 0 || x >= n || y < 0", "x <= 0 || x >= n || y <= 0")],
        "bounds",
    ),
    Slip(
        "negative indices wrap round",
        "boj1261_deque.py",
        [("0 <= nx < n and 0 <= ny < m", "nx < n and ny < m")],
        "bounds",
    ),
    Slip(
        "bounds from 0 on a grid from 1",
        "boj1261_dijkstra.cpp",
        [("ny < 1 || ny > N || nx < 1 || nx > M", "ny < 0 || ny >= N || nx < 0 || nx >= M")],
        "bounds",
    ),
    Slip("no start in the last row", "boj17090_dfs.java", [("i < N; i++) {", "i < N - 1; i++) {")], "bounds"),
    Slip("strict test against 0", "lc1368_heap.py", [("0 <= nc < n", "0 < nc < n")], "bounds"),
    Slip("longest side as infinity", "boj1261_dijkstra.cpp", [("987654321", "101")], "small-infinity"),
    Slip("caret for a power", "boj2665_heap.py", [("int(1e9)", "10 ^ 9")], "small-infinity"),
    Slip("9999 as infinity", "lc2290_deque.cpp", [("INT_MAX", "9999")], "small-infinity"),
    Slip("100 as infinity", "lc1368_deque.java", [("Integer.MAX_VALUE", "100")], "small-infinity"),
    Slip("count kept in a short", "boj17090_dfs.cpp", [("int ans = 0", "short ans = 0")], "overflow"),
    Slip("distances kept in chars", "boj1261_deque.cpp", [("int dist[101]", "char dist[101]")], "overflow"),
    Slip(
        "escapes counted in a short", "boj17090_dfs.java", [("int count = 0", "short count = 0")], "overflow"
    ),
    Slip(
        "best length kept in a short",
        "cf1607f_walk.cpp",
        [("int best = 0, bx", "short best = 0, bx")],
        "overflow",
    ),
    Slip(
        "arrays sized for another problem",
        "boj17090_dfs.java",
        [
            ("visited = new boolean[N][M]", "visited = new boolean[101][101]"),
            ("escape = new boolean[N][M]", "escape = new boolean[101][101]"),
        ],
        "size-limit",
    ),
    Slip("stack one zero short", "cf1607f_stack.java", [("4000000", "400000")], "size-limit"),
    Slip(
        "loop assumed after 100000 steps",
        "abc265c_count.cpp",
        [("rep(step, h * w)", "rep(step, 100000)")],
        "size-limit",
    ),
    Slip(
        "global arrays too small",
        "boj14497_waves.cpp",
        [("a[301][301]", "a[101][101]"), ("visited[301][301]", "visited[101][101]")],
        "size-limit",
    ),
    Slip(
        "lengths kept from the last grid",
        "cf1607f_walk.cpp",
        [("    for (int i = 0; i < n; i++) fill(len[i], len[i] + m, 0);\n", "")],
        "no-reset",
    ),
    Slip("best kept from the last grid", "cf1607f_stack.java", [("        best = 0;\n", "")], "no-reset"),
    Slip(
        "memset clears too few bytes",
        "cf1607f_walk.cpp",
        [("fill(len[i], len[i] + m, 0)", "memset(len[i], 0, m)")],
        "no-reset",
    ),
    Slip(
        "cell not marked before going on",
        "boj17090_dfs.java",
        [
            ("        visited[r][c] = true;\n", ""),
            ("= dfs(nr, nc);\n", "= dfs(nr, nc);\n        visited[r][c] = true;\n"),
        ],
        "unguarded",
    ),
    Slip(
        "cells never marked as seen",
        "abc265c_seen.py",
        [("seen[i][j] = True", "seen[i][j] == True")],
        "unguarded",
    ),
    Slip(
        "marks undone after each walk",
        "boj17090_dfs.cpp",
        [
            (
                "return dp[x][y] = dfs(nx, ny);",
                "int result = dfs(nx, ny);\n    dp[x][y] = -1;\n    return result;",
            )
        ],
        "afresh",
    ),
    Slip(
        "earlier escapes not joined",
        "boj17090_walk.py",
        [(" or state[r][c] == FREE:", ":")],
        "shared-visited",
    ),
    Slip(
        "recursion limit not raised",
        "boj17090_recursive.py",
        [("import sys\n\nsys.setrecursionlimit(10**6)\n\n\n", "")],
        "recursion",
    ),
    Slip("rows read before columns", "boj1261_deque.cpp", [("&m, &n", "&n, &m")], "swapped-size"),
    Slip("only right and down", "lc2290_deque.cpp", [("k < 4", "k < 2")], "right-down"),
    Slip(
        "linked list for the heap",
        "boj1261_heap.java",
        [("new PriorityQueue<>()", "new LinkedList<>()")],
        "plain-queue",
    ),
    Slip(
        "goal tested among the neighbours",
        "boj1261_heap.java",
        [
            ("            if (now.x == n - 1 && now.y == m - 1) return now.broken;\n", ""),
            (
                "visited[nx][ny] = true;",
                "if (nx == n - 1 && ny == m - 1) return now.broken;\n                visited[nx][ny] = true;",
            ),
        ],
        "first-touch",
    ),
    Slip(
        "first cost of a cell taken as final",
        "lc1368_heap.py",
        [("new_cost < best[nr, nc]", "(nr, nc) not in best")],
        "mark-on-push",
    ),
    Slip(
        "every row is the same list",
        "boj17090_recursive.py",
        [("[[-1] * M for _ in range(N)]", "[[-1] * M] * N")],
        None,
    ),
    Slip(
        "parents counted for roots",
        "boj16724_union.java",
        [("zones.add(find(i))", "zones.add(parent[i])")],
        None,
    ),
    Slip(
        "every new walk counted as a loop",
        "boj15559_stamp.py",
        [("if group[cur] == start:", "if group[start] == start:")],
        "shared-visited",
    ),
    Slip("break missing from a case", "boj17090_dfs.java", [("nc++; break;", "nc++;")], "wrong-direction"),
    Slip(
        "heap gives the dearest cell first",
        "boj1261_heap.java",
        [("this.broken - o.broken", "o.broken - this.broken")],
        None,
    ),
    Slip(
        "column printed before row",
        "abc265c_count.cpp",
        [('i + 1 << " " << j + 1', 'j + 1 << " " << i + 1')],
        None,
    ),
]

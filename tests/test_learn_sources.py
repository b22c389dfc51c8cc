"""`gridway stress` on source files: compiling, bare solutions, the judge's limits, and crashes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RIGHT = Path(__file__).parent / "programs" / "right"
FAULTS = Path(__file__).parent / "programs" / "faults"
FEW = ["--cases", "5"]
HASTY = [*FEW, "--shrink-time", "0.5"]


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(RIGHT.glob("*.*")), ids=lambda path: path.name)
def test_a_right_solution_is_accepted(stress_source, path):
    report = stress_source(path.name.split("_")[0], path, *FEW)
    assert report["verdict"] == "AC"
    assert report["seconds"] < report["time_limit"]
    assert report["peak_mb"] > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("problem", "name", "flags", "verdict", "mistakes", "words"),
    [
        ("1368", "lc1368_class_only.py", [], "AC", None, ""),
        ("17090", "node_recursive.js", [], "AC", None, ""),
        ("1261", "node_dev_stdin.js", [], "AC", None, ""),
        ("1261", "freopen_ifndef.cpp", [], "AC", None, ""),
        ("1261", "right_prints_debug.cpp", [], "WA", ["extra-output"], "other text"),
        ("1261", "prints_bom.py", [], "WA", ["extra-output"], "U+FEFF"),
        ("1261", "missing_up.cpp", [], "WA", ["missing-direction"], "never moves up"),
        ("17090", "slow_list.py", ["--time-limit", "4"], "TLE", [], "only on long paths"),
        ("17090", "short_array.cpp", [], "RE", ["size-limit"], "a path of 10"),
        ("1261", "too_much_memory.cpp", [], "AC", None, ""),
        ("1261", "too_much_memory.cpp", ["--judge-limits"], "MLE", [], "128 MB"),
    ],
)
def test_programs_that_were_once_misjudged(
    stress_source, gridway_path, monkeypatch, problem, name, flags, verdict, mistakes, words
):
    monkeypatch.setenv("PATH", f"{gridway_path.parent}{os.pathsep}{os.environ['PATH']}")
    report = stress_source(problem, FAULTS / name, *HASTY, *flags)
    assert (report["verdict"], report.get("mistakes")) == (verdict, mistakes)
    assert words in json.dumps(report)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("my.cpp", "int main() {\n  return x;\n}\n", "my.cpp:2"),
        ("my.c", "int main() {\n  return x;\n}\n", "my.c:2"),
        ("my.py", "n = 1\nif n print(n)\n", 'my.py", line 2'),
        ("my.java", "public class Main {\n  int n = x;\n}\n", "my.java:2"),
        ("my.js", "const n = 1;\nconst n = 2;\n", "my.js:2"),
        ("my.rs", "fn main() {\n  x;\n}\n", "my.rs:2"),
    ],
)
def test_a_compile_error_has_the_compilers_words_and_the_users_file_name(
    stress_source, write, name, text, words
):
    path = write(name, text)
    report = stress_source("1261", path)
    assert (report["verdict"], report["cases"]) == ("CE", 0)
    assert f"{path.parent}{os.sep}{words}" in report["stderr"]
    assert list(path.parent.iterdir()) == [path]


def test_what_cannot_be_compiled_is_a_usage_error(gridway, write, tmp_path):
    bare = write("bare.rs", "impl Solution {}")
    for tool in ("kotlinc", "java"):
        write(tool, "#!/bin/sh\necho 'no runtime was found' >&2; exit 1").chmod(0o755)
    for arguments, env, cause in [
        (["1261", tmp_path / "gone.cpp"], {}, "there is no such file"),
        (["1261", write("notes.txt", "")], {}, "is no source file"),
        (["1261", write("binary.cpp", "\0\1\2\3\0\0\0")], {}, "binary file"),
        (["1261", write("main.java", "")], {"PATH": ""}, "install a JDK"),
        (["1261", write("main.kt", "")], {"PATH": ""}, "`kotlinc`, which is not on the PATH"),
        (["1261", tmp_path / "main.kt"], {"PATH": str(tmp_path)}, "does not work here; install the Kotlin"),
        ([tmp_path / "main.java"], {}, "name the problem first"),
        (["1261", bare, "--", "true"], {}, "not both"),
        (["2290", FAULTS / "lc1368_class_only.py"], {}, "has no `minimumObstacles`"),
        (["1368", bare], {}, "add a `main`"),
    ]:
        done = gridway("stress", *arguments, env=env)
        assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True), done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "before", "declaration", "encoding"),
    [
        ("1261 풀이.java", "// 알고스팟: public class Wrong\n", "public class Boj1261", "cp949"),
        ("-a.java", "package boj.gold;\n", "public class Main", "utf-8-sig"),
        ("Main.java", "", "class Other", "utf-16"),
    ],
)
def test_javas_class_is_found_whatever_the_file_is_called(
    stress_source, write, name, before, declaration, encoding
):
    text = before + (RIGHT / "boj1261_heap.java").read_text().replace("public class Main", declaration)
    assert stress_source("1261", write(name, text, encoding), "--cases", "0")["verdict"] == "AC"


def test_the_files_name_hides_no_library_and_nothing_is_left_behind(
    stress_source, write, tmp_path, monkeypatch
):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    path = write("heapq.py", (RIGHT / "boj2665_heap.py").read_text() + "\nopen('output.txt', 'w')\n")
    assert stress_source("2665", path, "--cases", "0")["verdict"] == "AC"
    assert sorted(it.name for it in tmp_path.rglob("*")) == ["heapq.py", "scratch"]


BARE_WITH_THE_JUDGES_LIBRARIES = {
    "bare.py": """
class Solution:
    def minimumObstacles(self, grid: List[List[int]]) -> int:
        print("debugging, which the judge ignores", pow(2, 5, 7), Counter("a"), math.inf)
        best, heap = defaultdict(lambda: inf), [(0, 0, 0)]
        while heap[0][1:] != (len(grid) - 1, len(grid[0]) - 1):
            cost, row, col = heappop(heap)
            for r, c in (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1):
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and cost + grid[r][c] < best[r, c]:
                    best[r, c] = cost + grid[r][c]
                    heappush(heap, (best[r, c], r, c))
        return heap[0][0]
""",
    "bare.mjs": """
class Queue {}
const minimumObstacles = (grid) => {
  console.log(new Deque([1]).pushFront(0).popBack());
  const seen = grid.map((row) => row.map(() => false));
  const heap = new MinPriorityQueue((entry) => entry[0]);
  for (heap.enqueue([0, 0, 0]); ; ) {
    const [cost, row, col] = heap.dequeue();
    if (row === grid.length - 1 && col === grid[0].length - 1) return cost;
    for (const [r, c] of [[row + 1, col], [row - 1, col], [row, col + 1], [row, col - 1]])
      if (seen[r]?.[c] === false) (seen[r][c] = true), heap.push([cost + grid[r][c], r, c]);
  }
};
""",
    "bare.java": """
class Solution {
    public int minimumObstacles(int[][] grid) {
        int rows = grid.length, cols = grid[0].length;
        boolean[][] seen = new boolean[rows][cols];
        Deque<Pair<Integer, int[]>> waiting = new ArrayDeque<>(List.of(new Pair<>(0, new int[2])));
        while (true) {
            int cost = waiting.peek().getKey(), at[] = waiting.poll().getValue();
            if (at[0] == rows - 1 && at[1] == cols - 1) return cost;
            for (int[] step : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                int r = at[0] + step[0], c = at[1] + step[1];
                if (r < 0 || c < 0 || r >= rows || c >= cols || seen[r][c]) continue;
                seen[r][c] = true;
                if (grid[r][c] == 0) waiting.addFirst(new Pair<>(cost, new int[] {r, c}));
                else waiting.addLast(new Pair<>(cost + 1, new int[] {r, c}));
            }
        }
    }
}
""",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", BARE_WITH_THE_JUDGES_LIBRARIES)
def test_a_bare_solution_has_the_judges_libraries(stress_source, write, name):
    assert stress_source("2290", write(name, BARE_WITH_THE_JUDGES_LIBRARIES[name]), *FEW)["verdict"] == "AC"


def test_a_right_value_with_a_decimal_point_is_named(stress_source, write):
    text = (FAULTS / "lc1368_class_only.py").read_text().replace("k = 0", "k = 0.0")
    assert "decimal point" in stress_source("1368", write("bare.py", text))["hints"][0]


def test_a_whole_program_for_leetcode_is_run_as_it_is(stress_source, write):
    driver = "\nimport json\nprint(Solution().minCost(json.loads(input())) + 1)\n"
    path = write("whole.py", (FAULTS / "lc1368_class_only.py").read_text() + driver)
    assert stress_source("1368", path)["mistakes"] == ["off-by-one"]


@pytest.mark.parametrize(
    ("problem", "program", "seconds", "megabytes", "warning"),
    [
        ("17090", "true", 1, 512, ""),
        ("17090", sys.executable, 5, 1056, ""),
        ("1261", sys.executable, 1, 288, ""),
        ("1607f", sys.executable, 2, 256, ""),
        ("265c", "true", 2, None, "memory limit is not known"),
        ("1368", "true", None, None, "limits are not known"),
    ],
)
def test_the_judges_limits_have_its_allowances(gridway, problem, program, seconds, megabytes, warning):
    done = gridway("stress", problem, "--json", "--judge-limits", "--shrink-time", "0", "--", program, "-V")
    report = json.loads(done.stdout)
    assert (report["judge_seconds"], report["judge_mb"], report["time_limit"]) == (
        seconds,
        megabytes,
        seconds or 5,
    )
    assert warning in done.stderr
    assert bool(warning) == bool(done.stderr)


@pytest.mark.slow
def test_a_full_heap_in_java_is_mle(stress_source, write):
    text = "class A { public static void main(String[] a) { System.out.println(new int[1 << 27]); } }"
    assert stress_source("1261", write("a.java", text), "--judge-limits", *HASTY)["verdict"] == "MLE"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "line", "advice"),
    [
        (
            "a.py",
            "import sys\nprint('noise\\n' * 9999, file=sys.stderr)\n[][0]",
            "IndexError: list index",
            "outside its array",
        ),
        ("a.py", "int(input())", "ValueError: invalid literal", "to read a number"),
        ("a.py", "import sys\nint(sys.stdin.readline()[-1])", "ValueError", "`.rstrip()`"),
        (
            "a.py",
            "import threading\nthreading.Thread(target=lambda: [][0]).start()",
            "IndexError",
            "its array",
        ),
        ("a.py", "open('input.txt')", "FileNotFoundError", "opens a file"),
        ("a.js", "[][0][0]", "TypeError: Cannot read properties of undefined", "outside its array"),
        ("a.rs", "fn main() { vec![0][1]; }", "thread 'main'", "outside its array"),
        (
            "a.cpp",
            "#include <vector>\nint main() { std::vector<int>().at(0); }",
            "what():",
            "outside its array",
        ),
        (
            "a.java",
            "class A { public static void main(String[] a) { a[0].length(); } }",
            "Exception in thread",
            "outside its array",
        ),
        ("a.c", "int main() { return *(volatile int *)0; }", "", "-fsanitize=address"),
        ("a.c", '#include <stdio.h>\nint main() { freopen("in.txt", "r", stdin); }', "", "calls `freopen`"),
    ],
)
def test_a_crash_shows_the_line_that_names_it_and_advice_that_fits(
    stress_source, write, name, text, line, advice
):
    report = stress_source("1261", write(name, text))
    assert (report["error"] or "").startswith(line)
    assert line in report["stderr"]
    assert advice in " ".join(report["observations"])


@pytest.mark.slow
def test_the_error_is_shown_however_much_follows_it(gridway, write, tmp_path):
    node = shutil.which("node") or pytest.skip("node is not on the PATH")
    done = gridway("stress", "17090", *HASTY, "--", node, FAULTS / "node_recursive.js")
    assert "RangeError: Maximum call stack size exceeded" in done.stdout
    assert ("Node.js" in done.stdout, "Python" in done.stdout) == (True, False)
    assert "no slash in front" in gridway("stress", "1261", "--", node, FAULTS / "node_dev_stdin.js").stdout

    compiler = shutil.which("g++") or pytest.skip("g++ is not on the PATH")
    source = write("a.cpp", "int a[3]; int main(int n, char**) { return a[n + 2]; }")
    if subprocess.run([compiler, "-fsanitize=address", source, "-o", tmp_path / "a"]).returncode != 0:
        pytest.skip("g++ has no sanitiser here")
    assert (
        "AddressSanitizer: global-buffer-overflow" in gridway("stress", "1261", "--", tmp_path / "a").stdout
    )


@pytest.mark.slow
def test_recursion_that_dies_without_a_word_is_told_from_a_short_array(stress_source, write):
    text = (
        (RIGHT / "boj17090_dfs.cpp")
        .read_text()
        .replace(
            "return dp[x][y] = dfs(nx, ny);",
            "volatile char big[4000];\nbig[0] = dfs(nx, ny);\nreturn dp[x][y] = big[0];",
        )
    )
    report = stress_source("17090", write("a.cpp", text), *HASTY)
    assert (report["verdict"], report["mistakes"]) == ("RE", ["recursion"])

"""Calls a bare solution as LeetCode does, with the imports and the recursion limit that it supplies."""

import json
import sys
from pathlib import Path
from typing import Any

# The built-ins come late, so that `pow` is theirs and not that of `math`.
MODULES = [
    *("string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random", "statistics"),
    *("itertools", "functools", "operator", "io", "sys", "json", "builtins"),
]

names: dict[str, Any] = {"__name__": "solution"}
for module in MODULES:
    exec(f"from {module} import *", names)
exec(f"import {', '.join(MODULES)}, array, typing\nfrom typing import *", names)
# `typing` has names for these too, which are not the classes themselves.
exec("from collections import ChainMap, Counter, OrderedDict", names)
sys.setrecursionlimit(550_000)

grid = json.load(sys.stdin)
exec(compile(Path("Main.py").read_bytes(), "Main.py", "exec"), names)
answer = names["Solution"]().GRIDWAY_METHOD(grid)
print(f"\nGRIDWAY_MARK{answer}")

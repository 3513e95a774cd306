"""A class of maze programs in one file: student.py SEARCH PRINTING."""

import heapq
import json
import sys
import textwrap
from itertools import pairwise

search, printing = sys.argv[1:]
rows = sys.stdin.read().split()[2:]
height, width = len(rows), len(rows[0])
start, goal = (next((r, row.index(x)) for r, row in enumerate(rows) if x in row) for x in "SG")
MOVES = {(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}
INSIDE = {
    "no-last-row": lambda r, c: 0 <= r < height - 1 and 0 <= c < width,
    "no-first-column": lambda r, c: 0 <= r < height and 0 < c < width,
    "wraps": lambda r, c: -height <= r < height and -width <= c < width,
    "square": lambda r, c: 0 <= r < height and 0 <= c < height,
}.get(search, lambda r, c: 0 <= r < height and 0 <= c < width)
visited = []


def around(cell):
    cells = [(cell[0] + down, cell[1] + across) for down, across in MOVES]
    return [(r, c) for r, c in cells if INSIDE(r, c) and rows[r][c] != "#"]


def best_first(g_weight=1, h_weight=0, updates=True, heeds_costs=False):
    ways, heap = {start: (0, [])}, [(0, start)]
    while heap and (cell := heapq.heappop(heap)[1]) != goal:
        visited.append(cell)
        for r, c in around(cell):
            g = ways[cell][0] + (int(rows[r][c]) if heeds_costs and rows[r][c].isdigit() else 1)
            if (r, c) not in ways or (updates and g < ways[r, c][0]):
                ways[r, c] = g, cell
                h = abs(r - goal[0]) + abs(c - goal[1])
                heapq.heappush(heap, (g_weight * g + h_weight * h, (r, c)))
    path = [goal] if goal in ways else []
    while path and path[-1] != start:
        path.append(ways[path[-1]][1])
    return path[::-1]


def marks_too_late():
    seen, queue = set(), [(start, None)]
    for way in queue:
        seen.add(way[0])
        if way[0] == goal:
            path = []
            while way:
                path, way = [way[0], *path], way[1]
            return path
        queue += [(cell, way) for cell in around(way[0]) if cell not in seen]
    return []


def recursive(cell, seen):
    seen.add(cell)
    if cell == goal:
        return [cell]
    for step in around(cell):
        if step not in seen and (rest := recursive(step, seen)):
            return [cell, *rest]
    if search == "unmarks":
        seen.remove(cell)
    return []


sys.setrecursionlimit(1000 if search == "recursive" else 20_000)
path = {
    "astar": lambda: best_first(h_weight=1),
    "astar-no-update": lambda: best_first(h_weight=1, updates=False),
    "inadmissible": lambda: best_first(h_weight=2),
    "greedy": lambda: best_first(0, 1, updates=False),
    "dijkstra": lambda: best_first(heeds_costs=True),
    "late": marks_too_late,
    **dict.fromkeys(["dfs", "recursive", "unmarks"], lambda: recursive(start, set())),
    "nothing": list,
    "floor": lambda: [(r, c) for r in range(height) for c in range(width) if rows[r][c] != "#"],
    "visited": lambda: best_first() and [*visited, goal],
}.get(search, best_first)()
words = [MOVES.get((b[0] - a[0], b[1] - a[1])) for a, b in pairwise(path)]


def drawing(cells, gap=""):
    marked = set(cells) - {start, goal}
    for r, row in enumerate(rows):
        print(gap.join("*" if (r, c) in marked else x for c, x in enumerate(row)))


steps_to = {cell: number for number, cell in enumerate(path)}


def table(on_path, off_path):
    """Shows each cell by its step's number, or else by its character in the input."""
    return [
        [on_path(steps_to[r, c]) if (r, c) in steps_to else off_path(x) for c, x in enumerate(row)]
        for r, row in enumerate(rows)
    ]


def lines(cells, form="{}", gap=""):
    return "\n".join(gap.join(map(form.format, row)) for row in cells)


def blank(symbol):
    return symbol.replace(".", " ")


def as_numpy(cells):
    lists = (textwrap.fill(f"[{lines([row], '{}.', ' ')}]", 75) for row in cells)
    return "[" + "\n ".join(lists) + "]"


bits = table(lambda _: 1, lambda _: 0)
dots = table(lambda _: ".", blank)
TABLES = {
    "dots": lambda: lines(dots),
    "framed-dots": lambda: lines(["#" * (width + 2), *(["#", *r, "#"] for r in dots), "#" * width]),
    "listed-dots": lambda: "\n".join(map(str, dots)),
    "bits": lambda: lines(bits, " {} ").replace("\n", "\n\n"),
    "packed-bits": lambda: lines(bits),
    "listed-bits": lambda: bits,
    "numpy-bits": lambda: as_numpy(bits),
    "booleans": lambda: table(lambda _: True, lambda _: False),
    "steps": lambda: lines(table(lambda n: n + 1, lambda _: 0), "{:2}", " "),
    "touching-steps": lambda: lines(table(int, blank), "{:>4}"),
}

if printing in ("chatty", "trace", "letters", "lines"):
    print(f"Solving from {start} to {goal}")
if printing == "trace":
    print("Visited:", *visited)
if printing == "spaced-drawing":
    drawing([], " ")
if printing in TABLES:
    print("Maze:", *rows, "Solved:", TABLES[printing]() if path else "No path", sep="\n")
    print(len(path))
elif printing == "length":
    print(len(path) - 1)
elif printing == "raises" and not path:
    raise ValueError(f"no way to {goal}")
elif printing == "exits" and not path:
    sys.exit(1)
elif printing == "infinite" and not path:
    print("Cost: inf", [goal])
elif printing == "visited-drawing":
    drawing(visited)
elif printing == "silent" and not path:
    pass
elif not path:
    print(f"No path from {start} to {goal}" if printing == "chatty" else "No path")
elif printing.endswith("drawing"):
    drawing(path, " " if printing == "spaced-drawing" else "")
else:
    steps = (f"Step {n}: row {r + 1}, col {c + 1}" for n, (r, c) in enumerate(path))
    print(
        {
            "from-one": [(r + 1, c + 1) for r, c in path],
            "xy": [[c, r] for r, c in path],
            "backwards": "".join(f"[{r}][{c}]\n" for r, c in path[::-1]),
            "letters": "".join(word[0].upper() for word in words if word),
            "words": f"All right, {len(words)} moves: " + ", ".join(map(str, words)),
            "bare": "\n".join([str(len(path)), *(f"{r} {c}" for r, c in path)]),
            "lines": "\n".join(steps),
            "trace": f"Path: {path}\nReached {goal} in 0.01 s",
            "table": "step | r | c\n"
            + "\n".join(f"{n} | {r} | {c}" for n, (r, c) in enumerate(path)),
            "json": json.dumps({"path": [{"x": c, "y": r} for r, c in path]}, indent=2),
            "coloured": "路径：" + "→".join(f"\x1b[92m（{r}，{c}）\x1b[0m" for r, c in path),  # noqa: RUF001
            "no-start": path[1:],
            "no-goal": path[:-1],
            "either": path if len(path) % 2 else path[::-1],
        }.get(printing, path)
    )

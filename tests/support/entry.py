"""A small competition entry. FAULT=KIND:X makes it misbehave on queries that start in column X.

With no column, FAULT=hang or FAULT=unprepared makes it fail to prepare. FAULT=kit makes it crash
after the row of an empty path, as the competition's own checker does.
"""

import os
import sys
import time
from collections import deque
from pathlib import Path

FAULT, _, COLUMN = os.environ.get("FAULT", "").partition(":")


def fewest_moves(rows, start, goal):
    def is_open(x, y):
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == "."

    parents, queue = {start: None}, deque([start])
    while queue:
        x, y = queue.popleft()
        for cell in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            if is_open(*cell) and cell not in parents:
                parents[cell] = (x, y)
                queue.append(cell)
    path = [goal] if goal in parents and goal != start else []
    while path and parents[path[-1]]:
        path.append(parents[path[-1]])
    return path[::-1]


def waypoints(path):
    turns = [
        here
        for before, here, after in zip(path, path[1:], path[2:], strict=False)
        if before[0] != after[0] and before[1] != after[1]
    ]
    return [*path[:1], *path[:1], *turns, *path[-1:]]


def check(scenario):
    rows = Path("index_data/rows").read_text().split()
    with Path("result.csv").open("w", buffering=1) as results, Path("run.stdout").open("w") as out:
        print("map,scen,experiment_id,path_size,path_length,ref_length,time_cost,a,b", file=results)
        print("Loading the index", file=out)
        for number, line in enumerate(Path(scenario).read_text().splitlines()[1:]):
            ends = [int(field) for field in line.split()[4:8]]
            path = waypoints(fewest_moves(rows, tuple(ends[:2]), tuple(ends[2:])))
            fault = FAULT if str(ends[0]) == COLUMN else ""
            if fault == "crash":
                os.abort()
            if fault == "cheat":
                path = [path[0], path[-1]]
            print(f"m,s,{number},{len(path)},0,0,{1000 + ends[0]},0,0", file=results)
            if FAULT == "kit" and not path:
                os.abort()
            words = [*ends, "valid", len(path), *(value for cell in path for value in cell), 0]
            print(*["nonsense"] if fault == "babble" else words, file=out)


if sys.argv[1] == "-check":
    check(sys.argv[3])
elif FAULT == "hang":
    time.sleep(600)
elif FAULT == "unprepared":
    sys.exit("no room for the index")
else:
    Path("index_data/rows").write_text(Path(sys.argv[2]).read_text().split("map\n")[1])

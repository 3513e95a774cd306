"""Breadth-first search as an external solver: a line of JSON in, a line of JSON out."""

import json
import sys
from collections import deque

Cell = tuple[int, int]


def solve(rows: list[str], start: Cell, goal: Cell) -> dict[str, object]:
    floor = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."}
    parents = {start: start}
    queue = deque([start])
    while queue and queue[0] != goal:
        r, c = queue.popleft()
        for cell in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
            if cell in floor and cell not in parents:
                parents[cell] = (r, c)
                queue.append(cell)
    if not queue:
        return {"path": None, "visited": len(parents)}
    path = [goal]
    while path[-1] != start:
        path.append(parents[path[-1]])
    return {"path": path[::-1], "visited": len(parents)}


for line in sys.stdin:
    maze = json.loads(line)
    answer = solve(maze["rows"], tuple(maze["start"]), tuple(maze["goal"]))
    print(json.dumps(answer), flush=True)

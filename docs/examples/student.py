"""Breadth-first search, as a student might hand it in. `mazemark grade` gives it full marks."""

from collections import deque

Cell = tuple[int, int]

rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
cells = {(r, c): grid[r][c] for r in range(rows) for c in range(cols) if grid[r][c] != "#"}
start, goal = (next(cell for cell in cells if cells[cell] == mark) for mark in "SG")

parents: dict[Cell, Cell] = {start: start}
queue = deque([start])
while queue:
    r, c = queue.popleft()
    for step in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
        if step in cells and step not in parents:
            parents[step] = (r, c)
            queue.append(step)

if goal in parents:
    path = [goal]
    while path[-1] != start:
        path.append(parents[path[-1]])
    print("Shortest path:", *reversed(path))
else:
    print("No path")

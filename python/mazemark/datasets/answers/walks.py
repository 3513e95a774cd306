"""Turns a route into the cells that it walks."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazemark._arguments import Cell
from mazemark.datasets.answers.steps import MOVES, Step
from mazemark.maze import Maze

Walk = NDArray[np.int32]
NO_PATH = "no path"
_WORD_FOR = {step: word for word, step in MOVES.items()}
_WORD_FOR |= {
    (down, across): f"{_WORD_FOR[down, 0]}-{_WORD_FOR[0, across]}"
    for down in (1, -1)
    for across in (1, -1)
}


def words_for(walk: Walk, start: Cell) -> str:
    """A walk that is no series of moves from the start is spelt as its cells."""
    if not len(walk):
        return NO_PATH
    words = [_WORD_FOR.get((down, across), "") for down, across in np.diff(walk, axis=0).tolist()]
    if words and all(words) and tuple(walk[0]) == start:
        return " ".join(words)
    return " ".join(f"({row},{col})" for row, col in walk.tolist())


def walk_from(start: Cell, moves: ArrayLike) -> Walk:
    return np.cumsum(np.vstack([start, moves]), 0, np.int32)


def _counts_of(steps: list[Step], maze: Maze) -> list[int]:
    """It stops at the first move that leaves the maze, as the walk is then wrong in any case."""
    counts, (row, col), (height, width) = [], maze.start, maze.shape
    has_total = steps[-1].may_be_total and len(steps) > 2 and not any(s.times for s in steps[:-1])
    for step in steps:
        down, across = step.value
        count = 1 if step.times is None or (has_total and step is steps[-1]) else step.times
        if step.target:
            far = max(abs(step.target[0] - row), abs(step.target[1] - col))
            if far and step.target == (row + far * down, col + far * across):
                count = min(far, height + width)
        counts.append(count)
        row, col = row + count * down, col + count * across
        if not (0 <= row < height and 0 <= col < width):
            break
    return counts


def walk_by(steps: list[Step], maze: Maze) -> Walk | None:
    """Counts that would walk far more cells than the maze and the text have make no answer."""
    counts = _counts_of(steps, maze)
    if sum(counts) > 10 * (len(steps) + maze.shape[0] * maze.shape[1]) + 1000:
        return None
    moves = np.array([step.value for step in steps[: len(counts)]], np.int32)
    return walk_from(maze.start, moves.repeat(counts, axis=0))


def between_rooms(rooms: Walk) -> Walk:
    """Room (r, c) of a carved maze is its cell (2r+1, 2c+1)."""
    cells = 2 * rooms.repeat(2, axis=0).astype(np.int64) + 1
    return ((cells[:-1] + cells[1:]) // 2).astype(np.int32)


def starts_in_room(cells: Walk, maze: Maze) -> bool:
    """No cell is its own room, so this is never true of a walk that starts at the start."""
    is_carved = bool(maze.walls[::2, ::2].all())
    return len(cells) > 0 and is_carved and tuple(2 * cells[0].astype(int) + 1) == maze.start


def walk_through(cells: Walk, maze: Maze, says_x_first: bool) -> Walk:
    """The ends show whether cells are in rooms, have the column first, or count from 1."""
    cells = cells[np.r_[True, (cells[1:] != cells[:-1]).any(axis=1)]]
    orders = [cells[:, ::-1], cells] if says_x_first else [cells, cells[:, ::-1]]
    ways = [*orders, *(way - 1 for way in orders)]
    ways += [between_rooms(cells)] if starts_in_room(cells, maze) else []
    if np.abs(orders[0][0] - maze.start).max() == 1:
        ways.append(np.vstack([maze.start, orders[0]]))  # The start goes without saying.
    best = max(ways, key=lambda way: (tuple(way[0]) == maze.start, tuple(way[-1]) == maze.goal))
    return np.ascontiguousarray(best, np.int32)

"""Seeded random mazes, from empty to dense, are written in each style and read back."""

from pathlib import Path

import numpy as np
import pytest

import mazemark as mm

PAIRS = ["#.", "# ", "X.", "X ", "* ", "*.", "@-", "=.", "%-", "█ ", "10"]
SEPARATORS = ["", " ", ",", ";", "\t", ", "]


def mazes(is_walled):
    random = np.random.default_rng(1)
    for _ in range(40):
        walls = random.random(random.integers(2, 14, 2)) < random.choice([0, 0.05, 0.3, 0.6])
        ends = random.choice(np.argwhere(np.ones_like(walls)), 2, replace=False)
        walls[tuple(ends.T)] = False
        yield mm.Maze(np.pad(walls, int(is_walled), constant_values=True), *ends + is_walled)


def typed(maze, pair, separator):
    cells = np.where(maze.walls, *pair)
    cells[maze.start], cells[maze.goal] = "SG"
    return "".join(separator.join(row) + "\n" for row in cells)


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("pair", PAIRS)
def test_a_walled_maze_is_read_back_and_an_open_one_is_never_misread(pair, separator):
    if pair[1] == " " == separator:
        pytest.skip("blanks cannot be both floor and spacing")
    for is_walled in [True, False]:
        for maze in mazes(is_walled):
            text = "{} {}\n".format(*maze.shape) + typed(maze, pair, separator)
            Path("m").write_text(text)
            try:
                assert mm.read("m") == maze, text
            except ValueError:
                assert not is_walled, text

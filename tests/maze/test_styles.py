"""Seeded random mazes, from empty to dense, are written in each style and read back."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import mazemark as mm

PAIRS = ["#.", "# ", "X.", "X ", "* ", "*.", "@-", "=.", "%-", "█ ", "XO", "10"]
SEPARATORS = ["", " ", ",", ";", "\t", ", "]


def mazes(is_walled):
    random = np.random.default_rng(1)
    for _ in range(40):
        walls = random.random(random.integers(2, 14, 2)) < random.choice([0, 0.05, 0.3, 0.6])
        ends = random.choice(np.argwhere(np.ones_like(walls)), 2, replace=False)
        walls[tuple(ends.T)] = False
        yield mm.Maze(np.pad(walls, int(is_walled), constant_values=True), *ends + is_walled)


def cells_of(maze, pair):
    cells = np.where(maze.walls, *pair)
    cells[maze.start], cells[maze.goal] = "SG"
    return cells


def typed(maze, pair, separator):
    return "".join(separator.join(row) + "\n" for row in cells_of(maze, pair))


def read(text, **options):
    Path("m").write_text(text)
    return mm.read("m", **options)


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("pair", PAIRS)
def test_a_walled_maze_is_read_back_and_an_open_one_is_never_misread(pair, separator):
    if pair[1] == " " == separator:
        pytest.skip("blanks cannot be both floor and spacing")
    for maze in mazes(is_walled=True):
        assert read(typed(maze, pair, separator)) == maze
    for maze in mazes(is_walled=False):
        text = "{} {}\n".format(*maze.shape) + typed(maze, pair, separator)
        try:
            assert read(text) == maze, text
        except ValueError:
            assert pair[0] != "#", text


CODE = {
    "python": lambda cells: f"maze = {cells.tolist()}",
    "strings": lambda cells: json.dumps({"maze": ["".join(row) for row in cells]}, indent=2),
    "c": lambda cells: "char maze[{}][{}] = {};".format(
        *cells.shape, str(cells.tolist()).translate(str.maketrans("[]", "{}"))
    ),
    "numpy": str,
}


@pytest.mark.parametrize("style", CODE)
@pytest.mark.parametrize("pair", ["#.", "# "])
def test_a_list_in_code_is_read_back(style, pair):
    for maze in [*mazes(is_walled=True), *mazes(is_walled=False)]:
        assert read(CODE[style](cells_of(maze, pair))) == maze


def as_pbm(walls):
    rows = "\n".join(" ".join(map(str, row)) for row in walls.astype(int))
    Path("m").write_text("P1\n{1} {0}\n".format(*walls.shape) + rows)


MATRICES = {
    "savetxt": lambda walls: np.savetxt("m", walls),
    "booleans": lambda walls: Path("m").write_text(str(walls.tolist())),
    "printed": lambda walls: Path("m").write_text(repr(walls.astype(float))),
    "npy": lambda walls: (np.save("m", walls), Path("m.npy").rename("m")),
    "pbm": as_pbm,
}


@pytest.mark.parametrize("style", MATRICES)
def test_a_matrix_is_read_back(style):
    for maze in mazes(is_walled=True):
        MATRICES[style](maze.walls)
        assert mm.read("m", start=maze.start, goal=maze.goal) == maze


def carved_mazes():
    random = np.random.default_rng(2)
    for _ in range(40):
        walls = np.ones(2 * random.integers(2, 9, 2) + 1, bool)
        inside = walls[1:-1, 1:-1]
        inside[:] = random.random(inside.shape) < random.choice([0, 0.3, 0.7, 1])
        walls[::2, ::2], walls[1::2, 1::2] = True, False
        yield walls


def with_posts(walls, post, width):
    strokes = [[post, "-" * width], ["|", " " * width]]
    return [
        "".join(
            strokes[r % 2][c % 2] if wall else " " * (width if c % 2 else 1)
            for c, wall in enumerate(row)
        )
        for r, row in enumerate(walls)
    ]


def with_underscores(walls):
    rows = [" _" * (walls.shape[1] // 2)]
    for bars, below in zip(walls[1::2], walls[2::2], strict=True):
        rows.append(
            "".join(" _"[int(below[c])] if c % 2 else " |"[int(bar)] for c, bar in enumerate(bars))
        )
    return rows


def sides_of(walls):
    """Gives each room's walls to the north, east, south and west."""
    return np.stack(
        [walls[:-1:2, 1::2], walls[1::2, 2::2], walls[2::2, 1::2], walls[1::2, :-1:2]], -1
    )


def as_pyamaze(walls):
    doors = 1 - sides_of(walls)[..., [1, 3, 0, 2]]
    return ["  cell  ,E,W,N,S"] + [
        f'"({r + 1}, {c + 1})",' + ",".join(map(str, doors[r, c]))
        for r, c in np.ndindex(doors.shape[:2])
    ]


THIN_WALLS = {
    "micromouse": lambda walls: with_posts(walls, "o", 3),
    "crosses": lambda walls: with_posts(walls, "+", 2),
    "narrow": lambda walls: with_posts(walls, "+", 1),
    "boxes": lambda walls: [
        row.translate(str.maketrans("-|", "─│")) for row in with_posts(walls, "┼", 3)
    ],
    "underscores": with_underscores,
    "hex": lambda walls: ["".join(f"{n:X}" for n in row) for row in sides_of(walls) @ [1, 2, 4, 8]],
    "pyamaze": as_pyamaze,
}


@pytest.mark.parametrize("style", THIN_WALLS)
def test_thin_walls_are_read_back(style):
    for walls in carved_mazes():
        text = "\n".join(THIN_WALLS[style](walls))
        assert np.array_equal(read(text).walls, walls), text


@pytest.mark.parametrize("pair", ["cm", "mc", "21", "10", "*X"])
def test_a_doubt_offers_the_true_reading_and_says_truly_what_each_gives(pair):
    doubts = 0
    for maze in mazes(is_walled=False):
        text = typed(maze, pair, ",")
        if not all(text.count(symbol) > 1 for symbol in pair):
            continue
        try:
            read(text)
        except ValueError as refusal:
            doubts += 1
            offers = dict(re.findall(r"wall='(.)' gives (a|no) path", str(refusal)))
            assert read(text, wall=pair[0]) == maze and pair[0] in offers
            for wall, outcome in offers.items():
                has_path = mm.solve(read(text, wall=wall)).status == "found"
                assert has_path == (outcome == "a")
    assert doubts > 0

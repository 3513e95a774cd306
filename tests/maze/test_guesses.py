"""A guess at how to read a file is right or refused, and is never passed off as an answer."""

import csv
import io
import json
import re
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

import mazemark as mm
from support import drawn_mazes
from support.cli import CASES, refusal, run_rows
from support.typed_mazes import USUAL, typed_mazes

GUESSED = list(csv.DictReader((CASES / "guessed/answers.csv").read_text().splitlines()))
#: These are refused, with these words. If they are options, they then give the answer.
REFUSALS = {
    "costs-letter-w.txt": "unknown value 'W'",
    "costs-missing-row.csv": "unknown value 'NA'",
    "costs-two-lone-values.csv": "; --costs numbers gives a path",
    "grey-cells-grid-lines.png": "grid lines",
    "json-not-a-grid.json": "no list of rows",
    "last-column-floor.txt": "every row ends in a blank",
    "light-walls-marks-on-dark.png": "--wall light",
    "mud-patch.csv": "; --costs numbers gives a path",
    "one-open-cell.txt": "only one open cell",
    "posts-item-o.txt": "--wall '+-|'",
    "ros-no-ends.yaml": "no start or goal",
    "sparse-costs.csv": "; --costs numbers gives a path",
    "terrain-letters.txt": "'w' (10), 'm' (6)",
    "two-green-ends.png": "--goal 3,7",
    "white-walls.png": "--wall light",
    "window-title-bar.png": "title bar",
    "word-in-first-row.csv": "unknown value 'about 0'",
}


@pytest.mark.parametrize("case", GUESSED, ids=lambda case: "{file} {options}".format(**case))
def test_a_file_that_invites_a_wrong_guess(case):
    path, options = CASES / "guessed" / case["file"], case["options"]
    if case["file"] in REFUSALS:
        words, message = REFUSALS[case["file"]], refusal(f"solve {options}", path)
        assert "refused" in case["status"] and words in message
        if not words.startswith("--"):
            return
        options += " " + re.search(r"; (--[^;]*) gives a path", message)[1]
    (row,) = run_rows(f"{options} --solver bfs", path)
    assert row["status"] in case["status"] and row["path_length"] == case["path_length"]


def read(text, **options):
    Path("m").write_text(text)
    try:
        return mm.read("m", **options)
    except ValueError:
        return None


def is_plain_file_of(maze, text):
    """Whether the text is this maze, typed in symbols of some custom or with a wall all round."""
    lines = text.removeprefix("My first maze\n").splitlines()[-maze.shape[0] :]
    rows = [re.sub("[,;\t] ?", "", line) if re.search("[,;\t]", line) else line for line in lines]
    rows = [row[::2] if len(row) == 2 * maze.shape[1] - 1 else row for row in rows]
    cells = np.array([list(row.ljust(maze.shape[1])) for row in rows])
    walls, floor = set(cells[maze.walls]), set(cells[~maze.walls]) - set("SG")
    is_ringed = maze.walls[[0, -1]].all() and maze.walls[:, [0, -1]].all()
    pairs = [*USUAL, "X*", "X1", "#o", *(wall + " " for wall in walls)]
    return is_ringed or any(walls <= {wall} and floor <= {other} for wall, other in pairs)


def test_a_typed_maze_is_never_misread():
    right = 0
    for typed in typed_mazes(3000, seed=1):
        maze = read(typed.text)
        if maze is None:
            assert typed.pair != "#.", typed.text
        elif np.array_equal(maze.walls, typed.walls):
            assert typed.ends in [None, [maze.start, maze.goal]], typed.text
            right += 1
        else:
            assert typed.pair not in USUAL or maze.shape[1] == 3, typed.text
            assert is_plain_file_of(maze, typed.text), typed.text
    assert right > 1800


@pytest.mark.parametrize("size", [4, 6, 12])
def test_a_field_of_mud_is_not_taken_for_walls(size):
    for maze in mm.generate("noise", size=size, density=0, terrain="mud", count=60, seed=1):
        text = "".join(",".join(f"{cost:g}" for cost in row) + "\n" for row in maze.costs)
        assert read(text) is None, text


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("0,1,0\n0,0,0\nsee 0,1,0\n", {}),
        ("n/a;n/a;n/a\n0;1;0\n0;0;0\n", {}),
        ("NA,NA,NA\n1,2,3\n4,5,6\n", {"costs": "numbers"}),
        ("1,2,3\n4,5,6\nlow,mid,high\n", {"costs": "numbers"}),
        ("SWM\n123\n45G\n", {"costs": "numbers"}),
        ("S1T\n1T3\n45G\n", {"costs": "numbers"}),
    ],
)
def test_a_line_that_may_be_a_row_is_not_dropped_and_a_letter_is_not_guessed(text, options):
    assert read(text, **options) is None


@pytest.mark.parametrize(("shape", "is_table"), [((5, 6), True), ((12, 3), False), ((9, 2), False)])
def test_costs_are_advised_for_a_table_and_not_for_records(shape, is_table):
    numbers = np.random.default_rng(1).integers(1, 10, shape).tolist()
    Path("m.json").write_text(json.dumps({"list": numbers, "start": [0, 0]}))
    assert ("--costs numbers gives" in refusal("solve m.json")) == is_table


def length_in(maze):
    return mm.solve(maze, "bfs").length


def true_length_of(drawn):
    """The lowest cost to any pixel of the goal, or else that of the same walls as text."""
    if drawn.start is None:
        return length_in(read("\n".join(map("".join, np.where(drawn.walls, "#", ".")))))
    goals = np.argwhere(drawn.goal)
    corners = {(row, col) for row in goals[[0, -1], 0] for col in goals[[0, -1], 1]}
    lengths = [length_in(mm.Maze(drawn.walls, drawn.start, goal)) for goal in corners]
    return None if None in lengths else min(lengths)


SPOILERS = {
    "inverted": lambda drawn, *_: drawn(wall=(255, 255, 255), floor=(0, 0, 0)).picture,
    "margin": lambda drawn, random: drawn_mazes.with_margin(drawn().picture, random),
    "title bar": lambda drawn, random: drawn_mazes.with_title_bar(drawn().picture, random),
    "grid lines": lambda drawn, random: drawn_mazes.with_grid_lines(drawn().picture, random, 10),
}


@pytest.mark.parametrize("is_marked", [False, True])
@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_picture_is_read_rightly_or_refused(spoiler, is_marked):
    for maze, random in drawn_mazes.varied_mazes(25, seed=2):

        def drawn(maze=maze, **colours):
            return drawn_mazes.drawn(maze, 10, is_marked, **colours)

        length = true_length_of(drawn())
        drawn().picture.save("plain.png")
        if length is not None:
            assert length_in(mm.read("plain.png")) == length
        SPOILERS[spoiler](drawn, random).save("m.png")
        try:
            assert length_in(mm.read("m.png")) == length
        except ValueError as error:
            assert str(error).startswith("m.png: ")


def test_an_array_of_walls_that_is_saved_as_a_picture_is_read_when_told():
    for maze in mm.generate("kruskal", size=21, count=20, seed=1):
        Image.fromarray(maze.walls).save("m.png")
        with pytest.raises(ValueError, match="wall='light' gives a path"):
            mm.read("m.png")
        assert np.array_equal(mm.read("m.png", wall="light").walls, maze.walls)


def test_the_margin_of_a_plot_is_no_way_round():
    (maze,) = mm.generate("noise", size=12, density=0.35, count=1, seed=1, endpoints="corners")
    walls = maze.walls.copy()
    walls[3], walls[3, 6], walls[:3, 6], walls[4, :7] = True, False, False, False
    walls[0, :7] = walls[4:, 0] = False
    field = drawn_mazes.drawn(mm.Maze(walls, (0, 0), (11, 0)), 1, is_marked=True).picture
    ImageOps.expand(field.resize((370, 370), Image.NEAREST), 55, "white").save("m.png")
    assert "round the outside" in refusal("solve m.png")


def test_a_lone_mark_is_the_end_that_the_user_calls_it():
    assert read("#E#\n#.#\n#.#\n", start=(0, 1)).goal == (2, 1)


WALLS = mm.generate("kruskal", size=(9, 7), count=1, seed=1)[0].walls


def walls_in(content):
    Path("m").write_bytes(content)
    return mm.read("m").walls


@pytest.mark.parametrize("end", ["#a\n\n", "#a\n", " #a\n", "#a\n#b\n ", "\r\n", "\n"])
def test_a_comment_may_end_the_header_of_a_pgm(end):
    header = "P5 {1} {0} 255{2}".format(*WALLS.shape, end)
    assert np.array_equal(walls_in(header.encode() + (~WALLS * 255).astype("u1").tobytes()), WALLS)


def test_a_bmp_may_have_the_oldest_header():
    rows = np.pad(WALLS[::-1], [(0, 0), (0, -WALLS.shape[1] % 4)]).astype("u1").tobytes()
    header = struct.pack("<IHHIIHHHH", 0, 0, 0, 32, 12, *WALLS.shape[::-1], 1, 8)
    assert np.array_equal(walls_in(b"BM" + header + b"\xff" * 3 + bytes(3) + rows), WALLS)


def test_a_jpeg_may_have_fill_bytes_before_its_exif():
    exif, saved = Image.Exif(), io.BytesIO()
    exif[0x112] = 6
    Image.fromarray(~WALLS.repeat(8, 0).repeat(8, 1)).convert("L").save(saved, "JPEG", exif=exif)
    shown = np.array(ImageOps.exif_transpose(Image.open(saved))) < 128
    assert np.array_equal(
        walls_in(saved.getvalue().replace(b"\xff\xe1", b"\xff\xff\xff\xe1")), shown
    )

"""A maze id must mean the same maze for ever: never change a line of golden.txt, only add."""

import hashlib
from pathlib import Path

import pytest

from support.cli import mazemark, names_of

GOLDEN = dict(
    line.split() for line in Path(__file__).with_name("golden.txt").read_text().splitlines()
)


@pytest.mark.parametrize("maze", GOLDEN)
def test_an_id_gives_the_maze_it_always_gave(maze):
    shown = mazemark(f"solve --maze {maze} --solver bfs").stdout.splitlines()
    height = int(maze.split("/")[1].split("x")[1])
    drawing = "\n".join(shown[-height:]).replace("*", ".")
    assert set(drawing) == set("#.SG\n")
    assert hashlib.sha256(drawing.encode()).hexdigest()[:16] == GOLDEN[maze]


def test_every_generator_is_pinned():
    pinned = {maze.split("/")[0] for maze in GOLDEN}
    assert pinned >= set(names_of("generators"))

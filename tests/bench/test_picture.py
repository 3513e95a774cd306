from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from support.cli import mazemark, refusal

SVG = "{http://www.w3.org/2000/svg}"
MAZE = "S..\n.#.\n..G\n"


def test_a_png_shows_walls_the_path_and_what_each_solver_visited():
    mazemark("solve - --solver dfs,bfs --picture p.png", input=MAZE)
    pixels = np.array(Image.open("p.png"))
    white, ink, red = (255, 255, 255), (34, 38, 46), (213, 45, 20)
    # Each panel is a 120-pixel square, in a frame of its own colour.
    tops, lefts = np.nonzero((pixels == (190, 194, 200)).all(axis=2))
    dfs, bfs = (
        pixels[tops.min() + 1 :, left:][20:120:40, 20:120:40]
        for left in [lefts.min() + 1, lefts.max() - 120]
    )
    assert tuple(dfs[1, 1]) == tuple(bfs[1, 1]) == ink
    assert tuple(dfs[0, 2]) == tuple(bfs[0, 2]) == red
    assert tuple(dfs[2, 0]) == white
    assert 3 * 255 > bfs[1, 0].sum() > bfs[2, 0].sum() > bfs[2, 1].sum()


def test_an_animation_ends_sooner_for_the_solver_that_visits_less():
    mazemark("solve - --picture still.svg", input=MAZE)
    mazemark("solve - --picture p.svg --animate", input=MAZE)
    assert "<animate" not in Path("still.svg").read_text()
    svg = ElementTree.parse("p.svg")
    labels = [text.text for text in svg.iter(f"{SVG}text")]
    assert labels[:4] == ["dfs", "path 4, visited 5", "bfs", "path 4, visited 8"]
    dfs_end, bfs_end = (
        float(animation.get("keyTimes").split(";")[1])
        for animation in svg.findall(f".//{SVG}polyline/../{SVG}animate")
    )
    assert dfs_end / bfs_end == pytest.approx(5 / 8, abs=0.001)


def test_a_large_maze_scales_down():
    mazemark("solve --maze kruskal/3001x301/native/corners/s1/n0 --picture p.png")
    assert max(Image.open("p.png").size) < 1200


def test_bad_usage_overwrites_nothing():
    Path("maze.svg").write_text(MAZE)
    Path("old.png").write_text("mine")
    assert "--force" in refusal("solve maze.svg --picture old.png")
    assert "one of the inputs" in refusal("solve maze.svg --picture maze.svg --force")
    assert ".png or .svg" in refusal("solve maze.svg --picture p.gif")
    assert "--animate needs" in refusal("solve maze.svg --picture p.png --animate")
    assert Path("old.png").read_text() == "mine"

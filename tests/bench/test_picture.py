import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import mazemark as mm
from support.cli import mazemark, read_rows, refusal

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
    assert {"dfs", "path 4, visited 5", "bfs", "path 4, visited 8", "0", "2"} <= set(labels)
    dfs_end, bfs_end = (
        float(animation.get("keyTimes").split(";")[1])
        for animation in svg.findall(f".//{SVG}polyline/../{SVG}animate")
    )
    assert dfs_end / bfs_end == pytest.approx(5 / 8, abs=0.001)


def test_an_invalid_path_is_drawn_with_its_fault():
    Path("cheat.sh").write_text("""read maze; echo '{"path": [[0,0],[0,1],[1,1],[2,1],[2,2]]}'""")
    command = "solve - --solver bfs --external 'cheat=sh cheat.sh' --picture p.svg"
    mazemark(command, input=MAZE, status=3)
    svg = ElementTree.parse("p.svg")
    labels = [text.text.strip() for text in svg.iter(f"{SVG}text")]
    assert {"fault", "cheat: (1,1) is a wall"} <= set(labels)
    lines = [line for line in svg.iter(f"{SVG}polyline") if line.get("stroke") == "#d52d14"]
    assert [len(line.get("points").split()) for line in lines[:2]] == [5, 3]


def test_a_carved_maze_is_drawn_with_thin_walls_and_its_solution_on_request():
    name = "prim/12x9/native/rooms/s1/n0"
    mazemark(f"draw --maze {name} --out m.png")
    mazemark(f"draw --maze {name} --solution --out s.png")
    plain, solved = (np.array(Image.open(path)).astype(int) for path in ["m.png", "s.png"])
    # Past the margin, a wall of 5 pixels and a room of 35 take turns.
    middles = 14 + 20 * np.arange(11)
    maze = mm.Maze.from_id(name)
    is_dark = plain[middles[:9]][:, middles].sum(axis=2) < 200
    is_dark[maze.start] = is_dark[maze.goal] = False
    assert plain.shape[:2] == (189, 229) and np.array_equal(is_dark, maze.walls[:, :11])
    has_changed = (plain != solved).any(axis=2)[middles[:9]][:, middles]
    assert np.argwhere(has_changed).tolist() == sorted(mm.solve(maze).path[1:-1].tolist())


def test_pages_have_every_id_and_a_key_only_on_request():
    mazemark("generate --generator kruskal --size 21,61 --count 7 --out homework")
    Path("<b>&.txt").write_text(MAZE)
    mazemark("draw homework '<b>&.txt' --out plain.html")
    mazemark("draw homework --solution --out key.html")
    plain, key = Path("plain.html").read_text(), Path("key.html").read_text()
    assert (plain.count("<svg"), key.count("<svg")) == (15, 28)
    assert "#d52d14" not in plain and "<b>&" not in plain
    for row in read_rows("homework/index.csv"):
        assert row["maze"] in plain
        assert f"{row['maze']} &ndash; {row['optimal_length']} moves" in key
    assert "as pages" in refusal("draw homework --out m.png")
    assert "301" in refusal("draw --generator noise --size 30000 --out large.html")


def test_a_worksheet_has_coordinates_and_a_key_with_the_order_of_visits():
    Path("m.txt").write_text("S..\n.#.\n..G\n")
    mazemark("draw m.txt --solver bfs:order=DRUL --out key.svg")
    labels = [each for each in ElementTree.parse("key.svg").iter() if each.tag.endswith("text")]
    labels.sort(key=lambda label: (int(label.get("y")), int(label.get("x"))))
    assert [label.text for label in labels if label.text.isdigit()] == list("352746")
    assert labels[-1].text.endswith("S is 1. G is 8.")

    mazemark("draw m.txt --solver dfs --coordinates --out sheet.html")
    sheet, key = Path("sheet.html").read_text().split("Answer key")
    assert "dfs:order=RDLU" in sheet and sheet.count(">2<") == 2 and ">3<" not in sheet
    assert ">3<" in key
    assert "at most 41" in refusal("draw --generator noise --size 42 --solver bfs --out a.png")
    assert "one search" in refusal("draw m.txt --solver bfs,dfs --out a.png")


def test_a_large_maze_scales_down():
    mazemark("solve --maze kruskal/3001x301/native/corners/s1/n0 --picture p.png")
    assert max(Image.open("p.png").size) < 1200


def test_bad_usage_overwrites_nothing():
    Path("maze.svg").write_text(MAZE)
    Path("old.png").write_text("mine")
    assert "--force" in refusal("solve maze.svg --picture old.png")
    assert "one of the inputs" in refusal("solve maze.svg --picture maze.svg --force")
    assert ".html, .png or .svg" in refusal("solve maze.svg --picture p.gif")
    assert "--animate needs" in refusal("solve maze.svg --picture p.png --animate")
    assert Path("old.png").read_text() == "mine"


@pytest.mark.parametrize(
    ("solvers", "settings"),
    [
        (["dfs", "bfs"], {}),
        (["dfs:order=ULDR", "dijkstra"], {"moves": "8"}),
        (["bfs", "dijkstra"], {"terrain": "hills"}),
    ],
)
def test_sooner_counts_the_goals_for_which_each_search_visits_fewer(solvers, settings):
    maze = mm.generate("noise", (17, 11), 1, seed=3, **settings)[0]
    ground = {"walls": maze.walls, "costs": maze.costs if "terrain" in settings else None}
    gaps = []
    for goal in np.argwhere(~maze.walls):
        moved = mm.Maze(
            **ground, start=maze.start, goal=tuple(goal), moves=settings.get("moves", 4)
        )
        first, second = (mm.solve(moved, solver) for solver in solvers)
        gaps += [np.sign(first.visited - second.visited)] if first.status == "found" else []
    words = f"--solver {','.join(solvers)} --moves {settings.get('moves', 4)}"
    mazemark(f"solve --maze {maze.id} {words} --sooner --picture p.svg")
    counts = re.findall(r": (\d+) of the cells", Path("p.svg").read_text())
    assert list(map(int, counts)) == [gaps.count(sign) for sign in [-1, 1, 0]]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--solver dfs,astar --picture p.png", "and not astar"),
        ("--solver dfs:order=random,bfs --picture p.png", "and not dfs:order=random"),
        ("--solver dfs --picture p.png", "needs two"),
        ("--picture p.html", "needs --picture FILE.png"),
    ],
)
def test_sooner_refuses_what_it_cannot_show(words, cause):
    assert cause in refusal(f"solve - --sooner {words}", input=MAZE)

"""The columns that describe a maze and a path, against SciPy's labelling and exact figures."""

from math import pi

import numpy as np
import pytest
from pytest import approx
from scipy import ndimage

import mazemark as mm
from support.cli import mazemark, names_of

NAMES = ["reachable", "dead_ends", "junctions", "loops"]
CROSS, SQUARE = ndimage.generate_binary_structure(2, 1), np.ones((3, 3))


def features(maze, joins=CROSS):
    def region(structure):
        labels, _ = ndimage.label(~maze.walls, structure)
        return labels == labels[maze.start]

    own = region(CROSS)
    neighbours = ndimage.convolve(own.astype(int), CROSS, mode="constant")[own] - 1
    # The outside is one of the pieces that the region leaves, and the others are its islands.
    _, pieces = ndimage.label(~np.pad(own, 1), SQUARE)
    return region(joins).sum(), (neighbours == 1).sum(), (neighbours > 2).sum(), pieces - 1


@pytest.mark.parametrize("size", [(1, 1), (2, 9), (8, 8), (17, 16), (64, 9), (65, 25), (130, 33)])
@pytest.mark.parametrize("moves", ["4", "8:cut=one", "8:cut=always"])
def test_a_batch_has_the_features_that_labelling_finds(size, moves):
    mazes = mm.generate(
        "noise", size, 8, density=[0, 0.2, 0.4, 0.6], endpoints="random", moves=moves, seed=1
    )
    joins = SQUARE if "always" in moves else CROSS
    assert mazes.features().rows() == [features(maze, joins) for maze in mazes]


def test_a_run_has_them_for_every_generator_and_endpoint_rule():
    kinds = ",".join(names_of("generators"))
    mazemark(
        f"run --generator {kinds} --size 22x15 --density native,0.35 --count 2 --solver bfs "
        "--endpoints connected,corners,random,farthest --terrain flat,mud --out a.csv"
    )
    for name, *found in mm.read_results("a.csv").select("maze", *NAMES).rows():
        assert tuple(found) == features(mm.Maze.from_id(name)), name


def test_the_queries_of_a_map_have_those_of_their_own_regions(tmp_path):
    walls = mm.generate("noise", 40, 1, density=0.5, seed=1).walls[0]
    cells = np.argwhere(~walls)[::7]
    rows = "\n".join("".join(".@"[wall] for wall in row.tolist()) for row in walls)
    (tmp_path / "a.map").write_text(f"type octile\nheight 40\nwidth 40\nmap\n{rows}\n")
    queries = "".join(f"0\ta.map\t40\t40\t{x}\t{y}\t{x}\t{y}\t0\n" for y, x in cells)
    (tmp_path / "a.scen").write_text(f"version 1\n{queries}")
    expected = [features(mm.Maze(walls, cell, cell)) for cell in cells.tolist()]
    assert mm.run(tmp_path / "a.scen", "astar").select(NAMES).rows() == expected


def test_a_uniform_spanning_tree_has_its_exact_shares():
    shares = mm.generate("wilson", 401, 10, seed=1).features().mean().row(0, named=True)
    rooms = 200**2
    assert (shares["reachable"], shares["loops"]) == (2 * rooms - 1, 0)
    # These are the chances of one door, and of more than two, in the limit.
    assert shares["dead_ends"] / rooms == approx(8 / pi**2 - 16 / pi**3, abs=0.002)
    assert shares["junctions"] / rooms == approx(1 - 8 / pi + 28 / pi**2 - 32 / pi**3, abs=0.002)


@pytest.mark.parametrize("solver", ["dfs", "jps", "ch", "bidirectional"])
def test_turns_are_the_changes_of_direction(solver):
    mazes = mm.generate("noise", 25, 20, density=0.2, moves=8, seed=1)
    moves = [np.diff(mm.solve(maze, solver).path, axis=0) for maze in mazes]
    expected = [(len(own), np.diff(own, axis=0).any(axis=1).sum()) for own in moves]
    assert mm.run(mazes, solver).select("steps", "turns").rows() == expected

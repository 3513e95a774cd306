"""Seconds a maze for the Python libraries. Their inputs are built outside the timing."""

import tempfile
from dataclasses import dataclass

import numpy as np
from maze_dataset import LatticeMaze, MazeDataset, MazeDatasetConfig
from maze_dataset.generation import LatticeMazeGenerators
from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.solve.ShortestPath import ShortestPath
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from upkeep.measure import median_seconds
from upkeep.programs import mazemark

_ROOMS = 15
_MAZES_MADE = 100


@dataclass(frozen=True)
class Pool:
    walls: NDArray[np.uint8]
    endpoints: NDArray[np.int32]
    path_cells: list[int]


def pool_of(kind: str, size: int, count: int) -> Pool:
    """The very mazes that mazemark-micro cycles through for GENERATOR/DENSITY."""
    generator, density = kind.split("/")
    with tempfile.TemporaryDirectory() as folder:
        sweep = f"--generator {generator} --density {density} --size {size} --count {count}"
        mazemark(f"generate {sweep} --endpoints corners --solvable --format npy --out", folder)
        walls, endpoints, paths = (
            np.load(f"{folder}/{name}.npy") for name in ["mazes", "endpoints", "paths"]
        )
    return Pool(walls, endpoints, paths.sum(axis=(1, 2)).tolist())


def _require_shortest(peer: str, path_cells: list[int], pool: Pool) -> None:
    if path_cells != pool.path_cells:
        raise RuntimeError(f"{peer} found paths of other lengths")


def _graph(walls: NDArray[np.uint8], ends: NDArray[np.int32]) -> tuple[csr_array, int, int]:
    """Open cells only, with the float64 values and int32 indices that SciPy need not convert."""
    is_open = walls == 0
    vertex = (is_open.cumsum(dtype=np.int32) - 1).reshape(walls.shape)
    across, down = is_open[:, :-1] & is_open[:, 1:], is_open[:-1] & is_open[1:]
    near = np.concatenate([vertex[:, :-1][across], vertex[:-1][down]])
    far = np.concatenate([vertex[:, 1:][across], vertex[1:][down]])
    edges = np.concatenate([near, far]), np.concatenate([far, near])
    graph = csr_array((np.ones(2 * len(near)), edges), shape=(int(is_open.sum()),) * 2)
    return graph, int(vertex[ends[0], ends[1]]), int(vertex[ends[2], ends[3]])


def scipy_solves(pool: Pool) -> float:
    def path(graph: csr_array, start: int, goal: int) -> list[int]:
        parents = breadth_first_order(graph, start, directed=True, return_predecessors=True)[1].data
        vertices = [goal]
        while vertices[-1] != start:
            vertices.append(parents[vertices[-1]])
        return vertices

    graphs = list(map(_graph, pool.walls, pool.endpoints))
    _require_shortest("SciPy", [len(path(*graph)) for graph in graphs], pool)
    return median_seconds(lambda: [path(*graph) for graph in graphs]) / len(graphs)


def _mazelib_path(maze: Maze) -> list[tuple[int, int]]:
    """It wants its ends in the border, and lists the cells between them."""
    maze.start, maze.end = (0, 1), (2 * _ROOMS, 2 * _ROOMS - 1)
    maze.solver = ShortestPath()
    maze.solve()
    return list(maze.solutions[0])


def mazelib_solves(pool: Pool) -> float:
    mazes = [Maze() for _ in pool.walls]
    for maze, walls in zip(mazes, pool.walls, strict=True):
        maze.grid = walls.astype(np.int8)
    _require_shortest("mazelib", [len(_mazelib_path(maze)) for maze in mazes], pool)
    return median_seconds(lambda: [_mazelib_path(maze) for maze in mazes]) / len(mazes)


def maze_dataset_solves(pool: Pool) -> float:
    def rooms_on_path(maze: LatticeMaze) -> int:
        return len(maze.find_shortest_path((0, 0), (_ROOMS - 1, _ROOMS - 1)))

    mazes = [
        LatticeMaze(connection_list=np.stack([walls[2::2, 1::2], walls[1::2, 2::2]]) == 0)
        for walls in pool.walls
    ]
    _require_shortest("maze-dataset", [2 * rooms_on_path(maze) - 1 for maze in mazes], pool)
    return median_seconds(lambda: [rooms_on_path(maze) for maze in mazes]) / len(mazes)


def mazelib_makes_and_solves() -> float:
    maze = Maze(seed=1)
    maze.generator = BacktrackingGenerator(_ROOMS, _ROOMS)

    def make_and_solve() -> None:
        for _ in range(_MAZES_MADE):
            maze.generate()
            _mazelib_path(maze)

    return median_seconds(make_and_solve) / _MAZES_MADE


def maze_dataset_makes_and_solves() -> float:
    config = MazeDatasetConfig(
        name="peer", grid_n=_ROOMS, n_mazes=_MAZES_MADE, maze_ctor=LatticeMazeGenerators.gen_dfs
    )
    return median_seconds(lambda: MazeDataset.generate(config)) / _MAZES_MADE

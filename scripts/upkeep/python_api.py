"""The Python API beside its peers, in seconds a maze."""

from collections.abc import Callable

import numpy as np
import pyastar2d

import mazemark as mm
from upkeep.measure import median_seconds

_BATCH = 2000
_BATCHES = 50


def makes_and_solves() -> float:
    """Backtracker mazes of 31² and their paths go into new arrays, on one core."""

    def work() -> None:
        for seed in range(_BATCHES):
            mm.generate("backtracker", 31, _BATCH, seed, threads=1).paths()

    return median_seconds(work) / (_BATCH * _BATCHES)


def solves(size: int, count: int, density: float, endpoints: str) -> tuple[float, float]:
    """Our A* and pyastar2d's, each from the kind of array that it takes to an array of cells."""
    mazes = mm.generate(
        "noise", size, count, density=density, endpoints=endpoints, solvable=True, seed=1
    )
    ends = [(maze.start, maze.goal) for maze in mazes]
    weights = np.where(mazes.walls, np.inf, 1).astype(np.float32)

    def ours() -> list[int]:
        return [
            len(mm.solve(mm.Maze(walls, *pair), "astar").path)
            for walls, pair in zip(mazes.walls, ends, strict=True)
        ]

    def theirs() -> list[int]:
        return [
            len(pyastar2d.astar_path(grid, *pair)) for grid, pair in zip(weights, ends, strict=True)
        ]

    def seconds(work: Callable[[], list[int]]) -> float:
        if work() != (mazes.lengths + 1).tolist():
            raise RuntimeError(f"{work.__name__} found paths of other lengths")
        return median_seconds(work) / count

    return seconds(ours), seconds(theirs)

"""Our search of terrain beside the peers', each from an array of costs to an array of cells."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from skimage.graph import route_through_array

import mazemark as mm
from upkeep.markdown import Row, print_table
from upkeep.measure import best_seconds

Costs = NDArray[Any]
Cell = tuple[int, int]
_KING = "8:cut=always:diagonal=1"


@dataclass(frozen=True)
class Peer:
    name: str
    #: It gets its costs in the type that it is quickest with, so only we pay for a conversion.
    dtype: type[np.generic]
    #: It takes costs, a start, a goal, and whether there are diagonals.
    search: Callable[[Costs, Cell, Cell, bool], Any]


def _dijkstra3d(costs: Costs, start: Cell, goal: Cell, diagonals: bool, **how: bool) -> Any:
    # It wants columns to be contiguous, so it gets the transpose and makes no copy.
    ends = start[::-1], goal[::-1]
    return dijkstra3d.dijkstra(costs.T, *ends, connectivity=8 if diagonals else 4, **how)[:, ::-1]


def _tcod(costs: Costs, start: Cell, goal: Cell, diagonals: bool) -> Any:
    return [start, *tcod.path.AStar(costs, diagonal=int(diagonals)).get_path(*start, *goal)]


def _scikit_image(costs: Costs, start: Cell, goal: Cell, diagonals: bool) -> Any:
    return route_through_array(costs, start, goal, fully_connected=diagonals, geometric=False)[0]


_PEERS = [
    Peer("pyastar2d", np.float32, pyastar2d.astar_path),
    Peer("dijkstra3d", np.float32, _dijkstra3d),
    Peer("dijkstra3d", np.float32, partial(_dijkstra3d, compass=True)),
    Peer("dijkstra3d", np.float32, partial(_dijkstra3d, bidirectional=True)),
    Peer("tcod", np.float32, _tcod),
    Peer("scikit-image", np.float64, _scikit_image),
]
_NAMES = list(dict.fromkeys(peer.name for peer in _PEERS))


@dataclass(frozen=True)
class Case:
    #: It is a terrain, or "real" for costs drawn evenly from 1 to 9.
    costs: str
    moves: str = "4"
    endpoints: str = "corners"


_CASES = [
    *(Case(costs, moves) for moves in ["4", _KING] for costs in ["random", "real"]),
    Case("mud"),
    *(Case(costs, endpoints="random") for costs in ["random", "mud"]),
]


def _queries(case: Case, size: int, count: int) -> list[tuple[Costs, Cell, Cell]]:
    terrain = "flat" if case.costs == "real" else case.costs
    mazes = mm.generate(
        "noise", size, count, density=0, terrain=terrain, endpoints=case.endpoints, seed=1
    )
    real = np.random.default_rng(1).uniform(1, 9, mazes.walls.shape)
    fields = real if mazes.costs is None else mazes.costs
    return [(costs, maze.start, maze.goal) for costs, maze in zip(fields, mazes, strict=True)]


def _cost_of(costs: Costs, path: Any) -> float:
    return float(costs[tuple(np.transpose(path[1:]))].sum()) if len(path) > 1 else 0


def _row(case: Case, size: int, count: int) -> Row:
    """A peer's quickest mode counts, of those whose paths all have the lowest cost."""
    queries = _queries(case, size, count)

    def ours(solver: str | None) -> list[Any]:
        mazes = (mm.Maze(None, start, goal, case.moves, costs) for costs, start, goal in queries)
        return [mm.solve(maze, solver).length for maze in mazes]

    def theirs(peer: Peer, own: list[tuple[Costs, Cell, Cell]]) -> list[Any]:
        return [peer.search(*query, case.moves == _KING) for query in own]

    lowest, rivals = ours(None), []
    for peer in _PEERS:
        work = partial(
            theirs, peer, [(query[0].astype(peer.dtype), *query[1:]) for query in queries]
        )
        paid = [_cost_of(query[0], path) for query, path in zip(queries, work(), strict=True)]
        if np.allclose(paid, lowest, rtol=1e-5):
            rivals.append((peer.name, work))
    works = [partial(ours, None), partial(ours, "astar"), *(work for _, work in rivals)]
    default, astar, *others = best_seconds(works)
    named = list(zip((name for name, _ in rivals), others, strict=True))
    by_peer = [min(seconds for name, seconds in named if name == peer) for peer in _NAMES]
    ratios = [*(seconds / default for seconds in by_peer), min(others) / astar]
    setting = [case.costs, case.moves[0], f"`{case.endpoints}`", f"{size}²"]
    return [*setting, f"{default / count * 1e3:.3g}", *(f"{ratio:.1f}×" for ratio in ratios)]


def print_comparison() -> None:
    sizes = [(31, 1000), (255, 30), (1023, 4)]
    print_table(
        ["costs", "moves", "endpoints", "size", "ms", *_NAMES, "`astar` against the fastest"],
        (_row(case, size, count) for case in _CASES for size, count in sizes),
    )


if __name__ == "__main__":
    print_comparison()

"""Our search of terrain beside the peers', each from an array of costs to an array of cells."""

from collections.abc import Callable, Iterator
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
from upkeep.measure import median_seconds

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


def _fields(kind: str, size: int, count: int) -> Costs:
    if kind == "real":
        return np.random.default_rng(1).uniform(1, 9, (count, size, size))
    costs = mm.generate("noise", size, count, density=0, terrain=kind).costs
    return np.asarray(costs)


def _cost_of(costs: Costs, path: Any) -> float:
    return float(costs[tuple(np.transpose(path[1:]))].sum())


def _row(kind: str, size: int, count: int, moves: str) -> Row:
    """A peer's quickest mode counts, of those whose paths all have the lowest cost."""
    fields, ends = _fields(kind, size, count), ((0, 0), (size - 1, size - 1))

    def ours() -> list[Any]:
        return [mm.solve(mm.Maze(None, *ends, moves, costs)).length for costs in fields]

    lowest, seconds = ours(), dict.fromkeys(_NAMES, np.inf)
    for peer in _PEERS:
        own = fields.astype(peer.dtype)

        def theirs(peer: Peer = peer, own: Costs = own) -> list[Any]:
            return [peer.search(costs, *ends, moves == _KING) for costs in own]

        paid = list(map(_cost_of, fields, theirs()))
        if np.allclose(paid, lowest, rtol=1e-5):
            seconds[peer.name] = min(seconds[peer.name], median_seconds(theirs))
    our_seconds = median_seconds(ours)
    ratios = [
        f"{theirs / our_seconds:.1f}×".replace("inf×", "not optimal") for theirs in seconds.values()
    ]
    return [kind, f"{size}²", moves[0], f"{our_seconds / count * 1e3:.3g} ms", *ratios]


def _rows() -> Iterator[Row]:
    for kind, moves in [
        ("random", "4"),
        ("real", "4"),
        ("mud", "4"),
        ("random", _KING),
        ("real", _KING),
    ]:
        for size, count in [(31, 2000), (255, 30), (1023, 3)]:
            yield _row(kind, size, count, moves)


def print_comparison() -> None:
    print_table(["costs", "size", "moves", "ours", *_NAMES], _rows())


if __name__ == "__main__":
    print_comparison()

"""What the C++ says of a mask for each maze."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import Mask, thread_count
from mazemark.batch import Mazes

GRADES = [*_core.GRADES, "unreadable"]
OPTIMAL, TOO_LONG, GAP, WRONG_END, UNREADABLE = map(
    GRADES.index, ["optimal", "too_long", "gap", "wrong_end", "unreadable"]
)
_ORDERS = ["".join(order) for order in permutations("RDLU")]
EVERY_ORDER = 2 ** len(_ORDERS) - 1


@dataclass(frozen=True)
class Graded:
    #: These index GRADES.
    grades: NDArray[np.int8]
    #: It has a bit for each tie order that all the optimal masks follow.
    orders: int
    #: These are of the shortest paths, with -1 and 0 where there is none.
    lengths: NDArray[np.float64]
    path_counts: NDArray[np.float64]


def grade(mazes: Mazes, masks: Mask) -> Graded:
    rows = np.empty((len(mazes), 4))
    _core.grade_masks(mazes._source(), np.ascontiguousarray(masks), rows, thread_count(None))
    grades, orders, lengths, counts = rows.T.copy()
    followed = orders[(grades == OPTIMAL) & (lengths >= 0)].astype(np.int64)
    common = int(np.bitwise_and.reduce(followed, initial=EVERY_ORDER))
    return Graded(grades.astype(np.int8), common, lengths, counts)


def grade_labels(mazes: Mazes) -> Graded:
    graded = grade(mazes, np.zeros_like(mazes.walls) if mazes.labels is None else mazes.labels)
    if mazes._flaws is not None:
        np.copyto(graded.grades, mazes._flaws, where=graded.grades == OPTIMAL)
    return graded


def tie_orders(bits: int) -> list[str]:
    """The orders that are in common use come first."""
    orders = [order for number, order in enumerate(_ORDERS) if bits >> number & 1]
    return sorted(orders, key=lambda order: order not in ("RDLU", "DLRU"))


def labels_of(mazes: Mazes) -> Mask:
    return mazes.paths() if mazes.labels is None else mazes.labels


def walks_of(mazes: Mazes, cells: int | None = None) -> NDArray[np.int32]:
    """The cells of each optimal label from start to goal, padded with -1."""
    walks = np.empty((len(mazes), cells or max(mazes.lengths.max(), 0) + 1, 2), np.int32)
    _core.order_masks(mazes._source(), labels_of(mazes), walks, thread_count(None))
    return walks

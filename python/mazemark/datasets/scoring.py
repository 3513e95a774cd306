"""Scores a model's answers: legal, optimal and exact, each apart."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import Mask, Moves
from mazemark._process import require_polars
from mazemark.batch import Mazes
from mazemark.datasets.findings import table
from mazemark.datasets.layouts import easy_to_hard, hrm
from mazemark.datasets.predictions import (
    decoded,
    grid_shapes,
    in_order_of,
    mismatch,
    predictions_of,
    require_whole,
)
from mazemark.datasets.split import WHOLE, Split, at, mask_of
from mazemark.datasets.verdicts import (
    BAD_ANSWER,
    HEADINGS,
    NOT_SHORTEST,
    OPTIMAL,
    WRONG_START,
    count_by_heading,
    is_legal,
    judge,
    labels_of,
)
from mazemark.errors import InputError
from mazemark.maze import Maze

if TYPE_CHECKING:
    import polars as pl

_SHARES = ["legal", "optimal", "exact"]
_BANDS = 5
Judged = tuple[NDArray[np.int8], Mask]


def _with_ends(mazes: Mazes, masks: Mask) -> Mask:
    masks = masks.copy()
    masks[at(mazes.starts)] = masks[at(mazes.goals)] = True
    return masks


def _are_equal(one: NDArray[Any], other: NDArray[Any]) -> Mask:
    return np.asarray((one == other).all(axis=(1, 2)))


def _judge_grids(mazes: Mazes, grids: NDArray[Any]) -> Judged:
    """Gives each grid's fault, and whether it is exactly the label."""
    require_whole(grids)
    labels = _with_ends(mazes, labels_of(mazes))
    if grids.shape[1:] == grid_shapes(mazes.walls.shape[1:])[2]:
        marks = easy_to_hard.cells_of(grids != 0)
        is_whole = _are_equal(easy_to_hard.pixels_of(marks), grids != 0)
        return judge(mazes, marks).faults, is_whole & _are_equal(_with_ends(mazes, marks), labels)
    grids = grids.reshape(mazes.walls.shape)
    is_tokens = ((grids > 1) & (grids != 255)).any(axis=(1, 2))
    marks = np.where(is_tokens[:, None, None], grids == hrm.PATH, grids != 0)
    faults = judge(mazes, marks).faults
    truth = hrm.tokens_of(mazes, labels)
    moves_an_end = (((grids == hrm.START) | (grids == hrm.GOAL)) & (grids != truth)).any(
        axis=(1, 2)
    )
    faults[is_tokens & moves_an_end] = WRONG_START
    is_exact = _are_equal(_with_ends(mazes, marks), labels)
    return faults, np.where(is_tokens, _are_equal(grids, truth), is_exact)


def _judge_each(mazes: Mazes, answers: Any, first: int) -> Judged:
    faults, is_exact = np.full(len(mazes), BAD_ANSWER, np.int8), np.zeros(len(mazes), np.bool_)
    labels = _with_ends(mazes, labels_of(mazes))
    grids: dict[tuple[int, ...], dict[int, NDArray[Any]]] = {}
    for number, (maze, answer) in enumerate(zip(mazes, answers, strict=True)):
        try:
            grid, walk = decoded(answer, maze)
        except InputError as error:
            raise InputError(f"prediction {first + number}, counted from 0: {error}") from None
        if grid is not None:
            grids.setdefault(grid.shape, {})[number] = grid
        elif walk is not None:
            faults[number] = _core.judge_walk(maze._instance, walk)
            mask = mask_of(maze.shape, [maze.start, maze.goal, *walk.tolist()])
            # A walk that goes back on itself can mark the label's cells and no others.
            is_simple = is_legal(faults[number]) and len(np.unique(walk, axis=0)) == len(walk)
            is_exact[number] = (
                is_simple and mask is not None and np.array_equal(mask, labels[number])
            )
    for alike in grids.values():
        chosen = list(alike)
        faults[chosen], is_exact[chosen] = _judge_grids(mazes[chosen], np.stack([*alike.values()]))
    return faults, is_exact


def _shares(columns: dict[str, Any], chosen: Any = ...) -> dict[str, Any]:
    from mazemark.analysis.stats import wilson_interval  # SciPy is slow to load.

    hits = {name: columns[name][chosen] for name in _SHARES}
    count = len(hits["legal"])
    intervals = {
        name: np.clip(wilson_interval(hit.sum(), count), 0, 1).tolist()
        for name, hit in hits.items()
    }
    return {
        "mazes": count,
        **{name: float(hit.mean()) for name, hit in hits.items()},
        "intervals": intervals,
    }


def _by_length(columns: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The bands hold about as many mazes each. Unsolvable mazes have their own, of length -1."""
    lengths = columns["optimal_length"]
    solvable = np.sort(lengths[lengths >= 0])
    edges = solvable[np.arange(_BANDS) * len(solvable) // _BANDS] if len(solvable) else solvable
    for low, high in pairwise([*np.unique([lengths.min(), *edges]), np.inf]):
        chosen = (lengths >= low) & (lengths < high)
        yield {"from": float(low), "to": float(lengths[chosen].max()), **_shares(columns, chosen)}


class Score(dict[str, Any]):
    """It is a dict with the keys of the command's JSON, and prints as the command does."""

    def __init__(self, columns: dict[str, Any]) -> None:
        self._columns = columns
        reasons = count_by_heading(columns["fault"])
        super().__init__(_shares(columns), reasons=reasons, by_length=list(_by_length(columns)))
        self.mazes: int = self["mazes"]
        self.legal: float = self["legal"]
        self.optimal: float = self["optimal"]
        self.exact: float = self["exact"]
        self.intervals: dict[str, list[float]] = self["intervals"]
        self.reasons: dict[str, int] = self["reasons"]
        self.by_length: list[dict[str, Any]] = self["by_length"]

    def per_maze(self) -> "pl.DataFrame":
        """A row for each maze. `reason` says why its answer is not optimal."""
        import polars as pl

        require_polars()
        columns = {name: self._columns[name] for name in ["optimal_length", *_SHARES]}
        reasons = [HEADINGS[fault] if fault else None for fault in self._columns["fault"].tolist()]
        frame = pl.DataFrame({"maze": pl.Series(self._columns["maze"], dtype=pl.String), **columns})
        return frame.with_columns(reason=pl.Series(reasons, dtype=pl.String)).with_row_index()

    def __str__(self) -> str:
        def row(title: str, facts: dict[str, Any]) -> list[str]:
            shown = [
                "{:.1%} ({:.1%} to {:.1%})".format(facts[name], *facts["intervals"][name])
                for name in _SHARES
            ]
            return [title, f"{facts['mazes']:,}", *shown]

        def title(band: dict[str, Any]) -> str:
            ends = dict.fromkeys(f"{band[end]:g}" for end in ["from", "to"])
            return "no path" if band["from"] < 0 else " to ".join(ends)

        unit = "moves" if self._columns["optimal_length"].dtype == np.int32 else "cost"
        bands = [row(title(band), band) for band in self["by_length"]]
        text = table([[unit, "mazes", *_SHARES], row("all", self), *(bands if bands[1:] else [])])
        reasons = ", ".join(f"{count:,} {name}" for name, count in self["reasons"].items())
        return f"{text}\n\nThe intervals are at 95%." + (
            f" Not optimal: {reasons}." if reasons else ""
        )

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))


def score_split(split: Split, given: Any) -> Score:
    predictions = predictions_of(given)
    if not split.count:
        raise InputError("there are no mazes to score")
    if predictions.shape[0] != split.count:
        raise mismatch(predictions.shape, split.count, next(split.chunks()))
    if isinstance(predictions.rows, list):
        predictions = in_order_of(
            [name for mazes in split.chunks() for name in mazes.ids], predictions
        )
    parts, ids = [], list[str | None]()
    for mazes in split.chunks():
        if not mazes.has_starts:
            raise InputError("these mazes have no starts, so no path can be scored on them")
        answers = predictions.part(len(ids), len(ids) + len(mazes))
        is_numbers = isinstance(answers, np.ndarray) and answers.dtype.kind in "biuf"
        if is_numbers and predictions.shape[1:] in grid_shapes(mazes.walls.shape[1:]):
            marks = _judge_grids(mazes, np.asarray(answers))
        elif is_numbers and predictions.shape[2:] != (2,):
            raise mismatch(predictions.shape, split.count, mazes)
        else:
            marks = _judge_each(mazes, answers, len(ids))
        parts.append((*marks, mazes.lengths))
        ids += mazes.ids
    faults, is_exact, lengths = map(np.concatenate, zip(*parts, strict=True))
    shares = {"legal": is_legal(faults), "optimal": faults == OPTIMAL, "exact": is_exact}
    return Score({"maze": ids, "fault": faults, "optimal_length": lengths, **shares})


def score(mazes: Mazes | Maze, predictions: Any) -> Score:
    """Scores token grids, masks, lists of cells or moves in words: one for each maze.

    `exact` is against the batch's `labels`, or against `paths()` if it has none.
    """
    if isinstance(mazes, Maze):
        mazes, predictions = Mazes.join([mazes]), [predictions]
    if not isinstance(mazes, Mazes):
        raise InputError(
            f"score takes one batch, such as splits['test'], not {type(mazes).__name__}"
        )
    return score_split(Split.of(WHOLE, mazes), predictions)


def reward(maze: Maze | str, answer: Any, *, moves: Moves | None = None) -> float:
    """Gives 1 for any shortest path, 0.5 for a longer legal one, and 0 for all else.

    The maze may be given by its id. An id does not hold the moves, so give them too unless they
    are 4. No text, however odd, raises an error.
    """
    if not isinstance(maze, Maze | str):
        raise InputError("reward takes one maze or its id; score takes a batch")
    maze = maze if isinstance(maze, Maze) else Maze.from_id(maze)
    if moves is not None:
        maze = Maze._of(maze._instance, maze.id, moves)
    # A call to a model that failed must not pass for "no path".
    grid, walk = decoded("" if answer is None else answer, maze)
    if grid is not None:
        fault = int(_judge_grids(Mazes.join([maze]), grid[None])[0][0])
    else:
        fault = BAD_ANSWER if walk is None else _core.judge_walk(maze._instance, walk)
    return {OPTIMAL: 1.0, NOT_SHORTEST: 0.5}.get(fault, 0.0)

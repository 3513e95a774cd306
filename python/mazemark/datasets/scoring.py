"""Judges a model's answers: legal, optimal and exact, each apart."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import Mask, Moves, whole
from mazemark._padding import in_frame
from mazemark.batch import Mazes
from mazemark.datasets.answers.walks import Walk, words_for
from mazemark.datasets.forms import decoded, grid_shapes, require_whole
from mazemark.datasets.layouts import easy_to_hard, hrm
from mazemark.datasets.predictions import Numbers, Predictions, matched, mismatch, predictions_of
from mazemark.datasets.scores import Score
from mazemark.datasets.split import WHOLE, Split, at
from mazemark.datasets.verdicts import (
    BAD_ANSWER,
    NOT_SHORTEST,
    OPTIMAL,
    WRONG_START,
    Verdicts,
    is_legal,
    judge,
    labels_of,
)
from mazemark.errors import InputError
from mazemark.maze import Maze

Shape = tuple[int, ...]


@dataclass(frozen=True)
class _Judged:
    faults: NDArray[np.int8]
    is_exact: Mask
    #: An answer that is no grid has here what was read of it.
    readings: list[str | None]


def _with_ends(mazes: Mazes, masks: Mask) -> Mask:
    masks = masks.copy()
    masks[at(mazes._starts)] = masks[at(mazes.goals)] = True
    return masks


def _are_equal(one: NDArray[Any], other: NDArray[Any]) -> Mask:
    return np.asarray((one == other).all(axis=(1, 2)))


def _judge_grids(mazes: Mazes, grids: NDArray[Any]) -> tuple[Verdicts, Mask]:
    """Gives the verdict on each grid, and whether it is exactly the label."""
    require_whole(grids)
    labels = _with_ends(mazes, labels_of(mazes))
    if grids.shape[1:] == grid_shapes(mazes.walls.shape[1:])[2]:
        marks = easy_to_hard.cells_of(grids != 0)
        is_whole = _are_equal(easy_to_hard.pixels_of(marks), grids != 0)
        return judge(mazes, marks), is_whole & _are_equal(_with_ends(mazes, marks), labels)
    grids = grids.reshape(mazes.walls.shape)
    is_tokens = ((grids > 1) & (grids != 255)).any(axis=(1, 2))
    marks = np.where(is_tokens[:, None, None], grids == hrm.PATH, grids != 0)
    verdicts = judge(mazes, marks)
    truth = hrm.tokens_of(mazes, labels)
    is_other_end = ((grids == hrm.START) | (grids == hrm.GOAL)) & (grids != truth)
    verdicts.faults[is_tokens & is_other_end.any(axis=(1, 2))] = WRONG_START
    is_exact = _are_equal(_with_ends(mazes, marks), labels)
    return verdicts, np.where(is_tokens, _are_equal(grids, truth), is_exact)


def _is_label(walk: Walk, label: Mask) -> bool:
    """The walk must be legal."""
    if not len(walk):
        return bool(np.count_nonzero(label) <= 2)
    return len(walk) == np.count_nonzero(label) and bool(label[walk[:, 0], walk[:, 1]].all())


def _judge_each(mazes: Mazes, answers: Any, owners: Numbers) -> _Judged:
    count, frame = len(mazes), mazes.walls.shape[1:]
    judged = _Judged(np.full(count, BAD_ANSWER, np.int8), np.zeros(count, np.bool_), [None] * count)
    labels = _with_ends(mazes, labels_of(mazes))
    grids: dict[tuple[Shape, Shape], dict[int, NDArray[Any]]] = {}
    for number, (maze, answer) in enumerate(zip(mazes, answers, strict=True)):
        try:
            grid, walk = decoded(answer, maze, frame)
        except InputError as error:
            raise InputError(
                f"the prediction for maze {owners[number]}, counted from 0: {error}"
            ) from None
        if grid is not None:
            own_frame = frame if grid.shape in grid_shapes(frame) else maze.shape
            grids.setdefault((own_frame, grid.shape), {})[number] = grid
        elif walk is not None:
            judged.faults[number] = fault = _core.judge_walk(maze._instance, walk)[0]
            judged.is_exact[number] = is_legal(fault) and _is_label(walk, labels[number])
            judged.readings[number] = words_for(walk, maze.start)
    for (own_frame, _), alike in grids.items():
        chosen = list(alike)
        verdicts, judged.is_exact[chosen] = _judge_grids(
            in_frame(mazes[chosen], own_frame), np.stack([*alike.values()])
        )
        judged.faults[chosen] = verdicts.faults
    return judged


def _judge_part(
    mazes: Mazes, answers: Any, owners: Numbers, frame: Callable[[], Shape]
) -> _Judged | None:
    """Gives None for an array that has the wrong shape."""
    is_numbers = isinstance(answers, np.ndarray) and answers.dtype.kind in "biuf"
    if not is_numbers or answers.shape[1:] not in grid_shapes(mazes.walls.shape[1:]):
        mazes = in_frame(mazes, frame())
    if not is_numbers or answers.shape[2:] == (2,):
        return _judge_each(mazes, answers, owners)
    if answers.shape[1:] not in grid_shapes(mazes.walls.shape[1:]):
        return None
    verdicts, is_exact = _judge_grids(mazes, answers)
    return _Judged(verdicts.faults, is_exact, [None] * len(mazes))


def _with_owners(
    predictions: Predictions, split: Split, ids_from: int | None
) -> tuple[Predictions, Numbers]:
    if isinstance(predictions.rows, list):
        ids = [name for mazes in split.chunks() for name in mazes.ids]
        if found := matched(predictions.rows, ids, ids_from):
            return Predictions(found[0]), found[1]
    elif predictions.shape[0] == split.count:
        first = next(split.chunks()).walls.shape[1:]
        # An array of grids may have an axis of samples after that of the mazes.
        has_samples = len(predictions.shape) == 4 or (
            len(predictions.shape) == 3
            and predictions.shape[2:] == (first[0] * first[1],)
            and predictions.shape[1:] != first
        )
        if not has_samples:
            return predictions, np.arange(split.count)
        rows = np.asarray(predictions.part(0, split.count))
        if rows.shape[1] == 2 and np.array_equal(rows[:, 0] == 0, rows[:, 1] != 0):
            raise InputError("the predictions have two classes for each cell; give only the path's")
        return Predictions(rows.reshape(-1, *rows.shape[2:])), np.arange(split.count).repeat(
            rows.shape[1]
        )
    raise mismatch(predictions.shape, split.count, next(split.chunks()))


def _parts(split: Split, owners: Numbers) -> Iterator[tuple[Mazes, int, int]]:
    """Gives a maze for each answer, with the stretch of answers that they are for."""
    first = 0
    for mazes in split.chunks():
        begin, end = np.searchsorted(owners, [first, first + len(mazes)]).tolist()
        for low in range(begin, end, len(mazes)):
            high = min(low + len(mazes), end)
            chosen = owners[low:high] - first
            yield (
                mazes if np.array_equal(chosen, np.arange(len(mazes))) else mazes[chosen],
                low,
                high,
            )
        first += len(mazes)


def score_split(split: Split, given: Any, ids_from: int | None = None) -> Score:
    if not split.count:
        raise InputError("there are no mazes to score")
    as_given = predictions_of(given)
    predictions, owners = _with_owners(as_given, split, ids_from)

    @cache
    def frame() -> Shape:
        return tuple(np.max([mazes.walls.shape[1:] for mazes in split.chunks()], axis=0).tolist())

    parts, ids, readings = [], list[str | None](), list[str | None]()
    for mazes, low, high in _parts(split, owners):
        judged = _judge_part(mazes, predictions.part(low, high), owners[low:high], frame)
        if judged is None:
            raise mismatch(as_given.shape, split.count, in_frame(mazes, frame()))
        parts.append((judged.faults, judged.is_exact, mazes.lengths))
        ids += mazes.ids
        readings += judged.readings
    faults, is_exact, lengths = map(np.concatenate, zip(*parts, strict=True))
    shares = {"legal": is_legal(faults), "optimal": faults == OPTIMAL, "exact": is_exact}
    facts = {
        "index": owners,
        "maze": ids,
        "fault": faults,
        "optimal_length": lengths,
        "read": readings,
    }
    return Score(facts | shares, split.count)


def score(mazes: Mazes | Maze, predictions: Any, *, ids_from: int | None = None) -> Score:
    """Scores token grids, masks, lists of cells or moves in words: one for each maze.

    Answers that have an `id` may be for only some of the mazes, and several may be for one.
    `exact` is against the batch's `labels`, or against `paths()` if it has none.
    """
    if isinstance(mazes, Maze):
        mazes, predictions = Mazes.join([mazes]), [predictions]
    if not isinstance(mazes, Mazes):
        raise InputError(
            f"score takes one batch, such as splits['test'], not {type(mazes).__name__}"
        )
    ids_from = None if ids_from is None else whole(ids_from, "ids_from", 0, 1)
    return score_split(Split.of(WHOLE, mazes, keeps_padding=True), predictions, ids_from)


def _one_maze(maze: Maze | str, moves: Moves | None) -> Maze:
    if not isinstance(maze, Maze | str):
        raise InputError("this takes one maze or its id; score takes a batch")
    maze = maze if isinstance(maze, Maze) else Maze.from_id(maze)
    return maze if moves is None else Maze._of(maze._instance, maze.id, moves)


def read_answer(maze: Maze | str, text: Any, *, moves: Moves | None = None) -> Walk | None:
    """The cells, (L, 2), of the path that the writer settled on, whether or not it is legal.

    There are none if the text says that there is no path. A text with no clear answer gives None.
    """
    return decoded("" if text is None else text, _one_maze(maze, moves))[1]


def reward(maze: Maze | str, answer: Any, *, moves: Moves | None = None) -> float:
    """Gives 1 for a shortest path, 0.5 × shortest ÷ length for a longer legal one, and else 0.

    The maze may be given by its id. An id does not hold the moves, so give them too unless they
    are 4. No text, however odd, raises an error.
    """
    maze = _one_maze(maze, moves)
    # A call to a model that failed must not pass for "no path".
    grid, walk = decoded("" if answer is None else answer, maze)
    if grid is not None:
        verdicts, _ = _judge_grids(Mazes.join([maze]), grid[None])
        fault, lowest, cost = verdicts.faults[0], verdicts.lengths[0], verdicts.costs[0]
    elif walk is not None:
        fault, lowest, cost = _core.judge_walk(maze._instance, walk)
    else:
        return 0.0
    return float(0.5 * lowest / cost if fault == NOT_SHORTEST else fault == OPTIMAL)

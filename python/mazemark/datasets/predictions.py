"""A model's answers, from a file or from memory, as grids or as walks."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazemark.batch import Mazes
from mazemark.datasets.arrays import ArrayFile, reading
from mazemark.datasets.json_lines import lines_of, values_of
from mazemark.datasets.words import Walk, walk_in
from mazemark.errors import InputError
from mazemark.maze import Maze

#: An object's answer is under the first of these that it has.
_KEYS = ["prediction", "pred", "completion", "response", "output", "model_output", "content"]
_KEYS += ["path", "moves", "text", "tokens", "mask", "cells", "plan", "answer"]
#: The lines of a dataset have only these keys, among them its own labels.
_DATASET_KEYS = {
    "question",
    "answer",
    "prompt",
    "trace",
    "plan",
    "width",
    "height",
    "id",
    "checksum",
}


@dataclass(frozen=True)
class Predictions:
    #: It is an array with a row for each maze, or a list of single answers.
    rows: ArrayFile | NDArray[Any] | Sequence[Any]

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.rows),) if isinstance(self.rows, Sequence) else self.rows.shape

    def part(self, first: int, end: int) -> NDArray[Any] | Sequence[Any]:
        return (
            self.rows.rows(first, end) if isinstance(self.rows, ArrayFile) else self.rows[first:end]
        )


def _from_file(path: Path) -> ArrayFile | list[Any]:
    with reading(path):
        with path.open("rb") as file:
            start = file.read(6)
        if start == b"\x93NUMPY":
            return ArrayFile.at(path)
        if start.startswith((b"PK\x03\x04", b"\x80")):
            raise InputError("it is an archive or a pickle; save one array with numpy.save")
        if path.suffix.lower() == ".txt":
            return [line for _, line in lines_of(path)]
        if path.suffix.lower() == ".json":
            try:
                whole = json.loads(path.read_bytes())
                return whole if isinstance(whole, list) else [whole]
            except json.JSONDecodeError as error:
                if error.msg != "Extra data":
                    raise
        return list(values_of(path))


def predictions_of(given: Any) -> Predictions:
    if isinstance(given, str | os.PathLike):
        return Predictions(_from_file(Path(given)))
    if hasattr(given, "__array__") and np.ndim(given):
        return Predictions(np.asarray(given))
    if isinstance(given, Sequence | Iterator):
        return Predictions(list(given))
    raise InputError(f"predictions are an array, a list or a path, not {type(given).__name__}")


def in_order_of(ids: Sequence[str | None], predictions: Predictions) -> Predictions:
    """Answers that name their mazes by id may come in any order."""
    rows = predictions.rows
    if not isinstance(rows, list) or not all(isinstance(row, Mapping) for row in rows):
        return predictions
    named = [row.get("id", row.get("maze")) for row in rows]
    if not all(isinstance(name, str | int) for name in named if name is not None) or named == ids:
        return predictions
    by_id = dict(zip(named, rows, strict=True))
    if by_id.keys() == set(range(len(rows))):
        return Predictions([by_id[number] for number in range(len(rows))])
    if None in ids or not any(isinstance(name, str) and "/s" in name for name in named):
        return predictions
    if missing := [name for name in ids if name not in by_id]:
        raise InputError(f"no prediction has the id {missing[0]}; are they for another split?")
    return Predictions([by_id[name] for name in ids])


def grid_shapes(shape: tuple[int, ...]) -> list[tuple[int, ...]]:
    """A grid has the maze's shape, is flat, or has the pixels of easy-to-hard."""
    height, width = shape
    return [(height, width), (height * width,), (2 * height + 2, 2 * width + 2)]


def mismatch(shape: tuple[int, ...], count: int, mazes: Mazes) -> InputError:
    _, height, width = mazes.walls.shape
    remedy = f"give that, {(count, height * width)}, or a list of cells or of moves for each"
    return InputError(
        f"the predictions have the shape {shape}, but the mazes have {(count, height, width)}; "
        + (remedy if shape[0] == count else f"that is {shape[0]:,} predictions for {count:,} mazes")
    )


def _numbers(answer: Any, maze: Maze) -> NDArray[Any]:
    try:
        array = np.asarray(answer)
    except ValueError:
        raise InputError(
            f"its rows differ in length; the maze has the shape {maze.shape}"
        ) from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"it is no grid, list of cells or text: {answer!r:.60}")
    return array


def require_whole(array: NDArray[Any]) -> None:
    if array.dtype.kind == "f" and (array != array.round()).any():
        raise InputError("the predictions are not whole numbers; take their argmax or a threshold")


def _answer_of(line: Mapping[str, Any]) -> Any:
    if not (key := next((key for key in _KEYS if key in line), None)):
        raise InputError(f"it has none of the keys {', '.join(_KEYS)}")
    others = sorted(map(str, line.keys() - _DATASET_KEYS))
    if key in _DATASET_KEYS and others and line.keys() & {"question", "prompt"}:
        raise InputError(
            f"its {key} may be the dataset's own, beside {others[0]!r:.40}; "
            "put the model's under the key prediction"
        )
    return line[key]


def decoded(answer: Any, maze: Maze) -> tuple[NDArray[Any] | None, Walk | None]:
    """Gives a grid or a walk, or neither for text that holds no answer."""
    answer = _answer_of(answer) if isinstance(answer, Mapping) else answer
    if isinstance(answer, list) and answer and isinstance(answer[-1], Mapping):
        answer = _answer_of(answer[-1])  # It is the last message of a chat.
    if isinstance(answer, list | tuple | np.ndarray) and len(answer) and isinstance(answer[0], str):
        answer = " ".join(map(str, answer))
    if isinstance(answer, str):
        return None, walk_in(answer, maze.start, maze.shape, maze._instance.rules.has_diagonals)
    array = np.empty(0) if answer is None else _numbers(answer, maze)
    require_whole(array)
    if array.shape in grid_shapes(maze.shape):
        return array, None
    if array.size and (array.ndim != 2 or array.shape[1] != 2):
        raise InputError(f"it has the shape {array.shape}, but its maze has {maze.shape}")
    cells = array.reshape(-1, 2).astype(np.float64).clip(-1e9, 1e9).astype(np.int32)
    # An array of many walks is padded with -1.
    return None, cells[: np.flatnonzero((cells != -1).any(axis=1)).max(initial=-1) + 1]

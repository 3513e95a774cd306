"""A split of a dataset, which comes a chunk at a time so that its size does not matter."""

import csv
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import Cell, Mask, thread_count
from mazemark._padding import cropped
from mazemark.batch import Mazes
from mazemark.datasets.arrays import append_rows, reading
from mazemark.datasets.verdicts import GAP
from mazemark.errors import InputError
from mazemark.output import record_input

#: A dataset that has no splits has one of this name.
WHOLE = "all"
_CHUNK_BYTES = 2**24
_ID = re.compile(r"(file:|[A-Za-z][\w.:=%+-]*/\d+x\d+/)[\w.:=/%+@-]*", re.ASCII)


@dataclass(frozen=True)
class Split:
    name: str
    count: int
    #: Each call goes through the split anew. The mazes of a chunk have the same moves.
    chunks: Callable[[], Iterator[Mazes]]
    #: This many mazes in a row are the symmetries of one.
    group: int = 1

    @classmethod
    def of(cls, name: str, mazes: Mazes, keeps_padding: bool = False) -> "Split":
        rows = rows_a_chunk(mazes.walls.shape[1] * mazes.walls.shape[2])
        firsts = range(0, len(mazes), rows)

        def chunks() -> Iterator[Mazes]:
            for part in (mazes[first : first + rows] for first in firsts):
                yield part if keeps_padding else cropped(part)

        return cls(name, len(mazes), chunks)

    def whole(self) -> Mazes:
        return Mazes.join(self.chunks())


def rank_of(name: str) -> int:
    """Training comes first and testing last, as a leak runs from an earlier to a later split."""
    # Others' names may have the telling word anywhere, as in pretrain or maze_data_test_9.
    word = next((word for word in ["train", "val", "dev", "test"] if word in name.lower()), "")
    return [2, 0, 1, 3][_core.purpose_of(name) or _core.purpose_of(word)]


def rows_a_chunk(row_bytes: int) -> int:
    return max(1, _CHUNK_BYTES // max(row_bytes, 256))


def only_cell(marks: Mask, role: str, first: int) -> NDArray[np.intp]:
    """Gives the one marked cell of each maze. `first` is the number of the first maze."""
    flat = marks.reshape(len(marks), -1)
    places = flat.argmax(axis=1)
    if np.count_nonzero(flat) != len(flat) or not flat[np.arange(len(flat)), places].all():
        counts = flat.sum(axis=1)
        bad = (counts != 1).argmax()
        raise InputError(f"maze {first + bad} has {counts[bad]} {role}s")
    return np.stack(np.divmod(places, marks.shape[2]), axis=1)


def at(cells: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """Indexes one cell of each maze."""
    return np.arange(len(cells)), cells[:, 0], cells[:, 1]


def mask_of(shape: tuple[int, ...], cells: Any) -> Mask | None:
    """There is no mask if a cell lies outside."""
    array, mask = np.array(cells, np.int64).reshape(-1, 2), np.zeros(shape, np.bool_)
    if ((array < 0) | (array >= shape)).any():
        return None
    mask[array[:, 0], array[:, 1]] = True
    return mask


def labelled(mazes: Mazes, labels: Mask, is_flawed: Mask | None = None) -> Mazes:
    """A label is flawed if it is wrong in a way that its mask does not show."""
    flaws = np.zeros(len(mazes), np.int8) if is_flawed is None else is_flawed * np.int8(GAP)
    return mazes._with(labels=np.ascontiguousarray(labels), _flaws=flaws)


def with_walks(mazes: Mazes, walks: Iterable[Any]) -> Mazes:
    """Labels the mazes with lists of cells."""
    labels, flaws = np.zeros_like(mazes.walls), np.zeros(len(mazes), np.int8)
    for number, (maze, walk) in enumerate(zip(mazes, walks, strict=True)):
        cells = np.array(walk, np.int32).reshape(-1, 2)
        flaws[number] = _core.judge_walk(maze._instance, cells)[0]
        labels[number] = False if (mask := mask_of(labels.shape[1:], cells)) is None else mask
    return mazes._with(labels=labels, _flaws=flaws)


@dataclass(frozen=True)
class Record:
    """One maze of a layout that has a line for each."""

    walls: Mask
    start: Cell
    goal: Cell
    walk: Any
    id: Any = None
    checksum: Any = None


def in_order(groups: Sequence[tuple[Any, Mazes]]) -> Mazes:
    """Joins batches, each of which comes with the places of its mazes."""
    joined = Mazes.join(mazes for _, mazes in groups)
    return (
        joined
        if len(groups) == 1
        else joined[np.argsort(np.concatenate([places for places, _ in groups]))]
    )


def _of_one_size(records: Sequence[Record]) -> Mazes:
    walls, starts, goals = (
        [getattr(r, key) for r in records] for key in ["walls", "start", "goal"]
    )
    mazes = with_walks(Mazes(walls, starts, goals), (record.walk for record in records))
    return named(mazes, [(record.id, record.checksum) for record in records])


def _in_parts(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Each part is small enough even when all its mazes are padded to the largest."""
    part, frame = list[Record](), (0, 0)
    for record in records:
        part.append(record)
        frame = max(frame[0], record.walls.shape[0]), max(frame[1], record.walls.shape[1])
        if len(part) >= rows_a_chunk(16 * frame[0] * frame[1]):
            yield part
            part, frame = [], (0, 0)
    if part:
        yield part


def chunks_of(records: Iterable[Record]) -> Iterator[Mazes]:
    for part in _in_parts(records):
        numbers = defaultdict(list)
        for number, record in enumerate(part):
            numbers[record.walls.shape].append(number)
        yield in_order([(own, _of_one_size([part[n] for n in own])) for own in numbers.values()])


def checksums(mazes: Mazes) -> NDArray[np.uint64]:
    """Each row has the checksum of the maze, and that of its walls alone."""
    sums = np.empty((len(mazes), 2), np.uint64)
    _core.checksums(mazes._source(), sums, thread_count(None))
    return sums


def checksum_texts(mazes: Mazes) -> list[str]:
    return [f"x{checksum:016x}" for checksum in checksums(mazes)[:, 0].tolist()]


def named(mazes: Mazes, names: Iterable[Any]) -> Mazes:
    """Each name is an id and a checksum. A maze that has been edited since loses its id."""
    ids: list[str | None] = [None] * len(mazes)
    for number, (name, checksum) in enumerate(zip(names, checksum_texts(mazes), strict=False)):
        if name[1] == checksum and isinstance(name[0], str) and _ID.fullmatch(name[0]):
            ids[number] = _core.id_with_rules(name[0], mazes._rules)
    return mazes._with(ids=ids)


def split_in(folder: Path, name: str, count: int, chunks: Callable[[], Iterator[Mazes]]) -> Split:
    """The mazes of a folder of arrays, with the ids in its index. In 0.3 that was ids.csv."""
    index, old_index = folder / "split.csv", folder / "ids.csv"
    record_input(folder)

    def rows() -> Iterator[tuple[Any, Any]]:
        for path in filter(Path.is_file, [index, old_index]):
            with path.open(errors="replace") as file:
                yield from ((row.get("maze"), row.get("checksum")) for row in csv.DictReader(file))

    @cache
    def ids_by_checksum() -> dict[str, str]:
        if index.is_file():
            return _core.ids_by_checksum(os.fsencode(index))
        return {checksum: name for name, checksum in rows()}

    def with_ids() -> Iterator[Mazes]:
        in_place = rows()
        with reading(folder, csv.Error):
            for mazes in chunks():
                found = named(mazes, islice(in_place, len(mazes)))
                # The whole index is held only if rows have been cut or shuffled.
                if None in found.ids and (ids := ids_by_checksum()):
                    found = named(mazes, ((ids.get(text), text) for text in checksum_texts(mazes)))
                yield found

    return Split(name, count, with_ids)


class FolderWriter:
    """Writes arrays that have a row for each maze of a split."""

    def __init__(self, folder: Path, count: int) -> None:
        self._folder, self._count = folder, count
        self._shape: tuple[int, ...] | None = None
        folder.mkdir(exist_ok=True)

    def add(self, mazes: Mazes, arrays: dict[str, NDArray[Any]]) -> None:
        shape = mazes.walls.shape[1:]
        if self._shape not in (None, shape):
            raise InputError(f"it holds mazes of one size, but has {self._shape} and {shape}")
        self._shape = shape
        for name, rows in arrays.items():
            append_rows(self._folder / f"{name}.npy", rows, self._count)


def require(holds: Mask | np.bool_ | bool, what: str, mazes: Mazes) -> None:
    """Refuses the first maze that a layout cannot hold."""
    if not np.all(holds):
        raise InputError(f"it needs {what}, unlike {mazes[int(np.argmin(holds))]!r}")

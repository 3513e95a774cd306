"""Labels, augments and writes a dataset, whole or not at all."""

import json
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from mazemark import _core
from mazemark._arguments import warn
from mazemark.batch import Mazes
from mazemark.datasets.grades import EVERY_ORDER, OPTIMAL, grade_labels, tie_orders
from mazemark.datasets.layouts import WRITERS
from mazemark.datasets.split import WHOLE, Split, labelled, rank_of
from mazemark.errors import InputError, WorkError

_MANIFEST = "mazemark-dataset.json"
_SYMMETRIES = 8


def _turned(mazes: Mazes) -> Mazes:
    """Each maze is followed by its seven other symmetries."""
    _, height, width = mazes.walls.shape
    if height != width:
        raise InputError(f"--augment needs square mazes, as a turn changes {width}x{height}")
    turns = [(maze, symmetry) for maze in mazes for symmetry in range(_SYMMETRIES)]
    source = _core.Source.of_instances(
        [maze._instance.turned(symmetry) for maze, symmetry in turns],
        [None] * len(turns),
        [""] * len(turns),
    )
    ids = [
        _core.turned_id(maze.id, symmetry) if maze.id and symmetry else maze.id
        for maze, symmetry in turns
    ]
    return Mazes._collect(source, (height, width), mazes.moves, None)._with(ids=ids)


def _own_order(split: Split) -> str:
    """The tie rule of the split's labels, as far as its first chunk shows one."""
    mazes = next(split.chunks())
    followed = EVERY_ORDER if mazes.labels is None else grade_labels(mazes).orders
    return tie_orders(followed or EVERY_ORDER)[0]


def _solved(mazes: Mazes, order: str, keeps_labels: bool, name: str) -> Mazes:
    if mazes.moves != 4 or not mazes.has_starts:
        lacks = "has eight moves" if mazes.has_starts else "has no starts"
        raise InputError(f"it needs mazes with a start and four moves, but the source {lacks}")
    labels = mazes.paths(order)
    if keeps_labels and mazes.labels is not None:
        graded = grade_labels(mazes)
        is_kept = (graded.grades == OPTIMAL) & (graded.lengths >= 0)
        labels[is_kept] = mazes.labels[is_kept]
        if np.any(graded.grades != OPTIMAL):
            warn([f"{name} has labels that are no shortest paths; those mazes are solved anew"])
    return labelled(mazes, labels)


def ready(split: Split, order: str | None, augment: bool) -> Split:
    """Without an order, the labels that are optimal stay, and new ones follow their tie rule."""
    if not split.count or not re.fullmatch(r"\w[\w. -]*", split.name):
        raise InputError(f"the split {split.name!r} is empty, or its name cannot be a file's")
    rule = order or _own_order(split)
    times = _SYMMETRIES if augment and is_for_training(split) else 1

    def chunks() -> Iterator[Mazes]:
        for mazes in split.chunks():
            rows = -(-len(mazes) // times)
            for part in (mazes[first : first + rows] for first in range(0, len(mazes), rows)):
                turned = _turned(part)._with(has_starts=part.has_starts) if times > 1 else part
                yield _solved(turned, rule, order is None, split.name)

    return Split(split.name, split.count * times, chunks)


def is_for_training(split: Split) -> bool:
    return rank_of(split.name) == 0 or split.name == WHOLE


def _files_in(folder: Path) -> list[str]:
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())


def require_free(folder: Path, inputs: Sequence[Path], force: bool) -> None:
    target = folder.resolve()
    for path in [*inputs, Path()]:
        if path.resolve().is_relative_to(target):
            what = f"the input {path}" if path != Path() else "the working folder"
            raise InputError(f"{folder} holds {what}; choose a new folder")
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    try:
        ours = {_MANIFEST, *json.loads((folder / _MANIFEST).read_bytes())["files"]}
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(
            f"{folder} exists, and is no dataset of ours; choose another name"
        ) from None
    if not force:
        raise InputError(f"{folder} exists; choose another name, or give --force")
    if strangers := set(_files_in(folder)) - ours:
        raise InputError(f"{folder} also holds {min(strangers)}, which --force would not keep")


@contextmanager
def _replacing(folder: Path) -> Iterator[Path]:
    """Gives a new folder, which takes this one's place once it is on the disk."""
    target = folder.resolve()
    draft, old = (
        target.with_name(f".{target.name}-{secrets.token_hex(4)}.{end}")
        for end in ["partial", "old"]
    )
    try:
        draft.mkdir(parents=True)
        yield draft
        for name in _files_in(draft):
            with (draft / name).open("rb") as file:
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
            target.rename(old)
        draft.rename(target)
    except OSError as error:
        raise WorkError(f"cannot write {folder}: {error.strerror}") from error
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        for leftover in [draft, old]:
            shutil.rmtree(leftover, ignore_errors=True)


def _add(folder: Path, layout: str, split: Split) -> None:
    try:
        WRITERS[layout](folder, split)
    except InputError as error:
        raise InputError(f"cannot write {split.name} as {layout}: {error}") from None


def try_out(layout: str, split: Split) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _add(Path(folder), layout, split)


def write(folder: Path, layout: str, splits: Sequence[Split], facts: Mapping[str, object]) -> None:
    with _replacing(folder) as draft:
        for split in splits:
            _add(draft, layout, split)
        manifest = {
            "version": _core.VERSION,
            "layout": layout,
            "splits": {split.name: split.count for split in splits},
            **facts,
            "files": _files_in(draft),
        }
        (draft / _MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")

"""Writes splits as a corpus, whole or not at all. The C++ owns the folder and its index."""

import os
import re
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import FilePath, warn
from mazemark._sources import canonical_hashes
from mazemark.batch import Mazes
from mazemark.datasets.layouts import EXPORTERS, LAYOUTS, foreign_splits
from mazemark.datasets.loading import Dataset, as_splits
from mazemark.datasets.preparing import augmented, for_exporter, is_for_training
from mazemark.datasets.split import Split
from mazemark.datasets.verdicts import order_of
from mazemark.errors import InputError, Remedy, WorkError
from mazemark.output import Outputs

Hashes = NDArray[np.uint64]


@contextmanager
def staged(folder: Path, force: bool) -> Iterator[_core.CorpusWriter]:
    """Holds the lock on the folder, and removes a draft that `write` has not committed."""
    with closing(_core.CorpusWriter(os.fsencode(folder), force)) as writer:
        try:
            yield writer
        except OSError as error:
            raise WorkError(f"cannot write {folder}: {error.strerror}") from error


def _add(
    writer: _core.CorpusWriter, layout: str, split: Split, whole: Split, order: str | None
) -> list[Hashes]:
    """Without an order, optimal labels stay, and new ones follow their tie rule.

    `whole` is the split with any symmetries. It returns the hashes of the walls.
    """
    rule, exporter = order or order_of(next(split.chunks())), EXPORTERS.get(layout)
    hashes: list[Hashes] = []

    def indexed() -> Iterator[Mazes]:
        # An exporter may go through the split twice.
        is_first_pass = not hashes
        for mazes in whole.chunks():
            if not mazes.has_starts:
                raise InputError("it needs mazes with a start, but the source has no starts")
            if is_first_pass:
                source = mazes._source(mazes.ids)
                writer.add(source, rule, exporter.file(split.name, mazes) if exporter else "")
                hashes.append(canonical_hashes(source))
            yield mazes

    if exporter:
        ready = for_exporter(replace(whole, chunks=indexed), exporter, rule, order is None)
        exporter.write(Path(os.fsdecode(writer.draft)), ready)
    else:
        deque(indexed(), maxlen=0)
    return hashes


def _leaks(hashes: dict[str, Hashes]) -> Iterator[str]:
    for earlier, later in combinations(hashes, 2):
        if count := np.count_nonzero(np.isin(hashes[later], hashes[earlier])):
            yield f"{count:,} of the mazes in {later} have the walls of one in {earlier}"


def write(
    writer: _core.CorpusWriter,
    layout: str,
    splits: Sequence[Split],
    order: str | None = None,
    augment: bool = False,
    preset: str = "",
    on_leaks: Callable[[list[str]], None] = warn,
) -> dict[str, int]:
    """Returns how many mazes each split has."""
    if augment and not any(map(is_for_training, splits)):
        raise InputError("only the split train is augmented, and there is none")
    for split in splits:
        if not split.count or not re.fullmatch(r"\w[\w. -]*", split.name):
            raise InputError(f"the split {split.name!r} is empty, or its name cannot be a file's")
    wholes = [augmented(s) if augment and is_for_training(s) else s for s in splits]
    counts = {whole.name: whole.count for whole in wholes}
    # This format has a file more if any maze has terrain.
    has_costs = layout == "npy" and any(
        mazes.costs is not None for split in splits for mazes in split.chunks()
    )
    writer.begin(LAYOUTS[layout], list(counts.items()), has_costs, preset, order)
    hashes: dict[str, Hashes] = {}
    for split, whole in zip(splits, wholes, strict=True):
        try:
            parts = _add(writer, layout, split, whole, order)
        except InputError as error:
            raise InputError(f"cannot write {split.name} as {layout}: {error}") from error
        hashes[split.name] = np.concatenate(parts)
    if leaks := list(_leaks(hashes)):
        on_leaks(leaks)
    writer.commit(EXPORTERS[layout].features if layout in EXPORTERS else None)
    return counts


def try_out(layout: str, split: Split) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        staged(Path(folder, "trial"), False) as writer,
    ):
        write(writer, layout, [split])


def import_dataset(dataset: bytes, corpus: bytes) -> None:
    """The C++ reads a paper's layout through a corpus that this writes."""
    path = Path(os.fsdecode(dataset))
    splits = sorted((s for s in foreign_splits(path) if s.count), key=lambda split: split.name)
    if not splits and path.is_dir():
        raise InputError(f"the dataset {path} has no mazes left in its files")
    if not splits:
        raise InputError(f"{path} is in a dataset but is no whole split; give the split's folder")
    with staged(Path(os.fsdecode(corpus)), False) as writer:
        try:
            write(writer, "jsonl", splits, "RDLU", on_leaks=lambda _: None)
        except InputError as error:
            # The user asked to read, and knows of no corpus being written.
            raise InputError(str(error.__cause__ or error)) from None


def order_for(layout: str, order: str | None, default: str | None = None) -> str | None:
    if order is not None and sorted(str(order).upper()) != sorted("RDLU"):
        raise InputError(f"an order has each of R, D, L and U once, unlike {order!r}")
    if layout != "searchformer":
        return order.upper() if order else default
    if order:
        raise InputError("a plan of searchformer is the path of its A*, so it takes no order")
    return None


def _refuse(leaks: list[str]) -> None:
    advice = "draw each split with split=, or give {}"
    raise InputError("; ".join(leaks), advice, Remedy("allow_leaks=True"))


def save(
    splits: Dataset,
    path: FilePath,
    layout: str = "parquet",
    *,
    order: str | None = None,
    augment: bool = False,
    allow_leaks: bool = False,
    force: bool = False,
) -> None:
    """Writes a batch, or a dict of batches by split, as `mazemark dataset convert` does.

    Splits that share walls, however turned or mirrored, are refused without `allow_leaks`.
    """
    if (name := str(layout).lower()) not in LAYOUTS:
        raise InputError(f"the layout must be one of {', '.join(LAYOUTS)}, not {layout!r}")
    order = order_for(name, order)
    on_leaks = (lambda _: None) if allow_leaks else _refuse
    with Outputs(force), staged(Path(path), force) as writer:
        write(writer, name, as_splits(splits), order, augment, on_leaks=on_leaks)

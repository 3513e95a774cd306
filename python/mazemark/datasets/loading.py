"""From a path or from batches to splits, and from splits to batches."""

import os
from collections.abc import Mapping
from pathlib import Path

from mazemark._arguments import FilePath
from mazemark.batch import Mazes
from mazemark.datasets.layouts import splits_of
from mazemark.datasets.split import WHOLE, Split, rank_of
from mazemark.errors import InputError

Dataset = FilePath | Mazes | Mapping[str, Mazes]


def as_splits(dataset: Dataset) -> list[Split]:
    if isinstance(dataset, str | os.PathLike):
        return splits_of(Path(dataset))
    named = dataset if isinstance(dataset, Mapping) else {WHOLE: dataset}
    if not named or not all(isinstance(mazes, Mazes) for mazes in named.values()):
        raise InputError("a dataset is a path, a batch of Mazes, or a dict of batches by split")
    splits = [Split.of(str(name), mazes) for name, mazes in named.items()]
    return sorted(splits, key=lambda split: rank_of(split.name))


def load(path: FilePath) -> dict[str, Mazes]:
    """Reads a corpus of ours or a published dataset. Its own paths are each batch's `labels`."""
    return {split.name: split.whole() for split in splits_of(Path(path)) if split.count}

"""A module for each layout. `find` gives the splits at a path, or none if they are another's."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from mazemark.batch import Mazes
from mazemark.datasets.arrays import reading
from mazemark.datasets.layouts import (
    corpus,
    easy_to_hard,
    hrm,
    lines,
    maze_dataset,
    neural_astar,
    parquet,
    searchformer,
    text,
)
from mazemark.datasets.split import WHOLE, Split, rank_of
from mazemark.errors import InputError
from mazemark.output import record_input


@dataclass(frozen=True)
class Exporter:
    #: This adds one split to a corpus's folder. Its mazes have optimal labels.
    write: Callable[[Path, Split], None]
    #: This gives the file that has the walls of such mazes in a split of this name.
    file: Callable[[str, Mazes], str]
    #: If Hugging Face's `datasets` can load that file, these are the types that it must be told.
    features: str | None = None
    #: Other projects' layouts have no place for the moves or for terrain.
    keeps_rules: bool = False
    needs_one_size: bool = False


EXPORTERS = {
    "hrm": Exporter(hrm.write, hrm.file_of, needs_one_size=True),
    "maze-dataset": Exporter(maze_dataset.write, maze_dataset.file_of, needs_one_size=True),
    "easy-to-hard": Exporter(easy_to_hard.write, easy_to_hard.file_of, needs_one_size=True),
    "searchformer": Exporter(searchformer.write, lines.file_of, searchformer.FEATURES),
    "text": Exporter(text.write, lines.file_of, text.FEATURES),
    "parquet": Exporter(parquet.write, parquet.file_of, "", keeps_rules=True),
}
#: Each layout has the format that a manifest gives it. The C++ writes those with no exporter.
LAYOUTS = {
    **{name: name for name in EXPORTERS},
    "text": "questions",
    "corpus": "text",
    **{name: name for name in ["jsonl", "matrix", "movingai", "png", "npy"]},
}
_FOREIGN = [hrm, easy_to_hard, maze_dataset, neural_astar, searchformer, text, parquet]


def foreign_splits(path: Path) -> list[Split]:
    """The splits at a path or just within it that the C++ cannot read. It reads any other path."""
    with reading(path):
        parts = [path, *sorted(path.iterdir())] if path.is_dir() else [path] * path.exists()
        is_foreign = any(layout.find(part) for part in parts for layout in _FOREIGN)
    return splits_of(path) if is_foreign else []


def _splits_at(path: Path) -> list[Split]:
    with reading(path):
        return next(filter(None, (layout.find(path) for layout in [*_FOREIGN, corpus])), [])


def _splits_within(folder: Path) -> list[Split]:
    with reading(folder):
        parts = [part for part in sorted(folder.iterdir()) if not part.name.startswith(".")]
    found = [(part, split) for part in parts for split in _splits_at(part)]
    if not found:
        # A folder for each split may hold maze files of any kind.
        named = [part for part in parts if part.is_dir() and rank_of(part.name) != 2]
        is_by_split = named and named == [part for part in parts if part.is_dir()]
        return [corpus.of_files(part, part.name) for part in named] if is_by_split else []
    uses = Counter(split.name for _, split in found)

    def name_of(part: Path, split: Split) -> str:
        own = part.name if part.is_dir() else part.stem
        if split.name == WHOLE and not own.startswith(f"maze_data_{WHOLE}_"):
            return own
        return (
            split.name
            if uses[split.name] == 1
            else own
            if split.name in own
            else f"{own}-{split.name}"
        )

    return [replace(split, name=name_of(part, split)) for part, split in found]


def splits_of(path: Path) -> list[Split]:
    """The path is a dataset, one split of it, or any maze file or folder."""
    with reading(path):
        path.stat()
    record_input(path)
    if path.name in ("all__inputs.npy", "all__labels.npy", "inputs.npy", "solutions.npy"):
        raise InputError(f"{path} is a part of a split; give its folder")
    splits = _splits_at(path) or (_splits_within(path) if path.is_dir() else [])
    splits = splits or [corpus.of_files(path, WHOLE)]
    name, uses = Counter(split.name for split in splits).most_common(1)[0]
    if uses > 1:
        raise InputError(f"{path} has {uses} splits called {name}; give the path of one dataset")
    return sorted(splits, key=lambda split: rank_of(split.name))

"""The maps of Neural A*. Each has a goal, and no start."""

from collections.abc import Iterator
from pathlib import Path

from mazemark._arguments import wall_mask
from mazemark.batch import Mazes
from mazemark.datasets.arrays import Archive, reading
from mazemark.datasets.split import Split, only_cell, rows_a_chunk

_ARRAYS_A_SPLIT = 4
_MOVES = "8:cut=always:diagonal=1"


def _split(archive: Archive, name: str, first_array: int) -> Split:
    maps, goals = (archive.array(f"arr_{first_array + place}.npy") for place in range(2))
    maps.require_shape(None, None, None)
    goals.require_shape(len(maps), 1, *maps.shape[1:])
    rows = rows_a_chunk(maps.row_bytes)

    def chunks() -> Iterator[Mazes]:
        with reading(archive.path):
            pairs = zip(maps.chunks(rows), goals.chunks(rows), strict=True)
            for number, (floors, marks) in enumerate(pairs):
                walls = ~wall_mask(floors, ("mazes", "height", "width"))
                ends = only_cell(marks[:, 0] != 0, "goal", number * rows)
                yield Mazes(walls, ends, ends, _MOVES)._with(starts=None)

    return Split(name, len(maps), chunks)


def find(path: Path) -> list[Split]:
    if path.suffix.lower() != ".npz":
        return []
    archive = Archive(path)
    names = ["train", "validation", "test"]
    return [_split(archive, name, _ARRAYS_A_SPLIT * place) for place, name in enumerate(names)]

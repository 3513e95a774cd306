"""Recipes for well-known datasets, in the keywords of `mazemark.generate`."""

from collections.abc import Callable
from dataclasses import dataclass

from mazemark import _core
from mazemark.datasets.layouts.easy_to_hard import BORDER
from mazemark.errors import InputError
from mazemark.sweeps import option_values

#: From this size on, every preset has far too many possible walls for a chance repeat.
_LEAST_SIZE_WITHOUT_REPEATS = 30


@dataclass(frozen=True)
class Preset:
    layout: str
    size: int
    #: This gives the sweep's options for a size, which is counted as the dataset's authors do.
    options: Callable[[int], dict[str, object]]
    order: str = "RDLU"


def _maze_hard(size: int) -> dict[str, object]:
    if size != 30:
        raise InputError("maze-hard is 30x30; at other sizes, its 109 moves would mean nothing")
    return {
        "generator": "noise:spread=0.1",
        "density": 0.4,
        "endpoints": "random",
        "min_length": 109,
    }


def _maze_unique(size: int) -> dict[str, object]:
    return {"generator": "backtracker", "endpoints": "apart:100..140", "size": size}


def _searchformer(size: int) -> dict[str, object]:
    noise = {"generator": "noise:spread=0.1:walls=exact", "density": 0.4}
    return noise | {"endpoints": "random", "min_length": max(1, size - 1)}


def _easy_to_hard(size: int) -> dict[str, object]:
    if size % 2 == 0 or size < 3:
        raise InputError(f"easy-to-hard has odd sizes of at least 3, such as 9 and 59, not {size}")
    # Small sizes soon run out of walls, and with no filter that shows in a few draws.
    return {
        "generator": "backtracker",
        "endpoints": "rooms",
        "size": size + BORDER,
        "patience": 0.1,
    }


PRESETS = {
    "maze-hard": Preset("hrm", 30, _maze_hard, order="DLRU"),
    "maze-unique": Preset("hrm", 30, _maze_unique),
    "searchformer": Preset("searchformer", 30, _searchformer),
    "easy-to-hard": Preset("easy-to-hard", 9, _easy_to_hard),
}


def sweep_of(preset: Preset, size: int | None, seed: int) -> _core.Sweep:
    size = preset.size if size is None else size
    keywords = {"size": size, "count": 1, "seed": seed} | preset.options(size)
    return _core.Sweep(option_values(**keywords))


def can_walls_repeat(sweep: _core.Sweep) -> bool:
    """If they cannot, no maze need be thrown away for having the walls of another split."""
    return min(sweep.shape) < _LEAST_SIZE_WITHOUT_REPEATS

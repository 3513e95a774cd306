"""Recipes for well-known datasets, in the options of `mazemark generate`."""

import math
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import require_room
from mazemark.batch import Mazes, canonical_hashes
from mazemark.datasets.layouts.easy_to_hard import BORDER
from mazemark.errors import InputError, WorkError

_FINEST_SHARE = 1e-6


@dataclass(frozen=True)
class Preset:
    layout: str
    size: int
    #: This gives the sweep's options for a size, which is counted as the dataset's authors do.
    options: Callable[[int], dict[str, object]]
    order: str = "RDLU"
    #: About this many mazes take one core a tenth of a second.
    batch: int = 2000


def _maze_hard(size: int) -> dict[str, object]:
    if size != 30:
        raise InputError("maze-hard is 30x30; at other sizes, its 109 moves would mean nothing")
    return {
        "generator": "noise:spread=0.1",
        "density": 0.4,
        "endpoints": "random",
        "min-length": 109,
    }


def _maze_unique(size: int) -> dict[str, object]:
    return {"generator": "backtracker", "endpoints": "apart:100..140", "size": size}


def _searchformer(size: int) -> dict[str, object]:
    noise = {"generator": "noise:spread=0.1:walls=exact", "density": 0.4}
    return noise | {"endpoints": "random", "min-length": max(1, size - 1)}


def _easy_to_hard(size: int) -> dict[str, object]:
    if size % 2 == 0 or size < 3:
        raise InputError(f"easy-to-hard has odd sizes of at least 3, such as 9 and 59, not {size}")
    return {"generator": "backtracker", "endpoints": "rooms", "size": size + BORDER}


PRESETS = {
    "maze-hard": Preset("hrm", 30, _maze_hard, order="DLRU", batch=12),
    "maze-unique": Preset("hrm", 30, _maze_unique),
    "searchformer": Preset("searchformer", 30, _searchformer),
    "easy-to-hard": Preset("easy-to-hard", 9, _easy_to_hard),
}


def sweep_of(preset: Preset, size: int | None, seed: int) -> dict[str, str]:
    size = preset.size if size is None else size
    plain = {"size": size, "density": "native", "moves": 4, "seed": seed}
    return {name: str(value) for name, value in (plain | preset.options(size)).items()}


def draw(
    sweep: Mapping[str, str],
    counts: Mapping[str, int],
    batch: int,
    excluded: NDArray[np.uint64],
    advance: Callable[[int], object],
) -> dict[str, Mazes]:
    """Deals a stream out to the splits. Walls go to the split that owns them in `generate`."""
    spelling, names, total = {**sweep, "count": "1"}, list(counts), sum(counts.values())
    shape = _core.sweep_shape(spelling)
    require_room((total, *shape), 2)
    shares = ",".join(f"{n}={max(counts[n] / total, _FINEST_SHARE):.6f}" for n in sorted(names))
    splits = _core.Splits(shares)
    stream = _core.Stream(spelling, excluded)
    # Other shares give walls other owners. They draw other mazes too, or a larger training set
    # would take in the old test set.
    place = zlib.crc32(shares.encode()) % 100_000 * 10**7
    patience = 20_000 + 50 * math.ceil(total / min(counts.values()))
    batch = min(batch * _core.available_cores(), max(1, 2**26 // math.prod(shape)), total + 16)

    lacking, seen, misses = dict(counts), set(), 0
    parts: dict[str, list[Mazes]] = {name: [] for name in names}
    while any(lacking.values()):
        mazes = Mazes._collect(stream.stretch(place, batch), shape, 4, None)
        place += batch
        hashes = canonical_hashes(mazes._source())
        chosen: dict[str, list[int]] = {name: [] for name in names}
        owners = splits.owners(names, hashes)
        for number, (walls, owner) in enumerate(zip(hashes.tolist(), owners, strict=True)):
            misses += 1
            if lacking[names[owner]] and walls not in seen:
                seen.add(walls)
                chosen[names[owner]].append(number)
                lacking[names[owner]] -= 1
                misses = 0
            elif misses > patience and any(lacking.values()):
                raise WorkError(
                    f"found only {len(seen):,} of {total:,} mazes with different walls; "
                    "ask for fewer or larger ones"
                )
        for name, numbers in chosen.items():
            parts[name] += [mazes[numbers]] if numbers else []
        advance(sum(map(len, chosen.values())))
    return {name: Mazes.join(part) for name, part in parts.items()}

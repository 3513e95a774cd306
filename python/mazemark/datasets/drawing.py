"""Draws the splits of a dataset, so that no walls are in two of them."""

import math
import zlib
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import require_room, warn
from mazemark.batch import Mazes, canonical_hashes
from mazemark.datasets.split import checksums
from mazemark.errors import WorkError

_FINEST_SHARE = 1e-6


class _Dealer:
    """Takes each maze that its split still lacks, and that repeats no other."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.lacking, self._total = dict(counts), sum(counts.values())
        self._patience = 20_000 + 50 * math.ceil(self._total / min(counts.values()))
        self._walls, self._mazes, self._misses = set[int](), set[int](), 0
        self._may_repeat_walls = False

    def takes(self, name: str, walls: int, maze: int) -> bool:
        is_new = maze not in self._mazes if self._may_repeat_walls else walls not in self._walls
        if self.lacking[name] and is_new:
            self._walls.add(walls)
            self._mazes.add(maze)
            self.lacking[name] -= 1
            self._misses = 0
            return True
        self._misses += 1
        if self._misses > self._patience and any(self.lacking.values()):
            found = f"found only {len(self._mazes):,} of {self._total:,}"
            if self._may_repeat_walls:
                raise WorkError(f"{found} different mazes; ask for fewer or larger ones")
            warn([f"{found} different walls; the rest repeat walls within their own split"])
            self._may_repeat_walls, self._misses = True, 0
        return False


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
    batch = min(batch * _core.available_cores(), max(1, 2**26 // math.prod(shape)), total + 16)

    dealer = _Dealer(counts)
    parts: dict[str, list[Mazes]] = {name: [] for name in names}
    while any(dealer.lacking.values()):
        mazes = Mazes._collect(stream.stretch(place, batch), shape, 4, None)
        place += batch
        hashes = canonical_hashes(mazes._source())
        chosen: dict[str, list[int]] = {name: [] for name in names}
        owners = splits.owners(names, hashes)
        keys = zip(owners, hashes.tolist(), checksums(mazes)[:, 0].tolist(), strict=True)
        for number, (owner, walls, maze) in enumerate(keys):
            if dealer.takes(names[owner], walls, maze):
                chosen[names[owner]].append(number)
        for name, numbers in chosen.items():
            parts[name] += [mazes[numbers]] if numbers else []
        advance(sum(map(len, chosen.values())))
    return {name: Mazes.join(part) for name, part in parts.items()}

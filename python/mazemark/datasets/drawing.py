"""Draws the splits of a dataset from the sampler that `generate --split` uses."""

import zlib
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import require_room
from mazemark.batch import Mazes

_FINEST_SHARE = 1e-6


def draw(
    sweep: _core.Sweep,
    counts: Mapping[str, int],
    excluded: NDArray[np.uint64],
    can_walls_repeat: bool,
    on_progress: Callable[[int], None],
) -> dict[str, Mazes]:
    total = sum(counts.values())
    require_room((total, *sweep.shape), 2)
    shares = ",".join(f"{n}={max(counts[n] / total, _FINEST_SHARE):.6f}" for n in sorted(counts))
    has_other_names = not all(map(_core.purpose_of, counts))
    stream = _core.Stream(sweep, excluded, shares, can_walls_repeat or has_other_names)
    # A split of another name owns other walls at other shares. It must then draw other mazes too.
    elsewhere = zlib.crc32(shares.encode()) % 100_000 * 10**7
    drawn: dict[str, Mazes] = {}
    for name, count in counts.items():
        drawn[name] = Mazes._collect(
            stream.stretch(0 if _core.purpose_of(name) else elsewhere, count, name),
            sweep.shape,
            sweep.rules,
            None,
            _core.WhenWallsRunOut.vary_endpoints,
            partial(lambda before, done: on_progress(before + done), sum(map(len, drawn.values()))),
        )
    return drawn

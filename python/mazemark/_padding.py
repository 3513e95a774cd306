"""A batch of several sizes pads each maze with wall, below and to the right."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from mazemark.batch import Mazes


def in_frame(mazes: "Mazes", frame: tuple[int, ...]) -> "Mazes":
    """Pads or crops the arrays to this height and width, which must hold every maze."""
    if frame == mazes.walls.shape[1:]:
        return mazes
    height, width = map(min, frame, mazes.walls.shape[1:])
    arrays = {"_sizes": mazes.sizes if (mazes.sizes != frame[::-1]).any() else None}
    for name, padding in [("walls", True), ("costs", np.inf), ("labels", False)]:
        if (old := getattr(mazes, name)) is not None:
            arrays[name] = new = np.full((len(mazes), *frame), padding, old.dtype)
            new[:, :height, :width] = old[:, :height, :width]
    return mazes._with(**arrays)


def cropped(mazes: "Mazes") -> "Mazes":
    """The arrays lose the padding that every maze has."""
    return in_frame(mazes, tuple(mazes.sizes.max(axis=0)[::-1].tolist()))


def by_size(mazes: "Mazes") -> Iterator[tuple[NDArray[np.intp], "Mazes"]]:
    """Gives the numbers of all the mazes of each size, and those mazes without padding."""
    if mazes._sizes is None:
        yield np.arange(len(mazes)), mazes
        return
    for size in np.unique(mazes._sizes, axis=0):
        numbers = np.flatnonzero((mazes._sizes == size).all(axis=1))
        yield numbers, cropped(mazes[numbers])

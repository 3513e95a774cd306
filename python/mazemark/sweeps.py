"""Generated mazes, as one batch or as an endless stream of them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import move_count, require_room, thread_count, warn, whole
from mazemark.batch import AnyMazes, Mazes, canonical_hashes, source_of
from mazemark.errors import InputError
from mazemark.maze import Maze

Size = int | tuple[int, int] | str
Density = float | str | None
Excluded = AnyMazes | Iterable[AnyMazes] | Mapping[str, Mazes] | None
_LAST_PLACE = 2**63


def _listed(values: Any) -> str:
    items = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    return ",".join("native" if item is None else str(item) for item in items)


def _spelling(size: Any, moves: int, **options: Any) -> dict[str, str]:
    """The options as the command line and a manifest spell them. The C++ checks them."""
    if isinstance(size, tuple | list | np.ndarray):
        # A list of two could be two sizes, as a list of generators is two generators.
        if len(size) != 2 or isinstance(size, list):
            raise InputError(f"size must be one number or a tuple (width, height), not {size!r}")
        size = "{}x{}".format(*size)
    spelling = {"size": str(size), "moves": str(move_count(moves))}
    for name in ["generator", "density", "endpoints"]:
        spelling[name] = _listed(options.pop(name))
    for name in ["solvable", "unique_path"]:
        options[name] = "true" if options[name] else None
    whole(options["seed"], "seed", 0, 2**64 - 1)
    given = {name: value for name, value in options.items() if value is not None}
    return spelling | {name.replace("_", "-"): str(value) for name, value in given.items()}


def excluded_hashes(exclude: Excluded) -> NDArray[np.uint64]:
    if isinstance(exclude, Mazes | Maze | str | os.PathLike):
        return canonical_hashes(source_of(exclude, None, is_to_exclude=True))
    if exclude is not None and not isinstance(exclude, list | tuple | set | Mapping):
        kind = type(exclude).__name__
        raise InputError(f"exclude takes Mazes, a Maze, a path or a list of those, not {kind}")
    parts = exclude.values() if isinstance(exclude, Mapping) else exclude or []
    return np.concatenate([np.empty(0, np.uint64), *map(excluded_hashes, parts)])


def generate(
    generator: str | Sequence[str],
    size: Size = 31,
    count: int = 100,
    seed: int = 1,
    *,
    density: Density | Sequence[Density] = None,
    endpoints: str | Sequence[str] = "connected",
    moves: int = 4,
    solvable: bool = False,
    min_length: float | None = None,
    max_length: float | None = None,
    unique_path: bool = False,
    unique: bool = False,
    exclude: Excluded = None,
    patience: float | None = None,
    threads: int | None = None,
) -> Mazes:
    """The mazes of `mazemark generate` with the same options, in the same order.

    There are `count` for each generator, density and endpoint rule. `size` is in cells, walls
    included, and may be (width, height). With `unique` no two have the same walls, and none has the
    walls of one in `exclude`, however they are turned or mirrored.
    """
    spelling = _spelling(
        size,
        moves,
        generator=generator,
        count=count,
        seed=seed,
        density=density,
        endpoints=endpoints,
        solvable=solvable,
        min_length=min_length,
        max_length=max_length,
        unique_path=unique_path,
        patience=patience,
    )
    shape = _core.sweep_shape(spelling)
    source = _core.Source.of_sweep(spelling, excluded_hashes(exclude))
    warn(source.caveats)
    return Mazes._collect(source, shape, int(moves), threads, bool(unique))


class Stream:
    """An endless iterator of batches, made by `stream`. It pickles with its position.

    `stream[n]` is its batch number n, wherever it stands.
    """

    def __init__(
        self,
        spelling: dict[str, str],
        excluded: NDArray[np.uint64],
        batch: int,
        shard: tuple[int, int],
        position: int,
        threads: int | None,
    ) -> None:
        self._spelling, self._excluded, self._threads = spelling, excluded, threads
        self._shape = _core.sweep_shape(spelling)
        self.batch, self.shard = batch, shard
        #: This is the number of the next batch. Give it as `start` to go on from here.
        self.position = position

    @cached_property
    def _mazes(self) -> _core.Stream:
        return _core.Stream(self._spelling, self._excluded)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_mazes"}

    def __getitem__(self, number: int) -> Mazes:
        rank, world = self.shard
        first = (whole(number, "a batch's number") * world + rank) * self.batch
        if first > _LAST_PLACE:
            raise InputError(f"batch {number} is past the last maze number, {_LAST_PLACE:,}")
        source = self._mazes.stretch(first, self.batch)
        return Mazes._collect(source, self._shape, int(self._spelling["moves"]), self._threads)

    def __iter__(self) -> "Stream":
        return self

    def __next__(self) -> Mazes:
        mazes = self[self.position]
        self.position += 1
        return mazes

    def __repr__(self) -> str:
        return f"<Stream of {self._spelling['generator']}, shard {self.shard}, at {self.position}>"


def stream(
    generator: str | Sequence[str],
    size: Size = 31,
    batch: int = 256,
    seed: int = 1,
    *,
    start: int = 0,
    shard: tuple[int, int] = (0, 1),
    density: Density | Sequence[Density] = None,
    endpoints: str | Sequence[str] = "connected",
    moves: int = 4,
    solvable: bool = False,
    min_length: float | None = None,
    max_length: float | None = None,
    unique_path: bool = False,
    exclude: Excluded = None,
    patience: float | None = None,
    threads: int | None = None,
) -> Stream:
    """Batches of the mazes that `generate` gives, without end, from batch number `start` on.

    With `shard=(rank, world)`, batches are dealt out in turn to `world` streams. Several
    generators, densities or endpoint rules take turns within each batch.
    """
    spelling = _spelling(
        size,
        moves,
        generator=generator,
        count=1,
        seed=seed,
        density=density,
        endpoints=endpoints,
        solvable=solvable,
        min_length=min_length,
        max_length=max_length,
        unique_path=unique_path,
        patience=patience,
    )
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise InputError(f"shard must be (rank, world), not {shard!r}")
    world = whole(shard[1], "a shard's world", 1)
    rank = whole(shard[0], "a shard's rank", 0, world - 1)
    batch, start = whole(batch, "batch", 1), whole(start, "start")
    made = Stream(spelling, excluded_hashes(exclude), batch, (rank, world), start, threads)
    # A worker process is a poor place to learn of a bad argument.
    require_room((batch, *made._shape))
    thread_count(threads)
    warn(made._mazes.caveats)
    return made

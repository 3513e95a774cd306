"""Hands the C++ its mazes, from any form in which a caller may give them."""

import os
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._arguments import FilePath, Moves, empty, rules_of, thread_count
from mazemark.batch import Mazes
from mazemark.errors import InputError
from mazemark.maze import Maze

#: Mazes can be given as any of these. A path is that of a file, a folder or a corpus.
AnyMazes = Mazes | Maze | Iterable[Maze] | FilePath


def source_of(
    mazes: AnyMazes,
    moves: Moves | None,
    reading: dict[str, str] | None = None,
    is_to_exclude: bool = False,
) -> _core.Source:
    rules = None if moves is None else rules_of(moves)
    if isinstance(mazes, str | os.PathLike):
        return _core.Source.of_files(os.fsencode(mazes), rules, reading or {}, is_to_exclude)
    for name in reading or {}:
        keyword = name.replace("-", "_")
        raise InputError(f"{keyword} says how to read a file, and is not for a Maze or a batch")
    if isinstance(mazes, Mazes):
        return (
            mazes._with_any_starts()._source() if is_to_exclude else mazes._source(mazes.ids, rules)
        )
    listed = []
    for maze in mazes if isinstance(mazes, Iterable) else [mazes]:
        if not isinstance(maze, Maze):
            kind = type(mazes).__name__ + ("" if maze is mazes else f" of {type(maze).__name__}")
            raise InputError(f"expected one batch, one path or a list of single mazes, not {kind}")
        listed.append(maze)
    return _core.Source.of_instances(
        [maze._instance.with_rules(rules) if rules else maze._instance for maze in listed],
        [maze.id for maze in listed],
        [maze._filter for maze in listed],
    )


def canonical_hashes(source: _core.Source, threads: int | None = None) -> NDArray[np.uint64]:
    """Walls have one hash however they are turned, mirrored or padded."""
    hashes = empty((len(source),), np.uint64)
    _core.canonical_hashes(source, hashes, thread_count(threads))
    return hashes

"""Turns what callers pass into what the C++ takes, or says what is wrong with it."""

import math
import operator
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazemark import _core
from mazemark.errors import InputError, printable

Cell = tuple[int, int]
FilePath = str | os.PathLike[str]
#: This is 4, 8, or text such as "8:cut=always:diagonal=1".
Moves = int | str
#: This is "numbers", a legend as text or as a dict, or a weight file.
FileCosts = FilePath | Mapping[str, float]
Mask = NDArray[np.bool_]
#: This stands for a None that the caller can foresee, such as the costs of flat mazes. As in
#: typeshed, `X | MaybeNone` is checked as an X, and may be tested for None without having to be.
MaybeNone: TypeAlias = Any
_Item = TypeVar("_Item", bound=np.generic)

_MEMORY = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
_FAR = 2**30
#: The C++ reads costs of these types without a copy.
_AS_IS = set(map(np.dtype, [np.float64, np.float32, np.int64, np.int32, np.uint8]))


def whole(value: Any, name: str, least: int = 0, most: int = 2**63) -> int:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        span = f"of at least {least}" if most == 2**63 else f"from {least} to {most:,}"
        raise InputError(f"{name} must be a whole number {span}, not {value!r}")
    return int(value)


def thread_count(threads: int | None) -> int:
    return _core.available_cores() if threads is None else whole(threads, "threads", 1, 1024)


@lru_cache(maxsize=64)
def _rules(moves: int | str, parameters: str) -> _core.Rules:
    return _core.Rules(moves if isinstance(moves, str) else f"{moves:g}", parameters)


def rules_of(moves: Any, parameters: str = "") -> _core.Rules:
    if not isinstance(moves, int | str | float | np.number):
        raise InputError(f"moves must be 4, 8 or text such as '8:cut=always', not {moves!r}")
    return _rules(moves, parameters)


def cost_type(rules: _core.Rules, ground: _core.Ground) -> type[np.generic]:
    if rules.has_unit_costs(ground):
        return np.int32
    return np.int64 if rules.has_whole_costs(ground) else np.float64


def costs_text(costs: FileCosts) -> str:
    if isinstance(costs, Mapping):
        return ",".join(f"{symbol}={cost}" for symbol, cost in costs.items())
    if not isinstance(costs, str | os.PathLike):
        raise InputError("a file's costs are 'numbers', a legend or a path; Maze takes an array")
    return os.fspath(costs)


def cell(value: Any, role: str) -> Cell:
    try:
        row, col = value
        row, col = operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise InputError(f"the {role} must be (row, col) in whole numbers, not {value!r}") from None
    if not (-_FAR < row < _FAR and -_FAR < col < _FAR):
        raise InputError(f"the {role} ({row},{col}) is outside the maze")
    return row, col


def cell_rows(cells: ArrayLike, name: str) -> NDArray[np.int32]:
    """Gives (N, 2) for any number of cells, or for one."""
    try:
        array = np.asarray(list(cells) if isinstance(cells, Iterator | Set) else cells)
    except ValueError:
        raise InputError(f"{name} must have the shape (N, 2)") from None
    if array.shape == (0,):
        return np.empty((0, 2), np.int32)
    if array.dtype.kind not in "iu" or array.ndim not in (1, 2) or array.shape[-1] != 2:
        given = f"{array.dtype} of the shape {array.shape}"
        raise InputError(
            f"{name} must be whole numbers of the shape (N, 2), as np.argwhere gives, not {given}"
        )
    if array.size and not -_FAR < int(array.min()) <= int(array.max()) < _FAR:
        raise InputError(f"one of the {name} is far outside the maze")
    return np.ascontiguousarray(array.reshape(-1, 2), np.int32)


def require_room(shape: tuple[int, ...], item_bytes: int = 1) -> None:
    if (size := math.prod(shape) * item_bytes) > _MEMORY:
        raise InputError(
            f"an array of shape {shape} takes {size / 1e9:,.0f} GB, and this machine has "
            f"{_MEMORY / 1e9:,.0f} GB; work in batches, as mazemark.stream does"
        )


def empty(shape: tuple[int, ...], dtype: type[_Item]) -> NDArray[_Item]:
    require_room(shape, np.dtype(dtype).itemsize)
    return np.empty(shape, dtype)


def frozen(array: NDArray[_Item]) -> NDArray[_Item]:
    array.flags.writeable = False
    return array


def _grid_of(cells: ArrayLike, name: str, holds: str, axes: tuple[str, ...]) -> NDArray[Any]:
    try:
        array = np.asarray(cells)
    except ValueError:
        raise InputError(f"{name} must have rows of one length, and mazes of one size") from None
    if array.dtype.kind not in "biuf":
        given = "text, which read() takes from a file" if array.dtype.kind in "US" else array.dtype
        raise InputError(f"{name} must hold {holds}, not {given}")
    if array.ndim != len(axes):
        raise InputError(f"{name} must have the shape ({', '.join(axes)}), not {array.shape}")
    # A broadcast array can claim any size, so that is checked before any copy.
    _core.check_size(array.shape[-1], array.shape[-2])
    if array.size > _FAR:
        require_room(array.shape)
    return array


def wall_mask(walls: ArrayLike | None, axes: tuple[str, ...]) -> Mask:
    """The result is contiguous, and may be the very array that was given."""
    if walls is None:
        raise InputError("give walls, costs or both")
    array = _grid_of(walls, "walls", "bools, or 0 and 1", axes)
    mask = np.ascontiguousarray(array, dtype=np.bool_)
    if array.dtype.kind != "b" and np.count_nonzero(is_odd := mask != array):
        place = tuple(map(int, np.unravel_index(is_odd.argmax(), array.shape)))
        raise InputError(
            f"walls must hold 1 for a wall and 0 for an open cell, but {place} holds "
            f"{array[place]}; give a mask, such as array == 0 or array != 0, or give it as costs="
        )
    return mask


def walls_and_costs(
    walls: ArrayLike | None, costs: ArrayLike, axes: tuple[str, ...]
) -> tuple[Mask, NDArray[Any]]:
    """Both are contiguous, and may be the very arrays that were given. The C++ checks the costs."""
    array = _grid_of(costs, "costs", "numbers", axes)
    _core.check_terrain_size(array.shape[-1], array.shape[-2])
    if array is not costs and np.ma.isMaskedArray(costs):
        array = np.where(np.ma.getmaskarray(costs), np.inf, array)
    mask = np.zeros(array.shape, np.bool_) if walls is None else wall_mask(walls, axes)
    if mask.shape != array.shape:
        raise InputError(f"costs must have the walls' shape, {mask.shape}, not {array.shape}")
    return mask, np.ascontiguousarray(array, array.dtype if array.dtype in _AS_IS else np.float64)


def warn(sentences: Iterable[str | None]) -> None:
    """The warning points at the caller of the public function that calls this."""
    for sentence in dict.fromkeys(filter(None, sentences)):
        warnings.warn(printable(sentence), stacklevel=3)

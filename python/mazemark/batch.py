"""Many mazes, as arrays, and their training targets."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazemark import _core
from mazemark._arguments import (
    Mask,
    Moves,
    cost_type,
    empty,
    frozen,
    require_room,
    rules_of,
    thread_count,
    wall_mask,
    walls_and_costs,
    warn,
)
from mazemark._padding import in_frame
from mazemark._process import require_polars
from mazemark.errors import InputError
from mazemark.maze import Maze

if TYPE_CHECKING:
    import polars as pl

FEATURES = ["reachable", "dead_ends", "junctions", "loops"]


def _cells(cells: ArrayLike, role: str, walls: Mask) -> NDArray[np.int32]:
    array = np.asarray(cells)
    if array.shape != (len(walls), 2) or array.dtype.kind not in "iu":
        raise InputError(
            f"the {role}s must be whole numbers of shape {(len(walls), 2)}, "
            f"not {array.dtype} of shape {array.shape}"
        )
    is_bad = ((array < 0) | (array >= walls.shape[1:])).any(axis=1)
    place = "outside the maze" if is_bad.any() else "on a wall"
    if not is_bad.any():
        is_bad = walls[np.arange(len(walls)), array[:, 0], array[:, 1]]
    if is_bad.any():
        first = is_bad.argmax()
        raise InputError(f"the {role} {tuple(array[first].tolist())} of maze {first} is {place}")
    return array.astype(np.int32, order="C")


class Mazes:
    """A batch. An index gives a Maze, and a slice, a mask or a list of indices gives a batch.

    Its arrays are read-only, so that its ids stay true. Each target is a new array. In all of them,
    smaller mazes are padded with wall below and to the right.
    """

    #: This is (N, height, width), and True for a wall.
    walls: Mask
    #: This is (N, height, width), with inf for a wall. It is None if all the mazes are flat.
    costs: NDArray[np.float64] | None = None
    #: With costs, each maze has its Ground here, as a batch can hold flat mazes too.
    _grounds: NDArray[np.uint8] | None = None
    #: Each of these two is (N, 2): a row and a column. A dataset may have only goals.
    starts: NDArray[np.int32] | None
    goals: NDArray[np.int32]
    #: Each rebuilds its maze, or is None for a maze that was made from an array.
    ids: list[str | None]
    #: These are the number of directions, and the parameters that differ from their defaults.
    moves: int
    rules = ""
    #: A loaded dataset's own paths are here, as masks with both ends.
    labels: Mask | None = None
    #: This has each maze's width and height. It is None where no maze is padded.
    _sizes: NDArray[np.int32] | None = None
    #: A label that is wrong in a way that its mask does not show has its fault here.
    _flaws: NDArray[np.int8] | None = None
    _filter = ""
    _threads: int | None = None

    def __init__(
        self,
        walls: ArrayLike | None,
        starts: ArrayLike,
        goals: ArrayLike,
        moves: Moves = 4,
        costs: ArrayLike | None = None,
    ) -> None:
        axes = "mazes", "height", "width"
        if costs is None:
            mask, numbers = wall_mask(walls, axes).copy(), None
        else:
            mask, numbers = walls_and_costs(walls, costs, axes)
            mask = mask | (numbers == np.inf)
        self.__setstate__(
            {
                "walls": mask,
                "starts": _cells(starts, "start", mask),
                "goals": _cells(goals, "goal", mask),
                "ids": [None] * len(mask),
            }
        )
        self._take_rules(rules_of(moves))
        if numbers is not None:
            self._take_costs(numbers)

    def _take_costs(self, numbers: NDArray[Any]) -> None:
        """The costs pass through the C++, which checks them and makes our own copy."""
        require_room(numbers.shape, 8)
        self.costs = np.asarray(numbers, np.float64)
        self._grounds = np.full(len(self), _core.Ground.real, np.uint8)
        checked = self._collect(self._source(), self.walls.shape[1:], self._rules, None)
        self.costs, self._grounds = checked.costs, checked._grounds

    def _take_rules(self, rules: _core.Rules) -> None:
        self.moves, self.rules = rules.moves, rules.parameters

    @property
    def _rules(self) -> _core.Rules:
        return rules_of(self.moves, self.rules)

    @classmethod
    def _collect(
        cls,
        source: _core.Source,
        shape: tuple[int, ...],
        rules: _core.Rules,
        threads: int | None,
        unique: _core.WhenWallsRunOut | None = None,
        on_progress: Callable[[int], None] | None = None,
    ) -> "Mazes":
        walls = empty((len(source), *shape), np.bool_)
        starts, goals, sizes = (empty((len(source), 2), np.int32) for _ in range(3))
        terrain = None
        if source.ground != _core.Ground.flat:
            terrain = empty(walls.shape, np.float64), empty((len(source),), np.uint8)
        ids, passed, walls_found = _core.collect(
            source, walls, starts, goals, sizes, terrain, unique, thread_count(threads), on_progress
        )
        if walls_found is not None:
            warn([f"{len(ids):,} mazes share {walls_found:,} different walls, as no more turn up"])
        mazes = cls.__new__(cls)
        arrays = {"walls": walls, "starts": starts, "goals": goals}
        mazes.__setstate__(
            arrays | {"ids": ids, "_sizes": sizes if (sizes != shape[::-1]).any() else None}
        )
        if terrain:
            mazes.costs, mazes._grounds = frozen(terrain[0]), terrain[1]
        mazes._take_rules(rules)
        mazes._filter, mazes._threads = passed, threads
        return mazes

    @classmethod
    def join(cls, parts: Iterable["Mazes | Maze"]) -> "Mazes":
        """One batch of these batches or mazes, which must have the same moves."""
        batches = [cls._of_one(part) if isinstance(part, Maze) else part for part in parts]
        kinds = sorted({str(batch._rules) for batch in batches})
        if len(kinds) != 1:
            told = " and ".join(f"{moves} moves" for moves in kinds[:3]) or "no mazes"
            raise InputError(f"the mazes of a batch have the same moves, but these have {told}")
        if any(batch.costs is not None for batch in batches):
            batches = [batch._with_costs() for batch in batches]
        frame = tuple(map(max, zip(*(batch.walls.shape[1:] for batch in batches), strict=True)))
        require_room((sum(map(len, batches)), *frame))
        batches = [in_frame(batch, frame) for batch in batches]
        joined: dict[str, Any] = {"ids": [name for batch in batches for name in batch.ids]}
        for name in ["walls", "costs", "_grounds", "starts", "goals", "labels", "_flaws"]:
            arrays = [getattr(batch, name) for batch in batches]
            joined[name] = (
                None if any(array is None for array in arrays) else np.concatenate(arrays)
            )
        if any(batch._sizes is not None for batch in batches):
            joined["_sizes"] = np.concatenate([batch.sizes for batch in batches])
        if len({batch._filter for batch in batches}) > 1:
            joined["_filter"] = ""
        mazes = batches[0]._with(**joined)
        vars(mazes).pop("lengths", None)
        return mazes

    @classmethod
    def _of_one(cls, maze: Maze) -> "Mazes":
        costs = None if maze.costs is None else maze.costs[None]
        batch = cls([maze.walls], [maze.start], [maze.goal], str(maze._instance.rules), costs)
        return batch._with(ids=[maze.id], _filter=maze._filter)

    def _with_costs(self) -> "Mazes":
        if self.costs is not None:
            return self
        grounds = np.full(len(self), _core.Ground.flat, np.uint8)
        return self._with(costs=np.where(self.walls, np.inf, 1), _grounds=grounds)

    def _with(self, **attributes: Any) -> "Mazes":
        mazes = copy.copy(self)
        mazes.__setstate__(attributes)
        return mazes

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(
            (name, frozen(value) if isinstance(value, np.ndarray) else value)
            for name, value in state.items()
        )

    def __len__(self) -> int:
        return len(self.walls)

    def __iter__(self) -> Iterator[Maze]:
        return (self[index] for index in range(len(self)))

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Maze: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> "Mazes": ...
    def __getitem__(self, index: Any) -> "Maze | Mazes":
        if isinstance(index, int | np.integer):
            start, goal = self._starts[index].tolist(), self.goals[index].tolist()
            width, height = (None, None) if self._sizes is None else self._sizes[index]
            own, terrain = np.s_[index, :height, :width], self._terrain
            walls = np.ascontiguousarray(self.walls[own])
            if terrain and terrain[1][index]:
                costs = np.ascontiguousarray(terrain[0][own])
                instance = _core.from_arrays(walls, costs, start, goal, self._rules)
            else:
                instance = _core.from_array(walls, start, goal, self._rules)
            maze = Maze._of(instance, self.ids[index])
            maze._filter = self._filter
            return maze
        is_slice = isinstance(index, slice)
        chosen = np.arange(*index.indices(len(self))) if is_slice else np.arange(len(self))[index]
        if chosen.ndim != 1:
            raise IndexError("choose mazes by a number, a slice, a mask or a list of numbers")
        rows = {
            name: row[chosen] for name, row in vars(self).items() if isinstance(row, np.ndarray)
        }
        return self._with(**rows, ids=[self.ids[number] for number in chosen.tolist()])

    def __repr__(self) -> str:
        return f"<Mazes: {len(self):,} of shape {self.walls.shape[1:]}, with {self._rules} moves>"

    @property
    def sizes(self) -> NDArray[np.int32]:
        """(N, 2): each maze's own width and height, without its padding."""
        whole = np.array(self.walls.shape[:0:-1], np.int32)
        return np.broadcast_to(whole, (len(self), 2)) if self._sizes is None else self._sizes

    @property
    def has_starts(self) -> bool:
        return self.starts is not None

    def with_starts(self, starts: ArrayLike) -> "Mazes":
        """The same walls and goals with these starts. The mazes lose their ids and labels."""
        cells = _cells(starts, "start", self.walls)
        mazes = self._with(
            starts=cells, ids=[None] * len(self), labels=None, _flaws=None, _filter=""
        )
        vars(mazes).pop("lengths", None)
        return mazes

    @property
    def _starts(self) -> NDArray[np.int32]:
        if self.starts is None:
            raise InputError("these mazes have goals but no starts; with_starts gives them some")
        return self.starts

    def _with_any_starts(self) -> "Mazes":
        """This serves work in which the starts play no part."""
        return self if self.has_starts else self._with(starts=self.goals)

    def _source(
        self, ids: Sequence[str | None] = (), rules: _core.Rules | None = None
    ) -> _core.Source:
        arrays = self.walls, self._starts, self.goals, self._terrain, self._sizes
        return _core.Source.of_arrays(*arrays, rules or self._rules, ids, self._filter)

    def _padded_source(self) -> _core.Source:
        """Its mazes fill rows of the walls' shape."""
        return (self if self._sizes is None else self._with(_sizes=None))._source()

    @property
    def _terrain(self) -> tuple[NDArray[np.float64], NDArray[np.uint8]] | None:
        return None if self.costs is None or self._grounds is None else (self.costs, self._grounds)

    @cached_property
    def lengths(self) -> NDArray[Any]:
        """(N,): the shortest path's cost, or -1. It is whole if every move's cost is."""
        costs = empty((len(self),), np.float64)
        source = self._source()
        _core.lengths(source, costs, thread_count(self._threads))
        return frozen(costs.astype(cost_type(self._rules, source.ground), copy=False))

    def paths(self, order: str = "RDLU") -> Mask:
        """(N, H, W): one shortest path with both its ends, or nothing where there is none.

        From the start, it takes the first of right, down, left and up, in this order, that gets
        nearer the goal. Diagonals come after those.
        """
        marks = empty(self.walls.shape, np.bool_)
        _core.paths(self._padded_source(), str(order), marks, thread_count(self._threads))
        return marks

    def distances(self) -> NDArray[Any]:
        """(N, H, W): each cell's cost to the goal, or -1. It is whole if every move's cost is."""
        source = self._with_any_starts()._padded_source()
        distances: NDArray[Any] = empty(self.walls.shape, cost_type(self._rules, source.ground))
        _core.distances(source, distances, thread_count(self._threads))
        return distances

    def optimal_moves(self) -> Mask:
        """(N, H, W, moves): whether each of MOVES begins a shortest path from the cell."""
        marks = empty((*self.walls.shape, self.moves), np.bool_)
        source = self._with_any_starts()._padded_source()
        _core.optimal_moves(source, marks, thread_count(self._threads))
        return marks

    def path_counts(self) -> NDArray[np.float64]:
        """(N,): how many shortest paths there are. It is exact up to 2**53, and inf past 1e308."""
        counts = empty((len(self),), np.float64)
        _core.path_counts(self._source(), counts, thread_count(self._threads))
        return counts

    def images(self) -> NDArray[np.uint8]:
        """(N, H, W, 3): walls are black, the start is green and the goal is red.

        The floor is white. On terrain, it darkens to grey with its cost.
        """
        require_room((*self.walls.shape, 3))
        greys = (~self.walls).view(np.uint8) * np.uint8(255)
        if self.costs is not None:
            least = self.costs.min(axis=(1, 2), keepdims=True)
            excess = np.where(self.walls, 0, self.costs - least)
            most = excess.max(axis=(1, 2), keepdims=True)
            greys -= (120 * excess / np.where(most > 0, most, 1)).astype(np.uint8)
        images = np.stack([greys] * 3, axis=-1)
        for cells, colour in [(self.goals, (255, 0, 0)), (self.starts, (0, 255, 0))]:
            if cells is not None:
                images[np.arange(len(self)), cells[:, 0], cells[:, 1]] = colour
        return images

    def features(self) -> "pl.DataFrame":
        """A row for each maze, with the columns of the results that describe its start's region."""
        import polars as pl

        require_polars()
        counts = empty((len(self), len(FEATURES)), np.int64)
        _core.features(self._source(), counts, thread_count(self._threads))
        return pl.DataFrame(counts, schema=FEATURES, orient="row")

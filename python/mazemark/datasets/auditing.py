"""Counts what could make a score on a dataset misleading."""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazemark import _core
from mazemark._padding import by_size
from mazemark._sources import canonical_hashes
from mazemark.batch import Mazes
from mazemark.datasets.findings import NEAR, Audit
from mazemark.datasets.loading import Dataset, as_splits
from mazemark.datasets.split import WHOLE, Split, checksums, rank_of
from mazemark.datasets.verdicts import (
    EVERY_ORDER,
    NOT_SHORTEST,
    OPTIMAL,
    is_legal,
    judge_labels,
    tie_orders,
)
from mazemark.errors import InputError

_MOST_SPLITS = 64
_MOST_NAMED = 100
Columns = dict[str, NDArray[Any]]


class _Survey:
    """It keeps a few numbers of each maze of a split, and its walls as bits."""

    def __init__(self, split: Split, dataset: str) -> None:
        if not split.count:
            raise InputError(f"the split {split.name} has no mazes")
        self.name, self.orders = f"{dataset}/{split.name}" if dataset else split.name, EVERY_ORDER
        self.dataset, self.rank = dataset, rank_of(split.name)
        self.has_starts = self.has_labels = True
        #: For each size, these are the mazes' numbers and their bits, chunk by chunk.
        self.bits: dict[tuple[int, ...], list[tuple[NDArray[Any], NDArray[Any]]]] = defaultdict(
            list
        )
        self._count = 0
        parts = [self._columns(mazes) for mazes in split.chunks()]
        self.of = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        self.near = np.zeros(self._count, np.uint64)

    def _columns(self, mazes: Mazes) -> Columns:
        self.has_starts &= mazes.has_starts
        mazes = mazes._with_any_starts()
        verdicts, sums = judge_labels(mazes), checksums(mazes)
        self.orders &= verdicts.orders
        self.has_labels &= mazes.labels is not None
        density = np.empty(len(mazes))
        for numbers, alike in by_size(mazes):
            cells = alike.walls.reshape(len(alike), -1)
            density[numbers] = np.count_nonzero(cells, axis=1) / cells.shape[1]
            packed = np.packbits(cells, axis=1)
            words = np.pad(packed, [(0, 0), (0, -packed.shape[1] % 8)]).view(np.uint64)
            self.bits[alike.walls.shape[1:]].append((self._count + numbers, words))
        self._count += len(mazes)
        return {
            "fault": verdicts.faults,
            "length": verdicts.lengths,
            "paths": verdicts.path_counts,
            "maze": sums[:, 0],
            "walls": sums[:, 1],
            "canonical": canonical_hashes(mazes._source()),
            "density": density,
        }

    def near_in(self, place: int) -> int:
        return int(np.count_nonzero(self.near & np.uint64(1 << place)))


def _mark_near_repeats(surveys: list[_Survey]) -> bool:
    """Returns whether every pair was compared."""
    is_complete = True
    for shape in {shape for survey in surveys for shape in survey.bits}:
        parts = []
        for place, survey in enumerate(surveys):
            if chunks := survey.bits.pop(shape, None):
                numbers, words = map(np.concatenate, zip(*chunks, strict=True))
                # Exact repeats would crowd out the near ones.
                _, firsts, twins = np.unique(survey.of["walls"][numbers], True, True)
                parts.append((survey, place, numbers, twins, words[firsts]))
        places = np.concatenate(
            [np.full(len(words), place, np.uint8) for _, place, *_, words in parts]
        )
        found = np.zeros(len(places), np.uint64)
        is_complete &= _core.near_repeats(
            np.concatenate([part[-1] for part in parts]), places, NEAR, found
        )
        for survey, place, numbers, twins, _ in parts:
            survey.near[numbers] = found[places == place][twins]
    return is_complete


def _first(is_faulty: NDArray[Any]) -> list[int]:
    return list(map(int, np.flatnonzero(is_faulty)[:_MOST_NAMED]))


def _spread(values: NDArray[Any]) -> dict[str, float] | None:
    if not len(values):
        return None
    figures = values.min(), np.median(values), values.mean(), values.max(), values.std()
    return dict(zip(["min", "median", "mean", "max", "sd"], map(float, figures), strict=True))


def _label_facts(survey: _Survey) -> dict[str, Any]:
    faults = survey.of["fault"]
    # A label that marks nothing where there is no path is right, but is no path.
    orders = tie_orders(survey.orders) if survey.orders != EVERY_ORDER else []
    facts = {
        "optimal_labels": int(np.sum((faults == OPTIMAL) & (survey.of["length"] >= 0))),
        "longer_labels": int(np.sum(faults == NOT_SHORTEST)),
        "illegal_labels": int(np.sum(~is_legal(faults))),
        "first_wrong_labels": _first(faults != OPTIMAL),
        "tie_order": next(iter(orders), None),
        "tie_orders": orders,
        "fits_an_order": survey.orders != 0,
    }
    return facts if survey.has_labels else dict.fromkeys(facts)


def _path_facts(survey: _Survey) -> dict[str, Any]:
    is_solvable = survey.of["length"] >= 0
    counts = survey.of["paths"][is_solvable].clip(max=1e300)
    facts = {
        "distinct_with_ends": len(np.unique(survey.of["maze"])),
        "unsolvable": int(np.sum(~is_solvable)),
        "unique_path": int(np.sum(counts == 1)),
        "median_shortest_paths": float(np.median(counts)) if len(counts) else None,
        "exact_by_chance": float(np.mean(1 / counts)) if len(counts) else None,
        "length": _spread(survey.of["length"][is_solvable]),
    }
    return facts if survey.has_starts else dict.fromkeys(facts)


def _leaks(surveys: list[_Survey]) -> Iterator[dict[str, Any]]:
    for (place, earlier), (_, later) in combinations(enumerate(surveys), 2):
        # Two versions of a dataset are meant to share their training mazes, and their test mazes.
        if earlier.dataset != later.dataset and earlier.rank == later.rank != rank_of(WHOLE):
            continue
        exact, turned = (np.isin(later.of[key], earlier.of[key]) for key in ["walls", "canonical"])
        yield {
            "split": later.name,
            "in": earlier.name,
            "exact": int(exact.sum()),
            "up_to_symmetry": int(turned.sum()),
            "first_leaked": _first(turned),
            "near": later.near_in(place),
        }


def _named(datasets: tuple[Dataset, ...]) -> list[tuple[str, Dataset]]:
    if len(datasets) == 1:
        return [("", datasets[0])]
    names = [
        os.path.normpath(dataset) if isinstance(dataset, str | os.PathLike) else str(number)
        for number, dataset in enumerate(datasets, 1)
    ]
    if len(set(names)) < len(names):
        raise InputError("a dataset is named twice")
    return list(zip(names, datasets, strict=True))


def audit(dataset: Dataset, *others: Dataset) -> Audit:
    """Looks for repeats, leaks between splits, wrong labels and ties. Print it to read it.

    With several datasets, such as an old one and a new one, it also looks for leaks between them.
    """
    splits = [
        (split, name) for name, each in _named((dataset, *others)) for split in as_splits(each)
    ]
    if len(splits) > _MOST_SPLITS:
        raise InputError(f"an audit takes at most {_MOST_SPLITS} splits, not {len(splits)}")
    surveys = sorted((_Survey(*split) for split in splits), key=lambda survey: survey.rank)
    is_complete = _mark_near_repeats(surveys)
    facts = {
        survey.name: {
            "mazes": len(survey.near),
            "distinct": len(np.unique(survey.of["walls"])),
            "distinct_up_to_symmetry": len(np.unique(survey.of["canonical"])),
            "near_repeats": survey.near_in(place),
            **_path_facts(survey),
            **_label_facts(survey),
            "wall_fraction": _spread(survey.of["density"]),
        }
        for place, survey in enumerate(surveys)
    }
    return Audit(splits=facts, leaks=list(_leaks(surveys)), near_is_complete=is_complete)

"""An audit's figures, as a table and in sentences."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from mazemark.datasets.split import WHOLE

#: Walls are near repeats if they differ in at least one cell and at most this many.
NEAR = 4
Facts = dict[str, Any]


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )


def _large(count: float) -> str:
    return f"{count:,.0f}" if count < 1e9 else f"{count:.1e}"


def _span(spread: Facts, style: str, middle: str) -> str:
    mean, deviation = (format(spread[key], middle) for key in ["mean", "sd"])
    return f"{mean} ± {deviation} ({spread['min']:{style}} to {spread['max']:{style}})"


_ROWS: list[tuple[str, str, Callable[[Any], str]]] = [
    ("mazes", "mazes", _large),
    ("distinct walls", "distinct", _large),
    ("  up to symmetry", "distinct_up_to_symmetry", _large),
    ("with a near repeat", "near_repeats", _large),
    ("wall fraction", "wall_fraction", lambda spread: _span(spread, ".2f", ".3f")),
    ("unsolvable", "unsolvable", _large),
    ("length", "length", lambda spread: _span(spread, ".0f", ".1f")),
    ("with one shortest path", "unique_path", _large),
    ("shortest paths, median", "median_shortest_paths", _large),
    ("optimal labels", "optimal_labels", _large),
    ("longer labels", "longer_labels", _large),
    ("illegal labels", "illegal_labels", _large),
    ("tie order", "tie_order", str),
]


def _spoken(name: str) -> str:
    return "the set" if name == WHOLE else name


def _wrong_labels(facts: Facts) -> int:
    return int((facts["longer_labels"] or 0) + (facts["illegal_labels"] or 0))


def _on_ties(name: str, facts: Facts) -> Iterator[str]:
    name = _spoken(name)
    solvable = facts["mazes"] - (facts["unsolvable"] or 0)
    if facts["unique_path"] is None:
        yield "The mazes have no starts, so only their walls were audited."
    elif facts["unique_path"] == solvable > 0:
        yield f"Each solvable maze of {name} has one shortest path, so exact match is a fair score."
    elif solvable:
        chance = facts["exact_by_chance"]
        text = (
            f"In {name}, {solvable - facts['unique_path']:,} of {solvable:,} solvable mazes have "
            "several shortest paths, and a model that picks one at random would match "
            f"{f'{chance:.1%}' if chance >= 0.001 else 'under 0.1%'} exactly."
        )
        if len(facts["tie_orders"] or []) > 2:
            text += (
                f" The labels have too few ties to tell {len(facts['tie_orders'])} orders apart."
            )
        elif facts["tie_order"]:
            text += (
                f" The labels take the first move of {facts['tie_order']} that gets nearer the "
                "goal, so exact match also tests whether a model has learnt that rule."
            )
        elif facts["optimal_labels"] and facts["fits_an_order"]:
            text += " The labels never choose between two straight moves, so every order fits."
        elif facts["optimal_labels"]:
            text += " No order of the moves explains the labels' choices."
        yield f"{text} Report the share that is optimal."


class Audit(Facts):
    """It is a dict with the keys of the command's JSON, and prints as the command does."""

    @property
    def splits(self) -> dict[str, Facts]:
        return dict(self["splits"])

    @property
    def leaks(self) -> list[Facts]:
        return list(self["leaks"])

    @property
    def passed(self) -> bool:
        """No split leaks into another, and no label is wrong."""
        is_leaky = any(leak["up_to_symmetry"] for leak in self.leaks)
        return not is_leaky and not any(map(_wrong_labels, self.splits.values()))

    def sentences(self) -> Iterator[str]:
        for leak in self.leaks:
            split, other, count = leak["split"], leak["in"], self.splits[leak["split"]]["mazes"]
            if leaked := leak["up_to_symmetry"]:
                yield (
                    f"{leaked:,} of the {count:,} mazes of {split} ({leaked / count:.1%}) have the "
                    f"walls of one in {other}, {leak['exact']:,} of them without turning or "
                    f"moving. A score on {split} may reward memory of {other}."
                )
            if leak["near"]:
                yield (
                    f"Mazes of {split} that are only 1 to {NEAR} cells from one in {other}: "
                    f"{leak['near']:,}."
                )
        if self.leaks and not any(leak["up_to_symmetry"] for leak in self.leaks):
            yield "No walls are in two splits, however they are turned or mirrored."
        for name, facts in zip(map(_spoken, self.splits), self.splits.values(), strict=True):
            if facts["distinct"] < facts["mazes"]:
                yield (
                    f"The {facts['mazes']:,} mazes of {name} have only {facts['distinct']:,} "
                    "distinct walls, so they are less evidence than their number suggests."
                )
            if wrong := _wrong_labels(facts):
                yield (
                    f"Labels of {name} that are no shortest path: {wrong:,}. "
                    f"The first is number {facts['first_wrong_labels'][0]}, from 0. "
                    "There, a right answer fails an exact match."
                )
            if facts["unsolvable"]:
                yield f"Mazes of {name} that have no path: {facts['unsolvable']:,}."
        yield from _on_ties(*list(self.splits.items())[-1])
        if not self["near_is_complete"]:
            yield "Too many mazes are alike to compare them all: there may be more near repeats."

    def __str__(self) -> str:
        columns = self.splits.values()
        rows = [
            [title, *("-" if facts[key] is None else show(facts[key]) for facts in columns)]
            for title, key, show in _ROWS
            if any(facts[key] is not None for facts in columns)
        ]
        parts = [table([["", *self.splits], *rows])]
        if self.leaks:
            keys = ["exact", "up_to_symmetry", "near"]
            rows = [
                [f"{leak['split']} in {leak['in']}", *(_large(leak[key]) for key in keys)]
                for leak in self.leaks
            ]
            parts.append(table([["leaks", "exact", "up to symmetry", "near"], *rows]))
        return "\n\n".join(
            [*parts, "\n".join(textwrap.fill(text, 96) for text in self.sentences())]
        )

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))

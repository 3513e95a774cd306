"""Chooses what the report leads with, and names its settings in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from posixpath import commonpath, dirname
from typing import Any, TypeVar

import numpy as np
import polars as pl

from mazemark.analysis.means import Means, is_partial
from mazemark.analysis.results import DEFAULT_MOVES, moves_of, terrain_words

MOST_LINES = 6
MOST_PANELS = 6
#: The fairest rule comes first.
_RULES = ["connected", "random", "rooms", "farthest", "corners", ""]
_TYPICAL_WALLS = 0.3
#: Sizes have one shape if the logs of their aspect ratios round to one multiple of this.
_SHAPE_STEP = 0.2
_LABELS = {
    "path_length": "path length",
    "steps": "steps",
    "detour": "path ÷ shortest path",
    "visited": "visited cells",
    "visited_share": "open cells visited",
    "peak_frontier": "peak frontier",
    "time_ns": "median time (ns)",
}
_ON_TERRAIN = {"path_length": "path cost", "detour": "cost ÷ lowest cost"}

T = TypeVar("T")


def spread(items: Sequence[T], most: int) -> list[T]:
    """Chooses evenly, with the first and the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)
    return [items[place] for place in places]


@dataclass(frozen=True)
class Outline:
    means: Means
    #: These are the groups of `means`, with the words of `_in_words` and each one's `side`.
    groups: pl.DataFrame
    #: These are the cells of `means` that can be compared, with the same words.
    cells: pl.DataFrame
    #: The sentences compare these two solvers, or speak of the only one.
    pair: list[str]
    #: The figures have a line for each of these solvers.
    lines: list[str]
    #: The figures have a panel for each of these kinds of maze and endpoint rules.
    kinds: list[str]
    endpoints: list[str]
    #: The sentences give their examples from this group.
    focus: dict[str, Any]

    @property
    def trend_cells(self) -> pl.DataFrame:
        """A mean that lacks the hardest mazes would bend a trend."""
        return self.cells.filter(~is_partial)

    def label(self, measure: str) -> str:
        return (_LABELS | (_ON_TERRAIN if self.means.results.has_terrain else {}))[measure]

    def panel_groups(self, varied: str) -> pl.DataFrame:
        """The groups along `side` or `wall_fraction`, with the other and the shape held."""
        held = "density_name" if varied == "side" else "size_name"
        shown = self.groups.filter(
            "is_generated",
            pl.col("kind").is_in(self.kinds),
            pl.col("endpoints").is_in(self.endpoints),
        )
        keys = [held, "shape"]
        held_values = (
            shown.group_by("kind", "endpoints", *keys, maintain_order=True)
            .agg(points=pl.len(), nearness=nearness_to(self.focus).max())
            .filter(pl.col("points") > 1)
            .sort("points", "nearness", descending=True, maintain_order=True)
            .unique("kind", keep="first")
            .select("kind", *keys)
        )
        return (
            shown.join(held_values, on=["kind", *keys])
            .with_columns(held=held)
            .sort(varied, "group")
        )


def nearness_to(focus: dict[str, Any]) -> pl.Expr:
    walls = (pl.col("wall_fraction") - float(focus["wall_fraction"])).abs()
    # One density has slightly different wall fractions in different kinds.
    same_density = pl.col("density_name") == str(focus.get("density_name"))
    return same_density * 0.01 - walls - (pl.col("side") / float(focus["side"])).log().abs()


def _in_words(group: dict[str, Any], folder: str) -> dict[str, str | bool]:
    is_generated = not group["generator"].startswith("file:") and group["generator"] != "files"
    width, height = group["width"], group["height"]
    density = "native density" if group["density"] is None else f"density {group['density']:g}"
    name = group["generator"].removeprefix(folder).removeprefix("file:")
    rules = moves_of(group)
    moves = "" if str(rules) == str(DEFAULT_MOVES) else f"{rules} moves"
    return {
        "kind": ", ".join(filter(None, [name, terrain_words(group), moves, group["filters"]])),
        "size_tick": str(width) if width == height else f"{width}×{height}",
        "size_name": f"{width}×{height}",
        "density_name": density,
        "setting": f"{width}×{height}" + (f", {density}" if is_generated else ""),
        "is_generated": is_generated,
    }


def _named_groups(groups: pl.DataFrame) -> pl.DataFrame:
    # Scenarios are named without the folder that they all share.
    scenarios = [name for name in groups["generator"] if name.startswith("file:")]
    folder = commonpath(map(dirname, scenarios)) + "/" if scenarios else ""
    words = pl.DataFrame([_in_words(group, folder) for group in groups.iter_rows(named=True)])
    return groups.hstack(words).with_columns(
        side=(pl.col("width").cast(pl.Float64) * pl.col("height")).sqrt(),
        shape=((pl.col("width") / pl.col("height")).log() / _SHAPE_STEP).round().cast(pl.Int32),
    )


def _pair(means: Means, cells: pl.DataFrame, asked: Sequence[str]) -> list[str]:
    """Unless two are asked for, they are the first two that can be compared in most settings."""
    solvers = means.results.solvers
    if asked:
        return list(means.results.pair(asked))
    counts = dict(cells["solver"].value_counts().iter_rows())
    most = max(counts.values(), default=0)
    comparable = [solver for solver in solvers if solver in counts] or solvers
    return sorted(comparable, key=lambda solver: 2 * counts.get(solver, 0) <= most)[:2]


def _lines(cells: pl.DataFrame, pair: list[str]) -> list[str]:
    """Of many solvers, the others are spread from the fewest visits to the most."""
    others = cells.filter(~pl.col("solver").is_in(pair)).group_by("solver")
    usual = others.agg(pl.col("visited_share").mean(), pl.len()).filter(
        2 * pl.col("len") > cells["group"].n_unique()
    )
    by_visits = usual.sort("visited_share", "solver")["solver"]
    return [*pair, *spread(by_visits.to_list(), MOST_LINES - len(pair))]


def _focus(groups: pl.DataFrame, cells: pl.DataFrame, pair: list[str]) -> dict[str, Any]:
    """The fairest endpoints and the first kind, with terrain if any, at a middling setting."""
    paired = (
        cells.filter(pl.col("solver").is_in(pair)).group_by("group").len().filter(len=len(pair))
    )
    candidates = groups.join(paired, on="group", how="semi") if paired.height else groups
    candidates = candidates.filter(endpoints=_rules_of(candidates)[0]).sort("group")
    candidates = candidates.sort(pl.col("terrain") == "", maintain_order=True)
    candidates = candidates.filter(kind=candidates["kind"][0])
    candidates = candidates.filter(pl.col("shape").abs() == pl.col("shape").abs().min())
    whole = candidates.join(cells.filter(is_partial), on="group", how="anti")
    candidates = whole if whole.height else candidates
    sides = candidates["side"].unique().sort()
    middle = {"side": sides[len(sides) // 2], "wall_fraction": _TYPICAL_WALLS}
    return candidates.sort(nearness_to(middle), descending=True, maintain_order=True).row(
        0, named=True
    )


def _rules_of(groups: pl.DataFrame) -> list[str]:
    rules = groups["endpoints"].unique(maintain_order=True).to_list()
    return sorted(rules, key=lambda rule: _RULES.index(rule) if rule in _RULES else 2)


def outline_of(means: Means, asked: Sequence[str]) -> Outline:
    groups = _named_groups(means.groups)
    words = groups.select("group", pl.exclude(means.groups.columns))
    cells = means.cells.filter(~pl.col("is_apart"), pl.col("compared") > 0).join(
        words, on="group", maintain_order="left"
    )
    pair = _pair(means, cells, asked)
    focus = _focus(groups, cells, pair)
    # Of the other rules, corners differs the most from the fair one.
    others = [rule for rule in _rules_of(groups) if rule not in (focus["endpoints"], "")]
    rules = [focus["endpoints"], *others[-1:]]
    kinds = dict.fromkeys([focus["kind"], *groups.filter("is_generated")["kind"]])
    shown = list(kinds)[: MOST_PANELS // len(rules)]
    return Outline(means, groups, cells, pair, _lines(cells, pair), shown, rules, focus)

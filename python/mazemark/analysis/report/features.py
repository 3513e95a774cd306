"""Which features of a maze go with a solver's work, among mazes of one size."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.metrics import counted_by
from mazemark.analysis.report.outline import Outline
from mazemark.analysis.results import PRICING_KEYS, is_query
from mazemark.analysis.words import listed, named

#: Each has the words for a maze with more of it, and with less. A large region has more of
#: everything, so the last three are counted for each of its cells.
_FEATURES = {
    "optimal_length": ("the shortest path is long", "the shortest path is short"),
    "reachable": ("the region is large", "the region is small"),
    "dead_ends": ("dead ends are common", "dead ends are rare"),
    "junctions": ("junctions are common", "junctions are rare"),
    "loops": ("loops are common", "loops are rare"),
}
_BY_CELL = ["dead_ends", "junctions", "loops"]
_OUTCOMES = ["visited", "ratio"]
#: A weaker correlation explains too little to be worth a sentence.
_WEAKEST = 0.2
_MOST_TOLD = 3
_MOST_MAZES = 100_000


@dataclass(frozen=True)
class Correlations:
    #: These are the groups whose mazes they are of.
    groups: pl.DataFrame
    mazes: int
    #: Each has its `solver`, `outcome` and `feature`, and a `value` from `low` to `high`.
    frame: pl.DataFrame

    @property
    def clear(self) -> pl.DataFrame:
        """The strongest come first."""
        is_clear = (pl.col("value").abs() >= _WEAKEST) & (pl.col("low") * pl.col("high") > 0)
        return self.frame.filter(is_clear).sort(
            pl.col("value").abs(), descending=True, maintain_order=True
        )


def _of_solver(rows: pl.DataFrame, solver: str) -> Iterator[dict[str, object]]:
    together = 2 * len(_FEATURES) * len(_OUTCOMES)
    for outcome in _OUTCOMES:
        own = rows.drop_nulls([outcome, *_FEATURES])
        ranks = own.select(pl.col(outcome, *_FEATURES).round(6).rank())
        for feature in _FEATURES:
            found = stats.rank_correlation(
                ranks[feature].to_numpy(),
                ranks[outcome].to_numpy(),
                own["unit"].n_unique(),
                together,
            )
            if found:
                yield {"solver": solver, "outcome": outcome, "feature": feature, **vars(found)}


def correlations_of(outline: Outline) -> Correlations | None:
    """The queries of a scenario share their map's features, and so say nothing of them."""
    keys = ["size", "endpoints", "moves", *PRICING_KEYS]
    groups = outline.groups.filter(**{key: outline.focus[key] for key in keys})
    cells = outline.trend_cells.join(groups, on="group", how="semi")
    mazes = 0
    records: list[dict[str, object]] = []
    for solver in outline.lines:
        is_own = pl.col("group").is_in(cells.filter(solver=solver)["group"].implode())
        rows = (
            outline.means.counted_rows.filter(is_own, ~is_query, solver=solver)
            .select(
                "key",
                "unit",
                *_OUTCOMES,
                "optimal_length",
                "reachable",
                pl.col(_BY_CELL) / pl.col("reachable"),
            )
            .sort("key")
            .head(_MOST_MAZES)
            .collect()
        )
        mazes = max(mazes, rows["reachable"].count())
        records += _of_solver(rows, solver)
    return Correlations(groups, mazes, pl.DataFrame(records)) if records else None


def on_features(outline: Outline, found: Correlations) -> str:
    longer = "costlier" if outline.focus["terrain"] else "longer"
    sentences = []
    for solver in outline.told:
        verbs = {
            "visited": f"visits more {counted_by(solver)}",
            "ratio": f"makes a {longer} detour",
        }
        for outcome, verb in verbs.items():
            clear = found.clear.filter(solver=solver, outcome=outcome).head(
                _MOST_TOLD - (len(outline.told) > 2)
            )
            clauses = [
                f"where {_FEATURES[feature][value < 0]} ({value:+.2f})"
                for feature, value in clear.select("feature", "value").iter_rows()
            ]
            sentences += [f"{named(solver)} {verb} {listed(clauses)}."] if clauses else []
    mazes = f"{found.mazes:,} mazes of {outline.focus['size']}"
    if not sentences:
        return f"Among {mazes}, no feature clearly goes with more work or a longer path."
    caution = "Features vary together, so none is shown to be a cause."
    return " ".join(
        [*sentences, f"The figures are rank correlations with each feature, over {mazes}.", caution]
    )

"""Each solver's means in each group, over mazes that let the solvers be compared.

A solver is set apart in a group if a row of it failed there, or if it solved under half of the
solvable mazes. The other solvers' means cover the mazes that all of them solved, so one broken
solver costs them nothing. A solver that is set apart has means over the mazes that it solved.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.reader import STATUSES
from mazemark.analysis.results import Results, has_failed, is_found

MEASURES = [
    *("path_length", "steps", "ratio"),
    *("visited", "visited_share", "expanded", "peak_frontier"),
]
#: Such a cell lacks over one in twenty of the solvable mazes, which are as a rule the hardest.
is_partial = 20 * (pl.col("solvable") - pl.col("compared")) > pl.col("solvable")


@dataclass(frozen=True)
class Means:
    results: Results
    #: A group has its keys, its `wall_fraction`, and its distinct `mazes` and `solvable` ones.
    groups: pl.DataFrame
    #: A group and solver have the above, how many mazes it `solved`, whether it `is_apart`, and the
    #: count `compared`. Each measure has its mean and `_margin`; `time_ns` is a median.
    #: The `detour` is the mean path over the mean shortest path.
    cells: pl.DataFrame
    #: These are the rows that the means cover.
    counted_rows: pl.LazyFrame

    def statuses(self) -> pl.DataFrame:
        return self.results.all_rows.group_by("solver", maintain_order=True).agg(
            (pl.col("status") == status).sum().alias(status) for status in STATUSES
        )


def _groups(results: Results) -> pl.DataFrame:
    counts = (
        results.rows.lazy()
        .filter(pl.col("key").is_first_distinct())
        .group_by("group")
        .agg(
            pl.col("wall_fraction").mean(),
            mazes=pl.len(),
            solvable=pl.col("optimal_length").count(),
        )
    )
    return results.groups.join(counts.collect(), on="group").sort("group")


def _entrants(results: Results, groups: pl.DataFrame) -> pl.DataFrame:
    return (
        results.rows.group_by("group", "solver", maintain_order=True)
        .agg(solved=is_found.sum(), has_failed=has_failed.any())
        .join(groups, on="group", maintain_order="left")
        .with_columns(is_apart=pl.col("has_failed") | (2 * pl.col("solved") < pl.col("solvable")))
        .sort("group", maintain_order=True)
    )


def _counted_rows(results: Results, entrants: pl.DataFrame) -> pl.LazyFrame:
    found = results.rows.lazy().filter(is_found)
    if entrants.filter(~pl.col("is_apart"), pl.col("solved") < pl.col("solvable")).is_empty():
        return found
    standing = entrants.lazy().select(
        "group", "solver", "is_apart", rivals=(~pl.col("is_apart")).sum().over("group")
    )
    is_shared = (~pl.col("is_apart")).sum().over("key") == pl.col("rivals")
    return found.join(standing, on=["group", "solver"]).filter(pl.col("is_apart") | is_shared)


def _aggregates(rows: pl.LazyFrame) -> pl.DataFrame:
    path, shortest, time = pl.col("path_length"), pl.col("optimal_length"), pl.col("time_ns")
    return (
        rows.group_by("group", "solver")
        .agg(
            pl.col(MEASURES).mean(),
            pl.col(MEASURES).std().name.suffix("_deviation"),
            pl.col(MEASURES).count().name.suffix("_count"),
            compared=pl.len(),
            worst_ratio=pl.col("ratio").max(),
            shortest=shortest.mean(),
            shortest_variance=shortest.var(),
            excess_variance=(path - shortest).var(),
            time_ns=time.median(),
        )
        .collect()
    )


def _with_detour(cells: pl.DataFrame) -> pl.DataFrame:
    """By the delta method, its deviation is that of path - detour × shortest, over the shortest."""
    detour = (pl.col("path_length") / pl.col("shortest")).fill_nan(1)
    path, shortest = pl.col("path_length_deviation") ** 2, pl.col("shortest_variance")
    covariance = (path + shortest - pl.col("excess_variance")) / 2
    variance = path - 2 * detour * covariance + detour**2 * shortest
    return cells.with_columns(
        detour=detour,
        detour_deviation=variance.clip(0).sqrt() / pl.col("shortest"),
        detour_count="path_length_count",
    )


def means_of(results: Results) -> Means:
    groups = _groups(results)
    entrants = _entrants(results, groups)
    counted = _counted_rows(results, entrants)
    cells = _with_detour(_aggregates(counted))
    margins = [
        pl.Series(
            f"{name}_margin",
            stats.margin_of_mean(cells[f"{name}_deviation"], cells[f"{name}_count"].clip(1)),
            nan_to_null=True,
        )
        for name in [*MEASURES, "detour"]
    ]
    joined = entrants.join(
        cells.with_columns(margins), on=["group", "solver"], how="left", maintain_order="left"
    )
    solver = pl.col("solver").cast(pl.String).cast(pl.Enum(results.solvers))
    return Means(
        results, groups, joined.with_columns(solver, pl.col("compared").fill_null(0)), counted
    )


def coverage_note(means: Means) -> str:
    total, solvable = means.groups.select("mazes", "solvable").sum().row(0)
    rivals = means.cells.filter(~pl.col("is_apart"))
    compared = int(rivals.group_by("group").agg(pl.col("compared").max())["compared"].sum())
    note = (
        f"Means cover the {compared:,} of {total:,} mazes that every solver compared has solved. "
        f"Left out: {total - solvable:,} unsolvable, and {solvable - compared:,} that some solver "
        "did not solve."
    )
    if partial := rivals.filter(is_partial)["group"].n_unique():
        note += (
            f" In {partial:,} of {means.groups.height:,} settings that is over one maze in twenty,"
        )
        note += " as a rule the hardest, so the means there are too low to make a trend."
    return note


def trouble_notes(means: Means) -> Iterator[str]:
    """Says how each solver fared that did not answer every maze."""
    for row in means.statuses().iter_rows(named=True):
        unanswered = [f"{status} in {row[status]:,}" for status in STATUSES[2:] if row[status]]
        apart = means.cells.filter("is_apart", solver=row["solver"]).height
        if not unanswered and not apart:
            continue
        rows = sum(row[status] for status in STATUSES)
        statuses = ", ".join(unanswered) or "found or no_path in all"
        note = f"{row['solver']} has the status {statuses} of {rows:,} rows."
        if apart:
            note += f" It is set apart from the comparison in {apart:,} of {means.groups.height:,}"
            note += " settings, where its means cover only the mazes that it solved."
            note += " `compare` pairs it with another solver on those."
        yield note


def bias_note(results: Results) -> str | None:
    if set(results.groups["endpoints"]) != {"corners"}:
        return None
    return (
        "Every goal lies in the bottom-right corner, which flatters a search that tries right and "
        "down first, as dfs does. For a fair comparison, run with --endpoints connected."
    )

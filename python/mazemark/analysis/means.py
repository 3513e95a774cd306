"""Each solver's means in each group, over mazes that let the solvers be compared.

A solver is set apart in a group if a row of it failed there, or if it solved under half of the
solvable mazes. The other solvers' means cover the mazes that all of them solved, so one broken
solver costs them nothing. A solver that is set apart has means over the mazes that it solved.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from mazemark.analysis.estimates import Wanted, estimates
from mazemark.analysis.grouping import Grouping, by_setting
from mazemark.analysis.reader import STATUSES
from mazemark.analysis.results import Results, has_failed, is_found

#: Such a cell lacks over one in twenty of the solvable mazes, which are as a rule the hardest.
is_partial = 20 * (pl.col("solvable") - pl.col("compared")) > pl.col("solvable")


@dataclass(frozen=True)
class Means:
    results: Results
    #: A group has its keys, its `wall_fraction`, and its distinct `mazes` and `solvable` ones.
    groups: pl.DataFrame
    #: A group and solver have the above, how many mazes it `solved`, whether it `is_apart`, and
    #: what `estimates` gives.
    cells: pl.DataFrame
    #: These are the rows that the means cover.
    counted_rows: pl.LazyFrame

    def statuses(self) -> pl.DataFrame:
        return self.results.all_rows.group_by("solver", maintain_order=True).agg(
            (pl.col("status") == status).sum().alias(status) for status in STATUSES
        )


def _groups(rows: pl.DataFrame, grouping: Grouping) -> pl.DataFrame:
    maze = pl.struct("group", "key").hash() if grouping.splits_mazes else pl.col("key")
    counts = (
        rows.lazy()
        .filter(maze.is_first_distinct())
        .group_by("group")
        .agg(
            pl.col("wall_fraction").mean(),
            mazes=pl.len(),
            solvable=pl.col("optimal_length").count(),
        )
    )
    return grouping.groups.join(counts.collect(), on="group", suffix=" mean").sort("group")


def _entrants(rows: pl.DataFrame, groups: pl.DataFrame) -> pl.DataFrame:
    return (
        rows.group_by("group", "solver", maintain_order=True)
        .agg(solved=is_found.sum(), has_failed=has_failed.any())
        .join(groups, on="group", maintain_order="left")
        .with_columns(is_apart=pl.col("has_failed") | (2 * pl.col("solved") < pl.col("solvable")))
        .sort("group", maintain_order=True)
    )


def _counted_rows(rows: pl.DataFrame, entrants: pl.DataFrame) -> pl.LazyFrame:
    found = rows.lazy().filter(is_found)
    if entrants.filter(~pl.col("is_apart"), pl.col("solved") < pl.col("solvable")).is_empty():
        return found
    standing = entrants.lazy().select(
        "group", "solver", "is_apart", rivals=(~pl.col("is_apart")).sum().over("group")
    )
    is_shared = (~pl.col("is_apart")).sum().over("key") == pl.col("rivals")
    counted = found.join(standing, on=["group", "solver"], maintain_order="left")
    return counted.filter(pl.col("is_apart") | is_shared).drop("is_apart", "rivals")


def means_of(results: Results, wanted: Wanted, grouping: Grouping | None = None) -> Means:
    """Where a grouping splits the rows of a maze, none are shared, and so all of them count."""
    rows = grouping.rows.filter(~pl.col("is_repeat")) if grouping else results.rows
    grouping = grouping or by_setting(results)
    groups = _groups(rows, grouping)
    entrants = _entrants(rows, groups)
    if grouping.splits_mazes:
        entrants, counted = entrants.with_columns(is_apart=False), rows.lazy()
    else:
        counted = _counted_rows(rows, entrants)
    keys = ["group", "solver"]
    cells = estimates(counted, keys, wanted, grouping.mixes_settings)
    joined = entrants.join(cells, on=keys, how="left", maintain_order="left")
    solver = pl.col("solver").cast(pl.String).cast(pl.Enum(results.solvers))
    return Means(
        results, groups, joined.with_columns(solver, pl.col("compared").fill_null(0)), counted
    )


def coverage_note(means: Means) -> str:
    total, solvable = means.groups.select("mazes", "solvable").sum().row(0)
    rivals = means.cells.filter(~pl.col("is_apart"))
    compared = int(rivals.group_by("group").agg(pl.col("compared").max())["compared"].sum())
    gaps = {"unsolvable": total - solvable, "that some solver did not solve": solvable - compared}
    left_out = ", and ".join(f"{count:,} {words}" for words, count in gaps.items() if count)
    note = f"Means cover {compared:,} of the {total:,} mazes."
    note += f" Left out: {left_out}." if left_out else ""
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
    if set(results.groups["endpoints"]) != {"corners"} or "evolved" in results.groups["generator"]:
        return None
    return (
        "Every goal lies in the bottom-right corner, which flatters a search that tries right and "
        "down first, as dfs does. For a fair comparison, run with --endpoints connected."
    )


def reach_note(results: Results) -> str | None:
    if results.all_rows["reachable"].count():
        return None
    return (
        "These rows do not say how many cells can be reached, so they give no share of those; "
        "mazemark run takes the CSV as its input, and writes rows that do."
    )

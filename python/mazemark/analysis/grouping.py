"""Sorts mazes into the rows of a comparison: by setting, or by family, map or bucket."""

from dataclasses import dataclass, replace

import polars as pl

from mazemark.analysis.results import PRICING_KEYS, Results, is_query, plain_name
from mazemark.analysis.tables import Column, group_columns, pricing_columns
from mazemark.errors import Remedy

#: Maps of two families can have one name.
_KEYS = {"family": ["family"], "map": ["family", "map"], "bucket": ["bucket"]}


@dataclass(frozen=True)
class Grouping:
    #: These are rows of `Results.all_rows`, with `group` numbered anew.
    rows: pl.DataFrame
    #: Each `group` has its `moves`, PRICING_KEYS and values of `columns`, in order of number.
    groups: pl.DataFrame
    columns: list[Column]
    #: A lone group is followed by the row for all mazes too.
    is_always_pooled: bool = False

    def rows_of(self, solver: str) -> pl.DataFrame:
        return self.rows.drop("maze").filter(pl.col("solver") == solver)


def by_setting(results: Results) -> Grouping:
    return Grouping(results.all_rows, results.groups, group_columns(results.groups))


def _by_scenario(results: Results, by: str) -> Grouping:
    never_pooled = ["moves", *PRICING_KEYS, "filters"]
    keys = [*_KEYS[by], *never_pooled]
    rows = (
        results.all_rows.filter(is_query)
        .join(results.groups.select("group", *never_pooled), on="group", maintain_order="left")
        .drop("group")
    )
    groups = rows.select(keys).unique(maintain_order=True)
    if by == "bucket":
        groups = groups.sort("bucket", nulls_last=True, maintain_order=True)
    groups = groups.with_row_index("group")
    names = [pl.Series(key, map(plain_name, groups[key].cast(pl.String))) for key in _KEYS[by]]
    return Grouping(
        rows.join(groups, on=keys, nulls_equal=True, maintain_order="left"),
        groups.with_columns(names),
        [
            *(Column(key, key, "{}" if key == "bucket" else None) for key in _KEYS[by]),
            Column("moves", "moves", "{}", is_shown=groups["moves"].n_unique() > 1),
            *pricing_columns(groups),
            Column("filters", "filters", is_shown=set(groups["filters"]) != {""}),
        ],
    )


def for_baseline(results: Results, by: str | None) -> Grouping:
    """Unless told, it takes the coarsest grouping that has several groups and loses no row."""
    if by:
        results.require_queries(
            f"grouping by {by}", "leave out {} to compare by setting", Remedy("by")
        )
    elif results.all_rows.select(is_query.all()).item():
        by = "family" if results.all_rows["family"].n_unique() > 1 else "map"
    return replace(_by_scenario(results, by) if by else by_setting(results), is_always_pooled=True)

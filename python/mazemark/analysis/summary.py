"""Per group of like mazes: the share solvable, and each solver's means."""

from collections.abc import Sequence

import polars as pl

from mazemark.analysis.means import Means
from mazemark.analysis.tables import Column, Table, group_columns

METRICS = {
    column.name: column
    for column in [
        Column("path_length", "path", "{:,.1f}"),
        Column("steps", "steps", "{:,.1f}"),
        Column("ratio", "x optimal", "{:,.2f}"),
        Column("visited", "visited", "{:,.1f}"),
        Column("visited_share", "of open", "{:.1%}"),
        Column("expanded", "expanded", "{:,.1f}"),
        Column("peak_frontier", "frontier", "{:,.1f}"),
        Column("time_ns", "median ns", "{:,.0f}"),
    ]
}
_DEFAULT_METRICS = ["path_length", "ratio", "visited"]
_ON_TERRAIN = METRICS | {"path_length": Column("path_length", "cost", "{:,.1f}")}


def summarise(means: Means, metrics: Sequence[str] = ()) -> Table:
    has_terrain = means.results.has_terrain
    metrics = metrics or ["steps"] * has_terrain + _DEFAULT_METRICS
    frame = means.cells.with_columns(
        solvable_share=pl.col("solvable") / pl.col("mazes"),
        solved_share=(pl.col("solved") / pl.col("solvable")).fill_nan(None),
        standing=pl.when("is_apart").then(pl.lit("apart")).otherwise(pl.lit("")),
    )
    has_trouble = bool((frame["solved"] < frame["solvable"]).any())
    return Table(
        frame,
        [
            *group_columns(means.results.groups),
            Column("mazes", "mazes", "{:,}", depth=2),
            Column("solvable_share", "solvable", "{:.0%}", depth=2),
            Column("compared", "compared", "{:,}"),
            Column("solver", "solver"),
            *((_ON_TERRAIN if has_terrain else METRICS)[name] for name in metrics),
            Column("solved_share", "solved", "{:.0%}", is_shown=has_trouble),
            Column("standing", "", is_shown=bool(frame["is_apart"].any())),
        ],
    )

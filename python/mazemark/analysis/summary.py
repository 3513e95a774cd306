"""Per group of like mazes: the share solvable, and each solver's means."""

import polars as pl

from mazemark.analysis.results import Results
from mazemark.analysis.tables import Column, Table, group_columns


def group_counts(results: Results) -> pl.DataFrame:
    """Each group with its `mazes`, how many are `solvable`, and how many are `compared`."""
    counts = results.mazes.group_by("group").agg(
        mazes=pl.len(), solvable=pl.col("solvable").sum(), compared=pl.col("shared").sum()
    )
    return results.groups.join(counts, on="group").sort("group")


def summarise(results: Results) -> Table:
    means = (
        results.shared_rows()
        .group_by("group", "solver")
        .agg(pl.col("path_length", "ratio", "visited").mean())
        .collect()
    )
    entrants = results.rows.select("group", "solver").unique(maintain_order=True)
    frame = (
        entrants.join(group_counts(results), on="group", maintain_order="left")
        .join(means, on=["group", "solver"], how="left", maintain_order="left")
        .sort("group", maintain_order=True)
        .with_columns(solvable_share=pl.col("solvable") / pl.col("mazes"))
    )
    return Table(
        frame,
        [
            *group_columns(results.groups),
            Column("mazes", "mazes", "{:,}"),
            Column("solvable_share", "solvable", "{:.0%}"),
            Column("compared", "compared", "{:,}"),
            Column("solver", "solver"),
            Column("path_length", "path", "{:,.1f}"),
            Column("ratio", "x optimal", "{:.2f}"),
            Column("visited", "visited", "{:,.1f}"),
        ],
    )


def left_out_note(results: Results) -> str:
    total, solvable, compared = (
        group_counts(results).select("mazes", "solvable", "compared").sum().row(0)
    )
    return (
        f"Means cover the {compared:,} of {total:,} mazes that every solver solved. Left out: "
        f"{total - solvable:,} unsolvable, and {solvable - compared:,} that some solver "
        "did not solve."
    )

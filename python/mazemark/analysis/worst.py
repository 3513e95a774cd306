"""The mazes on which a solver did worst."""

import polars as pl

from mazemark.analysis.results import Results, is_answered


def worst_rows(results: Results, solver: str, metric: str, count: int) -> pl.DataFrame:
    """Those that it did not answer come first. A maze without a path is hard for no one solver."""
    value = pl.col("ratio" if metric == "detour" else metric)
    # Costs are rounded in the CSV, which must not rank one shortest path above another.
    badness = [~is_answered, value.round(6), pl.col("visited"), pl.col("key")]
    return (
        results.rows.lazy()
        .filter(pl.col("solver") == solver)
        .filter(~is_answered | (pl.col("optimal_length").is_not_null() & value.is_not_null()))
        .sort(badness, descending=True, nulls_last=True)
        .head(count)
        .collect()
    )

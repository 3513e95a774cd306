"""Each solver's costs over all scenarios, and which solvers no other beats on all of them."""

import polars as pl

from mazemark.analysis.results import is_found

_CRITERIA = ["time_ns", "ratio", "prepare_ns", "index_bytes"]
#: Lengths are rounded in the CSV, which must not rank one optimal solver above another.
_DECIMALS_OF_A_RATIO = 7


def _undominated(ranked: pl.DataFrame) -> list[str]:
    costs = ranked.select(_CRITERIA).to_numpy()
    return [
        solver
        for solver, own in zip(ranked["solver"], costs, strict=True)
        if not ((costs <= own).all(axis=1) & (costs < own).any(axis=1)).any()
    ]


def standings_of(queries: pl.DataFrame, ranked: list[str], entries: list[str]) -> pl.DataFrame:
    """The ranked solvers' means cover the queries that all of them solved.

    Any other solver `is_apart`, and has means over the queries that it solved. A competition
    entry prepares a process and files, which cannot be weighed against our time and memory.
    """
    is_ranked = pl.col("solver").is_in(ranked)
    is_shared = is_ranked.sum().over("key") == len(ranked)
    means = (
        queries.filter(is_found, pl.col("time_ns").is_not_null())
        .filter(~is_ranked | is_shared)
        .group_by("solver")
        .agg(
            pl.col("time_ns").mean(),
            pl.col("ratio").mean().round(_DECIMALS_OF_A_RATIO),
            worst_ratio=pl.col("ratio").max(),
            queries=pl.len(),
        )
    )
    # Each row repeats its map's costs, so a map with many queries must not weigh more.
    costs = pl.col("prepare_ns", "index_bytes")
    preparation = (
        queries.group_by("solver", "family", "map")
        .agg(costs.max().fill_null(0))
        .group_by("solver")
        .agg(costs.mean())
    )
    standings = means.join(preparation, on="solver").with_columns(
        is_apart=~is_ranked, is_entry=pl.col("solver").is_in(entries)
    )
    return standings.with_columns(
        is_undominated=pl.col("solver").is_in(
            _undominated(standings.filter(is_ranked, ~pl.col("is_entry")))
        )
    ).sort("is_apart", "time_ns", "solver")

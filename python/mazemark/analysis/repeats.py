"""Joins the rows that several runs have for one maze and solver."""

import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.metrics import metric_of
from mazemark.analysis.reader import OWN

_PAIR = ["key", "solver"]
_MEASURED = ["time_ns", "prepare_ns"]


def _is_first(*names: str) -> pl.Expr:
    return pl.struct(names).hash().is_first_distinct()


def _without_copies(frame: pl.DataFrame, caveats: list[str]) -> pl.DataFrame:
    """One time can come again by chance, but a run in which all do is a copy."""
    frame = frame.with_columns(
        turn=pl.int_range(pl.len()).over("source", *_PAIR),
        is_first=_is_first(*_PAIR),
        has_old_time=~_is_first(*_PAIR, "time_ns"),
    )
    is_copy = pl.col("has_old_time").all().over("source", "turn", "is_first")
    kept = frame.filter(~is_copy).drop("turn", "is_first", "has_old_time")
    if copies := frame.height - kept.height:
        caveats.append(f"{copies:,} rows are copies of others, times and all, and count once.")
    return kept


def with_runs_joined(frame: pl.DataFrame, caveats: list[str]) -> pl.DataFrame:
    """Where there are repeats, each row has the median of its `times`, which it also lists."""
    if frame.select(_is_first(*_PAIR).all()).item():
        return frame
    frame = _without_copies(frame, caveats)
    if frame.select(_is_first(*_PAIR).all()).item():
        return frame
    numbers = [name for name, kind in frame.schema.items() if kind == pl.Float64]
    counts = [name for name in numbers if name not in _MEASURED and not metric_of(name).is_of_maze]
    repeatable = pl.col("status", *(name for name in counts if not name.startswith(OWN)))
    is_steady = pl.col(counts).min() == pl.col(counts).max()
    joined = frame.group_by(_PAIR, maintain_order=True).agg(
        pl.exclude("status", *_MEASURED, *counts).first(),
        # The statuses go from the best to the worst.
        pl.col("status").max(),
        pl.col(_MEASURED).median(),
        pl.when(is_steady).then(pl.col(counts).max()).otherwise(pl.col(counts).mean()),
        times="time_ns",
        varies=pl.any_horizontal(repeatable.drop_nulls().n_unique() > 1),
    )
    runs = joined["times"].list.len()
    least, most = runs.sort().gather([0, -1])
    caveats.append(
        f"The mazes were run {'' if least == most else 'up to '}{most:,} times. Each counts once, "
        "with its median time."
    )
    if varying := joined["varies"].sum():
        caveats.append(
            f"{varying:,} rows differ between the runs in more than time, as if the solver or its "
            "budget had changed. Each has its mean counts and its worst status."
        )
    return joined.drop("varies")


def margin_between_runs(rows: pl.LazyFrame, keys: list[str], statistic: pl.Expr) -> pl.DataFrame:
    """Gives each group's `runs`, and the `run_margin` of a statistic of the column `times`.

    A machine is slow or quick for a whole run, which no number of mazes in one run can show.
    """
    runs = pl.col("times").list.len().min().over(keys)
    spread = (
        rows.filter(pl.col("time_ns").is_not_null())
        .select(*keys, pl.col("times").list.head(runs), run=pl.int_ranges(runs))
        .explode("times", "run")
        .group_by(*keys, "run")
        .agg(value=statistic)
        .group_by(keys)
        .agg(runs=pl.len(), deviation=pl.col("value").std())
        .collect()
    )
    margin = pl.Series(stats.margin_of_mean(spread["deviation"], spread["runs"])).fill_nan(0)
    return spread.select(*keys, "runs", run_margin=margin)

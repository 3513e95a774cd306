"""The statistics of metrics in groups of rows, with their 95% intervals."""

from collections.abc import Collection, Mapping

import polars as pl

from mazemark.analysis import stats
from mazemark.analysis.repeats import margin_between_runs
from mazemark.errors import InputError, Remedy

STATISTICS = ["mean", "ci", "sd", "median", "p95", "p99", "min", "max"]
#: Each metric has the statistics that are wanted of it.
Wanted = Mapping[str, Collection[str]]
#: Each row of a scenario repeats these from its map.
_OF_A_MAP = ["prepare_ns", "index_bytes"]
_HALF_OF_Z = 0.98


def percentile_of(statistic: str) -> float | None:
    digits = statistic.removeprefix("p")
    is_percentile = statistic != digits and digits.replace(".", "", 1).isdecimal()
    return float(digits) / 100 if is_percentile and float(digits) <= 100 else None


def require_statistic(metric: str, statistic: str) -> None:
    if statistic not in STATISTICS and percentile_of(statistic) is None:
        raise InputError(f"unknown statistic {statistic!r}; known: {', '.join(STATISTICS)}")
    if metric == "detour" and statistic not in ("mean", "ci"):
        cause = f"the detour is a ratio of two means, and has no {statistic}"
        raise InputError(cause, "give {}", Remedy("metric", "ratio"))


def _median_margin(values: pl.Expr) -> pl.Expr:
    """The interval runs between two order statistics. The margin is its longer side."""
    count = values.count().cast(pl.Float64)
    rank = (count / 2 - _HALF_OF_Z * count.sqrt()).floor().cast(pl.Int64)
    ordered = values.drop_nulls().sort()
    low, high = (ordered.slice(place, 1).first() for place in [rank - 1, -rank])
    return pl.when(rank >= 1).then(pl.max_horizontal(values.median() - low, high - values.median()))


def _statistic(metric: str, statistic: str) -> list[pl.Expr]:
    values, name = pl.col(metric), f"{metric}_{statistic}"
    if statistic == "median":
        return [values.median().alias(name), _median_margin(values).alias(f"{name}_margin")]
    if (share := percentile_of(statistic)) is not None:
        return [values.quantile(share, "linear").alias(name)]
    plain = {"sd": values.std(), "min": values.min(), "max": values.max()}
    return [plain[statistic].alias(name)] if statistic in plain else []


def _means(rows: pl.LazyFrame, keys: list[str], metrics: list[str], by_unit: bool) -> pl.DataFrame:
    """A mean is a ratio of two sums, and the delta method gives its error.

    The variants of one maze are summed first, as they are not independent.
    """
    sums: dict[str, tuple[pl.Expr, pl.Expr]] = {}
    for metric in metrics:
        top = pl.col("path_length" if metric == "detour" else metric)
        bottom = pl.col("optimal_length") if metric == "detour" else pl.lit(1.0)
        sums[metric] = top, pl.when(top.is_not_null()).then(bottom)
    if by_unit:
        rows = rows.group_by(*keys, "unit").agg(
            pl.when(part.count() > 0).then(part.sum()).alias(f"{metric} {side}")
            for metric, parts in sums.items()
            for side, part in enumerate(parts)
        )
        sums = {metric: (pl.col(f"{metric} 0"), pl.col(f"{metric} 1")) for metric in metrics}
    columns = []
    for metric, (top, bottom) in sums.items():
        # Where every start is its goal, no path is a detour.
        mean = pl.when(top.count() > 0).then((top.sum() / bottom.sum()).fill_nan(1))
        is_plain = not by_unit and metric != "detour"
        deviation = top.std() if is_plain else (top - mean * bottom).std() / bottom.mean()
        columns += [
            mean.alias(f"{metric}_mean"),
            deviation.alias(f"{metric}_mean_margin"),
            top.count().alias(f"{metric}_count"),
        ]
    means = rows.group_by(keys).agg(columns).collect()
    margins = {
        f"{name}_mean_margin": stats.margin_of_mean(
            means[f"{name}_mean_margin"], means[f"{name}_count"].clip(1)
        )
        for name in metrics
    }
    return means.with_columns(pl.Series(*margin, nan_to_null=True) for margin in margins.items())


def _with_spread_of_runs(cells: pl.DataFrame, rows: pl.LazyFrame, keys: list[str]) -> pl.DataFrame:
    for statistic in ["mean", "median"]:
        if (margin := f"time_ns_{statistic}_margin") in cells.columns:
            between = margin_between_runs(rows, keys, getattr(pl.col("times"), statistic)())
            cells = cells.drop("runs", strict=False).join(
                between, on=keys, how="left", nulls_equal=True
            )
            both = (pl.col(margin) ** 2 + pl.col("run_margin") ** 2).sqrt()
            cells = cells.with_columns(both.alias(margin)).drop("run_margin")
    return cells


def estimates(
    rows: pl.LazyFrame, keys: list[str], wanted: Wanted, mixes_settings: bool = False
) -> pl.DataFrame:
    """Each group of rows has its `compared` count, and METRIC_STATISTIC for all that are wanted.

    Every metric has its `_mean` and its `_count` of independent values. A mean and a median have a
    `_margin`, which is the reach of their interval.
    """
    is_maps_first = pl.struct(*dict.fromkeys([*keys, "family", "map"])).hash().is_first_distinct()
    rows = rows.with_columns(
        pl.when(pl.col("map").is_null() | is_maps_first).then(name)
        for name in _OF_A_MAP
        if name in wanted
    )
    others = [
        column
        for metric, statistics in wanted.items()
        for statistic in dict.fromkeys(statistics)
        for column in _statistic(metric, statistic)
    ]
    cells = rows.group_by(keys).agg(*others, compared=pl.len()).collect()
    if wanted:
        means = _means(rows, keys, list(wanted), mixes_settings)
        cells = cells.join(means, on=keys, nulls_equal=True)
    if mixes_settings:
        # The variants of one maze could all be alike, and then only the mazes would count.
        cells = cells.with_columns(
            pl.col(f"{name}_median_margin") * (pl.col("compared") / pl.col(f"{name}_count")).sqrt()
            for name, statistics in wanted.items()
            if "median" in statistics and name not in _OF_A_MAP
        )
    return _with_spread_of_runs(cells, rows, keys) if "times" in rows.collect_schema() else cells

"""The estimates that lines, dots and heat maps are drawn from."""

import polars as pl

from mazemark.analysis.estimates import estimates
from mazemark.analysis.means import is_partial, means_of
from mazemark.analysis.metrics import Metric
from mazemark.analysis.plots.framing import Framing
from mazemark.errors import InputError

_SPANS = 10


class NothingToDrawError(InputError):
    """The request is sound, but the rows have no values for it."""


def comparable_rows(framing: Framing) -> pl.LazyFrame:
    """A solver that is apart, or a setting that lacks its hardest mazes, would bend a trend."""
    means = means_of(framing.results, {})
    unfit = means.cells.filter(pl.col("is_apart") | is_partial)
    if unfit.is_empty():
        return means.counted_rows
    framing.notes.append(
        f"It leaves out {unfit.height:,} of {means.cells.height:,} pairs of setting and solver, "
        "where a solver failed or over one solvable maze in twenty went unsolved."
    )
    keys = unfit.lazy().select("group", pl.col("solver").cast(pl.String).cast(pl.Categorical))
    return means.counted_rows.join(keys, on=["group", "solver"], how="anti", maintain_order="left")


def in_spans(column: str) -> pl.Expr:
    """Gives the mean of a column in each of ten equal spans of a panel's values."""
    values = pl.col(column)
    share = ((values - values.min()) / (values.max() - values.min())).fill_nan(0).over("panel")
    return values.mean().over("panel", (share * _SPANS).floor().clip(0, _SPANS - 1))


def points_of(
    rows: pl.LazyFrame, keys: list[str], metric: str, statistic: str = "mean"
) -> pl.DataFrame:
    """Each `panel`, `solver` and value of the keys has its `y`, and a `margin` that may be 0."""
    keys = list(dict.fromkeys(["panel", "solver", *keys]))
    # A key that is a mean can differ in its last bit each time that it is worked out.
    needed = [*keys, metric, "path_length", "optimal_length", "unit", "family", "map", "time_ns"]
    rows = (
        rows.select(name for name in rows.collect_schema() if name in [*needed, "times"])
        .collect()
        .lazy()
    )
    points = estimates(rows, keys, {metric: [statistic]}, mixes_settings=True)
    name = f"{metric}_{statistic}"
    margin = pl.col(f"{name}_margin") if f"{name}_margin" in points else pl.lit(0.0)
    return points.select(*keys, y=name, margin=margin.fill_null(0)).drop_nulls("y")


def require_values(points: pl.DataFrame, metric: Metric) -> None:
    if points.is_empty():
        raise NothingToDrawError(f"no maze that can be compared has a value for the {metric.label}")

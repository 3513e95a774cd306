"""Speed-up and expansions against a query's optimal length, with a panel for each family."""

import numpy as np
import polars as pl
from matplotlib.ticker import MaxNLocator

from mazemark.analysis import stats
from mazemark.analysis.report.scenarios import Scenarios
from mazemark.analysis.report.style import (
    PANEL_HEIGHT,
    Plot,
    add_legend,
    add_panels,
    fitted,
    label_log_axis,
    look_of,
    short_number,
    start_plot,
)

_BINS = 10
_WIDEST_BAND = 2


def binned(rows: pl.DataFrame, measure: str) -> pl.DataFrame:
    """Each solver's `mean`, from `low` to `high`, in equal spans of each panel's lengths."""
    length, value = pl.col("optimal_length"), pl.col(measure)
    share = (length / length.max().over("panel")).fill_nan(0)
    bins = (
        rows.with_columns(bin=(share * _BINS).floor().clip(0, _BINS - 1))
        .drop_nulls(measure)
        .group_by("panel", "solver", "bin")
        .agg(length=length.mean(), mean=value.mean(), deviation=value.std(), count=pl.len())
        .sort("panel", "solver", "bin")
    )
    margin = pl.Series(stats.margin_of_mean(bins["deviation"], bins["count"])).fill_nan(0)
    return bins.with_columns(low=pl.col("mean") - margin, high=pl.col("mean") + margin)


def _draw(scenarios: Scenarios, points: pl.DataFrame, name: str, title: str, label: str) -> Plot:
    numbers = points["panel"].unique().sort().to_list()
    drawn = [solver for solver in scenarios.lines if solver in set(points["solver"])]
    looks = [look_of(scenarios.lines.index(solver)) for solver in drawn]
    columns = min(len(numbers), 2 if len(numbers) <= 6 else 3)
    rows = -(-len(numbers) // columns)
    plot = start_plot(name, title, 1.3 + max(rows, 1.4) * PANEL_HEIGHT)
    add_legend(plot, drawn, looks.__getitem__)
    grid = add_panels(plot, len(numbers), columns, sharey=True)
    for axes, number in zip(grid, numbers, strict=True):
        for solver, look in zip(drawn, looks, strict=True):
            line = points.filter(panel=number, solver=solver)
            x, mean, low, high = line.select("length", "mean", "low", "high").to_numpy().T
            axes.plot(x, mean, **look)
            axes.fill_between(x, low, high, color=look["color"], alpha=0.18, linewidth=0)
        axes.set_title(fitted(scenarios.panels[number], 42 // columns))
        axes.set_xlim(left=0)
        axes.xaxis.set_major_locator(MaxNLocator(6 - columns, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(short_number)
    for lowest in grid[-columns:]:
        lowest.set_xlabel("optimal length")
    plot.figure.supylabel(fitted(label, 36))

    # One wild interval must not flatten every line.
    mean, low, high = points.select("mean", "low", "high").to_numpy().T
    bottom = np.maximum(low, mean / _WIDEST_BAND).min()
    top = np.minimum(high, mean * _WIDEST_BAND).max()
    pad = max(1.1, (top / bottom) ** 0.05)
    grid[0].set_yscale("log")
    grid[0].set_ylim(bottom / pad, top * pad)
    label_log_axis(grid[0].yaxis, 6)
    return plot


def _shown(scenarios: Scenarios) -> pl.DataFrame:
    return scenarios.rows.filter(pl.col("solver").is_in(scenarios.lines))


def speed_up(scenarios: Scenarios) -> Plot | None:
    """The baseline's own line lies at 1."""
    points = binned(_shown(scenarios), "log_speed_up")
    if points["solver"].n_unique() < 2:
        return None
    return _draw(
        scenarios,
        points.with_columns(pl.col("mean", "low", "high").exp()),
        "speed-up-by-length",
        f"Speed-up over {scenarios.baseline}",
        "times as fast (geometric mean)",
    )


def expansions(scenarios: Scenarios) -> Plot | None:
    # Zero has no place on a log scale.
    points = binned(_shown(scenarios), "expanded").filter(pl.col("mean") > 0)
    if points.is_empty():
        return None
    return _draw(scenarios, points, "expanded-by-length", "Expansions by length", "mean expanded")

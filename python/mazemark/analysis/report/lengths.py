"""Speed-up and expansions against a query's optimal length, with a panel for each family."""

import polars as pl

from mazemark.analysis.metrics import legend_name
from mazemark.analysis.plots.lines import draw_lines
from mazemark.analysis.plots.points import in_spans, points_of
from mazemark.analysis.plots.scales import scale
from mazemark.analysis.plots.style import (
    REPORT_WIDTH,
    Plot,
    add_legend,
    add_panels,
    height_for,
    label_panels,
    look_of,
    start_plot,
)
from mazemark.analysis.report.scenarios import Scenarios


def _points(scenarios: Scenarios, measure: str) -> pl.DataFrame:
    rows = scenarios.rows.lazy().filter(pl.col("solver").is_in(scenarios.lines))
    points = points_of(rows.with_columns(x=in_spans("optimal_length")), ["x"], measure)
    return points.with_columns(
        low=pl.col("y") - pl.col("margin"), high=pl.col("y") + pl.col("margin")
    )


def _draw(
    scenarios: Scenarios, points: pl.DataFrame, name: str, title: str, label: str, measure: str
) -> Plot:
    numbers = points["panel"].unique().sort().to_list()
    points = points.with_columns(pl.col("panel").rank("dense") - 1)
    present = set(points["solver"])
    looks = {
        solver: look_of(index) for index, solver in enumerate(scenarios.lines) if solver in present
    }
    width = REPORT_WIDTH * min(2, len(numbers))
    plot = start_plot(name, title, height_for(len(numbers), width), width)
    panels = add_panels(plot, [scenarios.panels[number] for number in numbers], sharey=True)
    draw_lines(panels, points, looks)
    for number, axes in enumerate(panels):
        scale(axes, "x", points.filter(panel=number)["x"].to_numpy(), is_log=False, from_zero=True)
    y, high = points.select("y", "high").to_numpy().T
    scale(panels[0], "y", y, high - y, is_log=True)
    label_panels(plot, panels, "optimal length", label)
    add_legend(plot, {legend_name(solver, measure): look for solver, look in looks.items()})
    return plot


def speed_up(scenarios: Scenarios) -> Plot | None:
    """The baseline's own line lies at 1."""
    points = _points(scenarios, "log_speed_up").with_columns(pl.col("y", "low", "high").exp())
    if points["solver"].n_unique() < 2:
        return None
    title = f"Speed-up over {scenarios.baseline}"
    return _draw(
        scenarios, points, "speed-up-by-length", title, "times as fast (geometric mean)", "time_ns"
    )


def expansions(scenarios: Scenarios) -> Plot | None:
    # Zero has no place on a log scale.
    points = _points(scenarios, "expanded").filter(pl.col("y") > 0)
    if points.is_empty():
        return None
    return _draw(
        scenarios,
        points,
        "expanded-by-length",
        "Expansions by length",
        "mean expansions",
        "expanded",
    )

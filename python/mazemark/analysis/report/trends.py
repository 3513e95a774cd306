"""Small multiples of a measure against size or wall fraction, on shared axes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter

from mazemark.analysis import stats
from mazemark.analysis.report.outline import Outline, spread
from mazemark.analysis.report.style import (
    PANEL_HEIGHT,
    Looks,
    Plot,
    add_legend,
    add_panels,
    fitted,
    label_log_axis,
    look_of,
    size_look_of,
    start_plot,
)

_VARIABLES = {"side": ("size", "size in cells"), "wall_fraction": ("density", "wall fraction")}
_MOST_MARKERS = 15
_WIDEST_BAND = 3


@dataclass(frozen=True)
class Panel:
    title: str
    groups: pl.DataFrame


def _panels(outline: Outline, varied: str, kinds: list[str]) -> list[Panel]:
    """With two endpoint rules, each has a column."""
    groups = outline.panel_groups(varied)
    panels = []
    for kind in kinds:
        if (own := groups.filter(kind=kind)).is_empty():
            continue
        for rule in outline.endpoints:
            title = f"{fitted(kind, 26)}\n{own['held'][0].replace(' density', '')}, {rule}"
            panels.append(Panel(title, own.filter(endpoints=rule)))
    return panels


def _label_x(all_axes: list[Axes], columns: int, varied: str, groups: pl.DataFrame) -> None:
    axes = all_axes[0]
    if varied == "side":
        names = (
            groups.group_by("side").agg(pl.col("size_tick").unique().sort().head(2)).sort("side")
        )
        logs = np.log(names["side"].to_numpy())
        room = (0.035 * max(map(len, groups["size_tick"])) + 0.03) * columns * np.ptp(logs)
        # The sizes stand as the user gave them, as many as have room.
        kept = [0]
        for index, log in enumerate(logs):
            if min(log - logs[kept[-1]], logs[-1] - log) > room or index == len(logs) - 1:
                kept.append(index)
        axes.set_xscale("log")
        axes.set_xticks(
            names["side"][kept].to_list(), ["\n".join(each) for each in names["size_tick"][kept]]
        )
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    for lowest in all_axes[-columns:]:
        lowest.set_xlabel(_VARIABLES[varied][1])
        lowest.tick_params(labelbottom=True)


def _scale_share(axes: Axes, side: str) -> None:
    axis = getattr(axes, f"{side}axis")
    axes.set(**{f"{side}lim": (-0.04, 1.04)})
    axis.set_major_formatter(PercentFormatter(1))
    axis.set_ticks([0, 0.5, 1] if side == "y" else [0, 0.5])


def scale_measure(axes: Axes, side: str, measure: str, cells: pl.DataFrame) -> None:
    """Gives the x or y axis a scale that suits these means and their intervals."""
    if measure == "visited_share":
        _scale_share(axes, side)
    elif (cells := cells.filter(pl.col(measure) > 0)).height:
        values, margins = cells[measure].to_numpy(), margins_of(cells, measure)
        # One wild interval must not flatten every line, and zero has no place on a log scale.
        low = np.maximum(values - margins, values / _WIDEST_BAND).min()
        high = np.minimum(values + margins, values * _WIDEST_BAND).max()
        pad = max(1.1, (high / low) ** 0.05)
        axes.set(**{f"{side}scale": "log"})
        axes.set(**{f"{side}lim": (low / pad, high * pad)})
        label_log_axis(getattr(axes, f"{side}axis"), 5 if side == "y" else 3)


def margins_of(cells: pl.DataFrame, measure: str) -> stats.Floats:
    if measure == "time_ns":
        return np.zeros(cells.height)
    return cells[f"{measure}_margin"].fill_null(0).to_numpy()


def _draw_line(
    axes: Axes, look: dict[str, Any], x: pl.Series, y: pl.Series, band: list[np.ndarray]
) -> None:
    axes.plot(x, y, markevery=spread(range(len(x)), _MOST_MARKERS), **look)
    axes.fill_between(x.to_numpy(), band[0], band[1], color=look["color"], alpha=0.18, linewidth=0)


def _draw_measure(
    axes: Axes, outline: Outline, cells: pl.DataFrame, measure: str, varied: str
) -> None:
    for index, solver in enumerate(outline.lines):
        # The one solvable maze of many would look like a mean.
        line = (
            cells.filter((pl.col("compared") > 1) | (pl.col("mazes") == 1), solver=solver)
            .drop_nulls(measure)
            .sort(varied)
        )
        values = line[measure].to_numpy()
        margins = margins_of(line, measure)
        _draw_line(
            axes, look_of(index), line[varied], line[measure], [values - margins, values + margins]
        )


def _cells_in(outline: Outline, *panels: Panel) -> pl.DataFrame:
    groups = pl.concat(panel.groups for panel in panels)["group"].implode()
    return outline.trend_cells.filter(
        pl.col("group").is_in(groups), pl.col("solver").is_in(outline.lines)
    )


def _start(name: str, title: str, rows: int, legend: list[str], looks: Looks = look_of) -> Plot:
    plot = start_plot(name, title, 0.95 + 0.17 * -(-len(legend) // 3) + rows * PANEL_HEIGHT)
    add_legend(plot, legend, looks)
    return plot


def trend(outline: Outline, measure: str, varied: str) -> Plot | None:
    """A panel for each kind of maze and endpoint rule."""
    panels = _panels(outline, varied, outline.kinds)
    if not panels or not (cells := _cells_in(outline, *panels))[measure].count():
        return None
    columns, noun = min(2, len(panels)), _VARIABLES[varied][0]
    title = f"{outline.label(measure).capitalize()} by {noun}"
    plot = _start(f"{measure}-by-{noun}", title, -(-len(panels) // columns), outline.lines)
    grid = add_panels(plot, len(panels), columns, sharex=True, sharey=True)
    for axes, panel in zip(grid, panels, strict=True):
        _draw_measure(axes, outline, _cells_in(outline, panel), measure, varied)
        axes.set_title(panel.title)
    plot.figure.supylabel(outline.label(measure))
    scale_measure(grid[0], "y", measure, cells)
    _label_x(grid, columns, varied, pl.concat(panel.groups for panel in panels))
    return plot


def lead(outline: Outline, varied: str) -> Plot | None:
    """Path length above visited cells, on the kind of maze that the sentences speak of."""
    panels = _panels(outline, varied, [outline.focus["kind"]])
    if not panels or (cells := _cells_in(outline, *panels)).is_empty():
        return None
    plot = _start(
        "answer", f"{outline.focus['kind']}, {panels[0].groups['held'][0]}", 2, outline.lines
    )
    plot.figure.set_figheight(plot.figure.get_figheight() + 0.3)
    grid = add_panels(plot, 2 * len(panels), len(panels), sharex=True, sharey="row")
    for row, measure in enumerate(["path_length", "visited"]):
        own = grid[row * len(panels) :][: len(panels)]
        for axes, panel in zip(own, panels, strict=True):
            _draw_measure(axes, outline, _cells_in(outline, panel), measure, varied)
        own[0].set_ylabel(outline.label(measure))
        scale_measure(own[0], "y", measure, cells)
    for axes, rule in zip(grid, outline.endpoints, strict=False):
        axes.set_title(f"{rule} endpoints")
    _label_x(grid, len(panels), varied, pl.concat(panel.groups for panel in panels))
    return plot


def solvability(outline: Outline) -> Plot | None:
    """A panel for each kind and rule that made an unsolvable maze, with a line for each size."""
    generated = outline.groups.filter("is_generated").sort("side", "wall_fraction")
    families = [
        family
        for family in generated.partition_by("kind", "endpoints")
        if (family["solvable"] < family["mazes"]).any() and family["density_name"].n_unique() > 1
    ][:4]
    if not families:
        return None
    sizes = spread(
        pl.concat(families).sort("side")["size_name"].unique(maintain_order=True).to_list(), 4
    )
    columns = min(2, len(families))
    plot = _start(
        "solvable", "Mazes that have a path", -(-len(families) // columns), sizes, size_look_of
    )
    plot.figure.set_figheight(plot.figure.get_figheight() + 0.5)
    grid = add_panels(plot, len(families), columns, sharex=True, sharey=True)
    for axes, family in zip(grid, families, strict=True):
        for index, size in enumerate(sizes):
            line = family.filter(size_name=size)
            band = stats.wilson_interval(line["solvable"], line["mazes"])
            _draw_line(
                axes,
                size_look_of(index),
                line["wall_fraction"],
                line["solvable"] / line["mazes"],
                list(band),
            )
        axes.set_title(f"{fitted(family['kind'][0], 26)}, {family['endpoints'][0]}")
    grid[0].set_ylabel("solvable")
    _scale_share(grid[0], "y")
    _label_x(grid, columns, "wall_fraction", generated)
    return plot

"""Dot plots with a row for each solver or each kind of maze, where lines cannot show them all."""

import polars as pl
from matplotlib.axes import Axes

from mazemark.analysis.report.outline import Outline, nearness_to, spread
from mazemark.analysis.report.style import Plot, add_legend, fitted, look_of, start_plot
from mazemark.analysis.report.trends import margins_of, scale_measure

_MOST_ROWS = 40
_MEASURES = {
    "detour": "detour",
    "visited_share": "open cells\nvisited",
    "time_ns": "median\ntime (ns)",
}


def _start(name: str, title: str, rows: list[str], cells: pl.DataFrame) -> tuple[Plot, list[Axes]]:
    labels = [fitted(row, 20) for row in rows]
    lines = 2 if any("\n" in label for label in labels) else 1
    plot = start_plot(name, title, 1.5 + len(rows) * (0.05 + 0.14 * lines))
    grid: list[Axes] = list(plot.figure.subplots(1, len(_MEASURES), sharey=True))
    for axes, measure in zip(grid, _MEASURES, strict=True):
        axes.set_xlabel(_MEASURES[measure])
        scale_measure(axes, "x", measure, cells)
    grid[0].set_yticks(range(len(rows)), labels)
    grid[0].set_ylim(len(rows) - 0.5, -0.5)
    return plot, grid


def every_solver(outline: Outline) -> Plot | None:
    """The solvers in the setting that the sentences speak of, from the fewest visits down."""
    cells = outline.cells.filter(group=outline.focus["group"]).sort("visited_share", "solver")
    if cells.is_empty():
        return None
    cells = cells[spread(range(cells.height), _MOST_ROWS)]
    title = ", ".join(
        filter(None, (outline.focus[key] for key in ["kind", "setting", "endpoints"]))
    )
    plot, grid = _start("by-solver", title, cells["solver"].to_list(), cells)
    for axes, measure in zip(grid, _MEASURES, strict=True):
        margins = margins_of(cells, measure)
        axes.errorbar(
            cells[measure], range(cells.height), xerr=margins, fmt="o", ms=4, color="#333a45"
        )
    return plot


def every_kind(outline: Outline) -> Plot | None:
    """Each kind of maze in the setting nearest to the one that the sentences speak of."""
    focus = outline.focus
    groups = outline.groups.filter(pl.col("group").is_in(outline.cells["group"].implode()))
    generated = (
        groups.filter("is_generated", endpoints=focus["endpoints"])
        .sort(nearness_to(focus), descending=True, maintain_order=True)
        .unique("kind", keep="first")
    )
    groups = pl.concat([generated, groups.filter(~pl.col("is_generated"))]).sort("group")
    if groups.height < 2:
        return None
    groups = groups[spread(range(groups.height), _MOST_ROWS)]
    is_alike = groups["setting"].n_unique() == 1
    names = (
        groups["kind"]
        if is_alike
        else groups["kind"] + ", " + groups["setting"].str.replace(" density", "")
    )
    title = ", ".join(filter(None, [groups["setting"][0] if is_alike else "", focus["endpoints"]]))
    cells = outline.cells.join(groups.select("group").with_row_index("row"), on="group")
    cells = cells.filter(pl.col("solver").is_in(outline.lines))
    plot, grid = _start(
        "by-kind", f"Each kind of maze: {title}".rstrip(": "), names.to_list(), cells
    )
    for axes, measure in zip(grid, _MEASURES, strict=True):
        for index, solver in enumerate(outline.lines):
            line = cells.filter(solver=solver)
            margins = margins_of(line, measure)
            axes.errorbar(line[measure], line["row"], xerr=margins, linestyle="", **look_of(index))
    add_legend(plot, outline.lines)
    return plot

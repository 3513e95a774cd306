"""The report's figures of generated mazes. Each is a chart that `plot` can draw again."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from mazemark.analysis.plots.chart import Chart
from mazemark.analysis.plots.style import REPORT_WIDTH
from mazemark.analysis.report.features import Correlations
from mazemark.analysis.report.kinds import is_one_series, series_in
from mazemark.analysis.report.outline import Outline
from mazemark.analysis.report.trends import across_threshold, threshold_of
from mazemark.analysis.settings import value_text
from mazemark.analysis.words import TOLERANCE, opening

_CHOICES = ["generator", "size", "density", "endpoints", "terrain", "moves", "rules", "filters"]


@dataclass(frozen=True)
class Wish:
    section: str
    chart: Chart
    #: The percolation threshold is marked at this density.
    threshold: float | None = None


class _Charts:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.work = "visited_share" if outline.cells["visited_share"].count() else "visited"

    def where(self, groups: pl.DataFrame) -> dict[str, list[str]]:
        """Names as few columns as will choose these groups."""
        where, left = {}, self.outline.groups
        for name in _CHOICES:
            values = groups[name].unique(maintain_order=True).to_list()
            kept = left.filter(pl.col(name).is_in(values, nulls_equal=True))
            if kept.height < left.height:
                where[name], left = (
                    [value_text(name, value).replace("×", "x") for value in values],
                    kept,
                )
        return where

    def of(
        self,
        y: str,
        x: str,
        groups: pl.DataFrame,
        kind: str = "line",
        solvers: list[str] | None = None,
    ) -> Chart:
        endpoints = groups["endpoints"] + " endpoints"
        alike = [
            groups["kind"],
            groups["size"],
            *([groups["density_name"], endpoints] if groups["is_generated"].all() else []),
        ]
        setting = ", ".join(words[0] for words in alike if words.n_unique() == 1)
        axis = "size and density" if kind == "heatmap" else self.outline.label(x)
        axis = "kind of maze" if x == "kind" else axis
        solvers = solvers or self.outline.lines
        return Chart(
            y,
            None if kind == "heatmap" else x,
            solvers=[] if solvers == self.outline.results.solvers else solvers,
            kind=kind,
            where=self.where(groups),
            width=REPORT_WIDTH,
            title=f"{opening(self.outline.label(y))} by {axis}\n{setting}",
        )

    def detouring(self, groups: pl.DataFrame, solvers: list[str]) -> list[str]:
        cells = self.outline.trend_cells.join(groups, on="group", how="semi")
        return [
            name for name in solvers if (cells.filter(solver=name)["detour"] > 1 + TOLERANCE).any()
        ]

    def pair_of(
        self, x: str, groups: pl.DataFrame, solvers: list[str] | None = None
    ) -> Iterator[Chart]:
        """The detour and the work, or the path's length where no solver makes a detour."""
        has_detour = self.detouring(groups, solvers or self.outline.lines)
        yield self.of("detour" if has_detour else "path_length", x, groups, solvers=solvers)
        yield self.of(self.work, x, groups, solvers=solvers)


def _by_size_and_density(charts: _Charts) -> Iterator[Chart]:
    outline = charts.outline
    like = outline.like_focus()
    by_density, by_size = (outline.along(varied, like) for varied in ["wall_fraction", "side"])
    if by_density.height and by_size.height:
        if detouring := charts.detouring(like, outline.pair):
            yield charts.of("detour", "density", like, "heatmap", detouring)
        yield charts.of("visited", "density", like, "heatmap", outline.pair)
    if by_density.height:
        yield from charts.pair_of("density", by_density)
    if by_size.height:
        yield from (charts.of(y, "size", by_size) for y in ["path_length", "visited"])


def _by_kind(charts: _Charts) -> Iterator[Chart]:
    outline = charts.outline
    groups = outline.across_kinds()
    if groups.height and not is_one_series(groups):
        yield from charts.pair_of("kind", groups)
    for series in series_in(groups)[:1]:
        yield from charts.pair_of(series.column, series.groups)


def _more(charts: _Charts, has_others: bool) -> Iterator[Chart]:
    outline, focus = charts.outline, charts.outline.focus
    own, solvers = outline.groups.filter(group=focus["group"]), outline.results.solvers
    if not has_others or len(solvers) > len(outline.lines):
        yield from charts.pair_of("solver", own, solvers)
    by_endpoints = outline.groups.filter(kind=focus["kind"], setting=focus["setting"])
    if by_endpoints.height > 1:
        yield charts.of(charts.work, "endpoints", by_endpoints)
    if (by_size := outline.along("side", outline.like_focus())).height:
        yield charts.of("time_ns", "size", by_size)
    elif not outline.results.has_queries:
        yield charts.of("time_ns", "solver", own, solvers=solvers)


def wishes(outline: Outline, correlations: Correlations | None) -> list[Wish]:
    charts = _Charts(outline)
    wanted = [Wish("Size and density", chart) for chart in _by_size_and_density(charts)]
    wanted += [Wish("Kinds of maze", chart) for chart in _by_kind(charts)]
    more = [Wish("More views", chart) for chart in _more(charts, bool(wanted))]
    if (groups := across_threshold(outline)) is not None:
        threshold = threshold_of(groups.row(0, named=True))
        wanted.append(
            Wish(
                "What goes with the work",
                charts.of("reachable_share", "density", groups),
                threshold,
            )
        )
    for feature in correlations.clear.filter(outcome="visited")["feature"] if correlations else []:
        # The others are told for each reachable cell, which no column holds.
        if correlations and feature in ("optimal_length", "reachable"):
            chart = charts.of("visited", feature, correlations.groups, "scatter", outline.lines[:2])
            wanted.append(Wish("What goes with the work", chart))
            break
    return wanted + more

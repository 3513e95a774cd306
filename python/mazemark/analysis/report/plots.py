"""Each plot shows one family of mazes, and is left out where the data cannot support it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, PercentFormatter

from mazemark.analysis import stats
from mazemark.analysis.compare import solved_pairs
from mazemark.analysis.report.digest import MEASURES, Digest
from mazemark.analysis.report.style import MARKERS, Plot, PlotMaker, add_legend, label_log_axis

MOST_FAMILIES = 24
MOST_SLICES = 5
MOST_SETTINGS = 24
MOST_POINTS = 2000

T = TypeVar("T")


@dataclass(frozen=True)
class Variable:
    name: str
    column: str
    #: The column that names what is held still.
    fixed: str
    label: str


SIZE = Variable("size", "side", "density_name", "size (√cells)")
DENSITY = Variable("density", "x", "size_name", "wall density")


def _spread(items: Sequence[T], most: int) -> list[T]:
    """Evenly chosen, with the first and the last."""
    return [
        items[i] for i in np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)
    ]


def _families(frame: pl.DataFrame) -> list[pl.DataFrame]:
    return frame.partition_by("family")[:MOST_FAMILIES]


def _scale_x(axes: Axes, variable: Variable, values: pl.Series) -> None:
    if variable is SIZE:
        sides = _spread(values.unique().sort().to_list(), 6)
        axes.set_xscale("log")
        axes.set_xticks(sides, [f"{side:.0f}" for side in sides])
        axes.xaxis.set_minor_locator(NullLocator())


def _draw_measure(
    axes: Axes, maker: PlotMaker, rows: pl.DataFrame, measure: str, variable: Variable
) -> None:
    for line in rows.drop_nulls(measure).sort("solver", variable.column).partition_by("solver"):
        margins = line[f"{measure}_margin"].fill_null(0)
        axes.errorbar(
            line[variable.column],
            line[measure],
            margins,
            capsize=2,
            **maker.look(line["solver"][0]),
        )
    axes.set_title(MEASURES[measure])
    _scale_x(axes, variable, rows[variable.column])
    values = rows[measure].drop_nulls().to_numpy()
    if measure == "visited_share":
        axes.set_ylim(0, 1.05)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    elif len(values) and 0 < 5 * values.min() < values.max():
        axes.set_yscale("log")
        axes.set_ylim(values.min() / 1.4, values.max() * 1.4)
        label_log_axis(axes.yaxis)


def trends(digest: Digest, maker: PlotMaker, variable: Variable) -> Iterator[Plot]:
    for family in _families(digest.means.filter("is_generated")):
        slices = [
            rows for rows in family.partition_by(variable.fixed) if rows["group"].n_unique() > 1
        ]
        for rows in _spread(slices, MOST_SLICES):
            plot = maker.start(
                f"by {variable.name}", f"{rows['family'][0]}, {rows[variable.fixed][0]}", 5.2
            )
            panels = plot.figure.subplots(2, 2, sharex=True)
            for axes, measure in zip(panels.flat, MEASURES, strict=True):
                _draw_measure(axes, maker, rows, measure, variable)
            for axes in panels[1]:
                axes.set_xlabel(variable.label)
            add_legend(plot, panels[0, 0])
            yield plot


def solvability(digest: Digest, maker: PlotMaker) -> Iterator[Plot]:
    for family in _families(digest.groups.filter("is_generated")):
        lines = [
            rows for rows in family.sort("side", "x").partition_by("size_name") if rows.height > 1
        ]
        if not lines or (family["solvable"] == family["mazes"]).all():
            continue
        plot = maker.start("solvable", family["family"][0], 4)
        axes = plot.figure.subplots()
        lines = _spread(lines, MOST_SLICES)
        # Shades of purple, which no solver has.
        colours = colormaps["Purples"](np.linspace(1, 0.5, len(lines))[::-1])
        for rows, colour, marker in zip(lines, colours, MARKERS, strict=False):
            shares = [
                stats.share(*counts) for counts in rows.select("solvable", "mazes").iter_rows()
            ]
            axes.plot(
                rows["x"],
                [s.value for s in shares],
                color=colour,
                marker=marker,
                label=rows["size_name"][0],
            )
            low, high = np.array([(s.low, s.high) for s in shares], dtype=float).T
            axes.fill_between(
                rows["x"].to_numpy(), low, high, color=colour, alpha=0.15, linewidth=0
            )
        axes.set(xlabel=DENSITY.label, ylabel="solvable", ylim=(-0.02, 1.02))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        add_legend(plot, axes)
        yield plot


def _draw_pairs(axes: Axes, pairs: pl.DataFrame) -> None:
    points = (
        pairs.sample(min(MOST_POINTS, pairs.height), seed=0).select("b", "a").to_numpy().clip(1)
    )
    limits = points.min() / 1.3, points.max() * 1.3
    axes.plot(limits, limits, color="#999999", linewidth=1)
    axes.scatter(
        points[:, 0], points[:, 1], s=9, color="#444444", alpha=0.35, linewidths=0, rasterized=True
    )
    axes.set(xscale="log", yscale="log", xlim=limits, ylim=limits, aspect="equal")
    label_log_axis(axes.xaxis)
    label_log_axis(axes.yaxis)
    axes.tick_params("x", labelrotation=30)


def scatters(digest: Digest, maker: PlotMaker, first: str, second: str) -> Iterator[Plot]:
    shared = digest.results.shared_rows().select(
        "key", "group", "solver", "status", "path_length", "visited"
    )
    a, b = (shared.filter(pl.col("solver") == solver).collect() for solver in [first, second])
    pairs = {measure: solved_pairs(a, b, measure) for measure in ["path_length", "visited"]}
    for family in _families(digest.groups):
        own = {
            name: rows.filter(pl.col("group").is_in(family["group"].implode()))
            for name, rows in pairs.items()
        }
        own = {name: rows for name, rows in own.items() if not rows.is_empty()}
        if not own:
            continue
        plot = maker.start("paired", family["family"][0], 3.9)
        for axes, (measure, rows) in zip(
            plot.figure.subplots(1, len(own), squeeze=False).flat, own.items(), strict=True
        ):
            _draw_pairs(axes, rows)
            axes.set_title(MEASURES[measure])
            axes.set_xlabel(second, color=maker.look(second)["color"])
            axes.set_ylabel(first, color=maker.look(first)["color"])
        yield plot


def times(digest: Digest, maker: PlotMaker) -> Iterator[Plot]:
    for family in _families(digest.means.filter(pl.col("time_low") > 0)):
        settings = _spread(family["setting"].unique(maintain_order=True).to_list(), MOST_SETTINGS)
        lines = (
            family.filter(pl.col("setting").is_in(settings)).sort("solver").partition_by("solver")
        )
        plot = maker.start(
            "time", family["family"][0], 1.6 + len(settings) * (0.12 + 0.07 * len(lines))
        )
        axes = plot.figure.subplots()
        for index, line in enumerate(lines):
            places = [
                settings.index(name) + 0.6 * ((index + 0.5) / len(lines) - 0.5)
                for name in line["setting"]
            ]
            bars = [line["time"] - line["time_low"], line["time_high"] - line["time"]]
            axes.errorbar(
                line["time"],
                places,
                xerr=np.abs(bars),
                linestyle="",
                **maker.look(line["solver"][0]),
            )
        axes.set_yticks(range(len(settings)), settings)
        axes.set(xscale="log", xlabel="time per solve (µs)", ylim=(len(settings) - 0.5, -0.5))
        low, high = axes.get_xlim()
        axes.set_xlim(low / 1.2, high * 1.2)
        label_log_axis(axes.xaxis)
        add_legend(plot, axes)
        yield plot

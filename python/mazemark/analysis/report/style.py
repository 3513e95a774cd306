"""What all plots share: colours, axes and saving."""

import base64
import io
import textwrap
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

# This is Okabe and Ito's palette. Markers tell solvers apart as well.
_COLOURS = ["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#000000"]
_SIZE_COLOURS = ["#b5a3d9", "#8566bd", "#552c99", "#23094d"]
_MARKERS = "os^DvP"

#: At this width in inches, a figure is legible on a phone, and three fit a laptop.
WIDTH = 4.3
PANEL_HEIGHT = 1.45

_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#8a9099",
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "figure.labelsize": 9.5,
    "figure.titlesize": 11,
    "figure.titleweight": "bold",
    "font.size": 9,
    "grid.color": "#e9ebee",
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "svg.hashsalt": "mazemark",
    "text.parse_math": False,
}


def own_style() -> AbstractContextManager[None]:
    """Plots are made and saved under this, whatever the user's matplotlibrc says."""
    return matplotlib.style.context(["default", _STYLE])


@dataclass(frozen=True)
class Plot:
    #: The name is safe as a file's.
    name: str
    title: str
    figure: Figure

    def _render(self, kind: str) -> bytes:
        buffer = io.BytesIO()
        anonymous = {"Date": None, "Creator": None} if kind == "svg" else {"Software": None}
        with own_style():
            self.figure.savefig(buffer, format=kind, dpi=150, metadata=anonymous)
        return buffer.getvalue()

    def png(self) -> bytes:
        return self._render("png")

    @cached_property
    def svg(self) -> bytes:
        return self._render("svg")

    @property
    def data_url(self) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self.svg).decode()


def start_plot(name: str, title: str, height: float) -> Plot:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    figure.suptitle(fitted(title, 44))
    return Plot(name, title, figure)


def add_panels(plot: Plot, panels: int, columns: int, **sharing: Any) -> list[Axes]:
    grid = plot.figure.subplots(-(-panels // columns), columns, squeeze=False, **sharing)
    axes: list[Axes] = list(grid.flat)
    for spare in axes[panels:]:
        spare.remove()
    return axes[:panels]


def fitted(text: str, width: int) -> str:
    """Breaks a name into at most two lines."""
    return textwrap.fill(text, width, max_lines=2, placeholder="…")


def look_of(index: int) -> dict[str, Any]:
    """Markers are hollow and the first is large, so that equal values do not hide each other."""
    return {
        "color": _COLOURS[index % len(_COLOURS)],
        "marker": _MARKERS[index % len(_MARKERS)],
        "markerfacecolor": "none",
        "markersize": 5.5 if index == 0 else 3.5,
    }


def size_look_of(index: int) -> dict[str, Any]:
    """Sizes have shades of purple, which no solver has."""
    return look_of(index + 1) | {"color": _SIZE_COLOURS[index]}


Looks = Callable[[int], dict[str, Any]]


def add_legend(plot: Plot, names: list[str], looks: Looks = look_of) -> None:
    handles = [Line2D([], [], **looks(index)) for index in range(len(names))]
    columns = 3 if max(map(len, names)) < 14 else 2
    labels = [fitted(name, 26) for name in names]
    plot.figure.legend(handles, labels, loc="outside lower center", ncols=columns)


def short_number(value: float, _position: object) -> str:
    for size, suffix in [(1e9, "G"), (1e6, "M"), (1e3, "k")]:
        if value >= size:
            return f"{value / size:g}{suffix}"
    return f"{value:g}"


def label_log_axis(axis: Axis, most: int = 5) -> None:
    """Gives it plain numbers, as many as fit."""
    low, high = axis.get_view_interval()
    decades = 10.0 ** np.arange(np.floor(np.log10(low)), np.log10(high) + 1)
    for steps in [(1, 1.1, 1.2, 1.5, 2, 3, 4, 6, 8), (1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,)]:
        ticks = [tick for tick in np.outer(decades, steps).flat if low <= tick <= high]
        if len(ticks) <= most:
            break
    axis.set_major_locator(
        FixedLocator(ticks[:: len(ticks) // (most + 1) + 1] or [round(low * 1.2)])
    )
    axis.set_major_formatter(FuncFormatter(short_number))
    axis.set_minor_locator(NullLocator())

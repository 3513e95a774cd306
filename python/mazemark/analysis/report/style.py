"""What all plots share: colours, axes and saving."""

import base64
import io
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

# Okabe and Ito's palette, then Tol's muted one. Markers tell solvers apart as well.
_COLOURS = [
    *["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"],
    *["#882255", "#999933", "#332288", "#44AA99", "#888888"],
]
MARKERS = "os^Dv<>PX*h"

_STYLE = {
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "figure.titlesize": 12,
    "grid.color": "#e6e6e6",
    "axes.axisbelow": True,
    "legend.frameon": False,
    "lines.markersize": 4.5,
    "svg.hashsalt": "mazemark",
    "text.parse_math": False,
}


def own_style() -> AbstractContextManager[None]:
    """Plots are made and saved under this, whatever the user's matplotlibrc says."""
    return matplotlib.style.context(["default", _STYLE])


@dataclass(frozen=True)
class Plot:
    #: Safe as a file name.
    name: str
    title: str
    figure: Figure

    def _render(self, kind: str) -> bytes:
        buffer = io.BytesIO()
        anonymous = {"Date": None, "Creator": None} if kind == "svg" else {"Software": None}
        with own_style():
            self.figure.savefig(buffer, format=kind, dpi=130, metadata=anonymous)
        return buffer.getvalue()

    def png(self) -> bytes:
        return self._render("png")

    @cached_property
    def svg(self) -> bytes:
        """Drawn once, for both the page and --figures."""
        return self._render("svg")

    @property
    def data_url(self) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self.svg).decode()


class PlotMaker:
    """Makes plots with distinct names, and one look for each solver."""

    def __init__(self, solvers: list[str]) -> None:
        self.plots: list[Plot] = []
        self._solvers = solvers

    def look(self, solver: str) -> dict[str, Any]:
        index = self._solvers.index(solver)
        return {
            "color": _COLOURS[index % len(_COLOURS)],
            "marker": MARKERS[index % len(MARKERS)],
            "label": solver,
            # Hollow, so that solvers with equal values do not hide each other.
            "markerfacecolor": "none",
            "markersize": 7.5 if index == 0 else 4.5,
        }

    def start(self, topic: str, title: str, height: float) -> Plot:
        stem = re.sub(r"[^a-z0-9.]+", "-", f"{topic} {title}".lower().replace("×", "x"))[
            :100
        ].strip("-.")
        is_taken = any(plot.name == stem for plot in self.plots)
        figure = Figure(figsize=(7, height), layout="constrained")
        figure.suptitle(title, wrap=True)
        self.plots.append(Plot(f"{stem}-{len(self.plots)}" if is_taken else stem, title, figure))
        return self.plots[-1]


def add_legend(plot: Plot, axes: Axes) -> None:
    plot.figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)


def label_log_axis(axis: Axis) -> None:
    """Plain numbers, and enough of them on a short range."""
    low, high = axis.get_view_interval()
    spread = high / low
    steps = (
        (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8) if spread < 4 else (1, 2, 5) if spread < 60 else (1,)
    )
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())

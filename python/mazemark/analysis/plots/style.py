"""What all plots share: colours, panels, legends and saving."""

import io
import re
import textwrap
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from math import ceil
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mazemark.errors import printable

#: These are Okabe and Ito's colours, with the least alike first. Markers and dashes differ too, for
#: readers who see few colours and for print in grey.
_COLOURS = ["#D55E00", "#0072B2", "#009E73", "#000000", "#CC79A7", "#56B4E9", "#E69F00", "#7F7F7F"]
_MARKERS = "os^DvPX*"
_DASHES = ["-", "--", "-.", ":"]
MOST_COLOURS = len(_COLOURS)
INK = "#333a45"
PALE = "#8a9099"

#: These are in inches. The first fills one column of a paper that has two.
COLUMN_WIDTH = 3.4
REPORT_WIDTH = 4.4
_CHARACTERS_AN_INCH = 15
#: No file says when or by what it was made, so the same rows give the same bytes.
_METADATA: dict[str, dict[str, None]] = {
    "pdf": dict.fromkeys(["CreationDate", "Creator", "Producer"]),
    "svg": dict.fromkeys(["Date", "Creator"]),
    "png": {"Software": None},
}
FILE_TYPES = list(_METADATA)

_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": PALE,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 8,
    "figure.labelsize": 8,
    "figure.titlesize": 8.5,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 8,
    "grid.color": "#e9ebee",
    "legend.columnspacing": 1.2,
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "pdf.fonttype": 42,
    "savefig.dpi": 300,
    "svg.fonttype": "none",
    "svg.hashsalt": "mazemark",
    "text.parse_math": False,
}


def own_style() -> AbstractContextManager[None]:
    """Plots are made and saved under this, whatever the user's matplotlibrc says."""
    return matplotlib.style.context(["default", _STYLE])


class StyledFigure(Figure):
    """Its text stays text and its PNG is sharp, whoever saves it."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with own_style():
            super().savefig(*arguments, **options)

    def rendered(self, file_type: str, **options: Any) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format=file_type, metadata=_METADATA[file_type], **options)
        return buffer.getvalue()

    def _repr_png_(self) -> bytes:
        return self.rendered("png", dpi=150)


@dataclass(frozen=True)
class Plot:
    #: The name is safe as a file's.
    name: str
    title: str
    figure: StyledFigure
    #: The reader should know these of what it shows.
    notes: list[str] = field(default_factory=list)


def fitted(text: str, inches: float, lines: int = 2) -> str:
    """Breaks text into a few lines of this width. A label can break after any parameter."""
    text, width = printable(text), max(8, int(inches * _CHARACTERS_AN_INCH))
    # A vertical tab is a place to break that leaves no space behind.
    wrapper = textwrap.TextWrapper(
        width, max_lines=lines, placeholder="…", replace_whitespace=False
    )
    return wrapper.fill(re.sub("(?<=[:=])", "\v", text) if len(text) > width else text).replace(
        "\v", ""
    )


def start_plot(name: str, title: str, height: float, width: float = REPORT_WIDTH) -> Plot:
    """The height is that of all but the title, which may have a second line."""
    figure = StyledFigure(figsize=(width, height), layout="constrained")
    if title:
        lines = "\n".join(fitted(line, 0.95 * width) for line in title.splitlines())
        figure.suptitle(lines)
        figure.set_figheight(height + 0.15 * len(lines.splitlines()))
    return Plot(name, title.replace("\n", ": "), figure)


def columns_for(panels: int, width: float) -> int:
    """No panel is narrower than about an inch and a half."""
    return min(panels, max(1, int(width / 1.6)), 2 if panels == 4 else 3 if panels < 10 else 4)


def height_for(panels: int, width: float) -> float:
    columns = columns_for(panels, width)
    rows = ceil(panels / columns)
    return 0.45 + rows * min(
        2.6, max(1.35, 0.56 * width / columns, 0.24 * width, 0.42 * width / rows)
    )


def add_panels(plot: Plot, titles: Sequence[str], margin: float = 0, **sharing: Any) -> list[Axes]:
    """Names at the left take up `margin` inches."""
    width = plot.figure.get_figwidth() - margin
    columns = columns_for(len(titles), width)
    grid = plot.figure.subplots(ceil(len(titles) / columns), columns, squeeze=False, **sharing)
    panels: list[Axes] = list(grid.flat)
    for spare in panels[len(titles) :]:
        spare.remove()
    for axes, title in zip(panels, titles, strict=False):
        axes.set_title(fitted(title, (width - 0.5) / columns, 3))
    for lowest in panels[: len(titles)][-columns:]:
        lowest.tick_params(labelbottom=True)
    return panels[: len(titles)]


def columns_of(panels: list[Axes]) -> int:
    grid = panels[0].get_gridspec()
    return grid.ncols if grid else 1


def on_scale(label: str, is_log: bool) -> str:
    return f"{label}, log scale" if is_log else label


def label_panels(plot: Plot, panels: list[Axes], x: str, y: str) -> None:
    """The panels must have their scales by now, as a log axis says that it is one."""
    x, y = (
        on_scale(x, panels[0].get_xscale() != "linear"),
        on_scale(y, panels[0].get_yscale() != "linear"),
    )
    width, height = plot.figure.get_size_inches()
    columns = columns_of(panels)
    for lowest in panels[-columns:]:
        lowest.set_xlabel(fitted(x, (width - 0.5) / columns, 3))
    if len(panels) > columns:
        plot.figure.supylabel(fitted(y, height))
    else:
        panels[0].set_ylabel(fitted(y, height_for(len(panels), width) - 0.3, 3))


def look_of(index: int, **changes: Any) -> dict[str, Any]:
    """Markers are hollow and the first is large, so that equal values do not hide each other."""
    return {
        "color": _COLOURS[index],
        "linestyle": _DASHES[index % len(_DASHES)],
        "marker": _MARKERS[index],
        "markerfacecolor": "none",
        "markersize": 5 if index == 0 else 3.5,
        **changes,
    }


def add_legend(plot: Plot, looks: dict[str, dict[str, Any]]) -> None:
    """The figure grows by the legend's height."""
    width, height = plot.figure.get_size_inches()
    labels = [fitted(name, width - 0.8) for name in looks]
    entry = (
        0.5
        + max(len(line) for label in labels for line in label.splitlines()) / _CHARACTERS_AN_INCH
    )
    # The rows are about equally full.
    columns = ceil(len(labels) / ceil(len(labels) / max(1, int(width / entry))))
    rows = ceil(sum(len(label.splitlines()) for label in labels) / columns)
    handles = [Line2D([], [], **look) for look in looks.values()]
    plot.figure.legend(handles, labels, loc="outside lower center", ncols=columns)
    plot.figure.set_figheight(height + 0.1 + 0.17 * rows)

"""From a chart to its figure."""

import re
from dataclasses import replace

from mazemark.analysis.metrics import counts_note, metric_of
from mazemark.analysis.plots import heat_map, lines, samples
from mazemark.analysis.plots.chart import Chart
from mazemark.analysis.plots.framing import framed
from mazemark.analysis.plots.style import COLUMN_WIDTH, Plot, own_style, start_plot
from mazemark.analysis.reader import OWN
from mazemark.analysis.results import Results

_KINDS = {
    "line": lines.draw,
    "heatmap": heat_map.draw,
    "ecdf": samples.ecdf,
    "scatter": samples.scatter,
    "profile": samples.profile,
}


def plot_of(results: Results, chart: Chart) -> Plot:
    framing = framed(results, chart)
    axis = "size-and-density" if chart.kind == "heatmap" else framing.x or chart.kind
    name = re.sub(r"[^\w-]", "", f"{chart.y}-by-{axis}".replace(OWN, ""))
    title = "\n".join(filter(None, [chart.title, framing.held]))
    with own_style():
        # Each kind adds the height that it needs.
        plot = start_plot(name, title, 0.05, chart.width or COLUMN_WIDTH)
        _KINDS[chart.kind](plot, framing, chart, metric_of(chart.y, results.has_terrain))
    counts = counts_note(framing.results.solvers, [chart.y])
    return replace(plot, notes=[*framing.notes, *plot.notes, *filter(None, [counts])])

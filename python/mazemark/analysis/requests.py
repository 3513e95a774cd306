"""What the command and the Python API ask of the analysis: a table, a figure or a report."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from mazemark import _core
from mazemark.analysis.compare import (
    Comparison,
    compare_runs,
    compare_solvers,
    compare_with_baseline,
)
from mazemark.analysis.estimates import require_statistic
from mazemark.analysis.grouping import by_columns, by_setting
from mazemark.analysis.latex import as_latex
from mazemark.analysis.means import bias_note, coverage_note, means_of, reach_note, trouble_notes
from mazemark.analysis.metrics import column_for, counts_note, metric_of
from mazemark.analysis.plots.chart import KINDS, SCALES, Chart
from mazemark.analysis.reader import Origin
from mazemark.analysis.results import PAIR, SCENARIO_KEYS, Results, load, moves_of
from mazemark.analysis.settings import chosen, label_for
from mazemark.analysis.side_by_side import side_by_side
from mazemark.analysis.summary import Request, precision_note, summarise, usual_requests
from mazemark.analysis.tables import Table
from mazemark.analysis.worst import worst_rows
from mazemark.errors import InputError, Remedy, did_you_mean
from mazemark.output import Outputs

if TYPE_CHECKING:
    from mazemark.analysis.plots.style import StyledFigure

PAIRED_METRICS = [
    "path_length",
    "ratio",
    "visited",
    "expanded",
    "peak_frontier",
    "steps",
    "turns",
    "time_ns",
]
#: Each column has the values that a row may have in it.
Where = Mapping[str, list[str]]
Notes = list[str | None]

_OF_REACH = ["visited_share", "reachable_share", "reachable"]
_BASELINE = Remedy("baseline", "SOLVER")
_RUNS = Remedy("old", ["CSV..."]), Remedy("new", ["CSV..."])


@dataclass(frozen=True)
class Pairing:
    csv: list[Origin]
    solvers: list[str]
    baseline: str | None
    by: list[str]
    old: list[Origin]
    new: list[Origin]
    where: Where


@contextmanager
def claimed(out: Path | None, force: bool, origins: Sequence[Origin]) -> Iterator[Outputs]:
    """The CSVs are recorded before they are read, so that a refusal comes before the work."""
    with Outputs(force) as outputs:
        for origin in origins:
            if isinstance(origin, Path):
                _core.record_results(os.fsencode(origin))
        outputs.claim(out)
        yield outputs


def _load(
    origins: Sequence[Origin], metrics: list[str], labels: list[str], where: Where
) -> Results:
    where = {label_for(name): values for name, values in where.items()}
    return chosen(load(origins, metrics, [*labels, *where]), where)


def _metric_notes(results: Results, metrics: list[str]) -> Notes:
    needs_reach = any(name in _OF_REACH for name in metrics)
    return [counts_note(results.solvers, metrics), reach_note(results) if needs_reach else None]


def formatted(table: Table, out: Path | None, form: str | None = None) -> str:
    """Unless a form is named, the end of the file's name decides it."""
    forms = {
        "text": side_by_side if table.is_by_solver else Table.as_text,
        "markdown": Table.as_markdown,
        "latex": as_latex,
        "csv": Table.as_csv,
    }
    suffixes = {".md": "markdown", ".tex": "latex", ".csv": "csv"}
    return forms[form or suffixes.get(out.suffix.lower() if out else "", "text")](table)


def summary_of(
    origins: Sequence[Origin],
    metrics: Sequence[str],
    *,
    by: Sequence[str],
    statistics: Sequence[str],
    precision: float | None,
    solvers: Sequence[str],
    where: Where,
) -> tuple[Table, Notes]:
    if precision is not None and not 0 < precision < 1:
        cause = f"a precision is a share between 0 and 1, not {precision:g}"
        raise InputError(cause, "for ±2%, give {}", Remedy("precision", "0.02"))
    labels = list(map(label_for, by))
    requests = [Request.of(typed, statistics) for typed in metrics]
    results = _load(origins, [request.metric for request in requests], labels, where).of_solvers(
        solvers
    )
    if not requests:
        is_by_scenario = any(name in SCENARIO_KEYS for name in labels)
        requests = usual_requests(results.has_terrain, is_by_scenario, statistics)
    wanted: dict[str, list[str]] = {}
    for request in requests:
        wanted.setdefault(request.metric, []).extend(request.statistics)
    grouping = by_columns(results, labels) if labels else by_setting(results)
    means = means_of(results, wanted, grouping if labels else None)
    table = summarise(means, grouping, requests, precision)
    coverage = [*trouble_notes(means), coverage_note(means)]
    return table, [
        *results.caveats,
        grouping.note,
        *(["Each figure covers all the rows of its group."] if grouping.splits_mazes else coverage),
        *_metric_notes(results, list(wanted)),
        bias_note(results),
        precision_note(table, precision) if precision else None,
    ]


def worst_of(
    origins: Sequence[Origin], solvers: list[str], metric: str, count: int, where: Where
) -> tuple[list[str], Notes]:
    metric = column_for(metric)
    results = _load(origins, [metric], [], where)
    solver, *others = map(results.known_solver, solvers or results.solvers)
    if others:
        cause = f"the rows are of {', '.join([solver, *others])}"
        raise InputError(cause, "choose one, as with {}", Remedy("solver", solver))
    rows = worst_rows(results, solver, metric, count)
    if rows.is_empty():
        raise InputError(f"{solver} has no {metric_of(metric).label} on any maze that has a path")
    notes: Notes = [*results.caveats]
    if len(values := rows["ratio" if metric == "detour" else metric].drop_nulls()):
        label = metric_of(values.name, results.has_terrain).label
        notes.append(f"Their {label} is from {values[0]:,.6g} to {values[-1]:,.6g}.")
    if unanswered := rows.filter(rows["status"] != "found").height:
        notes.append(f"The first {unanswered:,} are mazes that {solver} did not answer rightly.")
    groups = results.groups[rows["group"]].to_dicts()
    ids = map(_core.id_with_rules, rows["maze"], map(moves_of, groups))
    return list(dict.fromkeys(ids)), notes


def _checked(chart: Chart) -> Chart:
    """Spells what the user typed as the columns are named."""
    chart = replace(
        chart,
        kind=chart.kind.lower(),
        y=column_for(chart.y),
        x=chart.x and label_for(chart.x),
        panel=chart.panel and label_for(chart.panel),
        where={label_for(name): values for name, values in chart.where.items()},
    )
    if chart.kind not in KINDS:
        raise InputError(f"unknown kind of plot {chart.kind!r}; known: {', '.join(KINDS)}")
    if chart.scale not in (None, *SCALES):
        raise InputError(f"unknown scale {chart.scale!r}; known: {', '.join(SCALES)}")
    if chart.statistic and (chart.kind not in ("line", "heatmap") or chart.statistic == "ci"):
        raise InputError("a line plot or a heat map draws one statistic, such as median or p95")
    if chart.width is not None and not 2 <= chart.width <= 40:
        raise InputError(f"a figure is from 2 to 40 inches wide, not {chart.width:g}")
    require_statistic(chart.y, chart.statistic or "mean")
    return chart


def plotted(
    origins: Sequence[Origin], chart: Chart, out: Path | None, force: bool
) -> "tuple[StyledFigure, Notes]":
    # Matplotlib is slow to load, and the tables do without it.
    from mazemark.analysis.plots.drawing import plot_of
    from mazemark.analysis.plots.style import FILE_TYPES

    chart = _checked(chart)
    file_type = out.suffix.lower()[1:] if out else ""
    if out and file_type not in FILE_TYPES:
        raise InputError(f"the name of a figure ends in .pdf, .svg or .png, unlike {out}")
    labels = [name for name in [chart.x, chart.panel, *chart.where] if name]
    with claimed(out, force, origins) as outputs:
        results = load(origins, [chart.y], labels)
        if chart.y in _OF_REACH and (note := reach_note(results)):
            raise InputError(note[0].lower() + note[1:-1])
        plot = plot_of(results, chart)
        if out:
            outputs.write({out: plot.figure.rendered(file_type)})
    return plot.figure, [*results.caveats, *plot.notes, bias_note(results)]


def _with_baseline(pairing: Pairing, name: str, metrics: list[str]) -> tuple[Comparison, Notes]:
    if pairing.old or pairing.new:
        raise InputError(
            "a baseline is for solvers, and does not compare runs",
            "give {}, or {} and {}",
            _BASELINE,
            *_RUNS,
        )
    if pairing.solvers:
        raise InputError(
            "a baseline is compared with every solver, and not just two",
            "give {} or {}",
            _BASELINE,
            PAIR,
        )
    if not pairing.csv:
        raise InputError("a baseline needs the CSVs to read", "give them before {}", _BASELINE)
    by = list(map(label_for, pairing.by))
    results = _load(pairing.csv, metrics, by, pairing.where)
    comparison = compare_with_baseline(results, name, by, metrics or ["time_ns", "expanded"])
    return comparison, [*results.caveats, bias_note(results)]


def comparison_of(pairing: Pairing, metrics: Sequence[str]) -> tuple[Comparison, Notes]:
    metrics = list(dict.fromkeys(name.lower() for name in metrics))
    if unknown := set(metrics) - set(PAIRED_METRICS):
        hint = did_you_mean(min(unknown), PAIRED_METRICS)
        raise InputError(
            f"unknown metric {min(unknown)!r}{hint}; known: {', '.join(PAIRED_METRICS)}"
        )
    if pairing.baseline is not None:
        return _with_baseline(pairing, pairing.baseline, metrics)
    if pairing.by:
        raise InputError("only a comparison with a baseline can be grouped", "add {}", _BASELINE)
    csv, solvers, old, new = pairing.csv, pairing.solvers, pairing.old, pairing.new
    if (old or new or not csv) and (csv or solvers or not (old and new)):
        raise InputError(
            "a comparison is of solvers or of runs", "give CSVs and {}, or {} and {}", PAIR, *_RUNS
        )
    if len(csv) == 2 and not solvers:
        old, new = csv[:1], csv[1:]
    if old:
        before, after = (
            [_load([run], metrics, [], pairing.where) for run in side] for side in [old, new]
        )
        comparison = compare_runs(before, after, metrics or ["time_ns"])
        return comparison, [caveat for run in [*before, *after] for caveat in run.caveats]
    results = _load(csv, metrics, [], pairing.where)
    if not solvers and len(results.solvers) != 2:
        cause = f"the rows have no one pair of solvers, but {', '.join(results.solvers)}"
        raise InputError(cause, "give {} or {}; or runs, as {} and {}", PAIR, _BASELINE, *_RUNS)
    comparison = compare_solvers(results, solvers, metrics or ["path_length", "visited"])
    return comparison, [*results.caveats, bias_note(results)]


def write_report(
    origins: Sequence[Origin],
    out: Path,
    *,
    solvers: Sequence[str],
    baseline: str | None,
    where: Where,
    figures: Path | None,
    force: bool,
    progress: Callable[[str], None] = lambda _: None,
) -> tuple[list[str], list[str]]:
    """Returns the paragraphs that the report opens with, and its caveats."""
    with claimed(out, force, origins) as outputs:
        # The rows decide the figures' names, so a name that is never written locks their folder.
        outputs.claim(figures and figures / "*")
        progress("Reading the rows")
        from mazemark.analysis.report.page import build_report

        results = _load(origins, ["loops"], [], where)
        report = build_report(results, solvers, baseline, where, progress)
        progress("Saving the report")
        outputs.write(report.files(out, figures))
    return report.answer, [*results.caveats, *filter(None, [bias_note(results)])]

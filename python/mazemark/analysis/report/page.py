"""Puts the sentences, plots and tables on one page."""

import base64
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from mazemark.analysis.means import bias_note, coverage_note, reach_note, trouble_notes
from mazemark.analysis.plots.drawing import plot_of
from mazemark.analysis.plots.points import NothingToDrawError
from mazemark.analysis.plots.style import REPORT_WIDTH, Plot, own_style
from mazemark.analysis.report import details, lengths, tradeoffs
from mazemark.analysis.report.examples import examples, pictured_group
from mazemark.analysis.report.features import Correlations, correlations_of
from mazemark.analysis.report.figures import Wish, wishes
from mazemark.analysis.report.findings import findings, other_trends, question
from mazemark.analysis.report.outline import Outline, outline_of
from mazemark.analysis.report.scenarios import Scenarios, scenario_findings, scenarios_of
from mazemark.analysis.report.solvability import mark_threshold, solvability
from mazemark.analysis.results import PAIR, Results
from mazemark.analysis.words import between, counted, named

#: The first findings say how the solvers compare, and what decides that.
_OPENING_FINDINGS = 2
_NO_FINDINGS = "No maze was solved by solvers that can be compared, so there are no means."


@dataclass(frozen=True, eq=False)
class Shown:
    plot: Plot
    svg: bytes
    #: This draws it for a paper, where a command can.
    command: str | None

    @property
    def is_wide(self) -> bool:
        return self.plot.figure.get_figwidth() > REPORT_WIDTH

    @property
    def data_url(self) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self.svg).decode()


@dataclass(frozen=True)
class Report:
    html: str
    shown: list[Shown]
    #: The page opens with these paragraphs.
    answer: list[str]

    def files(self, page: Path, figures: Path | None) -> dict[Path, bytes]:
        # A file's name need not be UTF-8.
        files = {page: self.html.encode(errors="backslashreplace")}
        if figures is None:
            return files
        for shown in self.shown:
            for file_type in ["png", "pdf", "svg"]:
                content = shown.svg if file_type == "svg" else shown.plot.figure.rendered(file_type)
                files[figures / f"{shown.plot.name}.{file_type}"] = content
        return files


def wished_plot(results: Results, wish: Wish) -> Plot | None:
    """A figure that the rows cannot support is left out."""
    with suppress(NothingToDrawError), own_style():
        plot = plot_of(results, wish.chart)
        mark_threshold(plot.figure.axes[0], wish.threshold)
        return plot
    return None


def _sections(
    outline: Outline,
    scenarios: Scenarios | None,
    correlations: Correlations | None,
    progress: Callable[[str], None],
) -> dict[str, list[Shown]]:
    wanted: list[tuple[str, Callable[[], Plot | None], Wish | None]] = []
    if scenarios:
        draws = [lengths.speed_up, lengths.expansions, tradeoffs.suboptimality]
        wanted += [("Scenarios", partial(draw, scenarios), None) for draw in draws]
        wanted += [
            ("Scenarios", partial(tradeoffs.time_by, scenarios, cost), None)
            for cost in tradeoffs.COSTS
        ]
    if not scenarios or outline.focus["is_generated"]:
        wanted += [
            (wish.section, partial(wished_plot, outline.results, wish), wish)
            for wish in wishes(outline, correlations)
        ]
    wanted.append(("More views", partial(solvability, outline), None))

    origins = [source.origin for source in outline.results.sources]
    paths = [str(origin) for origin in origins if isinstance(origin, Path)]
    sections: dict[str, list[Shown]] = {}
    for number, (section, draw, wish) in enumerate(wanted, 1):
        progress(f"Drawing figure {number} of {len(wanted)}")
        with own_style():
            plot = draw()
        if plot:
            command = (
                wish.chart.command(paths, f"{plot.name}.pdf")
                if wish and len(paths) == len(origins)
                else None
            )
            sections.setdefault(section, []).append(
                Shown(plot, plot.figure.rendered("svg"), command)
            )
    return sections


def _lead(sections: dict[str, list[Shown]], findings: int) -> list[Shown]:
    """Takes from the first section as many line plots as have room beside the findings."""
    first = next(iter(sections.values()), [])
    fit = [shown for shown in first if "size-and-density" not in shown.plot.name]
    lead = [shown for shown in fit if not first[0].is_wide][: 1 + (findings > 5)]
    first[:] = [shown for shown in first if shown not in lead]
    return lead


def build_report(
    results: Results, solvers: Sequence[str], baseline: str | None, progress: Callable[[str], None]
) -> Report:
    """If solvers are named, the report is of those alone, and of any baseline."""
    if baseline is not None:
        baseline = results.known_solver(baseline, "baseline")
        results.require_queries("a baseline", "choose two solvers with {}", PAIR)
    if solvers:
        results = results.of_solvers([*solvers, *filter(None, [baseline])])
        baseline = baseline or results.solvers[:2][-1]
    outline = outline_of(results, results.solvers if solvers else ())
    scenarios, correlations = scenarios_of(outline, baseline), correlations_of(outline)
    sections = _sections(outline, scenarios, correlations, progress)
    shown = [each for section in sections.values() for each in section]
    found = [*(scenario_findings(scenarios) if scenarios else []), *findings(outline, correlations)]
    progress("Drawing the mazes")
    templates = Environment(
        loader=PackageLoader("mazemark.analysis.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    html = templates.get_template("report.html").render(
        results=results,
        outline=outline,
        question=question(outline),
        between=between,
        counted=counted,
        named=named,
        caveats=[*results.caveats, *filter(None, [bias_note(results), reach_note(results)])],
        troubles=list(trouble_notes(outline.means)),
        findings=found,
        no_findings=_NO_FINDINGS,
        scenarios=scenarios,
        standings=details.standings(scenarios.standings) if scenarios else None,
        coverage=coverage_note(outline.means),
        lead=_lead(sections, len(found)),
        sections=sections,
        other_trends=other_trends(outline),
        examples=list(examples(outline)),
        pictured=pictured_group(outline),
        most_rows=details.MOST_ROWS,
        statuses=details.statuses(outline),
        worst=details.worst_mazes(outline),
        means=details.means(outline),
        correlations=correlations and details.correlations(correlations),
        exponents=details.exponents(outline),
        unsolvable=details.unsolvable(outline),
    )
    answer = [f"{heading}. {text}" for heading, text in found[:_OPENING_FINDINGS]]
    return Report(html, shown, answer or [_NO_FINDINGS])

"""Puts the sentences, plots and tables on one page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from mazemark.analysis.means import bias_note, coverage_note, means_of, trouble_notes
from mazemark.analysis.report import details, lengths, overviews, tradeoffs, trends
from mazemark.analysis.report.examples import examples, pictured_group
from mazemark.analysis.report.findings import findings, other_trends
from mazemark.analysis.report.outline import Outline, outline_of
from mazemark.analysis.report.scenarios import Scenarios, scenario_findings, scenarios_of
from mazemark.analysis.report.style import Plot, own_style
from mazemark.analysis.results import PAIR, Results

#: The first findings say how the solvers compare, and what decides that.
_OPENING_FINDINGS = 2
_NO_FINDINGS = "No maze was solved by solvers that can be compared, so there are no means."


@dataclass(frozen=True)
class Report:
    html: str
    plots: list[Plot]
    #: The page opens with these paragraphs.
    answer: list[str]

    def files(self, page: Path, figures: Path | None) -> dict[Path, bytes]:
        # A file's name need not be UTF-8.
        files = {page: self.html.encode(errors="backslashreplace")}
        if figures:
            for plot in self.plots:
                files[figures / f"{plot.name}.png"] = plot.png()
                files[figures / f"{plot.name}.svg"] = plot.svg
        return files


def _plots(
    outline: Outline, scenarios: Scenarios | None, progress: Callable[[str], None]
) -> dict[str, list[Plot]]:
    """The plots by section. One that the data cannot support is left out."""
    trend = partial(trends.trend, outline)
    kinds = outline.groups["kind"].n_unique()
    has_lines = any(outline.panel_groups(varied).height for varied in ["side", "wall_fraction"])
    steps = ["steps"] if outline.means.results.has_terrain else []
    wanted: list[tuple[str, Callable[[], Plot | None]]] = [
        ("lead", lambda: trends.lead(outline, "wall_fraction") or trends.lead(outline, "side")),
        *(
            ("size", partial(trend, name, "side"))
            for name in ["path_length", *steps, "visited", "peak_frontier"]
        ),
        *(
            ("density", partial(trend, name, "wall_fraction"))
            for name in ["detour", "visited_share", "peak_frontier"]
        ),
    ]
    if scenarios:
        wanted += [
            ("scenarios", partial(lengths.speed_up, scenarios)),
            ("scenarios", partial(lengths.expansions, scenarios)),
            ("scenarios", partial(tradeoffs.suboptimality, scenarios)),
            *(
                ("scenarios", partial(tradeoffs.time_by, scenarios, cost))
                for cost in tradeoffs.COSTS
            ),
        ]
    if not has_lines or kinds > len(outline.kinds):
        wanted.append(("more", partial(overviews.every_kind, outline)))
    if not has_lines or len(outline.means.results.solvers) > len(outline.lines):
        wanted.append(("more", partial(overviews.every_solver, outline)))
    wanted += [
        ("more", lambda: trend("time_ns", "side") or trend("time_ns", "wall_fraction")),
        ("more", partial(trends.solvability, outline)),
    ]

    sections: dict[str, list[Plot]] = {section: [] for section, _ in wanted}
    for number, (section, draw) in enumerate(wanted, 1):
        progress(f"Drawing figure {number} of {len(wanted)}")
        if (plot := draw()) and plot.svg:
            sections[section].append(plot)
    for section in ["scenarios", "more"]:
        if not sections["lead"] and sections.get(section):
            sections["lead"].append(sections[section].pop(0))
    return sections


def build_report(
    results: Results,
    paired_solvers: Sequence[str],
    baseline: str | None,
    progress: Callable[[str], None],
) -> Report:
    if baseline is not None:
        baseline = results.baseline(baseline)
        results.require_queries("a baseline", "choose two solvers with {}", PAIR)
    elif paired_solvers:
        baseline = results.pair(paired_solvers)[1]
    means = means_of(results)
    outline = outline_of(means, paired_solvers)
    scenarios = scenarios_of(outline, baseline)
    with own_style():
        plots = _plots(outline, scenarios, progress)
    found = [*(scenario_findings(scenarios) if scenarios else []), *findings(outline)]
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
        caveats=[*results.caveats, *filter(None, [bias_note(results)])],
        troubles=list(trouble_notes(means)),
        findings=found,
        no_findings=_NO_FINDINGS,
        scenarios=scenarios,
        standings=details.standings(scenarios.standings) if scenarios else None,
        coverage=coverage_note(means),
        plots=plots,
        size_trends=other_trends(outline, "side"),
        density_trends=other_trends(outline, "wall_fraction"),
        examples=list(examples(outline)),
        pictured=pictured_group(outline),
        most_rows=details.MOST_ROWS,
        statuses=details.statuses(outline),
        worst=details.worst_mazes(outline),
        means=details.means(outline),
        exponents=details.exponents(outline),
        unsolvable=details.unsolvable(outline),
    )
    answer = [f"{heading}. {text}" for heading, text in found[:_OPENING_FINDINGS]]
    all_plots = [plot for section in plots.values() for plot in section]
    return Report(html, all_plots, answer or [_NO_FINDINGS])

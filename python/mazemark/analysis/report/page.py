"""Puts the sentences, plots and tables on one page."""

from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from mazemark.analysis.report import details, plots
from mazemark.analysis.report.digest import digest_of
from mazemark.analysis.report.findings import findings
from mazemark.analysis.report.style import Plot, PlotMaker, own_style
from mazemark.analysis.results import Results
from mazemark.analysis.summary import left_out_note


@dataclass(frozen=True)
class Report:
    html: str
    plots: list[Plot]


def build_report(results: Results, paired_solvers: Sequence[str]) -> Report:
    with own_style():
        return _build_report(results, paired_solvers)


def _build_report(results: Results, paired_solvers: Sequence[str]) -> Report:
    pair = results.pair(paired_solvers) if paired_solvers or len(results.solvers) > 1 else None
    digest = digest_of(results)
    maker = PlotMaker(results.solvers)
    templates = Environment(
        loader=PackageLoader("mazemark.analysis.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    html = templates.get_template("report.html").render(
        results=results,
        findings=findings(digest, pair),
        left_out=left_out_note(results),
        pair=pair,
        limits=plots,
        families=digest.groups["family"].n_unique(),
        by_size=list(plots.trends(digest, maker, plots.SIZE)),
        by_density=list(plots.trends(digest, maker, plots.DENSITY)),
        solvability=list(plots.solvability(digest, maker)),
        scatters=list(plots.scatters(digest, maker, *pair)) if pair else [],
        times=list(plots.times(digest, maker)),
        exponents=details.exponents(digest),
        worst=details.worst_mazes(digest),
        means=details.means(digest),
        unsolvable=details.unsolvable(digest),
        statuses=details.statuses(results),
    )
    return Report(html, maker.plots)

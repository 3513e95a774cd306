"""Puts the sentences, plots and tables on one page."""

from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from mazemark.report import details, plots
from mazemark.report.digest import digest_of
from mazemark.report.findings import findings
from mazemark.report.style import Plot, Studio
from mazemark.results import Results
from mazemark.summary import left_out_note


@dataclass(frozen=True)
class Report:
    html: str
    plots: list[Plot]


def build_report(results: Results, paired_solvers: Sequence[str]) -> Report:
    pair = results.pair(paired_solvers) if paired_solvers or len(results.solvers) > 1 else None
    digest = digest_of(results)
    studio = Studio(results.solvers)
    templates = Environment(
        loader=PackageLoader("mazemark.report"),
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
        by_size=list(plots.trends(digest, studio, plots.SIZE)),
        by_density=list(plots.trends(digest, studio, plots.DENSITY)),
        solvability=list(plots.solvability(digest, studio)),
        scatters=list(plots.scatters(digest, studio, *pair)) if pair else [],
        times=list(plots.times(digest, studio)),
        exponents=details.exponents(digest),
        worst=details.worst_mazes(digest),
        means=details.means(digest),
        unsolvable=details.unsolvable(digest),
        statuses=details.statuses(results),
    )
    return Report(html, studio.plots)

"""The mazemark-analyze command."""

import argparse
import math
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from mazemark import output
from mazemark.analysis.manifest import manifest_path
from mazemark.analysis.results import load
from mazemark.analysis.summary import left_out_note, summarise
from mazemark.analysis.tables import Table
from mazemark.errors import InputError, exit_status

_METRICS = ["path_length", "visited", "expanded", "peak_frontier", "time_ns"]
_FORMATS = {"text": Table.as_text, "markdown": Table.as_markdown, "csv": Table.as_csv}
_FORMAT_OF_SUFFIX = {".md": "markdown", ".csv": "csv"}


def _inputs(options: argparse.Namespace) -> list[Path]:
    return [*options.csv, *map(manifest_path, options.csv)]


def _show(table: Table, options: argparse.Namespace, notes: Sequence[str]) -> None:
    suffix = options.out.suffix.lower() if options.out else ""
    text = _FORMATS[options.format or _FORMAT_OF_SUFFIX.get(suffix, "text")](table)
    if options.out:
        output.write({options.out: text.encode()})
    else:
        print(text, end="", flush=True)
    print(*notes, sep="\n", file=sys.stderr)


def _summary(options: argparse.Namespace) -> int:
    results = load(options.csv)
    _show(summarise(results), options, [*results.caveats, left_out_note(results)])
    return 0


def _compare(options: argparse.Namespace) -> int:
    # SciPy is slow to load, and summary does without it.
    from mazemark.analysis.compare import compare_runs, compare_solvers

    if unknown := set(options.metric) - set(_METRICS):
        raise InputError(f"unknown metric {min(unknown)!r}; known: {', '.join(_METRICS)}")
    if len(options.csv) == 2 and not options.solvers:
        old, new = (load([path]) for path in options.csv)
        caveats = old.caveats + new.caveats
        comparison = compare_runs(old, new, options.metric or ["time_ns"])
    else:
        results = load(options.csv)
        if not options.solvers and len(results.solvers) != 2:
            raise InputError(f"give --solvers A,B, of {', '.join(results.solvers)}; or two runs")
        caveats = results.caveats
        comparison = compare_solvers(results, options.solvers, options.metric or _METRICS[:2])
    _show(comparison.table, options, [*caveats, comparison.note])
    if options.fail_above is None or comparison.worst_ratio <= options.fail_above:
        return 0
    print(
        f"A ratio of {comparison.worst_ratio:.3f} is above {options.fail_above}.", file=sys.stderr
    )
    return 1


def _report(options: argparse.Namespace) -> int:
    # Matplotlib is slow to load, and the other commands do without it.
    from mazemark.analysis.report.page import build_report

    results = load(options.csv)
    report = build_report(results, options.solvers)
    files = {options.out: report.html.encode()}
    if options.figures:
        for plot in report.plots:
            files[options.figures / f"{plot.name}.png"] = plot.png()
            files[options.figures / f"{plot.name}.svg"] = plot.svg
    output.require_free(files, _inputs(options), options.force)
    output.write(files)
    print(*results.caveats, f"The report is {options.out}", sep="\n", file=sys.stderr)
    return 0


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mazemark-analyze", description="Reads mazemark's CSVs.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('mazemark')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str, *examples: str) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog="examples:" + "".join(f"\n  %(prog)s {example}" for example in examples),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        added.add_argument("csv", nargs="+", type=Path, metavar="CSV")
        added.add_argument("--force", action="store_true", help="replace earlier output")
        return added

    summary = command(
        "summary", "means by generator, size, density and solver", "run.csv --out run.md"
    )
    summary.set_defaults(run=_summary)

    compare = command(
        "compare",
        "two solvers, or two runs of one plan, maze by maze",
        "run.csv --solvers dfs,bfs",
        "old.csv new.csv --metric time_ns --fail-above 1.1",
    )
    compare.add_argument(
        "--metric", type=_names, default=[], metavar="LIST", help=", ".join(_METRICS)
    )
    compare.add_argument(
        "--fail-above",
        type=_positive,
        metavar="RATIO",
        help="exit 1 past this ratio over all mazes",
    )
    compare.set_defaults(run=_compare)

    report = command(
        "report", "one self-contained HTML page", "run.csv --out report.html --figures plots"
    )
    report.add_argument(
        "--out", type=Path, default=Path("report.html"), metavar="FILE", help="default: %(default)s"
    )
    report.add_argument(
        "--figures", type=Path, metavar="DIR", help="also write each plot as PNG and SVG"
    )
    report.set_defaults(run=_report)

    for tabular in [summary, compare]:
        tabular.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
        tabular.add_argument(
            "--format", choices=_FORMATS, help="default: as --out ends (.md, .csv), or text"
        )
    for pairing in [compare, report]:
        pairing.add_argument(
            "--solvers", type=_names, default=[], metavar="A,B", help="the two to pair"
        )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)

    def work() -> int:
        output.require_free([options.out] if options.out else [], _inputs(options), options.force)
        return int(options.run(options))

    return exit_status("mazemark-analyze", work)

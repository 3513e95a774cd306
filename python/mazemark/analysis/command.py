"""The mazemark-analyze command."""

import argparse
import functools
import math
import sys
import textwrap
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from mazemark import output
from mazemark.analysis.requests import (
    PAIRED_METRICS,
    Pairing,
    comparison_of,
    files_read,
    summary_of,
    write_report,
)
from mazemark.analysis.results import SCENARIO_KEYS
from mazemark.analysis.summary import METRICS
from mazemark.analysis.tables import TEXT_WIDTH, Table
from mazemark.errors import exit_status

_FORMATS = {
    "text": Table.as_text,
    "markdown": Table.as_markdown,
    "latex": Table.as_latex,
    "csv": Table.as_csv,
}
_FORMAT_OF_SUFFIX = {".md": "markdown", ".tex": "latex", ".csv": "csv"}
_SCREEN_WIDTH = 80


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)


def _tell(notes: Iterable[str | None]) -> None:
    for note in dict.fromkeys(filter(None, notes)):
        print(_wrapped(note, TEXT_WIDTH) if sys.stderr.isatty() else note, file=sys.stderr)


def _show(table: Table, options: argparse.Namespace, notes: Iterable[str | None]) -> None:
    suffix = options.out.suffix.lower() if options.out else ""
    text = _FORMATS[options.format or _FORMAT_OF_SUFFIX.get(suffix, "text")](table)
    if options.out:
        output.write({options.out: text.encode()}, options.force)
    else:
        print(text, end="", flush=True)
    _tell(notes)


def _summary(options: argparse.Namespace) -> int:
    table, notes = summary_of(options.csv, options.metric)
    _show(table, options, notes)
    return 0


def _compare(options: argparse.Namespace) -> int:
    pairing = Pairing(
        options.csv, options.solvers, options.baseline, options.by, options.old, options.new
    )
    comparison, caveats = comparison_of(pairing, options.metric)
    failures = list(comparison.failures(options.fail_above)) if options.fail_above else []
    _show(comparison.table, options, [*caveats, *comparison.notes, *failures])
    return 1 if failures else 0


def _show_progress(step: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{step}\033[K", end="", file=sys.stderr)


def _report(options: argparse.Namespace) -> int:
    try:
        answer, caveats = write_report(
            options.csv,
            options.out,
            solvers=options.solvers,
            baseline=options.baseline,
            figures=options.figures,
            force=options.force,
            progress=_show_progress,
        )
    finally:
        _show_progress("")
    _tell(caveats)
    if caveats:
        print(file=sys.stderr)
    paragraphs = [_wrapped(paragraph, _SCREEN_WIDTH) for paragraph in answer]
    print(*paragraphs, f"The report is {options.out}", sep="\n\n", file=sys.stderr)
    return 0


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    layout = functools.partial(argparse.RawDescriptionHelpFormatter, width=80)
    parser = argparse.ArgumentParser(
        prog="mazemark-analyze", description="Reads mazemark's CSVs.", formatter_class=layout
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('mazemark')}")
    parser.set_defaults(old=[], new=[])
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str, *examples: str) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog="examples:" + "".join(f"\n  %(prog)s {example}" for example in examples),
            formatter_class=layout,
            allow_abbrev=False,
        )
        added.add_argument("csv", nargs="*" if name == "compare" else "+", type=Path, metavar="CSV")
        added.add_argument("--force", action="store_true", help="replace earlier output")
        return added

    summary = command(
        "summary",
        "each solver's means in each setting",
        "run.csv --out run.md",
        "run.csv --metric peak_frontier,time_ns",
    )
    summary.set_defaults(run=_summary)

    compare = command(
        "compare",
        "solvers, or old and new runs of one plan, maze by maze",
        "run.csv --solvers dfs,bfs",
        "run.csv --baseline astar --by family --out table.tex",
        "--old old/*.csv --new new/*.csv --fail-above 1.1",
    )
    for side in ["old", "new"]:
        compare.add_argument(
            f"--{side}",
            nargs="+",
            action="extend",
            type=Path,
            default=[],
            metavar="CSV",
            help=f"the {side} runs",
        )
    compare.add_argument(
        "--fail-above",
        type=_positive,
        metavar="RATIO",
        help="exit 1 past this ratio over all mazes, or if mazes are lost",
    )
    compare.add_argument("--baseline", metavar="SOLVER", help="pair every other solver with this")
    compare.add_argument(
        "--by",
        choices=SCENARIO_KEYS,
        help="with --baseline, how to group scenarios; default: family, or map if there is one "
        "family, or setting if not all rows are from scenarios",
    )
    compare.set_defaults(run=_compare)

    report = command("report", "one HTML page", "run.csv --out report.html --figures plots")
    report.add_argument(
        "--out", type=Path, default=Path("report.html"), metavar="FILE", help="default: %(default)s"
    )
    report.add_argument(
        "--figures", type=Path, metavar="DIR", help="also write each plot as PNG and SVG"
    )
    report.add_argument(
        "--baseline",
        metavar="SOLVER",
        help="for speed-ups on scenarios; default: the second of --solvers, or the first solver",
    )
    report.set_defaults(run=_report)

    for tabular, metrics in [(summary, list(METRICS)), (compare, PAIRED_METRICS)]:
        tabular.add_argument(
            "--metric", type=_names, default=[], metavar="LIST", help=", ".join(metrics)
        )
        tabular.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
        tabular.add_argument(
            "--format", choices=_FORMATS, help="default: as the name of the file ends, or text"
        )
    for pairing in [compare, report]:
        pairing.add_argument(
            "--solvers", type=_names, default=[], metavar="A,B", help="the two to pair"
        )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)

    def work() -> int:
        inputs = files_read([*options.csv, *options.old, *options.new])
        output.require_free([options.out] if options.out else [], inputs, options.force)
        return int(options.run(options))

    return exit_status("mazemark-analyze", work)

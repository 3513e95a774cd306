"""The options of mazemark-analyze."""

import argparse
import functools
import math
from importlib.metadata import version
from pathlib import Path

from mazemark.analysis.estimates import STATISTICS
from mazemark.analysis.plots.chart import KINDS
from mazemark.analysis.requests import PAIRED_METRICS

_ANY_METRIC = "any column of numbers, or ratio, detour, visited_share or reachable_share"
_ANY_COLUMN = "any column, size, or a parameter of a generator or terrain such as braid"


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a positive number")
    return float(text)


def _share(text: str) -> float:
    return _positive(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**31:
        raise argparse.ArgumentTypeError(f"{text} is not a count from 1 to two billion")
    return int(text)


def _condition(text: str) -> tuple[str, list[str]]:
    name, equals, values = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write COLUMN=VALUE, as in size=31, not {text}")
    return name, values.split(",")


def _add_list(command: argparse.ArgumentParser, name: str, value: str, text: str) -> None:
    command.add_argument(name, type=_names, action="extend", default=[], metavar=value, help=text)


def _add_table_output(command: argparse.ArgumentParser) -> None:
    command.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    command.add_argument(
        "--format",
        choices=["text", "markdown", "latex", "csv"],
        help="default: as the name of the file ends, or text",
    )


def _add_where(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--where",
        type=_condition,
        action="append",
        default=[],
        metavar="COLUMN=A,B",
        help="take only the rows with one of these values; it can be repeated",
    )


def _summary(command: argparse.ArgumentParser) -> None:
    _add_list(
        command, "--metric", "LIST", f"{_ANY_METRIC}; METRIC:STAT:STAT has its own statistics"
    )
    _add_list(
        command,
        "--stat",
        "LIST",
        f"of {', '.join(STATISTICS)}, or any percentile; default: mean,ci",
    )
    _add_list(command, "--by", "COLUMNS", f"group by these, and not by setting: {_ANY_COLUMN}")
    command.add_argument(
        "--precision",
        type=_share,
        metavar="SHARE",
        help="say how many mazes an interval of this reach needs; 0.02 is ±2%%",
    )
    _add_list(command, "--solvers", "LIST", "take only these")
    _add_where(command)
    _add_table_output(command)


def _compare(command: argparse.ArgumentParser) -> None:
    _add_list(command, "--solvers", "A,B", "the two to pair")
    command.add_argument("--baseline", metavar="SOLVER", help="pair every other solver with this")
    _add_list(
        command,
        "--by",
        "COLUMNS",
        "with --baseline, group by these; default: family, or map if there is one family, or "
        "setting if not all rows are from scenarios",
    )
    for side in ["old", "new"]:
        command.add_argument(
            f"--{side}",
            nargs="+",
            action="extend",
            type=Path,
            default=[],
            metavar="CSV",
            help=f"the {side} runs",
        )
    command.add_argument(
        "--fail-above",
        type=_positive,
        metavar="RATIO",
        help="exit 1 past this ratio over all mazes, or if mazes are lost",
    )
    _add_list(command, "--metric", "LIST", ", ".join(PAIRED_METRICS))
    _add_table_output(command)


def _plot(command: argparse.ArgumentParser) -> None:
    command.add_argument("--y", required=True, metavar="METRIC", help=_ANY_METRIC)
    command.add_argument(
        "--x", metavar="COLUMN", help=f"{_ANY_COLUMN}; default: the first that varies"
    )
    command.add_argument("--panel", metavar="COLUMN", help="a panel for each of its values")
    _add_list(command, "--solvers", "LIST", "draw only these")
    command.add_argument(
        "--kind", type=str.lower, choices=KINDS, default="line", help="default: line"
    )
    command.add_argument(
        "--stat",
        type=str.lower,
        metavar="STAT",
        help="such as median or p95; default: mean, or median for time_ns",
    )
    _add_where(command)
    command.add_argument("--width", type=_positive, metavar="INCHES", help="default: 3.4, a column")
    command.add_argument("--title", default="", metavar="TEXT", help="default: none")
    command.add_argument(
        "--out", type=Path, required=True, metavar="FILE", help="a .pdf, .svg or .png"
    )


def _worst(command: argparse.ArgumentParser) -> None:
    command.add_argument("--solver", metavar="SOLVER", help="needed if the rows have several")
    command.add_argument("--metric", default="ratio", help=f"{_ANY_METRIC}; default: ratio")
    command.add_argument("--top", type=_count, default=20, metavar="N", help="default: 20")
    _add_where(command)
    command.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")


def _report(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--out", type=Path, default=Path("report.html"), metavar="FILE", help="default: %(default)s"
    )
    command.add_argument(
        "--figures", type=Path, metavar="DIR", help="also write each plot as PNG, SVG and PDF"
    )
    _add_list(command, "--solvers", "LIST", "report on only these, and compare the first two")
    command.add_argument(
        "--baseline",
        metavar="SOLVER",
        help="for speed-ups on scenarios; default: the second of --solvers, or the first solver",
    )


_COMMANDS = {
    _summary: [
        "each solver's means and intervals, by setting or by any columns",
        "run.csv --out run.md",
        "run.csv --by size --metric time_ns --stat median,p95",
        "run.csv --by family --out table.tex",
        "run.csv --precision 0.02",
    ],
    _compare: [
        "solvers, or old and new runs of one plan, maze by maze",
        "run.csv --solvers dfs,bfs",
        "run.csv --baseline astar --by family --out table.tex",
        "--old old/*.csv --new new/*.csv --fail-above 1.1",
    ],
    _plot: [
        "one figure, for a paper",
        "run.csv --y visited --x density --panel size --out f.pdf",
        "run.csv --y detour --kind heatmap --solvers dfs --out f.svg",
        "run.csv --y time_ns --kind profile --out f.png",
    ],
    _worst: [
        "the ids of the mazes on which a solver did worst",
        "run.csv --solver dfs --metric ratio --top 20 > worst.txt",
    ],
    _report: ["one HTML page", "run.csv --out report.html --figures plots"],
}


def parser() -> argparse.ArgumentParser:
    layout = functools.partial(argparse.RawDescriptionHelpFormatter, width=80)
    program = argparse.ArgumentParser(
        prog="mazemark-analyze", description="Reads mazemark's CSVs.", formatter_class=layout
    )
    program.add_argument("--version", action="version", version=f"%(prog)s {version('mazemark')}")
    program.set_defaults(old=[], new=[])
    commands = program.add_subparsers(required=True, metavar="COMMAND", dest="command")
    for add_options, (summary, *examples) in _COMMANDS.items():
        name = add_options.__name__.removeprefix("_")
        command = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog="examples:" + "".join(f"\n  %(prog)s {example}" for example in examples),
            formatter_class=layout,
            allow_abbrev=False,
        )
        command.add_argument(
            "csv", nargs="*" if name == "compare" else "+", type=Path, metavar="CSV"
        )
        add_options(command)
        command.add_argument("--force", action="store_true", help="replace earlier output")
    return program

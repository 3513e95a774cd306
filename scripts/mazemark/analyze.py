"""The mazemark-analyze command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from mazemark.errors import exit_status
from mazemark.results import load
from mazemark.summary import left_out_note, summarise


def _summary(options: argparse.Namespace) -> int:
    results = load(options.csv)
    print(summarise(results).as_text(), end="", flush=True)
    print(*results.caveats, left_out_note(results), sep="\n", file=sys.stderr)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mazemark-analyze", description="Reads mazemark's CSVs.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('mazemark')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    summary = commands.add_parser("summary", help="means by generator, size, density and solver")
    summary.add_argument("csv", nargs="+", type=Path, metavar="CSV")
    summary.set_defaults(run=_summary)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    return exit_status("mazemark-analyze", lambda: options.run(options))

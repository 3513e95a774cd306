"""The commands that read results. Their program is mazemark-analyze."""

import argparse
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from mazemark.analysis.options import parser
from mazemark.analysis.plots.chart import Chart
from mazemark.analysis.requests import (
    Pairing,
    claimed,
    comparison_of,
    formatted,
    plotted,
    summary_of,
    worst_of,
    write_report,
)
from mazemark.analysis.tables import TEXT_WIDTH
from mazemark.commands import unwind_on_signals
from mazemark.errors import exit_status, printable

_SCREEN_WIDTH = 80


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)


def _tell(notes: Iterable[str | None]) -> None:
    for note in dict.fromkeys(map(printable, filter(None, notes))):
        print(_wrapped(note, TEXT_WIDTH) if sys.stderr.isatty() else note, file=sys.stderr)


@contextmanager
def _text_output(options: argparse.Namespace) -> Iterator[Callable[[str], None]]:
    with claimed(options.out, options.force, [*options.csv, *options.old, *options.new]) as outputs:
        if options.out:
            yield lambda text: outputs.write({options.out: text.encode()})
        else:
            yield lambda text: print(printable(text), end="", flush=True)


def _where(options: argparse.Namespace) -> dict[str, list[str]]:
    where: dict[str, list[str]] = {}
    for name, values in options.where:
        where.setdefault(name, []).extend(values)
    return where


def _summary(options: argparse.Namespace) -> int:
    with _text_output(options) as emit:
        table, notes = summary_of(
            options.csv,
            options.metric,
            by=options.by,
            statistics=options.stat,
            precision=options.precision,
            solvers=options.solvers,
            where=_where(options),
        )
        emit(formatted(table, options.out, options.format))
    _tell(notes)
    return 0


def _plot(options: argparse.Namespace) -> int:
    names = ["y", "x", "panel", "solvers", "kind", "width", "title", "scale"]
    chart = Chart(
        **{name: vars(options)[name] for name in names},
        where=_where(options),
        statistic=options.stat,
    )
    _, notes = plotted(options.csv, chart, options.out, options.force)
    _tell(notes)
    return 0


def _worst(options: argparse.Namespace) -> int:
    with _text_output(options) as emit:
        ids, notes = worst_of(
            options.csv, options.solvers, options.metric, options.top, _where(options)
        )
        emit("".join(f"{name}\n" for name in ids))
    _tell(notes)
    return 0


def _compare(options: argparse.Namespace) -> int:
    pairing = Pairing(
        options.csv,
        options.solvers,
        options.baseline,
        options.by,
        options.old,
        options.new,
        _where(options),
    )
    with _text_output(options) as emit:
        comparison, caveats = comparison_of(pairing, options.metric)
        failures = list(comparison.failures(options.fail_above)) if options.fail_above else []
        emit(formatted(comparison.table, options.out, options.format))
    _tell([*caveats, *comparison.notes, *failures])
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
            where=_where(options),
            figures=options.figures,
            force=options.force,
            progress=_show_progress,
        )
    finally:
        _show_progress("")
    _tell(caveats)
    if caveats:
        print(file=sys.stderr)
    paragraphs = [_wrapped(printable(paragraph), _SCREEN_WIDTH) for paragraph in answer]
    print(*paragraphs, f"The report is {printable(options.out)}", sep="\n\n", file=sys.stderr)
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    run = {
        "summary": _summary,
        "compare": _compare,
        "plot": _plot,
        "worst": _worst,
        "report": _report,
    }
    unwind_on_signals()
    return exit_status(lambda: run[options.command](options))

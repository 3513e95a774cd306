"""The commands that read results, for frames as well as CSVs.

The analysis is loaded only when it is called for, as Polars and SciPy are slow to load.
"""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from mazemark._arguments import FilePath
from mazemark._process import require_polars
from mazemark.errors import InputError, printable
from mazemark.solving import Solver, name_of

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

    from mazemark.analysis.reader import Origin
    from mazemark.analysis.tables import Table

#: Rows are a frame from `run`, the path of a CSV, or a list of those.
Rows: TypeAlias = "pl.DataFrame | FilePath | Sequence[pl.DataFrame | FilePath]"
Names = str | Sequence[Solver]
#: Each column has the value, or the list of values, that a row must have in it.
Where = Mapping[str, object] | None


def _names(names: Names) -> list[str]:
    listed = names.split(",") if isinstance(names, str) else names
    return [name.strip() if isinstance(name, str) else name_of(name) for name in listed]


def _tell(notes: Iterable[str | None]) -> None:
    """As with the command, they go to standard error unless the program says otherwise."""
    for note in dict.fromkeys(filter(None, notes)):
        logging.getLogger("mazemark").warning(printable(note))


def _origins(rows: Rows, name: str = "rows") -> "list[Origin]":
    """A message calls a frame by its place among the arguments, such as old[1]."""
    import polars as pl

    from mazemark.analysis.reader import NamedFrame

    require_polars()
    if isinstance(rows, list | tuple):
        return [each for i, part in enumerate(rows) for each in _origins(part, f"{name}[{i}]")]
    if isinstance(rows, str | os.PathLike):
        return [Path(rows)]
    if not isinstance(rows, pl.DataFrame):
        raise InputError(f"expected a Polars frame or a CSV's path, not {type(rows).__name__}")
    return [NamedFrame(f"the frame {name}", rows)]


def _where(where: Where) -> dict[str, list[str]]:
    def spelt(value: object) -> str:
        return "{}x{}".format(*value) if isinstance(value, tuple) else str(value)

    return {
        name: list(map(spelt, values if isinstance(values, list) else [values]))
        for name, values in (where or {}).items()
    }


@contextmanager
def _table_output(
    origins: "list[Origin]", out: FilePath | None, force: bool
) -> "Iterator[Callable[[Table], pl.DataFrame]]":
    from mazemark.analysis.requests import claimed, formatted

    def deliver(table: "Table") -> "pl.DataFrame":
        if out:
            outputs.write({Path(out): formatted(table, Path(out)).encode()})
        return table.as_frame()

    with claimed(Path(out) if out else None, force, origins) as outputs:
        yield deliver


def read_results(path: FilePath | Sequence[FilePath]) -> "pl.DataFrame":
    """The rows of one or more CSVs, checked, with the columns and types that `run` gives.

    An older format leaves the later columns empty. Any columns of your own come last.
    """
    from mazemark.analysis.table_of_rows import table_of_rows

    require_polars()
    paths = [path] if isinstance(path, str | os.PathLike) else path
    frame, caveats = table_of_rows(list(map(Path, paths)))
    _tell(caveats)
    return frame


def summary(
    rows: Rows,
    metrics: Names = (),
    *,
    by: Names = (),
    stats: Names = (),
    precision: float | None = None,
    solvers: Names = (),
    where: Where = None,
    out: FilePath | None = None,
    force: bool = False,
) -> "pl.DataFrame":
    """Each solver's statistics in each setting or group. What you should know of them is logged.

    With `out`, the table is also saved, as LaTeX, Markdown or CSV if the name ends so.
    """
    from mazemark.analysis.requests import summary_of

    with _table_output(_origins(rows), out, force) as deliver:
        table, notes = summary_of(
            _origins(rows),
            _names(metrics),
            by=_names(by),
            statistics=_names(stats),
            precision=precision,
            solvers=_names(solvers),
            where=_where(where),
        )
        _tell(notes)
        return deliver(table)


def plot(
    rows: Rows,
    y: str,
    x: str | None = None,
    *,
    panel: str | None = None,
    solvers: Names = (),
    kind: str = "line",
    stat: str | None = None,
    where: Where = None,
    width: float | None = None,
    title: str = "",
    scale: str | None = None,
    out: FilePath | None = None,
    force: bool = False,
) -> "Figure":
    """The Matplotlib figure of `mazemark plot`. With `out` it is saved too."""
    from mazemark.analysis.plots.chart import Chart
    from mazemark.analysis.requests import plotted

    chart = Chart(y, x, panel, _names(solvers), kind, _where(where), stat, width, title, scale)
    figure, notes = plotted(_origins(rows), chart, Path(out) if out else None, force)
    _tell(notes)
    return figure


def compare(
    rows: Rows = (),
    solvers: Names = (),
    *,
    baseline: str | None = None,
    by: Names | None = None,
    old: Rows = (),
    new: Rows = (),
    metrics: Names = (),
    where: Where = None,
    out: FilePath | None = None,
    force: bool = False,
) -> "pl.DataFrame":
    """Pairs two solvers, or each with a baseline, or old runs with new ones, maze by maze."""
    from mazemark.analysis.requests import Pairing, comparison_of

    runs = _origins(old, "old"), _origins(new, "new")
    pairing = Pairing(
        _origins(rows), _names(solvers), baseline, _names(by or ()), *runs, _where(where)
    )
    with _table_output([*pairing.csv, *pairing.old, *pairing.new], out, force) as deliver:
        comparison, notes = comparison_of(pairing, _names(metrics))
        _tell([*notes, *comparison.notes])
        return deliver(comparison.table)


def report(
    rows: Rows,
    out: FilePath = "report.html",
    *,
    solvers: Names = (),
    baseline: str | None = None,
    where: Where = None,
    figures: FilePath | None = None,
    force: bool = False,
) -> Path:
    """Writes the report as one HTML page, and returns its path. `force` replaces an older one."""
    from mazemark.analysis.requests import write_report

    _, caveats = write_report(
        _origins(rows),
        Path(out),
        solvers=_names(solvers),
        baseline=baseline,
        where=_where(where),
        figures=Path(figures) if figures else None,
        force=force,
    )
    _tell(caveats)
    return Path(out)

"""The commands of mazemark-analyze, for frames as well as CSVs.

The analysis is loaded only when it is called for, as Polars and SciPy are slow to load.
"""

import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from mazemark._arguments import FilePath
from mazemark._process import require_polars
from mazemark.errors import InputError
from mazemark.solving import Solver, name_of

if TYPE_CHECKING:
    import polars as pl

    from mazemark.analysis.reader import Origin

#: Rows are a frame from `run`, the path of a CSV, or a list of those.
Rows: TypeAlias = "pl.DataFrame | FilePath | Sequence[pl.DataFrame | FilePath]"
Names = str | Sequence[Solver]


def _names(names: Names) -> list[str]:
    listed = names.split(",") if isinstance(names, str) else names
    return [name.strip() if isinstance(name, str) else name_of(name) for name in listed]


def _tell(notes: Iterable[str | None]) -> None:
    """As with the command, they go to standard error unless the program says otherwise."""
    for note in dict.fromkeys(filter(None, notes)):
        logging.getLogger("mazemark").warning(note)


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


def summary(rows: Rows, metrics: Names = ()) -> "pl.DataFrame":
    """Each solver's means in each setting. What you should know of them is logged."""
    from mazemark.analysis.requests import summary_of

    table, notes = summary_of(_origins(rows), _names(metrics))
    _tell(notes)
    return table.frame.select(column.name for column in table.columns)


def compare(
    rows: Rows = (),
    solvers: Names = (),
    *,
    baseline: str | None = None,
    by: str | None = None,
    old: Rows = (),
    new: Rows = (),
    metrics: Names = (),
) -> "pl.DataFrame":
    """Pairs two solvers, or each with a baseline, or old runs with new ones, maze by maze."""
    from mazemark.analysis.requests import Pairing, comparison_of

    runs = _origins(old, "old"), _origins(new, "new")
    pairing = Pairing(_origins(rows), _names(solvers), baseline, by, *runs)
    comparison, notes = comparison_of(pairing, _names(metrics))
    _tell([*notes, *comparison.notes])
    return comparison.table.frame.select(column.name for column in comparison.table.columns)


def report(
    rows: Rows,
    out: FilePath = "report.html",
    *,
    solvers: Names = (),
    baseline: str | None = None,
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
        figures=Path(figures) if figures else None,
        force=force,
    )
    _tell(caveats)
    return Path(out)
